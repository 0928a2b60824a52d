//! A class's results, as `results.json` stores them. Fields are only ever added.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use engine::exercise::Exercise;
use engine::files::Version1;
use engine::glsl::{Sources, Stage};
use engine::grade::{CaseResult, Status, Verdict};
use engine::text;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Gallery;
use super::gallery::PictureNames;
use super::pool::{self, Outcome, Settings, Task};
use crate::class::{Class, Student, Work};

#[derive(Serialize)]
pub struct Results {
    pub version: Version1,
    pub renderer: String,
    pub submissions: Vec<Submission>,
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

#[derive(Clone, Serialize)]
pub struct Overridden {
    pub automatic_points: f64,
    pub comment: String,
    /// The source is no longer the one that the override was written for.
    pub source_changed: bool,
}

impl Results {
    pub fn grade(exercises: &[Arc<Exercise>], class: &Class, settings: &Settings) -> Result<(Self, Gallery)> {
        let tasks = (0..exercises.len()).flat_map(|exercise| {
            class.hand_ins.iter().filter_map(move |hand_in| match &hand_in.work[exercise] {
                Work::Shaders { sources, .. } => Some(Task { exercise, sources: sources.clone() }),
                _ => None,
            })
        });
        let gallery = Gallery::default();
        let (renderer, outcomes) = pool::grade(exercises, &tasks.collect::<Vec<Task>>(), settings, &gallery)?;

        let mut pages: HashSet<String> = HashSet::new();
        let submissions = class.hand_ins.iter().map(|hand_in| Submission {
            student: hand_in.student.name.clone(),
            id: hand_in.student.id.clone(),
            late: hand_in.student.late,
            submitted_at: hand_in.student.submitted_at.clone(),
            points: 0.0,
            max_points: text::hundredths(exercises.iter().map(|exercise| exercise.points).sum()),
            feedback: page_name(&hand_in.student, &mut pages),
            unmatched_files: hand_in.unmatched_files.clone(),
            notes: hand_in.notes.clone(),
            exercises: Vec::new(),
        });
        let mut submissions: Vec<Submission> = submissions.collect();
        let mut outcomes = outcomes.into_iter();
        for (index, exercise) in exercises.iter().enumerate() {
            for (submission, hand_in) in submissions.iter_mut().zip(&class.hand_ins) {
                submission.exercises.push(ExerciseResult::new(exercise, &hand_in.work[index], &mut outcomes));
            }
        }
        submissions.iter_mut().for_each(Submission::add_up);
        Ok((Self { version: Version1, renderer, submissions, exercises: exercises.to_vec() }, gallery))
    }

    pub fn cells(&self) -> impl Iterator<Item = (&Submission, &ExerciseResult)> {
        self.submissions
            .iter()
            .flat_map(|submission| submission.exercises.iter().map(move |result| (submission, result)))
    }
}

impl Submission {
    pub(super) fn add_up(&mut self) {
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
                Some(overridden) if overridden.source_changed => {
                    concerns.push(format!("{}: the source changed after its override", result.exercise))
                }
                None if unsettled => concerns.push(format!("{}: {}", result.exercise, result.status.name())),
                _ => {}
            }
        }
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
    fn new(exercise: &Exercise, work: &Work, outcomes: &mut impl Iterator<Item = Outcome>) -> Self {
        let ungraded = |status: Status, message: &str| Outcome {
            verdict: Verdict::without_pictures(status, exercise.points, message),
            pictures: None,
        };
        let [vertex, fragment] = Stage::BOTH.map(|stage| stage.file_name(exercise.stem()));
        let (Outcome { verdict, pictures }, sources, files) = match work {
            Work::Missing => {
                (ungraded(Status::Missing, &format!("Neither {vertex} nor {fragment} was found.")), None, Vec::new())
            }
            Work::Rejected(message) => (ungraded(Status::Rejected, message), None, Vec::new()),
            Work::Shaders { sources, files } => {
                (outcomes.next().expect("each has a task"), Some(sources.clone()), files.clone())
            }
        };
        Self {
            exercise: exercise.name.clone(),
            status: verdict.status,
            points: verdict.points,
            max_points: verdict.max_points,
            provisional: verdict.provisional,
            message: verdict.feedback(),
            mistake: verdict.mistake.clone(),
            sum: verdict.sum.clone(),
            cases: verdict.cases.clone(),
            files,
            source_hash: sources.as_ref().map(|sources| sources.digest().to_hex().to_string()),
            rubric_hash: exercise.rubric_hash.to_hex().to_string(),
            overridden: None,
            verdict,
            pictures,
            sources,
        }
    }

    /// What an override records of the source that it was written for.
    pub fn source_mark(&self) -> &str {
        self.source_hash.as_deref().map_or("none", |hash| &hash[..12])
    }
}

/// Made of letters, digits and hyphens alone, so that no name can steer the path.
fn page_name(student: &Student, taken: &mut HashSet<String>) -> String {
    let label = format!(
        "{} {}",
        text::shorten(&student.name, 40),
        text::shorten(student.id.as_deref().unwrap_or_default(), 16)
    );
    let unaccented: String =
        label.nfd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}')).nfc().collect::<String>().to_lowercase();
    let words: Vec<&str> = unaccented.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    // Windows keeps these names for devices.
    let is_device =
        matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    let stem = if stem.is_empty() || is_device { format!("student{stem}") } else { stem };
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|count: u32| format!("{stem}--{count}")));
    format!("feedback/{}.html", names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out"))
}

/// What a regrade needs of the `results.json` that it replaces.
#[derive(Deserialize)]
pub(super) struct Previous {
    submissions: Vec<PreviousSubmission>,
}

#[derive(Deserialize)]
struct PreviousSubmission {
    student: String,
    id: Option<String>,
    feedback: String,
    exercises: Vec<PreviousResult>,
}

#[derive(Deserialize)]
struct PreviousResult {
    exercise: String,
    points: f64,
}

impl Previous {
    pub(super) fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    }

    pub(super) fn feedback_pages(&self) -> impl Iterator<Item = &str> {
        self.submissions.iter().map(|submission| submission.feedback.as_str())
    }

    pub(super) fn changes(&self, results: &Results) -> Vec<String> {
        let mut changes: Vec<String> = Vec::new();
        for now in &results.submissions {
            let Some(before) =
                self.submissions.iter().find(|before| before.id == now.id && before.student == now.student)
            else {
                continue;
            };
            changes.extend(now.exercises.iter().filter_map(|result| {
                let old = before
                    .exercises
                    .iter()
                    .find(|old| old.exercise == result.exercise && old.points != result.points)?;
                Some(format!(
                    "{}, {}: {} -> {}",
                    now.label(),
                    result.exercise,
                    text::number(old.points),
                    text::number(result.points)
                ))
            }));
        }
        changes
    }
}
