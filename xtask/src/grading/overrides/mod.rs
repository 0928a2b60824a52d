//! The assistant's word: points and a comment for a student or a group, waivers of the late penalty, what a
//! misnamed file is, and what needs no further look.

mod assigned;
mod file;
mod member;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};
use base::files::{InputError, TomlFile};
use base::text;
use exercise::{Course, Exercise};

use classroom::class::Class;
use classroom::results::{RulingEntries, Seen, Submission, Waiver};
use file::{OverrideEntry, OverridesFile, SeenEntry, WaiverEntry};
use member::NamedStudent;

/// The indices of a submission and an exercise.
type CellIndex = (usize, usize);

/// A later entry wins, so that one student can be taken out of a group.
#[derive(Default)]
pub(super) struct Overrides {
    /// The whole file, for the report to add to. `None` where there is no file.
    pub text: Option<String>,
    /// Absolute, and with links followed.
    pub path: Option<String>,
    cells: BTreeMap<CellIndex, Rulings>,
    /// By submission, the waiver that names no exercise.
    general_waivers: BTreeMap<usize, Waiver>,
    /// By submission and path, the name to grade a file under. `None` where that was withdrawn.
    files: BTreeMap<(usize, String), Option<String>>,
    /// By submission.
    seen: BTreeMap<usize, Vec<Seen>>,
    /// Students whom this class lacks. That is no error: one file serves a class and its late work.
    absent: Vec<String>,
}

/// All that the file says of one student's exercise.
#[derive(Default)]
pub(super) struct Rulings {
    pub points: Option<Ruling>,
    pub waiver: Option<Waiver>,
    pub entries: RulingEntries,
    /// The points and comment of every override, and the comment of every waiver, whether it still holds or not.
    pub all_overrides: Vec<(f64, String)>,
    pub all_waivers: Vec<String>,
}

