//! All that one student handed in.

use std::sync::Arc;

use exercise::{Course, Exercise};
use glsl::ShaderFile;

use crate::class::layout::level::Share;
use crate::class::names;
use crate::class::student::Student;
use crate::class::work::assigned::{AssignedFile, Assignment};
use crate::class::work::attempts::{Attempt, Attempts};
use crate::class::work::choose::{self, Selection};
use crate::class::work::collect;
use crate::class::work::unread;
use crate::class::work::{Substance, UngradedFile, Work};

/// A folder or zip of submissions.
pub struct Download<'a> {
    pub path: &'a std::path::Path,
    /// All the work in it is late, whatever the export says.
    pub late: bool,
}

#[derive(Default)]
pub struct HandIn {
    pub student: Student,
    /// The gradebook's name for the student.
    pub name: Option<String>,
    /// How other downloads name the same student. A ruling that was made before the join has one of these.
    pub also_known_as: Vec<Student>,
    /// One for each exercise that is graded.
    pub work: Vec<Attempts>,
    pub unmatched_files: Vec<UngradedFile>,
    /// The paths of the files that were read as an assistant has said.
    pub assigned_paths: Vec<String>,
    /// What was passed over, or could not be read.
    pub notes: Vec<String>,
    /// About files that were read all the same, and so need no look.
    pub remarks: Vec<String>,
    /// Why the downloads may have been put together wrongly for this student.
    pub doubts: Vec<String>,
}

impl HandIn {
    pub(crate) fn read(
        share: Share,
        download: &Download<'_>,
        course: &Course,
        exercises: &[Arc<Exercise>],
        assignments: &[Assignment],
    ) -> Self {
        let repeat: Option<String> = uploaded_again(&share);
        let download_name = download.path.file_name().unwrap_or_default().to_string_lossy();
        let own = assignments.iter().filter(|assignment| assignment.is_for(&share.student, &download_name));
        let assigned: Vec<AssignedFile> = own.map(|assignment| assignment.file.clone()).collect();
        let found = collect::shader_files(share.entries, course, exercises, &assigned);
        let student = Student { late: share.student.late || download.late, ..share.student };
        let mut work: Vec<Attempts> = Vec::new();
        for exercise in exercises {
            let attempt = |Selection { work, late, passed_over }: Selection| Attempt {
                download: Some(download.path.display().to_string()),
                late: download.late || late.unwrap_or(student.late),
                edition: found.editions.get(&exercise.name).cloned(),
                doubts: repeat
                    .iter()
                    .filter_map(|repeat| lost_by_canvas(repeat, &work, exercise))
                    .chain(passed_over)
                    .chain(unread::earlier_attempt(&found.unread, exercise))
                    .collect(),
                work,
            };
            work.push(Attempts::of(
                choose::readings(exercise, &found, &share.late_paths).into_iter().map(attempt).collect(),
            ));
        }
        let substances: Vec<Substance> = substances(&work, exercises);
        let mut notes: Vec<String> = [found.unreadable, found.passed_over].concat();
        if substances.contains(&Substance::Nothing) {
            notes.extend(unread::notes(found.unread));
        } else if substances.contains(&Substance::Starter) {
            // The real answer may lie beside the starter, where it is not read.
            notes.extend(unread::notes(found.unread.into_iter().filter(|file| file.may_hide_work()).collect()));
        }
        if student.garbled {
            notes.push("The name is stored in an unknown code page, and may be garbled.".to_owned());
        }
        Self {
            student,
            work,
            unmatched_files: found.unmatched,
            assigned_paths: found.assigned,
            notes,
            remarks: found.remarks,
            ..Self::default()
        }
    }

    /// Takes in the same student's work from a later download.
    pub(crate) fn absorb(&mut self, later: Self, download: &str, exercises: &[Arc<Exercise>]) {
        let substances: Vec<Substance> = substances(&later.work, exercises);
        let mut has_work: bool = substances.contains(&Substance::Own);
        for ((own, attempts), exercise) in self.work.iter_mut().zip(later.work).zip(exercises) {
            has_work |= own.add_later(attempts, exercise);
        }
        if !has_work {
            self.doubts.push(format!("nothing of theirs in {download} could be graded"));
        } else if substances.contains(&Substance::UnopenedArchive) {
            self.doubts.push(format!("some of their files in {download} could not be read"));
        }
        self.unmatched_files.extend(later.unmatched_files);
        self.assigned_paths.extend(later.assigned_paths);
        self.remarks.extend(later.remarks);
        for note in later.notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        // Canvas takes feedback only on a file of the current submission, and its numbers do not always rise.
        let current: &Student = if later.student.id_kind.is_canvas() { &later.student } else { &self.student };
        let attachment: Option<u64> = current.attachment;
        let submitted_at: Option<String> = later.student.submitted_at.clone().or(self.student.submitted_at.take());
        let mut other: Student = later.student;
        if self.student.id.is_none() && other.id.is_some() {
            std::mem::swap(&mut self.student, &mut other);
        }
        if other.label() != self.student.label() {
            self.also_known_as.push(other);
        }
        self.student.attachment = attachment;
        self.student.submitted_at = submitted_at;
    }
}

/// For each exercise, that of one download's fullest reading.
fn substances(work: &[Attempts], exercises: &[Arc<Exercise>]) -> Vec<Substance> {
    let fullest = |(attempts, exercise): (&Attempts, &Arc<Exercise>)| {
        attempts.all().last().map_or(Substance::Nothing, |attempt| attempt.work.substance(exercise))
    };
    work.iter().zip(exercises).map(fullest).collect()
}

/// A file that Canvas has numbered, although the download lacks its namesake.
fn uploaded_again(share: &Share) -> Option<String> {
    if !share.student.id_kind.is_canvas() {
        return None;
    }
    let all_names = || share.entries.iter().map(|entry| entry.name());
    let lacks_namesake =
        |name: &&str| names::before_numbering(name).is_some_and(|first| all_names().all(|other| other != first));
    all_names().find(lacks_namesake).map(String::from)
}

/// For a student who has handed in more than once: what the download lacks of this exercise.
fn lost_by_canvas(repeat: &str, work: &Work, exercise: &Exercise) -> Option<String> {
    let is_absent = |file: &&ShaderFile| work.own_files().iter().all(|own| own.file != **file);
    let absent: Vec<String> = exercise.work.iter().filter(is_absent).map(|file| file.name(exercise.stem())).collect();
    if absent.is_empty() || matches!(work, Work::Rejected { .. }) {
        return None;
    }
    let absent: String = absent.join(" and ");
    Some(format!("Canvas exports only the last attempt, and {repeat} suggests an earlier one, which may have {absent}"))
}
