// The middle of the desk: the source, or the reason that there is none.

import { SquareDashed } from "lucide-preact";
import { ActionButton } from "../ActionButtons";
import { ACTIONS } from "../actions";
import { CommandTool } from "../parts/buttons";
import { ReaderView } from "../reader/ReaderView";
import { briefShown } from "../state/briefPages";
import { sourceReader } from "../state/readers";
import { citation, selected } from "../state/selection";
import { BriefPages } from "./BriefPages";
import { Caveats } from "./Caveats";
import { Finished } from "./Finished";
import { RemovedCitation, UncheckedPassage, Unopened } from "./Instead";
import { NoSource } from "./NoSource";

function Instead() {
  const [entry, unopened] = [selected.value, sourceReader.unopened.value];
  if (!entry) return <Finished />;
  if (entry.kind === "unchecked") return <UncheckedPassage unchecked={entry.unchecked} />;
  if (entry.kind === "removed") return <RemovedCitation removed={entry.removed} />;
  if (citation.value?.noSource) return <NoSource status={citation.value.noSource} of={citation.value} />;
  if (unopened) return <Unopened failure={unopened} />;
  return sourceReader.source.value ? null : <p class="instead loading">Opening the source…</p>;
}

function PinButton() {
  if (!citation.value) return null;
  return (
    <ActionButton action="pin" primary>
      {sourceReader.selection.value ? "Highlight" : "Keep the box"}
    </ActionButton>
  );
}

export function Stage() {
  return (
    <main aria-label="Source">
      {briefShown.value && <BriefPages />}
      <ReaderView
        key="source"
        reader={sourceReader}
        above={<Caveats />}
        instead={<Instead />}
        uses={<PinButton />}
        tools={<CommandTool icon={SquareDashed} command={ACTIONS.box} pressed={sourceReader.boxing.value} />}
      />
    </main>
  );
}
