import { Highlighter, MoveHorizontal, Search, SquareDashed, ZoomIn, ZoomOut } from "lucide-preact";
import { useState } from "preact/hooks";
import { ask } from "../api";
import type { SourceView } from "../desk.generated";
import { ActionTool } from "../parts/buttons";
import { sayFailure } from "../state/notices";
import { scaleOf, zoom } from "./source";
import { boxing, currentPage, destination, finding } from "./state";

/** A point is 1/72 inch and a CSS pixel 1/96, so this scale shows a page at its printed size. */
const ACTUAL_SIZE = 96 / 72;

function GoToPage({ source }: { source: SourceView }) {
  const [typed, setTyped] = useState<string | null>(null);
  const label = source.pages[currentPage.value - 1]?.label ?? "";
  const go = async () => {
    const page = await ask("goToPage", { sourceId: source.id, typed: typed ?? "", from: currentPage.value });
    destination.value = { places: [], page };
    document.getElementById("pages")?.focus();
  };
  return (
    <label class="go-to">
      <input
        id="go-to"
        type="text"
        aria-label="Go to a printed page, or PDF and a number"
        title="Go to a page (G): type 26 for a printed page, or PDF 30"
        placeholder="26, or PDF 30"
        value={typed ?? label}
        onFocus={() => setTyped("")}
        onBlur={() => setTyped(null)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && typed && go().catch(sayFailure)}
      />
      of {source.pages.length}
    </label>
  );
}

export function Toolbar({ source }: { source: SourceView }) {
  return (
    <div class="toolbar" role="toolbar" aria-label="Reader">
      <span class="file" title={source.fileName}>
        {source.fileName}
      </span>
      <GoToPage source={source} />
      <span class="tools">
        <ActionTool icon={ZoomOut} action="zoom_out" />
        <span class="zoom">{Math.round((scaleOf(source) / ACTUAL_SIZE) * 100)}%</span>
        <ActionTool icon={ZoomIn} action="zoom_in" />
        <ActionTool icon={MoveHorizontal} action="fit_width" pressed={typeof zoom.value === "string"} />
      </span>
      <span class="tools">
        <ActionTool icon={Search} action="find" pressed={finding.value} />
        <ActionTool icon={SquareDashed} action="box" pressed={boxing.value} />
        <ActionTool icon={Highlighter} action="back_to_highlight" />
      </span>
    </div>
  );
}
