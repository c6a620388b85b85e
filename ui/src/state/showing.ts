// Only a citation that is showing may be signed: its words in the panel, and its page or the reason that it has none.

import { computed, effect, signal } from "@preact/signals";
import type { Citation } from "../desk.generated";
import { visit } from "./evidence";
import { renewing } from "./matter";
import { say } from "./notices";
import type { Entry } from "./queue";
import { sourceReader } from "./readers";
import { citation, select, selected } from "./selection";

/** Nobody reacts this fast, so a key that comes sooner was meant for the citation before. */
const REACTION_MS = 200;

const onScreen = computed(() => {
  const of = citation.value;
  if (!of) return false;
  return !of.sourceId || sourceReader.unopened.value !== null || sourceReader.seen.value === visit.value;
});

/** The citation that a verdict has just brought up, until the reviewer can have noticed it. */
const unnoticed = signal<string | null>(null);

effect(() => {
  if (unnoticed.value === null) return;
  const notice = () => {
    unnoticed.value = null;
  };
  if (unnoticed.value !== selected.value?.id) return notice();
  if (!onScreen.value) return;
  const timer = setTimeout(notice, REACTION_MS);
  return () => clearTimeout(timer);
});

export const isShowing = computed(() => onScreen.value && unnoticed.value === null && !renewing.value);

/** Opens an entry that the reviewer did not ask for by name. */
export function moveOnTo(entry: Entry | null) {
  select(entry);
  unnoticed.value = entry?.id ?? null;
}

/** The citation to sign, or null with the reason said. The act is never kept for later, when it would sign unread. */
export function signable(): Citation | null {
  if (isShowing.value) return citation.value;
  if (renewing.value) say({ text: "Nothing was recorded: the matter is being read again." });
  else if (selected.value?.kind === "citation")
    say({ text: "Nothing was recorded: this citation was not showing yet." });
  return null;
}
