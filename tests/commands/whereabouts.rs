//! A review that cannot be found is never taken for an empty one.

use std::fs;

use matter::{Error, Verdict, Watch};

use crate::open_matter::{give, open};
use crate::review::verdict;
use crate::support::Scratch;
use crate::two_citations;

const REVIEW: &str = "run/citelight-review.sqlite";

fn export(run: &Scratch, flags: &[&str]) -> crate::Ran {
    run.citelight(&[&["export", "run", "--out", "report.html"], flags].concat())
}

#[test]
fn a_mistyped_or_empty_review_stops_an_export_and_warns_a_reader() {
    let run = two_citations().write();
    verdict(&run, 1, &["misrepresented", "--review", "mine.sqlite"]).exits(0).says("Started a new review");
    fs::write(run.beside(REVIEW), "").unwrap();
    for (flags, words) in [(&["--review", "mien.sqlite"][..], "no review at mien.sqlite"), (&[], "is empty")] {
        export(&run, flags).exits(2).says(words).says("--review");
        for reading in [&["check", "run"][..], &["quotes", "run"], &["capture", "run", "--out", "out", "--force"]] {
            run.citelight(&[reading, flags].concat()).exits(0).says(words);
        }
    }
    assert!(!run.beside("report.html").exists() && !run.beside("mien.sqlite").exists());
    export(&run, &["--review", "mine.sqlite"]).exits(0);
}

#[test]
fn a_review_that_goes_while_the_matter_is_open_is_not_started_again() {
    let run = two_citations().write();
    let matter = open(&run);
    let citation = &matter.contents().citations[0];
    give(&matter, citation, Verdict::Misrepresented).unwrap();
    let kept = fs::read(run.beside(REVIEW)).unwrap();
    fs::remove_file(run.beside(REVIEW)).unwrap();
    assert!(matter.export_preview(&Default::default(), &Watch::default()).unwrap_err().has_lost_review());
    assert!(give(&matter, citation, Verdict::Confirmed).unwrap_err().has_lost_review());
    assert!(!run.beside(REVIEW).exists());

    fs::write(run.beside(REVIEW), kept).unwrap();
    assert_eq!(give(&matter, citation, Verdict::Confirmed).unwrap(), 2);
}

#[test]
fn a_review_is_not_moved_onto_another() {
    let run = two_citations().write();
    verdict(&run, 2, &["irrelevant", "--review", "other.sqlite"]).exits(0);
    fs::write(run.beside("empty.sqlite"), "").unwrap();
    let matter = open(&run);
    let citation = &matter.contents().citations[0];
    give(&matter, citation, Verdict::Confirmed).unwrap();
    for name in ["other.sqlite", "empty.sqlite"] {
        let before = fs::read(run.beside(name)).unwrap();
        assert!(matches!(matter.use_review(&run.beside(name)), Err(Error::AnotherReview(_))));
        assert_eq!(fs::read(run.beside(name)).unwrap(), before);
    }
    assert!(matter.standing(citation).verdict.is_some());
}

/// Only Linux lets a test choose the settings folder.
#[cfg(target_os = "linux")]
#[test]
fn the_command_line_finds_a_review_that_the_window_moved() {
    let run = two_citations().write();
    verdict(&run, 1, &["misrepresented", "--review", "moved.sqlite"]).exits(0);
    let settings = run.beside("config/citelight/settings.json");
    fs::create_dir_all(settings.parent().unwrap()).unwrap();
    let moved = |root: &std::path::Path| {
        let reviews = serde_json::json!({"reviews": {root.canonicalize().unwrap().to_str().unwrap(): run.beside("moved.sqlite")}});
        fs::write(&settings, reviews.to_string()).unwrap();
    };
    let citelight = |args: &[&str]| {
        crate::Ran::from(run.command(args).env("XDG_CONFIG_HOME", run.beside("config")).output().unwrap())
    };
    let first_verdict = || citelight(&["check", "run", "--json"]).json()["items"][0]["verdict"].take();

    moved(&run.beside(""));
    assert!(first_verdict().is_null(), "the review of the folder above is another matter's");
    moved(&run.root());
    assert_eq!(first_verdict(), "misrepresented");

    fs::remove_file(run.beside("moved.sqlite")).unwrap();
    citelight(&["export", "run", "--out", "report.html"]).exits(2).says("is not there now");
    citelight(&["verdict", "run", &crate::support::evidence_id(1, 0), "confirmed", "--by", "R"]).exits(2);
    fs::write(&settings, "{\"reviews\": {").unwrap();
    citelight(&["export", "run", "--out", "report.html"]).exits(2).says("settings");
}
