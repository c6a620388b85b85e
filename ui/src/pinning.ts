// What P pins: only what is on the screen and marked as chosen, and only once.

import type { Citation, Spot } from "./desk.generated";
import { boxPrompt } from "./dialogs/entries";
import { isPinned, occurrence } from "./state/evidence";
import { say } from "./state/notices";
import { sourceReader as reader } from "./state/readers";
import { record } from "./state/review";
import { citation } from "./state/selection";
import { signable } from "./state/showing";

function chosen({ excerpt }: Citation): Spot | null {
  if (reader.boxing.value) return null;
  // Between two of Find's answers no match is marked as chosen.
  if (reader.found.value?.total) return reader.selection.value ?? reader.hit.value;
  return reader.selection.value ?? excerpt.occurrences[occurrence.value] ?? excerpt.near;
}

export async function pin() {
  const of = signable();
  if (!of) return;
  // The selection that was just asked for is the one that is meant.
  if (reader.selecting) await reader.selecting;
  if (citation.value?.row.id !== of.row.id || reader.dragged.value) return;

  const [box, spot] = [reader.box.value, chosen(of)];
  const places = box ? [{ page: box.page, highlights: [box.rect] }] : spot?.places;
  if (!places) return say({ text: "Select some words on the page first, or press B to draw a box." });
  if (spot && isPinned(citation.value, spot)) return say({ text: "Those words are highlighted already." });
  if (!reader.isOnScreen(places)) {
    const offer = { label: "Show it", run: () => reader.reveal(places) };
    return say({ text: `Nothing was highlighted: the ${box ? "box" : "passage"} is not on the screen.`, offer });
  }
  if (box) return boxPrompt(of, box);
  if (!spot) return;
  record(of, { kind: "pin", start: spot.start, end: spot.end }, () => {
    if (reader.selection.value === spot) reader.letGo();
  });
}
