// The desk's two readers, and where that of sources opens for a citation.

import { ask } from "../api";
import type { Citation } from "../desk.generated";
import { type Home, Reader } from "../reader/state";

const FIRST_PAGE_MS = 5000;

export const sourceReader = new Reader("");
export const briefReader = new Reader("brief-");

/** Settles once the matter's first page is on the screen. Work that can wait does, so that it comes sooner. */
export let firstPage = Promise.resolve();

export function turnReadersTo(matter: number) {
  sourceReader.turnTo(matter);
  briefReader.turnTo(matter);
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
  const faulty = excerpt.byQuotation ? quotations.find((it) => it.spot && it.status.tone === "alarm")?.spot : null;
  const best = faulty ?? excerpt.spot ?? pinned ?? excerpt.occurrences[excerpt.cited ?? 0] ?? excerpt.near ?? quoted;
  return { places: best?.places ?? [], stop: () => ask("opensAt", { id: row.id }) };
}
