//! A class's results: what grading fills in, every report reads, and `results.json` stores. Fields are only ever added.

mod concerns;
mod exercise_result;
pub mod gallery;
mod identical;
mod previous;
mod submission;

use std::sync::Arc;

use base::files::Version1;
use exercise::Exercise;
use serde::Serialize;

pub use concerns::{Concern, Seen, concerns, list_needs_look};
pub use exercise_result::{Borrowed, ExerciseResult, OtherHandIn, Overridden, PlacedFinding, RulingEntries, Waiver};
pub use gallery::Gallery;
pub use identical::{IdenticalWork, identical_work};
pub use previous::{Previous, PreviousResult, PreviousSubmission};
pub use submission::Submission;

#[derive(Serialize)]
pub struct Results {
    pub version: Version1,
    pub renderer: String,
    pub late_penalty_percent: Option<f64>,
    pub overrides_file: Option<String>,
    pub submissions: Vec<Submission>,
    /// The rows of the gradebook that no submission was matched to.
    pub enrolled_without_work: Vec<Enrolled>,
    pub identical_work: Vec<IdenticalWork>,
    /// Each choice between two readings of the download, with the way to ask for the other.
    pub readings: Vec<String>,
    /// About the run as a whole: files that are nobody's, and overrides that fit nobody.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub exercises: Vec<Arc<Exercise>>,
}

#[derive(Serialize)]
pub struct Enrolled {
    pub name: String,
    pub id: String,
    /// A submission that has this name or id, and could not be matched for certain.
    pub may_be: Option<String>,
}

impl Results {
    pub fn cells(&self) -> impl Iterator<Item = (&Submission, &ExerciseResult)> {
        self.submissions
            .iter()
            .flat_map(|submission| submission.exercises.iter().map(move |result| (submission, result)))
    }

    pub fn has_several_downloads(&self) -> bool {
        let mut downloads = self.cells().filter_map(|(_, result)| result.download.as_ref());
        downloads.next().is_some_and(|first| downloads.any(|other| other != first))
    }
}
