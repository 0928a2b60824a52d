//! Runs many shaders through a few workers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;

use anyhow::Result;
use engine::exercise::{Course, Exercise};
use engine::glsl::Sources;
use engine::grade::{Judge, TIME_LIMIT};
use engine::worker::{Launch, Tuning, Worker};
use tempfile::TempDir;

use super::cache::Cache;
use super::outcome::Outcome;
use super::progress::Progress;
use crate::results::Gallery;

pub struct Settings {
    pub jobs: usize,
    pub timeout: Duration,
    /// The cache's folder.
    pub cache: Option<PathBuf>,
    pub shortcuts: bool,
}

pub(super) struct Task {
    pub exercise: usize,
    pub sources: Arc<Sources>,
}

/// Starts grading workers that share one driver cache, through which a given vertex stage is compiled once.
pub struct Drivers {
    launch: Launch,
    _scratch: Option<TempDir>,
}

impl Settings {
    pub fn new(course: &Course) -> Self {
        let cache = std::env::var_os("LIGHTKIT_CACHE")
            .map_or_else(|| course.root.join("target").join("grade-cache"), PathBuf::from);
        Self { jobs: crate::cores(), timeout: TIME_LIMIT, cache: Some(cache), shortcuts: true }
    }
}

impl Drivers {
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

/// The driver's name, and an outcome for each task. Tasks should be in order of exercise.
pub(super) fn grade(
    exercises: &[Arc<Exercise>],
    tasks: &[Task],
    settings: &Settings,
    gallery: &Gallery,
) -> Result<(String, Vec<Outcome>)> {
    engine::worker::keep_freed_memory();
    let mut drivers = Drivers::new(settings.cache.as_deref())?;
    if !settings.shortcuts {
        drivers.launch.tuning = Tuning::Viewing;
    }
    let mut worker = drivers.worker();
    let renderer = worker.renderer()?;
    let cache = settings
        .cache
        .as_deref()
        .map(|folder| Cache::open(folder, &drivers.launch.program, &renderer, exercises))
        .transpose()?;
    let key = |cache: &Cache, task: &Task| cache.key(&exercises[task.exercise], &task.sources);

    // Identical sources are graded once, as the first task that has them.
    let mut firsts: HashMap<(usize, &Sources), usize> = HashMap::new();
    let twins = tasks.iter().enumerate().map(|(index, task)| match settings.shortcuts {
        true => *firsts.entry((task.exercise, &task.sources)).or_insert(index),
        false => index,
    });
    let twins: Vec<usize> = twins.collect();
    let outcomes: Vec<OnceLock<Outcome>> = tasks.iter().map(|_| OnceLock::new()).collect();
    let mut pending: Vec<usize> = Vec::new();
    for index in (0..tasks.len()).filter(|&index| twins[index] == index) {
        match cache.as_ref().and_then(|cache| cache.get(key(cache, &tasks[index]), gallery)) {
            Some(outcome) => drop(outcomes[index].set(outcome)),
            None => pending.push(index),
        }
    }

    let judges = Judges::new(exercises, settings.shortcuts);
    let progress = Progress::new(pending.len());
    let attempt = |worker: &mut Worker, index: usize, is_last_try: bool| -> Result<()> {
        let task = &tasks[index];
        let graded = judges.of(task.exercise).grade(worker, &task.sources, settings.timeout)?;
        if is_last_try || !graded.verdict.status.may_be_chance() {
            let outcome = Outcome { pictures: graded.evidence.map(|pair| gallery.add(&pair)), verdict: graded.verdict };
            cache.iter().for_each(|cache| cache.put(key(cache, task), &outcome, gallery));
            outcomes[index].get_or_init(|| outcome);
            progress.advance();
        }
        Ok(())
    };
    drivers.run(settings.jobs, Some(worker), pending.len(), |worker, turn| attempt(worker, pending[turn], false))?;
    // A busy machine must not cost a right answer its grade: timeouts and crashes get a second try, alone.
    pending.retain(|&index| outcomes[index].get().is_none());
    drivers.run(1, None, pending.len(), |worker, turn| attempt(worker, pending[turn], true))?;

    Ok((
        renderer,
        twins.iter().map(|&first| outcomes[first].get().expect("the last try always counts").clone()).collect(),
    ))
}

/// A judge holds many pictures, so each lives only while its exercise is the current one or is in use.
struct Judges<'a> {
    exercises: &'a [Arc<Exercise>],
    shortcuts: bool,
    alive: Mutex<Alive>,
}

#[derive(Default)]
struct Alive {
    in_use: HashMap<usize, Weak<Judge>>,
    current: Option<Arc<Judge>>,
}

impl<'a> Judges<'a> {
    fn new(exercises: &'a [Arc<Exercise>], shortcuts: bool) -> Self {
        Self { exercises, shortcuts, alive: Mutex::default() }
    }

    fn of(&self, exercise: usize) -> Arc<Judge> {
        let Alive { in_use, current } = &mut *self.alive.lock().expect("nothing panics under this lock");
        in_use.get(&exercise).and_then(Weak::upgrade).unwrap_or_else(|| {
            let judge = Judge::new(self.exercises[exercise].clone());
            let judge = Arc::new(if self.shortcuts { judge } else { judge.without_shortcuts() });
            in_use.insert(exercise, Arc::downgrade(&judge));
            current.insert(judge).clone()
        })
    }
}
