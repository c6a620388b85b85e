//! Everything that the window may ask. Anything else fails to parse.

use serde::Deserialize;
use serde_json::Value;

use crate::audit::{Audit, Audited};
use crate::authorities::{Graded, SourceFrom, Sources};
use crate::brief::OnBrief;
use crate::chosen::ChosenFile;
use crate::citation::Panel;
use crate::drafts::{NewDraft, Renewed};
use crate::entries::{Acceptable, Done, Intent, Stored};
use crate::exports::{ExportKind, ExportPlan, ExportWishes, Exported, Verified, VerifyWhat};
use crate::find::Found;
use crate::offset::Offset;
use crate::opening::Opened;
use crate::overview::Overview;
use crate::paging::Stop;
use crate::reader::{Mention, SourceView, Spot, Word};
use crate::settings::Preferences;
use crate::status::Fact;
use crate::tasks::Task;
use crate::undo::Undone;
use crate::welcome::Welcome;
use crate::{Desk, Failure, Opening, Result};

/// Makes, from one list of the desk's methods, the type that is parsed, the dispatch, and the TypeScript signatures.
/// A superseded request is still answered, but the window is not told of it.
macro_rules! requests {
    ($($(#[$superseded:ident])? $name:ident => $method:ident($($given:ident: $kind:ty),*) -> $answer:ty;)*) => {
        #[derive(Deserialize)]
        #[serde(tag = "name", content = "given", rename_all = "camelCase", rename_all_fields = "camelCase")]
        #[serde(deny_unknown_fields)]
        enum Asked {
            $($name { $($given: $kind),* }),*
        }

        impl Desk {
            pub fn answer(&self, request: Request) -> Result<Value> {
                let answer = match request.0 {
                    $(Asked::$name { $($given),* } => serde_json::to_value::<$answer>(self.$method($($given),*)?)),*
                };
                answer.map_err(Failure::to("answer the window"))
            }
        }

        #[cfg(test)]
        pub(crate) fn signatures(script: &mut crate::tests::TypeScript) {
            $(if stringify!($($superseded)?).is_empty() {
                let given = vec![$((stringify!($given), script.name::<$kind>())),*];
                script.request::<$answer>(stringify!($name), given);
            })*
        }
    };
}

#[derive(Deserialize)]
pub struct Request(Asked);

// An answer of `Option<String>` is a sentence that says what was done, or None if a dialog was cancelled.
requests! {
    Welcome => welcome() -> Welcome;
    Prefer => prefer(preferences: Preferences) -> Welcome;
    ProposeFile => propose_file(file: ChosenFile, clear: bool) -> Option<String>;
    SettleFiles => settle_files(keep: bool) -> Welcome;
    SaveStarterTable => save_starter_table() -> Option<String>;
    Open => open(what: Opening) -> Opened;
    Close => close() -> ();
    HoldNotes => hold_notes(unsaved: bool) -> ();
    Quit => quit() -> ();
    Cancel => cancel(task: Task) -> ();

    HasChanged => has_changed() -> bool;
    Renew => renew(at: Option<String>) -> Option<Renewed>;
    OpenDraft => open_draft(what: NewDraft, at: Option<String>) -> Option<Renewed>;

    Sources => sources() -> Sources;
    CopyMissing => copy_missing() -> String;
    AddSource => add_source(authority: String, from: SourceFrom) -> Option<Done>;
    AddDropped => add_dropped() -> Done;
    AddFolder => add_folder(instead: bool) -> Option<Done>;
    WithdrawSource => withdraw_source(entry: u32) -> Done;
    Grade => grade(authority: String, graded: Graded) -> Done;
    BriefMarks => brief_marks() -> Vec<OnBrief>;
    AddCitation => add_citation(start: Offset, end: Offset, authority: Option<String>) -> Done;

    Overview => overview() -> Overview;
    Survey => survey() -> ();
    Citation => citation(id: String) -> Panel;
    Visit => visit(id: String) -> Panel;
    Seek => seek(id: String) -> Panel;

    Source => source(source_id: String) -> SourceView;
    OpensAt => opens_at(id: String) -> Stop;
    Mentions => mentions(source_id: String) -> Vec<Mention>;
    Words => words(source_id: String, page: u32, beside: Option<Offset>) -> Vec<Word>;
    Passage => passage(source_id: String, start: Offset, end: Offset) -> Spot;
    Find => find(source_id: String, typed: String, from: Option<(u32, f32)>, at: Option<usize>) -> Found;
    UnreadPages => unread_pages(source_id: String) -> Vec<u32>;
    ReadScans => read_scans(source_id: String, from: u32) -> ();
    GoTo => go_to(source_id: String, typed: String, from: u32) -> Stop;
    CopyWords => copy_words(source_id: String, start: Offset, end: Offset) -> String;

    Record => record(id: String, intent: Intent) -> Option<Stored>;
    Acceptable => acceptable() -> Vec<Acceptable>;
    AcceptMatches => accept_matches(ids: Vec<String>) -> Done;
    Undo => undo() -> Undone;
    UndoStep => undo_step(step: u32) -> Undone;
    MoveReview => move_review() -> Option<String>;

    CaptureRecord => capture_record(id: String) -> Vec<Fact>;
    CopyImage => copy_image(id: String, pin: Option<u32>, captioned: bool) -> String;
    SaveImage => save_image(id: String, pin: Option<u32>) -> Option<String>;

    LookForHidden => look_for_hidden() -> bool;
    PlanExport => plan_export(wishes: ExportWishes) -> ExportPlan;
    ChooseDestination => choose_destination(kind: ExportKind) -> ();
    Preview => preview(wishes: ExportWishes) -> u32;
    Export => export(wishes: ExportWishes) -> Exported;
    ShowExport => show_export(reveal: bool) -> ();
    CanVerifyLast => can_verify_last() -> bool;
    Verify => verify(what: VerifyWhat) -> Option<Verified>;

    OpenLink => open_link(id: String) -> String;
    LinkHosts => link_hosts() -> Vec<Fact>;
    CheckLinks => check_links(allow_private: bool) -> Audit;

    #[superseded] ChooseFile => choose_file(file: ChosenFile, clear: bool) -> Welcome;
    #[superseded] CitedPage => cited_page(id: String) -> u32;
    #[superseded] GoToPage => go_to_page(source_id: String, typed: String, from: u32) -> u32;
    #[superseded] AcceptAll => accept_all(ids: Vec<String>) -> String;
    #[superseded] AuditLinks => audit_links(allow_private: bool) -> Vec<Audited>;
}
