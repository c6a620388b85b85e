// Everything that the lawyer can ask for, once. Keys, buttons, menus and the shortcut sheet all read this table.

import { ask } from "./api";
import type { MenuItem } from "./desk.generated";
import { AboutMatter } from "./dialogs/AboutMatter";
import { AcceptAll } from "./dialogs/AcceptAll";
import { AuditLinks } from "./dialogs/AuditLinks";
import { Export } from "./dialogs/Export";
import { citatorPrompt, imagePrompt, pin, pinWordsPrompt } from "./dialogs/entries";
import { Message } from "./dialogs/Message";
import { Settings } from "./dialogs/Settings";
import { Shortcuts } from "./dialogs/Shortcuts";
import { Verify } from "./dialogs/Verify";
import { closeFind } from "./reader/Find";
import { continueReview } from "./reader/Instead";
import { scrollPages } from "./reader/Pages";
import { extendSelection } from "./reader/selecting";
import { zoom } from "./reader/source";
import * as reader from "./reader/state";
import { matter, rows } from "./state/matter";
import { announce, dialog, notice, sayFailure } from "./state/notices";
import { close, open } from "./state/opening";
import { queueShown, type View, view } from "./state/queue";
import { moveReview, notesShown, record, signed, undo } from "./state/review";
import { citation, move, selected } from "./state/selection";
import { welcome } from "./state/settings";

export type Group = "Move" | "Decide" | "Read" | "Matter";
type Action = {
  group: Group;
  label: string;
  keys: string[];
  run: () => unknown;
  when: () => unknown;
  repeats: boolean;
};

const always = () => true;
const inMatter = () => matter.value;
const onCitation = () => citation.value;
const reading = () => reader.hasSource.value;

function action(group: Group, label: string, keys: string[], when: () => unknown, run: () => unknown): Action {
  return { group, label, keys, when, run, repeats: false };
}
/** An action that goes on while its key is held. */
const held = (once: Action): Action => ({ ...once, repeats: true });

const showing = (content: () => preact.VNode) => () => {
  dialog.value = content();
};
const listing = (list: View) => () => {
  queueShown.value = true;
  view.value = list;
};
/** Shows what holds a field, and gives it the keys once it exists. */
const focusing = (id: string, shown?: { value: boolean }) => () => {
  if (shown) shown.value = true;
  queueMicrotask(() => document.getElementById(id)?.focus());
};
const withId = (run: (id: string) => unknown) => () => citation.value && run(citation.value.row.id);
const quoted = () => citation.value?.quotations.flatMap((quotation) => quotation.spot?.places ?? []) ?? [];
const repeated = () => citation.value?.excerpt.occurrences.length;
const pictured = () => citation.value?.excerpt.pictured || citation.value?.pins.length;
/** The excerpt's image, or where it has none the first pin's. */
const picture = (id: string) => ({
  id,
  pin: citation.value?.excerpt.pictured ? null : (citation.value?.pins[0]?.id ?? null),
});

function dismiss() {
  if (reader.finding.value) closeFind();
  else reader.letGo();
  notice.value = null;
}

function toggleBox() {
  const was = reader.boxing.value;
  reader.letGo();
  reader.boxing.value = !was;
}

function copyWords() {
  const [spot, source] = [reader.selection.value, reader.shownSource.value];
  if (spot && source) announce(ask("copyWords", { sourceId: source.id, start: spot.start, end: spot.end }));
}

