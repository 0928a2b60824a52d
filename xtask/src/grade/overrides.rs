//! The assistant's last word: points and a comment for a student, or for a group at once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use engine::exercise::{Course, Exercise};
use engine::files::{TomlFile, Version1};
use engine::text::{self, Fault};
use serde::Deserialize;

use crate::class::{Class, composed};
use crate::results::{Overridden, Previous, Results};

pub(super) struct Overrides {
    rulings: Vec<Ruling>,
    /// Students whom this class lacks. That is no error: one file serves a class and its late work.
    absent: Vec<String>,
}

struct Ruling {
    submission: usize,
    exercise: usize,
    points: f64,
    out_of: Option<f64>,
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
    /// What the exercise was worth when this was written.
    out_of: Option<f64>,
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
        for (index, entry) in file.parse::<OverridesFile>()?.entries.into_iter().enumerate() {
            let added = overrides.add(entry, course, exercises, class);
            added.map_err(|error| file.place(Fault::within(error, "override", index)))?;
        }
        Ok(overrides)
    }

    fn add(&mut self, entry: Entry, course: &Course, exercises: &[Arc<Exercise>], class: &Class) -> Result<()> {
        let name = &course.find(&entry.exercise)?.name;
        let Some(exercise) = exercises.iter().position(|exercise| exercise.name == *name) else { return Ok(()) };
        let (points, max) = (entry.points, exercises[exercise].points);
        let mut cause = format!("{name} is worth 0 to {} points, not {points}", text::number(max));
        if let Some(out_of) = entry.out_of.filter(|out_of| *out_of != max) {
            cause += &format!(". This override was made when it had {}", text::number(out_of));
        }
        ensure!((0.0..=max).contains(&points), Fault::new("points", cause));
        let is_scale = entry.out_of.is_none_or(|out_of| out_of.is_finite() && out_of > 0.0);
        ensure!(is_scale, Fault::new("out_of", "`out_of` must be more than 0"));

        let single = Member { student: entry.student, id: entry.id, source: entry.source };
        let names_one = single.student.is_some() || single.id.is_some();
        let names_nobody =
            Fault::new("exercise", format!("an override for {name} has no `student`, `id` or `students`"));
        ensure!(names_one || !entry.students.is_empty(), names_nobody);
        for member in entry.students.into_iter().chain(names_one.then_some(single)) {
            match member.find(class)? {
                Ok(submission) => {
                    self.rulings.push(Ruling {
                        submission,
                        exercise,
                        points,
                        out_of: entry.out_of,
                        comment: entry.comment.clone(),
                        source: member.source,
                    });
                }
                Err(warning) => self.absent.push(warning),
            }
        }
        Ok(())
    }

    /// A later entry wins, so that one student can be taken out of a group.
    pub(super) fn apply(self, results: &mut Results, previous: Option<&Previous>) {
        results.warnings.extend(self.absent);
        let winners: BTreeMap<(usize, usize), Ruling> =
            self.rulings.into_iter().map(|ruling| ((ruling.submission, ruling.exercise), ruling)).collect();
        for Ruling { submission, exercise, points, out_of, comment, source } in winners.into_values() {
            let submission = &mut results.submissions[submission];
            let label = submission.label();
            let result = &mut submission.exercises[exercise];
            let hash = result.source_hash.as_deref().unwrap_or("none");
            if source.is_none() {
                let (name, mark) = (&result.exercise, result.source_mark());
                results.warnings.push(format!(
                    "The override for {label}, {name} cannot notice a new source. Add `source = \"{mark}\"` to it."
                ));
            }
            let source_changed = source.is_some_and(|source| !hash.starts_with(&source.to_lowercase()));
            result.points = text::hundredths(points);
            // An entry without `out_of` is as old as the first run into this folder that applied it.
            let before =
                previous.and_then(|old| old.result(&submission.student, submission.id.as_deref(), &result.exercise));
            let remembered =
                before.filter(|before| before.points == result.points).and_then(|old| old.override_out_of());
            let out_of = out_of.or(remembered).unwrap_or(result.max_points);
            result.overridden = Some(Overridden {
                automatic_points: result.verdict.points,
                comment,
                source_changed,
                out_of,
                max_points_changed: text::hundredths(out_of) != text::hundredths(result.max_points),
            });
            submission.add_up();
        }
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
            bail!(Fault::new("students", "an entry of `students` has neither `student` nor `id`"))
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
