//! `cargo xtask handout`.

use anyhow::Result;
use base::text::counted;
use exercise::Course;

use super::links;
use super::release::{self, Arguments};
use super::workspace::{self, Shipment, Tree};
use crate::console::say;

const EDITOR_SETTINGS: [(&str, &str); 3] = [
    (".vscode/extensions.json", include_str!("templates/vscode/extensions.json")),
    (".vscode/settings.json", include_str!("templates/vscode/settings.json")),
    (".vscode/tasks.json", include_str!("templates/vscode/tasks.json")),
];

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let exercises = release::select(course, arguments)?;
    let mut shipment: Shipment = workspace::kit(course, &exercises)?;
    shipment.add(release::exercise_files(course, &exercises)?);
    let tree: &mut Tree = &mut shipment.files;
    tree.retain(|path, _| !path.starts_with("xtask/src/author/"));
    tree.insert(
        "xtask/src/author/mod.rs".to_owned(),
        b"//! A hand-out does not have the instructor's commands.\n".to_vec(),
    );
    workspace::edit_toml(tree, "xtask/Cargo.toml", |manifest| {
        manifest["features"]["default"] = toml_edit::value(toml_edit::Array::new())
    })?;
    let readme = include_str!("templates/handout-README.md").replace("{first}", &exercises[0].name);
    tree.insert("README.md".to_owned(), readme.into());
    tree.extend(EDITOR_SETTINGS.map(|(path, text)| (path.to_owned(), text.into())));
    links::unlink_absent_files(tree);

    release::refuse_leaks(course, &exercises, tree)?;
    workspace::write_tree(tree, &arguments.out)?;
    release::conclude(&exercises, &shipment);
    say(format!("Wrote {} to {}.", counted(exercises.len(), "exercise"), arguments.out.display()));
    Ok(())
}
