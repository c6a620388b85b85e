use std::ffi::OsStr;
use std::fs;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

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

/// A command that may be killed. It prints to a file, since on Windows a worker that it was just starting can outlive
/// it, and would hold a pipe open for ever.
pub struct Running {
    child: Child,
    stdout: NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let stdout = NamedTempFile::new().unwrap();
        Self { child: command.stdout(stdout.reopen().unwrap()).spawn().unwrap(), stdout }
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
    }

    pub fn finish(mut self) -> Output {
        let status = self.child.wait().unwrap();
        Output { status, stdout: fs::read(&self.stdout).unwrap(), stderr: Vec::new() }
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
