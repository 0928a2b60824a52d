//! Shares work among a few workers.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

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

    /// Calls `work` for 0..`count`, in order, on `jobs` threads with a worker each. The first error stops it.
    pub fn run(
        &self,
        jobs: usize,
        first: Option<Worker>,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        let serve = |mut worker: Worker| -> Result<()> {
            // The cores are busy already, so dssim-core's parallel steps stay on this thread and wake no other.
            let _alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build()?;
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let served = indices.take_while(|&index| index < count).try_for_each(|index| work(&mut worker, index));
            served.inspect_err(|_| next.store(count, Ordering::Relaxed))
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

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
