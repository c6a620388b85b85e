// The foot of the right column, always in view: five verdicts and their notes.

import { perform } from "../actions";
import type { Citation, Notes } from "../desk.generated";
import { once } from "../echoes";
import { leaveFocus } from "../parts/buttons";
import { drafts, giveVerdict, notesOf, notesShown, saveNotes } from "../state/review";
import { welcome } from "../state/settings";

function Note({ of, which, label }: { of: Citation; which: keyof Notes; label: string }) {
  const type = (text: string) => {
    const { [of.row.id]: _, ...others } = drafts.value;
    const notes = { ...notesOf(of), [which]: text };
    drafts.value = of.verdict || notes.private || notes.client ? { ...others, [of.row.id]: notes } : others;
    notesShown.value = true;
  };
  return (
    <label class="field">
      {label}
      <textarea
        id={`${which}-note`}
        rows={2}
        value={notesOf(of)[which]}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => saveNotes(of)}
      />
    </label>
  );
}

function hint(of: Citation): string {
  if (drafts.value[of.row.id]) return of.verdict ? "Note not saved yet" : "To save the note: Esc, then a verdict";
  if (of.verdict) return of.verdict.signature;
  if (of.grounded || of.excerpt.pending) return "";
  return of.noSource ? "No source to stand on" : "Pin a passage to give verdicts 1–4";
}

/**
 * `of` is null for the instant that a citation is on its way; the buttons stay, so that nothing jumps.
 * Each citation gets buttons of its own, so that neither the focus nor half a click carries over to the next.
 */
export function Verdict({ of }: { of: Citation | null }) {
  const notes = of && notesOf(of);
  const withNotes = of && (notesShown.value || notes?.private || notes?.client);
  return (
    <section class="verdict" aria-label="Your verdict">
      <div class="section-head">
        <h3 class="label">Your verdict</h3>
        <span class="quiet">{of && hint(of)}</span>
      </div>
      {of?.verdict?.reason && <p class="quiet">{of.verdict.reason}</p>}
      {withNotes && (
        <>
          <Note of={of} which="private" label="Private note, never exported" />
          <Note of={of} which="client" label="Note for the client" />
        </>
      )}
      <div class="choices">
        {welcome.value?.verdicts.map((choice, index) => (
          <button
            type="button"
            key={choice.verdict}
            class={choice.tone}
            data-verdict={choice.verdict}
            title={choice.meaning}
            aria-pressed={of?.verdict?.verdict === choice.verdict}
            aria-keyshortcuts={String(index + 1)}
            disabled={Boolean(of && choice.needsPassage && !of.grounded)}
            onMouseDown={leaveFocus}
            onClick={once(() => giveVerdict(choice))}
          >
            <kbd>{index + 1}</kbd>
            {choice.word}
          </button>
        ))}
        <button type="button" class="plain" onClick={() => perform("note")}>
          <kbd>N</kbd>
          Note
        </button>
      </div>
    </section>
  );
}
