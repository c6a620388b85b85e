// What has changed under a verdict, or in the brief since the cite-check.

import type { Citation } from "../desk.generated";
import { once } from "../echoes";
import { Link } from "../parts/buttons";
import { Revision } from "../parts/law";
import { Section } from "../parts/Section";
import { record } from "../state/review";

export function OutOfDate({ of }: { of: Citation }) {
  if (!of.outOfDate) return null;
  const { id, verdict, signature, changes } = of.outOfDate;
  const withdraw = once(() => record(of, { kind: "withdraw", entry: id }));
  return (
    <Section title="Changed since the verdict" aside={<Link onClick={withdraw}>Withdraw it</Link>}>
      <div class="changes out-of-date">
        <p>
          <b>{verdict.word}</b> <span class="quiet">· {signature}</span>
        </p>
        {verdict.reason && <p class="quiet">{verdict.reason}</p>}
        {changes.map(({ label, redline }) => (
          <div key={label}>
            <p class="quiet">
              {label} changed{redline.length > 0 ? ":" : "."}
            </p>
            {redline.length > 0 && <Revision changes={redline} earlier="at the verdict" />}
          </div>
        ))}
      </div>
    </Section>
  );
}

export function BriefChange({ of }: { of: Citation }) {
  const wording = JSON.stringify(of.briefChange?.redline);
  const shownAbove = of.outOfDate?.changes.some(({ redline }) => JSON.stringify(redline) === wording);
  if (!of.briefChange || shownAbove) return null;
  return (
    <Section title={of.briefChange.label}>
      <div class="changes brief-change">
        <Revision changes={of.briefChange.redline} earlier="as it was checked" />
      </div>
    </Section>
  );
}

/** For one with no verdict to be out of date. */
export function Redrafted({ of }: { of: Citation }) {
  const { change } = of.row;
  if (!change?.length || of.outOfDate || of.verdict) return null;
  const isNew = change.every(({ kind }) => kind === "only_in_source");
  return (
    <Section title={isNew ? "New in this draft" : "Changed in this draft"}>
      {!isNew && (
        <div class="changes">
          <Revision changes={change} earlier="before" />
        </div>
      )}
    </Section>
  );
}
