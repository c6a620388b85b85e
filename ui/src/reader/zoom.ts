import type { SourceView } from "../desk.generated";

/** Pixels of the window to a point of the page, or whatever fits the text or the whole page to the reader's width. */
export type Zoom = number | "text" | "page";

export const GUTTER = 20;
/** In points, beside the text when it is fitted. */
const TEXT_MARGIN = 30;
/** Fitting the text never enlarges it past this, which is about the size of type in a book held close. */
const COMFORTABLE = 1.55;
const STEPS = [0.5, 0.67, 0.8, 1, 1.15, 1.33, 1.5, 1.75, 2, 2.33, 2.67, 3.33, 4];

export function scaleAt(zoom: Zoom, width: number, source: SourceView): number {
  if (typeof zoom === "number") return zoom;
  const page = Math.max(width - 2 * GUTTER, 0) / source.usualWidth;
  const text = Math.min(width / (source.textWidth + 2 * TEXT_MARGIN), COMFORTABLE);
  // A slight gain is not worth losing the edges of the page.
  return zoom === "text" && text > page * 1.2 ? text : page;
}

export function stepped(scale: number, step: 1 | -1): number {
  return (step > 0 ? STEPS.find((s) => s > scale * 1.03) : STEPS.findLast((s) => s < scale / 1.03)) ?? scale;
}
