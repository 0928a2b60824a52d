//! What the viewer is asked to show, and the same without a window.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::exercise::Exercise;
use engine::glsl::{self, Sources};
use engine::grade::{Judge, Status, TIME_LIMIT, Verdict};
use engine::render::Picture;
use engine::scene::MeshSource;
use engine::worker::{Job, Launch, Tuning, Worker};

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
        let next = self.next.iter().filter(|_| verdict.status == Status::Pass).map(|next| format!("    Next: {next}"));
        let lines: Vec<String> =
            [heading, verdict.details(|stage| self.path_of(stage))].into_iter().chain(next).collect();
        // A closed terminal is no reason to close the window.
        let _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
    }

    /// From the working folder, where the file lies below it.
    fn path_of(&self, stage: glsl::Stage) -> String {
        let mut files = self.exercise.shader_files(&self.shaders).unwrap_or_default().into_iter();
        let found = files.find(|(own, _)| *own == stage).map(|(_, path)| path);
        let path = found.unwrap_or_else(|| self.shaders.join(stage.file_name(self.exercise.stem())));
        path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path).display().to_string()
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
