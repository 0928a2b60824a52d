//! What needs a person: the closing summary's list and the report's queue.

use engine::grade::Status;
use engine::text::number;
use serde::Serialize;

use super::exercise::ExerciseResult;
use super::submission::Submission;

#[derive(Serialize)]
pub struct Concern {
    /// The indices of the exercises whose points it may change. The first is the one to look at.
    pub exercises: Vec<usize>,
    pub text: String,
}

const MOST_FILES_LISTED: usize = 3;

pub fn concerns(submission: &Submission) -> Vec<Concern> {
    let results: &[ExerciseResult] = &submission.exercises;
    let mut concerns: Vec<Concern> = Vec::new();
    for (index, result) in results.iter().enumerate() {
        for doubt in doubts(result) {
            concerns.push(Concern { exercises: vec![index], text: format!("{}: {doubt}", result.exercise) });
        }
    }
    let mut about_all: Vec<String> = [&submission.download_concerns[..], &submission.gradebook_concerns].concat();
    if results.iter().all(|result| result.status == Status::Missing && result.overridden.is_none()) {
        about_all.push("no shader found".to_owned());
    }
    for text in about_all {
        concerns.push(Concern { exercises: (0..results.len()).collect(), text });
    }

    // A file that was not graded matters only where points are still to be had.
    let mut open: Vec<usize> = Vec::new();
    for status in [Status::Missing, Status::NotStarted, Status::Fail] {
        open.extend((0..results.len()).filter(|&at| results[at].status == status && results[at].overridden.is_none()));
    }
    if !open.is_empty() {
        for file in submission.unmatched_files.iter().take(MOST_FILES_LISTED) {
            concerns.push(Concern { exercises: open.clone(), text: format!("{file} matches no exercise") });
        }
        for note in submission.notes.iter().take(MOST_FILES_LISTED) {
            concerns.push(Concern { exercises: open.clone(), text: note.trim_end_matches('.').to_owned() });
        }
    }
    concerns
}

fn doubts(result: &ExerciseResult) -> Vec<String> {
    if let Some(overridden) = &result.overridden {
        return overridden.doubts();
    }
    let mut doubts: Vec<String> = Vec::new();
    if matches!(result.status, Status::CompileError | Status::Rejected | Status::Timeout | Status::Crash) {
        let mut doubt: String = result.status.name().to_owned();
        if let Some(points) = result.points_if_mended {
            doubt += &format!(" ({} points after one obvious edit)", number(points));
        }
        doubts.push(doubt);
    } else if result.verdict.is_unexamined {
        doubts.push("it could not be searched for slips".to_owned());
    }
    if let Some(better) = result.better_earlier() {
        doubts.push(format!(
            "the later work earns {}, and the earlier work in {} earned {}",
            number(result.points),
            better.download,
            number(better.points)
        ));
    }
    doubts
}
