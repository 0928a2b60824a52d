//! The Cargo package of an exercise. A course that is only data has none, so a hand-out gets them made.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use base::text::pattern;
use exercise::Exercise;
use regex::Regex;
use toml_edit::{Array, Table, value};

use super::workspace::{Tree, edit_toml};

/// What the templates call their exercise.
pub(super) const TEMPLATE_NAME: &str = "ex00-template";
pub(super) const PACKAGE_FILES: [(&str, &str); 2] = [
    ("Cargo.toml", include_str!("templates/exercise/Cargo.toml.in")),
    ("src/main.rs", include_str!("templates/exercise/main.rs.in")),
];

/// For the exercise `name`, which lies at `place`. Files that `tree` has stay.
pub(super) fn add_package(tree: &mut Tree, place: &str, name: &str) {
    for (path, text) in PACKAGE_FILES {
        tree.entry(format!("{place}/{path}")).or_insert_with(|| text.replace(TEMPLATE_NAME, name).into());
    }
}

/// Makes the lock file list these exercises and no others, so that `--locked` works.
pub(super) fn lock_only(tree: &mut Tree, exercises: &[Arc<Exercise>]) -> Result<()> {
    static EXERCISE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ex[0-9]"));
    let name_of = |package: &Table| package.get("name").and_then(|name| name.as_str()).unwrap_or_default().to_owned();
    edit_toml(tree, "Cargo.lock", |lock| {
        let Some(packages) = lock.get_mut("package").and_then(|item| item.as_array_of_tables_mut()) else { return };
        packages.retain(|package| {
            let name: String = name_of(package);
            let is_exercise: bool = EXERCISE.is_match(&name) && !package.contains_key("source");
            !is_exercise || exercises.iter().any(|exercise| exercise.name == name)
        });
        for exercise in exercises {
            if !packages.iter().any(|package| name_of(package) == exercise.name) {
                packages.push(Table::from_iter([
                    ("name", value(&exercise.name)),
                    ("version", value(env!("CARGO_PKG_VERSION"))),
                    ("dependencies", value(Array::from_iter(["common"]))),
                ]));
            }
        }
    })
}
