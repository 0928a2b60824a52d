//! Finds an exercise's data, and the folder in which the student edits its shaders.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engine::exercise::{Course, Exercise, LESSON};
use engine::files;
use engine::glsl::Stage;
use tempfile::TempDir;

/// Contents by path. Empty except in a release build.
const PACKED_COURSE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

pub(crate) struct Home {
    pub course: Course,
    pub exercise: Exercise,
    /// Holds the student's `shaders/` and the lesson.
    pub work: PathBuf,
    pub installed: bool,
    pub unpacked: Option<TempDir>,
}

impl Home {
    pub(crate) fn find(manifest_dir: &Path) -> Result<Self> {
        let name = manifest_dir.file_name().context("an exercise is a named folder")?.to_string_lossy();
        let holding_it = |start: &Path| Course::above(start).ok().filter(|course| course.find(&name).is_ok());
        let installed = is_installed(manifest_dir);
        let here = std::env::current_dir().context("cannot find the working folder")?;
        if let Some(course) = holding_it(if installed { &here } else { manifest_dir }) {
            let exercise = course.load(course.find(&name)?)?;
            return Ok(Self { work: exercise.folder.clone(), course, exercise, installed, unpacked: None });
        }

        let unpacked = tempfile::tempdir()?;
        PACKED_COURSE.iter().try_for_each(|(path, contents)| files::write(&unpacked.path().join(path), contents))?;
        let course = Course::open(unpacked.path()).ok().or_else(|| holding_it(manifest_dir)).with_context(|| {
            format!("{name} was built from {}, which is gone. Install it again.", manifest_dir.display())
        })?;
        let exercise = course.load(course.find(&name)?)?;
        let work =
            here.ancestors().take(2).find(|folder| folder.ends_with(&*name)).map_or(here.join(&*name), Path::to_owned);
        Ok(Self { course, exercise, work, installed, unpacked: Some(unpacked) })
    }

    /// Gives an installed exercise its editable copy. Files that are there already are left alone.
    pub(crate) fn make_editable_copy(&self) -> Result<()> {
        let (exercise, shaders) = (&self.exercise, self.work.join("shaders"));
        if self.work == exercise.folder {
            return Ok(());
        }
        let present = exercise.shader_files(&shaders)?;
        for stage in Stage::BOTH.into_iter().filter(|stage| present.iter().all(|(found, _)| found != stage)) {
            let path = shaders.join(stage.file_name(exercise.stem()));
            files::write(&path, &exercise.starter[stage])?;
            println!("Wrote the starter to {}", path.display());
        }
        for entry in exercise.folder.read_dir()? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            let is_lesson = name == LESSON || path.extension().is_some_and(|kind| kind == "png" || kind == "svg");
            if is_lesson && !self.work.join(&name).exists() {
                files::write(&self.work.join(name), files::read(&path)?)?;
            }
        }
        Ok(())
    }
}

/// Neither started by `cargo run` nor lying in Cargo's build folder.
fn is_installed(manifest_dir: &Path) -> bool {
    let run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == manifest_dir);
    let in_build_folder = std::env::current_exe().is_ok_and(|program| program.with_file_name(".cargo-lock").exists());
    !run_by_cargo && !in_build_folder
}
