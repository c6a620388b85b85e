// The queue's lines. Only those in view exist, so 50,000 cost what 20 do.

import { Check } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Change } from "../desk.generated";
import { Link } from "../parts/buttons";
import { px, Stack, useViewport } from "../parts/scrolling";
import { Glyph } from "../parts/status";
import { counted } from "../parts/words";
import { matter, surveying } from "../state/matter";
import { countOf, type Entry, type Line, lines, narrowed, view } from "../state/queue";
import { select, selected } from "../state/selection";

const HEIGHTS: Record<Line["kind"], number> = { citation: 68, unchecked: 68, removed: 68, authority: 40, heading: 36 };

/** A line has room for only a few words, so it starts just before the first that differs. */
function FirstChange({ changes }: { changes: Change[] }) {
  const piece = ({ kind, text }: Change, index: number) => {
    if (kind === "same") return index === 0 ? `…${text.split(" ").slice(-2).join(" ")} ` : ` ${text} `;
    return kind === "only_in_quote" ? <del>{text}</del> : <ins>{text}</ins>;
  };
  return <>{changes.map(piece)}</>;
}

function Content({ entry }: { entry: Entry }) {
  if (entry.kind === "authority") {
    return (
      <>
        <span class="title">{entry.authority.name}</span>
        {entry.listed > 0 && <b>{entry.listed}</b>}
      </>
    );
  }
  if (entry.kind === "unchecked") {
    const { place, text, status } = entry.unchecked;
    return (
      <>
        <Glyph tone={status.tone} />
        <span class="title">{place}</span>
        <span class="claim">{text}</span>
        <span class={`word ${status.tone}`}>{status.word}</span>
      </>
    );
  }
  if (entry.kind === "removed") {
    const { title, claim, verdict } = entry.removed;
    return (
      <>
        <Glyph tone="neutral" />
        <span class="title">{title}</span>
        <span class="claim">{claim}</span>
        <span class="word neutral">Removed{verdict && ` · was ${verdict.word}`}</span>
      </>
    );
  }
  const { title, pinpoint, claim, change, owed, headline, verdict, needsAttention } = entry.row;
  const status = verdict ?? headline;
  const unread = !verdict && headline.tone === "good";
  // A milder verdict must not hide an invented case or a misquotation, which the brief still has.
  const isGraver = headline.tone === "alarm" && verdict?.tone !== "alarm" && verdict?.tone !== "good";
  const outlasts = verdict && headline.tone !== "good" && (needsAttention || isGraver);
  return (
    <>
      <Glyph tone={outlasts ? headline.tone : status.tone} />
      <span class="title placed">
        <span>{title}</span>
        {pinpoint && !title.endsWith(pinpoint) && <small>{pinpoint}</small>}
      </span>
      <span class="claim">{view.value === "changed" && change?.length ? <FirstChange changes={change} /> : claim}</span>
      <span class={`word ${outlasts ? headline.tone : unread ? "neutral" : status.tone}`}>
        {owed.map((word) => (
          <b key={word}>{word}</b>
        ))}
        {unread && "To review · "}
        {verdict && <Check size={12} strokeWidth={3} aria-label="Your verdict:" />}
        {status.word}
        {outlasts && ` · ${headline.word}`}
      </span>
    </>
  );
}

function Empty() {
  if (narrowed.value) {
    const elsewhere = countOf("brief").passing;
    const showAll = () => {
      view.value = "brief";
    };
    return (
      <p class="empty">
        Nothing in this list matches.{" "}
        {elsewhere > 0 && <Link onClick={showAll}>Show {counted(elsewhere, "match", "matches")} in All</Link>}
      </p>
    );
  }
  const nothing = matter.value?.surveyed
    ? "Nothing needs attention."
    : "Nothing so far. Not every passage has been looked for.";
  return (
    <p class="empty">
      {view.value === "attention" ? nothing : view.value === "changed" ? "Nothing has changed." : "No citations."}
    </p>
  );
}

export function List() {
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, measure] = useViewport(scroller);
  const all = lines.value;
  const stack = useMemo(() => new Stack(all.map((line) => HEIGHTS[line.kind])), [all]);
  const selectedId = selected.value?.id;
  const here = useMemo(() => all.findIndex((line) => line.id === selectedId), [all, selectedId]);

  useEffect(() => scroller.current?.focus(), []);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || here < 0) return;
    // The lines on each side stay in view, to show what comes next.
    const lowest = stack.top(here + 2) - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), stack.top(Math.max(here - 1, 0)));
    measure();
  }, [here, view.value]);

  const line = (index: number) => {
    const entry = all[index];
    if (!entry) return null;
    const style = { top: px(stack.top(index)), height: px(HEIGHTS[entry.kind]) };
    if (entry.kind === "heading") {
      return (
        <div key={entry.id} class="line heading label" style={style} role="presentation">
          {entry.text}
        </div>
      );
    }
    const done = entry.kind === "citation" && entry.row.verdict && !entry.row.needsAttention ? " done" : "";
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
      <div
        key={entry.id}
        id={`line-${index}`}
        class={`line ${entry.kind}${done}`}
        style={style}
        role="option"
        aria-selected={index === here}
        aria-posinset={index + 1}
        aria-setsize={all.length}
        data-id={entry.id}
        onClick={() => select(entry)}
      >
        <Content entry={entry} />
      </div>
    );
  };

  return (
    <div
      id="queue"
      class="list"
      ref={scroller}
      role="listbox"
      aria-busy={surveying.value}
      aria-label="Citations"
      tabIndex={0}
      aria-activedescendant={here < 0 ? undefined : `line-${here}`}
    >
      {all.length === 0 && <Empty />}
      <div style={{ height: px(stack.height) }}>{stack.within(viewport, 200).map(line)}</div>
    </div>
  );
}
