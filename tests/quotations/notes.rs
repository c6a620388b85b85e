use serde_json::json;

use crate::support::{Scratch, pdf};
use crate::{PAGES, pdf_with_white_words};

const SOURCE: &str = "# Marlow v. Quay\n\nThe rule applies to *every*\nmoored vessel, and the owner’s launch.\n";

fn with_note(note: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("sources/marlow.md", SOURCE);
    scratch.write("sources/Marlow slip op.pdf", pdf(&PAGES));
    scratch.write("sources/white.pdf", pdf_with_white_words());
    scratch.write("notes/a.md", note);
    scratch
}

#[test]
fn checks_any_kind_of_source_and_fails_with_the_place_and_the_difference() {
    let scratch = with_note(
        "\u{feff}# Notes\r\n\r\n\
         It \"applies to every moored vessel, and the owner's launch\" ([Marlow v. Quay](../sources/marlow.md), verbatim).\r\n\r\n\
         > An owner may refuse a survey of the hull\r\n> ([Marlow](../sources/Marlow%20slip%20op.pdf#page=1), verbatim)\r\n\r\n\
         Yet \"The rule applies to each moored vessel\" ([Marlow](/sources/marlow.md), verbatim).\r\n",
    );
    let output = scratch.citelight(&["notes", "run/notes", "--root", "run", "--json"]).exits(1).json();
    assert_eq!(output["summary"], json!({"match": 2, "mismatch": 1, "unresolved": 0}));
    assert_eq!(output["results"][1]["source"], "sources/Marlow slip op.pdf");
    let printed = scratch.citelight(&["notes", "run/notes/a.md"]).exits(0).stdout;
    assert!(printed.contains("a.md:8: warning: unresolved"), "{printed}");
    let printed = scratch.citelight(&["notes", "run/notes/a.md", "--root", "run"]).exits(1).stdout;
    for line in [
        "run/notes/a.md:8: error: mismatch (sources/marlow.md)",
        "applies to >>each<< moored",
        "applies to >>every<< moored",
    ] {
        assert!(printed.contains(line), "wanted {line:?} in {printed}");
    }
}

#[test]
fn an_unresolved_marker_is_counted_but_warns_only_beside_a_checked_one() {
    let scratch = with_note(
        "He copied it verbatim.\n\nSee [gone](../sources/gone.md), [here](#top) and [there](https://example.org/x).",
    );
    scratch.write(
        "notes/b.md",
        "\"The rule\" ([M](../sources/marlow.md), verbatim).\n\n\"The rule\" ([M](lost.md), verbatim).",
    );
    let printed = scratch.citelight(&["notes", "run/notes"]).exits(0).stdout.replace('\\', "/");
    assert!(!printed.contains("a.md:1:") && printed.contains("b.md:3: warning: unresolved"), "{printed}");
    assert!(printed.contains("a.md:3: warning: the link's target is missing: ../sources/gone.md"), "{printed}");
    assert_eq!(printed.matches("target is missing").count(), 2);
    assert!(printed.ends_with("2 notes: 1 match, 0 mismatch, 2 unresolved.\n"), "{printed}");
}

#[test]
fn nothing_outside_the_root_or_unseen_is_read_out() {
    let targets = ["../../private.md", "%2e%2e/%2E%2E/private.md", "shortcut.md", "../sources/white.pdf"];
    let note =
        targets.map(|target| format!("\"The owner shall pay ten thousand crowns\" ([x]({target}), verbatim).\n\n"));
    let scratch = with_note(&note.concat());
    std::fs::write(scratch.beside("private.md"), "The owner shall pay nine thousand crowns.").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(scratch.beside("private.md"), scratch.beside("run/notes/shortcut.md")).unwrap();
    let ran = scratch.citelight(&["notes", "run/notes/a.md", "--root", "run", "--json"]);
    assert!(!ran.stdout.contains("nine"), "{}", ran.stdout);
    let output = ran.json();
    assert_eq!(
        (&output["summary"]["match"], &output["summary"]["unresolved"], &output["sources_read"]),
        (&json!(0), &json!(3), &json!(1))
    );
}

#[test]
fn two_thousand_notes_read_each_source_once() {
    let scratch = with_note("");
    for number in 0..2000 {
        let (quote, source) =
            [("moored vessel, and the", "marlow.md"), ("does not apply to a raft", "Marlow slip op.pdf")][number % 2];
        scratch.write(
            &format!("notes/{}/{number}.md", number % 7),
            format!("\"{quote}\" ([M](<../../sources/{source}>), verbatim)."),
        );
    }
    let output = scratch.citelight(&["notes", "run/notes", "run/notes/3", "--json"]).exits(0).json();
    assert_eq!((&output["summary"]["match"], &output["sources_read"]), (&json!(2000), &json!(2)));
}

#[test]
fn a_missing_path_or_root_stops_the_command() {
    let scratch = with_note("");
    scratch.citelight(&["notes", "run/nowhere"]).exits(2).says("nowhere cannot be read");
    scratch.citelight(&["notes", "run/notes", "--root", "nowhere"]).exits(2).says("cannot be opened");
}
