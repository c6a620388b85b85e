use support::pdf_from_streams;

use super::*;

const FORMATS: [&str; 3] = ["html", "table", "template"];

#[test]
fn no_export_has_a_path_a_private_note_or_the_briefs_text() {
    let paths = [
        r"C:\Users\SECRET One\My Cases\a b.pdf",
        r"\\SECRET\share\a.docx",
        "/home/SECRET/a b/c.pdf",
        "~/SECRET/a.txt",
        "file:///SECRET/a.pdf",
        "authorities/SECRET folder/Gum v. Holly.pdf",
    ];
    let text = format!("See {} and/or 12/25/2026.", paths.join("; "));
    let everywhere = ["proposition", "matched_citation", "citation_as_written_in_unit", "existence_check_notes"];
    let everywhere =
        everywhere.into_iter().chain(["recommended_changes", "severity_reason", "source_excerpt", "source_locator"]);
    let leaky = with(row("gum", "", ""), everywhere.map(|field| (field, text.as_str())).collect());
    let mut run = matter()
        .authority("gum", "SECRET folder/Gum v. Holly.pdf", pdf(&[NOTICE]))
        .unit("SECRET strategy of the brief.", [leaky, row("gum", NOTICE, &text)])
        .unchecked_unit("SECRET unchecked passage.");
    run.manifest["authorities"][2]["filename"] = json!(r"D:\SECRET\Gum v. Holly.pdf");
    run.manifest["authorities"][2]["notes"] = json!([text]);
    run.manifest["authorities"][2]["contentIdentity"] =
        json!({"caseName": text, "court": text, "canonicalUrl": paths[4]});
    run.manifest["limitations"] = json!([text]);
    run.aggregate["notes"] = json!([text]);
    run.aggregate["limitations"] = json!([{"code": "x", "message": text, "unitId": "P0004", "citationIndex": 0}]);
    run.aggregate["target"] = json!({"displayName": text, "tribunal": text, "path": "input/brief.md"});
    run.aggregate["execution"] = json!({"receipt": "SECRET"});
    let scratch = run.write();
    let root = scratch.root().display().to_string();
    let client_note = format!("{text} Also {root}.");
    verdict(&scratch, 4, "unverifiable", &["--note", "SECRET worry", "--reason", &text, "--client-note", &client_note]);

    for is_valid in [true, false] {
        for format in FORMATS {
            let flags = ["--format", format, "--images", "none", "--advice", "--allow-invalid", "--firm", &text];
            let exported = export(&scratch, "out", &flags);
            assert_lacks(&exported, &["SECRET", "authorities/", "input/brief", "My Cases", &root]);
            assert_eq!(exported.contains("[local path removed] and/or 12/25/2026."), format != "template", "{format}");
        }
        if is_valid {
            fs::remove_dir_all(scratch.root().join("authorities")).unwrap();
        }
    }
}

#[test]
fn words_under_a_redaction_are_in_no_export() {
    let hidden = "The informant known as Nightjar lives above the bakery on Quay Street";
    let page = format!("BT /F1 12 Tf 72 720 Td ({NOTICE}) Tj 0 -40 Td ({hidden}) Tj ET 0 g 60 670 500 26 re f");
    let repeats = json!({"proposition": hidden.to_uppercase(), "recommended_changes": "Do not name Nightjar."});
    let in_part = json!({"severity_reason": "It says that Nightjar lives above the bakery on Quay."});
    let nearly = hidden.replace("bakery", "brewery");
    let cases = [
        ("Cited.".to_owned(), with(row("sealed", hidden, "p. 1"), repeats)),
        ("Cited, and repeated in part.".to_owned(), with(row("sealed", hidden, "p. 1"), in_part)),
        ("Cited without a locator.".to_owned(), row("sealed", hidden, "")),
        ("Cited inexactly.".to_owned(), row("sealed", &nearly, "p. 1")),
        (format!("It says “{hidden}.” sealed at p. 1."), row("sealed", NOTICE, "p. 1")),
        (format!("It says “{nearly}.” sealed at p. 1."), row("sealed", NOTICE, "p. 1")),
    ];
    for (brief, row) in cases {
        let run = RunBuilder::default().authority("sealed", "sealed.pdf", pdf_from_streams(&[&page]));
        let scratch = run.unit(&brief, [row]).write();
        for format in ["html", "table"] {
            let exported = export(&scratch, "out", &["--format", format, "--advice"]).to_lowercase();
            assert!(!exported.contains("nightjar") && !exported.contains("bakery"), "{format}: {brief}");
            assert!(format == "table" || exported.contains("words are withheld") || exported.contains("redaction"));
        }
    }
}

#[test]
fn words_blacked_out_in_a_word_processor_are_in_no_export_or_image() {
    let file = r"{\rtf1{\colortbl;\red0\green0\blue0;}The informant known as {\highlight1 Nightjar} lives in town.\par
        {\highlight1 She keeps the bakery on Quay Street.}\par Costs follow the event.}";
    let excerpts = [
        "The informant known as Nightjar lives in town.",
        "She keeps the bakery on Quay Street.",
        "The informant known as lives in town.",
        "Costs follow the event.",
    ];
    let run = RunBuilder::default().authority("sealed", "sealed.rtf", file);
    let scratch = run.unit("Cited.", excerpts.map(|excerpt| row("sealed", excerpt, "passim"))).write();
    let html = export(&scratch, "report.html", &["--images", "all"]);
    assert_eq!((images(&html), html.matches("Excerpt withheld").count()), (1, 3));
    assert_lacks(&(html + &export(&scratch, "t.md", &["--format", "table"])), &["Nightjar", "bakery"]);
}

#[test]
fn two_runs_give_one_template() {
    let (one, other) = (matter().write(), RunBuilder::default().unchecked_unit("Another brief.").write());
    verdict(&one, 1, "confirmed", &["--client-note", "A note."]);
    let template = export(&one, "t.html", &["--format", "template", "--images", "all", "--firm", "Test Firm"]);
    assert_eq!(template, export(&other, "t.html", &["--format", "template"]));
    assert_has(&template, &["[Name of the brief]", "[What the brief claims]"]);
    assert_lacks(&template, &["<img", "base64", "http:", "https:", "ccv2", "SHA-256"]);
}
