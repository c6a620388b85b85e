//! Requests as the window sends them, on the sample matter.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Clip, Desk, Event, Failure, Home, Host, Pick, Show, Theme, lock, sample};

const INVENTED: &str = "ccv2:sample:P0008:0";

/// Answers each dialog with the next path that the test has put in it.
#[derive(Default)]
struct Stage {
    picks: Mutex<Vec<PathBuf>>,
    links: Mutex<Vec<String>>,
    changes: Mutex<usize>,
}

impl Host for Stage {
    fn tell(&self, event: Event) {
        *lock(&self.changes) += usize::from(matches!(event, Event::Changed));
    }

    fn set_theme(&self, _: Theme) {}
    fn quit(&self) {}
    fn relabel(&self, _: &str, _: &[String]) {}

    fn pick(&self, _: &str, _: Pick) -> Option<PathBuf> {
        lock(&self.picks).pop()
    }

    fn copy(&self, _: Clip) -> Result<(), Failure> {
        Ok(())
    }

    fn show(&self, what: Show) -> Result<(), Failure> {
        if let Show::Link(link) = what {
            lock(&self.links).push(link.to_owned());
        }
        Ok(())
    }
}

struct Window {
    desk: Desk,
    stage: Arc<Stage>,
}

impl Window {
    fn start(home: &Path) -> Self {
        let stage = Arc::new(Stage::default());
        let home = Home { config: home.join("config"), data: home.join("data"), documents: home.join("documents") };
        let window = Self { desk: Desk::new(stage.clone(), home), stage };
        window.ask("prefer", json!({"preferences": {"reviewer": " Reviewer "}})).unwrap();
        window
    }

    fn ask(&self, name: &str, given: Value) -> Result<Value, Value> {
        let request =
            serde_json::from_value(json!({"name": name, "given": given})).map_err(|error| json!(error.to_string()))?;
        self.desk.answer(request).map_err(|failure| json!(failure))
    }

    fn picking(&self, path: &Path) -> &Self {
        lock(&self.stage.picks).push(path.to_owned());
        self
    }

    fn open(&self, what: Value) -> Result<Value, Value> {
        self.ask("open", json!({"what": what}))
    }

    fn mark_unverifiable(&self) -> Result<Value, Value> {
        let notes = json!({"private": "Ask the library", "client": ""});
        let intent = json!({"kind": "verdict", "verdict": "unverifiable", "reason": "No such case", "notes": notes});
        self.ask("record", json!({"id": INVENTED, "intent": intent}))
    }

    fn verdict(&self) -> Value {
        self.ask("citation", json!({"id": INVENTED})).unwrap()["verdict"]["verdict"].take()
    }
}

fn sample_in(home: &TempDir) -> PathBuf {
    sample::unpack(&home.path().join("matters")).unwrap()
}

#[test]
fn a_logo_changes_only_when_settings_are_saved() {
    let home = TempDir::new().unwrap();
    let (window, file) = (Window::start(home.path()), home.path().join("logo.png"));
    image::RgbImage::new(2, 2).save(&file).unwrap();
    let propose = |clear| window.picking(&file).ask("proposeFile", json!({"file": "logo", "clear": clear})).unwrap();
    let settle = |keep| window.ask("settleFiles", json!({"keep": keep})).unwrap()["logo"].take();
    let logo = propose(false);
    assert!(logo.is_string() && window.desk.resource("/logo/any").is_some());
    assert_eq!(settle(false), Value::Null);
    assert_eq!((propose(false), settle(true)), (logo.clone(), logo.clone()));
    assert_eq!((propose(true), settle(false)), (Value::Null, logo));
    assert_eq!((propose(true), settle(true)), (Value::Null, Value::Null));
}

#[test]
fn the_window_can_name_no_path_and_no_unlisted_request() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    assert!(window.ask("readFile", json!({"path": "x"})).is_err());
    assert!(window.open(json!({"kind": "path", "path": sample_in(&home)})).is_err());
    assert_eq!(window.open(json!({"kind": "folder", "path": sample_in(&home)})).unwrap()["kind"], "cancelled");

    window.open(json!({"kind": "sample"})).unwrap();
    for address in ["", "/", "/manifest.json", "/page/0/larkspur/1/1", "/logo/..%2Fsettings.json", "/preview/1", "/%ff"]
    {
        assert!(window.desk.resource(address).is_none(), "{address}");
    }
}

