//! The files that an exercise is known to need. Nothing else in its folder leaves the course.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use base::{files, text};
use exercise::{Course, Exercise, LESSON, LESSON_PICTURE, MANIFEST};
use scene::{MeshSource, Scene};

use super::workspace::{self, Shipment};
use super::{links, packages};
use base::files::normalised;
use classroom::case_files::files_of_cases;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    Students,
    /// It gets the solution and the hidden cases, but has no use for what the lesson links to.
    Autograder,
}

/// `shaders/` may hold anyone's work, so the starter takes its place.
pub(super) fn of_exercise(course: &Course, exercise: &Exercise, reader: Reader) -> Result<Shipment> {
    let root = normalised(&course.root);
    let folder = normalised(&exercise.folder);
    let present: Vec<PathBuf> = workspace::list_files(&folder)?;
    let mut needed: BTreeSet<PathBuf> = files_of_cases(exercise, false);
    let hidden: BTreeSet<PathBuf> = &files_of_cases(exercise, true) - &needed;
    for path in &present {
        if is_standard(path.strip_prefix(&folder)?, reader) {
            needed.insert(path.clone());
        }
    }
    let mut shipment = Shipment::default();
    let mut reasons: BTreeMap<PathBuf, &str> = BTreeMap::new();
    if reader == Reader::Autograder {
        needed.extend(hidden.iter().cloned());
    } else {
        if let Some(path) = needed.iter().find(|path| is_in_a_solution(path, course)) {
            bail!(
                "nothing was written, because students need {}, which is part of a solution. Move it.",
                path.display()
            );
        }
        reasons.extend(hidden.iter().map(|path| (path.clone(), "only hidden cases use it")));
        for path in linked_files(&folder, &present, |path| refusal(path, &hidden, course).is_none()) {
            if let Some(reason) = refusal(&path, &hidden, course) {
                reasons.insert(path, reason);
            } else {
                needed.insert(path);
            }
        }
    }

    for path in &needed {
        let Ok(inside) = path.strip_prefix(&root) else {
            bail!("{} needs {}, which lies outside the course. Copy it in.", exercise.name, path.display());
        };
        shipment.files.insert(workspace::with_slashes(inside), files::read(path)?);
    }
    let unused: &str = if reader == Reader::Autograder {
        "no case uses it"
    } else {
        "no case uses it, and the lesson does not link to it"
    };
    for path in present.iter().filter(|path| !needed.contains(*path)) {
        let is_expected = ["shaders", "solution"].iter().any(|own| path.starts_with(folder.join(own)));
        let reason = reasons.get(path).copied();
        if reason.is_some() || !is_expected {
            let reason = reason.unwrap_or(unused);
            shipment.left_behind.push(format!("{}: {reason}", workspace::with_slashes(path.strip_prefix(&root)?)));
        }
    }
    let place = workspace::place_of(course, exercise);
    packages::add_package(&mut shipment.files, &place, &exercise.name);
    for (file, text) in exercise.starter.files() {
        let path = format!("{place}/shaders/{}", file.name(exercise.stem()));
        shipment.files.insert(path, text.into());
    }
    Ok(shipment)
}

/// What every exercise has, by its path in the exercise's folder.
fn is_standard(path: &Path, reader: Reader) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_key = path.parent() == Some(Path::new("solution")) && matches!(extension, "vert" | "frag" | "toml" | "json");
    ["Cargo.toml", "build.rs", MANIFEST, LESSON, LESSON_PICTURE].iter().any(|name| path == Path::new(name))
        || (path.starts_with("src") && extension == "rs")
        || (reader == Reader::Autograder && is_key)
}

/// Why students do not get a file although the lesson links to it.
fn refusal(path: &Path, hidden: &BTreeSet<PathBuf>, course: &Course) -> Option<&'static str> {
    let real = path.canonicalize().ok();
    if is_in_a_solution(path, course) {
        Some("the lesson links to it, but it is part of a solution")
    } else if hidden.iter().any(|other| other.canonicalize().ok() == real) {
        Some("the lesson links to it, but only hidden cases use it")
    } else if files::read(path).is_ok_and(|contents| workspace::is_opaque(path, &contents)) {
        Some(
            "the lesson links to it, but it cannot be searched for answers. If it holds none, add it and its link by hand",
        )
    } else {
        None
    }
}

/// Links are followed, so that none can pass a solution's file off under another name.
fn is_in_a_solution(path: &Path, course: &Course) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let mut solutions = course.listings.iter().filter_map(|one| one.folder.join("solution").canonicalize().ok());
    solutions.any(|solution| real.starts_with(solution))
}

/// The exercise's own files that the lesson links to, and in turn those that the `allowed` among them need.
fn linked_files(folder: &Path, present: &[PathBuf], allowed: impl Fn(&Path) -> bool) -> BTreeSet<PathBuf> {
    let mut found: BTreeSet<PathBuf> = BTreeSet::new();
    let mut waiting: Vec<PathBuf> = vec![folder.join(LESSON)];
    while let Some(path) = waiting.pop() {
        let is_new = present.contains(&path) && !path.starts_with(folder.join("shaders")) && found.insert(path.clone());
        if !is_new || !allowed(&path) {
            continue;
        }
        let beside = path.parent().unwrap_or(folder);
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("md" | "html" | "svg") => {
                let source = files::read(&path).map(|bytes| text::decode(&bytes)).unwrap_or_default();
                waiting.extend(links::targets(&source).iter().map(|target| normalised(&beside.join(target))));
            }
            Some("toml") => {
                for node in Scene::load(&path).map(|scene| scene.nodes).unwrap_or_default() {
                    if let Some(MeshSource::Obj(model)) = node.mesh {
                        waiting.push(normalised(&model.path));
                    }
                }
            }
            _ => {}
        }
    }
    found
}
