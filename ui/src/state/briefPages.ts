// The brief's own pages beside the source's, with every citation marked by its state.

import { effect, signal, untracked } from "@preact/signals";
import { ask } from "../api";
import type { OnBrief, Row } from "../desk.generated";
import type { Mark } from "../reader/state";
import { matter, rows } from "./matter";
import { sayFailure } from "./notices";
import { queueShown } from "./queue";
import { briefReader } from "./readers";
import { goTo, selected } from "./selection";

export const briefShown = signal(false);
const placed = signal<{ serial: number; marks: OnBrief[] } | null>(null);
let hadList = true;

/** Two pages and the list do not fit side by side, and the brief's marks do the list's job. */
export function toggleBrief() {
  briefShown.value = !briefShown.value;
  if (briefShown.value) hadList = queueShown.value;
  queueShown.value = !briefShown.value && (hadList || queueShown.value);
}

function stateOf({ verdict, headline, needsAttention, owed }: Row): string {
  if (owed.includes("Fix open")) return "alarm";
  if (verdict && !needsAttention) return verdict.tone;
  return headline.tone === "good" ? "neutral" : headline.tone;
}

effect(() => {
  const open = matter.value;
  if (!briefShown.value || !open) return;
  if (!open.brief) return untracked(toggleBrief);
  const { serial } = open;
  if (placed.peek()?.serial === serial) return;
  ask("briefMarks", {}).then((marks) => {
    if (matter.peek()?.serial === serial) placed.value = { serial, marks };
  }, sayFailure);
});

effect(() => {
  const [open, here] = [matter.value, selected.value?.id];
  if (!briefShown.value || !open?.brief || placed.value?.serial !== open.serial) return;
  const states = new Map(rows.value.map((row) => [row.id, stateOf(row)]));
  const mark = ({ id, places }: OnBrief): Mark => ({
    kind: `cited ${states.get(id)}${id === here ? " now" : ""}`,
    places,
    follow: () => goTo(id),
  });
  const { marks } = placed.value;
  const home = { places: marks.find(({ id }) => id === here)?.places ?? [] };
  const subject = { key: `${open.serial} ${here}`, sourceId: open.brief.sourceId, home, marks: marks.map(mark) };
  untracked(() => briefReader.show(subject));
});
