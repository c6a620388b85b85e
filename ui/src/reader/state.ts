// One reader: its source, zoom, selection, find and place. It is told what to show, and knows nothing of citations.

import { batch, computed, signal } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Failure, Found, Place, SourceView, Spot, Stop } from "../desk.generated";
import { sayFailure } from "../state/notices";
import { Library } from "./library";
import { scaleAt, stepped, type Zoom } from "./zoom";

/** Two pages for each of the neighbours in the list. */
const PAGES_AHEAD = 6;

export type Rect = Place["highlights"][number];
export type Range = { start: number; end: number };
export type Box = { page: number; rect: Rect };
/** `kind` is a class in reader.css. */
export type Mark = { kind: string; places: Place[]; follow?: () => void };
/** A button in the margin. */
export type Tag = { text: string; title: string; place: Place; follow: () => void };
/** Where a reader opens: at these places, or with none at the stop. */
export type Home = { places: Place[]; stop?: () => Promise<Stop> };

export type Subject = {
  /** When this changes the reader lets go of its selection and goes home. */
  key: string;
  /** Undefined while it is not known yet: the reader then keeps its source, which is often the same one. */
  sourceId: string | null | undefined;
  home?: Home;
  /** What a selection by keyboard grows from. */
  passage?: Spot | null;
  marks?: Mark[];
  tags?: Tag[];
};

type Part = "pages" | "find" | "go-to";

export class Reader {
  readonly library = new Library();
  readonly subject = signal<Subject>({ key: "", sourceId: null });
  readonly source = signal<SourceView | null>(null);
  readonly unopened = signal<Failure | null>(null);
  /** The source, only when it is the subject's: one subject's marks never show on another's pages. */
  readonly shownSource = computed(() =>
    this.source.value?.id === this.subject.value.sourceId ? this.source.value : null,
  );
  /** The key of the subject, once its pages have been on the screen. */
  readonly seen = signal<string | null>(null);

  readonly zoom = signal<Zoom>("text");
  /** The width that pages are fitted to. */
  readonly width = signal(0);
  /** A new object each time, so that asking for the same place scrolls to it again. */
  readonly destination = signal<{ places: Place[]; stop?: Stop } | null>(null);
  readonly currentPage = signal(1);

  /** The words under a drag that has not ended. */
  readonly dragged = signal<Range | null>(null);
  readonly selection = signal<Spot | null>(null);
  readonly boxing = signal(false);
  readonly box = signal<Box | null>(null);
  readonly finding = signal(false);
  readonly found = signal<Found | null>(null);
  /** Null too while a match beyond those in hand is on its way. */
  readonly hit = computed(() => this.found.value?.spots[this.found.value.at - this.found.value.first] ?? null);
  /** The scanned pages whose words Find and selection do not have. */
  readonly unread = signal<number[]>([]);
  /** The lawyer has tried to select on one of those. */
  readonly triedScan = signal(false);
  /** Changes to the selection, in the order asked for. Null when none is under way. */
  selecting: Promise<void> | null = null;

  readonly #idPrefix: string;
  #drawnAhead: (() => void)[] = [];

  /** `idPrefix` keeps this reader's element IDs apart from another's. */
  constructor(idPrefix: string) {
    this.#idPrefix = idPrefix;
  }

  id(part: Part): string {
    return this.#idPrefix + part;
  }

  element(part: Part): HTMLElement | null {
    return document.getElementById(this.id(part));
  }

  /** Forgets everything of the matter before. */
  turnTo(matter: number) {
    this.library.turnTo(matter);
    this.show({ key: "", sourceId: null });
  }

  show(subject: Subject) {
    const before = this.subject.peek();
    if (subject.key === before.key && subject.sourceId === before.sourceId) {
      this.subject.value = subject;
      return;
    }
    batch(() => {
      this.subject.value = subject;
      this.seen.value = null;
      this.letGo();
      this.#open(subject.sourceId);
      this.goHome();
    });
  }

