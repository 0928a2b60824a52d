//! Verdicts kept from one run to the next.
//!
//! Each entry is a file of its own, written whole as soon as it is known, and checked when it is read.
//! So an interrupted run resumes, two runs can share the folder, and a damaged entry is only a miss.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use engine::exercise::Exercise;
use engine::glsl::Sources;
use engine::grade::Tells;
use engine::{Hash, Hasher, files};

use super::outcome::Outcome;
use crate::results::Gallery;

pub(super) struct Cache {
    folder: PathBuf,
    /// Has taken in the grader's build and the driver.
    grader: Hasher,
    /// By exercise. A false `tells.json` leaves a mistake unnamed, and that verdict must go when it is mended.
    tells: HashMap<String, Hash>,
    /// The pictures that this run has written.
    stored: Mutex<HashSet<String>>,
}

impl Cache {
    pub(super) fn open(folder: &Path, program: &Path, renderer: &str, exercises: &[Arc<Exercise>]) -> Result<Self> {
        let mut grader = Hasher::new();
        File::open(program)
            .and_then(|file| grader.update_reader(file))
            .with_context(|| format!("cannot read {}", program.display()))?;
        grader.update(renderer.as_bytes());
        let hash_of =
            |exercise: &Exercise| Hasher::new().update(&fs::read(Tells::path(exercise)).unwrap_or_default()).finalize();
        let tells = exercises.iter().map(|exercise| (exercise.name.clone(), hash_of(exercise))).collect();
        Ok(Self { folder: folder.to_owned(), grader, tells, stored: Mutex::default() })
    }

    pub(super) fn key(&self, exercise: &Exercise, sources: &Sources) -> Hash {
        let mut hasher = self.grader.clone();
        hasher
            .update(exercise.rubric_hash.as_bytes())
            .update(self.tells[&exercise.name].as_bytes())
            .update(sources.digest().as_bytes())
            .update(exercise.name.as_bytes());
        hasher.finalize()
    }

    /// A hit also puts the verdict's pictures in the gallery.
    pub(super) fn get(&self, key: Hash, gallery: &Gallery) -> Option<Outcome> {
        let bytes = fs::read(self.verdict_path(key)).ok()?;
        let (stored_checksum, json) = bytes.split_first_chunk::<32>()?;
        if checksum(key, json) != *stored_checksum {
            return None;
        }
        let outcome: Outcome = serde_json::from_slice(json).ok()?;
        for name in outcome.pictures.iter().flatten().filter(|name| gallery.png(name).is_none()) {
            if gallery.add_png(fs::read(self.picture_path(name)).ok()?) != *name {
                return None;
            }
        }
        Some(outcome)
    }

    /// A cache that cannot be written costs time, not the run.
    pub(super) fn put(&self, key: Hash, outcome: &Outcome, gallery: &Gallery) {
        if outcome.verdict.status.may_be_chance() || outcome.verdict.is_unexamined {
            return;
        }
        for name in outcome.pictures.iter().flatten() {
            let is_new = self.stored.lock().is_ok_and(|mut stored| stored.insert(name.clone()));
            if let (true, Some(png)) = (is_new, gallery.png(name)) {
                let _ = files::write(&self.picture_path(name), png);
            }
        }
        if let Ok(json) = serde_json::to_vec(outcome) {
            let _ = files::write(&self.verdict_path(key), [checksum(key, &json).as_bytes(), &json[..]].concat());
        }
    }

    fn verdict_path(&self, key: Hash) -> PathBuf {
        self.folder.join("verdicts").join(key.to_hex().as_str())
    }

    fn picture_path(&self, name: &str) -> PathBuf {
        self.folder.join("pictures").join(name)
    }
}

fn checksum(key: Hash, json: &[u8]) -> Hash {
    Hasher::new().update(key.as_bytes()).update(json).finalize()
}
