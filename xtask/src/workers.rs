//! Shares work among a few workers.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use host::{Launch, Tuning, Worker};
use tempfile::TempDir;

/// Starts grading workers that share one driver cache, through which a given vertex stage is compiled once.
pub struct WorkerPool {
    pub launch: Launch,
    _scratch: Option<TempDir>,
}

impl WorkerPool {
    /// Without a `cache` folder, the driver's cache lasts for this run.
    pub fn new(cache: Option<&Path>) -> Result<Self> {
        let scratch = if cache.is_none() { tempfile::tempdir().ok() } else { None };
        let mut launch = Launch::this_program(Tuning::Grading)?;
        if let Some(folder) = cache.or(scratch.as_ref().map(TempDir::path)) {
            let _ = std::fs::create_dir_all(folder);
            launch.environment.push(("MESA_SHADER_CACHE_DIR".to_owned(), folder.join("driver").into()));
        }
        Ok(Self { launch, _scratch: scratch })
    }

    pub fn worker(&self) -> Worker {
        Worker::new(self.launch.clone())
    }

    /// Calls `work` for each index from 0, on `jobs` threads with a worker each. The first error stops it.
    ///
    /// The indices come in groups of these sizes. A group shares what a worker has prepared, so each thread stays with
    /// one, and two share one only when no other is left.
    pub fn run(
        &self,
        jobs: usize,
        first: Option<Worker>,
        group_sizes: &[usize],
        work: impl Fn(&mut Worker, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let count: usize = group_sizes.iter().sum();
        let queue = Mutex::new(Queue::new(group_sizes));
        let lock = || queue.lock().expect("nothing panics under this lock");
        let serve = |mut worker: Worker| -> Result<()> {
            // The cores are busy already, so dssim-core's parallel steps stay on this thread and wake no other.
            let _alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
            let mut group: Option<usize> = None;
            let served = std::iter::from_fn(|| lock().next(&mut group)).try_for_each(|index| work(&mut worker, index));
            served.inspect_err(|_| lock().groups.fill(0..0))
        };
        std::thread::scope(|scope| {
            let workers = first.into_iter().chain(std::iter::repeat_with(|| self.worker())).take(jobs.min(count));
            let threads: Vec<_> = workers.map(|worker| scope.spawn(|| serve(worker))).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

struct Queue {
    /// What is left of each.
    groups: Vec<Range<usize>>,
    /// So many of them have been given to a thread.
    begun: usize,
}

impl Queue {
    fn new(group_sizes: &[usize]) -> Self {
        let mut groups: Vec<Range<usize>> = Vec::new();
        for size in group_sizes {
            let start: usize = groups.last().map_or(0, |last| last.end);
            groups.push(start..start + size);
        }
        Self { groups, begun: 0 }
    }

    /// `group` is the one that the thread is working on.
    fn next(&mut self, group: &mut Option<usize>) -> Option<usize> {
        while group.is_none_or(|own| self.groups[own].is_empty()) && self.begun < self.groups.len() {
            *group = Some(self.begun);
            self.begun += 1;
        }
        if group.is_none_or(|own| self.groups[own].is_empty()) {
            *group = (0..self.groups.len()).max_by_key(|&other| self.groups[other].len());
        }
        self.groups[(*group)?].next()
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_share_a_group_only_when_no_other_is_left() {
        let mut queue = Queue::new(&[5, 0, 1, 1]);
        let mut groups = [None, None];
        let taken = [0, 1, 0, 1, 1, 0, 1, 0, 1].map(|thread| queue.next(&mut groups[thread]));
        assert_eq!(taken[..7], [0, 5, 1, 6, 2, 3, 4].map(Some));
        assert_eq!(taken[7..], [None, None]);
    }
}
