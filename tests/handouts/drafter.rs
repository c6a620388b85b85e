//! The marked brief and the table of fixes.

use super::support::{
    RunBuilder, annotations, docx_part, every_byte, evidence_id, pdf, pdf_from_streams, pdf_text, row,
};
use super::word::{Piece, commented, docx, pieces};
use super::*;

fn text(pieces: &[Piece], without: &str) -> String {
    pieces.iter().filter(|it| it.change.as_deref() != Some(without)).map(|it| it.text.as_str()).collect()
}

#[test]
fn a_word_brief_gets_comments_on_its_citations_and_changes_that_can_be_rejected() {
    let scratch = reviewed("brief.docx", docx(&PARAGRAPHS));
    let (marked, said) = export(&scratch, "run/brief.docx", "marked.docx", &[]);
    assert_has(&said, &["3 comments and 3 tracked changes."]);

    let original = scratch.root().join("brief.docx");
    let (before, after) = (pieces(&original), pieces(&marked));
    assert_eq!(text(&after, "ins"), text(&before, "ins"));
    let accepted = PARAGRAPHS
        .concat()
        .replace("good condition", "sound condition")
        .replace("at 13", "at 12")
        .replace("plainly", "arguably");
    assert_eq!(text(&after, "del"), accepted);
    assert_eq!(docx_part(&marked, "word/styles.xml"), docx_part(&original, "word/styles.xml"));

    let comments = commented(&marked);
    let on: Vec<_> = comments.iter().map(|(words, _)| words.as_str()).collect();
    assert_eq!(on, ["Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir. 2018)", "Id. at 13", "Id. at 11"]);
    assert_has(&comments[0].1, &["change “good” to “sound”", "Quotation differs"]);
    assert_has(&comments[2].1, &["Fix: change “plainly” to “arguably”", "Query from Test Reviewer: Too strong?"]);
    assert_lacks(&every_byte(&marked), &[PRIVATE]);
}

#[test]
fn a_fix_that_is_done_leaves_no_mark() {
    let scratch = reviewed("brief.docx", docx(&PARAGRAPHS));
    let id = citation_id(&scratch, "run/brief.docx", 2);
    scratch.citelight(&["fix", "run/brief.docx", &id, "--by", REVIEWER, "--done"]).exits(0);
    let (marked, said) = export(&scratch, "run/brief.docx", "marked.docx", &[]);
    assert_has(&said, &["3 comments and 2 tracked changes."]);
    assert_lacks(&docx_part(&marked, "word/comments.xml"), &["arguably"]);
}

#[test]
fn a_pinpoint_is_not_changed_for_words_that_a_later_sentence_quotes() {
    let paragraph = "The judgment stood. Ames v. Bellweather, 901 F.3d 10, 13 (1st Cir. 2018). The court said that “[t]he burden then shifts to the bailee.”";
    let scratch = brief("brief.docx", docx(&[paragraph]));
    let (marked, _) = export(&scratch, "run/brief.docx", "marked.docx", &[]);
    assert_eq!(text(&pieces(&marked), "del"), paragraph);
}

#[test]
fn a_pdf_brief_gets_pdf_comments() {
    let lines = [
        "The rule is old. “A bailee who receives goods in good condition must return",
        "them in the same condition.” Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir.",
        "2018). That is the end of the matter, as the court below should have seen.",
    ];
    let scratch = brief("brief.pdf", pdf(&["A cover sheet", &lines.join("\n")]));
    scratch
        .citelight(&["export", "run/brief.pdf", "--format", "marked", "--out", "marked.docx"])
        .exits(2)
        .says("a .pdf file");
    let (marked, _) = export(&scratch, "run/brief.pdf", "marked.pdf", &[]);
    assert_eq!(pdf_text(&marked), pdf_text(&scratch.root().join("brief.pdf")));
    let [comment] = &annotations(&marked)[..] else { panic!("not one comment") };
    assert_eq!((comment.page, comment.over.as_str()), (2, "Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir. 2018)."));
    assert_has(&comment.comment, &["change “good” to “sound”"]);
}

#[test]
fn a_cite_checks_own_word_file_is_marked_and_without_one_it_is_refused() {
    let sentence = "The rule is that “a landlord must repay the deposit within thirty days.” ash at p. 1.";
    let rule = "a landlord must return the deposit within thirty days";
    let mut run = RunBuilder::default()
        .authority("ash", "ash.pdf", pdf(&[&format!("So {rule}.")]))
        .unit(sentence, [row("ash", rule, "p. 1")]);
    run.write()
        .citelight(&["export", "run", "--format", "marked", "--out", "marked.docx"])
        .exits(1)
        .says("table of fixes");

    run.manifest["target"]["path"] = "input/brief.docx".into();
    let scratch = run.write();
    scratch.write("input/brief.docx", docx(&["Argument", sentence]));
    let (marked, _) = export(&scratch, "run", "marked.docx", &[]);
    assert_has(&text(&pieces(&marked), "del"), &[rule]);
    assert_eq!(commented(&marked)[0].0, "ash at p. 1");
}

