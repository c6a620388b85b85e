// The frame of the window: the welcome, or the desk's three columns under the matter's name.

import { signal } from "@preact/signals";
import { FileText, Keyboard, Library, PanelLeft } from "lucide-preact";
import { ActionButton, ActionTool } from "./ActionButtons";
import { perform } from "./actions";
import { Panel } from "./citation/Panel";
import type { Overview, Status, Tone } from "./desk.generated";
import { Notices } from "./Notices";
import { StatusWord } from "./parts/status";
import { Working } from "./parts/Working";
import { counted } from "./parts/words";
import { Queue } from "./queue/Queue";
import { Stage } from "./stage/Stage";
import { matter, missed, reviewed, rows, tally, unreached } from "./state/matter";
import { dialog } from "./state/notices";
import { authoritiesRead, opening } from "./state/opening";
import { filter, queueShown } from "./state/queue";
import { openFirstOf } from "./state/selection";
import { welcome } from "./state/settings";
import { dropTarget } from "./state/sources";
import { Welcome } from "./Welcome";

export const dropping = signal(false);

function coverage(open: Overview): Status {
  const [unchecked, doubted] = [unreached.value.length, missed.value.length];
  const status = { word: `Coverage ${open.coverage.word.toLowerCase()}`, tone: open.coverage.tone, reason: null };
  if (open.problems.length > 0)
    return {
      ...status,
      word: `Invalid cite-check results: ${counted(open.problems.length, "problem")}`,
      tone: "alarm",
    };
  if (unchecked > 0) return { ...status, word: `${status.word}: ${counted(unchecked, "passage")} unchecked` };
  if (doubted > 0) return { ...status, word: `${counted(doubted, "citation")} may have been missed`, tone: "caution" };
  return status;
}

const plain = (word: string, tone: Tone): Status => ({ word, tone, reason: null });

/** Lists the citations whose fix, or query, is open. */
const listing = (label: string) => () => {
  openFirstOf("brief", (entry) => entry.kind === "citation" && entry.row.owed.includes(`${label} open`));
  filter.value = { label, value: `${label} open` };
  queueShown.value = true;
};

function Chip({
  status,
  name,
  title,
  onClick,
}: {
  status: Status;
  name?: string;
  title?: string;
  onClick: () => void;
}) {
  return (
    <button type="button" class="chip" data-action={name} title={title} onClick={onClick}>
      <StatusWord status={status} />
    </button>
  );
}

function Opening() {
  const authorities = authoritiesRead.value;
  const found = authorities.filter(([, isFound]) => isFound).length;
  return (
    <div class="veil loading">
      <div class="opening">
        <p>
          {authorities.length > 0
            ? `Found ${found} of ${counted(authorities.length, "authority", "authorities")}`
            : "Opening the matter…"}
        </p>
        <Working task="open" />
        <ul>
          {authorities.map(([title, isFound]) => (
            <li key={title}>
              <StatusWord status={plain(title, isFound ? "good" : "neutral")} />
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

function Header({ open }: { open: Overview }) {
  const total = rows.value.length;
  const { outOfDate, fixesOpen, queriesOpen } = tally.value ?? open.tally;
  const warnings = open.warnings.length + (open.brief ? open.limitations.length : 0);
  return (
    <header class="header">
      <ActionTool icon={PanelLeft} action="toggle_list" />
      <h1 title={open.name}>{open.name}</h1>
      {open.brief ? (
        <Chip status={open.brief.sources} name="sources" title="Sources (S)" onClick={() => perform("sources")} />
      ) : (
        <Chip
          status={coverage(open)}
          title="What was and was not checked (I)"
          onClick={() => perform("about_matter")}
        />
      )}
      {fixesOpen > 0 && (
        <Chip
          status={plain(`${counted(fixesOpen, "fix", "fixes")} open`, "alarm")}
          name="fixes"
          onClick={listing("Fix")}
        />
      )}
      {queriesOpen > 0 && (
        <Chip status={plain(counted(queriesOpen, "query", "queries"), "caution")} onClick={listing("Query")} />
      )}
      {warnings > 0 && (
        <Chip status={plain(counted(warnings, "warning"), "caution")} onClick={() => perform("about_matter")} />
      )}
      {open.removed.length > 0 && (
        <Chip
          status={plain(`${open.removed.length} removed`, "neutral")}
          name="removed"
          title="Reviewed citations that are no longer in the matter"
          onClick={() => openFirstOf("brief", (entry) => entry.kind === "removed")}
        />
      )}
      <label class="reviewed">
        <span id="reviewed">
          {reviewed.value} of {total} reviewed{outOfDate > 0 && `, ${outOfDate} out of date`}
        </span>
        <progress max={Math.max(total, 1)} value={reviewed.value} />
      </label>
      {open.brief && <ActionTool icon={FileText} action="brief_pages" />}
      <ActionTool icon={Library} action="sources" />
      <ActionTool icon={Keyboard} action="shortcuts" />
      <ActionButton action="export" primary>
        Export…
      </ActionButton>
    </header>
  );
}

export function App() {
  const open = matter.value;
  return (
    <>
      {open && (
        <div class="desk" key={open.serial}>
          <Header open={open} />
          {queueShown.value && <Queue />}
          <Stage />
          <Panel />
          <Notices />
        </div>
      )}
      {!open && (
        <div class="front">
          {!opening.value && welcome.value && <Welcome recent={welcome.value.recent} />}
          <Notices />
        </div>
      )}
      {opening.value && <Opening />}
      {dropping.value && !dialog.value && <p class="veil dropping">{dropTarget()?.words}</p>}
      {dialog.value}
    </>
  );
}
