// What is owed on a citation: which authority it means, a fix for the drafter, and a query for a colleague.

import { ActionButton, ActionLink } from "../ActionButtons";
import type { Citation, Owed as OwedView } from "../desk.generated";
import { once } from "../echoes";
import { Link } from "../parts/buttons";
import { Section } from "../parts/Section";
import { StatusWord } from "../parts/status";
import { record } from "../state/review";
import { refreshRows } from "../state/selection";

function One({ of, owed, kind }: { of: Citation; owed: OwedView; kind: "fix" | "query" }) {
  return (
    <div class={`note owed ${kind}`}>
      <StatusWord status={owed.status} />
      <p class="law">{owed.text}</p>
      <p class="quiet">{owed.signature}</p>
      <p class="buttons">
        {owed.open && (
          <Link name={`close_${kind}`} onClick={once(() => record(of, { kind, text: null }))}>
            {kind === "fix" ? "Mark as made" : "Mark as answered"}
          </Link>
        )}
        {owed.open && <ActionLink action={kind}>Edit…</ActionLink>}
        <Link onClick={once(() => record(of, { kind: "withdraw", entry: owed.id }))}>Withdraw</Link>
      </p>
    </div>
  );
}

function Meanings({ of }: { of: Citation }) {
  const meanings = of.lacking?.meanings ?? [];
  if (meanings.length === 0) return null;
  return (
    <Section title="Which authority is meant?">
      <fieldset class="occurrences" aria-label="Authorities">
        {meanings.map(([authority, title]) => (
          <button
            type="button"
            key={authority}
            onClick={once(() => record(of, { kind: "meaning", authority }, refreshRows))}
          >
            {title}
          </button>
        ))}
      </fieldset>
    </Section>
  );
}

export function Owed({ of }: { of: Citation }) {
  return (
    <>
      <Meanings of={of} />
      {of.proposal && !of.fix?.open && (
        <div class="proposal">
          <p class="law">{of.proposal}</p>
          <ActionButton action="fix">Enter this fix</ActionButton>
        </div>
      )}
      {of.fix && <One of={of} owed={of.fix} kind="fix" />}
      {of.query && <One of={of} owed={of.query} kind="query" />}
    </>
  );
}
