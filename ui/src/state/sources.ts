// Entries about an authority. Those that reshape the matter have it read again, through the overview.

import { signal } from "@preact/signals";
import { ask } from "../api";
import type { Cited, Done, SourceFrom } from "../desk.generated";
import { dialog } from "./notices";
import { open } from "./opening";
import { signed } from "./review";
import { citation, refresh } from "./selection";
import { inTurn, sayDone, sayUnsaved } from "./writes";

/** Set by the Sources dialog while it is open, which then takes whatever is dropped. */
export const takingDrops = signal<(() => void) | null>(null);

/** Throws if it was not stored. */
export async function enter(write: () => Promise<Done | null>): Promise<Done | null> {
  const done = await inTurn(write);
  if (!done) return null;
  await refresh();
  sayDone(done);
  return done;
}

export function addSource({ id }: Cited, from: SourceFrom) {
  signed(() => enter(() => ask("addSource", { authority: id, from })).catch((thrown) => sayUnsaved(thrown)));
}

/** The authority whose "not supplied" card is showing. */
export function awaited(): Cited | null {
  return (citation.value?.noSource && citation.value.lacking?.authority) || null;
}

/** What a drop would do now. None under a dialog, which may hold typed words. */
export function dropTarget(): { words: string; take: () => unknown } | null {
  if (takingDrops.value) return { words: "Drop authorities to add them", take: takingDrops.value };
  if (dialog.value) return null;
  const authority = awaited();
  if (authority)
    return { words: `Drop the file of ${authority.title}`, take: () => addSource(authority, { kind: "dropped" }) };
  return {
    words: "Drop a brief, a cite-check folder or an evidence table to open it",
    take: () => open({ kind: "dropped" }),
  };
}
