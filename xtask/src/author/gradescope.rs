//! Grades one submission into Gradescope's `results.json`.

use std::path::PathBuf;

use anyhow::Result;
use base::files;
use base::text::{number, shorten};
use exercise::{Course, Exercise};
use scene::Picture;
use serde_json::{Value, json};

use crate::grading::{Rules, Settings, grade_class};
use classroom::class::Class;
use classroom::results::{ExerciseResult, Gallery};
use report::Feedback;

/// Gradescope is reported to cut a test's output at 100,000 characters. This is in bytes, which are never fewer.
const LONGEST_OUTPUT: usize = 99_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "DIR")]
    submission: PathBuf,
    #[arg(long, value_name = "FILE.json")]
    results: PathBuf,
}

pub(super) fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let exercises = course.load_selected(&[], true)?;
    // The container has half a core and 768 MB, whatever the host reports.
    let settings = Settings { jobs: 1, cache: None, ..Settings::new(course) };
    let class = Class::of_one(&arguments.submission, course, &exercises)?;
    let (results, gallery) = grade_class(&exercises, &class, &Rules::default(), &settings)?;
    let submission = &results.submissions[0];
    let feedback = Feedback::new(&results, &gallery, false);

    let status = |passed: bool| if passed { "passed" } else { "failed" };
    let mut tests: Vec<Value> = Vec::new();
    for (exercise, result) in exercises.iter().zip(&submission.exercises) {
        let mut test: Value = json!({
            "name": format!("{}: {}", exercise.name, exercise.title),
            "status": status(result.status.is_done()),
            "output": output(&feedback, &gallery, exercise, result)?,
            "output_format": "html",
            "visibility": "visible",
        });
        // The staff mark open-ended work in a question of its own, so the autograder gives it no score.
        if exercise.has_goal() {
            test["score"] = json!(result.points);
            test["max_score"] = json!(result.max_points);
        }
        tests.push(test);
        // For the staff. Their points are in the exercise's own.
        tests.extend(result.verdict.cases.iter().filter(|case| case.hidden).map(|case| {
            json!({
                "name": format!("{}: {}", exercise.name, case.name),
                "score": 0,
                "max_score": 0,
                "status": status(case.passed),
                "output": format!("DSSIM {}, {} stray pixels", case.dssim, case.stray_pixels),
                "output_format": "text",
                "visibility": "hidden",
            })
        }));
    }
    let unmatched = submission.unmatched_texts.iter().map(|file| file.remark() + ".");
    // Gradescope shows a student no total once any test is hidden.
    let out_of: f64 = exercises.iter().filter(|exercise| exercise.has_goal()).map(|exercise| exercise.points).sum();
    let mut lines = vec![format!("Your points: {} / {}", number(submission.points), number(out_of))];
    for (exercise, result) in exercises.iter().zip(&submission.exercises) {
        lines.push(match exercise.has_goal() {
            true => format!("  {}: {} / {}", result.exercise, number(result.points), number(result.max_points)),
            false => format!("  {}: a teacher gives up to {} more", result.exercise, number(result.max_points)),
        });
    }
    lines.extend(unmatched.chain(submission.notes.clone()));
    lines.push(format!("Drawn by {}.", results.renderer));
    let report = json!({ "score": submission.points, "output": shorten(&lines.join("\n"), LONGEST_OUTPUT / 4), "output_format": "text", "tests": tests });
    files::write(&arguments.results, serde_json::to_vec_pretty(&report)?)
}

/// The text, and after it the pictures, as sharp as there is room for.
fn output(feedback: &Feedback<'_>, gallery: &Gallery, exercise: &Exercise, result: &ExerciseResult) -> Result<String> {
    let text: String = feedback.text_fragment(exercise, result)?;
    if text.len() > LONGEST_OUTPUT {
        // An escaped character takes up to six bytes.
        return Ok(format!("<pre>{}</pre>", minijinja::HtmlEscape(&shorten(&result.message, LONGEST_OUTPUT / 7))));
    }
    for halvings in 0..3 {
        let pictures: String =
            feedback.pictures_fragment(exercise, result, |name| halved(gallery.png(name)?, halvings))?;
        if text.len() + pictures.len() <= LONGEST_OUTPUT {
            return Ok(text + &pictures);
        }
    }
    Ok(text)
}

fn halved(png: Vec<u8>, times: u32) -> Result<Vec<u8>> {
    if times == 0 {
        return Ok(png);
    }
    Ok((0..times).fold(Picture::decode(&png)?, |picture, _| picture.halved()).small_png())
}
