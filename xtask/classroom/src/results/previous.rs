//! What a regrade needs of the `results.json` that it replaces. Fields that a release lacks are optional.

use std::path::Path;

use grade::Status;
use serde::Deserialize;

use super::exercise_result::{Borrowed, RulingEntries};
use crate::class::{AssignedFile, Student, is_own_work};

#[derive(Deserialize)]
pub struct Previous {
    // These tell the kit's file from another tool's of the same name.
    #[serde(rename = "version")]
    _version: base::files::Version1,
    #[serde(rename = "renderer")]
    _renderer: String,
    pub late_penalty_percent: Option<f64>,
    pub overrides_file: Option<String>,
    pub submissions: Vec<PreviousSubmission>,
}

#[derive(Deserialize)]
pub struct PreviousSubmission {
    student: String,
    id: Option<String>,
    feedback: String,
    #[serde(default)]
    pub assigned_files: Vec<AssignedFile>,
    pub exercises: Vec<PreviousResult>,
}

#[derive(Deserialize)]
pub struct PreviousResult {
    pub exercise: String,
    pub status: Status,
    pub points: f64,
    points_before_penalty: Option<f64>,
    max_points: f64,
    pub source_hash: Option<String>,
    #[serde(rename = "override")]
    pub overridden: Option<PreviousOverride>,
    pub late_waiver: Option<PreviousWaiver>,
    download: Option<String>,
    #[serde(default)]
    pub late: bool,
    pub files: Vec<String>,
    #[serde(default)]
    borrowed: Vec<Borrowed>,
    ruling_entries: Option<RulingEntries>,
}

#[derive(Deserialize)]
pub struct PreviousOverride {
    out_of: Option<f64>,
    pub comment: String,
}

#[derive(Deserialize)]
pub struct PreviousWaiver {
    pub comment: String,
}

impl Previous {
    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    }

    pub fn feedback_pages(&self) -> impl Iterator<Item = &str> {
        self.submissions.iter().map(|submission| submission.feedback.as_str())
    }

    /// Whether it holds only one person's check of their own work, which the next run may replace unasked.
    pub fn is_own_work(&self) -> bool {
        let [only] = &self.submissions[..] else { return false };
        let is_own =
            |result: &PreviousResult| !result.has_ruling() && is_own_work(&only.student, result.download.as_deref());
        only.id.is_none() && only.exercises.iter().all(is_own)
    }

    /// A student may have had another name before downloads were joined.
    pub fn result(&self, student: &Student, also_known_as: &[Student], exercise: &str) -> Option<&PreviousResult> {
        let mut names = [student].into_iter().chain(also_known_as);
        names.find_map(|name| self.submissions.iter().find(|old| old.is(name)))?.result(exercise)
    }
}

impl PreviousSubmission {
    pub fn is(&self, student: &Student) -> bool {
        self.id == student.id && self.student == student.name
    }

    pub fn label(&self) -> String {
        Student { name: self.student.clone(), id: self.id.clone(), ..Student::default() }.label()
    }

    pub fn result(&self, exercise: &str) -> Option<&PreviousResult> {
        self.exercises.iter().find(|result| result.exercise == exercise)
    }
}

impl PreviousResult {
    pub fn points_before_penalty(&self) -> f64 {
        self.points_before_penalty.unwrap_or(self.points)
    }

    /// What the exercise was worth when its override was made, if it had one.
    pub fn override_out_of(&self) -> Option<f64> {
        Some(self.overridden.as_ref()?.out_of.unwrap_or(self.max_points))
    }

    pub fn has_ruling(&self) -> bool {
        self.overridden.is_some() || self.late_waiver.is_some()
    }

    pub fn ruling_entries(&self) -> RulingEntries {
        let overrides = usize::from(self.overridden.is_some());
        self.ruling_entries.unwrap_or(RulingEntries { overrides, waivers: usize::from(self.late_waiver.is_some()) })
    }

    /// Those that its files came from.
    pub fn downloads(&self) -> impl Iterator<Item = &String> {
        self.download.iter().chain(self.borrowed.iter().map(|file| &file.download))
    }
}
