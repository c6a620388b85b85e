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
  return <Marked changes={changes} struck={`only in the ${quoter}`} added="only in the source" />;
}

/** An earlier wording against today's. */
export function Revision({ changes, earlier }: { changes: Change[]; earlier: string }) {
  return <Marked changes={changes} struck={earlier} added="now" />;
}

function Marked({ changes, struck, added }: { changes: Change[]; struck: string; added: string }) {
  const piece = ({ kind, text }: Change) => {
    if (kind === "same") return text;
    const [Tag, whose] = kind === "only_in_quote" ? (["del", struck] as const) : (["ins", added] as const);
    return (
      <Tag>
        <span class="unseen">{whose}: </span>
        {text}
      </Tag>
    );
  };
  return (
    <>
      <p class="law redline">{changes.map((change) => [piece(change), " "])}</p>
      {changes.some((change) => change.kind !== "same") && (
        <p class="legend" aria-hidden="true">
          <del>{struck}</del> <ins>{added}</ins>
        </p>
      )}
    </>
  );
}
