//! Long work: its progress goes to the window, and the window can stop it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use matter::{Step, Watch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Desk, Event, Host, Result, lock};

/// A progress bar needs no more, and a batch may have 50,000 steps.
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Reading a brief and its authorities.
    Open,
    Survey,
    Seek,
    /// Reading a source's scanned pages, for Find and selection.
    Read,
    /// Reading the scanned page that a selection has reached.
    Select,
    /// Looking through the sources for what an export must withhold.
    Plan,
    Export,
    Verify,
    Links,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Progress {
    what: String,
    done: usize,
    total: usize,
}

/// Its clones share their tasks, so that one can be started before the desk is asked anything.
#[derive(Clone)]
pub(crate) struct Tasks {
    pub host: Arc<dyn Host>,
    /// The latest run of each task, with its serial.
    running: Arc<Mutex<HashMap<Task, (u32, Watch)>>>,
    serials: Arc<AtomicU32>,
}

impl Tasks {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, running: Arc::default(), serials: Arc::default() }
    }

    /// Runs `work` as `task`, and stops an earlier run of it, which nobody is waiting for any more.
    pub fn watched<T>(&self, task: Task, work: impl FnOnce(&Watch) -> T) -> T {
        let (host, reported) = (self.host.clone(), Mutex::new(None::<Instant>));
        let watch = Watch::new(move |Step { what, done, total }| {
            let mut reported = lock(&reported);
            if reported.is_none_or(|then| then.elapsed() >= BETWEEN_REPORTS) {
                *reported = Some(Instant::now());
                host.tell(Event::Progress { task, progress: Some(Progress { what, done, total }) });
            }
        });
        let serial = self.serials.fetch_add(1, Ordering::Relaxed);
        if let Some((_, earlier)) = lock(&self.running).insert(task, (serial, watch.clone())) {
            earlier.cancel();
        }
        let result = work(&watch);
        lock(&self.running).retain(|_, (running, _)| *running != serial);
        self.host.tell(Event::Progress { task, progress: None });
        result
    }
}

impl Desk {
    pub(crate) fn watched<T>(&self, task: Task, work: impl FnOnce(&Watch) -> T) -> T {
        self.tasks.watched(task, work)
    }

    pub(crate) fn cancel(&self, task: Task) -> Result<()> {
        if let Some((_, watch)) = lock(&self.tasks.running).get(&task) {
            watch.cancel();
        }
        Ok(())
    }

    pub(crate) fn cancel_all(&self) {
        lock(&self.tasks.running).values().for_each(|(_, watch)| watch.cancel());
    }
}