#[test]
fn reopening_resumes_with_the_review_and_the_place() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    window.open(json!({"kind": "sample"})).unwrap();
    window.ask("visit", json!({"id": INVENTED})).unwrap();
    let stored = window.mark_unverifiable().unwrap();
    assert!(stored["citation"]["verdict"]["signature"].as_str().unwrap().starts_with("Reviewer, "));
    window.desk.leave();

    let window = Window::start(home.path());
    assert_eq!(window.open(json!({"kind": "recent", "index": 0})).unwrap()["overview"]["resumeAt"], INVENTED);
    assert_eq!(window.verdict(), "unverifiable");
    assert_eq!(window.ask("undo", json!({})).unwrap()["id"], INVENTED);
    assert_eq!(window.verdict(), Value::Null);
}

#[test]
fn an_unusable_review_can_be_kept_elsewhere_and_is_found_there_again() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    fs::write(run.join(matter::review::FILE_NAME), "This is somebody else's file, and no database.").unwrap();
    assert_eq!(window.picking(&run).open(json!({"kind": "folder"})).unwrap_err()["cure"], "move_review");
    window.picking(&home.path().join("mine.sqlite")).open(json!({"kind": "another_review"})).unwrap();
    window.mark_unverifiable().unwrap();

    let window = Window::start(home.path());
    window.picking(&run.join("report/cite-check-results.json")).open(json!({"kind": "file"})).unwrap();
    assert_eq!(window.verdict(), "unverifiable");
}

#[test]
fn a_note_is_not_lost_to_an_undo_or_to_quitting() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    window.open(json!({"kind": "sample"})).unwrap();
    window.mark_unverifiable().unwrap();
    assert_eq!(window.ask("undo", json!({})).unwrap()["notes"]["private"], "Ask the library");
    assert!(window.desk.may_quit());
    window.ask("holdNotes", json!({"unsaved": true})).unwrap();
    assert!(!window.desk.may_quit());
}

#[test]
fn two_manifests_are_put_to_the_lawyer() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    fs::copy(run.join("manifest.json"), run.join("other.json")).unwrap();
    let asked = window.picking(&run).open(json!({"kind": "folder"})).unwrap();
    assert_eq!(asked["among"], json!(["manifest.json", "other.json"]));
    assert_eq!(window.open(json!({"kind": "candidate", "index": 1})).unwrap()["kind"], "matter");
}

#[test]
fn only_a_plain_web_address_is_opened() {
    let home = TempDir::new().unwrap();
    let (table, window) = (home.path().join("evidence.csv"), Window::start(home.path()));
    fs::write(&table, "citation,source,excerpt,url\nAmes,,a,https://example.org/a\nBell,,b,file:///opinion.pdf\n")
        .unwrap();
    let opened = window.picking(&table).open(json!({"kind": "file"})).unwrap();
    let open_link = |row: usize| window.ask("openLink", json!({"id": opened["overview"]["rows"][row]["id"]}));
    assert!(open_link(0).is_ok() && open_link(1).is_err());
    assert_eq!(*lock(&window.stage.links), ["https://example.org/a"]);
}

#[test]
fn an_export_replaces_only_a_file_that_was_picked() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    window.open(json!({"kind": "sample"})).unwrap();
    let wishes = json!({"wishes": {"kind": "template", "looseImages": false, "advice": false, "insist": false}});
    let first = home.path().join("documents/Report template.html");
    window.ask("export", wishes.clone()).unwrap();
    fs::write(&first, "edited").unwrap();
    window.ask("export", wishes.clone()).unwrap();
    assert_eq!(fs::read_to_string(&first).unwrap(), "edited");

    window.picking(&first).ask("chooseDestination", json!({"kind": "template"})).unwrap();
    window.ask("export", wishes).unwrap();
    assert_eq!(fs::read(&first).unwrap(), fs::read(first.with_file_name("Report template 2.html")).unwrap());
}

