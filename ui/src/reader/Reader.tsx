// The middle of the desk: the source, or the reason that there is none.

import { ActionButton } from "../parts/buttons";
import { citation, selected } from "../state/selection";
import { Caveats } from "./Caveats";
import { Find } from "./Find";
import { Finished, NoSource, UncheckedPassage } from "./Instead";
import { Pages } from "./Pages";
import { box, boxing, finding, letGo, selection, source, unopened } from "./state";
import { Toolbar } from "./Toolbar";

function SelectionBar() {
  if (!selection.value && !boxing.value) return null;
  const hint = box.value
    ? "Arrows move the box. With Shift they resize it."
    : "Drag a box round the table or figure, or press an arrow key.";
  return (
    <div class="selection-bar" role="toolbar" aria-label="Selection">
      <span class={selection.value ? "law" : ""} aria-live="polite">
        {selection.value?.words ?? hint}
      </span>
      {citation.value && (selection.value || box.value) && (
        <ActionButton action="pin" primary>
          {selection.value ? "Pin selection" : "Pin box"}
        </ActionButton>
      )}
      {selection.value && <ActionButton action="copy_words">Copy</ActionButton>}
      <button type="button" class="button" onClick={letGo}>
        Cancel
      </button>
    </div>
  );
}

function Instead() {
  const entry = selected.value;
  if (!entry) return <Finished />;
  if (entry.kind === "unchecked") return <UncheckedPassage unchecked={entry.unchecked} />;
  if (citation.value?.noSource) return <NoSource status={citation.value.noSource} />;
  if (unopened.value) {
    return <NoSource status={{ word: "This file could not be opened", tone: "caution", reason: unopened.value }} />;
  }
  return source.value ? null : <p class="instead loading">Opening the source…</p>;
}

export function Reader() {
  const open = source.value;
  return (
    <main class="reader" aria-label="Source">
      <div class="stage">
        {/* Kept while there is no source, so that its width is known for drawing the next one ahead. */}
        <div class="pane" inert={!open}>
          <Caveats />
          {open && finding.value && <Find sourceId={open.id} />}
          <Pages source={open} />
        </div>
        <Instead />
        <SelectionBar />
      </div>
      {open && <Toolbar source={open} />}
    </main>
  );
}
