// Support and the citator, the cite-check's triage and advice, the link, and the folded records.

import type { ComponentChildren } from "preact";
import { ActionLink } from "../ActionButtons";
import { ask } from "../api";
import type { Citation, Status } from "../desk.generated";
import { useAnswer } from "../parts/answer";
import { Fold, Section } from "../parts/Section";
import { Bullets, Explained, Facts } from "../parts/status";

function Axis({ name, status, children }: { name: string; status: Status; children?: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <Explained status={status} />
        {children && <p class="indented">{children}</p>}
      </dd>
    </div>
  );
}

export function Checks({ of }: { of: Citation }) {
  return (
    <>
      {of.advice && (
        <Section title="The cite-check recommends">
          <p>{of.advice}</p>
        </Section>
      )}
      <Section title="Other checks">
        <dl class="facts axes">
          {of.hasOwnSupport && <Axis name="Support" status={of.support} />}
          {of.triage && <Axis name="Triage" status={of.triage} />}
          <Axis name="Still good law?" status={of.currentness}>
            <ActionLink action="citator">Record what the citator says…</ActionLink>
          </Axis>
          {of.linkCheck && (
            <Axis name="Link" status={of.linkCheck}>
              {of.link && <ActionLink action="audit_links">Check the links…</ActionLink>}
            </Axis>
          )}
        </dl>
      </Section>
    </>
  );
}

function CaptureRecord({ of }: { of: Citation }) {
  const { answer, failure } = useAnswer(() => ask("captureRecord", { id: of.row.id }), [of]);
  return answer ? <Facts facts={answer} /> : <p class="quiet">{failure ?? "Drawing the image…"}</p>;
}

export function Folds({ of }: { of: Citation }) {
  return (
    <div class="folds">
      {of.fields.length > 0 && (
        <Fold title="The cite-check’s answers">
          <Facts facts={of.fields} />
        </Fold>
      )}
      {of.limitations.length > 0 && (
        <Fold title="Limitations" aside={of.limitations.length}>
          <Bullets items={of.limitations} />
        </Fold>
      )}
      <Fold title="Technical details">
        <CaptureRecord of={of} />
      </Fold>
      <Fold title="History" aside={of.history.length}>
        {of.history.length === 0 && <p class="quiet">Nothing has been recorded on this citation.</p>}
        <ol class="history">
          {of.history.map(({ id, summary, detail, signature, lapsed }) => (
            <li key={id}>
              {lapsed ? (
                <>
                  <s>{summary}</s> ({lapsed})
                </>
              ) : (
                summary
              )}
              {detail && <p>{detail}</p>}
              <p class="quiet">
                Entry {id} · {signature}
              </p>
            </li>
          ))}
        </ol>
      </Fold>
      <p class="fold">
        <ActionLink action="supply_image">Add an image of your own…</ActionLink>
      </p>
    </div>
  );
}
