//! Which files in an output folder are the kit's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use base::files::{self, Version1};
use serde::{Deserialize, Serialize};

use classroom::results::Previous;
use report::{FEEDBACK, OUTPUTS, PICTURES, RESULTS, SOURCES};

const RECORD: &str = ".lightkit-files.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    version: Version1,
    /// By path, the hashes of what the kit wrote there: two while one run's files replace another's.
    pub files: BTreeMap<String, BTreeSet<String>>,
}

#[derive(PartialEq)]
pub(super) enum Owner {
    Nobody,
    /// With the hash of the file.
    Kit(String),
    /// The kit wrote it, but it may have been edited since.
    KitThenUser,
    User,
}

impl Record {
    pub(super) fn read(out: &Path) -> Result<Self> {
        let path = out.join(RECORD);
        let mut record = if path.exists() {
            serde_json::from_slice(&files::read(&path)?)
                .with_context(|| format!("{} is damaged, or from a later kit: delete it", path.display()))?
        } else {
            Self::of_results(out)
        };
        record.files.retain(|path, _| is_an_output(path));
        Ok(record)
    }

    pub(super) fn write(&self, out: &Path) -> Result<()> {
        files::write(&out.join(RECORD), serde_json::to_vec_pretty(self)?)
    }

    pub(super) fn owner(&self, out: &Path, path: &str) -> Result<Owner> {
        let Ok(metadata) = out.join(path).symlink_metadata() else { return Ok(Owner::Nobody) };
        let Some(hashes) = self.files.get(path).filter(|_| metadata.is_file()) else { return Ok(Owner::User) };
        let hash = hash_of_file(&out.join(path))?;
        Ok(if hashes.contains(&hash) { Owner::Kit(hash) } else { Owner::KitThenUser })
    }

    /// For a folder whose record is lost. With no hashes, each file that is replaced is kept as a backup.
    fn of_results(out: &Path) -> Self {
        let Some(previous) = Previous::read(&out.join(RESULTS)) else { return Self::default() };
        let paths = OUTPUTS.into_iter().chain(previous.feedback_pages());
        Self { files: paths.map(|path| (path.to_owned(), BTreeSet::new())).collect(), ..Self::default() }
    }
}

pub(super) fn hash_of(contents: &[u8]) -> String {
    blake3::Hasher::new().update(contents).finalize().to_hex().to_string()
}

pub(super) fn hash_of_file(path: &Path) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    std::fs::File::open(path)
        .and_then(|file| hasher.update_reader(file))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(hasher.finalize().to_hex().to_string())
}

/// So that no edited record can point a run at another file.
fn is_an_output(path: &str) -> bool {
    let is_name = |part: &str| !part.is_empty() && part != ".." && !part.contains(['\\', ':']);
    match path.split('/').collect::<Vec<&str>>()[..] {
        [name] => OUTPUTS.contains(&name),
        [FEEDBACK | PICTURES, name] => is_name(name),
        [SOURCES, student, name] => is_name(student) && is_name(name),
        _ => false,
    }
}
