//! A full disk, a read-only folder and an interruption each give a clear message and leave nothing half-written.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::capture::{capture, outcomes};
use crate::review::{verdict, verdicts};
use crate::support::{Ran, RunBuilder, Scratch, evidence_id, row, unsupplied_row};
use crate::{NOTICE, after_shell, authorities, two_citations};

/// Any write past a file's first block fails, as on a full disk.
const NO_ROOM: &str = "trap '' XFSZ; ulimit -f 1";

#[test]
fn a_full_disk_keeps_the_old_capture_and_the_old_review() {
    let run = two_citations().write();
    capture(&run, &[]).exits(0);
    verdict(&run, 1, &["confirmed"]).exits(0);
    let before = (run.json("out/captures.json"), run.names("out"), run.names("out/images"));

    for out in ["out", "other"] {
        after_shell(&run, NO_ROOM, &["capture", "run", "--force", "--out", out]).exits(2).says("Free some space");
    }
    after_shell(&run, NO_ROOM, &["verdict", "run", &evidence_id(2, 0), "confirmed", "--by", "Reviewer"])
        .exits(2)
        .says("review");
    assert_eq!((run.json("out/captures.json"), run.names("out"), run.names("out/images")), before);
    assert_eq!(
        (run.names("."), verdicts(&run)),
        (vec!["out".into(), "run".into()], vec!["confirmed".into(), "null".into()])
    );
}

#[test]
fn a_read_only_folder_can_be_read_and_the_message_says_where_else_to_write() {
    const NOBODY: u32 = 65_534;
    let run = RunBuilder::default().unit("One.", [unsupplied_row("Dunn", "not_supplied_search_unavailable")]).write();
    let set_mode = |path, mode| fs::set_permissions(run.beside(path), Permissions::from_mode(mode)).unwrap();
    set_mode("", 0o777);
    set_mode("run", 0o555);
    // No folder is read-only to root, and another user may not reach the build folder.
    let binary = run.beside("citelight");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_citelight")).arg(&binary).status().unwrap().success());
    let citelight = |args: &[&str]| {
        let mut command = Command::new(&binary);
        if binary.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        Ran::from(command.args(args).current_dir(run.beside("")).output().unwrap())
    };

    citelight(&["check", "run"]).exits(0);
    citelight(&["capture", "run", "--out", "run/out"]).exits(2).says("read-only");
    let verdict =
        ["verdict", "run", &evidence_id(1, 0), "unverifiable", "--by", "Reviewer", "--reason", "Not supplied."];
    citelight(&verdict).exits(2).says("read-only").says("--review");
    citelight(&[&verdict[..], &["--review", "mine.sqlite"]].concat()).exits(0);
    set_mode("run", 0o755);
}

/// Starts a long capture, and returns once it has drawn its first image.
fn capture_under_way(run: &Scratch) -> Child {
    let mut child = run.command(&["capture", "run", "--out", "out"]).stderr(Stdio::piped()).spawn().unwrap();
    let has_image =
        |name: &String| fs::read_dir(run.beside(name).join("new/images")).is_ok_and(|mut it| it.next().is_some());
    while !run.names(".").iter().any(has_image) {
        assert!(child.try_wait().unwrap().is_none(), "the capture ended too soon");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn an_interrupted_capture_leaves_no_output() {
    let run = authorities().unit("One.", vec![row("ames", NOTICE, "p. 1"); 3_000]).write();
    let child = capture_under_way(&run);
    assert!(Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap().success());
    Ran::from(child.wait_with_output().unwrap()).exits(2).says("Nothing was written");
    assert_eq!(run.names("."), ["run"]);

    // A process that is killed outright cannot clear up, so the next one does.
    let mut child = capture_under_way(&run);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(!run.beside("out").exists());
    let small = two_citations().write();
    run.citelight(&["capture", small.root().to_str().unwrap(), "--out", "out"]).exits(0);
    assert_eq!((run.names("."), outcomes(&run).len()), (vec!["out".into(), "run".into()], 2));
}

/// With nowhere to unpack PDFium. Only Linux lets a test choose the cache folder.
#[cfg(target_os = "linux")]
#[test]
fn a_command_that_can_start_no_worker_could_not_run() {
    use crate::support::{evidence_id, row};

    let brief = format!("It said “{}” ames at p. 1.", crate::NOTICE);
    let run = crate::authorities().unit(&brief, [row("ames", crate::NOTICE, "p. 1")]).write();
    run.write("note.md", format!("It said \"{}\" ([Cole](authorities/cole.pdf), verbatim).", crate::RENT));
    let (nowhere, id) = (run.beside("run/manifest.json/folder"), evidence_id(1, 0));
    for args in [
        &["quotes", "run"][..],
        &["capture", "run", "--out", "out"],
        &["export", "run", "--out", "report.html"],
        &["notes", "run/note.md"],
        &["verdict", "run", &id, "confirmed", "--by", "Reviewer"],
        &["pin", "run", &id, "--by", "Reviewer", "--quote", crate::NOTICE],
    ] {
        let output = run.command(args).env("XDG_CACHE_HOME", &nowhere).env("TMPDIR", &nowhere).output().unwrap();
        crate::Ran::from(output).exits(2).says("could not start");
    }
    assert_eq!(run.names(""), ["run"]);
}

#[test]
fn a_failure_that_gets_no_message_is_logged_without_any_words_of_the_matter() {
    let run = crate::two_citations().write();
    std::fs::remove_file(run.beside("run/input/brief.md")).unwrap();
    run.command(&["check", "run"]).env("CITELIGHT_LOG", run.beside("log")).output().unwrap();
    let log = std::fs::read_to_string(run.beside("log")).unwrap();
    assert!(log.contains("the prepared brief could not be read") && !log.contains("Notice"), "{log}");
}
