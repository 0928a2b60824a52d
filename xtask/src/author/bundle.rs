//! `cargo xtask bundle`.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::Result;
use base::files;
use exercise::{Course, SHARED_MISTAKES, shared_mistakes};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::needs::{self, Reader};
use super::workspace;
use crate::console::say;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// The exercises to grade [default: the top-level ones]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Grade the exercises in extras/ too
    #[arg(long)]
    all: bool,
}

const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("templates/setup.sh")), ("run_autograder", include_str!("templates/run_autograder"))];

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let exercises = course.load_selected(&arguments.exercises, arguments.all)?;
    super::refuse_other_stages(&exercises)?;
    let mut shipment = workspace::kit(course, &exercises)?;
    for exercise in &exercises {
        exercise.solution()?;
        shipment.add(needs::of_exercise(course, exercise, Reader::Autograder)?);
    }
    let shared = shared_mistakes(&course.root);
    if shared.exists() {
        shipment.files.insert(SHARED_MISTAKES.to_owned(), files::read(&shared)?);
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, script) in SCRIPTS {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(script.as_bytes())?;
    }
    for (path, contents) in &shipment.files {
        zip.start_file(format!("course/{path}"), SimpleFileOptions::default())?;
        zip.write_all(contents)?;
    }
    if let Some(backup) = files::replace_with_backup(&arguments.out, &zip.finish()?.into_inner())? {
        say(format!("The earlier file is kept as {}.", backup.display()));
    }
    shipment.print_left_behind();
    let points = base::text::number(exercises.iter().map(|exercise| exercise.points).sum());
    say(format!(
        "Wrote {}. Give the assignment {points} points. The zip holds the solutions: it is for Gradescope alone.",
        arguments.out.display()
    ));
    Ok(())
}
