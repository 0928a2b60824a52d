//! What one student is sent. Hidden cases are masked here, before any template sees them.

use std::collections::HashMap;

use anyhow::Result;
use base64::Engine;
use engine::exercise::Exercise;
use engine::grade::Status;
use minijinja::{Value, context};
use serde::Serialize;

use super::listing::listings;
use super::templates::TEMPLATES;
use crate::results::{ExerciseResult, Gallery, Results, Submission};

pub struct Feedback<'a> {
    results: &'a Results,
    reveal_hidden: bool,
    /// Pictures as `data:` addresses, by name.
    embedded: HashMap<&'a str, Value>,
}

#[derive(Serialize)]
struct CaseLine {
    name: String,
    passed: bool,
    weight: f64,
}

impl<'a> Feedback<'a> {
    pub fn new(results: &'a Results, gallery: &Gallery, reveal_hidden: bool) -> Self {
        let mut embedded: HashMap<&str, Value> = HashMap::new();
        for name in results.cells().flat_map(|(_, result)| result.pictures.iter().flatten()) {
            embedded.entry(name).or_insert_with(|| {
                let encoded = base64::engine::general_purpose::STANDARD.encode(gallery.png(name).unwrap_or_default());
                Value::from_safe_string(format!("data:image/png;base64,{encoded}"))
            });
        }
        Self { results, reveal_hidden, embedded }
    }

    /// A whole page that needs no other file.
    pub(super) fn page(&self, submission: &Submission) -> Result<String> {
        let results = self.results.exercises.iter().zip(&submission.exercises).map(|(exercise, result)| {
            // A passing shader is as good as a solution, and pages get passed around.
            let sources = if result.status == Status::Pass { Vec::new() } else { listings(exercise, result) };
            context! { title => exercise.title, sources, ..self.verdict(exercise, result, true) }
        });
        let Submission { student, points, max_points, late, submitted_at, unmatched_files, notes, .. } = submission;
        let results: Vec<Value> = results.collect();
        let page = context! {
            student, points, max_points, late, submitted_at, unmatched_files, notes, results,
            points_before_penalty => submission.points_before_penalty,
        };
        Ok(TEMPLATES.get_template("feedback.html")?.render(page)?)
    }

    /// One exercise's verdict as a piece of HTML, with not a word of the hidden cases.
    #[cfg(feature = "authoring")]
    pub fn fragment(&self, exercise: &Exercise, result: &ExerciseResult) -> Result<String> {
        Ok(TEMPLATES
            .get_template("verdict.html")?
            .render(context! { result => self.verdict(exercise, result, false) })?)
    }

    fn verdict(&self, exercise: &Exercise, result: &ExerciseResult, list_hidden: bool) -> Value {
        let is_masked = |case: usize| exercise.cases[case].hidden && !self.reveal_hidden;
        let public_count = exercise.cases.iter().filter(|case| !case.hidden).count();
        let listed = result.cases.iter().enumerate().filter(|(_, case)| list_hidden || !case.hidden);
        let cases = listed.map(|(index, case)| CaseLine {
            name: if is_masked(index) {
                format!("hidden case {}", index + 1 - public_count)
            } else {
                case.name.clone()
            },
            passed: case.passed,
            weight: case.weight,
        });
        let shown = result.verdict.shown_case.filter(|&case| !is_masked(case));
        let pictures =
            shown.and(result.pictures.as_ref()).map(|names| names.each_ref().map(|name| &self.embedded[name.as_str()]));
        let ExerciseResult {
            exercise: name,
            status,
            points,
            max_points,
            provisional,
            message,
            sum,
            findings,
            files,
            overridden,
            ..
        } = result;
        context! {
            name, status, points, max_points, provisional, message, sum, findings, files, overridden, pictures,
            points_before_penalty => result.points_before_penalty,
            penalty => result.penalty(),
            penalty_percent => self.results.late_penalty_percent,
            late_waiver => result.late_waiver.as_ref().filter(|_| result.late),
            cases => cases.collect::<Vec<CaseLine>>(),
            shown_case => shown.map(|case| &exercise.cases[case].name),
        }
    }
}
