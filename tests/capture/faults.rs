use crate::support::{RunBuilder, pdf, row};
use crate::{assert_no_image, capture, edited};

const WORDS: &str = "The appeal is dismissed.";

#[test]
fn a_file_that_cannot_be_opened_costs_only_its_own_rows() {
    let key = "ab".repeat(32);
    let encryption =
        format!("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >> /ID [<01> <01>] /Root");
    let files = [
        ("damaged.pdf", b"%PDF-1.4 and nothing more".to_vec(), "damaged"),
        ("empty.pdf", Vec::new(), "damaged"),
        ("locked.pdf", edited(pdf(&[WORDS]), "/Root", &encryption), "password"),
        ("vast.pdf", edited(pdf(&[WORDS]), "612 792", "20000 20000"), "too large"),
        ("long.pdf", pdf(&[""; 10_001]), "the limit is 10000"),
        ("old.doc", b"\xD0\xCF\x11\xE0".to_vec(), "Save it as PDF or DOCX"),
    ];
    let sound = [b"bytes before the header\n".to_vec(), pdf(&[WORDS])].concat();
    let mut builder = RunBuilder::default().authority("sound", "sound.PDF", sound);
    for (name, bytes, _) in &files {
        builder = builder.authority(name, name, bytes.clone()).unit("Cited.", [row(name, WORDS, "p. 1")]);
    }
    let too_long = "word ".repeat(2001);
    let records =
        capture(&builder.unit("Cited.", [row("sound", WORDS, "p. 1"), row("sound", &too_long, "p. 1")]).write());
    for (record, (_, _, reason)) in records.iter().zip(&files) {
        assert_no_image(record, "not_attempted", reason);
    }
    assert_eq!(records[files.len()]["outcome"], "exact");
    assert_no_image(&records[files.len() + 1], "not_attempted", "longer than 10000 characters");
}

/// A shell script in the scratch folder, which it runs in.
#[cfg(unix)]
pub fn script(run: &crate::support::Scratch, body: &str) -> std::path::PathBuf {
    let path = run.beside("script");
    std::fs::write(run.beside("text"), format!("#!/bin/sh\ncd \"$(dirname \"$0\")\"\n{body}\n")).unwrap();
    // Written by another process: a file that this one had open could still be busy in a child that is just starting.
    assert!(std::process::Command::new("install").arg(run.beside("text")).arg(&path).status().unwrap().success());
    path
}

/// Workers are started through a script that notes their process IDs and can make one misbehave.
#[cfg(unix)]
mod workers {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use capture::{Engine, Error, Outcome, Settings, Source, Watch};

    use super::{WORDS, script};
    use crate::support::{Scratch, pdf};

    const REAL: &str = concat!("exec '", env!("CARGO_BIN_EXE_citelight"), "' \"$@\"");

    fn engine(body: &str, time_limit: Option<Duration>) -> (Scratch, Engine) {
        let run = crate::run(pdf(&[WORDS]), &[]);
        let worker = Some(script(&run, &format!("echo $$ >> workers\n{body}")));
        (run, Engine::new(Settings { worker, time_limit, ..Settings::default() }))
    }

    fn open(run: &Scratch, engine: &Engine) -> Result<Source, Error> {
        engine.open(handoff::Folder::open(run.root()).unwrap().read("authorities/case.pdf").unwrap())
    }

    /// Sends a signal to the workers that this test started, and says how many were there to take it.
    fn signal(run: &Scratch, signal: &str) -> usize {
        let send = |id: &&str| {
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {id}")])
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        };
        std::fs::read_to_string(run.beside("workers")).unwrap_or_default().lines().filter(send).count()
    }

    #[test]
    fn a_killed_worker_is_replaced_and_none_outlives_the_engine() {
        let (run, engine) = engine(REAL, None);
        let source = open(&run, &engine).unwrap();
        assert_eq!(signal(&run, "-KILL"), 1);
        assert_eq!(source.seek(WORDS, None, &Watch::default()).outcome, Outcome::Exact);
        drop((source, engine));
        assert_eq!(signal(&run, "-0"), 0);
    }

    #[test]
    fn a_worker_that_keeps_crashing_costs_one_document() {
        // A real worker greets, but is cut off from the request.
        let greet = format!("sleep 1 | ({REAL}); exit 9");
        let (run, engine) = engine(&format!("if [ $(wc -l < workers) -le 2 ]; then {greet}; fi\n{REAL}"), None);
        assert_eq!(open(&run, &engine).err(), Some(Error::Crashed));
        assert!(open(&run, &engine).is_ok());
    }

    #[test]
    fn a_worker_that_cannot_start_is_no_fault_of_the_file() {
        let (run, engine) = engine(&format!("[ $(wc -l < workers) -le 2 ] && exit 9\n{REAL}"), None);
        assert!(matches!(open(&run, &engine), Err(Error::CannotStart(_))));
        assert!(open(&run, &engine).is_ok());
    }

    #[test]
    fn a_hung_worker_is_ended() {
        let (run, engine) = engine("exec sleep 600", Some(Duration::from_secs(1)));
        assert_eq!(open(&run, &engine).err(), Some(Error::TimedOut(1)));
        assert_eq!(signal(&run, "-0"), 0);
    }

    #[test]
    fn a_worker_that_talks_nonsense_is_not_believed() {
        let (run, engine) = engine("exec yes", None);
        assert!(matches!(open(&run, &engine), Err(Error::CannotStart(_))));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_worker_has_capped_its_memory() {
        let (run, engine) = engine(REAL, None);
        let _source = open(&run, &engine).unwrap();
        let id = std::fs::read_to_string(run.beside("workers")).unwrap();
        let limits = std::fs::read_to_string(format!("/proc/{}/limits", id.trim())).unwrap();
        let data = limits.lines().find(|line| line.starts_with("Max data size")).unwrap();
        assert!(data.split_whitespace().nth(4).unwrap().parse::<u64>().unwrap() <= 3 << 30, "{data}");
    }
}
