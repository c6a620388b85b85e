//! Starts workers as they are needed, lends them out, and ends one that dies or takes too long.

use std::io::{self, BufReader, BufWriter};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use crate::Error;
use crate::child::{Owned, quiet};
use crate::gate::{Gate, lock};
use crate::library::Library;
use crate::protocol::{self, Answer, GREETING, Reply, Request, Task, WORKER_FLAG};
use crate::threads::CORES;

/// How many documents one worker keeps open.
const KEPT_OPEN: usize = 3;

/// PDFium frees and allocates the same buffers page after page. This has glibc keep them at hand.
const KEEP_FREED_MEMORY: &str = "glibc.malloc.trim_threshold=67108864:glibc.malloc.mmap_threshold=33554432";

/// A file's bytes, under a number that workers know them by.
pub(crate) struct Loaded {
    pub id: u64,
    pub bytes: Arc<Vec<u8>>,
}

pub struct Pool {
    program: Option<PathBuf>,
    time_limit: Duration,
    gate: Gate,
    idle: Mutex<Vec<Worker>>,
    library: OnceLock<io::Result<Library>>,
}

impl Pool {
    /// `program` must call [`crate::serve_if_worker`]; by default it is this executable.
    pub fn new(program: Option<PathBuf>, time_limit: Duration) -> Self {
        Self { program, time_limit, gate: Gate::new(*CORES), idle: Mutex::default(), library: OnceLock::new() }
    }

    /// A worker may have been killed from outside, so a document is blamed only when a fresh one dies on it too.
    pub(crate) fn ask(&self, file: &Arc<Loaded>, task: &Task) -> Result<(Answer, Vec<u8>), Error> {
        let _pass = self.gate.enter();
        let mut worker = self.take_idle(file.id).map_or_else(|| self.start(), Ok)?;
        let mut outcome = worker.ask(file, task, self.time_limit);
        if matches!(outcome, Err(Error::Crashed | Error::CannotStart(_))) {
            tracing::warn!("a worker ended without answering, so a fresh one is asked");
            worker = self.start()?;
            outcome = worker.ask(file, task, self.time_limit);
        }
        let (reply, bytes) = outcome?;
        lock(&self.idle).push(worker);
        Ok((reply?, bytes))
    }

    fn take_idle(&self, document: u64) -> Option<Worker> {
        let mut idle = lock(&self.idle);
        let holding = idle.iter().rposition(|worker| worker.open.iter().any(|(id, _)| *id == document));
        // Another that is idle may only be between two requests of the document that it holds.
        let free = idle.iter().position(|worker| worker.open.iter().all(|(_, file)| file.strong_count() == 0));
        let at = holding.or(free).or((!idle.is_empty()).then_some(0))?;
        Some(idle.remove(at))
    }

    fn start(&self) -> Result<Worker, Error> {
        // Only the kind goes into the reason, since the rest may name a path.
        let cannot = |error: &io::Error| {
            tracing::warn!(%error, "a worker could not be started");
            Error::CannotStart(error.kind().to_string())
        };
        let library = self.library.get_or_init(Library::unpack).as_ref().map_err(cannot)?;
        let program = self.program.clone().map_or_else(std::env::current_exe, Ok).map_err(|error| cannot(&error))?;
        Worker::start(quiet(program).arg(WORKER_FLAG).arg(&library.path).env("GLIBC_TUNABLES", KEEP_FREED_MEMORY))
            .map_err(|error| cannot(&error))
    }
}

impl Drop for Pool {
    /// All are told to end before any is waited for.
    fn drop(&mut self) {
        lock(&self.idle).iter_mut().for_each(|worker| worker.process.kill());
    }
}

struct Worker {
    process: Owned,
    requests: Sender<(Request, Arc<Vec<u8>>)>,
    replies: Receiver<(Reply, Vec<u8>)>,
    greeted: Arc<AtomicBool>,
    /// The documents that it holds, the latest last.
    open: Vec<(u64, Weak<Loaded>)>,
}

impl Worker {
    /// A thread does the talking, since a stuck worker can block a write as well as a read.
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut process = Owned::start(command)?;
        let (input, output) = process.0.stdin.take().zip(process.0.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (requests, to_send) = mpsc::channel::<(Request, Arc<Vec<u8>>)>();
        let (received, replies) = mpsc::channel();
        let greeted = Arc::new(AtomicBool::new(false));
        let heard = greeted.clone();
        thread::Builder::new().spawn(move || {
            let (mut input, mut output) = (BufWriter::new(input), BufReader::new(output));
            if !matches!(protocol::receive(&mut output), Ok((GREETING, _))) {
                return None;
            }
            heard.store(true, Ordering::SeqCst);
            to_send.into_iter().try_for_each(|(request, bytes)| {
                protocol::send(&mut input, &request, &bytes).ok()?;
                received.send(protocol::receive(&mut output).ok()?).ok()
            })
        })?;
        Ok(Self { process, requests, replies, greeted, open: Vec::new() })
    }

    /// After an error the worker is unusable.
    fn ask(&mut self, file: &Arc<Loaded>, task: &Task, limit: Duration) -> Result<(Reply, Vec<u8>), Error> {
        let holds = self.open.iter().any(|(id, _)| *id == file.id);
        self.open.retain(|(id, file_of)| *id != file.id && file_of.strong_count() > 0);
        self.open.push((file.id, Arc::downgrade(file)));
        self.open.drain(..self.open.len().saturating_sub(KEPT_OPEN));
        let request =
            Request { document: file.id, keep: self.open.iter().map(|(id, _)| *id).collect(), task: task.clone() };
        let bytes = if holds { Arc::default() } else { file.bytes.clone() };
        self.requests.send((request, bytes)).map_err(|_| self.why_gone())?;
        self.replies.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => Error::TimedOut(limit.as_secs()),
            RecvTimeoutError::Disconnected => self.why_gone(),
        })
    }

    fn why_gone(&self) -> Error {
        match self.greeted.load(Ordering::SeqCst) {
            true => Error::Crashed,
            false => Error::CannotStart("it ended before it was given a file".to_owned()),
        }
    }
}
