// Opening and closing a matter.

import { batch, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Opening, Overview } from "../desk.generated";
import { AboutMatter } from "../dialogs/AboutMatter";
import { ChooseRun } from "../dialogs/ChooseRun";
import { Message } from "../dialogs/Message";
import { matter, rows, surveying, takeOverview, tally } from "./matter";
import { awaitLastLetters, discardNotes, reportUnsaved, saveNotes, unsavedNotes } from "./notes";
import { closeDialog, dialog, notice, type Offer, sayFailure } from "./notices";
import { needingAttention, view, widen } from "./queue";
import { firstPage, sourceReader, turnReadersTo } from "./readers";
import { continueReview, forgetSelection, goTo, refresh, refreshRows, reload, selected } from "./selection";
import { loadWelcome } from "./settings";

const SHORTEST_PAUSE_MS = 700;

export const opening = signal(false);
/** While a brief opens: each authority that it cites, and whether its file has been found. */
export const authoritiesRead = signal<[string, boolean][]>([]);

const findingReview = (found: Opening, fresh: Opening): Offer[] => [
  { label: "Find the review…", run: () => openNow(found) },
  { label: "Start a new review", run: () => openNow(fresh) },
];
/** The ways on when the review of the matter on the desk is not where it should be. */
export const FINDING_OWN_REVIEW = findingReview({ kind: "again_finding_review" }, { kind: "again_with_new_review" });
/** The same for one that could not be opened. */
const FINDING_REVIEW = findingReview({ kind: "find_review" }, { kind: "new_review" });
export const OPENING_AGAIN: Offer = { label: "Open the matter again", run: () => open({ kind: "again" }) };
const KEEPING_ELSEWHERE: Offer[] = [
  { label: "Keep the review elsewhere…", run: () => openNow({ kind: "another_review" }) },
];

/** Saves what has been typed and then leaves, or asks first if it cannot be saved. */
export async function leave(then: () => Promise<unknown>) {
  await awaitLastLetters();
  await saveNotes();
  const [unsaved] = unsavedNotes.value;
  if (!unsaved) return then();
  const discard = () => {
    discardNotes();
    closeDialog();
    then().catch(sayFailure);
  };
  goTo(unsaved.row.id);
  const text = `Your note on ${unsaved.row.title} could not be saved, for the reason at the foot of the window. Close this to keep it.`;
  // Not the main button, which Enter would press.
  dialog.value = (
    <Message title="A note is not saved" text={text} other={{ label: "Discard unsaved notes", run: discard }} />
  );
}

export function open(what: Opening) {
  return leave(() => openNow(what));
}

async function openNow(what: Opening) {
  if (opening.value) return;
  opening.value = true;
  authoritiesRead.value = [];
  closeDialog();
  try {
    const opened = await ask("open", { what });
    if (opened.kind === "choice")
      dialog.value = (
        <ChooseRun
          question={opened.question}
          among={opened.among}
          choose={(index) => open({ kind: "candidate", index })}
        />
      );
    if (opened.kind === "matter") show(opened.overview);
  } catch (thrown) {
    const { message, cure } = failureOf(thrown);
    const [action, other] = cure === "find_review" ? FINDING_REVIEW : cure ? KEEPING_ELSEWHERE : [];
    dialog.value = <Message title="This could not be opened" text={message} action={action} other={other} />;
  } finally {
    opening.value = false;
  }
}

/** With `again`, it is the same matter or its next draft, and the list stays as it was. */
export function show(overview: Overview | null, again?: { at: string | null }) {
  batch(() => {
    forgetSelection();
    turnReadersTo(overview?.serial ?? 0);
    if (!again) {
      widen();
      notice.value = null;
    }
    surveying.value = overview !== null;
    takeOverview(overview);
    if (!again) view.value = needingAttention.value > 0 ? "attention" : "brief";
    const at = again ? again.at : overview?.resumeAt;
    if (at) goTo(at);
    if (!selected.value) continueReview();
  });
  if (!overview) return;
  if (overview.problems.length > 0 && !again) dialog.value = <AboutMatter />;
  // A note that waited for its review to be found.
  saveNotes();
  survey();
}

/** Seeks every excerpt and quotation in the background, which completes "Needs attention". */
export async function survey() {
  const serial = matter.value?.serial;
  const isOpen = () => matter.value?.serial === serial;
  surveying.value = true;
  await followSurvey(isOpen).catch(sayFailure);
  if (isOpen()) surveying.value = false;
}

async function followSurvey(isOpen: () => boolean) {
  const entry = selected.value;
  if (entry?.kind === "citation" && entry.row.sourceId) await firstPage;
  if (!isOpen()) return;
  const finished = ask("survey", {}).then(() => true);
  // A long survey fills the list as it goes, at a pace that leaves the window free.
  const pause = Math.max(SHORTEST_PAUSE_MS, rows.value.length / 2);
  const waited = () => new Promise<boolean>((resolve) => setTimeout(resolve, pause, false));
  while (!(await Promise.race([finished, waited()])) && isOpen()) await refreshRows();
  if (isOpen()) await refresh();
}

/** A source or the review has changed on disk. */
export async function takeInChanges() {
  if (!matter.value) return;
  sourceReader.reread();
  await refresh();
  if (matter.value?.surveyed && !tally.value?.headline && !surveying.value) await survey();
}

/** Files are changed in other programs, so the desk looks again when the reviewer comes back from one. */
export function lookAgain() {
  if (opening.value) return;
  (selected.value?.kind === "citation" ? reload() : takeInChanges()).catch(sayFailure);
}

export async function quit() {
  reportUnsaved();
  await leave(async () => {
    await ask("holdNotes", { unsaved: false });
    await ask("quit", {});
  });
}

export function close() {
  return leave(async () => {
    await ask("close", {});
    await loadWelcome();
    show(null);
  });
}
