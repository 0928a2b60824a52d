//! The class as the report's script reads it.
//!
//! The page must open fast for a thousand students. So what the lists need is apart from the evidence, which is
//! parsed for one student at a time, and what many share is stored once, in a [`TextPool`].

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use exercise::Exercise;
use grade::{Status, Verdict};
use serde::Serialize;

use super::commands::Commands;
use super::listing::listings;
use super::text_pool::{Ranges, TextPool};
use classroom::class::UngradedFile;
use classroom::results::{
    Borrowed, Concern, ExerciseResult, OtherHandIn, Overridden, PlacedFinding, Submission, Waiver, concerns,
};

#[derive(Serialize)]
pub(super) struct ReportRow<'a> {
    /// As the download has it. Edits go by this.
    name: &'a str,
    /// The gradebook's.
    #[serde(skip_serializing_if = "Option::is_none")]
    full_name: Option<&'a str>,
    id: Option<&'a str>,
    /// The names and ids that edits from before a join have.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<(&'a str, Option<&'a str>)>,
    late: bool,
    submitted_at: Option<&'a str>,
    points: f64,
    before: f64,
    feedback: &'a str,
    concerns: Vec<Concern>,
    cells: Vec<ReportCell<'a>>,
}

#[derive(Serialize)]
struct ReportCell<'a> {
    status: Status,
    points: f64,
    /// Before the late penalty.
    before: f64,
    source: &'a str,
    /// The place in the pool of a [`SharedVerdict`], as JSON.
    verdict: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    points_if_mended: Option<f64>,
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
    /// The hand-ins that do not count. A waiver or a withdrawn override may change that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<&'a OtherHandIn>,
}

#[derive(Serialize)]
pub(super) struct StudentEvidence<'a> {
    notes: &'a [String],
    unmatched: Vec<SourceFile>,
    cells: Vec<CellEvidence<'a>>,
}

#[derive(Serialize)]
struct CellEvidence<'a> {
    files: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    borrowed: &'a [Borrowed],
    sources: Vec<SourceFile>,
    /// Those of the hand-ins that do not count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_sources: Vec<SourceFile>,
    /// The words of the command.
    viewer: Option<Ranges>,
}

#[derive(Serialize)]
struct SharedVerdict<'a> {
    /// What the findings do not say.
    message: String,
    sum: &'a str,
    findings: Vec<PlacedFinding>,
    /// In the exercise's order: whether it passed, the DSSIM and the stray pixels.
    cases: Vec<(bool, f64, u32)>,
    shown_case: Option<usize>,
    pictures: &'a Option<Vec<String>>,
}

#[derive(Default, Serialize)]
struct SourceFile {
    name: String,
    /// `None` for a file that could not be read.
    lines: Option<Ranges>,
    /// For a file that was not graded: its path, and the file that it is most like.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    likeliest: Option<String>,
}

impl<'a> ReportRow<'a> {
    pub(super) fn new(submission: &'a Submission, exercises: &[Arc<Exercise>], pool: &mut TextPool) -> Result<Self> {
        let mut verdicts: Vec<usize> = Vec::new();
        for (exercise, result) in exercises.iter().zip(&submission.exercises) {
            verdicts.push(pool.add(&serde_json::to_string(&SharedVerdict::new(exercise, result))?));
        }
        let cells = submission.exercises.iter().zip(verdicts).map(|(result, verdict)| ReportCell {
            verdict,
            points_if_mended: result.points_if_mended,
            status: result.status,
            points: result.points,
            before: result.points_before_penalty,
            source: result.source_mark(),
            late: result.late,
            download: result.download.as_deref(),
            mistake: result.mistake.as_deref(),
            ruling: result.overridden.as_ref(),
            waiver: result.late_waiver.as_ref(),
            others: result.other_hand_ins().collect(),
        });
        Ok(Self {
            name: &submission.student,
            full_name: submission.name.as_deref(),
            id: submission.id.as_deref(),
            aliases: submission.also_known_as.iter().map(|other| (other.name.as_str(), other.id.as_deref())).collect(),
            late: submission.late,
            submitted_at: submission.submitted_at.as_deref(),
            points: submission.points,
            before: submission.points_before_penalty,
            feedback: &submission.feedback,
            concerns: concerns(submission),
            cells: cells.collect(),
        })
    }
}

