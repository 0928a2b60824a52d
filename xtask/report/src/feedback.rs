//! What one student is sent. Hidden cases are masked here, before any template sees them.

use std::path::Path;

use anyhow::Result;
use base::text::number;
use base64::Engine;
use exercise::Exercise;
use grade::{Status, Verdict};
use minijinja::{Value, context};
use serde::Serialize;

use super::listing::listings;
use super::templates::TEMPLATES;
use classroom::results::{Borrowed, ExerciseResult, Gallery, Results, Submission};
use tutor::{Finding, StepState};

pub struct Feedback<'a> {
    results: &'a Results,
    reveal_hidden: bool,
    gallery: &'a Gallery,
}

#[derive(Serialize)]
struct CaseLine {
    name: String,
    passed: bool,
    weight: f64,
}

impl<'a> Feedback<'a> {
    pub fn new(results: &'a Results, gallery: &'a Gallery, reveal_hidden: bool) -> Self {
        Self { results, reveal_hidden, gallery }
    }

    /// A whole page that needs no other file.
    pub(super) fn page(&self, submission: &Submission) -> Result<String> {
        let mut results: Vec<Value> = Vec::new();
        for (exercise, result) in self.results.exercises.iter().zip(&submission.exercises) {
            // A passing shader is as good as a solution, and pages get passed around.
            let sources = if result.status == Status::Pass { Vec::new() } else { listings(exercise, result) };
            results.push(context! {
                title => exercise.title,
                sources,
                shown => self.shown_case(exercise, result, |name| self.gallery.png(name))?,
                hand_ins => hand_ins(result),
                ..self.verdict(exercise, result, true)
            });
        }
        let Submission { points, max_points, late, submitted_at, notes, .. } = submission;
        let unmatched_files: Vec<String> = submission.unmatched_texts.iter().map(|file| file.remark()).collect();
        let page = context! {
            student => submission.shown_name(),
            points, max_points, late, submitted_at, unmatched_files, notes, results,
            points_before_penalty => submission.points_before_penalty,
            has_unmarked_work => submission.has_unmarked_work(),
        };
        Ok(TEMPLATES.get_template("feedback.html")?.render(page)?)
    }

    /// One exercise's verdict as a piece of HTML, with no picture and not a word of the hidden cases.
    pub fn text_fragment(&self, exercise: &Exercise, result: &ExerciseResult) -> Result<String> {
        Ok(TEMPLATES
            .get_template("verdict.html")?
            .render(context! { result => self.verdict(exercise, result, false) })?)
    }

