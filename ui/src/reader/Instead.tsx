// What stands where the source would, when there is none to show.

import type { ComponentChildren } from "preact";
import type { Status, Tone, Unchecked } from "../desk.generated";
import { ActionButton } from "../parts/buttons";
import { Paragraph } from "../parts/law";
import { Glyph } from "../parts/status";
import { counted } from "../parts/words";
import { matter, reviewed, rows } from "../state/matter";
import { entries, narrowed, needingAttention, view, widen } from "../state/queue";
import { nextUnreviewed, select } from "../state/selection";
import { welcome } from "../state/settings";

function Card({ tone, title, children }: { tone: Tone; title: string; children: ComponentChildren }) {
  return (
    <div class="instead">
      <article>
        <Glyph tone={tone} />
        <h2>{title}</h2>
        {children}
      </article>
    </div>
  );
}

export function NoSource({ status }: { status: Status }) {
  return (
    <Card tone={status.tone} title={status.word}>
      <p>{status.reason}</p>
    </Card>
  );
}

export function UncheckedPassage({ unchecked }: { unchecked: Unchecked }) {
  return (
    <Card tone={unchecked.status.tone} title="The cite-check did not check this passage">
      <p>{unchecked.status.reason} Check any citation in it yourself, or run the cite-check again.</p>
      {unchecked.paragraph.length > 0 && <Paragraph runs={unchecked.paragraph} />}
      <p class="quiet">{unchecked.place}</p>
    </Card>
  );
}

export function continueReview() {
  widen();
  view.value = needingAttention.value > 0 ? "attention" : "brief";
  select(nextUnreviewed() ?? entries.value[0] ?? null);
}

export function Finished() {
  const left = rows.value.length - reviewed.value;
  const unchecked = matter.value?.unchecked.length ?? 0;
  if (rows.value.length === 0) {
    return (
      <Card tone="neutral" title="No citations">
        <p>This matter lists no citation to review.</p>
      </Card>
    );
  }
  const cleared = narrowed.value ? "This list is done" : "Nothing else needs attention";
  const tally = (welcome.value?.verdicts ?? [])
    .map(({ word }) => [word, rows.value.filter((row) => row.verdict?.word === word).length] as const)
    .filter(([, count]) => count > 0);
  return (
    <Card tone="good" title={left === 0 ? "Every citation has a verdict" : cleared}>
      <dl class="tally">
        {tally.map(([word, count]) => (
          <div key={word}>
            <dd>{count}</dd>
            <dt>{word}</dt>
          </div>
        ))}
      </dl>
      {unchecked > 0 && <p>The cite-check left {counted(unchecked, "passage")} of the brief unchecked.</p>}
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
