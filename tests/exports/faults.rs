use super::*;

#[test]
fn nothing_is_written_over_unasked_and_the_runs_files_never() {
    let scratch = matter().write();
    verdict(&scratch, 1, "confirmed", &[]);
    fs::write(scratch.beside("report.html"), "mine").unwrap();
    scratch.citelight(&["export", "run", "--out", "report.html"]).exits(2).says("--force");
    assert_eq!(fs::read_to_string(scratch.beside("report.html")).unwrap(), "mine");
    for own in ["run/manifest.json", "run/input/brief.md", "run/authorities/cedar.pdf", "run/citelight-review.sqlite"] {
        let before = fs::read(scratch.beside(own)).unwrap();
        scratch.citelight(&["export", "run", "--out", own, "--force"]).exits(2).says("own files");
        assert_eq!(fs::read(scratch.beside(own)).unwrap(), before);
    }
}

#[test]
fn whoever_exports_a_report_is_told_how_many_citations_have_no_verdict() {
    let scratch = matter().write();
    let rows = scratch.citelight(&["check", "run", "--json"]).json()["items"].as_array().unwrap().len();
    verdict(&scratch, 1, "confirmed", &[]);
    let exported = scratch.citelight(&["export", "run", "--out", "report.html"]).exits(0);
    exported.says(&format!("{} citations have no verdict yet.", rows - 1));
}

#[test]
fn a_logo_that_is_no_image_is_refused() {
    let scratch = matter().write();
    scratch
        .citelight(&["export", "run", "--out", "r.html", "--logo", "run/manifest.json"])
        .exits(2)
        .says("PNG or JPEG");
    assert_eq!(scratch.names("."), ["run"]);
}

#[cfg(unix)]
mod unix {
    use std::process::{Command, Stdio};
    use std::time::Instant;

    use super::*;
    use crate::support::Ran;

    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_old_report() {
        let scratch = matter().write();
        let old = export(&scratch, "report.html", &["--images", "all"]);
        // A limit on the size of files stands in for a full disk.
        let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" export run --out report.html --force";
        let mut limited = Command::new("sh");
        limited.args(["-c", script, env!("CARGO_BIN_EXE_citelight")]).current_dir(scratch.beside("."));
        Ran::from(limited.output().unwrap()).exits(2).says("no room");
        assert_eq!(fs::read_to_string(scratch.beside("report.html")).unwrap(), old);
        assert_eq!(scratch.names("."), ["report.html", "run"]);
    }

    #[test]
    fn an_interrupted_export_leaves_the_old_report_or_a_whole_new_one() {
        let rows = (0..20).map(|_| row("cedar", NOTICE, "p. 2"));
        let scratch = matter().unit("Cited often.", rows).write();
        let args = ["export", "run", "--out", "report.html", "--force", "--images", "all"];
        let start = Instant::now();
        scratch.citelight(&args).exits(0);
        let whole = start.elapsed();

        let mut stopped = 0;
        for (tenths, signal) in [(0, "KILL"), (2, "INT"), (4, "KILL"), (6, "TERM"), (8, "INT"), (9, "KILL")] {
            fs::write(scratch.beside("report.html"), "old").unwrap();
            let mut child = scratch.command(&args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(whole * tenths / 10);
            let kill = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            child.wait().unwrap();
            let left = fs::read_to_string(scratch.beside("report.html")).unwrap();
            assert!(left == "old" || (images(&left) == 22 && left.trim_end().ends_with("</html>")), "{signal}");
            stopped += usize::from(left == "old");
        }
        assert!(stopped > 0);
        scratch.citelight(&args).exits(0);
        assert_eq!(scratch.names("."), ["report.html", "run"]);
    }
}

#[test]
fn a_report_is_not_written_under_a_name_that_would_not_open() {
    let run = crate::support::RunBuilder::default().unit("The brief.", []).write();
    run.citelight(&["export", "run", "--out", "report.PDF"]).exits(2).says("print that from a browser");
    assert_eq!(run.names("."), ["run"]);
}
