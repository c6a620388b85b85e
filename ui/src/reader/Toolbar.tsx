import { Highlighter, MoveHorizontal, Search, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../api";
import type { SourceView } from "../desk.generated";
import { CommandTool } from "../parts/buttons";
import { sayFailure } from "../state/notices";
import { readerCommands } from "./commands";
import type { Reader } from "./state";

type Props = { reader: Reader; source: SourceView; tools?: ComponentChildren };

/** A point is 1/72 inch and a CSS pixel 1/96, so this scale shows a page at its printed size. */
const ACTUAL_SIZE = 96 / 72;

function GoToPage({ reader, source }: Props) {
  const { currentPage, destination } = reader;
  const [typed, setTyped] = useState<string | null>(null);
  const label = source.pages[currentPage.value - 1]?.label ?? "";
  const go = async () => {
    const stop = await ask("goTo", { sourceId: source.id, typed: typed ?? "", from: currentPage.value });
    destination.value = { places: [], stop };
    reader.element("pages")?.focus();
  };
  return (
    <label class="go-to">
      <input
        id={reader.id("go-to")}
        type="text"
        aria-label="Go to a page, star page, paragraph or line"
        title="Go to a page (G): type 26, *3, ¶ 4, 5:16 or PDF 30"
        placeholder="26, *3, ¶ 4, 5:16"
        style={{ width: `${label.length}ch` }}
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

export function Toolbar({ reader, source, tools }: Props) {
  const commands = readerCommands(reader);
  return (
    <div class="toolbar" role="toolbar" aria-label="Reader">
      <span class="file" title={source.fileName}>
        {source.fileName}
      </span>
      <GoToPage reader={reader} source={source} />
      <span class="tools">
        <CommandTool icon={ZoomOut} command={commands.zoom_out} />
        <span class="zoom">{Math.round((reader.scaleOf(source) / ACTUAL_SIZE) * 100)}%</span>
        <CommandTool icon={ZoomIn} command={commands.zoom_in} />
        <CommandTool
          icon={MoveHorizontal}
          command={commands.fit_width}
          pressed={typeof reader.zoom.value === "string"}
        />
      </span>
      <span class="tools">
        <CommandTool icon={Search} command={commands.find} pressed={reader.finding.value} />
        {tools}
        <CommandTool icon={Highlighter} command={commands.back_to_highlight} />
      </span>
    </div>
  );
}
