// Citelight's only use of the network. It asks each time, and names every host first.

import { useState } from "preact/hooks";
import { ask } from "../api";
import type { Audit } from "../desk.generated";
import { useAnswer, useAttempt } from "../parts/answer";
import { Link } from "../parts/buttons";
import { Section } from "../parts/Section";
import { Bullets, Explained } from "../parts/status";
import { counted } from "../parts/words";
import { closeDialog } from "../state/notices";
import { goTo, refresh } from "../state/selection";
import { Checkbox, Dialog } from "./Dialog";

function Results({ audit }: { audit: Audit }) {
  const visit = (id: string) => {
    closeDialog();
    goTo(id);
  };
  return (
    <Dialog
      title={audit.title}
      size="wide"
      failure={audit.unsaved ? `These results were not saved. ${audit.unsaved}` : undefined}
    >
      {audit.stopped && <p>The links that were not reached keep whatever was known of them before.</p>}
      {audit.results.length > 0 && !audit.unsaved && (
        <p class="quiet">Each result now stands beside its citation. None changes what the cite-check found.</p>
      )}
      {audit.results.map(({ id, title, status }) => (
        <section class="section" key={id}>
          <p>
            <Link onClick={() => visit(id)}>{title}</Link>
          </p>
          <Explained status={status} />
        </section>
      ))}
    </Dialog>
  );
}

export function AuditLinks() {
  const { answer: hosts, failure: unlisted } = useAnswer(() => ask("linkHosts", {}), []);
  const [allowPrivate, setAllowPrivate] = useState(false);
  const [audit, setAudit] = useState<Audit | null>(null);
  const { busy, failure, attempt } = useAttempt();
  if (audit) return <Results audit={audit} />;
  if (!hosts?.length) {
    return (
      <Dialog title="Check the links" failure={unlisted}>
        <p>{hosts && "No citation in this matter has a web address that can be checked."}</p>
      </Dialog>
    );
  }
  const run = () => attempt(() => ask("checkLinks", { allowPrivate }).finally(refresh).then(setAudit));
  return (
    <Dialog
      key="consent"
      title="Check the links on the internet?"
      task="links"
      failure={failure}
      action={{ label: `Contact ${counted(hosts.length, "site")}`, run, disabled: busy }}
    >
      <p>
        Citelight will ask for each cited page and look for the excerpt in it. It sends nothing but the request, yet
        these sites, and any that they redirect to, will see which pages were asked for and from where.
      </p>
      <Section title="Sites">
        <Bullets items={hosts.map(({ label, value }) => `${label} (${value})`)} />
      </Section>
      <Checkbox name="private" checked={allowPrivate} onChange={setAllowPrivate}>
        Also contact addresses on this computer or the firm’s own network
      </Checkbox>
    </Dialog>
  );
}