#[test]
fn a_name_with_no_extension_is_given_one_and_replaces_nothing() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    window.open(json!({"kind": "sample"})).unwrap();
    fs::write(home.path().join("taken.html"), "mine").unwrap();
    for (typed, saved) in [("Ames v. Bell", "Ames v. Bell.html"), ("draft.", "draft.html"), ("taken", "taken 2.html")] {
        window.picking(&home.path().join(typed)).ask("chooseDestination", json!({"kind": "template"})).unwrap();
        let wishes = json!({"kind": "template", "looseImages": false, "advice": false, "insist": false});
        window.ask("export", json!({"wishes": wishes})).unwrap();
        assert!(home.path().join(saved).is_file(), "{saved}");
    }
    assert_eq!(fs::read_to_string(home.path().join("taken.html")).unwrap(), "mine");
}

#[test]
fn a_starter_table_lists_the_folder_and_replaces_nothing() {
    let home = TempDir::new().unwrap();
    let (folder, window) = (sample_in(&home).join("authorities"), Window::start(home.path()));
    fs::write(folder.join("evidence.csv"), "mine").unwrap();
    window.picking(&folder).ask("saveStarterTable", json!({})).unwrap();
    assert_eq!(fs::read_to_string(folder.join("evidence.csv")).unwrap(), "mine");
    assert!(fs::read_to_string(folder.join("evidence 2.csv")).unwrap().contains("larkspur.pdf"));
}

#[test]
fn a_review_that_has_gone_stops_the_window_until_it_is_found_or_started_again() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    window.picking(&run).open(json!({"kind": "folder"})).unwrap();
    window.mark_unverifiable().unwrap();
    let (usual, elsewhere) = (run.join(matter::review::FILE_NAME), home.path().join("found.sqlite"));
    fs::rename(&usual, &elsewhere).unwrap();
    assert_eq!(window.ask("visit", json!({"id": INVENTED})).unwrap_err()["cure"], "find_review");

    let window = Window::start(home.path());
    assert_eq!(window.picking(&run).open(json!({"kind": "folder"})).unwrap_err()["cure"], "find_review");
    window.picking(&elsewhere).open(json!({"kind": "find_review"})).unwrap();
    assert_eq!(window.verdict(), "unverifiable");

    fs::remove_file(&elsewhere).unwrap();
    assert_eq!(window.picking(&run).open(json!({"kind": "folder"})).unwrap_err()["cure"], "find_review");
    window.open(json!({"kind": "new_review"})).unwrap();
    window.picking(&run).open(json!({"kind": "folder"})).unwrap();
    assert!(window.verdict().is_null() && usual.exists());
}

#[test]
fn a_matter_inside_one_whose_review_was_moved_has_its_own() {
    let home = TempDir::new().unwrap();
    let (outer, window) = (sample_in(&home), Window::start(home.path()));
    let inner = sample::unpack(&outer).unwrap();
    window.picking(&inner).open(json!({"kind": "folder"})).unwrap();
    window.mark_unverifiable().unwrap();
    window.picking(&outer.join("manifest.json")).open(json!({"kind": "file"})).unwrap();
    window.picking(&home.path().join("outer.sqlite")).ask("moveReview", json!({})).unwrap();

    window.picking(&inner).open(json!({"kind": "folder"})).unwrap();
    assert_eq!(window.verdict(), "unverifiable");
}

#[test]
fn a_damaged_settings_file_is_reported_and_left_as_it_is() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    let settings = home.path().join("config/settings.json");
    fs::write(&settings, r#"{"reviews": {"/matters/a": "/rev"#).unwrap();
    let refused = window.picking(&run).open(json!({"kind": "folder"})).unwrap_err();
    assert!(refused["message"].as_str().unwrap().contains("move it aside"), "{refused}");
    window.open(json!({"kind": "new_review"})).unwrap();
    let welcome = window.ask("prefer", json!({"preferences": {"reviewer": "Another"}})).unwrap();
    assert!(welcome["unsaved"].as_str().unwrap().contains("damaged"));
    window.desk.leave();
    assert!(fs::read_to_string(&settings).unwrap().ends_with("/rev"));
}

