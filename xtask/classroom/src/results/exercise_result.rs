//! One student's result for one exercise.

use std::sync::Arc;

use base::text::hundredths;
use exercise::{Exercise, stem_of};
use glsl::{ShaderFile, Sources};
use grade::{Status, Verdict};
use serde::{Deserialize, Serialize, Serializer};
use tutor::{Finding, FindingKind};

use super::gallery::PictureNames;
use crate::class::{OwnFile, UngradedFile};

#[derive(Serialize)]
pub struct ExerciseResult {
    pub exercise: String,
    pub status: Status,
    /// After any override, and then any late penalty.
    pub points: f64,
    pub points_before_penalty: f64,
    pub max_points: f64,
    pub provisional: bool,
    pub message: String,
    pub mistake: Option<String>,
    pub sum: String,
    pub findings: Vec<PlacedFinding>,
    /// For a shader that does not compile: what it would earn after one or two obvious edits.
    pub points_if_mended: Option<f64>,
    /// As the grader gave it, before any override. Of this, the file has only the cases.
    #[serde(rename = "cases", serialize_with = "serialize_cases")]
    pub verdict: Arc<Verdict>,
    pub files: Vec<String>,
    pub source_hash: Option<String>,
    pub rubric_hash: String,
    #[serde(rename = "override")]
    pub overridden: Option<Overridden>,
    pub download: Option<String>,
    pub late: bool,
    pub late_waiver: Option<Waiver>,
    /// The files that are taken from an earlier download than `download`.
    pub borrowed: Vec<Borrowed>,
    pub earlier: Vec<OtherHandIn>,
    pub later: Vec<OtherHandIn>,
    pub ruling_entries: RulingEntries,
    /// It is open-ended work that no person has given points yet. Its 0 is no grade.
    pub unmarked: bool,
    /// Why a person should check this result.
    pub needs_look: Vec<String>,
    /// Those of the reasons that are about this exercise alone.
    #[serde(skip)]
    pub doubts: Vec<String>,
    /// The names of the exercise's files, such as `toon.frag`.
    #[serde(skip)]
    pub file_names: Vec<String>,
    #[serde(skip)]
    pub own_files: Vec<OwnFile>,
    #[serde(skip)]
    pub pictures: Option<PictureNames>,
    #[serde(skip)]
    pub sources: Option<Arc<Sources>>,
    #[serde(skip)]
    pub rejected_files: Vec<UngradedFile>,
}

#[derive(Serialize)]
pub struct PlacedFinding {
    pub kind: FindingKind,
    /// `vert` or `frag`.
    pub stage: &'static str,
    pub file: String,
    pub line: usize,
    pub message: String,
    /// The id of the listed mistake that this fault is.
    pub mistake: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Overridden {
    pub automatic_points: f64,
    pub comment: String,
    /// The start of the hash of the source that it was written for, if the entry says.
    pub source: Option<String>,
    /// That source is gone, or later work would earn more.
    pub source_changed: bool,
    /// What the exercise was worth when the override was written or, failing that, first seen.
    pub out_of: f64,
    pub max_points_changed: bool,
}

#[derive(Clone, Serialize)]
pub struct Waiver {
    pub comment: String,
}

/// Work in another download than the one that counts.
#[derive(Serialize)]
pub struct OtherHandIn {
    pub download: String,
    pub late: bool,
    pub status: Status,
    pub points: f64,
    pub points_before_penalty: f64,
    #[serde(skip)]
    pub sources: Option<Arc<Sources>>,
}

#[derive(Serialize, Deserialize)]
pub struct Borrowed {
    pub file: String,
    pub download: String,
}

/// How many entries of the overrides file are for one student's exercise, withdrawals too.
/// The report only ever adds entries, so fewer than last time is the mark of an older or another file.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct RulingEntries {
    pub overrides: usize,
    pub waivers: usize,
}

fn serialize_cases<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.cases.serialize(serializer)
}

impl ExerciseResult {
    /// The points that lateness costs.
    pub fn penalty(&self) -> f64 {
        hundredths(self.points_before_penalty - self.points)
    }

    /// Whether the student's own work could not be judged, and no person has ruled on it.
    pub fn is_lacking(&self) -> bool {
        let is_absent: bool = matches!(self.status, Status::Missing | Status::NotStarted | Status::Rejected);
        (is_absent || self.status.may_be_chance()) && self.overridden.is_none()
    }

    pub fn other_hand_ins(&self) -> impl Iterator<Item = &OtherHandIn> {
        self.earlier.iter().chain(&self.later)
    }

    /// Where a file was read from, as it was handed in.
    pub fn path_of(&self, file: &ShaderFile) -> String {
        self.handed_in(file).cloned().unwrap_or_else(|| file.name(stem_of(&self.exercise)))
    }

    pub fn handed_in(&self, file: &ShaderFile) -> Option<&String> {
        self.own_files.iter().find(|own| own.file == *file).map(|own| &own.path)
    }

    /// Lines count from 1.
    pub fn source_line(&self, file: &ShaderFile, line: usize) -> Option<&str> {
        self.sources.as_ref()?[file].lines().nth(line - 1).map(str::trim)
    }

    /// Whether its pictures are those of a hidden case.
    pub fn shows_hidden_case(&self) -> bool {
        self.verdict.shown_case.is_some_and(|case| self.verdict.cases[case].hidden)
    }

    /// What an override records of the source that it was written for.
    pub fn source_mark(&self) -> &str {
        self.source_hash.as_deref().map_or("none", |hash| &hash[..12])
    }
}

impl PlacedFinding {
    pub fn new(finding @ Finding { kind, stage, line, message, mistake, .. }: &Finding, exercise: &Exercise) -> Self {
        let file = finding.file().name(exercise.stem());
        Self {
            kind: *kind,
            stage: stage.extension(),
            file,
            line: *line,
            message: message.clone(),
            mistake: mistake.clone(),
        }
    }
}
