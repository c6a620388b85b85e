//! The rules that only the window reaches, through a `Matter` in this process with the real binary as its workers.

// Written against release 0.1.0, whose functions must go on working.
#![allow(deprecated)]

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use matter::handoff::Currentness;
use matter::review::{CitatorCheck, Equivalence, PinKind};
use matter::{Accepted, Concern, Decision, Engine, Error, Item, Matter, Options, Outcome, Settings, Verdict, Watch};
use serde_json::json;

use crate::capture::capture;
use crate::review::verdict;
use crate::support::{RunBuilder, Scratch, pdf, row, unsupplied_row, with};
use crate::{NOTICE, RENT, REPEATED, authorities, check, each, two_citations};

pub const BY: &str = "Reviewer";
const ABSENT: &str = "No such sentence appears anywhere within this opinion.";

pub fn open(run: &Scratch) -> Matter {
    open_at(&run.root())
}

pub fn open_at(path: &std::path::Path) -> Matter {
    let settings = Settings { worker: Some(env!("CARGO_BIN_EXE_citelight").into()), ..Settings::default() };
    Matter::open(path, &Options::default(), Engine::new(settings)).unwrap()
}

fn items<const N: usize>(matter: &Matter) -> [&Item; N] {
    matter.run().items().iter().collect::<Vec<_>>().try_into().unwrap()
}

pub fn give(matter: &Matter, item: &matter::Citation, verdict: Verdict) -> Result<u32, Error> {
    matter.give_verdict(item, BY, Decision::new(verdict), &Watch::default()).map(|entry| entry.id)
}

#[track_caller]
pub fn is_refused<T>(result: Result<T, Error>, words: &str) {
    let error = result.err().unwrap();
    assert!(error.is_refusal() && error.to_string().contains(words), "{error}");
}

#[test]
fn what_needs_attention_is_ranked_worst_first() {
    let rows = [
        row("ames", NOTICE, "p. 1"),
        row("ames", &NOTICE.replace('’', "'"), "p. 1"),
        row("ames", NOTICE, "PDF p. 2"),
        row("ames", REPEATED, "Part II"),
        unsupplied_row("Dunn", "not_supplied_search_unavailable"),
        row("ames", &NOTICE.replace("must", "may"), "p. 1"),
        with(row("cole", RENT, "p. 1"), json!({"pincite_accuracy": "pincite_inaccurate"})),
        row("cole", ABSENT, "p. 1"),
        unsupplied_row("Eve", "not_supplied_not_found_potential_hallucination"),
    ];
    let run = authorities().unit("One.", rows).write();
    let matter = open(&run);
    let found = AtomicUsize::new(0);
    matter.seek_all(&Watch::default(), |_| _ = found.fetch_add(1, Ordering::Relaxed)).unwrap();
    assert_eq!(found.into_inner(), 7);

    use Concern::*;
    let worst = || matter.ranked().iter().map(|status| status.concerns[0].concern).collect::<Vec<_>>();
    let wanted = [
        PossiblyInvented,
        ExcerptNotInSource,
        SourceIssue,
        ExcerptDiffers,
        SourceNotSupplied,
        ExcerptRepeats,
        LocatorDisagrees,
        AwaitsAcceptance,
    ];
    assert_eq!(worst(), wanted);
    assert!(matter.ranked()[1].concerns[0].reason.starts_with("The cite-check passed this citation."));

    let [sound, typographic, _, repeated, ..] = items::<9>(&matter);
    matter.accept(&[typographic], BY, &Watch::default()).unwrap();
    let second = &matter.finding(repeated, &Watch::default()).unwrap().occurrences[1];
    assert_eq!(matter.pin_range(repeated, BY, second.start, second.end).unwrap().page, 2);
    give(&matter, sound, Verdict::CherryPicked).unwrap();
    assert_eq!(worst(), [&[TopTierVerdict], &wanted[..5], &[LocatorDisagrees]].concat());
    assert!(!matter.status(sound).needs_attention());
}

#[test]
fn matches_are_accepted_all_or_none_and_capture_honours_them() {
    let typographic = row("ames", &NOTICE.replace('’', "'"), "p. 1");
    let run = authorities()
        .unit("One.", [typographic.clone(), typographic.clone(), typographic, row("ames", ABSENT, "1")])
        .write();
    let matter = open(&run);
    let [first, second, _, absent] = items(&matter);
    is_refused(matter.accept(&[first, absent], BY, &Watch::default()), "no match that awaits");
    assert_eq!(matter.accept(&[first], BY, &Watch::default()).unwrap().len(), 1);
    assert_eq!(matter.accept(&[first, second], BY, &Watch::default()).unwrap().len(), 1);
    capture(&run, &[]).exits(0);
    let statuses = each(&run.json("out/captures.json")["captures"], "capture_status");
    assert_eq!(
        statuses,
        ["generated_from_matched_source", "generated_from_matched_source", "unavailable", "unavailable"]
    );
}

