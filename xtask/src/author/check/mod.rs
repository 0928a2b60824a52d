//! `cargo xtask check`: tests an exercise, and says how to mend what is unsound.

mod answers;
mod evaluator;
mod fairness;
mod hand_out_margin;
mod holes;
mod naming;
mod parts;
mod published;
mod review;
mod variations;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use exercise::{Course, Exercise, Listing, RUBRIC, Secrets, UnfitEntry};
use grade::{Backend, Elsewhere, Judge};
use host::Worker;

use crate::console::{ExitStatus, say};
use crate::grading::Settings;
use crate::workers::WorkerPool;
use review::Review;

pub(super) use published::lesson_picture;

#[derive(clap::Args)]
pub struct Arguments {
    /// The exercises to check [default: all, extras included]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Rewrite stale starters and lesson pictures, after a backup, and tells.json and starters.json
    #[arg(long)]
    fix: bool,
}

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<ExitStatus> {
    let listings = course.select(&arguments.exercises, arguments.exercises.is_empty())?;
    let loaded: Vec<Exercise> = course
        .listings
        .iter()
        .filter_map(|listing| Exercise::load_without_unfit_entries(&listing.folder, &course.root).ok())
        .collect();
    let pool = WorkerPool::new(Settings::new(course).cache.as_deref())?;
    let mut worker = pool.worker();
    say(format!("Driver: {}\n", worker.renderer()?));

    let faults = AtomicUsize::new(0);
    let warnings = AtomicUsize::new(0);
    pool.run(crate::workers::cores(), Some(worker), &[listings.len()], |worker, index| {
        let mut review = Review::default();
        if let Err(error) = examine(course, listings[index], &loaded, arguments.fix, worker, &mut review) {
            review.faults.push(format!("{error:#}"));
        }
        faults.fetch_add(review.faults.len(), Ordering::Relaxed);
        warnings.fetch_add(review.warnings.len(), Ordering::Relaxed);
        say(review.describe(&listings[index].name));
        Ok(())
    })?;
    let strays: Vec<String> = course.stray_aliases(&loaded.iter().collect::<Vec<&Exercise>>());
    for fault in &strays {
        say(format!("fault: {fault}"));
    }
    let faults = faults.into_inner() + strays.len();
    let warnings = warnings.into_inner();
    say(format!("\nExercises: {}. Faults: {faults}. Warnings: {warnings}.", listings.len()));
    Ok(if faults == 0 { ExitStatus::Success } else { ExitStatus::Fault })
}

fn examine(
    course: &Course,
    listing: &Listing,
    all: &[Exercise],
    fix: bool,
    worker: &mut Worker,
    review: &mut Review,
) -> Result<()> {
    let judge = Judge::new(Arc::new(Exercise::load_without_unfit_entries(&listing.folder, &course.root)?));
    let exercise = &*judge.exercise;
    let solution = exercise.solution()?;
    for UnfitEntry { shared_id, cause } in &solution.unfit_entries {
        let whose: &str = if shared_id.is_some() { "takes a shared entry" } else { "has an entry" };
        review.faults.push(format!("{RUBRIC} {whose} that does not fit: {cause}"));
        review.unfit_entries.extend(shared_id.clone());
    }
    for twin in course.listings.iter().filter(|other| other.stem() == listing.stem() && other.folder != listing.folder)
    {
        review
            .faults
            .push(format!("{} has shader files of the same name. Rename one of the two exercises.", twin.name));
    }
    published::check_unused_shaders(exercise, review);
    let secrets = Secrets::of(all.iter());
    published::check_releases(exercise, &secrets, review);
    published::check_leaks(exercise, &secrets, review);
    let own_secrets = secrets.only_of(exercise);
    for other in all.iter().filter(|other| other.name != exercise.name) {
        published::check_leaks(other, &own_secrets, review);
    }
    answers::check_solution_and_starter(&judge, worker, review)?;
    published::check_files(course, exercise, fix, worker, review)?;
    if !exercise.has_goal() {
        review
            .remarks
            .push("it is marked by hand, so its solution is only an example, and its rubric is not used".to_owned());
        return Ok(());
    }
    let public = (0..exercise.cases.len()).filter(|&case| !exercise.cases[case].hidden);
    let elsewhere: Vec<Elsewhere> =
        public.map(|case| grade::goals_elsewhere(&judge, worker, case)).collect::<Result<_>>()?;
    parts::check(&judge, worker, review)?;
    fairness::check(&judge, &elsewhere, worker, review)?;
    answers::check_rubric(&judge, &elsewhere, worker, review)?;
    if !review.unfit_entries.is_empty() {
        let line: String = solution.except_line(review.unfit_entries.iter());
        review.remarks.insert(
            0,
            format!("To leave out the shared entries that do not suit it, give {RUBRIC} this line:\n{line}"),
        );
    }
    naming::check(&judge, fix, worker, review)?;
    evaluator::check(&judge, worker, review)?;
    holes::find(&judge, worker, review)
}