impl<'a> StudentEvidence<'a> {
    /// `sources_folder` is that of all students, where one is written.
    pub(super) fn new(
        submission: &'a Submission,
        exercises: &[Arc<Exercise>],
        commands: &Commands,
        sources_folder: Option<&str>,
        pool: &mut TextPool,
    ) -> Self {
        let mut cells: Vec<CellEvidence<'a>> = Vec::new();
        for (exercise, result) in exercises.iter().zip(&submission.exercises) {
            let mut sources: Vec<SourceFile> = result.rejected_files.iter().map(|file| ungraded(file, pool)).collect();
            for listing in listings(exercise, result) {
                sources.push(SourceFile::new(listing.name, listing.text, pool));
            }
            let viewer: Option<Ranges> = sources_folder.filter(|_| result.sources.is_some()).map(|folder| {
                let shaders = Path::new(folder).join(&submission.file_stem);
                pool.add_split(&commands.viewer(exercise, &shaders, result.verdict.shown_case), ' ')
            });
            let other_sources: Vec<SourceFile> = other_sources(exercise, result, pool);
            cells.push(CellEvidence {
                files: &result.files,
                borrowed: &result.borrowed,
                sources,
                other_sources,
                viewer,
            });
        }
        let unmatched: Vec<SourceFile> = submission
            .unmatched_texts
            .iter()
            .map(|file| SourceFile { name: file.remark(), ..ungraded(file, pool) })
            .collect();
        Self { notes: &submission.notes, unmatched, cells }
    }
}

impl<'a> SharedVerdict<'a> {
    fn new(exercise: &Exercise, result: &'a ExerciseResult) -> Self {
        let verdict: &Verdict = &result.verdict;
        let findings = verdict.with_mended().flat_map(|verdict| &verdict.findings);
        let mut remarks: Vec<&str> =
            if matches!(verdict.status, Status::Fail | Status::ByHand) { Vec::new() } else { vec![&verdict.message] };
        remarks.extend(
            verdict.with_mended().flat_map(|verdict| &verdict.advice).chain(&verdict.notes).map(String::as_str),
        );
        Self {
            message: remarks.join("\n"),
            sum: &result.sum,
            findings: findings.map(|finding| PlacedFinding::new(finding, exercise)).collect(),
            cases: result.verdict.cases.iter().map(|case| (case.passed, case.dssim, case.stray_pixels)).collect(),
            shown_case: result.verdict.shown_case,
            pictures: &result.pictures,
        }
    }
}

impl SourceFile {
    fn new(name: String, text: &str, pool: &mut TextPool) -> Self {
        Self { name, lines: Some(pool.add_split(text, '\n')), ..Self::default() }
    }
}

/// The files in which the other hand-ins differ from the starter and from the one that counts.
fn other_sources(exercise: &Exercise, result: &ExerciseResult, pool: &mut TextPool) -> Vec<SourceFile> {
    let mut sources: Vec<SourceFile> = Vec::new();
    for other in result.other_hand_ins() {
        for (file, text) in other.sources.iter().flat_map(|sources| sources.files()) {
            if text != exercise.starter[&file] && result.sources.as_ref().is_none_or(|counted| counted[&file] != text) {
                let name: String =
                    format!("{} in {}, which does not count", file.name(exercise.stem()), other.download);
                sources.push(SourceFile::new(name, text.trim_end(), pool));
            }
        }
    }
    sources
}

fn ungraded(file: &UngradedFile, pool: &mut TextPool) -> SourceFile {
    SourceFile {
        name: file.path.clone(),
        lines: file.text.as_deref().map(|text| pool.add_split(text.trim_end(), '\n')),
        path: Some(file.path.clone()),
        likeliest: file.likeliest.clone(),
    }
}
