//! `cargo xtask check`: proves an exercise sound, or says how to mend it.

mod answers;
mod holes;
mod mutants;
mod published;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use engine::exercise::{Course, Exercise, Listing};
use engine::grade::{Judge, Worker};

pub(super) use published::lesson_picture;

use super::leaks::Secrets;
use crate::grade::{Drivers, Settings};
use crate::{Finding, indented, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// The exercises to check [default: all, extras included]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Rewrite stale starters and lesson pictures, after a backup, and tells.json
    #[arg(long)]
    fix: bool,
}

#[derive(Default)]
struct Findings {
    faults: Vec<String>,
    warnings: Vec<String>,
    remarks: Vec<String>,
}

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<Finding> {
    let listings = course.select(&arguments.exercises, arguments.exercises.is_empty())?;
    let loaded: Vec<Exercise> = course.listings.iter().filter_map(|listing| course.load(listing).ok()).collect();
    let drivers = Drivers::new(Settings::new(course).cache.as_deref())?;
    let mut worker = drivers.worker();
    say(format!("Driver: {}\n", worker.renderer()?));

    let (faults, warnings) = (AtomicUsize::new(0), AtomicUsize::new(0));
    drivers.run(crate::cores(), Some(worker), listings.len(), |worker, index| {
        let mut findings = Findings::default();
        if let Err(error) = examine(course, listings[index], &loaded, arguments.fix, worker, &mut findings) {
            findings.faults.push(format!("{error:#}"));
        }
        faults.fetch_add(findings.faults.len(), Ordering::Relaxed);
        warnings.fetch_add(findings.warnings.len(), Ordering::Relaxed);
        say(findings.describe(&listings[index].name));
        Ok(())
    })?;
    let (faults, warnings) = (faults.into_inner(), warnings.into_inner());
    say(format!("\nExercises: {}. Faults: {faults}. Warnings: {warnings}.", listings.len()));
    Ok(if faults == 0 { Finding::AllWell } else { Finding::Fault })
}

fn examine(
    course: &Course,
    listing: &Listing,
    all: &[Exercise],
    fix: bool,
    worker: &mut Worker,
    findings: &mut Findings,
) -> Result<()> {
    let judge = Judge::new(Arc::new(course.load(listing)?));
    let exercise = &*judge.exercise;
    exercise.solution()?;
    for twin in course.listings.iter().filter(|other| other.stem() == listing.stem() && other.folder != listing.folder)
    {
        findings
            .faults
            .push(format!("{} has shader files of the same name. Rename one of the two exercises.", twin.name));
    }
    published::check_leaks(exercise, &Secrets::of(all.iter()), findings);
    let own_secrets = Secrets::of([exercise].into_iter());
    for other in all.iter().filter(|other| other.name != exercise.name) {
        published::check_leaks(other, &own_secrets, findings);
    }
    answers::check_solution_and_starter(&judge, worker, findings)?;
    published::check_files(exercise, fix, worker, findings)?;
    answers::check_rubric(&judge, worker, findings)?;
    answers::check_tells(&judge, fix, worker, findings)?;
    holes::find(&judge, worker, findings)
}

impl Findings {
    fn describe(&self, name: &str) -> String {
        let labelled = [("fault: ", &self.faults), ("warning: ", &self.warnings), ("", &self.remarks)];
        let lines = labelled
            .into_iter()
            .flat_map(|(label, texts)| texts.iter().map(move |text| indented(&format!("{label}{text}"), 2)));
        let heading = format!("{name}: {}", if self.faults.is_empty() { "sound" } else { "NOT SOUND" });
        [heading].into_iter().chain(lines).collect::<Vec<String>>().join("\n")
    }
}
