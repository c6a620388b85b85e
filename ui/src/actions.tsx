// Everything that the lawyer can ask for, once. Keys, buttons, menus and the shortcut sheet all read this table.

import { ask } from "./api";
import { type Command, command, held, obey } from "./command";
import type { Citation, MenuItem } from "./desk.generated";
import { AboutMatter } from "./dialogs/AboutMatter";
import { AcceptAll } from "./dialogs/AcceptAll";
import { AuditLinks } from "./dialogs/AuditLinks";
import { Citator } from "./dialogs/Citator";
import { Export } from "./dialogs/Export";
import { fixPrompt, imagePrompt, pinWordsPrompt, queryPrompt } from "./dialogs/entries";
import { Message } from "./dialogs/Message";
import { NewDraft } from "./dialogs/NewDraft";
import { Settings } from "./dialogs/Settings";
import { Shortcuts } from "./dialogs/Shortcuts";
import { Sources } from "./dialogs/Sources";
import { Verify } from "./dialogs/Verify";
import { pin } from "./pinning";
import { readerCommands } from "./reader/commands";
import { toggleBox } from "./reader/selecting";
import { toggleBrief } from "./state/briefPages";
import { openDraft } from "./state/drafts";
import { stepOccurrence, stepQuotation } from "./state/evidence";
import { matter, rows } from "./state/matter";
import { notesShown } from "./state/notes";
import { announce, dialog, notice } from "./state/notices";
import { close, open } from "./state/opening";
import { queueShown, type View, view } from "./state/queue";
import { briefReader, sourceReader as reader } from "./state/readers";
import { accept, giveAgain, moveReview, signed, undo } from "./state/review";
import { citation, continueReview, move, selected } from "./state/selection";
import { welcome } from "./state/settings";
import { addSource, awaited } from "./state/sources";

const always = () => true;
const inMatter = () => matter.value;
const onCitation = () => citation.value;
const reading = () => reader.shownSource.value;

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
const withCitation = (run: (of: Citation) => unknown) => () => citation.value && run(citation.value);
const quoted = () => citation.value?.quotations.flatMap((quotation) => quotation.spot?.places ?? []) ?? [];
const repeated = () => citation.value?.excerpt.occurrences.length;
const firstPin = () => citation.value?.pins.find((each) => !each.outOfDate);
const pictured = () => citation.value?.excerpt.pictured || firstPin();
/** The excerpt's image, or where it has none the first pin's. */
const picture = (id: string) => ({
  id,
  pin: citation.value?.excerpt.pictured ? null : (firstPin()?.id ?? null),
});

function acceptOffer() {
  const authority = awaited();
  if (authority) addSource(authority, { kind: "candidate", index: 0 });
  else accept();
}

function chooseSource() {
  const authority = awaited();
  if (authority) addSource(authority, { kind: "dialog" });
}

function dismiss() {
  if (reader.finding.value) reader.closeFind();
  else reader.letGo();
  if (briefReader.finding.value) briefReader.closeFind();
  else briefReader.letGo();
  notice.value = null;
}

