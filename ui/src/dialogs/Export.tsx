// Exporting: what kind, which authorities' images, exactly what will leave this computer, and where it goes.

import { useEffect, useState } from "preact/hooks";
import { address, ask } from "../api";
import type { Exported, ExportKind, ExportPlan, ExportWishes, Status } from "../desk.generated";
import { useAnswer, useAttempt } from "../parts/answer";
import { Link } from "../parts/buttons";
import { Section } from "../parts/Section";
import { Bullets, Explained } from "../parts/status";
import { Working } from "../parts/Working";
import { counted } from "../parts/words";
import { matter } from "../state/matter";
import { cancel, closeDialog, showDialog } from "../state/notices";
import { prefer, welcome } from "../state/settings";
import { Checkbox, Dialog } from "./Dialog";
import { Verify } from "./Verify";

/** Each with its name, whom it is for, and what it is. */
const KINDS: [ExportKind, string, string, string][] = [
  ["marked", "Marked brief", "For the drafter", "With comments and tracked changes"],
  ["fixes", "Table of fixes", "For the drafter", "What to change and why, in Word"],
  ["signoff", "Sign-off", "For the signing partner", "What is open, on a page to sign"],
  ["binder", "Binder", "For argument or the file", "The authorities, highlighted, in one PDF"],
  ["report", "Client report", "For the client", "One file, which opens in any browser"],
  ["table", "Cite-check chart", "For the file", "Claim against source, in Markdown"],
  ["images", "All images", "For your own files", "A folder of images and their records"],
  ["template", "Blank template", "For the firm", "The report’s layout, with nothing of this matter"],
];

const PREVIEWED: ExportKind[] = ["report", "table", "template"];

const ADVISED: ExportKind[] = ["report", "marked", "fixes"];

const STOPPED: Status = {
  word: "Not every source was searched for hidden words",
  tone: "caution",
  reason: "So some cautions may be missing here. What the export withholds is the same either way.",
};

const EMPTY: Status = { word: "A binder needs the pages of at least one authority", tone: "caution", reason: null };

function Permissions({ plan, change }: { plan: ExportPlan; change: (permitted: string[]) => void }) {
  const permitted = plan.permissions.filter((each) => each.granted).map((each) => each.sourceId);
  const all = permitted.length === plan.permissions.length;
  const toggle = () => change(all ? [] : plan.permissions.map((each) => each.sourceId));
  return (
    <Section title="Include pages from" aside={<Link onClick={toggle}>{all ? "Allow none" : "Allow all"}</Link>}>
      <p class="quiet">
        Off until you allow it, since a source may be sealed or licensed. It holds for binders and client reports.
      </p>
      <div class="permissions">
        {plan.permissions.map(({ sourceId, name, citations, granted }) => (
          <Checkbox
            key={sourceId}
            checked={granted}
            onChange={(on) => change(on ? [...permitted, sourceId] : permitted.filter((id) => id !== sourceId))}
          >
            {name} <span class="quiet">· {counted(citations, "citation")}</span>
          </Checkbox>
        ))}
      </div>
    </Section>
  );
}

function Done({ exported, verifiable }: { exported: Exported; verifiable: boolean }) {
  const { failure, attempt } = useAttempt();
  const show = (reveal: boolean) => () => attempt(() => ask("showExport", { reveal }));
  return (
    <Dialog
      title="Exported"
      failure={failure}
      extra={
        <>
          <Link onClick={show(true)}>Show in its folder</Link>
          {verifiable && (
            <Link name="verify" onClick={() => showDialog(<Verify />)}>
              Verify…
            </Link>
          )}
        </>
      }
      action={{ label: "Open it", run: show(false) }}
      leave={{ label: "Done", run: closeDialog }}
    >
      <p id="exported" class="place">
        {exported.place}
      </p>
      <p>{exported.message}</p>
    </Dialog>
  );
}

