import type { Note } from "../desk.generated";

export function NoteText({ note }: { note: Note }) {
  return (
    <div class="note">
      <p>{note.text}</p>
      <p class="quiet">
        {note.label} · {note.signature}
        {note.outOfDate && " · on an earlier version"}
      </p>
    </div>
  );
}
