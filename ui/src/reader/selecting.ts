// Selecting words and drawing a box, by pointer or by keyboard. Words are placed by the desk, so the
// browser's own selection, which would guess at their widths and order, is not used.

import type { Offset, Word } from "../desk.generated";
import { follow, type Pointer } from "./dragging";
import type { Range, Reader, Rect } from "./state";

/** Points that a box moves or grows by with one key. */
const BOX_STEP = 8;

/** An unread scan has only a stamp's or a legend's words. A pointer further from them, in points, means the picture's. */
const BESIDE_STAMP = 20;

type Point = { page: number; x: number; y: number };

function pointOn(sheet: HTMLElement, pointer: Pointer): Point {
  const frame = sheet.getBoundingClientRect();
  const scale = Number(sheet.dataset.scale);
  const within = (offset: number, length: number) => Math.min(Math.max(offset, 0), length) / scale;
  return {
    page: Number(sheet.dataset.page),
    x: within(pointer.clientX - frame.left, frame.width),
    y: within(pointer.clientY - frame.top, frame.height),
  };
}

/** The page at the pointer's height, or between two pages the one above. */
function sheetBeside(scroller: HTMLElement, pointer: Pointer): HTMLElement | undefined {
  const sheets = [...scroller.querySelectorAll<HTMLElement>("[data-page]")];
  return sheets.findLast((sheet) => sheet.getBoundingClientRect().top <= pointer.clientY) ?? sheets[0];
}

async function wordAt(reader: Reader, { page, x, y }: Point, beside?: Offset): Promise<Word | undefined> {
  const source = reader.shownSource.value;
  const words = source ? await reader.library.words(source.id, page, beside) : [];
  // Height counts for more, so that a pointer past the end of a short line stays on that line.
  const distance = ({ rect: [left, top, right, bottom] }: Word) =>
    Math.max(left - x, x - right, 0) + 20 * Math.max(top - y, y - bottom, 0);
  const nearest = words.reduce<Word | undefined>(
    (best, word) => (best && distance(best) <= distance(word) ? best : word),
    undefined,
  );
  if (!reader.unread.value.includes(page) || (nearest && distance(nearest) <= BESIDE_STAMP)) return nearest;
  reader.triedScan.value = true;
  return undefined;
}

/** A drag selects words, a double click one word, and a click with Shift extends the selection. */
export function press(reader: Reader, event: MouseEvent) {
  const scroller = reader.element("pages");
  const sheet = event.target instanceof Element && event.target.closest<HTMLElement>("[data-page]");
  if (event.button !== 0 || !sheet || !scroller) return;
  const from = pointOn(sheet, event);
  if (reader.boxing.value) return follow(scroller, event, stretchBox(reader, sheet, from), () => {});

  const extended = event.shiftKey ? reader.selection.value : null;
  reader.selection.value = null;
  const reach = (to: Point) =>
    reader.changeSelection(async () => {
      const first = extended ?? (await wordAt(reader, from));
      if (!first) return;
      const last = await wordAt(reader, to, extended || to.page !== from.page ? first.start : undefined);
      if (last) reader.dragged.value = { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
    });
  const moved = (pointer: Pointer) => {
    const beside = sheetBeside(scroller, pointer);
    if (beside) reach(pointOn(beside, pointer));
  };
  const released = () =>
    reader.changeSelection(async () => {
      if (reader.dragged.value) await reader.settleSelection(reader.dragged.value);
    });
  if (extended || event.detail === 2) reach(from);
  follow(scroller, event, moved, released);
}

function stretchBox(reader: Reader, sheet: HTMLElement, from: Point): (pointer: Pointer) => void {
  reader.box.value = null;
  return (pointer) => {
    if (!sheet.isConnected) return;
    const to = pointOn(sheet, pointer);
    const rect: Rect = [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)];
    reader.box.value = { page: from.page, rect };
  };
}

/** The nearest start or end of a word beyond the range's own, on its page or else on the next in that direction. */
async function nextEdge(reader: Reader, range: Range, page: number, edge: "start" | "end", step: 1 | -1) {
  const source = reader.shownSource.value;
  for (const each of [page, page + step]) {
    if (!source?.pages[each - 1]) continue;
    const words = await reader.library.words(source.id, each, range.start);
    const edges = words.map((word) => word[edge]).sort((a, b) => a - b);
    const moved = step > 0 ? edges.find((at) => at > range[edge]) : edges.findLast((at) => at < range[edge]);
    if (moved !== undefined) return moved;
  }
  return range[edge];
}

/** Moves one end of the selection by a word. With no selection it starts from the find, the highlight or the page. */
export function extendSelection(reader: Reader, edge: "start" | "end", step: 1 | -1) {
  reader.changeSelection(async () => {
    const [source, { key, passage, home }] = [reader.shownSource.value, reader.subject.value];
    if (!source) return;
    const seed = reader.selection.value ?? reader.hit.value ?? passage;
    const places = seed?.places ?? home?.places ?? [];
    const page = (edge === "start" ? places[0] : places.at(-1))?.page ?? reader.currentPage.value;
    const range = seed ?? (await reader.library.words(source.id, page))[0];
    const isUnread = !seed && reader.unread.value.includes(page);
    if (isUnread) reader.triedScan.value = true;
    if (!range || isUnread) return;
    const next = { start: range.start, end: range.end, [edge]: await nextEdge(reader, range, page, edge, step) };
    if (reader.subject.value.key !== key) return;
    if (next.start < next.end) await reader.settleSelection(next);
  });
}

export function toggleBox(reader: Reader) {
  const was = reader.boxing.value;
  reader.letGo();
  reader.boxing.value = !was;
}

/** Moves the box, or with `resize` its lower right corner. The first key puts one on the page in view. */
export function nudgeBox(reader: Reader, across: number, down: number, resize: boolean) {
  const { box } = reader;
  const page = box.value?.page ?? reader.currentPage.value;
  const size = reader.shownSource.value?.pages[page - 1];
  if (!size) return;
  const { width, height } = size;
  const [left, top, right, bottom] = box.value?.rect ?? [width * 0.2, height * 0.4, width * 0.8, height * 0.55];
  const [x, y] = [across * BOX_STEP, down * BOX_STEP];
  const rect: Rect = [resize ? left : left + x, resize ? top : top + y, right + x, bottom + y];
  const fits = rect[0] >= 0 && rect[1] >= 0 && rect[2] <= width && rect[3] <= height;
  if (!fits || rect[0] >= rect[2] || rect[1] >= rect[3]) return;
  box.value = { page, rect };
  const places = [{ page, highlights: [rect] }];
  if (!reader.isOnScreen(places)) reader.reveal(places);
}