#[test]
fn a_comment_repeats_no_hidden_word_and_one_in_the_brief_is_warned_of() {
    let page = "BT /F1 12 Tf 72 720 Td (The informant known as ) Tj 1 g (Nightjar) Tj 0 g ( was paid in town.) Tj ET";
    let sentence = "It says “The informant known as Nightjar was paid in town.” ash at p. 1.";
    let cited = row("ash", "The informant known as Nightjar was paid in town.", "p. 1");
    let mut run = RunBuilder::default().authority("ash", "ash.pdf", pdf_from_streams(&[page])).unit(sentence, [cited]);
    run.manifest["target"]["path"] = "input/brief.docx".into();
    let scratch = run.write();
    scratch.write("input/brief.docx", docx(&[sentence]));
    let fix = "Cut Nightjar; see /home/ann/clients/notes.docx";
    scratch.citelight(&["fix", "run", &evidence_id(1, 0), "--by", REVIEWER, "--text", fix]).exits(0);
    let (marked, said) = export(&scratch, "run", "marked.docx", &[]);
    assert_has(&said, &["The brief itself has words that a source hides"]);
    assert_has(&commented(&marked)[0].1, &["Fix: Cut [words withheld]; see [local path removed]"]);
    assert_lacks(&docx_part(&marked, "word/comments.xml"), &["Nightjar", "/home/ann"]);
}

#[test]
fn a_table_has_fixes_and_no_brief_to_mark() {
    let scratch = Scratch::default();
    scratch.write("ames.html", AMES);
    scratch.write(
        "evidence.csv",
        "citation,source,excerpt\nAmes,ames.html,A warehouse must insure every apple in its care\n",
    );
    scratch
        .citelight(&["export", "run", "--format", "marked", "--out", "marked.docx"])
        .exits(1)
        .says("A table has no brief");
    let (fixes, _) = export(&scratch, "run", "fixes.docx", &[]);
    assert_has(&text(&pieces(&fixes), ""), &["Row 2 of the table", "Excerpt not found in the source"]);
    assert_has(&pdf_text(&export(&scratch, "run", "signoff.pdf", &[]).0), &["Not ready to file", "evidence.csv"]);
}

#[test]
fn the_table_of_fixes_says_what_to_search_for_and_what_to_change() {
    let scratch = reviewed("brief.md", PARAGRAPHS.join("\n\n"));
    let (fixes, said) = export(&scratch, "run/brief.md", "fixes.docx", &[]);
    assert_has(&said, &["3 citations to attend to. 1 fix is open. 1 query is open."]);
    let xml = docx_part(&fixes, "word/document.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let words = |node: roxmltree::Node| {
        node.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect::<String>()
    };
    let cells = |row: roxmltree::Node| row.children().filter(|it| it.has_tag_name("tc")).map(words).collect::<Vec<_>>();
    let rows: Vec<_> = document.descendants().filter(|it| it.has_tag_name("tr")).map(cells).collect();
    assert_eq!(rows[0], ["No.", "Place", "Search for", "As written", "Change to", "Why"]);
    assert!(rows[1..].iter().all(|row| PARAGRAPHS.concat().matches(&row[2]).count() == 1), "{rows:?}");
    assert_has(&rows[1][4], &["in sound condition", "Citelight’s proposal"]);
    assert_has(&rows[2][4], &["Id. at 12"]);
    assert_has(&rows[3][4], &["arguably", "Fix by Test Reviewer"]);
    assert_has(&rows[3][5], &["Too strong?"]);
    assert_lacks(&every_byte(&fixes), &[PRIVATE]);
}

#[test]
fn no_export_is_taken_for_the_brief_or_an_authority_or_written_over_one() {
    let scratch = brief("brief.docx", docx(&PARAGRAPHS));
    let before = scratch.citelight(&["cites", "run", "--json"]).json();
    for (format, name) in [
        ("marked", "Marked brief.docx"),
        ("fixes", "Fixes.docx"),
        ("signoff", "Sign-off.pdf"),
        ("binder", "Ames v. Bellweather.pdf"),
    ] {
        scratch
            .citelight(&["export", "run", "--format", format, "--images", "all", "--out", &format!("run/{name}")])
            .exits(0);
    }
    assert_eq!(scratch.citelight(&["cites", "run", "--json"]).json(), before);
    std::fs::remove_file(scratch.root().join("cases/ames.html")).unwrap();
    let ames = &scratch.citelight(&["cites", "run", "--json"]).json()["authorities"][0];
    assert!(ames["source"].is_null() && ames["candidates"].as_array().unwrap().is_empty(), "{ames}");
    scratch
        .citelight(&["export", "run", "--format", "marked", "--out", "run/brief.docx", "--force"])
        .exits(2)
        .says("own files");
}
