//! The one way to do something for many rows: source by source, on all cores.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use capture::{fan_out, fan_out_when_idle};
use examine::LARGE;
use model::{Authority, ExcerptReason, NoSource, SourceId};

use crate::{Error, Matter, Source, Step, Watch};

/// The jobs for one source, each with its place among all.
struct Group<'a, J> {
    length: u64,
    source_id: Result<SourceId, NoSource>,
    jobs: Vec<(usize, &'a J)>,
}

impl Matter {
    /// Calls `work` for each job with its open source, or with the reason that it has none, and returns the results in
    /// the jobs' order. Each file is read once, and is closed when its last job is done. `what` names the progress.
    /// It fails if no worker can start, since nothing could then be said of any file.
    pub(crate) fn walk<'a, J: Sync, R: Send>(
        &self,
        what: &str,
        jobs: &'a [J],
        source_of: impl Fn(&'a J) -> Result<&'a Authority, NoSource>,
        watch: &Watch,
        work: impl Fn(&'a J, Result<&Source, &ExcerptReason>) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let groups = self.group(jobs, source_of);
        let done = AtomicUsize::new(0);
        let report = |done| watch.report(Step { what: what.to_owned(), done, total: jobs.len() });
        let run_group = |group: &Group<'a, J>| {
            if watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let source = match &group.source_id {
                Ok(source_id) => self.borrow_source(source_id),
                Err(why) => Err(ExcerptReason::NoSource(*why)),
            };
            if let Err(why @ ExcerptReason::NoWorker(_)) = &source {
                return Err(Error::unopened(why));
            }
            Ok(fan_out_when_idle(&group.jobs, |&(place, job)| {
                if watch.is_cancelled() {
                    return None;
                }
                let result = work(job, source.as_deref());
                report(done.fetch_add(1, Ordering::Relaxed) + 1);
                Some((place, result))
            }))
        };

        report(0);
        let (large, small) = groups.split_at(groups.partition_point(|group| group.length > LARGE));
        let mut results = Vec::new();
        for group in fan_out(small, run_group).into_iter().chain(large.iter().map(run_group)) {
            // Ctrl-C also ends the workers.
            if watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            results.extend(group?.into_iter().flatten());
        }
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        results.sort_unstable_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Longest file first, so that the last to finish is a short one.
    fn group<'a, J>(
        &self,
        jobs: &'a [J],
        source_of: impl Fn(&'a J) -> Result<&'a Authority, NoSource>,
    ) -> Vec<Group<'a, J>> {
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for (place, job) in jobs.iter().enumerate() {
            by_source.entry(source_of(job).map(Authority::id)).or_default().push((place, job));
        }
        let mut groups = Vec::new();
        for (source_id, jobs) in by_source {
            let length = source_id.as_ref().ok().and_then(|id| self.run.source_length(id)).unwrap_or(0);
            groups.push(Group { length, source_id, jobs });
        }
        groups.sort_by_key(|group| Reverse(group.length));
        groups
    }
}
