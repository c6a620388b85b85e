//! A brief by itself, from draft to draft, through the real binary. Every case here is fictional.

#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod audit;
mod drafts;
mod durability;
mod edits;
mod entries;
mod redrafting;

use serde_json::{Value, json};
use support::{Ran, Scratch, pdf, pdf_from_streams};

const AMES: &str =
    "<h1>Ames v. Bellweather</h1><p>901 F.3d 10 (2018)</p><p>United States Court of Appeals, First Circuit.</p>
    <p>Decided March 2, 2018.</p><p>Corbel, Circuit Judge.</p>
    <p>This appeal concerns a warehouse and the apples that were stored in it over one winter.</p>
    <p>*11 A bailee who receives goods in sound condition must return them in the same condition.</p>
    <p>*12 The burden then shifts to the bailee, who is best placed to explain the loss.</p>
    <p>*13 The judgment of the district court is affirmed.</p>
    <p>Dunmore, Circuit Judge, dissenting.</p><p>*14 A warehouse is not an insurer of everything under its roof.</p>";
const FULL: &str = "Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir. 2018).";
const RULE: &str = "“A bailee who receives goods in sound condition must return them in the same condition.”";

fn matter(brief: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("cases/download.html", AMES);
    scratch.write("brief.md", format!("# Argument\n\n{brief}\n"));
    scratch
}

fn cites(scratch: &Scratch) -> Ran {
    scratch.citelight(&["cites", "run/brief.md", "--json"])
}

const BRIEF: &str = "run/brief.md";
const BY: &str = "Reviewer";

/// Runs a command that stores an entry on the citation at this place.
fn enter(scratch: &Scratch, command: &str, (run, place): (&str, usize), rest: &[&str]) -> Ran {
    let id = check(scratch, run)["items"][place]["evidence_id"].as_str().unwrap().to_owned();
    scratch.citelight(&[&[command, run, &id], rest, &["--by", BY]].concat())
}

fn check(scratch: &Scratch, run: &str) -> Value {
    scratch.citelight(&["check", run, "--json"]).exits(0).json()
}

