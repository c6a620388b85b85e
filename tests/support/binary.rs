use std::ffi::OsStr;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::Value;

/// The command line, not yet started.
pub fn command<S: AsRef<OsStr>>(args: impl IntoIterator<Item = S>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_citelight"));
    command
        .args(args)
        .stdin(Stdio::null())
        .env("CITELIGHT_LOG", concat!(env!("CARGO_TARGET_TMPDIR"), "/citelight.log"));
    command
}

pub fn citelight<S: AsRef<OsStr>>(args: impl IntoIterator<Item = S>) -> Ran {
    command(args).output().unwrap().into()
}

/// A command that may be killed.
pub struct Running(Child);

impl Running {
    pub fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::piped()).spawn().unwrap())
    }

    pub fn kill(&mut self) {
        self.0.kill().unwrap();
    }

    /// On Windows its workers hold its output open too, so this fails if one of them stays behind.
    pub fn finish(self) -> Output {
        let (sender, output) = mpsc::channel();
        thread::spawn(move || sender.send(self.0.wait_with_output().unwrap()));
        let output = output.recv_timeout(Duration::from_secs(180));
        assert!(output.is_ok(), "the command, or something that it started, has not ended");
        output.unwrap()
    }
}

/// What a finished command left.
#[derive(Debug)]
pub struct Ran {
    /// None if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout: {:.2000}\nstderr: {:.2000}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error has these words.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "wanted {words:?} in: {:.2000}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}