#[test]
fn a_judged_box_needs_a_statement_and_holds_up_a_verdict() {
    let mut builder = two_citations();
    builder.manifest["authorities"][1]["readability"] = json!("unreadable");
    let run = builder.write();
    let matter = open(&run);
    let [_, item] = items(&matter);
    let edges = [60.0, 50.0, 9_000.0, 90.0];
    is_refused(give(&matter, item, Verdict::Confirmed), "Highlight the passage");
    is_refused(matter.pin_box(item, BY, 1, edges, " "), "statement");
    is_refused(matter.pin_box(item, BY, 2, edges, "The rent."), "no page 2");
    is_refused(matter.pin_box(item, BY, 1, [700.0, 50.0, 800.0, 90.0], "The rent."), "off the page");

    let pin = matter.pin_box(item, BY, 1, edges, "The rent.").unwrap().id;
    let exhibit = matter.exhibit(item, Accepted::default(), &Watch::default()).unwrap();
    let record = &exhibit.pins[0].record;
    assert_eq!((exhibit.capture.finding.outcome, record.kind), (Outcome::NotAttempted, PinKind::Judged));
    assert!(record.images[0].caption.contains("judged") && record.images[0].highlights[0].right == 612.0);

    let verdict = give(&matter, item, Verdict::Confirmed).unwrap();
    is_refused(matter.undo(pin, BY), "to stand on");
    let undone = matter.undo(verdict, BY).unwrap().id;
    matter.undo(pin, BY).unwrap();
    is_refused(matter.undo(undone, BY), "to stand on");
    assert_eq!((matter.history(item).len(), matter.last_undoable(BY)), (4, None));
}

#[test]
fn a_near_miss_on_a_scan_is_pinned_in_its_recognised_words() {
    const WORDS: &str = "The question of sanctions is reserved for trial.";
    let scan = include_bytes!("../sample/authorities/order-scan.pdf");
    let near = row("order", &WORDS.replace("trial", "appeal"), "p. 1");
    let run = RunBuilder::default().authority("order", "order.pdf", scan).unit("One.", [near]).write();
    let matter = open(&run);
    let [item] = items(&matter);
    let finding = matter.finding(item, &Watch::default()).unwrap();
    let passage = &finding.near.as_ref().unwrap().passage;
    assert_eq!(matter.pin_range(item, BY, passage.start, passage.end).unwrap().words, WORDS);
    let exhibit = matter.exhibit(item, Accepted::default(), &Watch::default()).unwrap();
    assert_eq!(exhibit.pins[0].record.images[0].highlights.len(), passage.places[0].highlights.len());
}

#[test]
fn a_citator_check_changes_currentness_alone() {
    let run = two_citations().write();
    let matter = open(&run);
    let [item, other] = items(&matter);
    let on = |date: &str| CitatorCheck {
        service: "A citator".into(),
        date: date.parse().unwrap(),
        result: "Overruled".into(),
    };
    is_refused(matter.record_citator_check(item, BY, on("2999-01-01")), "future");
    matter.record_citator_check(item, BY, on("2024-03-01")).unwrap();
    assert_eq!(matter.status(other).currentness(), Currentness::NotEstablishedByCiteCheck);
    let printed = &check(&run).json()["items"][0];
    assert_eq!(
        [&printed["currentness"], &printed["citator_check"]["value"]["result"], &printed["support"]],
        ["citator_check_recorded", "Overruled", "verified_against_supplied_source"]
    );
}

#[test]
fn a_supplied_image_is_unverified_until_it_is_bound_to_a_matched_file() {
    let run =
        two_citations().unit("Three.", [unsupplied_row("Dunn", "not_supplied_confirmed_exists_elsewhere")]).write();
    let matter = open(&run);
    let [matched, _, unmatched] = items(&matter);
    let png = matter.exhibit(matched, Accepted::default(), &Watch::default()).unwrap().capture.pngs.remove(0);
    let [bound, unbound] = [matched, unmatched].map(|item| {
        matter.supply_image(item, BY, &png, "From the library's copy.").unwrap();
        let image = matter.standing(item).images.remove(0).image.value.file;
        matter.record_equivalence(item, BY, Equivalence { image, grounds: "Compared line by line.".into() })
    });
    bound.unwrap();
    is_refused(unbound, "no matched file");
    capture(&run, &[]).exits(0);
    let records = &run.json("out/captures.json")["captures"];
    let statuses = [0, 2].map(|item| each(&records[item]["supplied_images"], "capture_status").concat());
    assert_eq!(statuses, ["supplied_provenance_matched", "external_unverified"]);
}

