//! Which files in an output folder are the kit's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use base::files::{self, Version1};
use serde::{Deserialize, Serialize};

use crate::report::{FEEDBACK, GRADEBOOK, GRADES, INDEX, OUTPUTS, PICTURES, RESULTS, SOURCES};
use crate::results::{Gallery, Previous};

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
            Self::recognised(out)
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

    /// The first release kept no record, so its files are known by `results.json` and by what they hold.
    fn recognised(out: &Path) -> Self {
        let mut record = Self::default();
        let Some(previous) = Previous::read(&out.join(RESULTS)) else { return record };
        let modified = |path: &str| out.join(path).metadata().and_then(|metadata| metadata.modified()).ok();
        let mut marks: Vec<(&str, &str)> =
            vec![(RESULTS, ""), (INDEX, "<title>Class report</title>"), (GRADES, "max_points"), (GRADEBOOK, "")];
        marks.extend(previous.feedback_pages().filter(|page| is_an_output(page)).map(|page| (page, "Feedback for ")));
        for (path, mark) in marks {
            let Ok(contents) = std::fs::read(out.join(path)) else { continue };
            if base::text::decode(&contents).contains(mark) {
                let hashes = record.files.entry(path.to_owned()).or_default();
                // The results were written last but for the gradebook, and nothing tells that from a download.
                if path != GRADEBOOK && modified(path) <= modified(RESULTS) {
                    hashes.insert(hash_of(&contents));
                }
            }
        }
        for entry in out.join(PICTURES).read_dir().into_iter().flatten().flatten() {
            let Ok(contents) = std::fs::read(entry.path()) else { continue };
            let name = Gallery::name_of(&contents);
            if entry.file_name() == name.as_str() {
                record.files.insert(format!("{PICTURES}/{name}"), [hash_of(&contents)].into());
            }
        }
        record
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
