//! `cargo xtask grade`.

mod assemble;
mod cache;
mod gradebook;
mod out_folder;
mod overrides;
mod pool;
mod progress;
mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use engine::exercise::Course;
use engine::grade::Status;

pub use assemble::grade_class;
pub use pool::{Drivers, Settings};
pub use summary::print_table;

use crate::class::{Class, ReadAs};
use crate::results::{Gallery, Previous, gallery};
use crate::{Ending, report, say};
use gradebook::Gradebook;
use out_folder::{Inputs, OutFolder};
use overrides::Overrides;

#[derive(clap::Args)]
pub struct Arguments {
    /// The exercises to grade [default: the top-level ones]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Grade the exercises in extras/ too
    #[arg(long)]
    all: bool,
    /// Grade the solutions
    #[arg(long, conflicts_with = "submissions")]
    solution: bool,
    /// A folder or zip of submissions, or an export from Canvas, Moodle, Blackboard or Gradescope
    #[arg(long, value_name = "PATH")]
    submissions: Option<PathBuf>,
    /// How to read --submissions, where its layout could be taken two ways
    #[arg(long, value_name = "WHAT", requires = "submissions")]
    read_as: Option<ReadAs>,
    /// Where to write the results [default: target/grade in the course]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Exit with 1 if anything does not pass
    #[arg(long)]
    strict: bool,
    /// How many workers to run [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The time limit for one student's exercise
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
    /// Neither read nor write the result cache
    #[arg(long)]
    no_cache: bool,
    /// Write a filled copy of this Canvas gradebook or Moodle worksheet
    #[arg(long, value_name = "FILE.csv")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, where several fit
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    assignment: Option<String>,
    /// Points and comments that take the place of the grader's
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Show hidden cases' names and pictures in the students' feedback
    #[arg(long)]
    reveal_hidden: bool,
    /// Turn every fast path off; `bench` uses it to show that they change no verdict
    #[arg(long, hide = true)]
    no_shortcuts: bool,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<Ending> {
    // All that can be refused is refused before the first shader is drawn.
    let exercises = course.load_selected(&arguments.exercises, arguments.all)?;
    let out = arguments.out.clone().unwrap_or_else(|| course.root.join("target").join("grade"));
    let inputs = Inputs {
        submissions: arguments.submissions.as_deref(),
        overrides: arguments.overrides.as_deref(),
        gradebook: arguments.gradebook.as_deref(),
    };
    let out_folder = OutFolder::open(&out, &inputs)?;
    let gradebook = arguments
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, arguments.assignment.as_deref()))
        .transpose()?;
    let class = match &arguments.submissions {
        Some(path) => Class::read(path, arguments.read_as, course, &exercises)?,
        None if arguments.solution => Class::of_solutions(course, &exercises)?,
        None => Class::of_checkout(course, &exercises),
    };
    let overrides =
        arguments.overrides.as_deref().map(|path| Overrides::open(path, course, &exercises, &class)).transpose()?;

    let defaults = Settings::new(course);
    let settings = Settings {
        jobs: arguments.jobs.map_or(defaults.jobs, usize::from),
        timeout: arguments.timeout,
        cache: defaults.cache.filter(|_| !arguments.no_cache && !arguments.no_shortcuts),
        shortcuts: !arguments.no_shortcuts,
    };
    let (mut results, gallery) = grade_class(&exercises, &class, &settings)?;
    let previous = Previous::read(&out.join(report::RESULTS));
    if let Some(overrides) = overrides {
        overrides.apply(&mut results, previous.as_ref());
    }
    let filled = gradebook.map(|gradebook| gradebook.fill(&mut results)).transpose()?;

    let draft = out_folder.draft()?;
    report::render_all(&results, &gallery, arguments.reveal_hidden, &|path, contents| draft.put(path, contents))?;
    if let Some(filled) = &filled {
        draft.put(report::GRADEBOOK, &filled.contents)?;
    }
    let backups = draft.publish()?;

    print_table(&results);
    if let Some(filled) = &filled {
        filled.print(&out.join(report::GRADEBOOK));
    }
    if arguments.submissions.is_some() || filled.is_some() {
        summary::print_closing(&results, previous.as_ref());
    }
    summary::print_list("Earlier files that were set aside", &backups);
    say(format!("\nReport: {}", out.join(report::INDEX).display()));
    let all_pass = results.cells().all(|(_, result)| result.status == Status::Pass);
    Ok(if arguments.strict && !all_pass { Ending::Fault } else { Ending::AllWell })
}

fn seconds(text: &str) -> Result<Duration, String> {
    let limit = text.parse().ok().and_then(|seconds: f64| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or_else(|| "give a number of seconds above 0".to_owned())
}
