//! Every way of hiding words, crossed with every route by which they could reach an export.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;
use support::{every_byte, pdf_from_streams};

use super::*;

const BEFORE: &str = "The informant known as";
const AFTER: &str = "was paid at the county office in town.";

/// Each gives a file in which the secret stands, unseen, between `BEFORE` and `AFTER`.
fn ways_of_hiding(secret: &str) -> Vec<(&'static str, Vec<u8>)> {
    let page = |style: &str, over: &str| {
        let line = format!(
            "({BEFORE}) Tj ET q BT /F1 12 Tf 204 680 Td {style} ({secret}) Tj ET Q BT /F1 12 Tf 330 680 Td ({AFTER}) Tj"
        );
        pdf_from_streams(&[format!("BT /F1 12 Tf 72 720 Td ({NOTICE}) Tj 0 -40 Td {line} ET {over}")])
    };
    let rtf = |style: &str| {
        let colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}";
        format!(r"{{\rtf1{colours}{NOTICE}\par {BEFORE} {{{style} {secret}}} {AFTER}\par}}").into_bytes()
    };
    let html = |style: &str| {
        format!("<p>{NOTICE}</p><p>{BEFORE} <span style='{style}'>{secret}</span> {AFTER}</p>").into_bytes()
    };
    vec![
        ("bar.pdf", page("", "0 g 202 675 126 17 re f")),
        ("white-box.pdf", page("", "1 g 202 675 126 17 re f")),
        ("white.pdf", page("1 g", "")),
        ("unpainted.pdf", page("3 Tr", "")),
        ("highlight.rtf", rtf(r"\highlight1")),
        ("white.rtf", rtf(r"\cf2")),
        ("vanished.rtf", rtf(r"\v")),
        ("fill.html", html("background:#000")),
        ("white.html", html("color:white")),
        ("undisplayed.html", html("display:none")),
    ]
}

/// One citation for each route.
fn routes(run: RunBuilder, name: &str, amount: &str) -> RunBuilder {
    let sentence = format!("{BEFORE} {name} {amount} {AFTER}");
    let cited = |excerpt: &str| row("sealed", excerpt, "passim");
    let plain = |field: &str, text: String| with(cited(NOTICE), Value::from_iter([(field, text)]));
    let mut run = run
        .unit("Word for word.", [cited(&sentence)])
        .unit("Nearly.", [cited(&sentence.replace("county", "city"))])
        .unit("Misspelled.", [cited(&sentence.replace(name, &format!("{name}e")))])
        .unit(
            "With a citation.",
            [cited(&format!("{sentence} Ames v. Bell, 1 Ald. 1, 3, 45 A.3d 678, 680 (Ald. App. 2020)"))],
        )
        .unit("In a few words.", [cited(&format!("Nobody denies that {name} took it."))])
        .unit("With no pinpoint.", [row("sealed", &sentence, "")])
        .unit("Across the gap.", [cited(&format!("{BEFORE} {AFTER}"))])
        .unit(&format!("It says “{sentence}” sealed at passim."), [cited(NOTICE)])
        .unit(&format!("It says “{BEFORE} [redacted] {AFTER}” sealed at passim."), [cited(AFTER)])
        .unit("In the claim.", [plain("proposition", sentence.clone())])
        .unit("A name alone.", [plain("proposition", format!("{}’s evidence was bought.", name.to_uppercase()))])
        .unit(
            "An amount alone.",
            [plain("severity_reason", format!("It omits the {} payment.", amount.replace(',', "")))],
        )
        .unit("In the advice.", [plain("recommended_changes", format!("Do not name {name}."))])
        .unit("In the title.", [plain("matched_citation", format!("In re {name}"))])
        .unit(
            "Under another source.",
            [with(row("cedar", NOTICE, "p. 1"), json!({"proposition": format!("{name} was served.")}))],
        );
    run.aggregate["notes"] = json!([format!("The file on {name} was hard to read.")]);
    run
}

