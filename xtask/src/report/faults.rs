//! What the class got wrong: each fault of each exercise, with the students who have it.

use std::cmp::Reverse;

use classroom::results::{ExerciseResult, Results};
use grade::NamedFault;

pub struct ClassFault<'a> {
    pub exercise: usize,
    /// Indices of submissions.
    pub members: Vec<usize>,
    /// The fault as it is in the shader that shows it best.
    pub example: &'a NamedFault,
    pub example_result: &'a ExerciseResult,
    /// All members are compared with the first, so that a row cannot drift from one fault to another.
    first: &'a NamedFault,
}

/// The most common first. A student with several faults is in several.
pub fn class_faults(results: &Results) -> Vec<ClassFault<'_>> {
    let mut all: Vec<ClassFault<'_>> = Vec::new();
    for exercise in 0..results.exercises.len() {
        let mut rows: Vec<ClassFault<'_>> = Vec::new();
        for (member, submission) in results.submissions.iter().enumerate() {
            let result: &ExerciseResult = &submission.exercises[exercise];
            for fault in faults_of(result) {
                match rows.iter_mut().find(|row| row.first.is_same_as(fault)) {
                    Some(row) => row.add(member, fault, result),
                    None => rows.push(ClassFault {
                        exercise,
                        members: vec![member],
                        example: fault,
                        example_result: result,
                        first: fault,
                    }),
                }
            }
        }
        all.extend(rows);
    }
    all.sort_by_key(|fault| Reverse(fault.members.len()));
    all
}

/// Those behind a compile error too.
pub(super) fn faults_of(result: &ExerciseResult) -> impl Iterator<Item = &NamedFault> {
    result.verdict.with_mended().flat_map(|verdict| &verdict.faults)
}

impl<'a> ClassFault<'a> {
    fn add(&mut self, member: usize, fault: &'a NamedFault, result: &'a ExerciseResult) {
        if self.members.last() != Some(&member) {
            self.members.push(member);
        }
        if drawbacks(fault, result) < drawbacks(self.example, self.example_result) {
            self.example = fault;
            self.example_result = result;
        }
    }

    /// The example's line, without its comment, in which the student may have signed.
    pub fn example_line(&self) -> Option<String> {
        let (file, line) = self.example.line.as_ref()?;
        let code: String = glsl::without_comments(&self.example_result.sources.as_ref()?[file]);
        Some(code.lines().nth(line - 1)?.trim().to_owned()).filter(|text| !text.is_empty())
    }
}

/// As an example for a lecture, the worst first.
fn drawbacks(fault: &NamedFault, result: &ExerciseResult) -> impl Ord {
    let shows_hidden_case: bool = result.verdict.shown_case.is_some_and(|case| result.cases[case].hidden);
    (result.pictures.is_none(), faults_of(result).count(), shows_hidden_case, fault.line.is_none())
}