/// One key of every item.
fn each(check: &Value, key: &str) -> Value {
    check["items"].as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn concerns(item: &Value) -> Value {
    let open = item["concerns"].as_array().unwrap().iter().filter(|it| it["gravity"] != "settled");
    open.map(|it| it["concern"].clone()).collect()
}

fn open(path: &std::path::Path) -> matter::Matter {
    let settings = matter::Settings { worker: Some(env!("CARGO_BIN_EXE_citelight").into()), ..Default::default() };
    matter::Matter::open(path, &Default::default(), matter::Engine::new(settings)).unwrap()
}

/// Of each quotation: its outcome, whether its pinpoint agrees, and the kinds of its flags.
fn quotations(check: &Value) -> Value {
    let all = check["citations"].as_array().unwrap().iter().flat_map(|it| it["quotations"].as_array().unwrap());
    let kinds = |it: &Value| it["flags"].as_array().unwrap().iter().map(|flag| flag["kind"].clone()).collect::<Value>();
    all.map(|it| json!([it["outcome"], it["pinpoint_agrees"], kinds(it)])).collect()
}

#[test]
fn a_sound_brief_passes() {
    let brief = format!("The rule is old. {RULE} {FULL} So “[t]he burden then shifts to the bailee.” Id. at 12.");
    let check = cites(&matter(&brief)).exits(0).json();
    assert_eq!(quotations(&check), json!([["match", true, []], ["altered", true, []]]));
    let authority = &check["authorities"][0];
    assert_eq!(authority["cites"], json!(["901 F.3d 10"]));
    assert_eq!((&authority["source"], &authority["matched_by"]), (&json!("cases/download.html"), &json!("citation")));
    assert!(check["citations"][1]["sentence"].as_str().unwrap().contains("burden then shifts"));
}

#[test]
fn each_fault_is_named() {
    for (sentence, exit, expected) in [
        ("“The burden then returns to the bailee, who is best placed.” Id. at 12.", 1, json!(["mismatch", true, []])),
        ("“The burden then shifts to the bailee.” Id. at 11.", 1, json!(["match", false, ["wrong_pinpoint"]])),
        ("“A warehouse is not an insurer of everything.” Id. at 14.", 0, json!(["match", true, ["whose_words"]])),
        (
            "“A warehouse is not an insurer of everything.” Id. at 14 (Dunmore, J., dissenting).",
            0,
            json!(["match", true, []]),
        ),
        (
            "“Nobody has supplied these words at all.” Cole v. Dunn, 902 F.3d 1, 2 (1st Cir. 2018).",
            0,
            json!(["unresolved", null, []]),
        ),
    ] {
        let check = cites(&matter(&format!("{RULE} {FULL} {sentence}"))).exits(exit).json();
        assert_eq!(quotations(&check)[1], expected, "{sentence}");
    }
}

#[test]
fn what_the_brief_does_not_claim_is_not_held_against_it() {
    for (sentence, expected) in [
        ("The dissent said that “[a] warehouse is not an insurer.” Id. at 14.", json!(["altered", true, []])),
        (
            "It spoke of “the bailee, who is best placed to explain.” That was new. It affirmed. Id. at 13.",
            json!(["match", null, ["pinpoint_unchecked"]]),
        ),
        ("“Apples keep well in a cold cellar.” Id. at 19 (Elm, J., concurring).", json!(["unresolved", null, []])),
        (
            "\n\n“The burden then shifts to the bailee\n\n“who is best placed to explain the loss.” Id. at 12.",
            json!(["match", true, []]),
        ),
        (
            "“‘The burden then shifts to the bailee.’” Post, at 3 (quoting Ames, 901 F.3d at 12).",
            json!(["match", true, []]),
        ),
    ] {
        let check = cites(&matter(&format!("{RULE} {FULL} {sentence}"))).exits(0).json();
        assert_eq!(quotations(&check)[1], expected, "{sentence}");
    }
}

#[test]
fn the_occurrence_at_the_pinpoint_is_meant_though_another_is_closer() {
    let scratch = matter(&format!("{RULE} {FULL} So “[t]he burden then shifts to the bailee.” Id. at 12."));
    let filler = "Apples rot in any event. ".repeat(20);
    scratch.write(
        "cases/download.html",
        format!("{AMES}<p>{filler} They say “[t]he burden then shifts to the bailee.”</p>"),
    );
    assert_eq!(quotations(&cites(&scratch).exits(0).json())[1], json!(["altered", true, []]));
}

#[test]
fn one_authority_is_found_among_two_thousand_files() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    for number in 1..2000 {
        // Files that cannot be opened cost no layout, which keeps the test quick.
        scratch
            .write(&format!("cases/{number}.pdf"), if number % 100 == 0 { pdf(&["A lease."]) } else { "%PDF-".into() });
    }
    assert_eq!(quotations(&cites(&scratch).exits(0).json()), json!([["match", true, []]]));
}

#[test]
fn a_page_that_the_file_does_not_reach_is_wrong() {
    let printed =
        matter(&format!("So held. {FULL} And again. Id. at 41.")).citelight(&["cites", "run/brief.md"]).exits(1);
    assert!(printed.stdout.contains("The brief cites 41; the file ends at 14."), "{}", printed.stdout);
}

#[test]
fn another_name_on_a_real_citation_gets_no_source() {
    let check = cites(&matter(&format!("{RULE} Quill v. Tarrow, 901 F.3d 10, 11 (1st Cir. 2018)."))).exits(1).json();
    assert_eq!(
        (&check["authorities"][0]["source"], &check["authorities"][0]["differs"]),
        (&json!(null), &json!(["name"]))
    );
    assert_eq!(quotations(&check), json!([["unresolved", null, []]]));
}

#[test]
fn the_plain_form_ends_with_the_authorities_to_pull() {
    let scratch = matter(&format!("So held. {FULL} See also Cole v. Dunn, 902 F.3d 1 (1st Cir. 2018)."));
    let printed = scratch.citelight(&["cites", "run/brief.md"]).exits(0).stdout;
    assert!(printed.contains("2 citations of 2 authorities: 1 supplied, 1 to pull."), "{printed}");
    assert!(printed.ends_with("To pull:\n  Cole v. Dunn, 902 F.3d 1\n"), "{printed}");
}

