//! What an assistant would script: a process for each submission and exercise, with default driver
//! settings, that draws both shaders and runs DSSIM on every case.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use exercise::{Course, Exercise};
use glsl::Sources;
use grade::plain_dssim;
use render::{OpenGl, Renderer, headless_context};

use super::class::MadeUpClass;
use crate::workers::WorkerPool;

#[derive(clap::Args)]
pub struct BaselineArguments {
    exercise: String,
    shaders: PathBuf,
}

/// One such process.
pub fn baseline(course: &Course, arguments: &BaselineArguments) -> Result<()> {
    let exercise = course.load(course.find(&arguments.exercise)?)?;
    let mut renderer = Renderer::new(OpenGl::new(headless_context()?));
    let compile = |sources: &Sources| {
        renderer
            .compile(sources, glsl::Rewriting::Full)
            .map_err(|compile_error| anyhow!(compile_error.describe(exercise.stem(), sources)))
    };
    let goal = compile(&exercise.solution()?.sources)?;
    let mine = match compile(&exercise.read_shaders(&arguments.shaders)?.context("there are no shaders")?) {
        Ok(mine) => mine,
        Err(compile_error) => {
            println!("{compile_error}");
            return Ok(());
        }
    };
    for frame in (0..exercise.cases.len()).map(|case| exercise.case_frame(case)) {
        println!("{}", plain_dssim(&renderer.picture(&goal, &frame)?, &renderer.picture(&mine, &frame)?));
    }
    Ok(())
}

/// Runs them for the first `students` of the run in `folder`, as many at once as there are cores.
pub(super) fn time(course: &Course, exercises: &[Arc<Exercise>], folder: &Path, students: usize) -> Result<Duration> {
    let start = Instant::now();
    // Only the threads are borrowed: a worker starts no process until it is given a job.
    WorkerPool::new(None)?.run(crate::workers::cores(), None, &[students * exercises.len()], |_, index| {
        let student = MadeUpClass::name(index / exercises.len());
        let exercise = &exercises[index % exercises.len()].name;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["baseline", exercise])
            .arg(folder.join("submissions").join(student).join(exercise).join("shaders"));
        // The driver's cache is on, as by default, and starts empty, as the grader's does.
        let output = command
            .arg("--course")
            .arg(&course.root)
            .env("MESA_SHADER_CACHE_DIR", folder.join("baseline-cache"))
            .output()?;
        ensure!(output.status.success(), "the baseline failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    })?;
    Ok(start.elapsed())
}
