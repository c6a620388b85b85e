// The matter is read again when its files change or a reviewer's choice reshapes it, and carried to a new draft.

import { effect, untracked } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { NewDraft, Renewed } from "../desk.generated";
import { matter, renewing, rows } from "./matter";
import { saveNotes } from "./notes";
import { closeDialog, dialog, say, sayFailure } from "./notices";
import { authoritiesRead, leave, opening, show } from "./opening";
import { openFirstOf, selected } from "./selection";
import { inTurn } from "./writes";

const BETWEEN_LOOKS_MS = 1200;
/** A look at a large folder on a share is slow, so the rest after one is at least this many times as long. */
const RESTS = 10;
const LONGEST_REST_MS = 30_000;

const onDesk = () => (selected.value?.kind === "citation" ? selected.value.id : null);
const showChanges = () => openFirstOf("changed", () => true);

function take({ overview, at, message }: Renewed) {
  show(overview, { at });
  const offer = rows.value.some((row) => row.change) ? { label: "Show what changed", run: showChanges } : undefined;
  if (message) say({ text: message, offer, lasting: true, stays: true });
}

async function renew() {
  if (renewing.value || opening.value) return;
  renewing.value = true;
  try {
    await saveNotes();
    const at = onDesk();
    const renewed = await inTurn(() => ask("renew", { at }));
    // The reviewer may have moved on meanwhile.
    if (renewed) take({ ...renewed, at: onDesk() === at ? renewed.at : onDesk() });
  } catch (thrown) {
    const text = `The files have changed, but could not be read again, so this is the earlier version. ${failureOf(thrown).message}`;
    say({ text, failed: true, lasting: true, cure: "open_again" });
  } finally {
    renewing.value = false;
  }
}

export function openDraft(what: NewDraft) {
  return leave(async () => {
    closeDialog();
    authoritiesRead.value = [];
    opening.value = true;
    const renewed = await ask("openDraft", { what, at: onDesk() }).catch(sayFailure);
    opening.value = false;
    if (renewed) take(renewed);
  });
}

/** Nothing is replaced under typed words, or under a dialog that is about one citation. */
function isBusy(): boolean {
  const isTyping = document.hasFocus() && document.activeElement?.matches("textarea");
  return Boolean(isTyping || (dialog.value && !document.querySelector("[data-follows-matter]")));
}

export function watchDrafts() {
  effect(() => {
    if (matter.value?.outdated) untracked(renew);
  });
  const look = async () => {
    const mayLook = () => matter.value && !opening.value && !renewing.value && !isBusy();
    const began = performance.now();
    // A matter that was closed meanwhile has no files to change.
    const hasChanged = mayLook() && (await ask("hasChanged", {}).catch(() => false));
    const rest = Math.min(RESTS * (performance.now() - began), LONGEST_REST_MS);
    if (hasChanged && mayLook()) await renew();
    setTimeout(look, Math.max(BETWEEN_LOOKS_MS, rest));
  };
  setTimeout(look, BETWEEN_LOOKS_MS);
}
