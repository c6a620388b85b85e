// The whole source as one scroll. Only the pages in view exist.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { SourceView } from "../desk.generated";
import { px, Stack, useViewport } from "../parts/scrolling";
import { Sheet } from "./Sheet";
import { press } from "./selecting";
import type { Reader } from "./state";
import { GUTTER } from "./zoom";

/** How far down the window a passage is brought: a little above the middle, where the eye rests. */
const EYE_LEVEL = 0.42;

export function Pages({ reader, source }: { reader: Reader; source: SourceView | null }) {
  const { boxing, currentPage, destination, shownSource } = reader;
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, measure] = useViewport(scroller);
  useLayoutEffect(() => {
    if (viewport.width > 0) reader.width.value = viewport.width;
  }, [viewport.width]);

  const scale = source ? reader.scaleOf(source) : 0;
  const pages = source && scale > 0 ? source.pages : undefined;
  const stack = useMemo(
    () => new Stack(pages?.map((page) => Math.round(page.height * scale) + GUTTER) ?? []),
    [pages, scale],
  );
  const inView = stack.within(viewport, viewport.height / 3);
  // One wide exhibit must not push every other page off centre, so only the pages in view set the width.
  const needed = Math.max(...inView.map((index) => pages?.[index]?.width ?? 0), source?.usualWidth ?? 0);
  const width = Math.max(viewport.width, Math.floor(needed * scale) + 2 * GUTTER);
  const leftOf = (index: number) => Math.round((width - (pages?.[index]?.width ?? 0) * scale) / 2);

  // Zooming keeps the line at eye level where it is.
  const before = useRef({ stack, pages, top: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    const was = before.current;
    if (element && was.stack !== stack && was.pages === pages && was.stack.height > 0) {
      const eye = element.clientHeight * EYE_LEVEL;
      const index = was.stack.at(was.top + eye);
      const share = (was.top + eye - was.stack.top(index)) / (was.stack.top(index + 1) - was.stack.top(index));
      element.scrollTop = stack.top(index) + share * (stack.top(index + 1) - stack.top(index)) - eye;
      element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
      measure();
    }
    before.current = { stack, pages, top: element?.scrollTop ?? 0 };
    currentPage.value = stack.at(viewport.top + viewport.height * EYE_LEVEL) + 1;
  });

  const wanted = shownSource.value && pages ? destination.value : null;
  const reached = useRef<unknown[]>([]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || !wanted || (reached.current[0] === wanted && reached.current[1] === source)) return;
    reached.current = [wanted, source];
    const lines = wanted.places.flatMap(({ page, highlights }) =>
      highlights.map((rect) => ({
        top: GUTTER + stack.top(page - 1) + rect[1] * scale,
        left: leftOf(page - 1) + rect[0] * scale,
        right: leftOf(page - 1) + rect[2] * scale,
      })),
    );
    const [first, last] = [lines[0], lines.at(-1)];
    element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
    if (first && last) {
      const centred = (first.top + last.top) / 2 - element.clientHeight * EYE_LEVEL;
      element.scrollTop = Math.min(centred, first.top - element.clientHeight * 0.15);
      const [left, right] = [Math.min(...lines.map((line) => line.left)), Math.max(...lines.map((line) => line.right))];
      element.scrollLeft = Math.min(Math.max(element.scrollLeft, right + GUTTER - element.clientWidth), left - GUTTER);
    } else {
      const { page, top } = wanted.stop ?? { page: 1, top: 0 };
      // A line comes to eye level, so that the page box names its page.
      const down = top > 0 ? GUTTER + top * scale - element.clientHeight * EYE_LEVEL : 0;
      element.scrollTop = stack.top(page - 1) + down;
    }
    measure();
  });

  // A subject has been seen once the reader has reached its place and no page in view is still blank.
  const noteSeen = () => {
    const element = scroller.current;
    const arrived = reached.current[0] === destination.peek() && reached.current[1] === shownSource.peek();
    if (!element || !arrived) return;
    const visible = stack.within({ ...viewport, top: element.scrollTop }, 0);
    const isDrawn = (index: number) => element.querySelector(`[data-page="${index + 1}"]:not(.blank)`);
    if (visible.length > 0 && visible.every(isDrawn)) reader.seen.value = reader.subject.peek().key;
  };
  useLayoutEffect(noteSeen);

  const wheel = (event: WheelEvent) => {
    if (!event.ctrlKey || event.deltaY === 0) return;
    event.preventDefault();
    reader.stepZoom(event.deltaY < 0 ? 1 : -1);
  };

  return (
    <div
      id={reader.id("pages")}
      class={boxing.value ? "pages boxing" : "pages"}
      ref={scroller}
      role="document"
      aria-label={`Pages of ${source?.fileName ?? "the source"}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      onMouseDown={(event) => press(reader, event)}
      onWheel={wheel}
    >
      <div style={{ width: px(width), height: px(stack.height + GUTTER) }}>
        {source &&
          inView.map((index) => (
            <Sheet
              key={`${source.id} ${index}`}
              reader={reader}
              source={source}
              page={index + 1}
              scale={scale}
              top={GUTTER + stack.top(index)}
              left={leftOf(index)}
              onDrawn={noteSeen}
            />
          ))}
      </div>
    </div>
  );
}
