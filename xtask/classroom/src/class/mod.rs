//! From a folder or zip of submissions to each student's shaders. Nothing is extracted.

pub(crate) mod archive;
pub(crate) mod layout;
pub mod names;
mod student;
mod work;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use exercise::{Course, Exercise};
use glsl::{ShaderFile, Sources};

use layout::join;
use layout::level::Division;

pub use layout::ReadAs;
pub use student::{IdKind, Student};
pub use work::assigned::{AssignedFile, Assignment};
pub use work::attempts::{Attempt, Attempts};
pub use work::hand_in::{Download, HandIn};
pub use work::{OwnFile, Substance, UngradedFile, Work};

#[derive(Default)]
pub struct Class {
    pub hand_ins: Vec<HandIn>,
    /// Files of the class that belong to no student.
    pub unclaimed: Vec<String>,
    /// Each choice between two readings of the download, with the way to ask for the other.
    pub readings: Vec<String>,
}

/// Whether these are one person's own files, and no class: the course's, or a folder or zip that is all theirs.
pub fn is_own_work(student: &str, download: Option<&str>) -> bool {
    download.is_none_or(|path| {
        let name: String = names::composed(&Path::new(path).file_name().unwrap_or_default().to_string_lossy());
        // `.` has no name of its own.
        name.is_empty() || name == student || names::archive_stem(&name) == Some(student)
    })
}

impl Class {
    /// `downloads` are in the order in which their work was handed in.
    pub fn read(
        downloads: &[Download<'_>],
        read_as: Option<ReadAs>,
        course: &Course,
        exercises: &[Arc<Exercise>],
        assignments: &[Assignment],
    ) -> Result<Self> {
        let mut class = Self::default();
        for download in downloads {
            let path: &Path = download.path;
            let Division { shares, unclaimed, readings } =
                layout::divide(archive::list(path)?, &own_name(path), read_as, course)?;
            ensure!(
                !shares.is_empty(),
                "{} holds no submission: no student's folder or zip, and no shader file. {}",
                path.display(),
                readings.join(" ")
            );
            let place: String = if downloads.len() > 1 { format!("{}: ", path.display()) } else { String::new() };
            class.unclaimed.extend(unclaimed.iter().map(|file| format!("{place}{file}")));
            class.readings.extend(readings.iter().map(|reading| format!("{place}{reading}")));
            let hand_ins: Vec<HandIn> =
                shares.into_iter().map(|share| HandIn::read(share, download, course, exercises, assignments)).collect();
            class.readings.extend(join::join(&mut class.hand_ins, hand_ins, download, exercises));
        }
        class.hand_ins.sort_by_cached_key(|hand_in| (hand_in.student.name.to_lowercase(), hand_in.student.clone()));
        Ok(class)
    }

    /// Everything at `path` as one student's, whatever its layout.
    pub fn of_one(path: &Path, course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        Self::read(&[Download { path, late: false }], Some(ReadAs::Student), course, exercises, &[])
    }

    /// The course's own `shaders/` folders.
    pub fn of_checkout(course: &Course, exercises: &[Arc<Exercise>]) -> Self {
        let work = exercises.iter().map(|exercise| match exercise.read_shaders(&exercise.shaders_folder()) {
            Ok(Some(sources)) => work_in_course(course, exercise, "shaders", sources),
            Ok(None) => Work::Missing,
            Err(error) => Work::Rejected { message: format!("{error:#}"), files: Vec::new() },
        });
        Self::of_work(&own_name(&course.root), work.collect())
    }

    pub fn of_solutions(course: &Course, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let work = exercises
            .iter()
            .map(|exercise| Ok(work_in_course(course, exercise, "solution", exercise.solution()?.sources.clone())));
        Ok(Self::of_work("solution", work.collect::<Result<_>>()?))
    }

    pub fn is_own_work(&self) -> bool {
        let [only] = &self.hand_ins[..] else { return false };
        let mut attempts = only.work.iter().flat_map(Attempts::all);
        attempts.all(|attempt| is_own_work(&only.student.name, attempt.download.as_deref()))
    }

    fn of_work(name: &str, work: Vec<Work>) -> Self {
        let work = work.into_iter().map(|work| Attempts::of(vec![Attempt::of_own_files(work)]));
        let hand_in = HandIn { student: Student::named(name), work: work.collect(), ..HandIn::default() };
        Self { hand_ins: vec![hand_in], ..Self::default() }
    }
}

fn work_in_course(course: &Course, exercise: &Exercise, folder: &str, sources: Sources) -> Work {
    let paths = exercise.shader_files(&exercise.folder.join(folder)).unwrap_or_default();
    let own_file = |(file, path): (ShaderFile, PathBuf)| {
        Some(OwnFile::new(file, path.strip_prefix(&course.root).ok()?.display().to_string()))
    };
    Work::Shaders { sources: Arc::new(sources), files: paths.into_iter().filter_map(own_file).collect() }
}

/// The name of a folder or zip, also when it is given as `.`.
fn own_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = names::composed(&path.file_name().unwrap_or_default().to_string_lossy());
    names::archive_stem(&name).filter(|_| path.is_file()).unwrap_or(&name).to_owned()
}

#[cfg(any(test, feature = "test-support"))]
pub mod test_support;
