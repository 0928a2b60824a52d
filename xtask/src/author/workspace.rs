//! The files of a workspace that builds on its own, for a hand-out or an autograder.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use engine::exercise::{Course, Exercise};
use engine::files;
use toml_edit::DocumentMut;
use walkdir::WalkDir;

/// Contents by path, with `/` between the parts.
pub(super) type Tree = BTreeMap<String, Vec<u8>>;

/// Tests, examples and the other manuals are not among these: they hold answers.
const KIT: [&str; 17] = [
    "Cargo.toml",
    "Cargo.lock",
    "LICENSE",
    ".cargo/config.toml",
    ".gitignore",
    "docs/students.md",
    "common/Cargo.toml",
    "common/build.rs",
    "common/src",
    "common/engine/Cargo.toml",
    "common/engine/data",
    "common/engine/src",
    "common/viewer/Cargo.toml",
    "common/viewer/src",
    "xtask/Cargo.toml",
    "xtask/src",
    "xtask/templates",
];

/// The kit's own sources, with a lock file that has just these exercises.
pub(super) fn kit(course: &Course, exercises: &[Arc<Exercise>]) -> Result<Tree> {
    let mut tree = Tree::new();
    for path in KIT {
        tree.extend(
            read_tree(&course.root.join(path), path).context("the course must be a whole checkout of the kit")?,
        );
    }
    edit_toml(&mut tree, "common/Cargo.toml", |manifest| _ = manifest.remove("test"))?;
    let left_out = |name: &str| {
        course.listings.iter().any(|listing| listing.name == name) && !exercises.iter().any(|kept| kept.name == name)
    };
    edit_toml(&mut tree, "Cargo.lock", |lock| {
        if let Some(packages) = lock.get_mut("package").and_then(|item| item.as_array_of_tables_mut()) {
            packages.retain(|package| !package.get("name").and_then(|name| name.as_str()).is_some_and(left_out));
        }
    })?;
    // Cargo refuses a pattern of workspace members that matches nothing, but a file will do.
    let placeholder = b"Exercises go in this folder. Cargo needs this file while there are none.\n";
    tree.insert("extras/README.md".to_owned(), placeholder.to_vec());
    if exercises.iter().all(|exercise| place_of(course, exercise).starts_with("extras/")) {
        tree.insert("ex00.txt".to_owned(), placeholder.to_vec());
    }
    Ok(tree)
}

/// `ex08-toon` or `extras/ex14-cel`.
pub(super) fn place_of(course: &Course, exercise: &Exercise) -> String {
    let is_extra = exercise.folder.parent() != Some(&course.root);
    format!("{}{}", if is_extra { "extras/" } else { "" }, exercise.name)
}

/// An exercise's files, under `place`. `shaders/` may hold anyone's work, so the starter takes its place.
pub(super) fn exercise_files(exercise: &Exercise, place: &str) -> Result<Tree> {
    let mut tree = read_tree(&exercise.folder, place)?;
    tree.retain(|path, _| !path.starts_with(&format!("{place}/shaders/")));
    for stage in engine::glsl::Stage::BOTH {
        tree.insert(
            format!("{place}/shaders/{}", stage.file_name(exercise.stem())),
            exercise.starter[stage].clone().into(),
        );
    }
    Ok(tree)
}

/// A file, or a folder's files, under the name `place`. Backups and editors' files are left out.
pub(super) fn read_tree(root: &Path, place: &str) -> Result<Tree> {
    let is_clutter =
        |name: &str| name.starts_with(['.', '#']) || name.ends_with('~') || name.ends_with(".bak") || name == "target";
    let mut tree = Tree::new();
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts = entry.path().strip_prefix(root)?.iter().map(|part| part.to_string_lossy());
            tree.insert(
                parts.fold(place.to_owned(), |path, part| format!("{path}/{part}")),
                files::read(entry.path())?,
            );
        }
    }
    Ok(tree)
}

pub(super) fn write_tree(tree: &Tree, root: &Path) -> Result<()> {
    tree.iter().try_for_each(|(path, contents)| files::write(&root.join(path), contents))
}

pub(super) fn edit_toml(tree: &mut Tree, path: &str, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let contents = tree.get_mut(path).with_context(|| format!("{path} is missing"))?;
    let mut document: DocumentMut =
        engine::text::decode(contents).parse().with_context(|| format!("{path} is not TOML"))?;
    edit(&mut document);
    *contents = document.to_string().into();
    Ok(())
}
