// A reader on the screen: its pages, with the find above them and the selection and tools below.

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { CommandButton } from "../parts/buttons";
import { Glyph } from "../parts/status";
import { readerCommands } from "./commands";
import { Find } from "./Find";
import { Pages } from "./Pages";
import { Scans } from "./Scans";
import type { Reader } from "./state";
import { Toolbar } from "./Toolbar";

type Props = {
  reader: Reader;
  /** Lines above the pages. */
  above?: ComponentChildren;
  /** What covers the pages when there are none to show. */
  instead?: ComponentChildren;
  /** Buttons for what is selected or boxed. */
  uses?: ComponentChildren;
  tools?: ComponentChildren;
};

/** Why the words that would be pinned or copied may not be what the page shows. */
function Doubt({ reader }: Props) {
  const warnings = (reader.selection.value ?? reader.hit.value)?.warnings ?? [];
  if (warnings.length === 0) return null;
  return (
    <p class="caveat caution doubt" role="status">
      <Glyph tone="caution" />
      <span>{warnings.join(" ")}</span>
    </p>
  );
}

function SelectionBar({ reader, uses }: Props) {
  const selection = reader.selection.value;
  // The bar takes its room from the foot of the pages, where the selected line may be.
  useLayoutEffect(() => {
    const pages = reader.element("pages");
    if (!selection || !pages?.parentElement || reader.isOnScreen(selection.places)) return;
    pages.scrollBy(0, pages.parentElement.getBoundingClientRect().bottom - pages.getBoundingClientRect().bottom);
  }, [Boolean(selection)]);
  if (!selection && !reader.boxing.value) return null;
  const hint = reader.box.value
    ? "Arrows move the box. With Shift they resize it."
    : "Drag a box round the table or figure, or press an arrow key.";
  return (
    <div class="selection-bar" role="toolbar" aria-label="Selection">
      <span class={selection ? "law" : ""} aria-live="polite">
        {selection?.words ?? hint}
      </span>
      {(selection || reader.box.value) && uses}
      {selection && (
        <CommandButton name="copy_words" command={readerCommands(reader).copy_words}>
          Copy
        </CommandButton>
      )}
      <button type="button" class="button" onClick={() => reader.letGo()}>
        Cancel
      </button>
    </div>
  );
}

export function ReaderView({ reader, above, instead, uses, tools }: Props) {
  const open = reader.source.value;
  return (
    <div class="reader">
      <div class="stage">
        {/* Kept while there is no source, so that its width is known for drawing the next one ahead. */}
        <div class="pane" inert={!open}>
          {above}
          {open && reader.finding.value && <Find reader={reader} sourceId={open.id} />}
          <div class="caveats">{open && <Scans reader={reader} source={open} />}</div>
          <Pages reader={reader} source={open} />
          <Doubt reader={reader} />
          <SelectionBar reader={reader} uses={uses} />
        </div>
        {instead}
      </div>
      {open && <Toolbar reader={reader} source={open} tools={tools} />}
    </div>
  );
}
