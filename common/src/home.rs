//! Finds an exercise's data, and the folder in which the student edits its shaders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use base::{files, text};
use exercise::{Course, Exercise, LESSON, Listing, is_workspace};
use host::{Launch, Tuning};
use tempfile::TempDir;
use viewer::{Access, Assignment};

/// Contents by path. Empty except in a release build.
const PACKED_COURSE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

pub(crate) struct Home {
    pub course: Arc<Course>,
    /// The exercise that was started.
    pub first: String,
    shader_choice: ShaderChoice,
    /// For an installed exercise outside a course: where each exercise gets a folder for its shaders and lesson.
    copies: Option<PathBuf>,
    installed: bool,
}

/// Whose shaders are shown.
pub(crate) enum ShaderChoice {
    Own,
    Solutions,
    Folder(PathBuf),
}

impl Home {
    /// The folder holds an unpacked course, and must be kept while that is used.
    pub(crate) fn find(manifest_dir: &Path, shader_choice: ShaderChoice) -> Result<(Self, Option<TempDir>)> {
        let first = manifest_dir.file_name().context("an exercise is a named folder")?.to_string_lossy().into_owned();
        let holding_it = |start: &Path| Course::above(start).ok().filter(|course| course.find(&first).is_ok());
        let installed = is_installed(manifest_dir);
        let here = std::env::current_dir().context("cannot find the working folder")?;
        if let Some(course) = holding_it(if installed { &here } else { manifest_dir }) {
            return Ok((Self { course: Arc::new(course), first, shader_choice, copies: None, installed }, None));
        }

        let unpacked = tempfile::tempdir()?;
        PACKED_COURSE.iter().try_for_each(|(path, contents)| files::write(&unpacked.path().join(path), contents))?;
        let course = Course::open(unpacked.path()).ok().or_else(|| holding_it(manifest_dir)).with_context(|| {
            format!("{first} was built from {}, which is gone. Install it again.", manifest_dir.display())
        })?;
        let own_folder = here.ancestors().take(2).find(|folder| folder.ends_with(&first));
        let copies = Some(own_folder.and_then(Path::parent).unwrap_or(&here).to_owned());
        Ok((Self { course: Arc::new(course), first, shader_choice, copies, installed }, Some(unpacked)))
    }

    pub(crate) fn assign(&self, listing: &Listing, access: Access) -> Result<Assignment> {
        let exercise = self.course.load(listing)?;
        let work = self.copies.as_ref().map_or(exercise.folder.clone(), |copies| copies.join(&exercise.name));
        let shaders = match &self.shader_choice {
            ShaderChoice::Solutions => exercise.solution().map(|_| exercise.folder.join("solution"))?,
            ShaderChoice::Folder(given) => shaders_in(given, &exercise, access)?,
            ShaderChoice::Own if access == Access::Open && work != exercise.folder => {
                make_editable_copy(&exercise, &work)?
            }
            ShaderChoice::Own => work.join("shaders"),
        };
        let command = |next: &Listing| {
            if self.installed {
                next.name.clone()
            } else if is_workspace(&self.course.root) {
                format!("cargo run -p {}", next.name)
            } else {
                format!("cargo view {}", next.folder.display())
            }
        };
        Ok(Assignment {
            shaders,
            // Its links lead to the primer and the other lessons, which lie in the course.
            lesson: exercise.folder.join(LESSON),
            screenshots: "screenshots".into(),
            case: None,
            pass: None,
            model: None,
            scene_file: None,
            next: self.course.after(&exercise.name).map(command),
            launch: Launch::this_program(Tuning::Viewing)?,
            exercise: Arc::new(exercise),
        })
    }
}

/// A student's whole folder will do too.
fn shaders_in(given: &Path, exercise: &Exercise, access: Access) -> Result<PathBuf> {
    for base in [given.join(&exercise.name), given.to_owned()] {
        for folder in [base.join("shaders"), base] {
            let found = exercise.shader_files(&folder)?;
            for (_, path) in found.iter().filter(|_| access == Access::Open) {
                println!("Reading {}", text::one_line(&path.to_string_lossy()));
            }
            if !found.is_empty() {
                return Ok(folder);
            }
        }
    }
    if access == Access::Look {
        return Ok(given.to_owned());
    }
    bail!(
        "there is no {0}.vert or {0}.frag in {1}, or in its {2}/shaders",
        exercise.stem(),
        given.display(),
        exercise.name
    )
}

/// Gives an installed exercise its editable copy, and returns its shaders' folder. Files that are there already are left alone.
fn make_editable_copy(exercise: &Exercise, work: &Path) -> Result<PathBuf> {
    let shaders = work.join("shaders");
    let present = exercise.shader_files(&shaders)?;
    for (file, text) in exercise.starter.files().filter(|(file, _)| present.iter().all(|(found, _)| found != file)) {
        let path = shaders.join(file.name(exercise.stem()));
        files::write(&path, text)?;
        println!("Wrote the starter to {}", path.display());
    }
    for entry in exercise.folder.read_dir()? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        let is_lesson = name == LESSON || path.extension().is_some_and(|kind| kind == "png" || kind == "svg");
        if is_lesson && !work.join(&name).exists() {
            files::write(&work.join(name), files::read(&path)?)?;
        }
    }
    Ok(shaders)
}

/// Neither started by `cargo run` nor lying in Cargo's build folder.
fn is_installed(manifest_dir: &Path) -> bool {
    let run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == manifest_dir);
    let in_build_folder = std::env::current_exe().is_ok_and(|program| program.with_file_name(".cargo-lock").exists());
    !run_by_cargo && !in_build_folder
}
