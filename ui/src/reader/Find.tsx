import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../api";
import { Tool } from "../parts/buttons";
import { sayFailure } from "../state/notices";
import type { Reader } from "./state";

/** Waits for a pause in typing, since a long source takes a moment to search. */
const PAUSE_MS = 150;

export function Find({ reader, sourceId }: { reader: Reader; sourceId: string }) {
  const { found, currentPage } = reader;
  const show = (at: number) => {
    const hits = found.value;
    if (!hits || hits.spots.length === 0) return;
    found.value = { ...hits, at: (at + hits.spots.length) % hits.spots.length };
    // The match is now what is chosen, and an earlier selection is about to go off the screen.
    reader.letGo();
    reader.reveal(reader.hit.value?.places ?? []);
  };
  const step = (by: number) => show((found.value?.at ?? 0) + by);
  const [typed, setTyped] = useState("");

  useEffect(() => {
    let wanted = true;
    const search = async () => {
      const hits = typed.trim() ? await ask("find", { sourceId, typed }) : null;
      if (!wanted) return;
      found.value = hits && { ...hits, at: 0 };
      const onward = hits?.spots.findIndex((spot) => (spot.places[0]?.page ?? 0) >= currentPage.value) ?? 0;
      show(Math.max(onward, 0));
    };
    const timer = setTimeout(() => search().catch(sayFailure), PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [sourceId, typed]);

  const hits = found.value;
  const count = hits?.spots.length
    ? `${hits.at + 1} of ${hits.spots.length}${hits.more ? "+" : ""}`
    : hits && "Not found";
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
      <output>{count}</output>
      <Tool icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
      <Tool icon={ChevronDown} label="Next match" onClick={() => step(1)} />
      <Tool icon={X} label="Close find" onClick={() => reader.closeFind()} />
    </search>
  );
}
