// What the desk says when no entry is open. Every word of it follows the list as that is searched and filtered.

import { ActionButton } from "../ActionButtons";
import type { Tone } from "../desk.generated";
import { Link } from "../parts/buttons";
import { StatusWord } from "../parts/status";
import { counted } from "../parts/words";
import { matter, missed, reviewed, rows, tally, unreached } from "../state/matter";
import { entries, narrowed, needingAttention } from "../state/queue";
import { openFirstOf } from "../state/selection";
import { welcome } from "../state/settings";
import { Card } from "./Instead";

function headline(left: number): [Tone, string] {
  const needing = needingAttention.value;
  // Green only where the client's report would be.
  const calm = tally.value?.headline?.tone === "good" ? "good" : "neutral";
  if (left === 0) return [needing > 0 ? "caution" : calm, "Every citation has a verdict"];
  const listed = entries.value.flatMap((entry) => (entry.kind === "citation" ? entry.row : []));
  if (narrowed.value && listed.every((row) => row.verdict)) return ["neutral", "This list is done"];
  if (needing > 0) return ["caution", `${counted(needing, "citation needs", "citations need")} attention`];
  if (!matter.value?.surveyed) return ["neutral", "Not every passage has been looked for"];
  return [calm, "Nothing else needs attention"];
}

export function Finished() {
  if (rows.value.length === 0) {
    return (
      <Card tone="neutral" title="No citations">
        {matter.value?.brief ? (
          <>
            <p>
              Citelight found no citation in this file. If it has some, select their words on its pages to add them.
            </p>
            <p class="buttons">
              <ActionButton action="brief_pages">Show the brief’s pages</ActionButton>
            </p>
          </>
        ) : (
          <p>This matter lists no citation to review.</p>
        )}
      </Card>
    );
  }
  const left = rows.value.length - reviewed.value;
  const [unchecked, doubted] = [unreached.value.length, missed.value.length];
  const uncured = rows.value.filter((row) => row.verdict && row.needsAttention).length;
  const fixes = tally.value?.fixesOpen ?? 0;
  const [tone, title] = headline(left);
  const verdicts = (welcome.value?.verdicts ?? [])
    .map(({ word }) => [word, rows.value.filter((row) => row.verdict?.word === word).length] as const)
    .filter(([, count]) => count > 0);
  return (
    <Card tone={tone} title={title}>
      <dl class="tally">
        {verdicts.map(([word, count]) => (
          <div key={word}>
            <dd>{count}</dd>
            <dt>{word}</dt>
          </div>
        ))}
      </dl>
      {tally.value?.headline && <StatusWord status={tally.value.headline} />}
      {uncured > 0 && (
        <p>
          {counted(uncured, "citation with a verdict still needs", "citations with a verdict still need")} attention.{" "}
          <Link onClick={() => openFirstOf("attention", (entry) => entry.kind === "citation" && entry.row.verdict)}>
            Show {uncured === 1 ? "it" : "them"}
          </Link>
        </p>
      )}
      {fixes > 0 && <p>{counted(fixes, "fix is", "fixes are")} open. Export hands them to the drafter.</p>}
      {unchecked > 0 && <p>The cite-check left {counted(unchecked, "passage")} of the brief unchecked.</p>}
      {doubted > 0 && <p>The cite-check may have missed a citation in {counted(doubted, "passage")} of the brief.</p>}
      <p class="buttons">
        {left > 0 && (
          <ActionButton action="continue" primary>
            Review the other {left}
          </ActionButton>
        )}
        <ActionButton action="export" primary={left === 0}>
          Export…
        </ActionButton>
      </p>
    </Card>
  );
}
