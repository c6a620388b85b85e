// The desk's reader of sources, and where it opens for a citation.

import { ask } from "../api";
import type { Citation } from "../desk.generated";
import { type Home, Reader } from "../reader/state";

const FIRST_PAGE_MS = 5000;

export const sourceReader = new Reader("");

/** Settles once the matter's first page is on the screen. Work that can wait does, so that it comes sooner. */
export let firstPage = Promise.resolve();

export function turnReadersTo(matter: number) {
  sourceReader.turnTo(matter);
  let stop = () => {};
  firstPage = new Promise<void>((resolve) => {
    stop = sourceReader.seen.subscribe((seen) => seen !== null && resolve());
    setTimeout(resolve, FIRST_PAGE_MS);
  }).then(() => stop());
}

/** The excerpt, else what the reviewer pinned, else the best lead, else where the pinpoint leads. */
export function homeOf({ row, excerpt, pins, quotations }: Citation): Home {
  const quoted = quotations.find((quotation) => quotation.spot)?.spot;
  const pinned = pins.find((pin) => pin.places.length > 0);
  const best = excerpt.spot ?? pinned ?? excerpt.occurrences[excerpt.cited ?? 0] ?? excerpt.near ?? quoted;
  return { places: best?.places ?? [], stop: () => ask("opensAt", { id: row.id }) };
}
