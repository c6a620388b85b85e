// The open matter, as the desk last described it.

import { computed, signal } from "@preact/signals";
import type { Overview, Row } from "../desk.generated";

export const matter = signal<Overview | null>(null);
export const rows = signal<Row[]>([]);
export const surveying = signal(false);
export const reviewed = computed(() => rows.value.filter((row) => row.verdict).length);

/** A row that is settled keeps its place under "Needs attention", since it still wants its verdict. */
export function replaceRows(fresh: Row[]) {
  const byId = new Map(fresh.map((row) => [row.id, row]));
  rows.value = rows.value.map((row) => {
    const next = byId.get(row.id);
    const ranks = [row.rank, next?.rank ?? null].filter((rank) => rank !== null);
    return next ? { ...next, rank: ranks.length > 0 ? Math.min(...ranks) : null } : row;
  });
}
