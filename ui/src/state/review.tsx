// The lawyer's entries. Nothing is shown as saved until the desk says that it is on disk.

import { computed, effect, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Citation, Intent, Notes, VerdictChoice } from "../desk.generated";
import { Prompt } from "../dialogs/Prompt";
import { closeDialog, dialog, say, sayFailure } from "./notices";
import { goTo, nextUnreviewed, refresh, selected, update } from "./selection";
import { prefer, welcome } from "./settings";
import { moveOnTo, signable } from "./showing";

/** Notes that are typed but not stored yet, by citation. They outlive a failed write and a change of citation. */
export const drafts = signal<Record<string, Notes>>({});
export const notesShown = signal(false);

const hasDrafts = computed(() => Object.keys(drafts.value).length > 0);

/** Tells the desk whether quitting would lose a note. */
export function reportDrafts() {
  ask("holdNotes", { unsaved: hasDrafts.value }).catch(sayFailure);
}
effect(reportDrafts);

export function notesOf(of: Citation): Notes {
  return drafts.value[of.row.id] ?? of.verdict?.notes ?? { private: "", client: "" };
}

/** Every entry is signed, so the first one asks for a name. */
export function signed(then: () => void) {
  if (welcome.value?.preferences.reviewer) return then();
  dialog.value = (
    <Prompt
      key="reviewer"
      title="Who is reviewing?"
      about="Your name is stored with each verdict and pin, and stands beside your verdicts in the client report."
      fields={[{ name: "reviewer", label: "Your name" }]}
      action="Continue"
      submit={({ reviewer }) => prefer({ reviewer })}
      after={then}
    />
  );
}

/** Entries are stored in the order given, so that a verdict never overtakes the pin that it stands on. */
let lastWrite: Promise<unknown> = Promise.resolve();

function inTurn<T>(write: () => Promise<T>): Promise<T> {
  const written = lastWrite.then(write);
  // Its failure goes to its own caller.
  lastWrite = written.catch(() => {});
  return written;
}

/** The acts on their way to the disk. The same act again meanwhile is a slip of the hand. */
const underWay = new Set<string>();

/** Stores one entry, and throws if it was not stored. */
export async function store(of: Citation, intent: Intent, then?: () => void) {
  const { id, title } = of.row;
  const act = `${id} ${intent.kind === "verdict" ? intent.verdict : JSON.stringify(intent)}`;
  if (underWay.has(act)) return;
  underWay.add(act);
  const stored = await inTurn(() => ask("record", { id, intent })).finally(() => underWay.delete(act));
  if (!stored) return;
  // A verdict's message names its citation.
  const named = selected.value?.id === id || intent.kind === "verdict";
  update(stored.citation);
  then?.();
  say({ text: named ? stored.message : `${title}: ${stored.message}`, offer: { label: "Undo", run: undo } });
}

export function sayUnsaved(thrown: unknown, of?: Citation) {
  const { message, cure } = failureOf(thrown);
  const lasting = cure === "move_review";
  const offer = lasting ? { label: "Keep the review elsewhere…", run: moveReview } : undefined;
  const named = of && (lasting || of.row.id !== selected.value?.id) ? `: ${of.row.title}` : "";
  say({ text: `Not saved${named}. ${message}`, failed: true, lasting, offer });
}

export function record(of: Citation, intent: Intent, then?: () => void) {
  signed(() => store(of, intent, then).catch((thrown) => sayUnsaved(thrown, of)));
}

export function accept() {
  const of = signable();
  if (of) record(of, { kind: "accept" });
}

export function moveReview() {
  closeDialog();
  changeMany(ask("moveReview", {}));
}

/** Waits for a write that may change many rows, and says what it did. */
export function changeMany(write: Promise<string | null>) {
  write
    .then(async (text) => {
      if (text) await refresh().then(() => say({ text }));
    })
    .catch(sayUnsaved);
}

export function undo() {
  inTurn(() => ask("undo", {}))
    .then(async (undone) => {
      const { id, notes } = undone;
      // The notes of an undone verdict are usually wanted for the next one.
      if (id && notes && (notes.private || notes.client)) drafts.value = { [id]: notes, ...drafts.value };
      if (id) goTo(id);
      await refresh();
      say({ text: undone.message });
    })
    .catch(sayFailure);
}

function storeVerdict(of: Citation, verdict: VerdictChoice["verdict"], reason: string | null, then?: () => void) {
  const notes = notesOf(of);
  return store(of, { kind: "verdict", verdict, reason, notes }, () => {
    const { [of.row.id]: draft, ...others } = drafts.value;
    if (draft === notes) drafts.value = others;
    then?.();
  });
}

export function giveVerdict(choice: VerdictChoice) {
  const of = signable();
  if (!of) return;
  if (choice.needsPassage && of.excerpt.pending) return say({ text: "Citelight is still looking for this passage." });
  // Found first, since the verdict may take this citation out of a filtered list.
  const next = nextUnreviewed() ?? null;
  // The reason is signed by the lawyer, who did not run these searches.
  const reported = of.noSource?.reason ? `The cite-check reports: ${of.noSource.reason}` : undefined;
  const moveOn = () => {
    if (selected.value?.id !== of.row.id) return;
    notesShown.value = false;
    moveOnTo(next);
  };
  signed(() => {
    if (choice.needsPassage)
      return storeVerdict(of, choice.verdict, null, moveOn).catch((thrown) => sayUnsaved(thrown, of));
    dialog.value = (
      <Prompt
        title="Why could it not be checked?"
        about={`${of.row.title}. The reason goes into the client report.`}
        fields={[
          {
            name: "reason",
            label: "Reason",
            initial: of.verdict?.reason ?? reported,
            lines: 4,
          },
        ]}
        action={`Mark ${choice.word.toLowerCase()}`}
        submit={({ reason }) => storeVerdict(of, choice.verdict, reason, moveOn)}
      />
    );
  });
}

/** Notes belong to a verdict, so changing them gives the same verdict again. */
export function saveNotes(of: Citation) {
  const given = of.verdict;
  if (given && drafts.value[of.row.id]) signed(() => storeVerdict(of, given.verdict, given.reason).catch(sayUnsaved));
}
