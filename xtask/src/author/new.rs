//! `cargo xtask new`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use base::{files, text};
use exercise::{
    COURSE_FILE, Course, Exercise, LESSON, LESSON_PICTURE, Listing, MANIFEST, is_workspace, kit_root, stem_of,
};
use regex::{Captures, Regex};

use super::check::lesson_picture;
use super::packages::{PACKAGE_FILES, TEMPLATE_NAME, add_package};
use super::workspace::{self, Tree};
use crate::console::say;
use crate::student::reset::restore_starter;
use crate::workers::WorkerPool;

#[derive(clap::Args)]
pub struct Arguments {
    /// Such as ex17-rim. In a course's own folder, the whole name of one of the kit's exercises copies that
    /// [default, in a folder with no exercise: the kit's top-level ones]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Start from a copy of this exercise, the course's or the kit's
    #[arg(long, value_name = "EXERCISE", requires = "names")]
    from: Option<String>,
}

const TEMPLATE: [(&str, &str); 5] = [
    ("README.md", include_str!("templates/exercise/README.md")),
    ("exercise.toml", include_str!("templates/exercise/exercise.toml.in")),
    ("solution/rubric.toml", include_str!("templates/exercise/rubric.toml")),
    ("solution/template.vert", include_str!("templates/exercise/template.vert")),
    ("solution/template.frag", include_str!("templates/exercise/template.frag")),
];
const COURSE_TEMPLATE: [(&str, &str); 2] =
    [(COURSE_FILE, "version = 1\n\n[credit]\nper_slip = 0.7\n"), (".gitignore", "/target/\n*.bak\n")];

/// What a new exercise starts as, with paths from its own folder.
struct Model {
    name: String,
    /// Its lesson's links start from `extras/`.
    is_extra: bool,
    files: Tree,
}

pub(super) fn run(folder: &Path, Arguments { names, from }: &Arguments) -> Result<()> {
    let root: PathBuf = files::absolute(folder)?;
    let is_empty: bool = Course::open(&root).is_err();
    let kit: Option<Course> = Course::open(&kit_root(&root)).ok().filter(|_| !is_workspace(&root));
    let mut names: Vec<String> = names.clone();
    if names.is_empty() {
        ensure!(is_empty, "name the new exercise, such as ex17-rim");
        let kit = Course::open(&workspace::checkout(&root)?)?;
        names = kit.select(&[], false)?.into_iter().map(|listing| listing.name.clone()).collect();
    }
    for name in &names {
        add_exercise(&root, name, from.as_deref(), kit.as_ref())?;
    }
    let last: &str = &names[names.len() - 1];
    let (check, view): (String, String) = if is_workspace(&root) {
        // The next build would do this too, unless it ran with `--locked`.
        let cargo = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
        let _ = Command::new(cargo).args(["update", "--workspace", "--offline"]).current_dir(&root).output();
        (format!("cargo xtask check {last} --fix"), format!("cargo run -p {last} -- --solution"))
    } else {
        for (path, text) in COURSE_TEMPLATE.iter().filter(|(path, _)| is_empty && !root.join(path).exists()) {
            files::write(&root.join(path), text)?;
        }
        let view = format!("cargo view {} --solution", folder.join(last).display());
        (format!("cargo xtask check {last} --fix --course {}", folder.display()), view)
    };
    say(format!(
        "Next:\n  1. write solution/{}.frag, then {MANIFEST}, solution/rubric.toml and the lesson, {LESSON}\n  2. {check}\n  3. {view}",
        stem_of(last)
    ));
    Ok(())
}

