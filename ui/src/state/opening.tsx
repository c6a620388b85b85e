// Opening and closing a matter.

import { batch, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Opening, Overview } from "../desk.generated";
import { AboutMatter } from "../dialogs/AboutMatter";
import { ChooseRun } from "../dialogs/ChooseRun";
import { Message } from "../dialogs/Message";
import { matter, rows, surveying } from "./matter";
import { closeDialog, dialog, notice, sayFailure } from "./notices";
import { needingAttention, view, widen } from "./queue";
import { firstPage, turnReadersTo } from "./readers";
import { drafts, reportDrafts } from "./review";
import { continueReview, forgetSelection, goTo, refresh, refreshRows, selected } from "./selection";
import { loadWelcome } from "./settings";

const SHORTEST_PAUSE_MS = 700;

export const opening = signal(false);

/** Asks before leaving notes that no verdict has saved. True if it had to ask. */
function heldByNotes(then: () => void): boolean {
  const [id] = Object.keys(drafts.value);
  if (!id) return false;
  const discard = () => {
    drafts.value = {};
    closeDialog();
    then();
  };
  goTo(id);
  const text = "A note is saved with its verdict, and this one has none yet.";
  dialog.value = (
    <Message title="A note is not saved" text={text} action={{ label: "Discard unsaved notes", run: discard }} />
  );
  return true;
}

export async function open(what: Opening) {
  if (opening.value || heldByNotes(() => open(what))) return;
  opening.value = true;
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
    const elsewhere = { label: "Keep the review elsewhere…", run: () => open({ kind: "another_review" }) };
    dialog.value = <Message title="This could not be opened" text={message} action={cure ? elsewhere : undefined} />;
  } finally {
    opening.value = false;
  }
}

function show(overview: Overview | null) {
  batch(() => {
    forgetSelection();
    turnReadersTo(overview?.serial ?? 0);
    widen();
    notice.value = null;
    surveying.value = overview !== null;
    matter.value = overview;
    rows.value = overview?.rows ?? [];
    view.value = needingAttention.value > 0 ? "attention" : "brief";
    if (overview?.resumeAt) goTo(overview.resumeAt);
    else continueReview();
  });
  if (!overview) return;
  if (overview.problems.length > 0) dialog.value = <AboutMatter />;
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

export function quit() {
  const leave = () => ask("quit", {}).catch(sayFailure);
  reportDrafts();
  if (!heldByNotes(leave)) leave();
}

export async function close() {
  if (heldByNotes(() => close().catch(sayFailure))) return;
  await ask("close", {});
  await loadWelcome();
  show(null);
}
