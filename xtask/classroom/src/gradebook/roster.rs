//! Who is who, by the gradebook: the students' names, and those who have sent nothing.

use std::collections::HashSet;

use super::columns::{GradeColumn, StudentRow};
use super::rows::{self, Match};
use crate::class::Student;
use crate::results::{Enrolled, Submission};

/// `None` for a team or a group, and where the gradebook hides or garbles the name.
pub(super) fn name_of(student: &Student, found: &Match<'_>) -> Option<String> {
    let Ok([row]) = found.as_deref() else { return None };
    let is_readable: bool = !row.name.is_empty() && !row.name.contains(char::REPLACEMENT_CHARACTER);
    (is_readable && rows::shares_a_name(student, row)).then(|| base::text::one_line(&row.name))
}

/// The rows that no submission has `reached`. `unmatched` are the submissions that have reached none.
pub(super) fn without_work(target: &GradeColumn, reached: &HashSet<usize>, unmatched: &[&Submission]) -> Vec<Enrolled> {
    let enrolled = |row: &StudentRow| {
        let is_theirs =
            |one: &&&Submission| one.id.as_ref() == Some(&row.id) || rows::is_the_person(&one.identity, row);
        Enrolled {
            name: base::text::one_line(if row.name.is_empty() { &row.identifier } else { &row.name }),
            id: row.id.clone(),
            may_be: unmatched.iter().find(is_theirs).map(|submission| submission.label()),
        }
    };
    target.students.iter().filter(|row| !reached.contains(&row.index)).map(enrolled).collect()
}
