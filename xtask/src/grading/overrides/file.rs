//! The format of the overrides file.

use anyhow::Result;
use base::files::Version1;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item};

use super::member::{Id, NamedStudent};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OverridesFile {
    #[serde(default, rename = "version")]
    _version: Version1,
    #[serde(default, rename = "override")]
    pub overrides: Vec<OverrideEntry>,
    #[serde(default, rename = "waiver")]
    pub waivers: Vec<WaiverEntry>,
    #[serde(default, rename = "file")]
    pub files: Vec<FileEntry>,
    #[serde(default)]
    pub seen: Vec<SeenEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OverrideEntry {
    pub exercise: String,
    pub points: Option<f64>,
    /// What the exercise was worth when this was written.
    pub out_of: Option<f64>,
    #[serde(default)]
    pub comment: String,
    /// Takes back the earlier entries for these students.
    #[serde(default)]
    pub withdrawn: bool,
    pub student: Option<String>,
    pub id: Option<Id>,
    pub source: Option<String>,
    #[serde(default)]
    pub students: Vec<NamedStudent>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WaiverEntry {
    /// Without it, every exercise.
    pub exercise: Option<String>,
    #[serde(default)]
    pub comment: String,
    #[serde(default)]
    pub withdrawn: bool,
    pub student: Option<String>,
    pub id: Option<Id>,
    #[serde(default)]
    pub students: Vec<NamedStudent>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileEntry {
    pub path: String,
    pub graded_as: Option<String>,
    #[serde(default)]
    pub withdrawn: bool,
    pub student: Option<String>,
    pub id: Option<Id>,
    #[serde(default)]
    pub students: Vec<NamedStudent>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeenEntry {
    pub reason: String,
    #[serde(default)]
    pub withdrawn: bool,
    pub student: Option<String>,
    pub id: Option<Id>,
    pub source: Option<String>,
    #[serde(default)]
    pub students: Vec<NamedStudent>,
}

/// The same file, in a form to which the report can add `[[override]]` tables: TOML lets none follow `override = [...]`.
pub(super) fn extendable(text: &str) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    document.retain(|_, item| item.as_array().is_none_or(|array| !array.is_empty()));
    for (mut key, item) in document.iter_mut() {
        if item.is_array() {
            key.leaf_decor_mut().clear();
            *item = std::mem::take(item).into_array_of_tables().map_or_else(|same| same, Item::ArrayOfTables);
        }
    }
    Ok(document.to_string())
}
