// What the reader is showing and doing: its source, the selection, the find, and where it was asked to go.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Mention, Place, SourceView, Spot } from "../desk.generated";
import { matter } from "../state/matter";
import { sayFailure } from "../state/notices";
import { citation, selected } from "../state/selection";
import { homeOf, loadSource, scaleOf, zoom } from "./source";

const ZOOM_STEPS = [0.5, 0.67, 0.8, 1, 1.15, 1.33, 1.5, 1.75, 2, 2.33, 2.67, 3.33, 4];

export type Rect = Place["highlights"][number];
export type Range = { start: number; end: number };
export type Box = { page: number; rect: Rect };

export const source = signal<SourceView | null>(null);
export const unopened = signal<string | null>(null);
/** Other citations' excerpts in this source. */
export const mentions = signal<Mention[]>([]);
/** A new object each time, so that asking for the same place scrolls to it again. */
export const destination = signal<{ places: Place[]; page?: number } | null>(null);
export const currentPage = signal(1);

/** The words under a drag that has not ended. */
export const dragged = signal<Range | null>(null);
export const selection = signal<Spot | null>(null);
export const boxing = signal(false);
export const box = signal<Box | null>(null);
export const occurrence = signal(0);
export const finding = signal(false);
export const found = signal<{ spots: Spot[]; more: boolean; at: number } | null>(null);

/** Undefined while the citation is on its way: the reader then keeps its source, which is often the same one. */
const wantedSource = computed(() => {
  const entry = selected.value;
  if (entry?.kind === "citation") return citation.value?.sourceId;
  return entry?.kind === "authority" ? entry.authority.id : null;
});

/** The source, only when it is the selected entry's: one citation's marks never show on another's pages. */
export const shownSource = computed(() => (source.value?.id === wantedSource.value ? source.value : null));
export const hasSource = computed(() => shownSource.value !== null);

effect(() => {
  const sourceId = wantedSource.value;
  if (sourceId === undefined) return;
  if (source.peek()?.id !== sourceId) {
    source.value = null;
    mentions.value = [];
    found.value = null;
    finding.value = false;
  }
  unopened.value = null;
  // Read so that the mentions are asked for again when the survey has found more.
  if (sourceId === null || !matter.value) return;
  let wanted = true;
  loadSource(sourceId)
    .then(async (loaded) => {
      if (wanted) source.value = loaded;
      const others = await ask("mentions", { sourceId });
      if (wanted) mentions.value = others;
    })
    .catch((thrown) => {
      if (wanted) unopened.value = failureOf(thrown).message;
    });
  return () => {
    wanted = false;
  };
});

/** Changes with the entry and when its excerpt has been sought, but not with each write. */
const arrival = computed(() => `${selected.value?.id} ${citation.value?.excerpt.pending}`);

effect(() => {
  arrival.value;
  untracked(() => {
    letGo();
    occurrence.value = citation.value?.excerpt.cited ?? 0;
    if (citation.value || selected.value?.kind === "authority") goHome();
  });
});

/** The occurrence of a repeat that the reviewer has pinned, or -1. */
export const settled = computed(() => {
  const open = citation.value;
  const isPinned = (spot: Spot) => open?.pins.some((pin) => pin.start === spot.start && pin.end === spot.end);
  return open?.excerpt.occurrences.findIndex(isPinned) ?? -1;
});

export function letGo() {
  batch(() => {
    dragged.value = null;
    selection.value = null;
    boxing.value = false;
    box.value = null;
  });
}

export function reveal(places: Place[]) {
  destination.value = { places };
}

export function goHome() {
  const open = citation.value;
  const places = open ? homeOf(open) : [];
  if (!open?.sourceId || places.length > 0) return reveal(places);
  const arrive = (page: number) => {
    if (citation.value?.row.id === open.row.id && !destination.value) destination.value = { places, page };
  };
  destination.value = null;
  ask("citedPage", { id: open.row.id }).then(arrive, () => arrive(1));
}

export function stepOccurrence(step: number) {
  const all = citation.value?.excerpt.occurrences ?? [];
  if (all.length > 0) showOccurrence((occurrence.value + step + all.length) % all.length);
}

export function showOccurrence(index: number) {
  occurrence.value = index;
  reveal(citation.value?.excerpt.occurrences[index]?.places ?? []);
}

export function stepZoom(step: 1 | -1) {
  if (!source.value) return;
  const now = scaleOf(source.value);
  const next = step > 0 ? ZOOM_STEPS.find((s) => s > now * 1.03) : ZOOM_STEPS.findLast((s) => s < now / 1.03);
  zoom.value = next ?? now;
}

/** Asks the desk for the passage, so that what is shown as selected is exactly what would be pinned or copied. */
export async function settleSelection(range: Range) {
  const [sourceId, entry] = [shownSource.value?.id, selected.value];
  if (!sourceId) return;
  dragged.value = range;
  const spot = await ask("passage", { sourceId, ...range }).catch(sayFailure);
  if (dragged.value !== range || selected.value !== entry) return;
  dragged.value = null;
  selection.value = spot ?? null;
}

/** Goes to the next of the citation's quotations, where it has several. */
export function stepQuotation() {
  const all = citation.value?.quotations.flatMap((quotation) => quotation.spot ?? []) ?? [];
  const here = all.findIndex((spot) => spot.places === destination.value?.places);
  reveal(all[(here + 1) % all.length]?.places ?? []);
}
