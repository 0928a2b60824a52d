//! `cargo xtask`: grades the course, and makes and hands out its exercises.

#[cfg(feature = "authoring")]
mod author;
mod console;
mod grading;
mod student;
mod workers;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use exercise::Course;

use console::ExitStatus;

/// Grades the shader-lighting course, and makes and hands out its exercises.
#[derive(Parser)]
#[command(name = "xtask", version)]
struct Arguments {
    /// The course's folder [default: the course in or above the working folder]
    #[arg(long, global = true, value_name = "DIR")]
    course: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Grade this checkout's shaders, the solutions, or a class
    Grade(grading::Arguments),
    /// Show each exercise's status and points
    List(student::list::Arguments),
    /// Grade each shader when it is saved, and print its findings
    Watch(student::watch::Arguments),
    /// Restore an exercise's starter, keeping your version as a backup
    Reset(student::reset::Arguments),
    /// Zip your shaders to hand in, and grade that zip
    Pack(student::pack::Arguments),
    /// Name the OpenGL driver and check it against a known picture
    Doctor,
    #[cfg(feature = "authoring")]
    #[command(flatten)]
    Author(author::AuthorTask),
}

/// Runs the command that the process was started with.
pub fn run_command_line() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(ending) => ExitCode::from(ending as u8),
        Err(error) => {
            eprintln!("error: {}", base::text::printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run(Arguments { course: folder, task }: Arguments) -> Result<ExitStatus> {
    let course = || folder.as_deref().map_or_else(|| Course::above(&std::env::current_dir()?), Course::open);
    match task {
        Task::Grade(arguments) => grading::run(&course()?, &arguments),
        Task::List(arguments) => student::list::run(&course()?, &arguments),
        Task::Watch(arguments) => student::watch::run(&course()?, &arguments),
        Task::Reset(arguments) => student::reset::run(&course()?, &arguments),
        Task::Pack(arguments) => student::pack::run(&course()?, &arguments),
        Task::Doctor => student::doctor::run(),
        #[cfg(feature = "authoring")]
        Task::Author(task) => author::run(folder.as_deref(), course, &task),
    }
}
