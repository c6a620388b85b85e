// The frame of the window: the welcome, or the desk's three columns under the matter's name.

import { signal } from "@preact/signals";
import { Keyboard, PanelLeft } from "lucide-preact";
import { ActionButton, ActionTool } from "./ActionButtons";
import { perform } from "./actions";
import { Panel } from "./citation/Panel";
import type { Overview, Status } from "./desk.generated";
import { Notices } from "./Notices";
import { StatusWord } from "./parts/status";
import { counted } from "./parts/words";
import { Queue } from "./queue/Queue";
import { Stage } from "./stage/Stage";
import { matter, missed, reviewed, rows, tally, unreached } from "./state/matter";
import { dialog } from "./state/notices";
import { opening } from "./state/opening";
import { queueShown } from "./state/queue";
import { openFirstOf } from "./state/selection";
import { welcome } from "./state/settings";
import { Welcome } from "./Welcome";

export const dropping = signal(false);

function coverage(open: Overview): Status {
  const [unchecked, doubted] = [unreached.value.length, missed.value.length];
  const status = { word: `Coverage ${open.coverage.word.toLowerCase()}`, tone: open.coverage.tone, reason: null };
  if (open.problems.length > 0)
    return { ...status, word: `Invalid handoff: ${counted(open.problems.length, "problem")}`, tone: "alarm" };
  if (unchecked > 0) return { ...status, word: `${status.word}: ${counted(unchecked, "passage")} unchecked` };
  if (doubted > 0) return { ...status, word: `${counted(doubted, "citation")} may have been missed`, tone: "caution" };
  return status;
}

function Header({ open }: { open: Overview }) {
  const total = rows.value.length;
  const outOfDate = tally.value?.outOfDate ?? 0;
  return (
    <header class="header">
      <ActionTool icon={PanelLeft} action="toggle_list" />
      <h1 title={open.name}>{open.name}</h1>
      <button
        type="button"
        class="chip"
        title="What was and was not checked (I)"
        onClick={() => perform("about_matter")}
      >
        <StatusWord status={coverage(open)} />
      </button>
      {open.warnings.length > 0 && (
        <button type="button" class="chip" onClick={() => perform("about_matter")}>
          <StatusWord status={{ word: counted(open.warnings.length, "warning"), tone: "caution", reason: null }} />
        </button>
      )}
      {open.removed.length > 0 && (
        <button
          type="button"
          class="chip"
          data-action="removed"
          title="Reviewed citations that are no longer in the matter"
          onClick={() => openFirstOf("brief", (entry) => entry.kind === "removed")}
        >
          <StatusWord status={{ word: `${open.removed.length} removed`, tone: "neutral", reason: null }} />
        </button>
      )}
      <label class="reviewed">
        <span id="reviewed">
          {reviewed.value} of {total} reviewed{outOfDate > 0 && `, ${outOfDate} out of date`}
        </span>
        <progress max={Math.max(total, 1)} value={reviewed.value} />
      </label>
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
      {opening.value && <p class="veil loading">Opening the matter…</p>}
      {dropping.value && !dialog.value && (
        <p class="veil dropping">Drop a cite-check folder or an evidence table to open it</p>
      )}
      {dialog.value}
    </>
  );
}
