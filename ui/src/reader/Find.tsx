import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../api";
import { Tool } from "../parts/buttons";
import { sayFailure } from "../state/notices";
import type { Reader } from "./state";

/** Waits for a pause in typing, since a long source takes a moment to search. */
const PAUSE_MS = 150;

function count({ found, unread }: Reader): string | null {
  const hits = found.value;
  if (!hits) return null;
  if (hits.total > 0) return `${(hits.at + 1).toLocaleString("en")} of ${hits.total.toLocaleString("en")}`;
  return unread.value.length > 0 ? "None so far" : "Not found";
}

export function Find({ reader, sourceId }: { reader: Reader; sourceId: string }) {
  const { found } = reader;
  const [typed, setTyped] = useState("");
  /** Counts searches, so that only the latest is shown. */
  const searches = useRef(0);
  const showHit = () => {
    const hit = reader.hit.value;
    if (!hit) return;
    // The match is now what is chosen, and an earlier selection is about to go off the screen.
    reader.letGo();
    reader.reveal(hit.places);
  };
  const search = async (at?: number) => {
    searches.current += 1;
    const mine = searches.current;
    const hits = typed.trim() ? await ask("find", { sourceId, typed, from: reader.searchFrom(), at }) : null;
    if (searches.current !== mine) return;
    // The lawyer may have stepped on meanwhile.
    found.value = hits && { ...hits, at: at === undefined ? hits.at : (found.value?.at ?? hits.at) };
    showHit();
  };
  const step = (by: number) => {
    const hits = found.value;
    if (!hits?.total) return;
    const at = (hits.at + by + hits.total) % hits.total;
    found.value = { ...hits, at };
    if (reader.hit.value) showHit();
    else search(at).catch(sayFailure);
  };

  useEffect(() => {
    const timer = setTimeout(() => search().catch(sayFailure), PAUSE_MS);
    return () => {
      searches.current += 1;
      clearTimeout(timer);
    };
  }, [sourceId, typed, reader.unread.value.length]);

  const key = (event: KeyboardEvent) => {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") reader.closeFind();
  };
  return (
    <search class="find">
      <input
        id={reader.id("find")}
        type="text"
        aria-label="Find in this source"
        placeholder="Find in this source"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={key}
      />
      <output>{count(reader)}</output>
      <Tool icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
      <Tool icon={ChevronDown} label="Next match" onClick={() => step(1)} />
      <Tool icon={X} label="Close find" onClick={() => reader.closeFind()} />
    </search>
  );
}
