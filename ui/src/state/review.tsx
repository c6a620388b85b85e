// The lawyer's entries. Nothing is shown as saved until the desk says that it is on disk.

import { computed, effect, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Citation, Intent, Notes, VerdictChoice } from "../desk.generated";
import { Prompt } from "../dialogs/Prompt";
import { closeDialog, dialog, say, sayFailure } from "./notices";
import { citation, goTo, nextUnreviewed, refresh, select, selected, update } from "./selection";
import { prefer, welcome } from "./settings";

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

/** Stores one entry, and throws if it was not stored. */
export async function store(id: string, intent: Intent) {
  const stored = await ask("record", { id, intent });
  if (!stored) return;
  update(stored.citation);
  say({ text: stored.message, offer: { label: "Undo", run: undo } });
}

export function sayUnsaved(thrown: unknown) {
  const { message, cure } = failureOf(thrown);
  const elsewhere = { label: "Keep the review elsewhere…", run: moveReview };
  say({ text: `Not saved. ${message}`, failed: true, offer: cure === "move_review" ? elsewhere : undefined });
}

export function record(id: string, intent: Intent, then?: () => void) {
  signed(() => store(id, intent).then(then, sayUnsaved));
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
  ask("undo", {})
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

/** Verdicts are stored in the order given, so that a note saved on leaving its box never overtakes a newer verdict. */
let lastVerdict: Promise<unknown> = Promise.resolve();

function storeVerdict(of: Citation, verdict: VerdictChoice["verdict"], reason: string | null): Promise<void> {
  const { id } = of.row;
  const notes = notesOf(of);
  const stored = lastVerdict.then(async () => {
    await store(id, { kind: "verdict", verdict, reason, notes });
    const { [id]: draft, ...others } = drafts.value;
    if (draft === notes) drafts.value = others;
  });
  lastVerdict = stored.catch(() => {});
  return stored;
}

export function giveVerdict(choice: VerdictChoice) {
  const of = citation.value;
  if (!of) return;
  if (choice.needsPassage && of.excerpt.pending) return say({ text: "Citelight is still looking for this passage." });
  // Found first, since the verdict may take this citation out of a filtered list.
  const next = nextUnreviewed() ?? null;
  // The reason is signed by the lawyer, who did not run these searches.
  const reported = of.noSource?.reason ? `The cite-check reports: ${of.noSource.reason}` : undefined;
  const moveOn = () => {
    if (selected.value?.id !== of.row.id) return;
    notesShown.value = false;
    select(next);
  };
  signed(() => {
    if (choice.needsPassage) return storeVerdict(of, choice.verdict, null).then(moveOn, sayUnsaved);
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
        submit={({ reason }) => storeVerdict(of, choice.verdict, reason)}
        after={moveOn}
      />
    );
  });
}

/** Notes belong to a verdict, so changing them gives the same verdict again. */
export function saveNotes(of: Citation) {
  const given = of.verdict;
  if (given && drafts.value[of.row.id]) signed(() => storeVerdict(of, given.verdict, given.reason).catch(sayUnsaved));
}
