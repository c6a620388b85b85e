// What can be asked of a reader.

import { ask } from "../api";
import { command, held } from "../command";
import { announce } from "../state/notices";
import { extendSelection } from "./selecting";
import type { Reader } from "./state";

export function readerCommands(reader: Reader) {
  const reading = () => reader.shownSource.value;
  const find = () => {
    reader.finding.value = true;
    queueMicrotask(() => reader.element("find")?.focus());
  };
  const fit = () => {
    reader.zoom.value = reader.zoom.value === "text" ? "page" : "text";
  };
  const copy = () => {
    const [spot, source] = [reader.selection.value, reading()];
    if (spot && source) announce(ask("copyWords", { sourceId: source.id, start: spot.start, end: spot.end }));
  };
  // biome-ignore format: one command a line reads as a table
  return {
    page_down: held(command("Read", "Scroll the source down", [" ", "PageDown"], reading, () => reader.scroll(0.8))),
    page_up: held(command("Read", "Scroll the source up", ["Shift+ ", "PageUp"], reading, () => reader.scroll(-0.8))),
    back_to_highlight: command("Read", "Back to the highlight", ["h"], reading, () => reader.goHome()),
    go_to_page: command("Read", "Go to a page", ["g"], reading, () => reader.element("go-to")?.focus()),
    find: command("Read", "Find in this source", ["Mod+f", "f"], reading, find),
    zoom_in: held(command("Read", "Zoom in", ["+", "=", "Mod++", "Mod+="], reading, () => reader.stepZoom(1))),
    zoom_out: held(command("Read", "Zoom out", ["-", "Mod+-"], reading, () => reader.stepZoom(-1))),
    fit_width: command("Read", "Fit the text, or the whole page", ["w", "Mod+0"], reading, fit),
    select_more: held(command("Read", "Select one more word", ["Shift+ArrowRight"], reading, () => extendSelection(reader, "end", 1))),
    select_fewer: held(command("Read", "Select one word fewer", ["Shift+ArrowLeft"], reading, () => extendSelection(reader, "end", -1))),
    start_earlier: held(command("Read", "Start the selection earlier", ["Mod+Shift+ArrowLeft"], reading, () => extendSelection(reader, "start", -1))),
    start_later: held(command("Read", "Start the selection later", ["Mod+Shift+ArrowRight"], reading, () => extendSelection(reader, "start", 1))),
    copy_words: command("Read", "Copy the selection", ["Mod+c"], () => reader.selection.value, copy),
  };
}
