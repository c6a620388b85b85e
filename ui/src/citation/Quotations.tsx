// The brief's own quotations against the source.

import type { Citation, Quotation } from "../desk.generated";
import { Link } from "../parts/buttons";
import { Redline } from "../parts/law";
import { Section } from "../parts/Section";
import { Explained } from "../parts/status";
import { sourceReader } from "../state/readers";

const isMisquoted = (quotation: Quotation) => quotation.status.tone === "alarm";

/** `alone` where it is the citation's only quotation, whose words the brief's paragraph already shows. */
function One({ quotation, alone }: { quotation: Quotation; alone: boolean }) {
  const { quote, redline, hidden, spot, status, cutShort, pinpoint } = quotation;
  const redlined = isMisquoted(quotation) && redline.length > 0;
  return (
    <div class="quotation">
      {redlined && <Redline changes={redline} quoter="brief" />}
      {!redlined && (!alone || isMisquoted(quotation)) && <p class="law">“{quote}”</p>}
      {(!isMisquoted(quotation) || status.reason) && <Explained status={status} />}
      {cutShort && <Explained status={cutShort} />}
      {hidden.length > 0 && (
        <dl class="hidden-words">
          {hidden.map(({ label, value }) => (
            <div key={label + value}>
              <dt class="law">{label}</dt>
              <dd>
                {value ? "hides " : "adds words"}
                {value && <q class="law">{value}</q>}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {spot && (
        <p class="quiet">
          <Link onClick={() => sourceReader.reveal(spot.places)}>At {spot.label}</Link> <kbd>Q</kbd> {pinpoint}
        </p>
      )}
    </div>
  );
}

/** A misquotation heads the column. Other quotations follow the excerpt. */
export function Quotations({ of, when }: { of: Citation; when: "misquoted" | "otherwise" }) {
  const shown = of.quotations.filter((quotation) => isMisquoted(quotation) === (when === "misquoted"));
  if (shown.length === 0) return null;
  return (
    <Section title={shown.length > 1 ? "The brief’s quotations" : "The brief’s quotation"}>
      {shown.map((quotation) => (
        <One
          key={quotation.quote}
          quotation={quotation}
          alone={of.quotations.length === 1 && of.paragraph.length > 0}
        />
      ))}
    </Section>
  );
}