pub(super) struct Ruling {
    pub points: f64,
    pub out_of: Option<f64>,
    pub comment: String,
    pub source: Option<String>,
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
        let path: String = path.canonicalize()?.display().to_string();
        let mut overrides = Self { text: Some(text), path: Some(path), ..Self::default() };
        for (index, entry) in entries.overrides.into_iter().enumerate() {
            let added = overrides.add_ruling(entry, &scope);
            added.map_err(|error| file.place(InputError::within(error, format!("override.{index}"))))?;
        }
        for (index, entry) in entries.waivers.into_iter().enumerate() {
            let added = overrides.add_waiver(entry, &scope);
            added.map_err(|error| file.place(InputError::within(error, format!("waiver.{index}"))))?;
        }
        for (index, entry) in entries.files.into_iter().enumerate() {
            let added = overrides.add_file(entry, &scope);
            added.map_err(|error| file.place(InputError::within(error, format!("file.{index}"))))?;
        }
        for (index, entry) in entries.seen.into_iter().enumerate() {
            let added = overrides.add_seen(entry, &scope);
            added.map_err(|error| file.place(InputError::within(error, format!("seen.{index}"))))?;
        }
        Ok(overrides)
    }

    pub(super) fn at(&self, submission: usize, exercise: usize) -> &Rulings {
        static NONE: LazyLock<Rulings> = LazyLock::new(Rulings::default);
        self.cells.get(&(submission, exercise)).unwrap_or(&NONE)
    }

    pub(super) fn general_waiver(&self, submission: usize) -> Option<&Waiver> {
        self.general_waivers.get(&submission)
    }

    pub(super) fn seen(&self, submission: usize) -> &[Seen] {
        self.seen.get(&submission).map_or(&[], Vec::as_slice)
    }

    pub(super) fn warnings(&self, submissions: &[Submission]) -> Vec<String> {
        let mut warnings: Vec<String> = self.absent.clone();
        for (&(submission, exercise), rulings) in &self.cells {
            if rulings.points.as_ref().is_some_and(|ruling| ruling.source.is_none()) {
                let result = &submissions[submission].exercises[exercise];
                warnings.push(format!(
                    "The override for {}, {} cannot notice a new source. Add `source = \"{}\"` to it.",
                    submissions[submission].label(),
                    result.exercise,
                    result.source_mark()
                ));
            }
        }
        warnings
    }

    fn add_ruling(&mut self, entry: OverrideEntry, scope: &Scope<'_>) -> Result<()> {
        let Some(exercise) = scope.graded_exercise(&entry.exercise)? else { return Ok(()) };
        let points: Option<f64> = checked_points(&entry, &scope.exercises[exercise])?;
        let single = NamedStudent { student: entry.student, id: entry.id, source: entry.source };
        let cause = format!("an override for {} has no `student`, `id` or `students`", scope.exercises[exercise].name);
        for (submission, source) in self.find_all(entry.students, single, scope, InputError::at("exercise", cause))? {
            let cell: &mut Rulings = self.cells.entry((submission, exercise)).or_default();
            cell.points =
                points.map(|points| Ruling { points, out_of: entry.out_of, comment: entry.comment.clone(), source });
            cell.entries.overrides += 1;
            cell.all_overrides.extend(points.map(|points| (text::hundredths(points), entry.comment.clone())));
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
        let single = NamedStudent { student: entry.student, id: entry.id, source: None };
        let names_nobody = InputError::new("a waiver has no `student`, `id` or `students`");
        let waiver: Option<Waiver> = if entry.withdrawn { None } else { Some(Waiver { comment: entry.comment }) };
        for (submission, _) in self.find_all(entry.students, single, scope, names_nobody)? {
            for &exercise in &exercises {
                let cell: &mut Rulings = self.cells.entry((submission, exercise)).or_default();
                cell.waiver.clone_from(&waiver);
                cell.entries.waivers += 1;
                cell.all_waivers.extend(waiver.iter().map(|waiver| waiver.comment.clone()));
            }
            match (&entry.exercise, &waiver) {
                (None, Some(waiver)) => _ = self.general_waivers.insert(submission, waiver.clone()),
                (None, None) => _ = self.general_waivers.remove(&submission),
                (Some(_), _) => {}
            }
        }
        Ok(())
    }

    fn add_seen(&mut self, entry: SeenEntry, scope: &Scope<'_>) -> Result<()> {
        let single = NamedStudent { student: entry.student, id: entry.id, source: entry.source };
        let names_nobody = InputError::at("reason", "a `seen` entry has no `student`, `id` or `students`");
        for (submission, source) in self.find_all(entry.students, single, scope, names_nobody)? {
            let all: &mut Vec<Seen> = self.seen.entry(submission).or_default();
            all.retain(|earlier| earlier.reason != entry.reason);
            if !entry.withdrawn {
                all.push(Seen { reason: entry.reason.clone(), source });
            }
        }
        Ok(())
    }

    /// The index of each student whom an entry names, with the `source` that it gives them.
    fn find_all(
        &mut self,
        mut members: Vec<NamedStudent>,
        single: NamedStudent,
        scope: &Scope<'_>,
        names_nobody: InputError,
    ) -> Result<Vec<(usize, Option<String>)>> {
        let listed: usize = members.len();
        if single.student.is_some() || single.id.is_some() {
            members.push(single);
        }
        ensure!(!members.is_empty(), names_nobody);
        let mut found: Vec<(usize, Option<String>)> = Vec::new();
        for (index, member) in members.into_iter().enumerate() {
            let placed =
                |error| if index < listed { InputError::within(error, format!("students.{index}")) } else { error };
            match member.find(scope.class).map_err(placed)? {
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
        let name: &str = &self.course.find(name).map_err(|error| InputError::within(error, "exercise"))?.name;
        Ok(self.exercises.iter().position(|exercise| exercise.name == name))
    }
}

/// `None` for an entry that withdraws.
fn checked_points(entry: &OverrideEntry, exercise: &Exercise) -> Result<Option<f64>> {
    let name = &exercise.name;
    let max = exercise.points;
    let points: f64 = match (entry.points, entry.withdrawn) {
        (Some(points), false) => points,
        (None, true) => return Ok(None),
        (Some(_), true) => {
            bail!(InputError::at("withdrawn", "an override has `points` or is `withdrawn`, and not both"))
        }
        (None, false) => bail!(InputError::at("exercise", format!("an override for {name} has no `points`"))),
    };
    let mut cause = format!("{name} is worth 0 to {} points, not {points}", text::number(max));
    if let Some(out_of) = entry.out_of.filter(|out_of| *out_of != max) {
        cause += &format!(". This override was made when it had {}", text::number(out_of));
    }
    ensure!((0.0..=max).contains(&points), InputError::at("points", cause));
    let is_scale = entry.out_of.is_none_or(|out_of| out_of.is_finite() && out_of > 0.0);
    ensure!(is_scale, InputError::at("out_of", "`out_of` must be more than 0"));
    Ok(Some(points))
}