  #open(sourceId: Subject["sourceId"]) {
    this.unopened.value = null;
    if (sourceId === undefined) return;
    if (sourceId === this.source.peek()?.id) return this.#load(sourceId);
    this.source.value = null;
    this.found.value = null;
    this.finding.value = false;
    this.unread.value = [];
    this.triedScan.value = false;
    this.library.forgetWords();
    if (sourceId !== null) this.#load(sourceId);
  }

  /** Reads the source again without losing the place. Offsets into the earlier file mean nothing now. */
  reread() {
    this.library.forget();
    this.letGo();
    this.found.value = null;
    const { sourceId } = this.subject.peek();
    if (sourceId) this.#load(sourceId);
    else this.source.value = null;
  }

  #load(sourceId: string) {
    const { key } = this.subject.peek();
    this.library.source(sourceId).then(
      (loaded) => {
        if (!this.#isOn(key)) return;
        this.unopened.value = null;
        if (JSON.stringify(loaded) !== JSON.stringify(this.source.value)) this.source.value = loaded;
        this.#countUnread(sourceId);
      },
      (thrown) => {
        if (!this.#isOn(key)) return;
        this.source.value = null;
        this.unopened.value = failureOf(thrown);
      },
    );
  }

  /** After any work that may have read scanned pages. */
  takeInScans() {
    this.library.forgetWords();
    const source = this.source.peek();
    if (source) this.#countUnread(source.id);
  }

  #countUnread(sourceId: string) {
    const note = (pages: number[]) => {
      if (this.source.peek()?.id === sourceId && String(pages) !== String(this.unread.peek()))
        this.unread.value = pages;
    };
    // A source that can no longer be opened says so for itself.
    ask("unreadPages", { sourceId }).then(note, () => {});
  }

  #isOn(key: string): boolean {
    return this.subject.peek().key === key;
  }

  goHome() {
    const { key, home } = this.subject.peek();
    if (home && (home.places.length > 0 || !home.stop)) return this.reveal(home.places);
    const arrive = (stop: Stop) => {
      if (this.#isOn(key) && !this.destination.value) this.destination.value = { places: [], stop };
    };
    this.destination.value = null;
    home?.stop?.().then(arrive, () => arrive({ page: 1, top: 0 }));
  }

  reveal(places: Place[]) {
    this.destination.value = { places };
  }

  /** Whether any line of these places is in view, on a page that has been drawn. */
  isOnScreen(places: Place[]): boolean {
    const scroller = this.element("pages");
    if (!scroller || !this.shownSource.value) return false;
    const view = scroller.getBoundingClientRect();
    return places.some(({ page, highlights }) => {
      const sheet = scroller.querySelector<HTMLElement>(`.drawn[data-page="${page}"]`);
      if (!sheet) return false;
      const [{ x, y }, scale] = [sheet.getBoundingClientRect(), Number(sheet.dataset.scale)];
      return highlights.some(([left, top, right, bottom]) => {
        const across = x + right * scale > view.left && x + left * scale < view.right;
        return across && y + bottom * scale > view.top && y + top * scale < view.bottom;
      });
    });
  }

  /** The page and the height on it of the match that is showing, or else of the top of the view. */
  searchFrom(): [number, number] {
    const places = this.hit.value?.places ?? [];
    if (places[0] && this.isOnScreen(places)) return [places[0].page, places[0].highlights[0]?.[1] ?? 0];
    const scroller = this.element("pages");
    const top = scroller?.getBoundingClientRect().top ?? 0;
    for (const sheet of scroller?.querySelectorAll<HTMLElement>("[data-page]") ?? []) {
      const frame = sheet.getBoundingClientRect();
      if (frame.bottom > top) return [Number(sheet.dataset.page), (top - frame.top) / Number(sheet.dataset.scale)];
    }
    return [this.currentPage.value, 0];
  }

  scroll(screens: number) {
    const scroller = this.element("pages");
    scroller?.scrollBy({ top: scroller.clientHeight * screens });
  }

  scaleOf(source: SourceView): number {
    return scaleAt(this.zoom.value, this.width.value, source);
  }

  stepZoom(step: 1 | -1) {
    if (this.source.value) this.zoom.value = stepped(this.scaleOf(this.source.value), step);
  }

  /** Draws the pages at which a source will open, so that they are there when its turn comes. */
  async drawAhead(sourceId: string, home: Home) {
    const source = await this.library.source(sourceId);
    const [scale, first] = [this.scaleOf(source), home.places[0]];
    const page = first?.page ?? (await home.stop?.())?.page ?? 1;
    const nearTop = (first?.highlights[0]?.[1] ?? 0) < (source.pages[page - 1]?.height ?? 0) / 2;
    for (const each of [page, nearTop ? page - 1 : page + 1]) {
      if (scale <= 0 || !source.pages[each - 1]) continue;
      this.#drawnAhead.push(this.library.images.want(this.library.pageAddress(source, each, scale), "soon").giveUp);
    }
    for (const giveUp of this.#drawnAhead.slice(0, -PAGES_AHEAD)) giveUp();
    this.#drawnAhead = this.#drawnAhead.slice(-PAGES_AHEAD);
  }

  letGo() {
    batch(() => {
      this.dragged.value = null;
      this.selection.value = null;
      this.boxing.value = false;
      this.box.value = null;
    });
  }

  /** Runs a change to the selection after those before it, unless the subject has changed by then. */
  changeSelection(change: () => Promise<void>) {
    const { key } = this.subject.peek();
    const done: Promise<void> = Promise.resolve(this.selecting)
      .then(() => (this.#isOn(key) ? change() : undefined))
      .catch(sayFailure)
      .then(() => {
        if (!this.#isOn(key)) this.dragged.value = null;
        if (this.selecting === done) this.selecting = null;
      });
    this.selecting = done;
  }

  /** Asks the desk for the passage, so that what is shown as selected is exactly what would be pinned or copied. */
  async settleSelection(range: Range) {
    const [sourceId, { key }] = [this.shownSource.value?.id, this.subject.value];
    if (!sourceId) return;
    this.dragged.value = range;
    const spot = await ask("passage", { sourceId, ...range }).catch(sayFailure);
    if (this.dragged.value !== range || !this.#isOn(key)) return;
    this.dragged.value = null;
    this.selection.value = spot ?? null;
  }

  /** Leaves the last match selected, ready to be extended, copied or pinned. */
  closeFind() {
    this.selection.value = this.hit.value ?? this.selection.value;
    this.found.value = null;
    this.finding.value = false;
    this.element("pages")?.focus();
  }
}
