// What the reader of sources is given to show for the selected entry.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../api";
import type { Citation, Mention, Place, Spot } from "../desk.generated";
import type { Mark, Subject, Tag } from "../reader/state";
import { matter } from "./matter";
import { sayFailure } from "./notices";
import { homeOf, sourceReader } from "./readers";
import { citation, goTo, selected } from "./selection";

/** Changes with the entry and when its excerpt has been sought, but not with each write. */
export const visit = computed(() => `${matter.value?.serial} ${selected.value?.id} ${citation.value?.excerpt.pending}`);

/** Other citations' excerpts, in the source that they were asked of. */
const mentioned = signal<{ sourceId: string; mentions: Mention[] } | null>(null);

export function isPinned(of: Citation, { start, end }: Pick<Spot, "start" | "end">): boolean {
  return of.pins.some((pin) => pin.start === start && pin.end === end);
}

/** The occurrence of a repeat that the reviewer has pinned, or -1. */
export const settled = computed(() => {
  const open = citation.value;
  return open?.excerpt.occurrences.findIndex((spot) => isPinned(open, spot)) ?? -1;
});

const stepped = signal<number | null>(null);
/** The occurrence of a repeat that is on offer. */
export const occurrence = computed(
  () => stepped.value ?? (settled.value >= 0 ? settled.value : (citation.value?.excerpt.cited ?? 0)),
);

/** Only a located excerpt is ever filled like a highlighter. */
function marksOf(of: Citation): Mark[] {
  const marks: Mark[] = [];
  const add = (kind: string, spot: { places: Place[] } | null) => spot && marks.push({ kind, places: spot.places });
  const { excerpt, pins, quotations } = of;
  add(excerpt.acceptable ? "excerpt unaccepted" : "excerpt", excerpt.spot);
  add(excerpt.byQuotation ? "near suggested" : "near", excerpt.near);
  add("cited-lines", { places: excerpt.citedLines });
  for (const [index, spot] of excerpt.occurrences.entries()) {
    if (!isPinned(of, spot)) add(index === occurrence.value ? "near now" : "near", spot);
  }
  for (const { spot, status } of quotations) {
    if (!excerpt.byQuotation) add("quoted", spot);
    else if (spot?.start !== excerpt.spot?.start) add(status.tone === "good" ? "excerpt" : "near", spot);
  }
  for (const pin of pins) add(pin.judged ? "pin judged" : "pin", pin);
  return marks;
}

function tagOf({ id, title, places: [place] }: Mention): Tag[] {
  return place ? [{ text: "also cited", title: `Also cited here: ${title}`, place, follow: () => goTo(id) }] : [];
}

function subject(): Subject {
  const [key, entry, of] = [visit.value, selected.value, citation.value];
  if (entry?.kind === "citation" && !of) return { key, sourceId: undefined };
  const sourceId = entry?.kind === "authority" ? entry.authority.id : (of?.sourceId ?? null);
  if (sourceId === null) return { key, sourceId };

  const known = mentioned.value?.sourceId === sourceId ? mentioned.value.mentions : [];
  const others = known.filter((mention) => mention.id !== of?.row.id);
  return {
    key,
    sourceId,
    home: of ? homeOf(of) : { places: [] },
    passage: of?.excerpt.spot ?? of?.excerpt.occurrences[occurrence.value] ?? of?.excerpt.near,
    marks: [...others.map(({ places }) => ({ kind: "other", places })), ...(of ? marksOf(of) : [])],
    tags: others.flatMap(tagOf),
  };
}

effect(() => {
  visit.value;
  stepped.value = null;
});

effect(() => {
  const next = subject();
  untracked(() => sourceReader.show(next));
});

effect(() => {
  // The matter is read so that they are asked for again when the survey has found more.
  const sourceId = matter.value && sourceReader.source.value?.id;
  if (!sourceId) {
    mentioned.value = null;
    return;
  }
  let wanted = true;
  ask("mentions", { sourceId }).then(
    (mentions) => {
      if (wanted) mentioned.value = { sourceId, mentions };
    },
    (thrown) => wanted && sayFailure(thrown),
  );
  return () => {
    wanted = false;
  };
});

export function stepOccurrence(step: number) {
  const all = citation.value?.excerpt.occurrences ?? [];
  if (all.length > 0) showOccurrence((occurrence.value + step + all.length) % all.length);
}

export function showOccurrence(index: number) {
  stepped.value = index;
  sourceReader.reveal(citation.value?.excerpt.occurrences[index]?.places ?? []);
}

/** Goes to the next of the citation's quotations, where it has several. */
export function stepQuotation() {
  const all = citation.value?.quotations.flatMap((quotation) => quotation.spot ?? []) ?? [];
  const here = all.findIndex((spot) => spot.places === sourceReader.destination.value?.places);
  sourceReader.reveal(all[(here + 1) % all.length]?.places ?? []);
}
