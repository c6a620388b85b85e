// Generated from the desk crate. To refresh it, run its tests with UPDATE_TYPES=1.

/** By name: what is given, and what is answered. */
export type Requests = {
  welcome: [Record<string, never>, Welcome];
  prefer: [{ preferences: Preferences }, Welcome];
  proposeFile: [{ file: ChosenFile, clear: boolean }, string | null];
  settleFiles: [{ keep: boolean }, Welcome];
  saveStarterTable: [Record<string, never>, string | null];
  open: [{ what: Opening }, Opened];
  close: [Record<string, never>, null];
  holdNotes: [{ unsaved: boolean }, null];
  quit: [Record<string, never>, null];
  cancel: [{ task: Task }, null];
  hasChanged: [Record<string, never>, boolean];
  renew: [{ at?: string | null }, Renewed | null];
  openDraft: [{ what: NewDraft, at?: string | null }, Renewed | null];
  sources: [Record<string, never>, Sources];
  copyMissing: [Record<string, never>, string];
  addSource: [{ authority: string, from: SourceFrom }, Done | null];
  addDropped: [Record<string, never>, Done];
  addFolder: [{ instead: boolean }, Done | null];
  withdrawSource: [{ entry: number }, Done];
  grade: [{ authority: string, graded: Graded }, Done];
  briefMarks: [Record<string, never>, Array<OnBrief>];
  addCitation: [{ start: Offset, end: Offset, authority?: string | null }, Done];
  overview: [Record<string, never>, Overview];
  survey: [Record<string, never>, null];
  citation: [{ id: string }, Citation];
  visit: [{ id: string }, Citation];
  seek: [{ id: string }, Citation];
  source: [{ sourceId: string }, SourceView];
  opensAt: [{ id: string }, Stop];
  mentions: [{ sourceId: string }, Array<Mention>];
  words: [{ sourceId: string, page: number, beside?: Offset | null }, Array<Word>];
  passage: [{ sourceId: string, start: Offset, end: Offset }, Spot];
  find: [{ sourceId: string, typed: string, from?: [number, number] | null, at?: number | null }, Found];
  unreadPages: [{ sourceId: string }, Array<number>];
  readScans: [{ sourceId: string, from: number }, null];
  goTo: [{ sourceId: string, typed: string, from: number }, Stop];
  copyWords: [{ sourceId: string, start: Offset, end: Offset }, string];
  record: [{ id: string, intent: Intent }, Stored | null];
  acceptable: [Record<string, never>, Array<Acceptable>];
  acceptMatches: [{ ids: Array<string> }, Done];
  undo: [Record<string, never>, Undone];
  undoStep: [{ step: number }, Undone];
  moveReview: [Record<string, never>, string | null];
  captureRecord: [{ id: string }, Array<Fact>];
  copyImage: [{ id: string, pin?: number | null, captioned: boolean }, string];
  saveImage: [{ id: string, pin?: number | null }, string | null];
  lookForHidden: [Record<string, never>, boolean];
  planExport: [{ wishes: ExportWishes }, ExportPlan];
  chooseDestination: [{ kind: ExportKind }, null];
  preview: [{ wishes: ExportWishes }, number];
  export: [{ wishes: ExportWishes }, Exported];
  showExport: [{ reveal: boolean }, null];
  canVerifyLast: [Record<string, never>, boolean];
  verify: [{ what: VerifyWhat }, Verified | null];
  openLink: [{ id: string }, string];
  linkHosts: [Record<string, never>, Array<Fact>];
  checkLinks: [{ allowPrivate: boolean }, Audit];
};

export type Acceptable = { id: string, title: string, redline: Array<Change>, };

export type Audience = "private" | "client";

export type Audit = {
/**
 * It says whether the audit was stopped.
 */
title: string, stopped: boolean,
/**
 * Of this audit alone, worst first.
 */
results: Array<Audited>,
/**
 * Why the results were not kept in the review, if they were not.
 */
unsaved: string | null, };

export type Audited = { id: string, title: string, status: Status, };

export type Authority = { id: string, name: string, citations: number, facts: Array<Fact>, limitations: Array<string>, };

export type Brief = {
/**
 * Under which its own pages are read.
 */
sourceId: string, sources: Status, };

