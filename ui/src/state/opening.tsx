// Opening and closing a matter.

import { batch, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Opening, Overview } from "../desk.generated";
import { AboutMatter } from "../dialogs/AboutMatter";
import { ChooseRun } from "../dialogs/ChooseRun";
import { Message } from "../dialogs/Message";
import { forgetSources } from "../reader/source";
import { matter, rows } from "./matter";
import { closeDialog, dialog, notice, sayFailure } from "./notices";
import { entries, needingAttention, view, widen } from "./queue";
import { drafts } from "./review";
import { forgetSelection, goTo, nextUnreviewed, refresh, refreshRows, select } from "./selection";
import { loadWelcome } from "./settings";

const SHORTEST_PAUSE_MS = 700;

export const opening = signal(false);

export async function open(what: Opening) {
  if (opening.value) return;
  opening.value = true;
  closeDialog();
  try {
    const opened = await ask("open", { what });
    if (opened.kind === "choice") dialog.value = <ChooseRun question={opened.question} among={opened.among} />;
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
    forgetSources();
    widen();
    drafts.value = {};
    notice.value = null;
    matter.value = overview;
    rows.value = overview?.rows ?? [];
    view.value = needingAttention.value > 0 ? "attention" : "brief";
    if (overview?.resumeAt) goTo(overview.resumeAt);
    else select(nextUnreviewed() ?? entries.value[0] ?? null);
  });
  if (!overview) return;
  if (overview.problems.length > 0) dialog.value = <AboutMatter />;
  survey(overview.serial).catch(sayFailure);
}

/** Seeks every excerpt and quotation in the background, which completes "Needs attention". */
async function survey(serial: number) {
  const isOpen = () => matter.value?.serial === serial;
  const finished = ask("survey", {}).then(() => true);
  // A long survey fills the list as it goes, at a pace that leaves the window free.
  const pause = Math.max(SHORTEST_PAUSE_MS, rows.value.length / 2);
  const waited = () => new Promise<boolean>((resolve) => setTimeout(resolve, pause, false));
  while (!(await Promise.race([finished, waited()])) && isOpen()) await refreshRows();
  if (isOpen()) await refresh();
}

export async function close() {
  await ask("close", {});
  await loadWelcome();
  show(null);
}
