//! The capture folder: what goes into it, and what it may replace.

use std::fs;

use serde_json::json;

use crate::support::{MANIFEST, Ran, Scratch, row, unsupplied_row, with};
use crate::{NOTICE, RENT, authorities, each, two_citations};

pub fn capture(run: &Scratch, flags: &[&str]) -> Ran {
    run.citelight(&[&["capture", "run", "--out", "out"], flags].concat())
}

pub fn outcomes(run: &Scratch) -> Vec<String> {
    each(&run.json("out/captures.json")["captures"], "outcome")
}

#[test]
fn only_rows_that_qualify_get_an_image_and_the_rest_a_reason() {
    let ames = |changes| with(row("ames", NOTICE, "p. 1"), changes);
    let rows = [
        ames(json!({})),
        ames(json!({"pincite_accuracy": "pincite_inaccurate"})),
        ames(json!({"validation_flags": ["source_not_found"]})),
        ames(json!({"source_locator": " "})),
        ames(json!({"fabrication_indicators": ["not_found_in_external_search"]})),
        ames(json!({"colliding_source_id": "cole"})),
        ames(json!({"source_resolution": "not_supplied_confirmed_exists_elsewhere"})),
        ames(json!({"source_resolution": "unheard_of", "validation_flags": ["source_not_found"]})),
        unsupplied_row("Dunn v. Eve", "not_supplied_search_unavailable"),
        row("cole", RENT, "p. 1"),
    ];
    let mut builder = authorities().unit("One.", rows);
    builder.manifest["authorities"][1]["readability"] = json!("incomplete");
    let run = builder.write();
    assert!(capture(&run, &[]).exits(0).stdout.starts_with("Captured 3 of 10 citations"));

    let index = run.json("out/captures.json");
    assert_eq!([&index["schema_version"], &index["run_id"]], ["citelight.captures.v1", "run-1"]);
    let (drawn, refused) = index["captures"].as_array().unwrap().split_at(3);
    for image in drawn.iter().map(|record| &record["images"][0]) {
        assert_eq!(image["bytes"], fs::read(run.beside("out").join(image["path"].as_str().unwrap())).unwrap().len());
    }
    for record in refused {
        assert_eq!([&record["outcome"], &record["images"]], [&json!("not_attempted"), &json!([])]);
        assert!(record["reason"].as_str().unwrap().len() > 20);
    }
    assert_eq!((run.names("out/images").len(), run.names(".")), (3, vec!["out".into(), "run".into()]));
    assert_eq!(run.names("run"), ["authorities", "input", MANIFEST, "report"]);
}

#[test]
fn an_invalid_handoff_is_still_written_with_whatever_is_sound() {
    let run = two_citations().write();
    fs::remove_file(run.root().join("authorities/cole.pdf")).unwrap();
    capture(&run, &[]).exits(1).says("cole.pdf");
    assert_eq!(outcomes(&run), ["exact", "not_attempted"]);

    run.edit(MANIFEST, |manifest| manifest["runId"] = json!("run-2"));
    capture(&run, &["--force"]).exits(1);
    assert_eq!((outcomes(&run), run.names("out/images")), (vec!["not_attempted".into(); 2], vec![]));
}

#[test]
fn a_typographic_match_has_an_image_only_once_accepted() {
    let run = authorities().unit("One.", [row("ames", &NOTICE.replace('’', "'"), "p. 1")]).write();
    for (flags, images) in [(&["--accept", "ocr"], 0), (&["--accept", "ocr,typographic"], 1)] {
        capture(&run, &[flags, &["--force"][..]].concat()).exits(0);
        assert_eq!((outcomes(&run), run.names("out/images").len()), (vec!["typographic".into()], images));
    }
}

#[test]
fn force_replaces_what_citelight_wrote_and_nothing_else() {
    let run = two_citations().write();
    fs::create_dir(run.beside("out")).unwrap();
    capture(&run, &[]).exits(0);
    capture(&run, &[]).exits(2).says("--force");

    fs::write(run.beside("out/cover letter.docx"), "mine").unwrap();
    capture(&run, &["--force"]).exits(0);
    assert_eq!(run.names("out"), ["captures.json", "cover letter.docx", "images"]);

    for mine in ["out/images/site photograph.png", "out/captures.json"] {
        fs::write(run.beside(mine), "{}").unwrap();
        capture(&run, &["--force"]).exits(2).says("will not be replaced");
        assert_eq!(fs::read_to_string(run.beside(mine)).unwrap(), "{}");
    }
}

#[test]
fn nothing_is_written_over_the_run() {
    let run = two_citations().write();
    for out in
        [".", "run", "run/authorities", "run/manifest.json", "run/report/../input", "run/citelight-review.sqlite"]
    {
        run.citelight(&["capture", "run", "--force", "--out", out]).exits(2).says("run's own files");
    }
    assert_eq!(run.names("run"), ["authorities", "input", MANIFEST, "report"]);
    run.citelight(&["capture", "run", "--out", "run/exhibits/first"]).exits(0);
}

#[test]
fn a_starter_table_once_filled_in_is_captured_like_a_run() {
    let run = authorities().write();
    run.citelight(&["starter", "run/authorities"]).exits(0);
    run.citelight(&["starter", "run/authorities"]).exits(2).says("--force");
    let table = fs::read_to_string(run.root().join("authorities/evidence.csv")).unwrap();
    let filled = table.replace("cole.pdf,", &format!("cole.pdf,{RENT}")) + "Dunn,cole.docx,words\n";
    run.write("authorities/evidence.csv", filled);
    run.citelight(&["capture", "run/authorities/evidence.csv", "--out", "out"]).exits(1).says("Row 4");
    assert_eq!(outcomes(&run), ["not_attempted", "exact", "not_attempted"]);
}
