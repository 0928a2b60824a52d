//! The ready entries for the overrides file.

use engine::text::number;

use crate::results::{ExerciseResult, Submission};

/// Pasted as it is, this changes nothing: members whose points or comments differ get an entry each.
pub(super) fn for_members<'a>(members: impl Iterator<Item = (&'a Submission, &'a ExerciseResult)>) -> String {
    // Each entry's keys, and its lines of students.
    let mut entries: Vec<(String, String)> = Vec::new();
    for (submission, result) in members {
        let keys = format!(
            "exercise = {}\npoints = {}\nout_of = {}\ncomment = {}\n",
            quoted(&result.exercise),
            number(result.points),
            number(result.max_points),
            quoted(result.overridden.as_ref().map_or("", |overridden| &overridden.comment))
        );
        let id = submission.id.as_deref().map(|id| format!(" id = {},", quoted(id))).unwrap_or_default();
        let student = quoted(&submission.student);
        let line = format!("    {{ student = {student},{id} source = \"{}\" }},\n", result.source_mark());
        match entries.iter_mut().find(|(other, _)| *other == keys) {
            Some((_, lines)) => *lines += &line,
            None => entries.push((keys, line)),
        }
    }
    let entries = entries.iter().map(|(keys, lines)| format!("[[override]]\n{keys}students = [\n{lines}]\n"));
    entries.collect::<Vec<String>>().join("\n")
}

/// A JSON string is a TOML string on one line, but for this one character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
