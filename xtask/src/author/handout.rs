//! `cargo xtask handout`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use engine::exercise::{Course, Exercise, Value};
use engine::grade::{Judge, Worker, bake};
use engine::scene::MeshSource;
use engine::text;

use super::leaks::Secrets;
use super::workspace::{self, Tree};
use crate::grade::Drivers;
use crate::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// An empty or new folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The exercises to hand out [default: the top-level ones]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Hand out the exercises in extras/ too
    #[arg(long)]
    all: bool,
}

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let out = &arguments.out;
    let is_free = !out.exists() || out.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_free,
        "{} is not an empty folder. Hand out into a new one, so that nobody's work is overwritten.",
        out.display()
    );
    let exercises = course.load_selected(&arguments.exercises, arguments.all)?;

    let mut tree = workspace::kit(course, &exercises)?;
    tree.retain(|path, _| !path.starts_with("xtask/src/author/"));
    tree.insert(
        "xtask/src/author/mod.rs".to_owned(),
        b"//! A hand-out does not have the instructor's commands.\n".to_vec(),
    );
    workspace::edit_toml(&mut tree, "xtask/Cargo.toml", |manifest| {
        manifest["features"]["default"] = toml_edit::value(toml_edit::Array::new())
    })?;
    let readme = include_str!("templates/handout-README.md").replace("{first}", &exercises[0].name);
    tree.insert("README.md".to_owned(), readme.into());

    let shared = Mutex::new(tree);
    Drivers::new(None)?.run(crate::cores(), None, exercises.len(), |worker, index| {
        let files = students_copy(course, &exercises[index], worker)?;
        shared.lock().expect("nothing panics under this lock").extend(files);
        Ok(())
    })?;
    let tree = shared.into_inner().expect("nothing panics under this lock");

    // Next week's answers must not slip out either, so every exercise that loads is searched for.
    let all: Vec<Exercise> = course.listings.iter().filter_map(|listing| course.load(listing).ok()).collect();
    let secrets = Secrets::of(all.iter());
    for (path, contents) in tree.iter().filter(|(path, _)| !path.ends_with(".png")) {
        if let Some(source) = secrets.found_in(&text::decode(contents)) {
            bail!(
                "nothing was written, because {path} holds graded code from {source}. Remove it there, or move that file into solution/."
            );
        }
    }
    workspace::write_tree(&tree, out)?;
    say(format!("Wrote {} to {}.", engine::text::counted(exercises.len(), "exercise"), out.display()));
    Ok(())
}

fn students_copy(course: &Course, exercise: &Arc<Exercise>, worker: &mut Worker) -> Result<Tree> {
    let place = workspace::place_of(course, exercise);
    let mut files = workspace::exercise_files(exercise, &place)?;
    let withheld: HashSet<PathBuf> = &files_of_cases(exercise, true) - &files_of_cases(exercise, false);
    let is_private =
        |path: &str| ["solution", "baked"].iter().any(|folder| path.starts_with(&format!("{place}/{folder}/")));
    files.retain(|path, _| {
        !is_private(path) && !course.root.join(path).canonicalize().is_ok_and(|real| withheld.contains(&real))
    });

    let scratch = tempfile::tempdir()?;
    let left_out = bake(&Judge::new(exercise.clone()), worker, scratch.path())?;
    files.extend(workspace::read_tree(scratch.path(), &place)?);
    let total = exercise.key.mistakes.len();
    let remark = if left_out.is_empty() { String::new() } else { format!("; left out: {}", left_out.join(", ")) };
    say(format!("{}: baked {} of {total} mistakes{remark}", exercise.name, total - left_out.len()));
    Ok(files)
}

/// The scenes, models and textures that the hidden cases use, or else that students need.
fn files_of_cases(exercise: &Exercise, hidden: bool) -> HashSet<PathBuf> {
    let mut paths: Vec<PathBuf> = Vec::new();
    let mut values: Vec<Value> = exercise.uniforms.iter().map(|uniform| uniform.default.clone()).collect();
    for (index, case) in exercise.cases.iter().enumerate().filter(|(_, case)| case.hidden == hidden) {
        paths.push(exercise.folder.join("scenes").join(format!("{}.toml", case.scene_name)));
        let frame = exercise.case_frame(index);
        values.extend(frame.uniforms.into_values());
        for draw in frame.draws {
            values.extend(draw.uniforms.into_values());
            if let MeshSource::Obj(model) = draw.mesh {
                paths.push(model.path);
            }
        }
    }
    let textures =
        values.into_iter().filter_map(|value| if let Value::Texture(asset) = value { Some(asset?.path) } else { None });
    paths.into_iter().chain(textures).filter_map(|path| path.canonicalize().ok()).collect()
}
