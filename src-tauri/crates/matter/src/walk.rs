//! The one way to do something for many rows: source by source, on all cores.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use capture::fan_out;
use handoff::Authority;

use crate::{Error, Matter, Source, Step, Watch};

/// Files above this size are opened one at a time, so that memory does not grow with the number of cores.
const LARGE: u64 = 64 * handoff::limits::MEGABYTE;

impl Matter {
    /// Calls `work` for each job with its open source, or with the reason that it has none, and returns the results in
    /// the jobs' order. Each file is read once, and is closed when its last job is done. `what` names the progress.
    pub(crate) fn walk<'a, J: Sync, R: Send>(
        &self,
        what: &str,
        jobs: &'a [J],
        source_of: impl Fn(&'a J) -> Result<&'a Authority, &'a str>,
        watch: &Watch,
        work: impl Fn(&'a J, Result<&Source, &str>) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let mut groups = BTreeMap::<Result<&str, &str>, Vec<(usize, &J)>>::new();
        for (place, job) in jobs.iter().enumerate() {
            let source_id = source_of(job).map(|authority| authority.source_id.as_str());
            groups.entry(source_id).or_default().push((place, job));
        }
        let length = |source_id: Result<&str, _>| source_id.ok().and_then(|id| self.run.source_length(id)).unwrap_or(0);
        let mut groups: Vec<_> =
            groups.into_iter().map(|(source_id, jobs)| (length(source_id), source_id, jobs)).collect();
        // Longest first, so that the last to finish is a short one.
        groups.sort_by_key(|(length, ..)| Reverse(*length));

        let done = AtomicUsize::new(0);
        let report = |done| watch.report(Step { what: what.to_owned(), done, total: jobs.len() });
        let run_group = |(_, source_id, jobs): &(u64, Result<&str, &str>, Vec<(usize, &'a J)>)| {
            if watch.is_cancelled() {
                return Vec::new();
            }
            let source =
                source_id.map_err(str::to_owned).and_then(|id| self.borrow_source(id).map_err(|e| e.to_string()));
            fan_out(jobs, |&(place, job)| {
                (!watch.is_cancelled()).then(|| {
                    let result = work(job, source.as_deref().map_err(String::as_str));
                    report(done.fetch_add(1, Ordering::Relaxed) + 1);
                    (place, result)
                })
            })
        };

        report(0);
        let (large, small) = groups.split_at(groups.partition_point(|(length, ..)| *length > LARGE));
        let mut results: Vec<_> =
            fan_out(small, run_group).into_iter().chain(large.iter().map(run_group)).flatten().flatten().collect();
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        results.sort_unstable_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