/**
 * A piece of a redline.
 */
export type Change = { kind: ChangeKind, text: string, };

export type ChangeKind = "same" | "only_in_quote" | "only_in_source";

export type Changed = {
/**
 * Such as "The brief’s sentence".
 */
label: string,
/**
 * `only_in_quote` is the earlier wording, and `only_in_source` today's. Empty where there are no words to compare.
 */
redline: Array<Change>, };

export type ChosenFile = "logo" | "tesseract";

export type Citation = { row: Row,
/**
 * Where it stands in the brief or table.
 */
place: string, sourceId: string | null,
/**
 * Why no source is shown.
 */
noSource: Status | null, lacking: Lacking | null, concerns: Array<Status>,
/**
 * What Citelight would ask the drafter to change.
 */
proposal: string | null, fix: Owed | null, query: Owed | null,
/**
 * What it is cited for, unless `paragraph` shows that already.
 */
citedFor: string | null, paragraph: Array<Run>, nearby: Array<Run> | null, excerpt: Excerpt, quotations: Array<Quotation>, support: Status,
/**
 * Whether its support says anything of this citation in particular.
 */
hasOwnSupport: boolean, currentness: Status, triage: Status | null, advice: string | null,
/**
 * The cite-check's own answers, in plain words.
 */
fields: Array<Fact>, limitations: Array<string>,
/**
 * For showing. It is opened by the citation's ID.
 */
link: string | null, linkCheck: Status | null, pins: Array<Pin>, images: Array<Image>, verdict: Given | null, outOfDate: OutOfDate | null,
/**
 * The brief's file differs from what the cite-check saw.
 */
briefChange: Changed | null,
/**
 * Everybody's.
 */
notes: Array<Note>,
/**
 * To offer for "Unverifiable".
 */
suggestedReason: string | null,
/**
 * There is a located excerpt or a pin for a verdict to stand on.
 */
grounded: boolean,
/**
 * There is a source that can be read, which is all that "Irrelevant" needs.
 */
readable: boolean,
/**
 * Latest first.
 */
history: Array<Happened>, };

/**
 * The lawyer's own check of later history and treatment.
 */
export type CitatorCheck = { service: string, date: string, result: string, };

export type Cited = { id: string, title: string,
/**
 * Their evidence IDs.
 */
citations: Array<string>,
/**
 * How its file was found, or that there is none.
 */
status: Status, fileName: string | null,
/**
 * The names of files that may be it, best first.
 */
candidates: Array<string>,
/**
 * It has no file, and is of a kind that a check needs.
 */
toPull: boolean,
/**
 * The entry by which a reviewer's file can be withdrawn.
 */
added: number | null,
/**
 * A citator reports on it: it is no part of the record.
 */
isLaw: boolean, grade: Grade | null,
/**
 * Its graded result, and any that were typed before there were grades.
 */
checks: Array<Status>, };

/**
 * A remedy that the window can offer with a button.
 */
export type Cure = "move_review" | "find_review" | "open_again";

export type Done = { message: string,
/**
 * What `undoStep` takes back. None where nothing needed storing.
 */
step: number | null, };

export type Event = { "kind": "progress", task: Task, progress: Progress | null, } | { "kind": "dropping", over: boolean, } | { "kind": "open", what: Opening, } | { "kind": "dropped" } | { "kind": "reading", authorities: Array<[string, boolean]>, } | { "kind": "menu", item: MenuItem, } | { "kind": "changed" } | { "kind": "quitting" };

export type Excerpt = {
/**
 * It or the quotations have not been sought yet.
 */
pending: boolean, status: Status,
/**
 * As the cite-check gave it.
 */
text: string | null, locator: string | null,
/**
 * Only where it was located. The closest passage and the occurrences of a repeat are never this.
 */
spot: Spot | null, occurrences: Array<Spot>,
/**
 * The occurrence on the page that the brief itself cites, if just one is.
 */
cited: number | null, near: Spot | null,
/**
 * The citation has no excerpt: `spot` is its quotation's, and `near` only a sentence to start from.
 */
byQuotation: boolean,
/**
 * The lines that its pinpoint names, where no words are located.
 */
citedLines: Array<Place>, redline: Array<Change>,
/**
 * It, or a quotation that was read from a scan, awaits acceptance.
 */
acceptable: boolean,
/**
 * It has an image that can be copied or saved.
 */
pictured: boolean,
/**
 * Shown above the page, wherever the page's marks are less than the located excerpt.
 */
caveat: string | null, warnings: Array<string>, };