#[test]
fn a_file_that_changes_while_open_is_refused_and_its_entries_lapse() {
    let run = two_citations().write();
    let matter = open(&run);
    let [_, item] = items(&matter);
    give(&matter, item, Verdict::Confirmed).unwrap();
    matter.permit(&[("cole", true), ("ames", false)], BY).unwrap();
    run.write("authorities/cole.pdf", pdf(&[RENT]));
    assert!(matter.permits("cole") && !matter.permits("ames"), "the same bytes saved again are no change");

    run.write("authorities/cole.pdf", pdf(&[&format!("{RENT}\nReversed.")]));
    is_refused(matter.source("cole"), "has changed");
    is_refused(give(&matter, item, Verdict::Irrelevant), "has changed");
    is_refused(matter.pin_box(item, BY, 1, [0.0, 0.0, 50.0, 50.0], "The rent."), "has changed");
    assert!(matter.exhibit(item, Accepted::default(), &Watch::default()).unwrap().capture.pngs.is_empty());
    assert!(matter.standing(item).stale_verdict.is_some() && !matter.permits("cole"));
    give(&open(&run), item, Verdict::Irrelevant).unwrap();
}

#[test]
fn a_cancelled_search_is_not_remembered() {
    let run = two_citations().write();
    let (matter, watch) = (open(&run), Watch::default());
    let [item, _] = items(&matter);
    watch.cancel();
    assert!(matches!(matter.seek_all(&watch, |_| ()), Err(Error::Cancelled)));
    assert!(matches!(matter.finding(item, &watch), Err(Error::Cancelled)));
    assert!(matter.known_finding(item).is_none());
}

#[test]
fn moving_the_review_takes_its_entries_along() {
    let run = two_citations().write();
    let matter = open(&run);
    let [first, second] = items(&matter);
    verdict(&run, 1, &["confirmed"]).exits(0);
    matter.refresh_review().unwrap();
    assert!(matter.standing(first).verdict.is_some());

    let before = fs::read(matter.review_path()).unwrap();
    matter.use_review(&run.beside("mine.sqlite")).unwrap();
    give(&matter, second, Verdict::Irrelevant).unwrap();
    assert!([first, second].iter().all(|item| matter.standing(item).verdict.is_some()));
    assert_eq!(fs::read(run.root().join("citelight-review.sqlite")).unwrap(), before);

    // A colleague's settings do not say where it went.
    let export =
        |flags: &[&str]| run.citelight(&[&["export", "run", "--out", "report.html", "--force"], flags].concat());
    export(&[]).exits(2).says("may lack later verdicts");
    verdict(&run, 2, &["confirmed"]).exits(2);
    export(&["--review", "mine.sqlite"]).exits(0);
    fs::remove_file(run.root().join("citelight-review.moved")).unwrap();
    export(&[]).exits(0);
}

#[test]
fn a_table_that_was_saved_meanwhile_is_not_signed_off_under_its_new_digest() {
    let run = Scratch::default();
    run.write("cole.pdf", crate::support::pdf(&[crate::RENT]));
    run.write("evidence.csv", "citation,source,excerpt\nCole,cole.pdf,Rent falls due");
    let matter = open(&run);
    let options = matter::ExportOptions { format: matter::ExportFormat::Signoff, ..Default::default() };
    let export = || matter.export(&run.beside("signoff.pdf"), matter::Existing::Replace, &options, &Watch::default());
    export().unwrap();
    run.write("evidence.csv", "citation,source,excerpt\nCole,cole.pdf,Rent never falls due");
    assert!(export().unwrap_err().to_string().contains("have changed since it was opened"));
}

#[test]
fn a_folder_that_is_out_of_reach_is_not_forgotten_when_another_is_added() {
    let run = Scratch::default();
    run.write("brief.md", "Rent is monthly. Cole v. Dunn, 902 F.3d 1 (1st Cir. 2018).");
    let [share, other] = ["share", "other"].map(|name| run.root().join("cases").join(name));
    for folder in [&share, &other] {
        fs::create_dir_all(folder).unwrap();
    }
    open(&run).remember_folders(std::slice::from_ref(&share), "Reviewer").unwrap();
    fs::remove_dir(&share).unwrap();
    open(&run).add_folders(&[other], "Reviewer").unwrap();
    fs::create_dir(&share).unwrap();
    assert!(open(&run).folders().iter().any(|folder| folder.ends_with("cases/share")));
}
