//! Reading and writing files, with errors that name the file.

mod toml_file;
mod toml_place;
mod toml_tree;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::text;

pub use toml_file::{TomlFile, Version, Version1};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode(&read(path)?))
}

/// Writes the whole file or leaves the old one: a reader never sees half of it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Opened by hand, since a temporary file is otherwise private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(contents.as_ref())?;
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Gives `path` new contents. Other contents that it had are kept in a backup, whose path is returned.
pub fn replace_with_backup(path: &Path, contents: &[u8]) -> Result<Option<PathBuf>> {
    let mut backup = None;
    if path.exists() {
        let old = read(path)?;
        if old == contents {
            return Ok(None);
        }
        let free = first_free(|count| path.with_added_extension(format!("{count}.bak")));
        write(&free, old)?;
        backup = Some(free);
    }
    write(path, contents)?;
    Ok(backup)
}

/// The first of the paths numbered 1, 2, … that does not exist yet.
pub fn first_free(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !path.exists()).expect("the numbers do not run out")
}

/// A file that a scene draws from. The hash tells a worker, and the cache, when it has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Asset {
    pub path: PathBuf,
    pub hash: blake3::Hash,
}

impl Asset {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { hash: blake3::hash(&read(path)?), path: std::path::absolute(path)? })
    }
}
