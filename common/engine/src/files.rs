//! Reading and writing files, with errors that name the file and the place.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::text::{self, Fault};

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

/// The `version` key of a stored format. All of them are at version 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version1;

impl<'de> Deserialize<'de> for Version1 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1 => Ok(Self),
            other => Err(serde::de::Error::custom(format!(
                "this is format version {other}, and this kit reads version 1: update the kit"
            ))),
        }
    }
}

impl Serialize for Version1 {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

/// The text of a TOML file, kept so that later faults can be placed in it.
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: read_text(path)? })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error: toml::de::Error| {
            self.error_at(error.span().map(|span| span.start), &with_nearest_name(error.message()))
        })
    }

    /// Adds this file's name to an error, and the line where it is a [`Fault`].
    pub fn place(&self, error: impl Into<Error>) -> Error {
        let error: Error = error.into();
        let offset = error.downcast_ref::<Fault>().and_then(|fault| {
            let written = &fault.written;
            let spellings = [format!("\"{written}\""), format!("'{written}'"), format!("{written} ="), written.clone()];
            spellings.iter().find_map(|spelling| self.text.find(spelling))
        });
        self.error_at(offset, &format!("{error:#}"))
    }

    fn error_at(&self, offset: Option<usize>, cause: &str) -> Error {
        let path = self.path.display();
        let Some(before) = offset.and_then(|offset| self.text.get(..offset)) else {
            return anyhow!("{path}: {cause}");
        };
        let line = before.matches('\n').count() + 1;
        let source = text::shorten(self.text.lines().nth(line - 1).unwrap_or_default(), 160);
        anyhow!("{path}:{line}: {}\n{line:>5} | {source}", cause.trim_end())
    }
}

/// serde words a misspelling as "unknown field `a`, expected one of `b`, `c`".
fn with_nearest_name(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let misspelt = quoted.next().filter(|_| message.starts_with("unknown"));
    match misspelt.and_then(|name| text::nearest(name, quoted)) {
        Some(near) => format!("{}. The nearest is `{near}`.", message.trim_end()),
        None => message.to_owned(),
    }
}
