//! What an exercise does with no window: a picture with its verdict, or a trace.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use base::text;
use exercise::CASE_SIZE;
use glsl::ShaderFile;
use grade::{Backend, Job, Judge, TIME_LIMIT, TraceOutcome};
use scene::Picture;

use crate::state::assignment::Assignment;
use crate::state::probe::usual_traced_pass;
use crate::state::scene::SceneState;

/// Prints the verdict, and returns the student's picture unless their shader draws none.
pub fn still(assignment: &Assignment, size: [u32; 2]) -> Result<Option<Arc<Picture>>> {
    let scene_state = SceneState::new(assignment)?;
    let sources = assignment.read_sources()?;
    let judge = Judge::new(assignment.exercise.clone());
    let mut worker = assignment.grading_worker();
    let verdict = judge.grade(&mut worker, &sources, TIME_LIMIT)?.verdict;
    assignment.print(&verdict);
    if verdict.status.may_be_chance() {
        return Ok(None);
    }
    let frames = vec![Arc::new(assignment.exercise.frame(&scene_state.setup, size).until(scene_state.pass))];
    let drawn = worker.draw(&Job { frames, ..judge.job(&sources) }, TIME_LIMIT)?;
    Ok(drawn.ok().and_then(|mut drawn| drawn.pictures.pop()))
}

/// Prints every value at a pixel of the graded picture. Returns whether the shader draws.
pub fn print_trace(assignment: &Assignment, pixel: [u32; 2]) -> Result<bool> {
    let exercise = &assignment.exercise;
    let scene_state = SceneState::new(assignment)?;
    let sources = assignment.read_sources()?;
    let pass: usize = assignment.pass.unwrap_or_else(|| usual_traced_pass(exercise));
    let frame = Arc::new(exercise.frame(&scene_state.setup, CASE_SIZE).alone(pass));
    let [width, height] = frame.size();
    ensure!(
        pixel[0] < width && pixel[1] < height,
        "the graded picture is {width}×{height}, so --trace takes numbers from 0 to {}",
        width - 1
    );
    let judge = Judge::new(exercise.clone());
    let mut worker = assignment.grading_worker();
    let mut lines: Vec<String> = Vec::new();
    match judge.trace(&mut worker, &sources, frame, pixel)? {
        TraceOutcome::NotDrawn(failure) => {
            assignment.print(&judge.failed_to_draw(&sources, failure, TIME_LIMIT)?);
            return Ok(false);
        }
        TraceOutcome::NoValues(reason) => lines.push(reason.to_owned()),
        TraceOutcome::Values(trace) => {
            lines.push(format!(
                "Pixel {},{}. The vertex stage's values are those of the nearest vertex.",
                pixel[0], pixel[1]
            ));
            for value in trace.values {
                let name = value.name;
                lines.push(format!(
                    "{}:{}: {} = {}",
                    ShaderFile::new(&exercise.passes[pass].program, name.stage).name(exercise.stem()),
                    name.line,
                    name.name,
                    value.text
                ));
                lines.extend(value.step.map(|step| format!("    ✓ {step}")));
            }
            if trace.colour.is_none() {
                lines.push("The fragment is discarded.".to_owned());
            }
        }
    }
    // A closed pipe, as after `| head`, is no error.
    let _ = writeln!(std::io::stdout(), "{}", text::printable(&lines.join("\n")));
    Ok(true)
}
