//! What the viewer is asked to show, and the same without a window.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::exercise::Exercise;
use engine::glsl::Sources;
use engine::grade::{Job, Judge, Launch, Status, TIME_LIMIT, Tuning, Verdict, Worker};
use engine::render::Picture;
use engine::scene::MeshSource;

use crate::stage::Stage;

#[derive(Clone)]
pub struct Assignment {
    pub exercise: Arc<Exercise>,
    /// The folder that is watched.
    pub shaders: PathBuf,
    pub lesson: PathBuf,
    pub screenshots: PathBuf,
    /// The case to start on.
    pub case: usize,
    pub model: Option<MeshSource>,
    pub scene_file: Option<PathBuf>,
    /// The command that opens the next exercise.
    pub next: Option<String>,
    pub launch: Launch,
}

impl Assignment {
    pub(crate) fn read_sources(&self) -> Result<Sources> {
        let (stem, name) = (self.exercise.stem(), &self.exercise.name);
        self.exercise.read_shaders(&self.shaders)?.with_context(|| {
            let folder = self.shaders.display();
            format!(
                "there is no {stem}.vert or {stem}.frag in {folder}. `cargo xtask reset {name}` restores the starter."
            )
        })
    }

    /// With the settings of `cargo xtask grade`, so that both give one verdict.
    pub(crate) fn grading_worker(&self) -> Worker {
        Worker::new(Launch { tuning: Tuning::Grading, ..self.launch.clone() })
    }

    pub(crate) fn print(&self, verdict: &Verdict) {
        let heading = format!("{}  {}  {}", self.exercise.name, verdict.status.name(), verdict.score());
        let next = self.next.iter().filter(|_| verdict.status == Status::Pass).map(|next| format!("Next: {next}"));
        let lines = verdict.details().lines().map(String::from).chain(next).collect::<Vec<String>>();
        // A closed terminal is no reason to close the window.
        let _ = writeln!(std::io::stdout(), "{heading}\n    {}", lines.join("\n    "));
    }
}

/// Prints the verdict, and returns the student's picture unless their shader draws none.
pub fn still(assignment: &Assignment, size: [u32; 2]) -> Result<Option<Arc<Picture>>> {
    let (stage, sources) = (Stage::new(assignment)?, assignment.read_sources()?);
    let (judge, mut worker) = (Judge::new(assignment.exercise.clone()), assignment.grading_worker());
    let verdict = judge.grade(&mut worker, &sources, TIME_LIMIT)?.verdict;
    assignment.print(&verdict);
    if verdict.status.may_be_chance() {
        return Ok(None);
    }
    let frames = vec![Arc::new(assignment.exercise.frame(&stage.setup, size))];
    let drawn = worker.run(&Job { frames, ..judge.job(&sources) }, TIME_LIMIT)?;
    Ok(drawn.ok().and_then(|mut drawn| drawn.pictures.pop()))
}