#[test]
fn authorities_may_be_in_another_folder() {
    let scratch = matter("");
    std::fs::write(scratch.beside("brief.txt"), format!("{RULE} {FULL}")).unwrap();
    let check = scratch.citelight(&["cites", "brief.txt", "--authorities", "run/cases", "--json"]).exits(0).json();
    assert_eq!(quotations(&check), json!([["match", true, []]]));
}

#[test]
fn the_folders_of_authorities_are_remembered() {
    let scratch = Scratch::default();
    scratch.write("cases/download.html", AMES);
    scratch.write("drafts/brief.md", format!("{RULE} {FULL}"));
    let source = |flags: &[&str]| {
        scratch.citelight(&[&["cites", "run/drafts/brief.md", "--json"], flags].concat()).json()["authorities"][0]["source"].take()
    };
    assert_eq!(
        [source(&[]).is_null(), source(&["--authorities", "run/cases"]).is_null(), source(&[]).is_null()],
        [true, false, false]
    );
    std::fs::remove_dir_all(scratch.beside("run/cases")).unwrap();
    scratch.citelight(&["cites", "run/drafts/brief.md"]).exits(0).says("\"cases\" is not there");
}

#[test]
fn a_folder_opens_its_brief_or_asks_which() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    scratch.write("901 F.3d 10.html", AMES);
    let checked = check(&scratch, "run");
    assert_eq!((&checked["coverage"], each(&checked, "support")), (&json!("not_assessed"), json!(["user_supplied"])));
    scratch.write("reply.md", FULL);
    scratch.citelight(&["check", "run"]).exits(2).says("brief.md, reply.md");
}

#[test]
fn a_located_quotation_is_captured_and_nothing_speaks_of_a_cite_check() {
    let scratch = matter(&format!("{RULE} {FULL} The burden moves. Id. at 12."));
    scratch.citelight(&["capture", BRIEF, "--out", "out"]).exits(0);
    let captures = scratch.json("out/captures.json")["captures"].take();
    assert_eq!(
        [&captures[0]["capture_status"], &captures[1]["capture_status"]],
        ["generated_from_matched_source", "unavailable"]
    );
    assert!(captures[0]["source_words"].as_str().unwrap().starts_with("A bailee who receives goods"));
    scratch.citelight(&["verify", "out", "--run", BRIEF]).exits(0);
    let printed = scratch.citelight(&["check", BRIEF]).exits(0).stdout;
    assert!(!printed.contains("cite-check") && !printed.contains("table"), "{printed}");
}

#[test]
fn what_cannot_be_checked_says_why() {
    let scratch = matter("");
    scratch.write("letter.pdf", pdf(&["We write about the rent, which is late again."]));
    assert!(scratch.citelight(&["cites", "run/letter.pdf"]).exits(0).stdout.contains("No citation was found"));
    scratch
        .write("scan.pdf", pdf_from_streams(&["q 612 0 0 792 0 0 cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID FF> EI Q"]));
    let key = "00".repeat(32);
    let lock = format!("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >> /ID [<01> <01>] /Root");
    scratch.write("locked.pdf", String::from_utf8_lossy(&pdf(&[FULL])).replace("/Root", &lock));
    scratch.write("torn.pdf", "%PDF-1.4 and no more");
    for (path, words) in [
        ("run/scan.pdf", "It is a scan"),
        ("run/locked.pdf", "password"),
        ("run/torn.pdf", "damaged"),
        ("run/cases/none.docx", "missing"),
    ] {
        scratch.citelight(&["cites", path]).exits(2).says(words);
    }
}

#[test]
fn a_scan_that_matches_nothing_is_named_while_an_authority_is_still_to_pull() {
    let scratch = Scratch::default();
    scratch.write("brief.md", "The rule is old. Ash v. Oak, 901 F.3d 1, 2 (9th Cir. 2018).");
    let scan = pdf_from_streams(&["q 612 0 0 792 0 0 cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID FF> EI Q"]);
    scratch.write("cases/0001.pdf", scan);
    let warnings = || scratch.citelight(&["cites", "run/brief.md", "--json"]).json()["warnings"].to_string();
    assert!(warnings().contains("1 scan was passed over, having no text to match: cases/0001.pdf."), "{}", warnings());
    scratch.write("cases/ash.txt", "Ash v. Oak, 901 F.3d 1 (9th Cir. 2018)\n\nThe rule is old.");
    assert_eq!(warnings(), "[]");
}
