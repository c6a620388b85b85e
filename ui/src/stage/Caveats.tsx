// The lines above the page. Wherever a mark is less than the located excerpt they say so, and offer the next step.

import { ActionButton } from "../ActionButtons";
import type { Citation } from "../desk.generated";
import { Link } from "../parts/buttons";
import { Glyph } from "../parts/status";
import { Working } from "../parts/Working";
import { isPinned, occurrence, settled } from "../state/evidence";
import { sourceReader as reader } from "../state/readers";
import { citation } from "../state/selection";

function NextStep({ of }: { of: Citation }) {
  const { excerpt, pins } = of;
  if (excerpt.acceptable) return <ActionButton action="accept">Accept the match</ActionButton>;
  if (excerpt.byQuotation && !excerpt.near) return null;
  const { occurrences, near } = excerpt;
  const offered = occurrences[occurrence.value] ?? near;
  if (!offered) return pins.length > 0 ? null : <ActionButton action="pin_words">Highlight some words…</ActionButton>;
  // While something else is selected, the key pins that instead.
  const canPin = !isPinned(of, offered) && !reader.selection.value && !reader.hit.value && !reader.boxing.value;
  return (
    <>
      {occurrences.length > 0 && (
        <ActionButton action="next_occurrence">
          {occurrence.value + 1} of {occurrences.length} · Next
        </ActionButton>
      )}
      {canPin && <ActionButton action="pin">{near ? "Highlight these words" : "Highlight this one"}</ActionButton>}
    </>
  );
}

/** Margins and footnotes often push the rest of a passage out of view. */
function Continuation({ of }: { of: Citation }) {
  const places = of.excerpt.spot?.places ?? [];
  if (places.length < 2) return null;
  const shown = reader.destination.value?.places[0];
  const here = Math.max(
    places.findIndex(({ highlights: [line] }) => String(line) === String(shown?.highlights[0])),
    0,
  );
  const isLast = here === places.length - 1;
  return (
    <p class="caveat">
      The passage runs over {places[0]?.page === places[1]?.page ? "a column" : "a page"} break.
      <Link onClick={() => reader.reveal(places.slice(isLast ? 0 : here + 1))}>
        {isLast ? "Back to its start" : "Show the rest"}
      </Link>
    </p>
  );
}

export function Caveats() {
  const of = citation.value;
  return (
    <div class="caveats">
      {of && settled.value >= 0 && (
        <p class="caveat good">
          <Glyph tone="good" />
          <span>
            Occurrence {settled.value + 1} of {of.excerpt.occurrences.length} is highlighted.
          </span>
          {occurrence.value !== settled.value && <NextStep of={of} />}
        </p>
      )}
      {of?.excerpt.caveat && settled.value < 0 && (
        <p class={`caveat ${of.excerpt.status.tone}`}>
          <Glyph tone={of.excerpt.status.tone} />
          <span>{of.excerpt.caveat}</span>
          <NextStep of={of} />
        </p>
      )}
      {reader.source.value?.typeset && <p class="caveat">{reader.source.value.typeset}</p>}
      {of && <Continuation of={of} />}
      <Working task="seek" />
    </div>
  );
}
