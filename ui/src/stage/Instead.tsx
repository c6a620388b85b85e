// What stands where the source would, when there is none to show.

import type { ComponentChildren } from "preact";
import type { Status, Tone, Unchecked } from "../desk.generated";
import { Paragraph } from "../parts/law";
import { Glyph } from "../parts/status";

export function Card({ tone, title, children }: { tone: Tone; title: string; children: ComponentChildren }) {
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
