// What is on the desk now. Its neighbours are fetched ahead, so that moving on is instant.

import { batch, computed, effect, signal } from "@preact/signals";
import { ask } from "../api";
import type { Citation, Stored } from "../desk.generated";
import { matter, replaceRow, rows, takeOverview, tally } from "./matter";
import { notice, sayFailure } from "./notices";
import { citationEntry, type Entry, entries, filter, search, type View, view, widen } from "./queue";
import { firstPage, homeOf, sourceReader } from "./readers";

/** Null when nothing is left to review, or the list is empty. */
export const selected = signal<Entry | null>(null);
const loaded = signal<Citation | null>(null);
/** The selected citation, once it has arrived. Nothing may be recorded on one that is not on the screen. */
export const citation = computed(() => (loaded.value?.row.id === selected.value?.id ? loaded.value : null));

const ahead = new Map<string, Citation>();
/** Counts writes, so that an answer that was on its way during one is not taken for current. */
let writes = 0;

export function select(entry: Entry | null) {
  batch(() => {
    if (entry?.id !== selected.value?.id && !notice.value?.lasting && !notice.value?.cure) notice.value = null;
    selected.value = entry;
    loaded.value = (entry && ahead.get(entry.id)) ?? citation.value;
  });
  if (entry?.kind === "citation") load(entry.id).catch(sayFailure);
}

async function load(id: string) {
  const before = writes;
  const isCurrent = () => selected.value?.id === id && writes === before;
  const quick = await ask("visit", { id });
  if (!isCurrent()) return;
  loaded.value = quick;
  if (quick.excerpt.pending) {
    const sought = await ask("seek", { id });
    if (selected.value?.id !== id) return;
    loaded.value = sought;
    replaceRow(sought.row);
  }
  if (quick.sourceId) await firstPage;
  await fetchAhead();
}

async function fetchAhead() {
  const before = writes;
  const ids = new Set(
    [nextUnreviewed(), neighbour(1), neighbour(-1)].flatMap((e) => (e?.kind === "citation" ? e.id : [])),
  );
  for (const id of ahead.keys()) if (!ids.has(id)) ahead.delete(id);
  for (const id of ids) {
    const next = await ask("citation", { id });
    if (writes !== before) return;
    if (!next.excerpt.pending) ahead.set(id, next);
    // A source that cannot be opened says so when its turn comes.
    if (next.sourceId) sourceReader.drawAhead(next.sourceId, homeOf(next)).catch(() => {});
  }
}

/** Takes in a citation as it stands after a write. */
export function update({ citation: fresh, tally: counts }: Stored) {
  writes += 1;
  ahead.delete(fresh.row.id);
  batch(() => {
    if (selected.value?.id === fresh.row.id) loaded.value = fresh;
    replaceRow(fresh.row);
    tally.value = counts;
  });
}

export async function refreshRows() {
  const [before, serial] = [writes, matter.value?.serial];
  const fresh = await ask("overview", {});
  if (fresh.serial !== serial || serial !== matter.value?.serial) return;
  if (writes !== before) return refreshRows();
  ahead.clear();
  batch(() => takeOverview(fresh));
}

/** Asks again for everything, after work that may have changed many rows. */
export async function refresh() {
  await refreshRows();
  await reload();
}

export async function reload() {
  if (selected.value?.kind === "citation") await load(selected.value.id);
}

export function forgetSelection() {
  ahead.clear();
  selected.value = null;
  loaded.value = null;
}

const listing = computed(() => JSON.stringify([view.value, search.value, filter.value, selected.value?.id]));
const index = computed(() => entries.value.findIndex((entry) => entry.id === selected.value?.id));
let lastListed = { listing: "", index: 0 };
effect(() => {
  if (index.value >= 0) lastListed = { listing: listing.value, index: index.value };
});

/** Where the selected entry stands. One that has been settled out of the list stands between its old neighbours. */
function place(): number {
  if (index.value >= 0) return index.value;
  return (lastListed.listing === listing.value ? lastListed.index : 0) - 0.5;
}

export function neighbour(step: number): Entry | undefined {
  const there = (step > 0 ? Math.floor(place()) : Math.ceil(place())) + step;
  return entries.value[Math.min(Math.max(there, 0), entries.value.length - 1)];
}

export function move(step: number) {
  const entry = neighbour(step);
  if (entry && entry.id !== selected.value?.id) select(entry);
}

/** The next citation in the list without a verdict, going round to the top. */
export function nextUnreviewed(): Entry | undefined {
  const here = place();
  const waiting = (entry: Entry, index: number) => entry.kind === "citation" && !entry.row.verdict && index !== here;
  return entries.value.find((entry, index) => index > here && waiting(entry, index)) ?? entries.value.find(waiting);
}

/** Shows a whole list, at the first entry that is `wanted` or else at its top. */
export function openFirstOf(list: View, wanted: (entry: Entry) => unknown) {
  widen();
  view.value = list;
  select(entries.value.find(wanted) ?? entries.value[0] ?? null);
}

export function continueReview() {
  const waiting = rows.value.filter((row) => !row.verdict);
  const isUrgent = (waiting.length > 0 ? waiting : rows.value).some((row) => row.needsAttention);
  openFirstOf(isUrgent ? "attention" : "brief", (entry) => entry.kind === "citation" && !entry.row.verdict);
}

/** Opens a citation, changing the list if it is not in it. */
export function goTo(id: string) {
  const row = rows.value.find((each) => each.id === id);
  if (!row) return;
  const listed = () => entries.value.some((entry) => entry.id === id);
  if (!listed()) widen();
  if (!listed()) view.value = "brief";
  select(citationEntry(row));
}
