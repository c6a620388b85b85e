// What stands where the source would, when there is none to show.

import type { ComponentChildren } from "preact";
import type { Failure, Removed, Tone, Unchecked } from "../desk.generated";
import { once } from "../echoes";
import { Paragraph } from "../parts/law";
import { NoteText } from "../parts/NoteText";
import { Section } from "../parts/Section";
import { Explained, Glyph } from "../parts/status";
import { OPENING_AGAIN } from "../state/opening";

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

export function Unopened({ failure }: { failure: Failure }) {
  const isReplaced = failure.cure === "open_again";
  return (
    <Card tone="caution" title={isReplaced ? "This file has been replaced" : "This file could not be opened"}>
      <p>{failure.message}</p>
      {isReplaced && (
        <p class="buttons">
          <button type="button" class="button primary" data-action="open_again" onClick={once(OPENING_AGAIN.run)}>
            {OPENING_AGAIN.label}
          </button>
        </p>
      )}
    </Card>
  );
}

export function RemovedCitation({ removed: { title, claim, verdict, notes, pins } }: { removed: Removed }) {
  return (
    <Card tone="neutral" title={title}>
      <p class="quiet">
        This citation is no longer in the matter. What was recorded on it is kept, and counts for nothing.
      </p>
      {claim && <p class="law">{claim}</p>}
      {verdict && <Explained status={{ ...verdict, tone: "neutral" }} />}
      {notes.map((note) => (
        <NoteText key={`${note.id} ${note.audience}`} note={note} />
      ))}
      {pins.length > 0 && (
        <Section title="Highlighted">
          {pins.map((words) => (
            <p class="law" key={words}>
              {words}
            </p>
          ))}
        </Section>
      )}
    </Card>
  );
}

export function UncheckedPassage({ unchecked }: { unchecked: Unchecked }) {
  const { status, missed } = unchecked;
  return (
    <Card tone={status.tone} title={missed ? status.word : "The cite-check did not check this passage"}>
      <p>
        {status.reason} Any citation that Citelight can read in it is in the list, as missed by the cite-check. Check
        that none is left out, or run the cite-check again.
      </p>
      {unchecked.paragraph.length > 0 && <Paragraph runs={unchecked.paragraph} />}
      <p class="quiet">{unchecked.place}</p>
    </Card>
  );
}
