// The list on the left: which lines it holds, in what order.

import { computed, signal } from "@preact/signals";
import type { Authority, Fact, Overview, Removed, Row, Unchecked } from "../desk.generated";
import { matter, rows } from "./matter";

export type View = "attention" | "brief" | "source" | "changed";

export type Line =
  | { kind: "citation"; id: string; row: Row }
  | { kind: "unchecked"; id: string; unchecked: Unchecked }
  | { kind: "authority"; id: string; authority: Authority; listed: number }
  | { kind: "removed"; id: string; removed: Removed }
  | { kind: "heading"; id: string; text: string };

/** A line that can be opened. */
export type Entry = Exclude<Line, { kind: "heading" }>;

export const view = signal<View>("attention");
export const search = signal("");
export const filter = signal<Fact | null>(null);
export const queueShown = signal(true);

export const citationEntry = (row: Row): Entry => ({ kind: "citation", id: row.id, row });
const uncheckedEntry = (unchecked: Unchecked): Entry => ({ kind: "unchecked", id: `unit:${unchecked.id}`, unchecked });
const authorityEntry = (authority: Authority, listed: number): Entry => ({
  kind: "authority",
  id: `authority:${authority.id}`,
  authority,
  listed,
});

/** A keyboard types straight marks, and briefs and opinions have curly ones. */
const plain = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[‘’‚‛ʼ′]/g, "'")
    .replace(/[“”„‟″]/g, '"');

const searched = computed(() => plain(search.value).split(/\s+/).filter(Boolean));
export const narrowed = computed(() => searched.value.length > 0 || filter.value !== null);

function found(...texts: (string | null)[]): boolean {
  const all = searched.value.length > 0 ? plain(texts.join(" ")) : "";
  return searched.value.every((word) => all.includes(word));
}

const matching = computed(() =>
  rows.value.filter((row) => found(row.title, row.asWritten, row.claim, row.headline.word, row.searchable)),
);

const passing = computed(() => {
  const wanted = filter.value;
  const has = (facet: Fact) => facet.label === wanted?.label && facet.value === wanted.value;
  return matching.value.filter((row) => !wanted || row.facets.some(has));
});

const isListed = (row: Row, list: View) =>
  list === "attention" ? row.needsAttention : list !== "changed" || row.change;

/** How many citations a list has, and how many of them the search and filter let through. */
export function countOf(list: View): { all: number; passing: number } {
  const among = (some: Row[]) => some.filter((row) => isListed(row, list)).length;
  return { all: among(rows.value), passing: among(passing.value) };
}

function under(text: string, entries: Entry[]): Line[] {
  return entries.length > 0 ? [{ kind: "heading", id: `heading:${text}`, text }, ...entries] : [];
}

function bySource(open: Overview): Line[] {
  const groups = new Map<string | null, Entry[]>(open.authorities.map((authority) => [authority.id, []]));
  const unmatched: Entry[] = [];
  for (const row of passing.value) (groups.get(row.sourceId) ?? unmatched).push(citationEntry(row));

  const cited = open.authorities.flatMap((authority) => {
    const entries = groups.get(authority.id) ?? [];
    groups.delete(authority.id);
    return entries.length > 0 ? [authorityEntry(authority, entries.length), ...entries] : [];
  });
  const uncited = open.authorities.filter((each) => each.citations === 0 && !filter.value && found(each.name));
  return [
    ...cited,
    ...under("No supplied source", unmatched),
    ...under(
      "Never cited",
      uncited.map((each) => authorityEntry(each, 0)),
    ),
  ];
}

function removedEntries(open: Overview): Entry[] {
  return open.removed.flatMap((removed, index) => {
    const { title, claim, verdict, notes } = removed;
    const matches = found(
      title,
      claim,
      verdict?.word ?? null,
      verdict?.reason ?? null,
      ...notes.map((note) => note.text),
    );
    return matches && !filter.value ? { kind: "removed", id: `removed:${index}`, removed } : [];
  });
}

export const lines = computed<Line[]>(() => {
  const open = matter.value;
  if (!open) return [];
  if (view.value === "source") return bySource(open);
  if (view.value === "changed") {
    const changed = passing.value.filter((row) => isListed(row, "changed"));
    return [...changed.map(citationEntry), ...under("Removed since review", removedEntries(open))];
  }
  const listed =
    view.value === "brief"
      ? passing.value
      : passing.value.filter((row) => isListed(row, "attention")).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const unchecked = open.unchecked.filter((unit) => !filter.value && found(unit.text, unit.status.word));
  return [
    ...listed.map(citationEntry),
    ...under("Passages not checked", unchecked.filter((unit) => !unit.missed).map(uncheckedEntry)),
    ...under("Perhaps missed", unchecked.filter((unit) => unit.missed).map(uncheckedEntry)),
    ...under("Removed since review", view.value === "brief" ? removedEntries(open) : []),
  ];
});

export const entries = computed(() => lines.value.filter((line) => line.kind !== "heading"));
export const needingAttention = computed(() => countOf("attention").all);

/** Every status that some row has, under the name of its kind, with the number that choosing it would list. */
export const facets = computed(() => {
  const kinds = new Map<string, Map<string, number>>();
  const count = ({ label, value }: Fact, by: number) => {
    const counts = kinds.get(label) ?? new Map<string, number>();
    kinds.set(label, counts.set(value, (counts.get(value) ?? 0) + by));
  };
  for (const facet of rows.value.flatMap((row) => row.facets)) count(facet, 0);
  // The filter in use stays on offer after its last row has left it.
  if (filter.value) count(filter.value, 0);
  for (const facet of matching.value.flatMap((row) => (isListed(row, view.value) ? row.facets : []))) count(facet, 1);
  return kinds;
});

export function widen() {
  search.value = "";
  filter.value = null;
}
