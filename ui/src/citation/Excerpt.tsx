// The cite-check's excerpt against the source.

import { Copy, Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { ActionTool } from "../ActionButtons";
import type { Citation, Excerpt as ExcerptView } from "../desk.generated";
import { Redline } from "../parts/law";
import { Section } from "../parts/Section";
import { Bullets, Explained } from "../parts/status";
import { occurrence, settled, showOccurrence } from "../state/evidence";

function Occurrences({ excerpt }: { excerpt: ExcerptView }) {
  return (
    <fieldset class="occurrences" aria-label="Occurrences">
      {excerpt.occurrences.map((spot, index) => (
        <button
          type="button"
          key={spot.start}
          aria-pressed={index === occurrence.value}
          onClick={() => showOccurrence(index)}
        >
          {spot.label}
          {index === excerpt.cited && " · the brief’s page"}
        </button>
      ))}
    </fieldset>
  );
}

function Words({ excerpt }: { excerpt: ExcerptView }) {
  if (excerpt.redline.length > 0) return <Redline changes={excerpt.redline} quoter="excerpt" />;
  if (excerpt.spot) return <blockquote class="law located">{excerpt.spot.words}</blockquote>;
  return excerpt.text ? <blockquote class="law unlocated">{excerpt.text}</blockquote> : null;
}

/** For a citation with no excerpt: its quotation in the source's own words, or the sentence to start reading from. */
function Quoted({ of: { excerpt }, tools }: { of: Citation; tools: ComponentChildren }) {
  const { spot, near, warnings } = excerpt;
  if (spot) {
    return (
      <Section title="The source says" aside={tools}>
        <blockquote class="law located">{spot.words}</blockquote>
        {warnings.length > 0 && <Bullets items={warnings} />}
      </Section>
    );
  }
  return near ? (
    <Section title="The closest sentence on the cited page">
      <blockquote class="law unlocated">{near.words}</blockquote>
      <p class="quiet">At {near.label}. It only shares words with the brief’s sentence.</p>
    </Section>
  ) : null;
}

export function Excerpt({ of }: { of: Citation }) {
  const { excerpt } = of;
  if (!excerpt.text && of.noSource) return null;
  const tools = excerpt.pictured && (
    <span class="tools">
      <ActionTool icon={Copy} action="copy_image" />
      <ActionTool icon={Download} action="save_image" />
    </span>
  );
  if (excerpt.byQuotation) return <Quoted of={of} tools={tools} />;
  const where = [
    excerpt.spot && `Found at ${excerpt.spot.label}.`,
    excerpt.locator && `The pinpoint given: ${excerpt.locator}`,
  ];
  // A table has no brief, and no cite-check made it.
  const given = of.paragraph.length > 0 ? "The cite-check’s excerpt" : "The excerpt";
  return (
    <Section title={excerpt.spot ? "The source says" : given} aside={tools}>
      <Words excerpt={excerpt} />
      <Explained status={settled.value < 0 ? excerpt.status : { ...excerpt.status, tone: "neutral", reason: null }} />
      {where.some(Boolean) && <p class="quiet indented">{where.filter(Boolean).join(" ")}</p>}
      {excerpt.warnings.length > 0 && <Bullets items={excerpt.warnings} />}
      {excerpt.occurrences.length > 0 && <Occurrences excerpt={excerpt} />}
    </Section>
  );
}
