use crate::records;
use crate::support::{RunBuilder, row};

#[test]
fn a_file_that_cannot_be_laid_out_costs_only_its_own_rows() {
    let files = [
        ("deep.html", "<div>".repeat(100_000).into_bytes(), "nested"),
        ("deep.rtf", format!(r"{{\rtf1 {}", "{".repeat(100_000)).into_bytes(), "nested"),
        ("locked.docx", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec(), "password"),
        ("cut.docx", include_bytes!("../sample/authorities/storage-agreement.docx")[..9000].to_vec(), "damaged"),
        ("blank.md", b"\n\n".to_vec(), "no text"),
        ("old.doc", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec(), "PDF or DOCX"),
    ];
    let mut run = RunBuilder::default();
    for (name, bytes, _) in &files {
        run = run.authority(name, name, bytes.clone()).unit("A claim.", [row(name, "So ordered.", "p. 1")]);
    }
    let run = run.authority("good", "good.txt", "So ordered.").unit("A claim.", [row("good", "So ordered.", "p. 1")]);
    let run = run.write();
    run.citelight(&["capture", "run", "--out", "out"]).exits(0);

    let records = records(&run);
    for ((name, _, cause), record) in files.iter().zip(&records) {
        assert_eq!(record["outcome"], "not_attempted", "{name}");
        assert!(record["reason"].as_str().unwrap().contains(cause), "{name}: {}", record["reason"]);
    }
    assert_eq!(records[files.len()]["outcome"], "exact");
}