#[test]
fn a_citation_borrows_no_link_and_a_table_no_cite_check() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    let edit = |name: &str, change: &dyn Fn(&mut Value)| {
        let mut value: Value = serde_json::from_slice(&fs::read(run.join(name)).unwrap()).unwrap();
        change(&mut value);
        fs::write(run.join(name), value.to_string()).unwrap();
    };
    edit("manifest.json", &|manifest| {
        for authority in manifest["authorities"].as_array_mut().unwrap() {
            authority["contentIdentity"]["canonicalUrl"] = json!("https://example.org/another-case");
        }
    });
    edit("report/cite-check-results.json", &|results| {
        results["unitResults"][0]["citations"][0]["matched_source_id"] = json!("larkspur")
    });
    window.picking(&run).open(json!({"kind": "folder"})).unwrap();
    let invented = window.ask("citation", json!({"id": INVENTED})).unwrap();
    assert!(invented["link"].is_null() && window.ask("openLink", json!({"id": INVENTED})).is_err());
    assert!(invented["suggestedReason"].as_str().unwrap().starts_with("The cite-check reports: "));

    let table = home.path().join("evidence.csv");
    fs::write(&table, "citation,source,excerpt,url\nAmes,,a,https://example.org/a\n").unwrap();
    let id = window.picking(&table).open(json!({"kind": "file"})).unwrap()["overview"]["rows"][0]["id"].take();
    assert_eq!(
        window.ask("citation", json!({"id": id})).unwrap()["suggestedReason"],
        "No copy of the authority was supplied."
    );
}

#[test]
fn a_lost_review_is_sought_for_the_matter_on_the_desk_though_another_was_tried_since() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    window.picking(&run).open(json!({"kind": "folder"})).unwrap();
    window.mark_unverifiable().unwrap();
    let elsewhere = home.path().join("found.sqlite");
    fs::rename(run.join(matter::review::FILE_NAME), &elsewhere).unwrap();
    window.picking(&home.path().join("no matter")).open(json!({"kind": "folder"})).unwrap_err();
    window.picking(&elsewhere).open(json!({"kind": "again_finding_review"})).unwrap();
    window.open(json!({"kind": "again"})).unwrap();
    assert_eq!(window.verdict(), "unverifiable");

    fs::remove_file(&elsewhere).unwrap();
    window.picking(&home.path().join("no matter")).open(json!({"kind": "folder"})).unwrap_err();
    window.open(json!({"kind": "again_with_new_review"})).unwrap();
    assert!(window.verdict().is_null());
}

#[test]
fn an_overview_that_is_first_to_see_a_replaced_source_tells_the_window() {
    let home = TempDir::new().unwrap();
    let (run, window) = (sample_in(&home), Window::start(home.path()));
    let table = run.join("authorities/evidence.csv");
    fs::write(&table, "citation,source,excerpt\nAmes v. Bell,larkspur.pdf,Words\n").unwrap();
    let id = window.picking(&table).open(json!({"kind": "file"})).unwrap()["overview"]["rows"][0]["id"].take();
    let source_id = window.ask("citation", json!({"id": id})).unwrap()["sourceId"].take();
    window.ask("overview", json!({})).unwrap();
    assert_eq!(*lock(&window.stage.changes), 0);

    fs::write(run.join("authorities/larkspur.pdf"), "%PDF-1.4 another").unwrap();
    window.ask("overview", json!({})).unwrap();
    assert_eq!(*lock(&window.stage.changes), 1);
    assert_eq!(window.ask("source", json!({"sourceId": source_id})).unwrap_err()["cure"], "open_again");
}

#[test]
fn superseded_requests_are_still_answered() {
    let home = TempDir::new().unwrap();
    let window = Window::start(home.path());
    window.open(json!({"kind": "sample"})).unwrap();
    assert_eq!(window.ask("acceptAll", json!({"ids": []})).unwrap(), "Accepted 0 matches.");
    assert_eq!(window.mark_unverifiable().unwrap()["citation"]["verdict"]["notes"]["private"], "Ask the library");
}
