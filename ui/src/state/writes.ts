// Writes go to the desk one at a time, so that a verdict never overtakes the pin or note that came before it.

import { ask, failureOf } from "../api";
import type { Done, Row } from "../desk.generated";
import { say, sayFailure } from "./notices";
import { goTo, refresh, refreshRows, selected } from "./selection";

let lastWrite: Promise<unknown> = Promise.resolve();

export function inTurn<T>(write: () => Promise<T>): Promise<T> {
  const written = lastWrite.then(write);
  // Its failure goes to its own caller.
  lastWrite = written.catch(() => {});
  return written;
}

/** Says what was stored, and offers to take back exactly that. */
export function sayDone({ message, step }: Done) {
  say({ text: message, offer: step === null ? undefined : { label: "Undo", run: () => undoStep(step) } });
}

export function sayUnsaved(thrown: unknown, about?: Row) {
  const { message, cure } = failureOf(thrown);
  const named = about && (cure || about.id !== selected.value?.id) ? `: ${about.title}` : "";
  say({ text: `Not saved${named}. ${message}`, failed: true, cure });
}

/** With no step, the reviewer's latest. */
export async function undoStep(step?: number) {
  try {
    const { id, message } = await inTurn(() => (step === undefined ? ask("undo", {}) : ask("undoStep", { step })));
    // The rows come first, since the citation may be back in the list that it had left.
    await refreshRows();
    if (id) goTo(id);
    say({ text: message });
    await refresh();
  } catch (thrown) {
    sayFailure(thrown);
  }
}