export type ExportKind = "report" | "table" | "images" | "template" | "marked" | "fixes" | "signoff" | "binder";

export type ExportPlan = { permissions: Array<Permission>,
/**
 * Exporting will add entries to the review, which must be signed.
 */
changesPermissions: boolean,
/**
 * Supplied images that have no authority to give permission for.
 */
looseImages: number, leaves: Array<string>, stays: Array<string>, cautions: Array<string>, invalid: boolean, destination: string,
/**
 * Why this matter has no such export.
 */
unavailable: string | null, };

export type ExportWishes = { kind: ExportKind,
/**
 * The authorities whose images may go. None until the lawyer changes what the review says.
 */
permitted: Array<string> | null, looseImages: boolean, advice: boolean,
/**
 * A binder has only each first page and the cited ones.
 */
citedPages: boolean,
/**
 * Export though the handoff is invalid.
 */
insist: boolean, };

export type Exported = { place: string, message: string, };

export type Fact = { label: string, value: string, };

export type Failure = { message: string, cure: Cure | null, };

export type Found = {
/**
 * The matches around the one that was asked for.
 */
spots: Array<Spot>,
/**
 * How many come before those.
 */
first: number,
/**
 * The one that was asked for, among them all and from 0.
 */
at: number, total: number, };

export type Given = {
/**
 * Its entry, by which it can be withdrawn.
 */
id: number, verdict: Verdict, reason: string | null, signature: string,
/**
 * What it was given on.
 */
ground: string | null, };

export type Grade = "good" | "caution" | "negative";

export type Graded = { grade: Grade, check: CitatorCheck, };

export type Happened = { id: number, summary: string, detail: string | null, signature: string,
/**
 * Why it no longer counts.
 */
lapsed: string | null, };

export type Image = { id: number, description: string, status: Status,
/**
 * An equivalence record could be added.
 */
bindable: boolean, };

export type Intent = { "kind": "verdict", verdict: Verdict, reason: string | null, } | { "kind": "give_again" } | { "kind": "note", audience: Audience, text: string,
/**
 * The step of the last save in the same spell of typing.
 */
continues: number | null, } | { "kind": "fix", text: string | null, } | { "kind": "query", text: string | null, } | { "kind": "meaning", authority: string, } | { "kind": "accept" } | { "kind": "pin", start: Offset, end: Offset, } | { "kind": "pin_words", words: string, near: string | null, } | { "kind": "pin_box", page: number, rect: [number, number, number, number], statement: string, } | { "kind": "citator", check: CitatorCheck, } | { "kind": "image", description: string, } | { "kind": "equivalence", image: number, grounds: string, } | { "kind": "withdraw", entry: number, };

/**
 * What a citation lacks before it can be read.
 */
export type Lacking = {
/**
 * None where it is not known which is meant.
 */
authority: Cited | null,
/**
 * For a short form that is unsure: each authority's ID and title.
 */
meanings: Array<[string, string]>, };

/**
 * Another citation's excerpt in the same source.
 */
export type Mention = { id: string, title: string, places: Array<Place>, };

export type MenuItem = "open_brief" | "new_draft" | "sources" | "brief_pages" | "changed" | "fix" | "query" | "open_folder" | "open_file" | "open_sample" | "starter_table" | "export" | "save_image" | "save_all_images" | "verify" | "close_matter" | "settings" | "undo" | "copy_image" | "copy_bare_image" | "find" | "needs_attention" | "brief_order" | "by_source" | "toggle_list" | "zoom_in" | "zoom_out" | "fit_width" | "go_to_page" | "back_to_highlight" | "about_matter" | "accept_all" | "pin_words" | "box" | "citator" | "supply_image" | "audit_links" | "move_review" | "shortcuts" | "about";

export type NewDraft = "file" | "folder" | "this";

