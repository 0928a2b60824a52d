//! From a folder or zip of submissions to each student's shaders. Nothing is extracted.

mod archive;
mod choose;
mod collect;
mod exports;
mod layout;
mod names;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use engine::exercise::{Course, Exercise};
use engine::glsl::Sources;

pub use archive::is_never_read;
pub use names::composed;

use archive::Archive;
use layout::Share;

pub struct Class {
    pub hand_ins: Vec<HandIn>,
    /// Files of the class that belong to no student.
    pub unclaimed: Vec<String>,
}

pub struct HandIn {
    pub student: Student,
    /// One for each exercise that is graded.
    pub work: Vec<Work>,
    pub unmatched_files: Vec<String>,
    /// What was passed over, or could not be read.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    pub submitted_at: Option<String>,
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
    pub fn read(path: &Path, course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let mut archive = Archive::open(path)?;
        let entries = archive.entries();
        let (shares, unclaimed) = layout::divide(&mut archive, entries, &own_name(path), course)?;
        ensure!(
            !shares.is_empty(),
            "{} holds no submission: no student's folder or zip, and no shader file",
            path.display()
        );
        let mut hand_ins: Vec<HandIn> =
            shares.into_iter().map(|share| HandIn::read(&mut archive, share, course, exercises)).collect();
        hand_ins.sort_by_cached_key(|hand_in| (hand_in.student.name.to_lowercase(), hand_in.student.clone()));
        Ok(Self { hand_ins, unclaimed })
    }

    /// Everything at `path` as one student's, whatever its layout.
    pub fn of_one(path: &Path, course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let mut archive = Archive::open(path)?;
        let share = Share { student: Student::named(&own_name(path)), entries: archive.entries() };
        Ok(Self { hand_ins: vec![HandIn::read(&mut archive, share, course, exercises)], unclaimed: Vec::new() })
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
        let hand_in = HandIn { student: Student::named(name), work, unmatched_files: Vec::new(), notes: Vec::new() };
        Self { hand_ins: vec![hand_in], unclaimed: Vec::new() }
    }
}

impl HandIn {
    fn read(archive: &mut Archive, share: Share, course: &Course, exercises: &[Arc<Exercise>]) -> Self {
        let found = collect::shader_files(archive, share.entries, course, exercises);
        let work = exercises.iter().map(|exercise| choose::work(exercise, &found)).collect();
        Self {
            student: share.student,
            work,
            unmatched_files: found.unmatched,
            notes: [found.unreadable, found.passed_over].concat(),
        }
    }
}

impl Student {
    fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl Work {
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
    names::zip_stem(&name).filter(|_| path.is_file()).unwrap_or(&name).to_owned()
}
