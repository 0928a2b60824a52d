//! The assistant's word: points and a comment for a student or a group, and waivers of the late penalty.

mod file;
mod member;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use engine::exercise::{Course, Exercise};
use engine::files::TomlFile;
use engine::text::{self, Fault};

use crate::class::Class;
use crate::results::{Overridden, Previous, Results, Waiver};
use file::{OverrideEntry, OverridesFile, WaiverEntry};
use member::Member;

/// The indices of a submission and an exercise.
type Cell = (usize, usize);

/// A later entry wins, so that one student can be taken out of a group.
#[derive(Default)]
pub(super) struct Overrides {
    /// The whole file, for the report to add to.
    pub text: String,
    rulings: BTreeMap<Cell, Ruling>,
    waivers: BTreeMap<Cell, Waiver>,
    /// Students whom this class lacks. That is no error: one file serves a class and its late work.
    absent: Vec<String>,
}

struct Ruling {
    points: f64,
    out_of: Option<f64>,
    comment: String,
    source: Option<String>,
}

/// What the entries' names refer to.
struct Scope<'a> {
    course: &'a Course,
    exercises: &'a [Arc<Exercise>],
    class: &'a Class,
}

impl Overrides {
    pub(super) fn open(path: &Path, course: &Course, exercises: &[Arc<Exercise>], class: &Class) -> Result<Self> {
        let file = TomlFile::open(path)?;
        let entries: OverridesFile = file.parse()?;
        let scope = Scope { course, exercises, class };
        let text: String = file::extendable(&file.text).map_err(|error| file.place(error))?;
        let mut overrides = Self { text, ..Self::default() };
        for (index, entry) in entries.overrides.into_iter().enumerate() {
            let added = overrides.add_ruling(entry, &scope);
            added.map_err(|error| file.place(Fault::within(error, "override", index)))?;
        }
        for (index, entry) in entries.waivers.into_iter().enumerate() {
            let added = overrides.add_waiver(entry, &scope);
            added.map_err(|error| file.place(Fault::within(error, "waiver", index)))?;
        }
        Ok(overrides)
    }

    /// Changes the points before the penalty, so the results must be added up again.
    pub(super) fn apply(&self, results: &mut Results, previous: Option<&Previous>) {
        results.warnings.extend(self.absent.iter().cloned());
        for (&(submission, exercise), waiver) in &self.waivers {
            results.submissions[submission].exercises[exercise].late_waiver = Some(waiver.clone());
        }
        for (&(submission, exercise), Ruling { points, out_of, comment, source }) in &self.rulings {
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
            let source_changed = source.as_ref().is_some_and(|source| !hash.starts_with(&source.to_lowercase()));
            result.points_before_penalty = text::hundredths(*points);
            // An entry without `out_of` is as old as the first run into this folder that applied it.
            let remembered: Option<f64> = previous
                .and_then(|old| old.result(&submission.student, submission.id.as_deref(), &result.exercise))
                .filter(|before| before.points_before_penalty() == result.points_before_penalty)
                .and_then(|before| before.override_out_of());
            let out_of = out_of.or(remembered).unwrap_or(result.max_points);
            result.overridden = Some(Overridden {
                automatic_points: result.verdict.points,
                comment: comment.clone(),
                source_changed,
                out_of,
                max_points_changed: text::hundredths(out_of) != text::hundredths(result.max_points),
            });
        }
    }

    fn add_ruling(&mut self, entry: OverrideEntry, scope: &Scope<'_>) -> Result<()> {
        let Some(exercise) = scope.graded_exercise(&entry.exercise)? else { return Ok(()) };
        let points: Option<f64> = checked_points(&entry, &scope.exercises[exercise])?;
        let single = Member { student: entry.student, id: entry.id, source: entry.source };
        let cause = format!("an override for {} has no `student`, `id` or `students`", scope.exercises[exercise].name);
        for (submission, source) in self.find_all(entry.students, single, scope, Fault::new("exercise", cause))? {
            if let Some(points) = points {
                let ruling = Ruling { points, out_of: entry.out_of, comment: entry.comment.clone(), source };
                self.rulings.insert((submission, exercise), ruling);
            } else {
                self.rulings.remove(&(submission, exercise));
            }
        }
        Ok(())
    }

    fn add_waiver(&mut self, entry: WaiverEntry, scope: &Scope<'_>) -> Result<()> {
        let exercises: Vec<usize> = match &entry.exercise {
            Some(name) => scope.graded_exercise(name)?.into_iter().collect(),
            None => (0..scope.exercises.len()).collect(),
        };
        if exercises.is_empty() {
            return Ok(());
        }
        let single = Member { student: entry.student, id: entry.id, source: None };
        let names_nobody = Fault::new("waiver", "a waiver has no `student`, `id` or `students`");
        for (submission, _) in self.find_all(entry.students, single, scope, names_nobody)? {
            for &exercise in &exercises {
                if entry.withdrawn {
                    self.waivers.remove(&(submission, exercise));
                } else {
                    self.waivers.insert((submission, exercise), Waiver { comment: entry.comment.clone() });
                }
            }
        }
        Ok(())
    }

    /// The index of each student whom an entry names, with the `source` that it gives them.
    fn find_all(
        &mut self,
        mut members: Vec<Member>,
        single: Member,
        scope: &Scope<'_>,
        names_nobody: Fault,
    ) -> Result<Vec<(usize, Option<String>)>> {
        if single.student.is_some() || single.id.is_some() {
            members.push(single);
        }
        ensure!(!members.is_empty(), names_nobody);
        let mut found: Vec<(usize, Option<String>)> = Vec::new();
        for member in members {
            match member.find(scope.class)? {
                Ok(submission) => found.push((submission, member.source)),
                Err(warning) if self.absent.contains(&warning) => {}
                Err(warning) => self.absent.push(warning),
            }
        }
        Ok(found)
    }
}

impl Scope<'_> {
    /// `None` for an exercise of the course that this run leaves out.
    fn graded_exercise(&self, name: &str) -> Result<Option<usize>> {
        let name: &str = &self.course.find(name)?.name;
        Ok(self.exercises.iter().position(|exercise| exercise.name == name))
    }
}

/// `None` for an entry that withdraws.
fn checked_points(entry: &OverrideEntry, exercise: &Exercise) -> Result<Option<f64>> {
    let (name, max) = (&exercise.name, exercise.points);
    let points: f64 = match (entry.points, entry.withdrawn) {
        (Some(points), false) => points,
        (None, true) => return Ok(None),
        (Some(_), true) => bail!(Fault::new("withdrawn", "an override has `points` or is `withdrawn`, and not both")),
        (None, false) => bail!(Fault::new("exercise", format!("an override for {name} has no `points`"))),
    };
    let mut cause = format!("{name} is worth 0 to {} points, not {points}", text::number(max));
    if let Some(out_of) = entry.out_of.filter(|out_of| *out_of != max) {
        cause += &format!(". This override was made when it had {}", text::number(out_of));
    }
    ensure!((0.0..=max).contains(&points), Fault::new("points", cause));
    let is_scale = entry.out_of.is_none_or(|out_of| out_of.is_finite() && out_of > 0.0);
    ensure!(is_scale, Fault::new("out_of", "`out_of` must be more than 0"));
    Ok(Some(points))
}