export function Export({ initial }: { initial: ExportKind }) {
  const [wishes, setWishes] = useState<ExportWishes>({
    kind: initial,
    permitted: null,
    looseImages: false,
    advice: false,
    citedPages: false,
    insist: false,
  });
  const [moved, setMoved] = useState(0);
  const [name, setName] = useState(welcome.value?.preferences.reviewer ?? "");
  const [preview, setPreview] = useState<number | null>(null);
  const [exported, setExported] = useState<Exported | null>(null);
  const { answer: hasLooked, failure: unlooked } = useAnswer(() => ask("lookForHidden", {}), []);
  useEffect(() => () => cancel("plan"), []);
  const { answer: plan, failure: unplanned } = useAnswer(
    () => ask("planExport", { wishes }),
    [wishes, moved, matter.value, hasLooked],
  );
  const { busy, failure, attempt } = useAttempt();
  if (exported) return <Done exported={exported} verifiable={wishes.kind === "report" || wishes.kind === "images"} />;

  const wish = (change: Partial<ExportWishes>) => setWishes({ ...wishes, ...change });
  // A permission is an entry in the review, and every entry is signed.
  const unsigned = plan?.changesPermissions && !welcome.value?.preferences.reviewer;
  // The cautions are to be read before anything goes, unless the lawyer stops the search for them.
  const hasContent = wishes.kind !== "template";
  const isLooking = hasContent && hasLooked === undefined && !unlooked;
  const isEmpty = wishes.kind === "binder" && !plan?.permissions.some((each) => each.granted);
  const held = busy || isLooking || isEmpty || !plan || !!plan.unavailable || (plan.invalid && !wishes.insist);
  const write = async () => {
    if (unsigned) await prefer({ reviewer: name });
    setExported(await ask("export", { wishes }));
  };
  const action = { label: "Export", run: () => attempt(write), disabled: held || (unsigned && !name.trim()) };
  const shared = { action, task: "export", failure: failure ?? unplanned ?? unlooked } as const;

  if (preview !== null) {
    return (
      <Dialog title="Preview" size="full" leave={{ label: "Back", run: () => setPreview(null) }} {...shared}>
        <iframe title="Preview of the export" sandbox="" src={address("preview", preview)} />
      </Dialog>
    );
  }
  const look = () => attempt(async () => setPreview(await ask("preview", { wishes })));
  const move = () => attempt(() => ask("chooseDestination", { kind: wishes.kind }).then(() => setMoved(moved + 1)));
  const previewButton = PREVIEWED.includes(wishes.kind) && (
    <button type="button" class="button" data-action="preview" disabled={held} onClick={look}>
      Preview
    </button>
  );
  return (
    <Dialog title="Export" size="wide" extra={previewButton} {...shared}>
      <fieldset class="kinds" aria-label="What to export">
        {KINDS.map(([kind, title, reader, about]) => (
          <label key={kind}>
            <input
              type="radio"
              name="kind"
              value={kind}
              checked={wishes.kind === kind}
              data-first={wishes.kind === kind || undefined}
              onChange={() => wish({ kind })}
            />
            <strong>{title}</strong>
            <span class="reader-of">{reader}</span>
            <span>{about}</span>
          </label>
        ))}
      </fieldset>
      {plan?.unavailable && (
        <div class="columns">
          <div>
            <Explained status={{ word: "This matter has no such export", tone: "caution", reason: plan.unavailable }} />
          </div>
        </div>
      )}
      {plan && !plan.unavailable && (
        <div class="columns">
          <div>
            {plan.permissions.length > 0 && <Permissions plan={plan} change={(permitted) => wish({ permitted })} />}
            {plan.looseImages > 0 && (
              <Checkbox checked={wishes.looseImages} onChange={(looseImages) => wish({ looseImages })}>
                Include {counted(plan.looseImages, "image")} that you supplied for citations with no source
              </Checkbox>
            )}
            {wishes.kind === "binder" && (
              <Checkbox name="cited" checked={wishes.citedPages} onChange={(citedPages) => wish({ citedPages })}>
                Only each authority’s first page and the cited ones
              </Checkbox>
            )}
            {unsigned && (
              <label class="field">
                Your name, to sign these permissions
                <input
                  type="text"
                  name="reviewer"
                  value={name}
                  onInput={(event) => setName(event.currentTarget.value)}
                />
              </label>
            )}
            {ADVISED.includes(wishes.kind) && !matter.value?.brief && (
              <Checkbox name="advice" checked={wishes.advice} onChange={(advice) => wish({ advice })}>
                Include the cite-check’s recommended changes
              </Checkbox>
            )}
            {plan.invalid && (
              <Checkbox name="insist" checked={wishes.insist} onChange={(insist) => wish({ insist })}>
                The cite-check results are invalid. Export all the same, under a banner that says so
              </Checkbox>
            )}
            <Section title="Save as" aside={<Link onClick={move}>Change…</Link>}>
              <p class="place">{plan.destination}</p>
            </Section>
          </div>
          <div>
            <Working task="plan" />
            {isEmpty && <Explained status={EMPTY} />}
            {hasContent && hasLooked === false && <Explained status={STOPPED} />}
            {plan.cautions.map((caution) => (
              <Explained key={caution} status={{ word: caution, tone: "caution", reason: null }} />
            ))}
            <Section title="Goes into the export">
              <Bullets items={plan.leaves} />
            </Section>
            <Section title="Stays on this computer">
              <Bullets items={plan.stays} />
            </Section>
          </div>
        </div>
      )}
    </Dialog>
  );
}
