// Says that scanned pages have not been read, once their words are wanted, and offers to read them.

import { ask } from "../api";
import type { SourceView } from "../desk.generated";
import { leaveFocus } from "../parts/buttons";
import { Glyph } from "../parts/status";
import { Working } from "../parts/Working";
import { counted } from "../parts/words";
import { progress, sayFailure } from "../state/notices";
import type { Reader } from "./state";

export function Scans({ reader, source }: { reader: Reader; source: SourceView }) {
  const unread = reader.unread.value.length;
  if (progress.value.read) return <Working task="read" />;
  if (progress.value.select) return <Working task="select" />;
  if (unread === 0 || !(reader.finding.value || reader.triedScan.value)) return null;
  const read = () => {
    ask("readScans", { sourceId: source.id, from: reader.currentPage.value }).catch(sayFailure);
    reader.element("find")?.focus();
  };
  return (
    <p class="caveat caution scans" role="status">
      <Glyph tone="caution" />
      <span>
        {counted(unread, "scanned page has", "scanned pages have")} not been read, and cannot be searched or selected.
      </span>
      <button type="button" class="button" data-action="read_scans" onMouseDown={leaveFocus} onClick={read}>
        Read {unread === 1 ? "it" : "them"}
      </button>
    </p>
  );
}
