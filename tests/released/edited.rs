//! A release's exports have no seal, and an edit to what they mean fails all the same.

use super::*;

#[track_caller]
fn check(scratch: &Scratch, path: &str, file: &str, (from, to, place): (&str, &str, &str)) {
    let sound = fs::read_to_string(scratch.beside(file)).unwrap();
    assert!(sound.contains(from), "{from}");
    fs::write(scratch.beside(file), sound.replacen(from, to, 1)).unwrap();
    let said = scratch.citelight(&["verify", path, "--run", "run"]).exits(1).stdout;
    assert!(said.lines().any(|line| line.starts_with(place)), "{to}: {said}");
    fs::write(scratch.beside(file), sound).unwrap();
}

#[test]
fn an_edit_to_a_released_report_is_named() {
    let scratch = released();
    for edit in [
        ("<ins>fair</ins>", "<ins>written</ins>", "Citation 6,"),
        ("<del>written</del>", "", "Citation 6,"),
        ("quotation differs from the source", "quotation matches the source", "Citation 6,"),
        ("Misrepresented.</b> The source says something materially different.", "Confirmed.</b>", "Citation 6,"),
        ("<div class=\"ruling clear\">", "<div>", "Citation 1,"),
        ("is presumed negligent.", "is negligent.", "Citation 1,"),
        ("says <em>just</em> this", "says <em>not</em> this", "Citation 1,"),
        ("No negative history", "Followed", "Citation 1,"),
        ("and returns them</blockquote>", "</blockquote>", "Citation 1,"),
        ("<b class=\"flag problem\">Excerpt not found in the source</b>", "", "Citation 3,"),
        ("<dd>Not in the source", "<dd>The source’s words differ", "Citation 3,"),
        ("7 of 15", "2 of 15", "The summary"),
        ("<b>Incomplete.</b>", "<b>Complete.</b>", "The report as a whole"),
        ("</style>", "del { display: none }</style>", "The page as a whole"),
        ("<div class=\"finding problem\"", "<div hidden class=\"finding problem\"", "The page as a whole"),
    ] {
        check(&scratch, "report.html", "report.html", edit);
    }
}

#[test]
fn an_edit_to_a_released_capture_record_is_named() {
    let scratch = released();
    for edit in [
        ("is presumed to", "is not presumed to", "Citation 1,"),
        ("First Reviewer", "A Partner", "Citation 1,"),
        ("\"absent\"", "\"near\"", "Citation 3,"),
    ] {
        check(&scratch, "captures", "captures/captures.json", edit);
    }
}
