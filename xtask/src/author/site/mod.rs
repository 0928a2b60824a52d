//! `cargo xtask site`: the course as a static website. `common/web` has the page and its engine.

mod catalogue;
mod licences;
mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::files;
use base::text::counted;
use exercise::Course;
use minijinja::{Environment, context};

use super::release::{self, Arguments};
use super::workspace::{self, Shipment, Tree};
use crate::console::say;
use catalogue::Catalogue;
use toolchain::{Build, Toolchain};

/// Its place in the kit.
const WEB: &str = "common/web";

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let exercises = release::select(course, arguments)?;
    let kit: PathBuf = workspace::checkout(&course.root)?;
    let toolchain = Toolchain::find(&kit)?;
    let mut shipment: Shipment = workspace::kit(course, &exercises)?;
    let source: Tree = licences::source_of_engine(&kit, &shipment.files)?;
    shipment.files.retain(|path, _| catalogue::KIT_FILES.contains(&path.as_str()));
    shipment.add(release::exercise_files(course, &exercises)?);
    for tree in [&shipment.files, &source] {
        release::refuse_leaks(course, &exercises, tree)?;
    }

    let build: Build = toolchain.build()?;
    let mut site = Tree::new();
    let catalogue = Catalogue::new(course, &exercises, &shipment.files, &mut site)?;
    let engine: String = add_hashed(&mut site, "assets/engine", "wasm", build.engine.clone());
    let worker: String = add_hashed(&mut site, "assets/worker", "js", build.worker.clone());
    let script: String = add_hashed(&mut site, "assets/page", "js", build.script.clone());
    let style: String = add_hashed(&mut site, "assets/page", "css", build.style.clone());
    site.insert("source.zip".to_owned(), licences::source_zip(source, &build)?);
    let pages = [
        ("index.html", context! { catalogue, engine, worker, script, style }),
        ("licences.html", context! { packages => licences::all(&kit, &build)?, style }),
    ];
    for (name, values) in pages {
        let template: PathBuf = kit.join(WEB).join("page").join(name);
        site.insert(
            name.to_owned(),
            Environment::new().render_named_str(name, &files::read_text(&template)?, values)?.into(),
        );
    }
    // GitHub Pages would otherwise leave out files whose names begin with an underscore.
    site.insert(".nojekyll".to_owned(), Vec::new());

    let out: &Path = &arguments.out;
    workspace::write_tree(&site, out)?;
    release::conclude(&exercises, &shipment);
    say(format!("Wrote a site of {} to {}.", counted(exercises.len(), "exercise"), out.display()));
    say("Copy that folder to any web server. To try it here, run `python3 -m http.server` in it.");
    Ok(())
}

/// Returns the file's path. That changes with its contents, so no browser's cache mixes two editions of a site.
fn add_hashed(site: &mut Tree, stem: &str, extension: &str, contents: Vec<u8>) -> String {
    let path: String = format!("{stem}-{}.{extension}", &blake3::hash(&contents).to_hex()[..12]);
    site.insert(path.clone(), contents);
    path
}
