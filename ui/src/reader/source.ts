// The sources that the reader has open: their page sizes, and the words of the pages last looked at.

import { signal } from "@preact/signals";
import { ask } from "../api";
import type { Citation, Place, SourceView, Word } from "../desk.generated";
import { matter } from "../state/matter";
import { pageAddress, wantPage } from "./pageImages";

/** Pixels of the window to a point of the page, or whatever fits the text or the whole page to the reader's width. */
export type Zoom = number | "text" | "page";

export const GUTTER = 20;
/** In points, beside the text when it is fitted. */
const TEXT_MARGIN = 30;
/** Fitting the text never enlarges it past this, which is about the size of type in a book held close. */
const COMFORTABLE = 1.55;
const FIRST_PAGE_MS = 5000;
const SOURCES_KEPT = 12;
const PAGES_OF_WORDS_KEPT = 24;

export const zoom = signal<Zoom>("text");
/** The width that pages are fitted to. */
export const readerWidth = signal(0);

const sources = new Map<string, Promise<SourceView>>();
const words = new Map<string, Promise<Word[]>>();

/** Asks once, keeps the latest `limit` answers, and forgets a failure so that it can be tried again. */
function remembered<T>(kept: Map<string, Promise<T>>, limit: number, key: string, get: () => Promise<T>): Promise<T> {
  const answer = kept.get(key) ?? get();
  kept.delete(key);
  kept.set(key, answer);
  if (kept.size > limit) kept.delete(kept.keys().next().value ?? "");
  answer.catch(() => kept.delete(key));
  return answer;
}

export function loadSource(sourceId: string): Promise<SourceView> {
  return remembered(sources, SOURCES_KEPT, sourceId, () => ask("source", { sourceId }));
}

export function loadWords(sourceId: string, page: number): Promise<Word[]> {
  return remembered(words, PAGES_OF_WORDS_KEPT, `${page}:${sourceId}`, () => ask("words", { sourceId, page }));
}

/** Settles once the matter's first page is on the screen. Work that can wait does, so that it comes sooner. */
export let firstPage = Promise.resolve();
export let pageShown = () => {};

export function forgetSources() {
  firstPage = new Promise((resolve) => {
    pageShown = resolve;
    setTimeout(resolve, FIRST_PAGE_MS);
  });
  sources.clear();
  words.clear();
}

export function scaleOf(source: SourceView): number {
  if (typeof zoom.value === "number") return zoom.value;
  const page = Math.max(readerWidth.value - 2 * GUTTER, 0) / source.usualWidth;
  const text = Math.min(readerWidth.value / (source.textWidth + 2 * TEXT_MARGIN), COMFORTABLE);
  // A slight gain is not worth losing the edges of the page.
  return zoom.value === "text" && text > page * 1.2 ? text : page;
}

export function imageAddress(source: SourceView, page: number, scale: number): string {
  return pageAddress(matter.value?.serial ?? 0, source.id, page, scale);
}

/** Where the reader opens for a citation: the excerpt, else what the reviewer pinned, else the best lead. */
export function homeOf({ excerpt, pins, quotations }: Citation): Place[] {
  const quoted = quotations.find((quotation) => quotation.spot)?.spot;
  return (excerpt.spot ?? pins[0] ?? excerpt.occurrences[excerpt.cited ?? 0] ?? excerpt.near ?? quoted)?.places ?? [];
}

let drawnAhead: (() => void)[] = [];
/** Two pages for each of the neighbours in the list. */
const PAGES_AHEAD = 6;

export function drawAhead(loading: Promise<SourceView>, citation: Citation) {
  const draw = async (source: SourceView) => {
    const scale = scaleOf(source);
    const first = homeOf(citation)[0];
    const page = first?.page ?? (await ask("citedPage", { id: citation.row.id }));
    const nearTop = (first?.highlights[0]?.[1] ?? 0) < (source.pages[page - 1]?.height ?? 0) / 2;
    for (const each of [page, nearTop ? page - 1 : page + 1]) {
      if (scale > 0 && source.pages[each - 1])
        drawnAhead.push(wantPage(imageAddress(source, each, scale), "soon").giveUp);
    }
    for (const giveUp of drawnAhead.slice(0, -PAGES_AHEAD)) giveUp();
    drawnAhead = drawnAhead.slice(-PAGES_AHEAD);
  };
  // A source that cannot be opened says so when its turn comes.
  loading.then(draw).catch(() => {});
}