/// `kit` is `None` where the course is itself a checkout.
fn add_exercise(root: &Path, name: &str, from: Option<&str>, kit: Option<&Course>) -> Result<()> {
    let course: Option<Course> = Course::open(root).ok();
    check_name(course.as_ref().map_or(&[], |course| &course.listings), name)?;
    // In a checkout, a new exercise must not change the total of the kit's course.
    let is_extra: bool = is_workspace(root);
    let place: String = if is_extra { format!("extras/{name}") } else { name.to_owned() };
    let folder: PathBuf = root.join(&place);
    ensure!(!folder.exists(), "{} exists already. Choose another name, or remove that folder.", folder.display());

    let is_the_kits: bool = kit.is_some_and(|kit| kit.listings.iter().any(|listing| listing.name == name));
    let model: Model = match from.or(is_the_kits.then_some(name)) {
        None => Model {
            name: TEMPLATE_NAME.to_owned(),
            is_extra: true,
            files: TEMPLATE.map(|(path, text)| (path.to_owned(), text.into())).into(),
        },
        Some(from) => {
            let own: Option<&Course> = course.as_ref().filter(|own| kit.is_none() || own.find(from).is_ok());
            let Some(source) = own.or(kit) else { bail!("there is no exercise `{from}` to start from") };
            Model::copy(source, source.find(from)?)?
        }
    };
    let mut tree: Tree = model.placed(&place, name, is_extra)?;
    if is_workspace(root) {
        add_package(&mut tree, &place, name);
    } else {
        tree.retain(|path, _| PACKAGE_FILES.iter().all(|(file, _)| *path != format!("{place}/{file}")));
    }
    // A half-made exercise would break the whole workspace.
    make(root, &tree, &folder).inspect_err(|_| _ = std::fs::remove_dir_all(&folder))?;
    say(format!("Made {place}."));
    Ok(())
}

impl Model {
    fn copy(course: &Course, listing: &Listing) -> Result<Self> {
        course.load(listing)?.solution()?;
        let mut files: Tree = workspace::read_tree(&listing.folder, "")?;
        files.retain(|path, _| !path.starts_with("shaders/"));
        Ok(Self { name: listing.name.clone(), is_extra: listing.extra, files })
    }

    /// As the exercise `name`, with paths from the course's root.
    fn placed(mut self, place: &str, name: &str, is_extra: bool) -> Result<Tree> {
        if let Some(lesson) = self.files.get_mut(LESSON).filter(|_| self.is_extra != is_extra) {
            let [old, new] = [self.is_extra, is_extra].map(|extra| if extra { "](../../" } else { "](../" });
            *lesson = text::decode(lesson).replace(old, new).into();
        }
        // Nobody has held a starter of an exercise with a new name.
        self.files.retain(|path, _| self.name == name || path != "solution/starters.json");
        let files: Tree =
            self.files.into_iter().map(|(path, contents)| (format!("{place}/{path}"), contents)).collect();
        if self.name == name { Ok(files) } else { renamed(files, place, &self.name, name) }
    }
}

fn check_name(listings: &[Listing], name: &str) -> Result<()> {
    let is_valid = Regex::new(r"^ex[0-9]{2,3}-[a-z][a-z0-9]*(-[a-z0-9]+)*$")?.is_match(name) && name.len() <= 60;
    ensure!(
        is_valid,
        "`{name}` is no exercise name. Use `ex`, two digits, and words in lower case joined by hyphens: ex17-rim"
    );
    let stem = stem_of(name);
    if let Some(owner) = listings.iter().find(|listing| listing.stem() == stem) {
        bail!(
            "{} already has shader files called {stem}.vert and {stem}.frag, and uploads are told apart by that name. Choose another.",
            owner.name
        );
    }
    Ok(())
}

fn renamed(files: Tree, place: &str, old: &str, new: &str) -> Result<Tree> {
    let shader = Regex::new(&format!(r"{}((?:\.[a-z][\w-]*)?\.(?:vert|frag))", regex::escape(stem_of(old))))?;
    let rename_shaders = |text: String| {
        shader.replace_all(&text, |found: &Captures<'_>| format!("{}{}", stem_of(new), &found[1])).into_owned()
    };
    let files = files.into_iter().map(|(path, contents)| {
        let is_text = [".toml", ".md", ".vert", ".frag"].iter().any(|extension| path.ends_with(extension));
        let contents =
            if is_text { rename_shaders(text::decode(&contents).replace(old, new)).into() } else { contents };
        (rename_shaders(path), contents)
    });
    let mut tree: Tree = files.collect();
    let words = stem_of(new).replace('-', " ");
    let title = words[..1].to_uppercase() + &words[1..];
    workspace::edit_toml(&mut tree, &format!("{place}/{MANIFEST}"), |manifest| {
        manifest["title"] = toml_edit::value(title)
    })?;
    Ok(tree)
}

fn make(root: &Path, tree: &Tree, folder: &Path) -> Result<()> {
    workspace::write_tree(tree, root)?;
    let exercise = Exercise::load(folder, root)?;
    restore_starter(&exercise)?;
    exercise.record_starter()?;
    let pool = WorkerPool::new(None)?;
    let mut worker = pool.worker();
    files::write(&folder.join(LESSON_PICTURE), lesson_picture(&exercise, &mut worker)?.small_png())
}
