//! Packs the course's data into release builds, which `cargo install` makes: an installed exercise
//! then works after Cargo has deleted its checkout.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut entries = String::new();
    if env::var("PROFILE")? == "release" {
        let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
        // A new exercise changes the lock file.
        println!("cargo::rerun-if-changed={}", root.join("Cargo.lock").display());
        for entry in WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_course_data) {
            let path = entry?.into_path();
            if path.is_file() {
                println!("cargo::rerun-if-changed={}", path.display());
                entries += &format!("({:?}, include_bytes!({path:?})),\n", path.strip_prefix(&root)?);
            }
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("course.rs"), format!("&[{entries}]"))?)
}

fn is_course_data(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_numbered = name.strip_prefix("ex").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    match entry.depth() {
        1 => is_numbered || matches!(&*name, "docs" | "extras" | "mistakes.toml" | "course.toml"),
        2 if entry.path().parent().is_some_and(|folder| folder.ends_with("docs")) => name == "glsl.md",
        _ => !matches!(&*name, "shaders" | "src" | "target") && !name.starts_with('.') && !name.ends_with(".bak"),
    }
}
