//! What the class got wrong: each fault of each exercise, with the students who have it.

use std::cmp::Reverse;

use classroom::results::{ExerciseResult, Results};
use grade::NamedFault;

const MOST_MODELS: usize = 30;
const LONGEST_GOOD_EXAMPLE: usize = 90;

pub struct ClassFault<'a> {
    pub exercise: usize,
    /// Indices of submissions.
    pub members: Vec<usize>,
    /// The fault as it is in the shader that shows it best.
    pub example: &'a NamedFault,
    pub example_result: &'a ExerciseResult,
    /// The step that it is in, if that is the same for all members.
    pub step: Option<&'a str>,
    /// What a new member is compared with: the first, so that a row cannot drift from one fault to another, and more
    /// forms of a listed mistake.
    models: Vec<&'a NamedFault>,
}

/// The most common first. A student with several faults is in several.
pub fn class_faults(results: &Results) -> Vec<ClassFault<'_>> {
    let mut all: Vec<ClassFault<'_>> = Vec::new();
    for exercise in 0..results.exercises.len() {
        let mut rows: Vec<ClassFault<'_>> = Vec::new();
        let column = results.submissions.iter().map(|submission| &submission.exercises[exercise]).enumerate();
        let mut faults: Vec<(usize, &ExerciseResult, &NamedFault)> =
            column.flat_map(|(member, result)| faults_of(result).map(move |fault| (member, result, fault))).collect();
        // A fault that other faults keep from being named can then join the row of those who have it alone.
        faults.sort_by_key(|(_, _, fault)| fault.mistake().is_none());
        for (member, result, fault) in faults {
            match rows.iter_mut().find(|row| row.models.iter().any(|model| model.is_same_as(fault))) {
                Some(row) => row.add(member, fault, result),
                None => rows.push(ClassFault {
                    exercise,
                    members: vec![member],
                    example: fault,
                    example_result: result,
                    step: fault.step.as_deref(),
                    models: vec![fault],
                }),
            }
        }
        for row in &mut rows {
            row.members.sort_unstable();
            row.members.dedup();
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
        self.members.push(member);
        if fault.mistake().is_some() && self.models.len() < MOST_MODELS {
            self.models.push(fault);
        }
        self.step = self.step.filter(|step| fault.step.as_deref() == Some(step));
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

/// What speaks against it as an example for a lecture, the weightiest reason first. The least is the best example.
fn drawbacks(fault: &NamedFault, result: &ExerciseResult) -> impl Ord {
    let line: Option<&str> = fault.line.as_ref().and_then(|(file, line)| result.source_line(file, *line));
    let is_hard_to_read: bool = line.is_none_or(|line| line.len() > LONGEST_GOOD_EXAMPLE);
    let count: usize = faults_of(result).count();
    (
        fault.mistake().is_none(),
        result.pictures.is_none(),
        count,
        result.shows_hidden_case(),
        !fault.is_on_its_line,
        is_hard_to_read,
    )
}
