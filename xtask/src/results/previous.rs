//! What a regrade needs of the `results.json` that it replaces.

use std::path::Path;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Previous {
    // These tell the kit's file from another tool's of the same name.
    #[serde(rename = "version")]
    _version: engine::files::Version1,
    #[serde(rename = "renderer")]
    _renderer: String,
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
pub struct PreviousResult {
    exercise: String,
    pub points: f64,
    points_before_penalty: Option<f64>,
    max_points: f64,
    #[serde(rename = "override")]
    overridden: Option<PreviousOverride>,
}

#[derive(Deserialize)]
struct PreviousOverride {
    out_of: Option<f64>,
}

impl Previous {
    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    }

    pub fn feedback_pages(&self) -> impl Iterator<Item = &str> {
        self.submissions.iter().map(|submission| submission.feedback.as_str())
    }

    pub fn result(&self, student: &str, id: Option<&str>, exercise: &str) -> Option<&PreviousResult> {
        let submission = self.submissions.iter().find(|one| one.id.as_deref() == id && one.student == student)?;
        submission.exercises.iter().find(|result| result.exercise == exercise)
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
}