    /// The pictures to go with it. `png` gives each one's bytes by its name.
    pub fn pictures_fragment(
        &self,
        exercise: &Exercise,
        result: &ExerciseResult,
        png: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<String> {
        let shown: Option<Value> = self.shown_case(exercise, result, png)?;
        Ok(TEMPLATES.get_template("pictures.html")?.render(context! { result => context! { shown } })?)
    }

    fn is_masked(&self, exercise: &Exercise, case: usize) -> bool {
        exercise.cases[case].hidden && !self.reveal_hidden
    }

    /// A failing case's name and its three pictures, or the pictures of open-ended work, as `data:` addresses.
    fn shown_case(
        &self,
        exercise: &Exercise,
        result: &ExerciseResult,
        png: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<Option<Value>> {
        let case: Option<usize> = result.verdict.shown_case;
        let is_masked: bool = case.is_some_and(|case| self.is_masked(exercise, case));
        let Some(names) = result.pictures.as_ref().filter(|_| !is_masked) else { return Ok(None) };
        let mut pictures: Vec<Value> = Vec::new();
        for name in names {
            let encoded: String = base64::prelude::BASE64_STANDARD.encode(png(name)?);
            pictures.push(Value::from_safe_string(format!("data:image/png;base64,{encoded}")));
        }
        let case_names: Vec<&String> = exercise.cases.iter().take(pictures.len()).map(|case| &case.name).collect();
        Ok(Some(match case {
            Some(case) => context! { name => exercise.cases[case].name, pictures },
            None => context! { case_names, pictures },
        }))
    }

    fn verdict(&self, exercise: &Exercise, result: &ExerciseResult, list_hidden: bool) -> Value {
        let public_count = exercise.cases.iter().filter(|case| !case.hidden).count();
        let listed = result.verdict.cases.iter().enumerate().filter(|(_, case)| list_hidden || !case.hidden);
        let cases = listed.map(|(index, case)| CaseLine {
            name: if self.is_masked(exercise, index) {
                format!("hidden case {}", index + 1 - public_count)
            } else {
                case.name.clone()
            },
            passed: case.passed,
            weight: case.weight,
        });
        let ExerciseResult { exercise: name, status, points, max_points, provisional, files, overridden, .. } = result;
        context! {
            name, status, points, max_points, provisional, files, overridden,
            status_words => status_words(*status),
            by_hand => !exercise.has_goal(),
            unmarked => result.unmarked,
            accounts => result.verdict.with_mended().map(|verdict| account(exercise, result, verdict)).collect::<Vec<Value>>(),
            points_if_mended => result.points_if_mended,
            points_before_penalty => result.points_before_penalty,
            penalty => result.penalty(),
            penalty_percent => self.results.late_penalty_percent,
            late_waiver => result.late_waiver.as_ref().filter(|_| result.late),
            cases => cases.collect::<Vec<CaseLine>>(),
        }
    }
}

/// What is said of the shader as it was handed in, or as it is after an obvious edit.
fn account(exercise: &Exercise, result: &ExerciseResult, verdict: &Verdict) -> Value {
    let finding = |finding: &Finding| {
        // A line of a shader that passes is a piece of the answer.
        let code: Option<&str> =
            result.source_line(&finding.file(), finding.line).filter(|_| result.status != Status::Pass);
        context! { file => finding.file().name(exercise.stem()), code, ..Value::from_serialize(finding) }
    };
    let steps = verdict.steps.iter().filter(|_| verdict.status == Status::Fail);
    let steps = steps.map(
        |step| context! { name => step.name, state => step.state.words(), is_right => step.state == StepState::Right },
    );
    context! {
        status => verdict.status,
        message => verdict.message,
        advice => verdict.advice,
        notes => verdict.notes,
        findings => verdict.findings.iter().map(finding).collect::<Vec<Value>>(),
        steps => steps.collect::<Vec<Value>>(),
        table => verdict.table,
        sum => verdict.sum,
    }
}

fn status_words(status: Status) -> &'static str {
    match status {
        Status::Pass => "right",
        Status::Fail => "not right yet",
        Status::ByHand => "not marked yet",
        Status::NotStarted => "not started",
        Status::Missing => "not found",
        Status::CompileError => "does not compile",
        Status::Rejected => "could not be graded",
        Status::Timeout => "did not finish",
        Status::Crash => "crashed",
    }
}

/// Which hand-in counted and why, for a student who made several. A download goes by its name, without the staff's path.
fn hand_ins(result: &ExerciseResult) -> Vec<String> {
    if result.other_hand_ins().next().is_none() && result.borrowed.is_empty() {
        return Vec::new();
    }
    let name = |path: &str| Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy().into_owned());
    let describe =
        |path: &str, late: bool| format!("{} hand-in ({})", if late { "late" } else { "on-time" }, name(path));
    let mut lines: Vec<String> = Vec::new();
    lines.extend(result.download.iter().map(|path| format!("Your {} counts.", describe(path, result.late))));
    for Borrowed { file, download } in &result.borrowed {
        lines.push(format!(
            "It has no {file} of yours, so that is taken from your earlier hand-in ({}).",
            name(download)
        ));
    }
    for other in result.other_hand_ins() {
        let penalty: &str = if other.points < other.points_before_penalty { " after the late penalty" } else { "" };
        let hand_in = describe(&other.download, other.late);
        let points = number(other.points);
        lines.push(match other.status {
            Status::ByHand => format!("Your {hand_in} does not count."),
            status => format!("Your {hand_in} would earn {points}{penalty} ({}).", status_words(status)),
        });
    }
    lines
}
