// Notes: the reviewer's own two boxes, and what others have written.

import type { Audience, Citation } from "../desk.generated";
import { NoteText } from "../parts/NoteText";
import { Section } from "../parts/Section";
import { notesShown, ownNote, saveNotes, spellOf, typeNote } from "../state/notes";

const BOXES: [Audience, string][] = [
  ["private", "Private note, never exported"],
  ["client", "Note for the client"],
];

function State({ of, audience }: { of: Citation; audience: Audience }) {
  const [spell, stored] = [spellOf(of, audience), ownNote(of, audience)];
  if (spell?.failed) return <span class="note-state alarm">Not saved</span>;
  if (spell && spell.text !== spell.saved?.text) return <span class="note-state neutral">Saving…</span>;
  if (stored?.outOfDate) return <span class="note-state caution">On an earlier version</span>;
  return stored ? <span class="note-state neutral">Saved</span> : null;
}

export function OwnNotes({ of }: { of: Citation }) {
  if (!notesShown.value && !BOXES.some(([audience]) => spellOf(of, audience) ?? ownNote(of, audience))) return null;
  return (
    <>
      {BOXES.map(([audience, label]) => (
        <div class="field" key={audience}>
          <div class="section-head">
            <label for={`${audience}-note`}>{label}</label>
            <State of={of} audience={audience} />
          </div>
          <textarea
            id={`${audience}-note`}
            rows={2}
            value={(spellOf(of, audience) ?? ownNote(of, audience))?.text ?? ""}
            onInput={(event) => typeNote(of, audience, event.currentTarget.value)}
            onBlur={saveNotes}
          />
        </div>
      ))}
    </>
  );
}

export function OthersNotes({ of }: { of: Citation }) {
  const others = of.notes.filter((note) => !note.mine);
  if (others.length === 0) return null;
  return (
    <Section title="Colleagues’ notes">
      {others.map((note) => (
        <NoteText key={`${note.id} ${note.audience}`} note={note} />
      ))}
    </Section>
  );
}
