//! `cargo xtask bench`: times the grader against a plain script, and against the driver alone.

mod baseline;
mod class;
mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use base::files;
use exercise::{Course, Exercise};
use grade::{Backend, Failure, Job, Judge, Output};
use serde_json::Value;

use crate::console::{ExitStatus, say};
use crate::workers::{WorkerPool, cores};
use class::MadeUpClass;
use measure::{Measured, measure};

pub use baseline::{BaselineArguments, baseline};

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the class
    #[arg(long, visible_alias = "size", value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    students: u32,
    /// How many students the baseline and the run without fast paths are timed on
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop after the cold run, which gives the memory
    #[arg(long)]
    cold_only: bool,
    /// Keep the class and its reports in this new folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// The exercises [default: the top-level ones]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
}

struct Bench<'a> {
    course: &'a Course,
    exercises: &'a [Arc<Exercise>],
    class: MadeUpClass,
    folder: &'a Path,
}

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<ExitStatus> {
    let scratch = tempfile::tempdir()?;
    let folder = arguments.keep.as_deref().unwrap_or(scratch.path());
    ensure!(
        arguments.keep.is_none() || !folder.exists(),
        "{} exists already, and a cold run needs a new folder",
        folder.display()
    );
    let exercises = course.load_selected(&arguments.exercises, false)?;
    let students = arguments.students as usize;
    let sample: usize = students.min(arguments.sample as usize);
    let pool = WorkerPool::new(None)?;
    let bench = Bench {
        course,
        exercises: &exercises,
        class: MadeUpClass::new(&exercises, students + 1, arguments.seed, &mut pool.worker())?,
        folder,
    };
    let row = |label: &str, time: Duration, remark: String| {
        say(format!("{label:34}{:8.2} s  {remark}", time.as_secs_f64()).trim_end())
    };
    let ratio = |a: Duration, b: Duration| a.as_secs_f64() / b.as_secs_f64();
    say(format!("Driver: {}", pool.worker().renderer()?));
    say(format!("{students} students × {} exercises, seed {}, {} cores\n", exercises.len(), arguments.seed, cores()));

    let cold = bench.grade("class", 0..students, &[])?;
    let verdicts = bench.verdicts("class")?;
    say(mix(&verdicts));
    row("cold, with all reports", cold.time, cold.memory());
    if arguments.cold_only {
        return Ok(ExitStatus::Success);
    }
    let again = bench.grade("class", 0..0, &[])?.time;
    row("regrade, nothing changed", again, format!("{:.1}% of cold", 100.0 * ratio(again, cold.time)));
    bench.class.write(students, &folder.join("class").join("submissions").join(MadeUpClass::name(0)))?;
    let changed = bench.grade("class", 0..0, &[])?.time;
    row("regrade, one student changed", changed, format!("{:.1}% of cold", 100.0 * ratio(changed, cold.time)));
    let floor = bench.floor(students)?;
    row("floor", floor, format!("cold takes {:.2}× its time", ratio(cold.time, floor)));

    let plain = bench.grade("plain", 0..sample, &["--no-shortcuts"])?.time;
    let script: Duration = baseline::time(course, &exercises, &folder.join("plain"), sample)?;
    let scaled: Duration = script.mul_f64(students as f64 / sample as f64);
    row("baseline", scaled, format!("cold is {:.2}× faster (scaled from {sample} students)", ratio(scaled, cold.time)));
    let small: Duration = bench.grade("small", 0..sample, &[])?.time;
    row(&format!("cold, {sample} students"), small, format!("{:.2}× faster than their baseline", ratio(script, small)));
    let singles = (0..students.min(5))
        .map(|student| Ok(bench.grade(&format!("single-{student}"), student..student + 1, &[])?.time));
    let mut singles: Vec<Duration> = singles.collect::<Result<_>>()?;
    singles.sort();
    let slowest = singles[singles.len() - 1].as_secs_f64();
    row(
        "cold, one student",
        singles[singles.len() / 2],
        format!("the median of {}; the slowest took {slowest:.2} s", singles.len()),
    );

    let identical = bench.verdicts("plain")? == verdicts[..sample];
    let word = if identical { "identical" } else { "DIFFERENT" };
    row(&format!("fast paths off, {sample} students"), plain, format!("verdicts are {word}"));
    Ok(if identical { ExitStatus::Success } else { ExitStatus::Fault })
}

/// What the class turned out to be.
fn mix(verdicts: &[Vec<Value>]) -> String {
    let mut counts: [usize; 4] = [0; 4];
    for verdict in verdicts.iter().flatten() {
        let kind: usize = match (verdict[0].as_str(), verdict[2].is_null()) {
            (Some("pass"), _) => 0,
            (Some("fail"), false) => 1,
            (Some("fail"), true) => 2,
            _ => 3,
        };
        counts[kind] += 1;
    }
    let [right, listed, other, undrawn] =
        counts.map(|count| 100.0 * count as f64 / counts.iter().sum::<usize>() as f64);
    format!(
        "{right:.0}% pass, {listed:.0}% have a listed mistake, {other:.0}% fail otherwise, {undrawn:.0}% do not draw"
    )
}

impl Bench<'_> {
    /// Adds these students to the run of this name, and grades it with caches of its own.
    fn grade(&self, run: &str, new_students: std::ops::Range<usize>, flags: &[&str]) -> Result<Measured> {
        let folder = self.folder.join(run);
        for student in new_students {
            self.class.write(student, &folder.join("submissions").join(MadeUpClass::name(student)))?;
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("grade").args(self.exercises.iter().map(|exercise| &exercise.name)).args(flags);
        command
            .arg("--course")
            .arg(&self.course.root)
            .arg("--submissions")
            .arg(folder.join("submissions"))
            .arg("--out")
            .arg(folder.join("out"));
        measure(command.env("LIGHTKIT_CACHE", folder.join("cache")))
    }

    /// For each student, all that the results say but the DSSIM figures, which move with the last bit of a pixel.
    fn verdicts(&self, run: &str) -> Result<Vec<Vec<Value>>> {
        let results: Value =
            serde_json::from_slice(&files::read(&self.folder.join(run).join("out").join(report::RESULTS))?)?;
        let each = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
        let verdict = |result: Value| {
            let cases: Vec<Value> = each(&result["cases"]).map(|case| case["passed"].clone()).collect();
            serde_json::json!([
                result["status"],
                result["points"],
                result["mistake"],
                result["message"],
                result["findings"],
                cases
            ])
        };
        Ok(each(&results["submissions"])
            .map(|submission| each(&submission["exercises"]).map(verdict).collect())
            .collect())
    }

    /// Only compiles, draws and reads back, with the grader's own workers and an empty driver cache.
    fn floor(&self, students: usize) -> Result<Duration> {
        let judges: Vec<Judge> = self.exercises.iter().cloned().map(Judge::new).collect();
        let pool = WorkerPool::new(Some(&self.folder.join("floor")))?;
        let start = Instant::now();
        pool.run(cores(), None, &[students * judges.len()], |worker, index| {
            let exercise = index / students;
            let student = index % students;
            let job = Job { output: Output::Discard, ..judges[exercise].job(self.class.sources(student, exercise)) };
            match worker.draw(&job, Duration::from_secs(60))? {
                Ok(_) | Err(Failure::CompileError(_)) => Ok(()),
                Err(failure) => bail!("a made-up shader did not draw: {failure:?}"),
            }
        })?;
        Ok(start.elapsed())
    }
}
