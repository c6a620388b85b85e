// Long lists and long sources draw only what is in view.

import type { RefObject } from "preact";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";

export type Viewport = { top: number; width: number; height: number };

/** The scroller's visible part, and a function to measure it again at once after a jump. */
export function useViewport(scroller: RefObject<HTMLElement | null>): [Viewport, () => void] {
  const [viewport, setViewport] = useState<Viewport>({ top: 0, width: 0, height: 0 });
  const measure = useCallback(() => {
    const element = scroller.current;
    if (element) setViewport({ top: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
  }, [scroller]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, [scroller, measure]);
  return [viewport, measure];
}

/** Things of known heights, one above another. */
export class Stack {
  readonly #tops = [0];

  constructor(heights: number[]) {
    for (const height of heights) this.#tops.push(this.height + height);
  }

  get height(): number {
    return this.#tops.at(-1) ?? 0;
  }

  top(index: number): number {
    return this.#tops[index] ?? this.height;
  }

  /** The index of the thing at this depth, or of the nearest one. */
  at(depth: number): number {
    let [low, high] = [0, this.#tops.length - 2];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.top(middle) <= depth) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The indices of everything within `margin` of the viewport. */
  within(viewport: Viewport, margin: number): number[] {
    if (viewport.height === 0 || this.height === 0) return [];
    const first = this.at(viewport.top - margin);
    const last = this.at(viewport.top + viewport.height + margin);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }
}

export const px = (length: number) => `${length}px`;
