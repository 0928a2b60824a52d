//! The files that a grading run writes. Users' text reaches them only through escaping writers.

mod feedback;
mod groups;
mod index;
mod spreadsheet;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use engine::files;
use engine::glsl::Stage;
use minijinja::Environment;
use serde::Serialize;

pub use feedback::Feedback;
pub use groups::groups;

use crate::grade::{ExerciseResult, Gallery, Results};

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK: &str = "feedback";
const PICTURES: &str = "pictures";
/// Everything that a run may write in its output folder.
pub const OUTPUTS: [&str; 6] = [RESULTS, GRADES, INDEX, GRADEBOOK, FEEDBACK, PICTURES];

/// A name that ends in `.html` turns escaping on.
static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    templates.add_filter("points", engine::text::number);
    for (name, source) in [
        ("index.html", include_str!("../../templates/index.html")),
        ("feedback.html", include_str!("../../templates/feedback.html")),
        ("verdict.html", include_str!("../../templates/verdict.html")),
        ("style.css", include_str!("../../templates/style.css")),
        ("index.js", include_str!("../../templates/index.js")),
    ] {
        templates.add_template(name, source).expect("the templates are valid");
    }
    templates
});

pub fn write_all(out: &Path, results: &Results, gallery: &Gallery, reveal_hidden: bool) -> Result<()> {
    let shown: BTreeSet<&String> = results.cells().flat_map(|(_, result)| result.pictures.iter().flatten()).collect();
    let feedback = Feedback::new(results, gallery, reveal_hidden);
    std::thread::scope(|scope| {
        let pages = scope.spawn(|| {
            results.submissions.iter().try_for_each(|one| files::write(&out.join(&one.feedback), feedback.page(one)?))
        });
        for name in &shown {
            files::write(&out.join(PICTURES).join(name), gallery.png(name).unwrap_or_default())?;
        }
        files::write(&out.join(INDEX), index::page(results)?)?;
        files::write(&out.join(GRADES), spreadsheet::grades(results)?)?;
        pages.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    // Last, so that an interrupted run still has the old scores to compare with.
    files::write(&out.join(RESULTS), serde_json::to_vec_pretty(results)?)?;
    remove_from(&out.join(PICTURES), |name| Gallery::is_own_name(name) && !shown.contains(&name.to_owned()));
    Ok(())
}

/// Removes the pages that the last run wrote for students whom this run lacks, so that none is sent by mistake.
pub fn remove_stale_feedback<'a>(out: &Path, previous_pages: impl Iterator<Item = &'a str>, results: &Results) {
    let mut stale: BTreeSet<&str> = previous_pages.collect();
    results.submissions.iter().for_each(|submission| _ = stale.remove(submission.feedback.as_str()));
    remove_from(&out.join(FEEDBACK), |name| stale.contains(format!("{FEEDBACK}/{name}").as_str()));
}

fn remove_from(folder: &Path, is_stale: impl Fn(&str) -> bool) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(&is_stale) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

#[derive(Serialize)]
struct SourceFile<'a> {
    name: String,
    text: &'a str,
}

/// The stages that the student changed.
fn edited_sources<'a>(exercise: &engine::exercise::Exercise, result: &'a ExerciseResult) -> Vec<SourceFile<'a>> {
    let Some(sources) = &result.sources else { return Vec::new() };
    let edited = Stage::BOTH.into_iter().filter(|&stage| sources[stage] != exercise.starter[stage]);
    edited.map(|stage| SourceFile { name: stage.file_name(exercise.stem()), text: &sources[stage] }).collect()
}
