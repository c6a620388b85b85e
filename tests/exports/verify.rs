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
    assert!(said.lines().any(|line| line.starts_with("Citation 1, ") && line.contains(words)), "{words}: {said}");
    assert_has(&said, &["export it again"]);
}

#[test]
fn what_was_not_touched_is_verified() {
    let scratch = made();
    verdict(&scratch, 1, "confirmed", &[]);
    pin(&scratch, 2, NOTICE);
    for path in ["out", "out/captures.json", "report.html"] {
        assert_has(&passes(&scratch, path), &["Verified: 4 records and 3 images", "reviewed further since"]);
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
    check(&|run| fs::remove_file(run.root().join(matter::review::FILE_NAME)).unwrap(), "Highlight 1 words has nothing");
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
    check(&|all| all[0]["pins"][0]["words"] = json!("Other words"), "Highlight 1 words differs");
    check(&|all| all[0]["source_words"] = json!(RULE.replace("must", "must not")), "“A landlord must not return");
    check(&|all| all[0]["images"][0]["caption"] = json!("Elm v. Fir, at 9"), "“Elm v. Fir, at 9”");
    check(&|all| all[0]["pins"][0]["pinned_by"] = json!("A Partner"), "“A Partner”");
    check(&|all| all[0]["pins"] = json!([]), "Highlight 1 words is missing");
    check(&|all| all[0]["warnings"] = json!(["All is well."]), "“All is well.”");
    check(&|all| all[0]["outcome"] = json!("absent"), "Outcome differs");
    check(&|all| all[0]["images"] = json!([]), "Image 1 digest is missing");
    check(&|all| all[0]["images"][0]["path"] = json!("../run/manifest.json"), "Image 1 cannot be read");
    check(&|all| all[0] = all[1].clone(), "is missing");

    fs::write(scratch.beside("out/captures.json"), index.to_string()).unwrap();
    fs::write(scratch.beside("out/images/another.png"), "").unwrap();
    let said = scratch.citelight(&["verify", "out", "--run", "run"]).exits(1).stdout;
    assert_has(&said, &["images/another.png is in no record"]);

    fs::copy(file(1), file(0)).unwrap();
    check(&|_| (), "Image 1 has been altered");
    let forged = serde_json::to_value(Fingerprint::of(&fs::read(file(0)).unwrap())).unwrap();
    check(&|all| all[0]["images"][0] = with(all[0]["images"][0].take(), forged.clone()), "not that of the image");
    fs::remove_file(file(0)).unwrap();
    check(&|_| (), "Image 1 cannot be read");
}

#[test]
fn a_verdict_that_no_longer_stands_is_named() {
    let scratch = matter().write();
    verdict(&scratch, 1, "confirmed", &[]);
    export(&scratch, "report.html", &[]);
    verdict(&scratch, 1, "misrepresented", &[]);
    fails(&scratch, "report.html", "the report has “Confirmed”, and the matter “Misrepresented”");
}

#[test]
fn a_report_from_another_time_zone_or_saved_with_other_line_ends_is_verified() {
    let scratch = matter().write();
    verdict(&scratch, 1, "confirmed", &[]);
    let mut export = scratch.command(&["export", "run", "--out", "report.html", "--firm", "Test Firm", "--advice"]);
    assert!(export.env("TZ", "Pacific/Kiritimati").output().unwrap().status.success());
    let html = fs::read_to_string(scratch.beside("report.html")).unwrap();
    fs::write(scratch.beside("report.html"), html.replace('\n', "\r\n")).unwrap();
    let mut verify = scratch.command(&["verify", "report.html", "--run", "run"]);
    support::Ran::from(verify.env("TZ", "Pacific/Pago_Pago").output().unwrap()).exits(0);
}

/// The sample has a scanned order.
#[test]
fn what_was_made_without_ocr_is_verified_with_it() {
    let (scratch, sample) = (Scratch::default(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample"));
    scratch.write("order.pdf", fs::read(format!("{sample}/authorities/order-scan.pdf")).unwrap());
    scratch.write(
        "evidence.csv",
        "citation,source,excerpt\nThe order,order.pdf,The question of sanctions is reserved for trial.\n",
    );
    let made = [("export", "report.html"), ("capture", "out")];
    for (command, out) in made {
        scratch.citelight(&[command, "run/evidence.csv", "--out", out, "--tesseract", "absent"]).exits(0);
        let verified = scratch.citelight(&["verify", out, "--run", "run/evidence.csv"]).exits(0);
        assert_has(&verified.stdout, &["Citation 1 was exported without OCR"]);

        scratch.citelight(&[command, "run/evidence.csv", "--out", out, "--force"]).exits(0);
        let unverified = scratch.citelight(&["verify", out, "--run", "run/evidence.csv", "--tesseract", "absent"]);
        assert_has(&unverified.exits(1).stdout, &["Install Tesseract"]);
    }
}

#[test]
fn another_matters_export_is_called_so() {
    let scratch = made();
    for path in ["out", "report.html"] {
        let said = scratch.citelight(&["verify", path, "--run", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample")]);
        assert_has(&said.exits(1).stdout, &["made from another matter"]);
    }
}

#[test]
fn what_is_neither_a_report_nor_a_capture_folder_is_refused() {
    let scratch = matter().write();
    for path in ["run", "run/manifest.json", "run/input/brief.md", "nothing.html"] {
        scratch.citelight(&["verify", path, "--run", "run"]).exits(2).says("cannot be verified");
    }
}
