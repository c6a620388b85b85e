// The right column: the brief beside the source, what each check found, and the verdict.

import { ExternalLink } from "lucide-preact";
import { useState } from "preact/hooks";
import { ask } from "../api";
import type { Authority, Citation } from "../desk.generated";
import { Link, Tool } from "../parts/buttons";
import { Paragraph } from "../parts/law";
import { Section } from "../parts/Section";
import { Bullets, Explained, Facts } from "../parts/status";
import { counted } from "../parts/words";
import { announce } from "../state/notices";
import { citation, selected } from "../state/selection";
import { isShowing } from "../state/showing";
import { BriefChange, OutOfDate, Redrafted } from "./Changes";
import { Checks, Folds } from "./Checks";
import { Excerpt } from "./Excerpt";
import { OthersNotes } from "./Notes";
import { Owed } from "./Owed";
import { Pins, SuppliedImages } from "./Pins";
import { Quotations } from "./Quotations";
import { Verdict } from "./Verdict";

function Brief({ of }: { of: Citation }) {
  const [whole, setWhole] = useState(false);
  const shown = whole || !of.nearby ? of.paragraph : of.nearby;
  const toggle = of.nearby && <Link onClick={() => setWhole(!whole)}>{whole ? "Less" : "Whole paragraph"}</Link>;
  if (shown.length === 0 && !of.row.claim) return null;
  const says = of.briefChange ? "The brief, as it was checked" : "The brief says";
  return (
    <Section title={shown.length > 0 ? says : "The claim"} aside={toggle}>
      {shown.length > 0 ? <Paragraph runs={shown} /> : <p class="law">{of.row.claim}</p>}
      {shown.length > 0 && of.citedFor && (
        <p class="cited-for">
          <b>Cited for:</b> {of.citedFor}
        </p>
      )}
    </Section>
  );
}

function Details({ of }: { of: Citation }) {
  const { id } = of.row;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="scrolls" tabIndex={0} data-citation={id} aria-busy={of.excerpt.pending || !isShowing.value}>
      <header>
        <h2>{of.row.title}</h2>
        {of.link && (
          <Tool
            icon={ExternalLink}
            label={`Open in your browser: ${of.link}`}
            onClick={() => announce(ask("openLink", { id }))}
          />
        )}
        <p class="quiet">{of.place}</p>
      </header>
      {/* First, so that a verdict is not given again with the change out of view. */}
      <OutOfDate of={of} />
      {of.concerns.length > 0 && (
        <section class={`concerns ${of.concerns[0]?.tone}`} aria-label="What needs attention">
          {of.concerns.map((concern) => (
            <Explained key={concern.word + concern.reason} status={concern} />
          ))}
        </section>
      )}
      <BriefChange of={of} />
      <Redrafted of={of} />
      <Quotations of={of} when="misquoted" />
      <Owed of={of} />
      <Brief of={of} />
      <Excerpt of={of} />
      <OthersNotes of={of} />
      <Pins of={of} />
      <Quotations of={of} when="otherwise" />
      <Checks of={of} />
      <SuppliedImages of={of} />
      <Folds of={of} />
    </div>
  );
}

function AuthorityDetails({ authority }: { authority: Authority }) {
  const cited =
    authority.citations > 0 ? `Cited ${counted(authority.citations, "time")}` : "Supplied, but matched to no citation";
  return (
    <div class="scrolls">
      <header>
        <h2>{authority.name}</h2>
        <p class="quiet">{cited}</p>
      </header>
      <Section title="The file">
        <Facts facts={authority.facts} />
      </Section>
      {authority.limitations.length > 0 && (
        <Section title="Limitations">
          <Bullets items={authority.limitations} />
        </Section>
      )}
    </div>
  );
}

export function Panel() {
  const [entry, of] = [selected.value, citation.value];
  // The column stays, though empty, so that the reader keeps its width and the pages drawn ahead still fit.
  return (
    <aside
      class={entry?.kind === "citation" || entry?.kind === "authority" ? "panel" : "panel vacant"}
      aria-label="This citation"
    >
      {entry?.kind === "authority" && <AuthorityDetails authority={entry.authority} />}
      {of ? <Details key={of.row.id} of={of} /> : entry?.kind === "citation" && <div class="scrolls" />}
      {entry?.kind === "citation" && <Verdict key={`verdict ${entry.id}`} of={of} />}
    </aside>
  );
}
