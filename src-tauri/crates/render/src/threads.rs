//! Work on all cores.

use std::cell::RefCell;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;

/// Each core means a worker process with documents in its memory, and past this many they gain little.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).min(8));

thread_local! {
    /// Those of the call that this thread is doing a job for.
    static ENCLOSING: RefCell<Option<IdleCores>> = const { RefCell::new(None) };
}

/// Does the jobs in order on all cores, and gives their results in order.
///
/// These threads mostly wait on workers and may hold locks, so they are plain threads, with no work stealing, and calls
/// may nest. The pool bounds how many workers run.
pub fn fan_out<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    share(jobs, work, &IdleCores::all_but_this())
}

/// As [`fan_out`], but within another call it takes only the cores that that one has done with.
///
/// This is for the jobs of one document. Each worker that helps must load its fonts and draw their glyphs again, which is
/// a waste while other documents are waiting. It looks for an idle core between one job and the next, so a job that is
/// slow should be shared out with [`fan_out`].
pub fn fan_out_when_idle<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    share(jobs, work, &ENCLOSING.with_borrow(Clone::clone).unwrap_or_else(IdleCores::all_but_this))
}

fn share<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync, idle: &IdleCores) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = |before_each: &mut dyn FnMut(usize)| {
        let (_within, mut results) = (Within::call_with(idle), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(at) else { break };
            before_each(jobs.len() - at - 1);
            results.push((at, work(job)));
        }
        results
    };
    let help = || {
        let results = take_turns(&mut |_| {});
        idle.add(1);
        results
    };
    let mut results = thread::scope(|scope| {
        let mut helpers = Vec::new();
        let mut results = take_turns(&mut |jobs_left| {
            while helpers.len() < jobs_left && idle.take_one() {
                match thread::Builder::new().spawn_scoped(scope, help) {
                    Ok(helper) => helpers.push(helper),
                    // Then this thread does the helper's share.
                    Err(_) => return idle.add(1),
                }
            }
        });
        if !helpers.is_empty() {
            idle.add(1);
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            idle.add(-1);
        }
        results
    });
    results.sort_unstable_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Puts back the outer call's cores even after a panic, since the window uses a thread again.
struct Within(Option<IdleCores>);

impl Within {
    fn call_with(idle: &IdleCores) -> Self {
        Self(ENCLOSING.replace(Some(idle.clone())))
    }
}

impl Drop for Within {
    fn drop(&mut self) {
        ENCLOSING.set(self.0.take());
    }
}

/// Below nought for a moment, when a thread that was waiting goes on and its core has been taken.
#[derive(Clone)]
struct IdleCores(Arc<AtomicIsize>);

impl IdleCores {
    fn all_but_this() -> Self {
        Self(Arc::new(AtomicIsize::new(*CORES as isize - 1)))
    }

    fn take_one(&self) -> bool {
        self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |idle| (idle > 0).then_some(idle - 1)).is_ok()
    }

    fn add(&self, cores: isize) {
        self.0.fetch_add(cores, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::{Barrier, Mutex};
    use std::thread::ThreadId;
    use std::time::Duration;

    use super::*;

    fn with_idle(cores: isize) -> IdleCores {
        IdleCores(Arc::new(AtomicIsize::new(cores)))
    }

    #[test]
    fn nested_jobs_are_each_done_once_and_every_core_is_given_back() {
        let (jobs, idle): (Vec<usize>, _) = ((0..30).collect(), with_idle(3));
        let results = share(&jobs, |&count| fan_out_when_idle(&jobs[..count], |&job| job), &idle);
        assert_eq!(results, jobs.iter().map(|&count| jobs[..count].to_vec()).collect::<Vec<_>>());
        assert_eq!(idle.0.load(Ordering::Relaxed), 3);
    }

    /// Slow enough that a helper, if one is started, gets a turn.
    fn thread_of_a_job() -> ThreadId {
        thread::sleep(Duration::from_millis(2));
        thread::current().id()
    }

    #[test]
    fn a_document_keeps_to_one_thread_while_the_others_are_busy() {
        let both = Barrier::new(2);
        let document = |_: &u8| {
            both.wait();
            let threads = fan_out_when_idle(&[(); 20], |()| thread_of_a_job());
            both.wait();
            threads.into_iter().collect::<HashSet<_>>().len()
        };
        assert_eq!(share(&[1, 2], document, &with_idle(1)), [1, 1]);
    }

    #[test]
    fn the_last_document_is_helped_once_a_core_is_idle() {
        let (threads, both) = (Mutex::new(HashSet::new()), Barrier::new(2));
        // It runs out of jobs, after half a minute, only if no help comes.
        let part = |is_first: &bool| {
            if *is_first {
                both.wait();
            }
            if threads.lock().unwrap().len() < 2 {
                let thread = thread_of_a_job();
                threads.lock().unwrap().insert(thread);
            }
        };
        let parts: Vec<bool> = (0..15_000).map(|at| at == 0).collect();
        let document = |is_long: &bool| match is_long {
            true => drop(fan_out_when_idle(&parts, part)),
            false => drop(both.wait()),
        };
        share(&[true, false], document, &with_idle(1));
        assert_eq!(threads.into_inner().unwrap().len(), 2);
    }

    #[test]
    fn a_job_that_panics_leaves_its_thread_in_no_call() {
        // With no backtrace, whose memory would upset the test of the watch on memory.
        assert!(std::panic::catch_unwind(|| fan_out(&[()], |()| std::panic::resume_unwind(Box::new(())))).is_err());
        assert!(ENCLOSING.with_borrow(Option::is_none));
    }
}