export type Note = {
/**
 * Its latest entry, by which it can be withdrawn.
 */
id: number, audience: Audience,
/**
 * Such as "Private note".
 */
label: string, text: string, signature: string,
/**
 * It is this reviewer's own, and the next note for the same audience replaces it.
 */
mine: boolean,
/**
 * It was written on an earlier wording. It is not exported until it is edited or a verdict is given.
 */
outOfDate: boolean, };

/**
 * The window only compares these and hands them back. Each knows its layer, the file's own text or words recognised in
 * a scan, so that one can never be read in the other. Those of one layer sort in reading order.
 */
export type Offset = number;

export type OnBrief = { id: string, places: Array<Place>, };

export type Opened = { "kind": "matter", overview: Overview, } | { "kind": "choice", question: string, among: Array<string>, } | { "kind": "cancelled" };

export type Opening = { "kind": "brief" } | { "kind": "sample_brief" } | { "kind": "dropped" } | { "kind": "folder" } | { "kind": "file" } | { "kind": "sample" } | { "kind": "offered" } | { "kind": "recent", index: number, } | { "kind": "candidate", index: number, } | { "kind": "another_review" } | { "kind": "find_review" } | { "kind": "new_review" } | { "kind": "again" } | { "kind": "again_finding_review" } | { "kind": "again_with_new_review" };

/**
 * A verdict that no longer counts.
 */
export type OutOfDate = {
/**
 * Its entry, by which it can be withdrawn.
 */
id: number,
/**
 * With its reason.
 */
verdict: Status, signature: string, changes: Array<Changed>, };

export type Overview = { serial: number, name: string,
/**
 * For a brief that was opened by itself.
 */
brief: Brief | null,
/**
 * The name of a reviewed draft in the same folder, whose review could be carried here.
 */
earlierDraft: string | null,
/**
 * A reviewer's choice awaits the next reading of the matter.
 */
outdated: boolean, context: Array<Fact>, coverage: Status,
/**
 * What makes the handoff invalid.
 */
problems: Array<string>, warnings: Array<string>, limitations: Array<string>, unchecked: Array<Unchecked>, unpaired: Array<string>, authorities: Array<Authority>,
/**
 * In the brief's order.
 */
rows: Array<Row>, tally: Tally, removed: Array<Removed>,
/**
 * Every excerpt and quotation has been sought, so the ranks are complete.
 */
surveyed: boolean, resumeAt: string | null, };

/**
 * A fix or a query.
 */
export type Owed = {
/**
 * Its entry, by which it can be withdrawn.
 */
id: number, text: string, status: Status, open: boolean, signature: string, };

export type Page = { width: number, height: number, label: string, };

export type Permission = { sourceId: string, name: string, citations: number, granted: boolean, };

export type Pin = { id: number, judged: boolean, words: string, start: Offset | null, end: Offset | null,
/**
 * Empty until its words have been found again, and where they cannot be.
 */
places: Array<Place>, label: string, signature: string, warning: string | null,
/**
 * It has no image until a verdict is given. On an earlier version of the file it has no `places` either.
 */
outOfDate: boolean, };

export type Place = { page: number, highlights: Array<[number, number, number, number]>, };

export type Preferences = {
/**
 * Empty until the first entry asks for it.
 */
reviewer: string, firm: string, theme: Theme, };

export type Progress = { what: string, done: number, total: number, };

export type Quotation = { quote: string, status: Status, redline: Array<Change>,
/**
 * Each mark, with the source's words behind it.
 */
hidden: Array<Fact>, cutShort: Status | null, spot: Spot | null,
/**
 * What it shows of the brief's pinpoint, unless a concern says that.
 */
pinpoint: string | null, };

export type Recent = { name: string, place: string, };

/**
 * A citation that was reviewed, and is no longer in the brief or table.
 */
export type Removed = { title: string, claim: string | null,
/**
 * With its reason and signature.
 */
verdict: Status | null, notes: Array<Note>, pins: Array<string>, };

export type Renewed = { overview: Overview,
/**
 * What the citation that was on the desk has become.
 */
at: string | null, message: string | null, };

export type Role = "cited" | "claim" | "context";

