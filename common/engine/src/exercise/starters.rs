//! `solution/starters.json`: every starter that an exercise has had, so that students who hold an earlier one are
//! not taken to have written it. It has hashes only, since an earlier starter may have given too much away.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Exercise;
use crate::files::{self, Version1};
use crate::glsl::{self, Sources, Stage};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Starters {
    version: Version1,
    vert: BTreeSet<String>,
    frag: BTreeSet<String>,
}

impl Starters {
    pub(super) fn read(exercise_folder: &Path, hasher: &mut blake3::Hasher) -> Result<Self> {
        let path = path(exercise_folder);
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = files::read_text(&path)?;
        hasher.update(text.as_bytes());
        serde_json::from_str(&text).with_context(|| format!("{} is damaged: restore it, or delete it", path.display()))
    }

    fn has(&self, stage: Stage, text: &str) -> bool {
        let hashes = [&self.vert, &self.frag][stage as usize];
        !hashes.is_empty() && hashes.contains(&hash(text))
    }
}

impl Exercise {
    /// Whether a stage is this starter's or an earlier one's, comments and spacing apart.
    pub fn is_starter(&self, stage: Stage, text: &str) -> bool {
        glsl::same_code(text, &self.starter[stage]) || self.key.starters.has(stage, text)
    }

    /// The sources with the starter's stage in the place of an earlier starter's. `None` if they have none such.
    pub fn with_current_starter(&self, sources: &Sources) -> Option<Sources> {
        let is_earlier = |stage: Stage| {
            self.key.starters.has(stage, &sources[stage]) && !glsl::same_code(&sources[stage], &self.starter[stage])
        };
        let chosen =
            |stage: Stage| if is_earlier(stage) { self.starter[stage].clone() } else { sources[stage].clone() };
        Stage::BOTH.into_iter().any(is_earlier).then(|| Sources::from_fn(chosen))
    }

    pub fn is_starter_recorded(&self) -> bool {
        Stage::BOTH.into_iter().all(|stage| self.key.starters.has(stage, &self.starter[stage]))
    }

    /// Adds the starter to `solution/starters.json`.
    pub fn record_starter(&self) -> Result<()> {
        let mut starters = self.key.starters.clone();
        starters.vert.insert(hash(&self.starter[Stage::Vertex]));
        starters.frag.insert(hash(&self.starter[Stage::Fragment]));
        files::write(&path(&self.folder), serde_json::to_string_pretty(&starters)? + "\n")
    }
}

fn path(exercise_folder: &Path) -> PathBuf {
    exercise_folder.join("solution").join("starters.json")
}

fn hash(text: &str) -> String {
    let mut hasher = blake3::Hasher::new();
    glsl::tokens(&glsl::code(text)).iter().for_each(|token| _ = hasher.update(token.text.as_bytes()).update(b" "));
    hasher.finalize().to_hex()[..16].to_owned()
}
