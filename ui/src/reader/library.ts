// What a reader has fetched of a matter's sources: their page sizes, and the pages and words last looked at.

import { signal } from "@preact/signals";
import { address, ask } from "../api";
import type { Offset, SourceView, Word } from "../desk.generated";
import { PageImages } from "./pageImages";

const SOURCES_KEPT = 12;
const PAGES_OF_WORDS_KEPT = 24;

/** Asks once, keeps the latest `limit` answers, and forgets a failure so that it can be tried again. */
function remembered<T>(kept: Map<string, Promise<T>>, limit: number, key: string, get: () => Promise<T>): Promise<T> {
  const answer = kept.get(key) ?? get();
  kept.delete(key);
  kept.set(key, answer);
  if (kept.size > limit) kept.delete(kept.keys().next().value ?? "");
  answer.catch(() => kept.delete(key));
  return answer;
}

export class Library {
  readonly images = new PageImages();
  readonly #sources = new Map<string, Promise<SourceView>>();
  readonly #words = new Map<string, Promise<Word[]>>();
  /** Counts the times that the files may have changed, so that no page is taken from a cache after one. */
  readonly edition = signal(0);
  /** Counts the times that a page's words may have changed, as they do when a scan is read. */
  readonly reading = signal(0);
  #matter = 0;

  turnTo(matter: number) {
    this.#matter = matter;
    this.forget();
  }

  forget() {
    this.#sources.clear();
    this.forgetWords();
    this.edition.value += 1;
  }

  forgetWords() {
    this.#words.clear();
    this.reading.value += 1;
  }

  source(sourceId: string): Promise<SourceView> {
    return remembered(this.#sources, SOURCES_KEPT, sourceId, () => ask("source", { sourceId }));
  }

  /** A scan may have both a hidden layer and recognised words. With `beside`, they are of the same kind as that one. */
  words(sourceId: string, page: number, beside?: Offset): Promise<Word[]> {
    const get = () => ask("words", { sourceId, page, beside });
    return remembered(this.#words, PAGES_OF_WORDS_KEPT, `${page}:${beside}:${sourceId}`, get);
  }

  pageAddress(source: SourceView, page: number, scale: number): string {
    const drawn = address("page", this.#matter, source.id, page, (scale * devicePixelRatio).toFixed(4));
    return `${drawn}?${this.edition.value}`;
  }
}
