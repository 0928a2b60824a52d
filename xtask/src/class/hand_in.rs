//! All that one student handed in.

use std::sync::Arc;

use engine::exercise::{Course, Exercise};

use super::level::Share;
use super::student::Student;
use super::work::{Attempt, Attempts, Substance, UngradedFile};
use super::{choose, collect, unread};

/// A folder or zip of submissions.
pub struct Download<'a> {
    pub path: &'a std::path::Path,
    /// All the work in it is late, whatever the export says.
    pub late: bool,
}

#[derive(Default)]
pub struct HandIn {
    pub student: Student,
    /// One for each exercise that is graded.
    pub work: Vec<Attempts>,
    pub unmatched_files: Vec<UngradedFile>,
    /// What was passed over, or could not be read.
    pub notes: Vec<String>,
    /// Why the downloads may have been put together wrongly for this student.
    pub doubts: Vec<String>,
}

impl HandIn {
    pub(super) fn read(share: Share, download: &Download<'_>, course: &Course, exercises: &[Arc<Exercise>]) -> Self {
        let found = collect::shader_files(share.entries, course, exercises);
        let student = Student { late: share.student.late || download.late, ..share.student };
        let mut work: Vec<Attempts> = Vec::new();
        let mut substances: Vec<Substance> = Vec::new();
        for exercise in exercises {
            let (chosen, flagged) = choose::work(exercise, &found, &share.late_paths);
            substances.push(chosen.substance(exercise));
            work.push(Attempts::of(Attempt {
                work: chosen,
                download: Some(download.path.display().to_string()),
                late: download.late || flagged.unwrap_or(student.late),
            }));
        }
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
        Self { student, work, unmatched_files: found.unmatched, notes, doubts: Vec::new() }
    }

    /// Takes in the same student's work from a later download.
    pub(super) fn absorb(&mut self, later: Self, download: &str, exercises: &[Arc<Exercise>]) {
        let mut substances: Vec<Substance> = Vec::new();
        for ((own, attempts), exercise) in self.work.iter_mut().zip(later.work).zip(exercises) {
            substances.push(attempts.counted.work.substance(exercise));
            own.add(attempts.counted, exercise);
        }
        if !substances.contains(&Substance::Own) {
            self.doubts.push(format!("nothing of theirs in {download} could be graded"));
        } else if substances.contains(&Substance::UnopenedArchive) {
            self.doubts.push(format!("some of their files in {download} could not be read"));
        }
        self.unmatched_files.extend(later.unmatched_files);
        for note in later.notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        let attachment: Option<u64> = self.student.attachment.max(later.student.attachment);
        let submitted_at: Option<String> = later.student.submitted_at.clone().or(self.student.submitted_at.take());
        if self.student.id.is_none() && later.student.id.is_some() {
            self.student = later.student;
        }
        self.student.attachment = attachment;
        self.student.submitted_at = submitted_at;
        self.student.late = self.work.iter().any(|attempts| attempts.counted.late);
    }
}
