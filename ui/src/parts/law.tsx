// Quoted law: the brief's paragraph, and a redline against the source.

import type { Change, Run } from "../desk.generated";

export function Paragraph({ runs }: { runs: Run[] }) {
  return (
    <p class="law">
      {runs.map((run) => {
        const text = run.italic ? <em>{run.text}</em> : run.text;
        if (run.role === "cited") return <mark>{text}</mark>;
        return <span class={run.role}>{text}</span>;
      })}
    </p>
  );
}

/** `quoter` names whose words are struck: "brief" or "excerpt". */
export function Redline({ changes, quoter }: { changes: Change[]; quoter: string }) {
  const piece = ({ kind, text }: Change) => {
    if (kind === "same") return text;
    const [Tag, whose] = kind === "only_in_quote" ? (["del", quoter] as const) : (["ins", "source"] as const);
    return (
      <Tag>
        <span class="unseen">only in the {whose}: </span>
        {text}
      </Tag>
    );
  };
  return (
    <>
      <p class="law redline">{changes.map((change) => [piece(change), " "])}</p>
      {changes.some((change) => change.kind !== "same") && (
        <p class="legend" aria-hidden="true">
          <del>only in the {quoter}</del> <ins>only in the source</ins>
        </p>
      )}
    </>
  );
}
