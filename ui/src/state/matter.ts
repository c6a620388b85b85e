// The open matter, as the desk last described it.

import { computed, signal } from "@preact/signals";
import type { Overview, Row, Tally } from "../desk.generated";

export const matter = signal<Overview | null>(null);
/** These two are kept apart from the overview, since each write brings them up to date. */
export const rows = signal<Row[]>([]);
export const tally = signal<Tally | null>(null);
/** The matter is being read again, and what is on the screen may be about to change. */
export const renewing = signal(false);
export const surveying = signal(false);
export const reviewed = computed(() => tally.value?.reviewed ?? 0);

/** Passages of the brief that the cite-check did not reach, and those in which it may have missed a citation. */
export const unreached = computed(() => matter.value?.unchecked.filter((passage) => !passage.missed) ?? []);
export const missed = computed(() => matter.value?.unchecked.filter((passage) => passage.missed) ?? []);

export function takeOverview(overview: Overview | null) {
  matter.value = overview;
  rows.value = overview?.rows ?? [];
  tally.value = overview?.tally ?? null;
}

export function replaceRow(fresh: Row) {
  rows.value = rows.value.map((row) => (row.id === fresh.id ? fresh : row));
}