// biome-ignore format: one action a line reads as a table
const TABLE = {
  next: held(action("Move", "Next citation", ["j", "ArrowDown"], inMatter, () => move(1))),
  previous: held(action("Move", "Previous citation", ["k", "ArrowUp"], inMatter, () => move(-1))),
  first: action("Move", "First in the list", ["Home"], inMatter, () => move(-Infinity)),
  last: action("Move", "Last in the list", ["End"], inMatter, () => move(Infinity)),
  continue: action("Move", "Go on with the review", ["Enter"], () => matter.value && !selected.value, () => continueReview()),
  needs_attention: action("Move", "Needs attention", ["Mod+1"], inMatter, listing("attention")),
  brief_order: action("Move", "All, in the brief’s order", ["Mod+2"], inMatter, listing("brief")),
  by_source: action("Move", "By source", ["Mod+3"], inMatter, listing("source")),
  search: action("Move", "Search the citations", ["/"], inMatter, focusing("search", queueShown)),
  toggle_list: action("Move", "Hide or show the list", ["l"], inMatter, () => { queueShown.value = !queueShown.value; }),

  note: action("Decide", "Write a note", ["n"], onCitation, focusing("private-note", notesShown)),
  accept: action("Decide", "Accept the match", ["a"], () => citation.value?.excerpt.acceptable, withId((id) => record(id, { kind: "accept" }))),
  accept_all: action("Decide", "Accept all typographic matches", ["Shift+a"], () => rows.value.some((row) => row.acceptable), showing(() => <AcceptAll />)),
  pin: action("Decide", "Pin the selection, occurrence or real words", ["p"], () => citation.value && reading(), () => pin()),
  pin_words: action("Decide", "Pin by giving the words", ["Shift+p"], () => citation.value && reading(), withId((id) => pinWordsPrompt(id))),
  box: action("Decide", "Box a table or figure", ["b"], () => citation.value && reading(), toggleBox),
  next_occurrence: action("Decide", "Next occurrence", ["]", "ArrowRight"], repeated, () => reader.stepOccurrence(1)),
  previous_occurrence: action("Decide", "Previous occurrence", ["[", "ArrowLeft"], repeated, () => reader.stepOccurrence(-1)),
  citator: action("Decide", "Record a citator check", [], onCitation, withId((id) => citatorPrompt(id))),
  supply_image: action("Decide", "Add an image of your own", [], onCitation, withId((id) => imagePrompt(id))),
  undo: action("Decide", "Undo your last entry", ["Mod+z", "u"], inMatter, () => undo()),

  page_down: held(action("Read", "Scroll the source down", [" ", "PageDown"], reading, () => scrollPages(0.8))),
  page_up: held(action("Read", "Scroll the source up", ["Shift+ ", "PageUp"], reading, () => scrollPages(-0.8))),
  back_to_highlight: action("Read", "Back to the highlight", ["h"], reading, () => reader.goHome()),
  quotation: action("Read", "Go to the quoted place", ["q"], () => quoted().length, () => reader.stepQuotation()),
  go_to_page: action("Read", "Go to a page", ["g"], reading, focusing("go-to")),
  find: action("Read", "Find in this source", ["Mod+f", "f"], reading, focusing("find", reader.finding)),
  zoom_in: held(action("Read", "Zoom in", ["+", "=", "Mod++", "Mod+="], reading, () => reader.stepZoom(1))),
  zoom_out: held(action("Read", "Zoom out", ["-", "Mod+-"], reading, () => reader.stepZoom(-1))),
  fit_width: action("Read", "Fit the text, or the whole page", ["w", "Mod+0"], reading, () => { zoom.value = zoom.value === "text" ? "page" : "text"; }),
  select_more: held(action("Read", "Select one more word", ["Shift+ArrowRight"], reading, () => extendSelection("end", 1))),
  select_fewer: held(action("Read", "Select one word fewer", ["Shift+ArrowLeft"], reading, () => extendSelection("end", -1))),
  start_earlier: held(action("Read", "Start the selection earlier", ["Mod+Shift+ArrowLeft"], reading, () => extendSelection("start", -1))),
  start_later: held(action("Read", "Start the selection later", ["Mod+Shift+ArrowRight"], reading, () => extendSelection("start", 1))),
  copy_words: action("Read", "Copy the selection", ["Mod+c"], () => reader.selection.value, copyWords),
  dismiss: action("Read", "Let go of the selection", ["Escape"], always, dismiss),

  open_folder: action("Matter", "Open a cite-check folder", ["Mod+o"], always, () => open({ kind: "folder" })),
  open_file: action("Matter", "Open a file or evidence table", ["Mod+Shift+o"], always, () => open({ kind: "file" })),
  open_sample: action("Matter", "Open the sample matter", [], always, () => open({ kind: "sample" })),
  starter_table: action("Matter", "Start an evidence table", [], always, () => announce(ask("saveStarterTable", {}))),
  about_matter: action("Matter", "What was and was not checked", ["i"], inMatter, showing(() => <AboutMatter />)),
  copy_image: action("Matter", "Copy the image with its caption", ["c"], pictured, withId((id) => announce(ask("copyImage", { ...picture(id), captioned: true })))),
  copy_bare_image: action("Matter", "Copy the image alone", ["Shift+c"], pictured, withId((id) => announce(ask("copyImage", { ...picture(id), captioned: false })))),
  save_image: action("Matter", "Save the image with its caption", ["Mod+s"], pictured, withId((id) => announce(ask("saveImage", picture(id))))),
  save_all_images: action("Matter", "Save all images", [], inMatter, showing(() => <Export initial="images" />)),
  export: action("Matter", "Export", ["Mod+e"], inMatter, showing(() => <Export initial="report" />)),
  verify: action("Matter", "Verify a report or images", [], inMatter, showing(() => <Verify />)),
  audit_links: action("Matter", "Check the links", [], inMatter, () => signed(showing(() => <AuditLinks />))),
  move_review: action("Matter", "Keep the review elsewhere", [], inMatter, () => moveReview()),
  close_matter: action("Matter", "Close the matter", ["Mod+w"], inMatter, () => close()),
  settings: action("Matter", "Settings", ["Mod+,"], always, showing(() => <Settings />)),
  shortcuts: action("Matter", "Keyboard shortcuts", ["?", "F1"], always, showing(() => <Shortcuts />)),
  about: action("Matter", "About Citelight", [], always, showing(() => <Message title={`Citelight ${welcome.value?.version}`} text={ABOUT} />)),
};

const ABOUT =
  "Citelight shows where a cite-check’s excerpts stand in the files that you supplied, and keeps your review. It certifies nothing, and it uses the network only when you ask it to check links. It is free software, under the MIT or Apache 2.0 licence. The command “citelight licences” prints the notices of the software that it includes.";

export type ActionName = keyof typeof TABLE;
/** The second half of the type makes a menu item without an action a compile error. */
export const ACTIONS: Record<ActionName, Action> & Record<MenuItem, Action> = TABLE;

export function isEnabled(name: ActionName): boolean {
  return Boolean(ACTIONS[name].when());
}

export function perform(name: ActionName) {
  if (isEnabled(name)) Promise.resolve(ACTIONS[name].run()).catch(sayFailure);
}
