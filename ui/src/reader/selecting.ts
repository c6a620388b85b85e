// Selecting words and drawing a box, by pointer or by keyboard. Words are placed by the desk, so the
// browser's own selection, which would guess at their widths and order, is not used.

import type { Word } from "../desk.generated";
import { sayFailure } from "../state/notices";
import { citation } from "../state/selection";
import { homeOf, loadWords } from "./source";
import { box, boxing, currentPage, dragged, found, type Rect, selection, settleSelection, shownSource } from "./state";

/** A press that moves less than this, in pixels, is a click. */
const CLICK_SLACK = 4;
/** Points that a box moves or grows by with one key. */
const BOX_STEP = 8;

type Point = { page: number; x: number; y: number };

function pointOn(sheet: HTMLElement, event: MouseEvent): Point {
  const frame = sheet.getBoundingClientRect();
  const scale = Number(sheet.dataset.scale);
  const within = (offset: number, length: number) => Math.min(Math.max(offset, 0), length) / scale;
  return {
    page: Number(sheet.dataset.page),
    x: within(event.clientX - frame.left, frame.width),
    y: within(event.clientY - frame.top, frame.height),
  };
}

const sheetAt = (event: MouseEvent) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>("[data-page]");

async function wordAt({ page, x, y }: Point): Promise<Word | undefined> {
  const words = shownSource.value ? await loadWords(shownSource.value.id, page) : [];
  // Height counts for more, so that a pointer past the end of a short line stays on that line.
  const distance = ({ rect: [left, top, right, bottom] }: Word) =>
    Math.max(left - x, x - right, 0) + 20 * Math.max(top - y, y - bottom, 0);
  return words.reduce<Word | undefined>(
    (best, word) => (best && distance(best) <= distance(word) ? best : word),
    undefined,
  );
}

function follow(press: MouseEvent, moved: (event: MouseEvent) => void, released: () => void) {
  const done = new AbortController();
  let dragging = false;
  const move = (event: MouseEvent) => {
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK;
    if (dragging) moved(event);
  };
  const release = () => {
    done.abort();
    released();
  };
  addEventListener("mousemove", move, { signal: done.signal });
  addEventListener("mouseup", release, { signal: done.signal });
}

/** A drag selects words, a double click one word, and a click with Shift extends the selection. */
export function press(event: MouseEvent) {
  const sheet = sheetAt(event);
  if (event.button !== 0 || !sheet) return;
  const from = pointOn(sheet, event);
  if (boxing.value) return drawBox(event, sheet, from);

  const extended = event.shiftKey ? selection.value : null;
  selection.value = null;
  let steps = Promise.resolve();
  const reach = (to: Point) => {
    steps = steps.then(async () => {
      const [first, last] = [extended ?? (await wordAt(from)), await wordAt(to)];
      if (first && last)
        dragged.value = { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
    });
  };
  if (extended || event.detail === 2) reach(from);
  follow(
    event,
    (moved) => {
      const under = sheetAt(moved);
      if (under) reach(pointOn(under, moved));
    },
    () => steps.then(() => dragged.value && settleSelection(dragged.value)).catch(sayFailure),
  );
}

function drawBox(event: MouseEvent, sheet: HTMLElement, from: Point) {
  box.value = null;
  const stretch = (moved: MouseEvent) => {
    const to = pointOn(sheet, moved);
    const rect: Rect = [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)];
    box.value = { page: from.page, rect };
  };
  follow(event, stretch, () => {});
}

/** Moves one end of the selection by a word. With no selection it starts from the find, the highlight or the page. */
export async function extendSelection(edge: "start" | "end", step: 1 | -1) {
  const source = shownSource.value;
  if (!source) return;
  const seed = selection.value ?? found.value?.spots[found.value.at] ?? citation.value?.excerpt.spot;
  const places = seed?.places ?? (citation.value ? homeOf(citation.value) : []);
  const page = (edge === "start" ? places[0] : places.at(-1))?.page ?? currentPage.value;
  const nearby = [page - 1, page, page + 1].filter((each) => source.pages[each - 1]);
  const words = (await Promise.all(nearby.map((each) => loadWords(source.id, each)))).flat();

  const range = dragged.value ?? seed ?? citation.value?.excerpt.near ?? (await loadWords(source.id, page))[0];
  if (!range) return;
  const edges = words.map((word) => word[edge]).sort((a, b) => a - b);
  const moved = step > 0 ? edges.find((at) => at > range[edge]) : edges.findLast((at) => at < range[edge]);
  const next = { start: range.start, end: range.end, [edge]: moved ?? range[edge] };
  if (next.start < next.end) await settleSelection(next);
}

/** Moves the box, or with `resize` its lower right corner. The first key puts one on the page in view. */
export function nudgeBox(across: number, down: number, resize: boolean) {
  const page = box.value?.page ?? currentPage.value;
  const size = shownSource.value?.pages[page - 1];
  if (!size) return;
  const { width, height } = size;
  const [left, top, right, bottom] = box.value?.rect ?? [width * 0.2, height * 0.4, width * 0.8, height * 0.55];
  const [x, y] = [across * BOX_STEP, down * BOX_STEP];
  const rect: Rect = [resize ? left : left + x, resize ? top : top + y, right + x, bottom + y];
  const fits = rect[0] >= 0 && rect[1] >= 0 && rect[2] <= width && rect[3] <= height;
  if (fits && rect[0] < rect[2] && rect[1] < rect[3]) box.value = { page, rect };
}
