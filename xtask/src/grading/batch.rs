//! Grades many shaders: each once, and none whose verdict the cache has.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;
use exercise::{Course, Exercise};
use glsl::Sources;
use grade::{Backend, Judge, TIME_LIMIT};
use host::{Tuning, Worker};

use super::cache::Cache;
use super::outcome::{DistinctVerdicts, Outcome};
use super::progress::Progress;
use crate::workers::{WorkerPool, cores};
use classroom::results::Gallery;

pub struct Settings {
    pub jobs: usize,
    pub timeout: Duration,
    /// The cache's folder.
    pub cache: Option<PathBuf>,
    pub shortcuts: bool,
}

pub(super) struct GradingTask {
    pub exercise: usize,
    pub sources: Arc<Sources>,
}

impl Settings {
    pub fn new(course: &Course) -> Self {
        let cache = std::env::var_os("LIGHTKIT_CACHE")
            .map_or_else(|| course.root.join("target").join("grade-cache"), PathBuf::from);
        Self { jobs: cores(), timeout: TIME_LIMIT, cache: Some(cache), shortcuts: true }
    }
}

/// The driver's name, and an outcome for each task. Tasks should be in order of exercise.
pub(super) fn grade(
    exercises: &[Arc<Exercise>],
    tasks: &[GradingTask],
    settings: &Settings,
    gallery: &Gallery,
) -> Result<(String, Vec<Outcome>)> {
    host::keep_freed_memory();
    let mut pool = WorkerPool::new(settings.cache.as_deref())?;
    if !settings.shortcuts {
        pool.launch.tuning = Tuning::Viewing;
    }
    let mut worker = pool.worker();
    let renderer = worker.renderer()?;
    let cache =
        settings.cache.as_deref().map(|folder| Cache::open(folder, &pool.launch.program, &renderer)).transpose()?;
    let key = |cache: &Cache, task: &GradingTask| cache.key(&exercises[task.exercise], &task.sources);

    // Identical sources are graded once, as the first task that has them.
    let mut firsts: HashMap<(usize, &Sources), usize> = HashMap::new();
    let twins = tasks.iter().enumerate().map(|(index, task)| match settings.shortcuts {
        true => *firsts.entry((task.exercise, &task.sources)).or_insert(index),
        false => index,
    });
    let twins: Vec<usize> = twins.collect();
    let outcomes: Vec<OnceLock<Outcome>> = tasks.iter().map(|_| OnceLock::new()).collect();
    let distinct = DistinctVerdicts::default();
    let mut pending: Vec<usize> = Vec::new();
    for index in (0..tasks.len()).filter(|&index| twins[index] == index) {
        match cache.as_ref().and_then(|cache| cache.get(key(cache, &tasks[index]), gallery)) {
            Some(outcome) => drop(outcomes[index].set(distinct.shared(outcome))),
            None => pending.push(index),
        }
    }

    let progress = Progress::new(pending.len());
    let attempt = |judge: &Judge, worker: &mut Worker, index: usize, is_last_try: bool| -> Result<()> {
        let task = &tasks[index];
        let graded = judge.grade(worker, &task.sources, settings.timeout)?;
        if is_last_try && graded.verdict.status.may_be_chance() {
            judge.rule_out_the_machine(worker, settings.timeout)?;
        }
        if is_last_try || !graded.verdict.status.may_be_chance() {
            let pictures = graded.exhibit.map(|exhibit| gallery.add(&exhibit)).transpose()?;
            let outcome = Outcome { pictures, verdict: Arc::new(graded.verdict) };
            if let Some(cache) = &cache {
                cache.put(key(cache, task), &outcome, gallery);
            }
            outcomes[index].get_or_init(|| distinct.shared(outcome));
            progress.advance();
        }
        Ok(())
    };
    let attempt_all = |pending: &[usize], jobs: usize, first: Worker, is_last_try: bool| -> Result<()> {
        let turns: Vec<usize> = pending.iter().map(|&index| tasks[index].exercise).collect();
        let judges = Judges::new(exercises, &turns, settings.shortcuts);
        let group_sizes: Vec<usize> = turns.chunk_by(usize::eq).map(<[usize]>::len).collect();
        pool.run(jobs, Some(first), &group_sizes, |worker, turn| {
            attempt(&judges.for_one_turn(turns[turn]), worker, pending[turn], is_last_try)
        })
    };
    attempt_all(&pending, settings.jobs, worker, false)?;
    // A busy machine must not cost a right answer its grade: timeouts and crashes get a second try, alone.
    pending.retain(|&index| outcomes[index].get().is_none());
    let mut worker = pool.worker();
    worker.give_up_driver_cache();
    attempt_all(&pending, 1, worker, true)?;
    if let Some(cache) = &cache {
        cache.trim();
    }

    Ok((
        renderer,
        twins.iter().map(|&first| outcomes[first].get().expect("the last try always counts").clone()).collect(),
    ))
}

/// A judge holds many pictures, so each lives only from its exercise's first turn to its last.
struct Judges<'a> {
    exercises: &'a [Arc<Exercise>],
    shortcuts: bool,
    /// By exercise, with the number of turns to come.
    waiting: Mutex<Vec<(Option<Arc<Judge>>, usize)>>,
}

impl<'a> Judges<'a> {
    /// `turns` has each turn's exercise.
    fn new(exercises: &'a [Arc<Exercise>], turns: &[usize], shortcuts: bool) -> Self {
        let waiting = (0..exercises.len()).map(|exercise| (None, turns.iter().filter(|&&own| own == exercise).count()));
        Self { exercises, shortcuts, waiting: Mutex::new(waiting.collect()) }
    }

    fn for_one_turn(&self, exercise: usize) -> Arc<Judge> {
        let (kept, turns) = &mut self.waiting.lock().expect("nothing panics under this lock")[exercise];
        let judge: Arc<Judge> = kept.take().unwrap_or_else(|| {
            let judge = Judge::new(self.exercises[exercise].clone());
            Arc::new(if self.shortcuts { judge } else { judge.without_shortcuts() })
        });
        *turns -= 1;
        *kept = (*turns > 0).then(|| judge.clone());
        judge
    }
}
