//! Failing submissions, grouped by the picture that they draw.

use engine::grade::Status;

use crate::results::{ExerciseResult, Results};

pub struct Group<'a> {
    pub exercise: usize,
    /// The first member's result.
    pub example: &'a ExerciseResult,
    /// Indices of submissions.
    pub members: Vec<usize>,
}

/// The largest first.
pub fn groups(results: &Results) -> Vec<Group<'_>> {
    let mut all: Vec<Group<'_>> = Vec::new();
    for exercise in 0..results.exercises.len() {
        let mut groups: Vec<Group<'_>> = Vec::new();
        let cells = results.submissions.iter().map(|submission| &submission.exercises[exercise]).enumerate();
        for (member, result) in cells.filter(|(_, result)| result.status == Status::Fail) {
            match groups.iter_mut().find(|group| draw_alike(group.example, result)) {
                Some(group) => group.members.push(member),
                None => groups.push(Group { exercise, example: result, members: vec![member] }),
            }
        }
        all.extend(groups);
    }
    all.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    all
}

fn draw_alike(a: &ExerciseResult, b: &ExerciseResult) -> bool {
    match (&a.verdict.fingerprint, &b.verdict.fingerprint) {
        (Some(first), Some(second)) => {
            first.matches(second) && a.cases.iter().zip(&b.cases).all(|(a, b)| a.passed == b.passed)
        }
        _ => a.mistake == b.mistake,
    }
}
