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
/// a waste while other documents are waiting. It is not for work that the other threads may be waiting on.
pub fn fan_out_when_idle<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    share(jobs, work, &ENCLOSING.with_borrow(Clone::clone).unwrap_or_else(IdleCores::all_but_this))
}

fn share<T: Sync, R: Send>(jobs: &[T], work: impl Fn(&T) -> R + Sync, idle: &IdleCores) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = |before_each: &mut dyn FnMut(usize)| {
        let (outer, mut results) = (ENCLOSING.replace(Some(idle.clone())), Vec::new());
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(at) else { break };
            before_each(jobs.len() - at - 1);
            results.push((at, work(job)));
        }
        ENCLOSING.set(outer);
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
                // Where no thread can be started, this one does its share.
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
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
    use std::sync::{Barrier, mpsc};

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

    #[test]
    fn a_document_keeps_to_one_thread_while_the_others_are_busy() {
        let both = Barrier::new(2);
        let document = |_: &u8| {
            both.wait();
            let threads = fan_out_when_idle(&[(); 20], |()| thread::current().id());
            both.wait();
            threads.into_iter().collect::<HashSet<_>>().len()
        };
        assert_eq!(share(&[1, 2], document, &with_idle(1)), [1, 1]);
    }

    #[test]
    fn the_last_document_is_helped_once_a_core_is_idle() {
        let (idle, together) = (with_idle(1), Barrier::new(2));
        let (begun, has_begun) = mpsc::channel();
        let has_begun = std::sync::Mutex::new(has_begun);
        let part = |part: &u8| {
            if *part == 1 {
                begun.send(()).unwrap();
                while idle.0.load(Ordering::Relaxed) == 0 {
                    thread::yield_now();
                }
            } else {
                // Alone, a thread would never get past this.
                together.wait();
            }
            thread::current().id()
        };
        let document = |is_long: &bool| match is_long {
            true => fan_out_when_idle(&[1, 2, 3], part).into_iter().collect::<HashSet<_>>().len(),
            false => has_begun.lock().unwrap().recv().map_or(0, |()| 1),
        };
        assert_eq!(share(&[true, false], document, &idle), [2, 1]);
    }
}
