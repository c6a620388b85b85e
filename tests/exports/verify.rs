use matter::handoff::Fingerprint;
use serde_json::Value;
use support::AGGREGATE;

use super::*;

const ASH: &str = "authorities/Ash v. Birch (fictional).pdf";

/// A run with a pin, its capture folder `out` and its report.
fn made() -> Scratch {
    let scratch = matter().write();
    pin(&scratch, 1, LIMIT);
    scratch.citelight(&["capture", "run", "--out", "out"]).exits(0);
    export(&scratch, "report.html", &["--images", "all"]);
    scratch
}

#[track_caller]
fn passes(scratch: &Scratch, path: &str) -> String {
    scratch.citelight(&["verify", path, "--run", "run"]).exits(0).stdout
}

/// Verification fails, and says this of the first citation.
#[track_caller]
fn fails(scratch: &Scratch, path: &str, words: &str) {
    let said = scratch.citelight(&["verify", path, "--run", "run"]).exits(1).stdout;
    assert!(said.lines().any(|line| line.starts_with(&evidence_id(1, 0)) && line.contains(words)), "{words}: {said}");
}

#[test]
fn what_was_not_touched_is_verified() {
    let scratch = made();
    verdict(&scratch, 1, "confirmed", &[]);
    pin(&scratch, 2, NOTICE);
    for path in ["out", "out/captures.json", "report.html"] {
        assert_has(&passes(&scratch, path), &["Verified: 4 records and 3 images"]);
    }
    export(&scratch, "bare.html", &[]);
    assert_has(&passes(&scratch, "bare.html"), &["4 records and 0 images"]);
}

#[test]
fn a_match_is_verified_whether_or_not_it_was_accepted() {
    let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["The tenant’s deposit is held in trust."]));
    let scratch = run.unit("Cited.", [row("ash", "The tenant's deposit is held in trust.", "p. 1")]).write();
    for (flags, images) in [(&[][..], "0 images"), (&["--accept", "typographic"], "1 image")] {
        scratch.citelight(&[&["capture", "run", "--out", "out", "--force"], flags].concat()).exits(0);
        export(&scratch, "report.html", &[&["--images", "all"], flags].concat());
        assert_has(&passes(&scratch, "out"), &[images]);
        assert_has(&passes(&scratch, "report.html"), &[images]);
    }
}

#[test]
fn a_change_to_the_run_is_named() {
    let check = |change: &dyn Fn(&Scratch), words| {
        let scratch = made();
        change(&scratch);
        fails(&scratch, "out", words);
        fails(&scratch, "report.html", words);
    };
    check(&|run| run.write(ASH, pdf(&[&format!("{RULE},\n{LIMIT}\nWe reverse.")])), "Source digest differs");
    let reword = |aggregate: &mut Value| aggregate["unitResults"][0]["citations"][0]["source_excerpt"] = json!(LIMIT);
    check(&|run| run.edit(AGGREGATE, reword), "Excerpt digest differs");
    check(&|run| fs::remove_file(run.root().join(matter::review::FILE_NAME)).unwrap(), "Pin 1 words has nothing");
}

#[test]
fn naming_another_version_excuses_no_forged_image() {
    let scratch = made();
    let mut index = scratch.json("out/captures.json");
    index["captures"][0]["tool"]["version"] = json!("0.0.1");
    fs::write(scratch.beside("out/captures.json"), index.to_string()).unwrap();
    passes(&scratch, "out");

    let (image, forged) = (&mut index["captures"][0]["images"][0], Fingerprint::of(b"forged"));
    fs::write(scratch.beside("out").join(image["path"].as_str().unwrap()), "forged").unwrap();
    (image["sha256"], image["bytes"]) = (json!(forged.sha256), json!(forged.bytes));
    fs::write(scratch.beside("out/captures.json"), index.to_string()).unwrap();
    fails(&scratch, "out", "is not that of the image that the source gives");
}

#[test]
fn tampering_with_a_capture_folder_is_named() {
    let scratch = made();
    let index = scratch.json("out/captures.json");
    let file = |row: usize| scratch.beside("out").join(index["captures"][row]["images"][0]["path"].as_str().unwrap());
    let check = |change: &dyn Fn(&mut Value), words| {
        let mut changed = index.clone();
        change(&mut changed["captures"]);
        fs::write(scratch.beside("out/captures.json"), changed.to_string()).unwrap();
        fails(&scratch, "out", words);
    };
    check(&|all| all[0]["images"][0]["highlights"][0][1] = json!(300), "Image 1 place differs");
    check(&|all| all[0]["images"][0]["page"] = json!(2), "Image 1 place differs");
    check(&|all| all[0]["pins"][0]["words"] = json!("Other words"), "Pin 1 words differs");
    check(&|all| all[0]["outcome"] = json!("absent"), "Outcome differs");
    check(&|all| all[0]["images"] = json!([]), "Image 1 digest is missing");
    check(&|all| all[0]["images"][0]["path"] = json!("../run/manifest.json"), "Image 1 cannot be read");
    check(&|all| all[0] = all[1].clone(), "is missing");
    check(&|all| all[1] = all[0].clone(), "recorded twice");

    fs::copy(file(1), file(0)).unwrap();
    check(&|_| (), "Image 1 has been altered");
    let forged = serde_json::to_value(Fingerprint::of(&fs::read(file(0)).unwrap())).unwrap();
    check(&|all| all[0]["images"][0] = with(all[0]["images"][0].take(), forged.clone()), "not that of the image");
    fs::remove_file(file(0)).unwrap();
    check(&|_| (), "Image 1 cannot be read");
}

#[test]
fn tampering_with_a_report_is_named() {
    let scratch = made();
    let html = fs::read_to_string(scratch.beside("report.html")).unwrap();
    let check = |from: &str, to: &str, words| {
        assert!(html.contains(from), "{from}");
        fs::write(scratch.beside("changed.html"), html.replacen(from, to, 1)).unwrap();
        fails(&scratch, "changed.html", words);
    };
    let data: Vec<_> = html.split('"').filter(|part| part.starts_with("data:image")).collect();
    check(data[0], data[2], "Image 1 has been altered");
    check(data[1], data[2], "Pin 1 image 1 has been altered");
    check("<img src=", "<br src=", "Image 1 has been removed");
    check("<figure>", &format!("<img src=\"{}\"><figure>", data[2]), "An image is not in the record");
    check("thirty days", "ninety days", "quotes words that are not the excerpt");
    check("highlights [", "highlights [1", "Image 1 place differs");
    check("<dd>SHA-256 ", "<dd>SHA-256 0", "Source digest differs");
    check("<b>Verified against supplied source", "<b>Good law", "Support differs");
    check("<article", "<div", "is missing");
}

#[test]
fn what_is_neither_a_report_nor_a_capture_folder_is_refused() {
    let scratch = matter().write();
    for path in ["run", "run/manifest.json", "run/input/brief.md", "nothing.html"] {
        scratch.citelight(&["verify", path, "--run", "run"]).exits(2).says("cannot be verified");
    }
}
