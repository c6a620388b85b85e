// What a reader has fetched of a matter's sources: their page sizes, and the pages and words last looked at.

import { address, ask } from "../api";
import type { SourceView, Word } from "../desk.generated";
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
  #matter = 0;

  turnTo(matter: number) {
    this.#matter = matter;
    this.#sources.clear();
    this.#words.clear();
  }

  source(sourceId: string): Promise<SourceView> {
    return remembered(this.#sources, SOURCES_KEPT, sourceId, () => ask("source", { sourceId }));
  }

  words(sourceId: string, page: number): Promise<Word[]> {
    return remembered(this.#words, PAGES_OF_WORDS_KEPT, `${page}:${sourceId}`, () => ask("words", { sourceId, page }));
  }

  pageAddress(source: SourceView, page: number, scale: number): string {
    return address("page", this.#matter, source.id, page, (scale * devicePixelRatio).toFixed(4));
  }
}
