// The lawyer's entries. Nothing is shown as saved until the desk says that it is on disk.

import { ask } from "../api";
import type { Citation, Intent, VerdictChoice } from "../desk.generated";
import { Prompt } from "../dialogs/Prompt";
import { saveNotes } from "./notes";
import { closeDialog, say, showDialog } from "./notices";
import { nextUnreviewed, refresh, selected, update } from "./selection";
import { prefer, welcome } from "./settings";
import { moveOnTo, signable } from "./showing";
import { inTurn, sayDone, sayUnsaved, undoStep } from "./writes";

const STILL_LOOKING = "Citelight is still looking for this passage.";

/** Every entry is signed, so the first one asks for a name. */
export function signed(then: () => void) {
  if (welcome.value?.preferences.reviewer) return then();
  showDialog(
    <Prompt
      key="reviewer"
      title="Who is reviewing?"
      about="Your name is stored with each verdict, note and highlight, and stands beside your verdicts in the client report."
      fields={[{ name: "reviewer", label: "Your name" }]}
      action="Continue"
      submit={({ reviewer }) => prefer({ reviewer })}
      after={then}
    />,
  );
}

/** The acts on their way to the disk. The same act again meanwhile is a slip of the hand. */
const underWay = new Set<string>();

/** Stores one entry, after any note typed before it, and throws if it was not stored. */
export async function store(of: Citation, intent: Intent, then?: () => void) {
  const { id, title } = of.row;
  const act = JSON.stringify([id, intent]);
  if (underWay.has(act)) return;
  underWay.add(act);
  saveNotes();
  const stored = await inTurn(() => ask("record", { id, intent })).finally(() => underWay.delete(act));
  if (!stored) return;
  // A verdict's message names its citation.
  const named = selected.value?.id === id || intent.kind === "verdict" || intent.kind === "give_again";
  update(stored);
  then?.();
  sayDone({ message: named ? stored.message : `${title}: ${stored.message}`, step: stored.step });
}

export function record(of: Citation, intent: Intent, then?: () => void) {
  signed(() => store(of, intent, then).catch((thrown) => sayUnsaved(thrown, of.row)));
}

export function accept() {
  const of = signable();
  if (of) record(of, { kind: "accept" });
}

export async function acceptMatches(ids: string[]) {
  try {
    const done = await inTurn(() => ask("acceptMatches", { ids }));
    await refresh();
    sayDone(done);
  } catch (thrown) {
    sayUnsaved(thrown);
  }
}

export async function moveReview() {
  closeDialog();
  try {
    const text = await inTurn(() => ask("moveReview", {}));
    if (!text) return;
    await saveNotes();
    await refresh();
    say({ text });
  } catch (thrown) {
    sayUnsaved(thrown);
  }
}

export function undo() {
  saveNotes();
  return undoStep();
}

/** The step after a verdict. Its goal is found now, since the verdict may take this citation out of the list. */
function movingOn(from: Citation): () => void {
  const next = nextUnreviewed() ?? null;
  return () => {
    if (selected.value?.id === from.row.id) moveOnTo(next);
  };
}

export function giveVerdict({ verdict, word, needsSource }: VerdictChoice) {
  const of = signable();
  if (!of) return;
  if (needsSource && of.excerpt.pending) return say({ text: STILL_LOOKING });
  const moveOn = movingOn(of);
  if (needsSource) return record(of, { kind: "verdict", verdict, reason: null }, moveOn);

  const initial = of.verdict?.reason ?? of.outOfDate?.verdict.reason ?? of.suggestedReason ?? undefined;
  signed(() =>
    showDialog(
      <Prompt
        title="Why could it not be checked?"
        about={`${of.row.title}. The reason goes into the client report.`}
        fields={[{ name: "reason", label: "Reason", initial, lines: 3, ready: welcome.value?.reasons }]}
        action={`Mark ${word.toLowerCase()}`}
        submit={({ reason }) => store(of, { kind: "verdict", verdict, reason }, moveOn)}
      />,
    ),
  );
}

export function giveAgain() {
  const of = signable();
  if (!of?.outOfDate) return;
  if (of.excerpt.pending) return say({ text: STILL_LOOKING });
  record(of, { kind: "give_again" }, movingOn(of));
}
