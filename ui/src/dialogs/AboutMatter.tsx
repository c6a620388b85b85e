import type { Unchecked } from "../desk.generated";
import { Link } from "../parts/buttons";
import { Section } from "../parts/Section";
import { Bullets, Explained, Facts } from "../parts/status";
import { matter, missed, unreached } from "../state/matter";
import { moveReview } from "../state/review";
import { Dialog } from "./Dialog";

function Listed({ title, items }: { title: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <Section title={`${title} (${items.length})`}>
      <Bullets items={items} />
    </Section>
  );
}

const placed = ({ place, text }: Unchecked) => `${place}: ${text}`;

export function AboutMatter() {
  const open = matter.value;
  if (!open) return null;
  const invalid = open.problems.length > 0;
  const uncited = open.authorities.filter((authority) => authority.citations === 0);
  return (
    <Dialog title={invalid ? "These cite-check results are invalid" : "What was and was not checked"} size="wide">
      {invalid && (
        <p>You can still read it. A citation that a problem touches is marked, and no source is shown for it.</p>
      )}
      <Listed title="Problems" items={open.problems} />
      <Listed title="Warnings" items={open.warnings} />
      <Section title="Coverage">
        <Explained status={open.coverage} />
      </Section>
      <Section title="Still good law?">
        <p>Citelight reads only the supplied files, which say nothing of later history, treatment or amendment.</p>
      </Section>
      <Listed title="Passages not checked" items={unreached.value.map(placed)} />
      <Listed title="Passages in which a citation may have been missed" items={missed.value.map(placed)} />
      <Listed title="Quotations that belong to no citation, and were not checked" items={open.unpaired} />
      <Listed title="Authorities never cited" items={uncited.map((authority) => authority.name)} />
      <Listed title={open.brief ? "Not read" : "The cite-check’s limitations"} items={open.limitations} />
      <Section title="The matter" aside={<Link onClick={moveReview}>Keep the review elsewhere…</Link>}>
        <Facts facts={open.context} />
      </Section>
    </Dialog>
  );
}
