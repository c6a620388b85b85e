// One page of the source, with every mark on it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place, SourceView, Word } from "../desk.generated";
import { px } from "../parts/scrolling";
import type { Mark, Reader, Rect } from "./state";

const MENTION_WIDTH = 36;
const SLIM_WIDTH = 12;

type Props = {
  reader: Reader;
  source: SourceView;
  page: number;
  scale: number;
  top: number;
  left: number;
  /** The page, or the news that it cannot be drawn, is on the screen. */
  onDrawn: () => void;
};

/** The subject's marks, and over them the reader's own. */
function marks({ subject, found, hit, dragged, selection }: Reader): Mark[] {
  const all = [...(subject.value.marks ?? [])];
  for (const spot of found.value?.spots ?? [])
    all.push({ kind: spot === hit.value ? "found now" : "found", places: spot.places });
  if (!dragged.value && selection.value) all.push({ kind: "selected", places: selection.value.places });
  return all;
}

export function Sheet({ reader, source, page, scale, top, left, onDrawn }: Props) {
  const { library, box, dragged, shownSource, subject } = reader;
  const paper = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"blank" | "drawn" | "failed">("blank");
  const [words, setWords] = useState<Word[]>([]);
  const url = library.pageAddress(source, page, scale);

  useLayoutEffect(() => {
    let wanted = true;
    const { ready, giveUp } = library.images.want(url, "now");
    const show = (image: HTMLImageElement) => {
      paper.current?.replaceChildren(image);
      setState("drawn");
    };
    ready.then(
      (image) => wanted && show(image),
      () => wanted && setState("failed"),
    );
    return () => {
      wanted = false;
      giveUp();
    };
  }, [url]);

  useLayoutEffect(() => {
    if (state !== "blank") onDrawn();
  }, [state]);

  useEffect(() => {
    let wanted = true;
    const take = (all: Word[]) => wanted && setWords(all);
    // A page whose words cannot be read can still be looked at and boxed.
    if (state === "drawn") library.words(source.id, page).then(take, () => take([]));
    return () => {
      wanted = false;
    };
  }, [source, page, state, library.reading.value]);

  const size = source.pages[page - 1];
  if (!size) return null;
  const frame = ([left, top, right, bottom]: Rect) => ({
    left: px(left * scale),
    top: px(top * scale),
    width: px((right - left) * scale),
    height: px((bottom - top) * scale),
  });
  const here = (places: Place[]) => places.filter((place) => place.page === page).flatMap((place) => place.highlights);
  const range = dragged.value;
  const underDrag = range ? words.filter((word) => word.start >= range.start && word.end <= range.end) : [];
  // Fitting the text cuts off the page's margins.
  const shownWidth = Math.min(size.width * scale, reader.zoom.value === "text" ? reader.width.value : Infinity);
  const rightEdge = (size.width * scale + shownWidth) / 2;
  const textEdge = ((size.width + source.textWidth) / 2) * scale;
  // A tag must not cover the words, so in a narrow margin it is only a bar.
  const slim = rightEdge - textEdge < MENTION_WIDTH;
  const besideText = Math.min(textEdge + 4 * scale, rightEdge - (slim ? SLIM_WIDTH : MENTION_WIDTH));
  const stop = reader.destination.value?.stop;
  const beforeText = Math.max(size.width * scale - textEdge - SLIM_WIDTH, size.width * scale - rightEdge + 2);
  const tagged: number[] = [];
  const marked = state === "drawn" && shownSource.value === source;
  const style = {
    top: px(top),
    left: px(left),
    width: px(Math.round(size.width * scale)),
    height: px(Math.round(size.height * scale)),
  };

  return (
    <section class={`sheet ${state}`} data-page={page} data-scale={scale} aria-label={size.label} style={style}>
      <div class="paper" ref={paper} />
      {state === "failed" && (
        <p class="undrawn">This page could not be drawn. Open the file in another viewer to read it.</p>
      )}
      {marked &&
        marks(reader).map(({ kind, places, follow }) =>
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: J and K reach the same places
          here(places).map((rect) => <i class={`mark ${kind}`} style={frame(rect)} onClick={follow} />),
        )}
      {underDrag.map((word) => (
        <i class="mark selected" style={frame(word.rect)} />
      ))}
      {marked && stop?.page === page && stop.top > 0 && (
        <i class="mark stop" style={{ top: px(stop.top * scale), left: px(beforeText) }} />
      )}
      {box.value?.page === page && <i class="mark box" style={frame(box.value.rect)} />}
      {marked &&
        subject.value.tags?.map(({ text, title, place, follow }) => {
          const rect = place.page === page && place.highlights[0];
          if (rect && tagged.some((top) => Math.abs(top - rect[1]) * scale < MENTION_WIDTH)) return null;
          if (rect) tagged.push(rect[1]);
          return (
            rect && (
              <button
                type="button"
                class={slim ? "mention slim" : "mention"}
                tabIndex={-1}
                title={title}
                aria-label={title}
                style={{ top: px(rect[1] * scale), left: px(besideText) }}
                onMouseDown={(event) => event.stopPropagation()}
                onClick={follow}
              >
                {!slim && text}
              </button>
            )
          );
        })}
      <p class="unseen">
        {reader.unread.value.includes(page) && "This scanned page has not been read. Find offers to read it. "}
        {words.map((word) => word.text).join(" ")}
      </p>
    </section>
  );
}
