// One page of the source, with every mark on it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place, SourceView, Word } from "../desk.generated";
import { px } from "../parts/scrolling";
import { citation, goTo } from "../state/selection";
import { wantPage } from "./pageImages";
import { imageAddress, loadWords, pageShown } from "./source";
import type { Rect } from "./state";
import { box, dragged, found, mentions, occurrence, selection, settled, shownSource } from "./state";

const MENTION_WIDTH = 36;

type Props = { source: SourceView; page: number; scale: number; top: number; left: number };

/** Each kind is a class in reader.css. Only a located excerpt is ever filled like a highlighter. */
function marks(): [kind: string, places: Place[]][] {
  const all: [string, Place[]][] = [];
  const add = (kind: string, spot?: { places: Place[] } | null) => spot && all.push([kind, spot.places]);
  const open = citation.value;
  for (const mention of mentions.value) if (mention.id !== open?.row.id) add("other", mention);
  if (open) {
    const { excerpt, pins, quotations } = open;
    add(excerpt.acceptable ? "excerpt unaccepted" : "excerpt", excerpt.spot);
    add("near", excerpt.near);
    for (const [index, spot] of excerpt.occurrences.entries()) {
      if (index !== settled.value) add(index === occurrence.value ? "near now" : "near", spot);
    }
    for (const quotation of quotations) add("quoted", quotation.spot);
    for (const pin of pins) add(pin.judged ? "pin judged" : "pin", pin);
  }
  for (const [index, spot] of found.value?.spots.entries() ?? [])
    add(index === found.value?.at ? "found now" : "found", spot);
  if (!dragged.value) add("selected", selection.value);
  return all;
}

export function Sheet({ source, page, scale, top, left }: Props) {
  const paper = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"blank" | "drawn" | "failed">("blank");
  const [words, setWords] = useState<Word[]>([]);
  const url = imageAddress(source, page, scale);

  useLayoutEffect(() => {
    let wanted = true;
    const { ready, giveUp } = wantPage(url, "now");
    const show = (image: HTMLImageElement) => {
      paper.current?.replaceChildren(image);
      setState("drawn");
      pageShown();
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

  useEffect(() => {
    // A page whose words cannot be read can still be looked at and boxed.
    if (state === "drawn") loadWords(source.id, page).then(setWords, () => {});
  }, [source, page, state]);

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
  const besideText = Math.min(((size.width + source.textWidth) / 2 + 4) * scale, size.width * scale - MENTION_WIDTH);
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
        marks().map(([kind, places]) => here(places).map((rect) => <i class={`mark ${kind}`} style={frame(rect)} />))}
      {underDrag.map((word) => (
        <i class="mark selected" style={frame(word.rect)} />
      ))}
      {box.value?.page === page && <i class="mark box" style={frame(box.value.rect)} />}
      {marked &&
        mentions.value.map(({ id, title, places: [first] }) => {
          const rect = first?.page === page && id !== citation.value?.row.id && first.highlights[0];
          if (rect && tagged.some((top) => Math.abs(top - rect[1]) * scale < MENTION_WIDTH)) return null;
          if (rect) tagged.push(rect[1]);
          const name = `Also cited here: ${title}`;
          return (
            rect && (
              <button
                type="button"
                class="mention"
                tabIndex={-1}
                title={name}
                aria-label={name}
                style={{ top: px(rect[1] * scale), left: px(besideText) }}
                onMouseDown={(event) => event.stopPropagation()}
                onClick={() => goTo(id)}
              >
                also cited
              </button>
            )
          );
        })}
      <p class="unseen">{words.map((word) => word.text).join(" ")}</p>
    </section>
  );
}
