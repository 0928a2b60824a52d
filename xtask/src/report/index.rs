//! `index.html`: the assistant's view of the whole class.

use anyhow::Result;
use engine::grade::Status;
use minijinja::{Value, context};
use serde::Serialize;

use super::groups::{FindingGroup, Group, finding_groups, groups};
use super::listing::{Listing, listings};
use super::{TEMPLATES, override_entry};
use crate::results::{ExerciseResult, Results, Submission};

const BINS: usize = 10;

/// What the page's script shows when a cell is opened.
#[derive(Serialize)]
struct Detail<'a> {
    student: String,
    #[serde(flatten)]
    result: &'a ExerciseResult,
    pictures: &'a Option<[String; 3]>,
    shown_case: Option<usize>,
    sources: Vec<Listing<'a>>,
    entry: String,
}

pub(super) fn page(results: &Results) -> Result<String> {
    let students = results.submissions.iter().map(|submission| {
        let cells = submission.exercises.iter().map(|result| {
            context! { status => result.status, points => result.points, mistake => result.mistake, overridden => result.overridden }
        });
        let Submission { student, id, late, submitted_at, points, feedback, unmatched_files, notes, .. } = submission;
        let (cells, concerns): (Vec<Value>, Vec<String>) = (cells.collect(), submission.concerns());
        context! { student, id, late, submitted_at, points, feedback, unmatched_files, notes, cells, concerns }
    });
    let exercises = results.exercises.iter().enumerate().map(|(index, exercise)| {
        let column = || results.submissions.iter().map(|submission| &submission.exercises[index]);
        let count = |status: Status| column().filter(|result| result.status == status).count();
        let mean = column().map(|result| result.points).sum::<f64>() / results.submissions.len() as f64;
        context! { name => exercise.name, max_points => exercise.points, passed => count(Status::Pass), failed => count(Status::Fail), mean }
    });
    let mut totals: Vec<f64> = results.submissions.iter().map(|submission| submission.points).collect();
    totals.sort_by(f64::total_cmp);
    let max_points = results.submissions[0].max_points;
    let page = context! {
        renderer => results.renderer,
        readings => results.readings,
        warnings => results.warnings,
        max_points,
        mean => totals.iter().sum::<f64>() / totals.len() as f64,
        median => (totals[totals.len() / 2] + totals[(totals.len() - 1) / 2]) / 2.0,
        bins => histogram(&totals, max_points),
        students => students.collect::<Vec<Value>>(),
        exercises => exercises.collect::<Vec<Value>>(),
        groups => groups(results).iter().map(|group| group_row(results, group)).collect::<Vec<Value>>(),
        finding_groups => finding_groups(results).iter().map(|group| finding_row(results, group)).collect::<Vec<Value>>(),
        details => details(results)?,
    };
    Ok(TEMPLATES.get_template("index.html")?.render(page)?)
}

fn histogram(totals: &[f64], max_points: f64) -> [usize; BINS] {
    let mut bins = [0; BINS];
    totals.iter().for_each(|total| bins[((total / max_points * BINS as f64) as usize).min(BINS - 1)] += 1);
    bins
}

fn finding_row(results: &Results, FindingGroup { exercise, example, members }: &FindingGroup<'_>) -> Value {
    context! { exercise => results.exercises[*exercise].name, column => exercise, members, ..Value::from_serialize(example) }
}

fn group_row(results: &Results, group: &Group<'_>) -> Value {
    let members = || {
        group
            .members
            .iter()
            .map(|&member| (&results.submissions[member], &results.submissions[member].exercises[group.exercise]))
    };
    let example = group.example;
    context! {
        exercise => example.exercise,
        column => group.exercise,
        mistake => example.mistake,
        message => example.verdict.message,
        points => example.verdict.points,
        points_differ => members().any(|(_, result)| result.verdict.points != example.verdict.points),
        max_points => example.max_points,
        pictures => example.pictures,
        overridden => members().filter(|(_, result)| result.overridden.is_some()).count(),
        members => group.members,
        entry => override_entry::for_members(members()),
    }
}

/// By student and exercise, as JSON that is safe inside a `<script>`: with no `<`, nothing can close the element.
fn details(results: &Results) -> Result<Value> {
    let rows = results.submissions.iter().map(|submission| {
        let cells = results.exercises.iter().zip(&submission.exercises).map(|(exercise, result)| Detail {
            student: submission.label(),
            result,
            pictures: &result.pictures,
            shown_case: result.verdict.shown_case,
            sources: listings(exercise, result),
            entry: override_entry::for_members([(submission, result)].into_iter()),
        });
        cells.collect::<Vec<Detail<'_>>>()
    });
    Ok(Value::from_safe_string(serde_json::to_string(&rows.collect::<Vec<_>>())?.replace('<', "\\u003c")))
}
