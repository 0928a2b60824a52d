//! A class's results: what grading fills in, every report reads, and `results.json` stores. Fields are only ever added.

pub mod gallery;
mod previous;

use std::sync::Arc;

use engine::exercise::{Exercise, stem_of};
use engine::files::Version1;
use engine::glsl::{ShaderName, Sources, Stage};
use engine::grade::{CaseResult, Status, Verdict};
use engine::mend::{Finding, FindingKind};
use engine::text::{self, number};
use serde::Serialize;

pub use gallery::Gallery;
pub use previous::Previous;

use crate::class::Student;
use gallery::PictureNames;

#[derive(Serialize)]
pub struct Results {
    pub version: Version1,
    pub renderer: String,
    pub submissions: Vec<Submission>,
    /// Each choice between two readings of the download, with the way to ask for the other.
    pub readings: Vec<String>,
    /// About the run as a whole: files that are nobody's, and overrides that fit nobody.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub exercises: Vec<Arc<Exercise>>,
}

#[derive(Serialize)]
pub struct Submission {
    pub student: String,
    pub id: Option<String>,
    pub late: bool,
    pub submitted_at: Option<String>,
    pub points: f64,
    pub max_points: f64,
    /// The student's page, from the output folder.
    pub feedback: String,
    pub unmatched_files: Vec<String>,
    pub notes: Vec<String>,
    pub exercises: Vec<ExerciseResult>,
    /// Why the gradebook lacks this grade, for each row where it does.
    pub gradebook_concerns: Vec<String>,
    /// As the download gave it.
    #[serde(skip)]
    pub identity: Student,
}

#[derive(Serialize)]
pub struct ExerciseResult {
    pub exercise: String,
    pub status: Status,
    pub points: f64,
    pub max_points: f64,
    pub provisional: bool,
    pub message: String,
    pub mistake: Option<String>,
    pub sum: String,
    pub findings: Vec<PlacedFinding>,
    /// For a shader that does not compile: what it would earn after one obvious edit.
    pub points_if_mended: Option<f64>,
    pub cases: Vec<CaseResult>,
    pub files: Vec<String>,
    pub source_hash: Option<String>,
    pub rubric_hash: String,
    #[serde(rename = "override")]
    pub overridden: Option<Overridden>,
    /// As the grader gave it, before any override.
    #[serde(skip)]
    pub verdict: Verdict,
    #[serde(skip)]
    pub pictures: Option<PictureNames>,
    #[serde(skip)]
    pub sources: Option<Arc<Sources>>,
}

#[derive(Serialize)]
pub struct PlacedFinding {
    pub kind: FindingKind,
    /// `vert` or `frag`.
    pub stage: &'static str,
    pub file: String,
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Serialize)]
pub struct Overridden {
    pub automatic_points: f64,
    pub comment: String,
    /// The source is no longer the one that the override was written for.
    pub source_changed: bool,
    /// What the exercise was worth when the override was written or, failing that, first seen.
    pub out_of: f64,
    pub max_points_changed: bool,
}

impl Results {
    pub fn cells(&self) -> impl Iterator<Item = (&Submission, &ExerciseResult)> {
        self.submissions
            .iter()
            .flat_map(|submission| submission.exercises.iter().map(move |result| (submission, result)))
    }
}

impl Submission {
    pub fn add_up(&mut self) {
        self.points = text::hundredths(self.exercises.iter().map(|result| result.points).sum());
    }

    /// On one line, and with the id that keeps namesakes apart.
    pub fn label(&self) -> String {
        text::one_line(&self.id.as_ref().map_or(self.student.clone(), |id| format!("{} ({id})", self.student)))
    }

    /// Why a person should look at this submission.
    pub fn concerns(&self) -> Vec<String> {
        let mut concerns: Vec<String> = Vec::new();
        for result in &self.exercises {
            let unsettled =
                matches!(result.status, Status::CompileError | Status::Rejected | Status::Timeout | Status::Crash);
            match &result.overridden {
                Some(overridden) => {
                    let doubts = overridden.doubts().into_iter();
                    concerns.extend(doubts.map(|doubt| format!("{}: {doubt}", result.exercise)));
                }
                None if unsettled => {
                    let if_mended = result
                        .points_if_mended
                        .map(|points| format!(" ({} points after one obvious edit)", number(points)));
                    concerns.push(format!(
                        "{}: {}{}",
                        result.exercise,
                        result.status.name(),
                        if_mended.unwrap_or_default()
                    ));
                }
                None if result.verdict.is_unexamined => {
                    concerns.push(format!("{}: it could not be searched for slips", result.exercise))
                }
                None => {}
            }
        }
        concerns.extend(self.gradebook_concerns.iter().cloned());
        let has =
            |status: Status| self.exercises.iter().any(|result| result.status == status && result.overridden.is_none());
        if self.exercises.iter().all(|result| result.status == Status::Missing && result.overridden.is_none()) {
            concerns.push("no shader found".to_owned());
        }
        if has(Status::Missing) || has(Status::NotStarted) || has(Status::Fail) {
            concerns.extend(self.unmatched_files.iter().take(3).map(|file| format!("{file} matches no exercise")));
            concerns.extend(self.notes.iter().take(3).map(|note| note.trim_end_matches('.').to_owned()));
        }
        concerns
    }
}

impl ExerciseResult {
    /// Whether nothing of the student's was there to grade, and no person has ruled on it.
    pub fn is_lacking(&self) -> bool {
        matches!(self.status, Status::Missing | Status::NotStarted | Status::Rejected) && self.overridden.is_none()
    }

    /// The file that a stage was read from, as it was handed in.
    pub fn path_of(&self, stage: Stage) -> String {
        let is_its = |path: &&String| {
            path.rsplit(['/', '\\']).next().and_then(ShaderName::parse).is_some_and(|name| name.stage == stage)
        };
        self.files.iter().find(is_its).cloned().unwrap_or_else(|| stage.file_name(stem_of(&self.exercise)))
    }

    /// What an override records of the source that it was written for.
    pub fn source_mark(&self) -> &str {
        self.source_hash.as_deref().map_or("none", |hash| &hash[..12])
    }
}

impl PlacedFinding {
    pub fn new(Finding { kind, stage, line, message, .. }: &Finding, exercise: &Exercise) -> Self {
        let file = stage.file_name(exercise.stem());
        Self { kind: *kind, stage: stage.extension(), file, line: *line, message: message.clone() }
    }
}

impl Overridden {
    /// Why it may no longer mean what it meant.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts: Vec<String> = Vec::new();
        if self.source_changed {
            doubts.push("the source changed after its override".to_owned());
        }
        if self.max_points_changed {
            doubts.push(format!("its override was made when the exercise had {} points", number(self.out_of)));
        }
        doubts
    }
}
