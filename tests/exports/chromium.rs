use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::Ran;

use super::*;

/// What Chromium makes of a page, once it is known to be inert, accessible and no wider than a phone.
#[track_caller]
fn inspect(page: &Path) -> Value {
    let inspected = Command::new("node").arg("inspect.js").arg(page).current_dir(support::node_package()).output();
    let found = Ran::from(inspected.unwrap()).exits(0).json();
    for fault in ["requests", "messages", "active", "violations", "tooWide", "deadAnchors"] {
        assert_eq!(found[fault], json!([]), "{fault}");
    }
    assert_eq!((&found["appendixPrints"], &found["appendixIsOpen"]), (&json!(false), &json!(false)));
    found
}

#[test]
fn the_samples_report_and_the_template_are_inert_and_accessible() {
    let scratch = Scratch::default();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample");
    for format in ["html", "template"] {
        let name = format!("{format}.html");
        scratch
            .citelight(&["export", sample, "--out", &name, "--format", format, "--images", "all", "--advice"])
            .exits(0);
        let embedded = images(&fs::read_to_string(scratch.beside(&name)).unwrap());
        assert_eq!(embedded > 0, format == "html");
        let found = inspect(&scratch.beside(&name));
        assert_eq!((&found["images"], &found["imagesInPrint"]), (&json!(embedded), &json!(embedded)));
        assert!(found["pages"].as_u64().unwrap() <= 8, "15 citations take {} pages", found["pages"]);
    }
}

#[test]
fn hostile_text_stays_text() {
    let markup = r#"</title></style>"'><script>console.log(1)</script><img src=x.png onerror=console.log(2)>{{ 7 }}"#;
    let long = "W".repeat(300);
    let fields = ["proposition", "matched_citation", "source_locator", "severity_reason", "recommended_changes"];
    let mut run = matter()
        .unit("Cited.", [with(row("cedar", NOTICE, ""), fields.into_iter().map(|field| (field, markup)).collect())])
        .unit("Cited again.", [with(row("cedar", markup, "p. 1"), json!({"matched_citation": long}))]);
    run.manifest["authorities"][1]["contentIdentity"] =
        json!({"caseName": markup, "canonicalUrl": "javascript:console.log(3)"});
    run.manifest["limitations"] = json!([markup]);
    run.aggregate["target"]["displayName"] = json!(markup);
    let scratch = run.write();
    let note =
        format!("{markup}\n\n![a](x.png) [b](javascript:console.log(4)) [c](https://example.org/c)\n\n3. Cut\n4. Cite");
    verdict(&scratch, 4, "misrepresented", &["--client-note", &note, "--reason", markup]);
    verdict(&scratch, 1, "confirmed", &[]);
    export(&scratch, "report.html", &["--images", "all", "--advice", "--firm", markup]);

    let found = inspect(&scratch.beside("report.html"));
    assert!(found["text"].as_str().unwrap().matches(markup).count() >= 10);
    assert_eq!(found["images"], 3);
    assert_eq!(found["numberedLists"], json!([3, 3]));
    let link = |url| json!([url, "_blank", "noopener noreferrer"]);
    let (own, noted) = (link("https://example.org/ash?a=1&b=2"), link("https://example.org/c"));
    assert_eq!(found["links"], json!([noted, own, noted]));

    let table = export(&scratch, "table.md", &["--format", "table"]);
    assert_lacks(&table, &["<"]);
    assert!(table.lines().filter(|line| line.starts_with('|')).all(|line| line.matches('|').count() == 6));
}
