use matter::{Concern, Engine, Matter, Options, Settings, Watch};
use serde_json::{Value, json};

use crate::support::{RunBuilder, Scratch, pdf, row, unsupplied_row, with};
use crate::{PAGES, pdf_with_white_words, scan};

/// A row that the cite-check passed, quotation and all. It has no excerpt, as the check needs none.
fn cites(source_id: &str, written: &str) -> Value {
    let changes = json!({"citation_as_written_in_unit": written, "accuracy_of_direct_quotation": "quotation_confirmed_accurate_and_fair"});
    with(row(source_id, "", "1"), changes)
}

fn marlow() -> RunBuilder {
    RunBuilder::default().authority("marlow", "marlow.pdf", pdf(&PAGES))
}

fn misquoting_brief() -> Scratch {
    let rows = ["Marlow v. Quay, at 1", "Id.", "Id."].map(|written| cites("marlow", written));
    let first = "“[T]he warrant rule . . . applies to *every* moored vessel.” *Marlow v. Quay*, at 1. An owner “may refuse a \
        survey of the hull.” *Id.* Officers may “prevent the possible loss of cargo.” *Id.*";
    marlow()
        .unit(first, rows)
        .unit(
            "So the rule “does . . . apply to a raft.” *Id.* It is old. *Id.* at 2.",
            [cites("marlow", "Id."), row("marlow", "", "2")],
        )
        .unit(
            "A raft “is a vessel in law.” Keel v. Oar.",
            [unsupplied_row("Keel v. Oar", "not_supplied_not_found_potential_hallucination")],
        )
        .unchecked_unit("He said “we will board at dawn.”")
        .write()
}

fn column<'a>(output: &'a Value, key: &str) -> Vec<&'a Value> {
    output["items"].as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn gives_each_row_its_outcome_and_place_and_changes_no_label() {
    let run = misquoting_brief();
    let labels = run.citelight(&["check", "run", "--json"]).json();
    let output = run.citelight(&["quotes", "run", "--json"]).exits(1).json();
    assert_eq!(output["schema_version"], "citelight.quotes.v1");
    assert_eq!(column(&output, "outcome"), ["altered", "match", "mismatch", "mismatch", "none", "unresolved"]);
    assert_eq!(column(&output, "cut_short"), [false, true, false, false, false, false]);
    assert_eq!(column(&output, "evidence_id"), column(&labels, "evidence_id"));
    let places = output["items"][1]["quotations"][0]["passage"]["places"].as_array().unwrap();
    assert_eq!(places.iter().map(|place| &place["page"]).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(output["unpaired"][0]["quote"], "we will board at dawn.");
    assert_eq!(run.citelight(&["check", "run", "--json"]).json(), labels);
}

#[test]
fn the_redline_reads_without_colour() {
    let printed = misquoting_brief().citelight(&["quotes", "run"]).exits(1).stdout;
    let lines = [
        "Brief:  prevent the >>possible<< loss of cargo",
        "Source: prevent the >>imminent<< loss of cargo",
        "“. . .” stands for “not”",
        "goes on: “but only in writing.”",
        "6 quotations: 2 mismatched, 2 not checked, 1 with marked changes, 1 matched. Cut short: 1.",
    ];
    for line in lines {
        assert!(printed.contains(line), "wanted {line:?} in {printed}");
    }
    assert!(!printed.contains('\u{1b}'));
}

#[test]
#[allow(deprecated)]
fn a_misquotation_needs_attention_just_after_an_invented_case() {
    let run = misquoting_brief();
    let engine = Engine::new(Settings { worker: Some(env!("CARGO_BIN_EXE_citelight").into()), ..Settings::default() });
    let matter = Matter::open(&run.root(), &Options::default(), engine).unwrap();
    let (items, watch) = (matter.run().items(), Watch::default());
    let alone = matter.quotations_of(&items[2], &watch).unwrap();
    assert!(matter.known_quotations(&items[3]).is_none());
    assert_eq!(json!(matter.check_quotations(&watch).unwrap().items[2]), json!(alone));
    let worst: Vec<_> = matter.ranked().iter().take(3).map(|it| (it.item.id.clone(), it.concerns[0].concern)).collect();
    let expected = [(5, Concern::PossiblyInvented), (2, Concern::Misquoted), (3, Concern::Misquoted)];
    assert_eq!(worst, expected.map(|(index, concern)| (items[index].id.clone(), concern)));
    assert!(matter.status(&items[1]).concerns.iter().any(|it| it.concern == Concern::QuotationCutShort));
}

#[test]
fn ocr_settles_a_quotation_from_a_scan_unless_it_is_a_near_miss() {
    let quotes = [
        "[t]he defendant received written notice . . . before the records were erased",
        "the defendant received timely notice of the claim",
        "a raft becomes a vessel when it floats",
    ];
    let run =
        RunBuilder::default().authority("order", "order.pdf", include_bytes!("../sample/authorities/order-scan.pdf"));
    let run = quotes.iter().fold(run, |run, quote| run.unit(&format!("“{quote}.” Order."), [cites("order", "Order")]));
    let output = run.write().citelight(&["quotes", "run", "--json"]).exits(1).json();
    assert_eq!(column(&output, "outcome"), ["altered", "unresolved", "mismatch"]);
}

#[test]
fn a_faithful_brief_passes() {
    let run = marlow().unit("It \"applies to every moored vessel.\" Marlow.", [cites("marlow", "Marlow")]).write();
    assert_eq!(column(&run.citelight(&["quotes", "run", "--json"]).exits(0).json(), "outcome"), ["match"]);
}

#[test]
fn white_words_are_never_matched_or_shown() {
    let run = RunBuilder::default()
        .authority("order", "order.pdf", pdf_with_white_words())
        .unit("“The owner shall pay nine thousand” Order.", [cites("order", "Order")])
        .unit("“The owner shall pay ten thousand crowns by Friday.” Order.", [cites("order", "Order")])
        .write();
    let output = run.citelight(&["quotes", "run", "--json"]).exits(0).json();
    assert_eq!(column(&output, "outcome"), ["unresolved", "unresolved"]);
    assert!(!output["items"][0].to_string().contains("crowns") && !output["items"][1].to_string().contains("nine"));
}

#[test]
fn a_source_that_cannot_be_read_leaves_its_quotations_unresolved() {
    let run = marlow()
        .authority("scan", "scan.pdf", scan())
        .authority("broken", "broken.pdf", "%PDF-1.4 and no more")
        .unit("“The owner shall pay in full.” Scan.", [cites("scan", "Scan")])
        .unit("“The owner shall pay in full.” Broken.", [cites("broken", "Broken")])
        .unit("It “applies to every moored vessel.” Marlow.", [cites("marlow", "Marlow")])
        .write();
    let output = run.citelight(&["quotes", "run", "--json", "--tesseract", "not-installed"]).exits(0).json();
    assert_eq!(column(&output, "outcome"), ["unresolved", "unresolved", "match"]);
}
