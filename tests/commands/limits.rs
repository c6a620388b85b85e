//! Input past a limit is refused by name, and large input below it fits under a cap on memory and processor time.
#![cfg(target_os = "linux")]

use std::fs::File;

use serde_json::json;

use crate::capture::outcomes;
use crate::support::{AGGREGATE, Ran, RunBuilder, Scratch, row};
use crate::{NOTICE, after_shell, two_citations};

/// 400 MB of data and a minute of processor time.
fn capped(run: &Scratch, args: &[&str]) -> Ran {
    after_shell(run, "ulimit -d 400000; ulimit -t 60", args)
}

/// The aggregate with `members` copies of `member` in place of its first row, built as text to keep the test small.
fn with_rows(builder: &RunBuilder, member: &str, members: usize) -> String {
    let mut aggregate = builder.aggregate.clone();
    aggregate["unitResults"][0]["citations"] = json!(["ROWS"]);
    aggregate.to_string().replace("\"ROWS\"", &vec![member; members].join(","))
}

fn grow(run: &Scratch, path: &str, megabytes: u64) {
    File::options().write(true).open(run.root().join(path)).unwrap().set_len(megabytes << 20).unwrap();
}

#[test]
fn fifty_thousand_rows_and_two_thousand_authorities_share_their_limitations() {
    let mut builder =
        (0..2_000).fold(two_citations(), |builder, n| builder.authority(&format!("a{n}"), &format!("{n}.txt"), "text"));
    // A copy for each row would take 5 GB.
    builder.manifest["limitations"] = json!(vec!["limitation ".repeat(100); 100]);
    let run = builder.write();
    run.write(AGGREGATE, with_rows(&builder, &row("ames", NOTICE, "p. 1").to_string(), 50_000));
    assert!(capped(&run, &["check", "run"]).exits(0).stdout.contains("50001  Verified against supplied source"));
}

#[test]
fn results_past_a_limit_are_refused() {
    let builder = two_citations();
    let run = builder.write();
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    for (member, members, words) in
        [("{}", 100_001, "100000 rows"), (&nested, 1, "64 levels of nesting"), ("0", 8_000_001, "8000000 values")]
    {
        run.write(AGGREGATE, with_rows(&builder, member, members));
        capped(&run, &["check", "run"]).exits(2).says(words);
    }
    grow(&run, AGGREGATE, 257);
    capped(&run, &["check", "run"]).exits(2).says("256 MB");
}

#[test]
fn too_many_authorities_are_refused() {
    let mut builder = two_citations();
    builder.manifest["authorities"] = json!(vec![&builder.manifest["authorities"][0]; 5_001]);
    capped(&builder.write(), &["check", "run"]).exits(2).says("5000 authorities");
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let run = two_citations().write();
    run.write("t.csv", "citation,source,excerpt\n".to_owned() + &"Cole,authorities/cole.pdf,rent\n".repeat(100_001));
    capped(&run, &["check", "run/t.csv"]).exits(2).says("100000 rows");
    grow(&run, "t.csv", 129);
    capped(&run, &["check", "run/t.csv"]).exits(2).says("128 MB");
}

#[test]
fn an_authority_past_the_limit_costs_only_itself_and_opening_reads_none() {
    let run = two_citations().write();
    grow(&run, "authorities/cole.pdf", 500);
    capped(&run, &["check", "run"]).exits(0);
    grow(&run, "authorities/cole.pdf", 513);
    run.citelight(&["capture", "run", "--out", "out"]).exits(0);
    assert_eq!(outcomes(&run), ["exact", "not_attempted"]);
    assert!(run.json("out/captures.json")["captures"][1]["reason"].as_str().unwrap().contains("512 MB"));
}
