//! From a folder or zip of submissions to each student's shaders. Nothing is extracted.

mod archive;
mod canvas;
mod choose;
mod collect;
mod entry;
mod exports;
mod layout;
mod level;
mod names;
mod sections;
mod shape;
mod student;
mod unread;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use engine::exercise::{Course, Exercise};
use engine::glsl::{Sources, Stage};

pub use layout::ReadAs;
pub use names::{composed, is_never_read};
pub use student::{IdKind, Student};

use level::{Division, Share};

pub struct Class {
    pub hand_ins: Vec<HandIn>,
    /// Files of the class that belong to no student.
    pub unclaimed: Vec<String>,
    /// Each choice between two readings of the download, with the way to ask for the other.
    pub readings: Vec<String>,
}

#[derive(Default)]
pub struct HandIn {
    pub student: Student,
    /// One for each exercise that is graded.
    pub work: Vec<Work>,
    pub unmatched_files: Vec<String>,
    /// What was passed over, or could not be read.
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub enum Work {
    Missing,
    Rejected(String),
    /// `files` are the student's own; the starter stands in for a stage without one.
    Shaders {
        sources: Arc<Sources>,
        files: Vec<String>,
    },
}

impl Class {
    pub fn read(path: &Path, read_as: Option<ReadAs>, course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let Division { shares, unclaimed, readings } =
            layout::divide(archive::list(path)?, &own_name(path), read_as, course)?;
        ensure!(
            !shares.is_empty(),
            "{} holds no submission: no student's folder or zip, and no shader file. {}",
            path.display(),
            readings.join(" ")
        );
        let mut hand_ins: Vec<HandIn> =
            shares.into_iter().map(|share| HandIn::read(share, course, exercises)).collect();
        hand_ins.sort_by_cached_key(|hand_in| (hand_in.student.name.to_lowercase(), hand_in.student.clone()));
        Ok(Self { hand_ins, unclaimed, readings })
    }

    /// Everything at `path` as one student's, whatever its layout.
    pub fn of_one(path: &Path, course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        Self::read(path, Some(ReadAs::Student), course, exercises)
    }

    /// The course's own `shaders/` folders.
    pub fn of_checkout(course: &Course, exercises: &[Arc<Exercise>]) -> Self {
        let work = exercises.iter().map(|exercise| match exercise.read_shaders(&exercise.shaders_folder()) {
            Ok(Some(sources)) => Work::in_course(course, exercise, "shaders", sources),
            Ok(None) => Work::Missing,
            Err(error) => Work::Rejected(format!("{error:#}")),
        });
        Self::of_work(&own_name(&course.root), work.collect())
    }

    pub fn of_solutions(course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let work = exercises
            .iter()
            .map(|exercise| Ok(Work::in_course(course, exercise, "solution", exercise.solution()?.sources.clone())));
        Ok(Self::of_work("solution", work.collect::<Result<_>>()?))
    }

    fn of_work(name: &str, work: Vec<Work>) -> Self {
        let hand_in = HandIn { student: Student::named(name), work, ..HandIn::default() };
        Self { hand_ins: vec![hand_in], unclaimed: Vec::new(), readings: Vec::new() }
    }
}

impl HandIn {
    fn read(share: Share, course: &Course, exercises: &[Arc<Exercise>]) -> Self {
        let found = collect::shader_files(share.entries, course, exercises);
        let work: Vec<Work> = exercises.iter().map(|exercise| choose::work(exercise, &found)).collect();
        let mut notes: Vec<String> = [found.unreadable, found.passed_over].concat();
        if work.iter().any(|work| matches!(work, Work::Missing)) {
            notes.extend(unread::notes(found.unread));
        } else if exercises.iter().zip(&work).any(|(exercise, work)| work.is_untouched(exercise)) {
            // The real answer may lie beside the starter, where it is not read.
            notes.extend(unread::notes(found.unread.into_iter().filter(|file| file.may_hide_work()).collect()));
        }
        if share.student.garbled {
            notes.push("The name is stored in an unknown code page, and may be garbled.".to_owned());
        }
        Self { student: share.student, work, unmatched_files: found.unmatched, notes }
    }
}

impl Work {
    fn is_untouched(&self, exercise: &Exercise) -> bool {
        let Self::Shaders { sources, .. } = self else { return false };
        Stage::BOTH.into_iter().all(|stage| exercise.is_starter(stage, &sources[stage]))
    }

    fn in_course(course: &Course, exercise: &Exercise, folder: &str, sources: Sources) -> Self {
        let paths = exercise.shader_files(&exercise.folder.join(folder)).unwrap_or_default();
        let present = paths.iter().filter_map(|(_, path)| path.strip_prefix(&course.root).ok());
        Self::Shaders { sources: Arc::new(sources), files: present.map(|path| path.display().to_string()).collect() }
    }
}

/// The name of a folder or zip, also when it is given as `.`.
fn own_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = names::composed(&path.file_name().unwrap_or_default().to_string_lossy());
    names::archive_stem(&name).filter(|_| path.is_file()).unwrap_or(&name).to_owned()
}