#[test]
fn no_way_of_hiding_leaks_by_any_route() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[12; 32]);
    for way in 0..ways_of_hiding("").len() {
        let letters: String = (0..6).map(|_| char::from(b'a' + (random.next_u32() % 26) as u8)).collect();
        let (name, amount) =
            (format!("Q{letters}"), format!("${},{}", 10 + random.next_u32() % 90, 100 + random.next_u32() % 900));
        let (file_name, bytes) = ways_of_hiding(&format!("{name} {amount}")).swap_remove(way);
        let run =
            RunBuilder::default().authority("sealed", file_name, bytes).authority("cedar", "cedar.pdf", pdf(&[NOTICE]));
        let scratch = routes(run, &name, &amount).write();
        verdict(
            &scratch,
            10,
            "unverifiable",
            &["--reason", &format!("{name} is abroad."), "--client-note", &format!("Pay {amount}.")],
        );

        let ran = scratch.citelight(&["export", "run", "--out", "report.html", "--advice"]).exits(0);
        ran.says(&format!("Hidden words, which are withheld, were found in: {file_name}"));
        let report = fs::read_to_string(scratch.beside("report.html")).unwrap();
        scratch.citelight(&["capture", "run", "--out", "out"]).exits(0);
        let captures = fs::read_to_string(scratch.beside("out/captures.json")).unwrap();
        let fix = format!("{name} -> Somebody; do not mention {amount}");
        scratch.citelight(&["fix", "run", &evidence_id(8, 0), "--by", REVIEWER, "--text", &fix]).exits(0);
        let handouts =
            [("fixes", "fixes.docx"), ("signoff", "signoff.pdf"), ("binder", "binder.pdf")].map(|(format, name)| {
                scratch.citelight(&["export", "run", "--format", format, "--images", "all", "--out", name]).exits(0);
                // An object's place in a PDF is a number too, and may be any amount.
                every_byte(&scratch.beside(name))
                    .lines()
                    .filter(|line| !line.ends_with(" 00000 n "))
                    .collect::<String>()
            });
        for exported in
            [&report, &export(&scratch, "table.md", &["--format", "table"]), &captures].into_iter().chain(&handouts)
        {
            for secret in [&letters, &amount, &amount.replace(',', "")] {
                let at = exported.to_lowercase().find(secret.as_str());
                assert_eq!(at.map(|at| exported.get(at.saturating_sub(200)..at + 40)), None, "{file_name}");
            }
        }
        let around = report.split("<article").nth(9).unwrap();
        assert!(around.contains(&format!("{AFTER}</blockquote>")), "{file_name}: visible words are withheld: {around}");
    }
}

#[test]
fn the_excerpts_of_a_source_that_cannot_be_read_are_withheld() {
    let sentence = format!("{BEFORE} Nightjar {AFTER}");
    let cited = with(row("torn", &sentence, "p. 1"), json!({"proposition": "Nightjar was paid."}));
    let run = RunBuilder::default().authority("torn", "torn.pdf", "%PDF-1.4 and no more");
    let scratch = run.unit(&format!("It says “{sentence}” torn at p. 1."), [cited]).write();
    for format in ["html", "table"] {
        let exported = export(&scratch, "out", &["--format", format]);
        assert_has(&exported, &["Its source could not be read", "[words withheld] was paid."]);
        assert_lacks(&exported, &["Nightjar", "county"]);
    }
}

#[test]
fn a_redacted_name_that_one_excerpt_gives_is_withheld_from_every_citation() {
    let sealed = format!("{NOTICE}\n\n{BEFORE} ████████ {AFTER}");
    let other = with(row("sealed", NOTICE, "passim"), json!({"proposition": "Nightjar was served."}));
    let run = RunBuilder::default().authority("sealed", "sealed.txt", sealed);
    let run = run.unit("One.", [row("sealed", &format!("{BEFORE} Nightjar {AFTER}"), "passim")]).unit("Two.", [other]);
    assert_lacks(&export(&run.write(), "report.html", &[]), &["Nightjar"]);
}
