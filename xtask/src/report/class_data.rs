//! The class as the report's script reads it.
//!
//! The page must open fast for a thousand students. So what the lists need is apart from the evidence, which is
//! parsed for one student at a time, and a line of source that many share is stored once.

use std::collections::HashMap;
use std::path::Path;

use engine::exercise::Exercise;
use engine::grade::Status;
use serde::Serialize;

use super::commands::Commands;
use super::listing::listings;
use crate::class::UngradedFile;
use crate::results::{Concern, EarlierResult, ExerciseResult, Overridden, PlacedFinding, Submission, Waiver, concerns};

#[derive(Serialize)]
pub(super) struct StudentRow<'a> {
    name: &'a str,
    id: Option<&'a str>,
    late: bool,
    submitted_at: Option<&'a str>,
    points: f64,
    before: f64,
    feedback: &'a str,
    concerns: Vec<Concern>,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    status: Status,
    points: f64,
    /// Before the late penalty.
    before: f64,
    source: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    late: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    download: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruling: Option<&'a Overridden>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiver: Option<&'a Waiver>,
}

#[derive(Serialize)]
pub(super) struct StudentEvidence<'a> {
    notes: &'a [String],
    unmatched: Vec<Source<'a>>,
    cells: Vec<CellEvidence<'a>>,
}

#[derive(Serialize)]
struct CellEvidence<'a> {
    message: &'a str,
    sum: &'a str,
    findings: &'a [PlacedFinding],
    points_if_mended: Option<f64>,
    /// In the exercise's order: whether it passed, the DSSIM and the stray pixels.
    cases: Vec<(bool, f64, u32)>,
    shown_case: Option<usize>,
    pictures: &'a Option<[String; 3]>,
    files: &'a [String],
    earlier: &'a [EarlierResult],
    sources: Vec<Source<'a>>,
    viewer: Option<String>,
}

#[derive(Serialize)]
struct Source<'a> {
    name: String,
    /// Indices into [`Lines`], with spaces between. `None` for a file that could not be read.
    lines: Option<String>,
    findings: Vec<&'a PlacedFinding>,
}

/// Every different line of the class's sources.
#[derive(Default)]
pub(super) struct Lines<'a> {
    pub all: Vec<&'a str>,
    places: HashMap<&'a str, usize>,
}

impl<'a> StudentRow<'a> {
    pub(super) fn new(submission: &'a Submission) -> Self {
        let cells = submission.exercises.iter().map(|result| Cell {
            status: result.status,
            points: result.points,
            before: result.points_before_penalty,
            source: result.source_mark(),
            late: result.late,
            download: result.download.as_deref(),
            mistake: result.mistake.as_deref(),
            ruling: result.overridden.as_ref(),
            waiver: result.late_waiver.as_ref(),
        });
        Self {
            name: &submission.student,
            id: submission.id.as_deref(),
            late: submission.late,
            submitted_at: submission.submitted_at.as_deref(),
            points: submission.points,
            before: submission.points_before_penalty,
            feedback: &submission.feedback,
            concerns: concerns(submission),
            cells: cells.collect(),
        }
    }
}

impl<'a> StudentEvidence<'a> {
    /// `sources_folder` is that of all students, where one is written.
    pub(super) fn new(
        submission: &'a Submission,
        exercises: &[std::sync::Arc<Exercise>],
        commands: &Commands,
        sources_folder: Option<&str>,
        lines: &mut Lines<'a>,
    ) -> Self {
        let mut cells: Vec<CellEvidence<'a>> = Vec::new();
        for (exercise, result) in exercises.iter().zip(&submission.exercises) {
            let viewer: Option<String> = sources_folder.filter(|_| result.sources.is_some()).map(|folder| {
                commands.viewer(exercise, &Path::new(folder).join(&submission.file_stem), result.verdict.shown_case)
            });
            cells.push(CellEvidence::new(exercise, result, viewer, lines));
        }
        let unmatched: Vec<Source<'a>> = submission.unmatched_texts.iter().map(|file| lines.ungraded(file)).collect();
        Self { notes: &submission.notes, unmatched, cells }
    }
}

impl<'a> CellEvidence<'a> {
    fn new(exercise: &Exercise, result: &'a ExerciseResult, viewer: Option<String>, lines: &mut Lines<'a>) -> Self {
        let mut sources: Vec<Source<'a>> = result.rejected_files.iter().map(|file| lines.ungraded(file)).collect();
        for listing in listings(exercise, result) {
            sources.push(Source {
                name: listing.name,
                lines: Some(lines.add(listing.text)),
                findings: listing.findings,
            });
        }
        Self {
            message: &result.message,
            sum: &result.sum,
            findings: &result.findings,
            points_if_mended: result.points_if_mended,
            cases: result.cases.iter().map(|case| (case.passed, case.dssim, case.stray_pixels)).collect(),
            shown_case: result.verdict.shown_case,
            pictures: &result.pictures,
            files: &result.files,
            earlier: &result.earlier,
            sources,
            viewer,
        }
    }
}

impl<'a> Lines<'a> {
    fn ungraded(&mut self, file: &'a UngradedFile) -> Source<'a> {
        let lines: Option<String> = file.text.as_deref().map(|text| self.add(text.trim_end()));
        Source { name: file.path.clone(), lines, findings: Vec::new() }
    }

    fn add(&mut self, text: &'a str) -> String {
        let mut indices: Vec<String> = Vec::new();
        for line in text.split('\n') {
            let index: usize = *self.places.entry(line).or_insert(self.all.len());
            if index == self.all.len() {
                self.all.push(line);
            }
            indices.push(index.to_string());
        }
        indices.join(" ")
    }
}
