//! `course.toml`: what an instructor sets for the whole course.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use crate::files::{TomlFile, Version1};
use crate::text::Fault;

pub const COURSE_FILE: &str = "course.toml";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Policy {
    #[serde(rename = "version")]
    _version: Version1,
    #[serde(default)]
    pub credit: Credit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Credit {
    pub per_slip: f64,
}

impl Default for Credit {
    fn default() -> Self {
        Self { per_slip: 0.7 }
    }
}

impl Policy {
    pub(super) fn load(course_root: &Path, hasher: &mut blake3::Hasher) -> Result<Self> {
        let path = course_root.join(COURSE_FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let file = TomlFile::open(&path)?;
        hasher.update(file.text.as_bytes());
        let policy: Self = file.parse()?;
        if !(0.0..1.0).contains(&policy.credit.per_slip) {
            let cause = "`per_slip` must be at least 0 and less than 1: only a pass earns full marks";
            return Err(file.place(Fault::new("per_slip", cause)));
        }
        Ok(policy)
    }
}