export type Row = { id: string, title: string, asWritten: string,
/**
 * Tells apart the rows of one authority.
 */
pinpoint: string | null, claim: string,
/**
 * It is new or differs since an earlier draft, or since its verdict: its sentence, redlined. Empty where something
 * else has changed.
 */
change: Array<Change> | null,
/**
 * "Fix open", "Fix made" and "Query open", where they apply.
 */
owed: Array<string>,
/**
 * Only where that source may be shown beside the citation.
 */
sourceId: string | null,
/**
 * The worst that is known, verdict aside.
 */
headline: Status,
/**
 * It belongs under "Needs attention", and is counted there. It may have a verdict all the same.
 */
needsAttention: boolean,
/**
 * Its place in that list, the lower the worse. None where nothing is amiss.
 */
rank: number | null,
/**
 * What it can be filtered by.
 */
facets: Array<Fact>,
/**
 * What a search covers besides its other fields: its concerns, its verdict and reason, and everybody's notes.
 */
searchable: string,
/**
 * Green only where the citation is confirmed and nothing about it is still open.
 */
verdict: Status | null,
/**
 * A typographic match that could be accepted with the others.
 */
acceptable: boolean, };

export type Run = { text: string, italic: boolean, role: Role, };

export type SourceFrom = { "kind": "dialog" } | { "kind": "dropped" } | { "kind": "candidate", index: number, };

export type SourceView = { id: string, fileName: string, pages: Array<Page>,
/**
 * What "fit to width" fits, so that one wide exhibit does not shrink every page.
 */
usualWidth: number,
/**
 * The middle of a page that usually holds all its words. A slip opinion is half margin.
 */
textWidth: number,
/**
 * The label of pages that Citelight laid out.
 */
typeset: string | null, };

export type Sources = { summary: string, authorities: Array<Cited>,
/**
 * Where a brief's authorities are sought.
 */
folders: Array<string>, };

/**
 * A passage of the source.
 */
export type Spot = { start: Offset, end: Offset, words: string, places: Array<Place>, label: string,
/**
 * Why its words may not be what the page shows.
 */
warnings: Array<string>, };

export type Status = { word: string, tone: Tone, reason: string | null, };

/**
 * Where the reader is taken.
 */
export type Stop = { page: number,
/**
 * In points from the top of the page. 0 where the whole page is meant.
 */
top: number, };

export type Stored = { citation: Citation, tally: Tally, message: string,
/**
 * What `undoStep` takes back. None where nothing needed storing.
 */
step: number | null, };

/**
 * The same numbers as an export's.
 */
export type Tally = { citations: number, reviewed: number, outOfDate: number, needingAttention: number,
/**
 * Citations with something wrong, reviewed or not.
 */
problems: number, fixesOpen: number, queriesOpen: number,
/**
 * What a client's report would open with. None until every excerpt and quotation has been sought.
 */
headline: Status | null, };

export type Task = "open" | "survey" | "seek" | "read" | "select" | "plan" | "export" | "verify" | "links";

export type Theme = "system" | "light" | "dark";

/**
 * Each has a shape and a colour.
 */
export type Tone = "alarm" | "caution" | "good" | "neutral";

export type Unchecked = { id: string, place: string,
/**
 * It was checked, but a citation in it may have been missed.
 */
missed: boolean, status: Status, text: string, paragraph: Array<Run>, };

export type Undone = {
/**
 * The citation that it was about.
 */
id: string | null, message: string, };

export type Verdict = "confirmed" | "misrepresented" | "cherry_picked" | "irrelevant" | "unverifiable";

export type VerdictChoice = { verdict: Verdict, word: string, meaning: string, tone: Tone, needsPassage: boolean, needsSource: boolean, };

export type Verified = { status: Status, differences: Array<string>, };

export type VerifyWhat = "last" | "report" | "images";

export type Welcome = { preferences: Preferences,
/**
 * Why the preferences will last only until Citelight is closed.
 */
unsaved: string | null,
/**
 * Its digest, which changes its address when it changes.
 */
logo: string | null, tesseract: string | null, recent: Array<Recent>,
/**
 * Citelight was started with something to open.
 */
offered: boolean,
/**
 * In the order of their keys.
 */
verdicts: Array<VerdictChoice>,
/**
 * Ready ones, for "Unverifiable".
 */
reasons: Array<string>, version: string, };

export type Word = { text: string, start: Offset, end: Offset, rect: [number, number, number, number], };