// biome-ignore format: one action a line reads as a table
const TABLE = {
  next: held(command("Move", "Next citation", ["j", "ArrowDown"], inMatter, () => move(1))),
  previous: held(command("Move", "Previous citation", ["k", "ArrowUp"], inMatter, () => move(-1))),
  first: command("Move", "First in the list", ["Home"], inMatter, () => move(-Infinity)),
  last: command("Move", "Last in the list", ["End"], inMatter, () => move(Infinity)),
  continue: command("Move", "Go on with the review", ["Enter"], () => matter.value && !selected.value, () => continueReview()),
  needs_attention: command("Move", "Needs attention", ["Mod+1"], inMatter, listing("attention")),
  brief_order: command("Move", "All, in the brief’s order", ["Mod+2"], inMatter, listing("brief")),
  by_source: command("Move", "By source", ["Mod+3"], inMatter, listing("source")),
  changed: command("Move", "Changed since the last draft", ["Mod+4"], inMatter, listing("changed")),
  brief_pages: command("Move", "The brief’s pages", ["v"], () => matter.value?.brief, toggleBrief),
  search: command("Move", "Search the citations", ["/"], inMatter, focusing("search", queueShown)),
  toggle_list: command("Move", "Hide or show the list", ["l"], inMatter, () => { queueShown.value = !queueShown.value; }),

  note: command("Decide", "Write a note", ["n"], onCitation, () => signed(focusing("private-note", notesShown))),
  fix: command("Decide", "Enter a fix", ["x"], onCitation, withCitation(fixPrompt)),
  query: command("Decide", "Raise a query", ["y"], onCitation, withCitation(queryPrompt)),
  add_source: command("Decide", "Add the authority’s file", [], awaited, chooseSource),
  give_again: command("Decide", "Give an out-of-date verdict again", ["r"], () => citation.value?.outOfDate, giveAgain),
  accept: command("Decide", "Accept the match, or the file", ["a"], () => citation.value?.excerpt.acceptable || awaited()?.candidates.length, acceptOffer),
  accept_all: command("Decide", "Accept all typographic matches", ["Shift+a"], () => rows.value.some((row) => row.acceptable), showing(() => <AcceptAll />)),
  pin: command("Decide", "Highlight what is selected or outlined", ["p"], () => citation.value && reading(), () => pin()),
  pin_words: command("Decide", "Highlight by giving the words", ["Shift+p"], () => citation.value && reading(), withCitation(pinWordsPrompt)),
  box: command("Decide", "Box a table or figure", ["b"], () => citation.value && reading(), () => toggleBox(reader)),
  next_occurrence: held(command("Decide", "Next occurrence", ["]", "ArrowRight"], repeated, () => stepOccurrence(1))),
  previous_occurrence: held(command("Decide", "Previous occurrence", ["[", "ArrowLeft"], repeated, () => stepOccurrence(-1))),
  supply_image: command("Decide", "Add an image of your own", [], onCitation, withCitation(imagePrompt)),
  undo: command("Decide", "Undo your last entry", ["Mod+z", "u"], inMatter, () => undo()),

  ...readerCommands(reader),
  quotation: command("Read", "Go to the quoted place", ["q"], () => quoted().length, () => stepQuotation()),
  dismiss: command("Read", "Let go of the selection", ["Escape"], always, dismiss),

  sources: command("Matter", "Sources", ["s"], inMatter, showing(() => <Sources />)),
  citator: command("Matter", "Still good law?", ["t"], inMatter, () => signed(showing(() => <Citator />))),
  open_brief: command("Matter", "Check a brief", ["Mod+b"], always, () => open({ kind: "brief" })),
  new_draft: command("Matter", "Open a new draft", ["Mod+d"], inMatter, () => signed(showing(() => <NewDraft />))),
  carry_here: command("Matter", "Carry an earlier draft’s review here", [], () => matter.value?.earlierDraft, () => signed(() => openDraft("this"))),
  open_sample_brief: command("Matter", "Check the sample brief", [], always, () => open({ kind: "sample_brief" })),
  open_folder: command("Matter", "Open a cite-check folder", ["Mod+o"], always, () => open({ kind: "folder" })),
  open_file: command("Matter", "Open a file or evidence table", ["Mod+Shift+o"], always, () => open({ kind: "file" })),
  open_sample: command("Matter", "Open the sample matter", [], always, () => open({ kind: "sample" })),
  starter_table: command("Matter", "Start an evidence table", [], always, () => announce(ask("saveStarterTable", {}))),
  about_matter: command("Matter", "What was and was not checked", ["i"], inMatter, showing(() => <AboutMatter />)),
  copy_image: command("Matter", "Copy the image with its caption", ["c"], pictured, withId((id) => announce(ask("copyImage", { ...picture(id), captioned: true })))),
  copy_bare_image: command("Matter", "Copy the image alone", ["Shift+c"], pictured, withId((id) => announce(ask("copyImage", { ...picture(id), captioned: false })))),
  save_image: command("Matter", "Save the image with its caption", ["Mod+s"], pictured, withId((id) => announce(ask("saveImage", picture(id))))),
  save_all_images: command("Matter", "Save all images", [], inMatter, showing(() => <Export initial="images" />)),
  export: command("Matter", "Export", ["Mod+e"], inMatter, showing(() => <Export initial="report" />)),
  verify: command("Matter", "Verify a report or images", [], inMatter, showing(() => <Verify />)),
  audit_links: command("Matter", "Check the links", [], inMatter, () => signed(showing(() => <AuditLinks />))),
  move_review: command("Matter", "Keep the review elsewhere", [], inMatter, () => moveReview()),
  close_matter: command("Matter", "Close the matter", ["Mod+w"], inMatter, () => close()),
  settings: command("Matter", "Settings", ["Mod+,"], always, showing(() => <Settings />)),
  shortcuts: command("Matter", "Keyboard shortcuts", ["?", "F1"], always, showShortcuts),
  about: command("Matter", "About Citelight", [], always, showing(() => <Message title={`Citelight ${welcome.value?.version}`} text={ABOUT} />)),
};

function showShortcuts() {
  dialog.value = <Shortcuts commands={Object.values(ACTIONS)} />;
}

const ABOUT =
  "Citelight shows each citation of a brief beside its page in the files that you supplied, and keeps your review. It certifies nothing, and it uses the network only when you ask it to check links. It is free software, under the MIT or Apache 2.0 licence. The command “citelight licences” prints the notices of the software that it includes.";

export type ActionName = keyof typeof TABLE;
/** The second half of the type makes a menu item without an action a compile error. */
export const ACTIONS: Record<ActionName, Command> & Record<MenuItem, Command> = TABLE;

export function isEnabled(name: ActionName): boolean {
  return Boolean(ACTIONS[name].when());
}

export function perform(name: ActionName) {
  obey(ACTIONS[name]);
}
