//! The assistant's last word: points and a comment for a student, or for a group at once.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use engine::exercise::{Course, Exercise};
use engine::files::{TomlFile, Version1};
use engine::text::{self, Fault};
use serde::Deserialize;

use super::Results;
use super::results::Overridden;
use crate::class::{Class, composed};

pub(super) struct Overrides {
    rulings: Vec<Ruling>,
    /// Students whom this class lacks. That is no error: one file serves a class and its late work.
    absent: Vec<String>,
}

struct Ruling {
    submission: usize,
    exercise: usize,
    points: f64,
    comment: String,
    source: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverridesFile {
    #[serde(default, rename = "version")]
    _version: Version1,
    #[serde(default, rename = "override")]
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    exercise: String,
    points: f64,
    #[serde(default)]
    comment: String,
    student: Option<String>,
    id: Option<Id>,
    source: Option<String>,
    #[serde(default)]
    students: Vec<Member>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Member {
    student: Option<String>,
    id: Option<Id>,
    source: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "an id, as text or as a number")]
enum Id {
    Text(String),
    Number(u64),
}

impl Overrides {
    pub(super) fn open(path: &Path, course: &Course, exercises: &[Arc<Exercise>], class: &Class) -> Result<Self> {
        let file = TomlFile::open(path)?;
        let mut overrides = Self { rulings: Vec::new(), absent: Vec::new() };
        for entry in file.parse::<OverridesFile>()?.entries {
            overrides.add(entry, course, exercises, class).map_err(|error| file.place(error))?;
        }
        Ok(overrides)
    }

    fn add(&mut self, entry: Entry, course: &Course, exercises: &[Arc<Exercise>], class: &Class) -> Result<()> {
        let name = &course.find(&entry.exercise)?.name;
        let Some(exercise) = exercises.iter().position(|exercise| exercise.name == *name) else { return Ok(()) };
        let (points, max) = (entry.points, exercises[exercise].points);
        let cause = format!("{name} is worth 0 to {} points, not {points}", text::number(max));
        ensure!((0.0..=max).contains(&points), Fault::new(&format!("points = {points}"), cause));

        let single = Member { student: entry.student, id: entry.id, source: entry.source };
        let names_one = single.student.is_some() || single.id.is_some();
        ensure!(names_one || !entry.students.is_empty(), "an override for {name} has no `student`, `id` or `students`");
        for member in entry.students.into_iter().chain(names_one.then_some(single)) {
            match member.find(class)? {
                Ok(submission) => {
                    self.rulings.push(Ruling {
                        submission,
                        exercise,
                        points,
                        comment: entry.comment.clone(),
                        source: member.source,
                    });
                }
                Err(warning) => self.absent.push(warning),
            }
        }
        Ok(())
    }

    /// A later entry wins, so that one student can be taken out of a group. Returns the warnings.
    pub(super) fn apply(self, results: &mut Results) -> Vec<String> {
        let mut warnings = self.absent;
        for Ruling { submission, exercise, points, comment, source } in self.rulings {
            let submission = &mut results.submissions[submission];
            let label = submission.label();
            let result = &mut submission.exercises[exercise];
            let hash = result.source_hash.as_deref().unwrap_or("none");
            if source.is_none() {
                let (name, mark) = (&result.exercise, result.source_mark());
                warnings.push(format!(
                    "The override for {label}, {name} cannot notice a new source. Add `source = \"{mark}\"` to it."
                ));
            }
            let source_changed = source.is_some_and(|source| !hash.starts_with(&source.to_lowercase()));
            result.overridden = Some(Overridden { automatic_points: result.verdict.points, comment, source_changed });
            result.points = text::hundredths(points);
            submission.add_up();
        }
        warnings
    }
}

impl Member {
    /// The index of the student who is meant, or a warning that there is none.
    fn find(&self, class: &Class) -> Result<Result<usize, String>> {
        let id = self.id.clone().map(|id| match id {
            Id::Text(text) => text,
            Id::Number(number) => number.to_string(),
        });
        let name = self.student.as_deref().map(|name| composed(name.trim()));
        let Some(wanted) = id.as_ref().or(name.as_ref()) else {
            bail!("an entry of `students` has neither `student` nor `id`")
        };
        let students = || class.hand_ins.iter().map(|hand_in| &hand_in.student).enumerate();
        let has_name = |own: &str| name.as_ref().is_some_and(|name| own.to_lowercase() == name.to_lowercase());
        let mut found: Vec<_> =
            students().filter(|(_, s)| s.id.as_ref() == Some(wanted) || (id.is_none() && has_name(&s.name))).collect();
        if found.len() > 1 && found.iter().any(|(_, student)| Some(&student.name) == name.as_ref()) {
            found.retain(|(_, student)| Some(&student.name) == name.as_ref());
        }
        match found[..] {
            [(index, _)] => Ok(Ok(index)),
            [] => {
                let near =
                    text::nearest(wanted, students().map(|(_, student)| student.name.as_str())).unwrap_or_default();
                Ok(Err(format!(
                    "An override names `{wanted}`, who is not in this class. The nearest name is `{near}`."
                )))
            }
            _ => {
                let ids: Vec<&str> = found.iter().filter_map(|(_, student)| student.id.as_deref()).collect();
                bail!(Fault::new(
                    wanted,
                    format!("{} students are called `{wanted}`. Add `id`: one of {}.", found.len(), ids.join(", "))
                ))
            }
        }
    }
}
