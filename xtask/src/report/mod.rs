//! The files that a grading run writes. Users' text reaches them only through escaping writers.

mod feedback;
mod groups;
mod index;
mod override_entry;
mod spreadsheet;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use engine::glsl::Stage;
use minijinja::Environment;
use serde::Serialize;

pub use feedback::Feedback;
pub use groups::groups;

use crate::results::{ExerciseResult, Gallery, Results};

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK: &str = "feedback";
pub const PICTURES: &str = "pictures";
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

/// Hands each file to `put`, with its path from the output folder.
pub fn render_all(
    results: &Results,
    gallery: &Gallery,
    reveal_hidden: bool,
    put: &(impl Fn(&str, &[u8]) -> Result<()> + Sync),
) -> Result<()> {
    let shown: BTreeSet<&String> = results.cells().flat_map(|(_, result)| result.pictures.iter().flatten()).collect();
    let feedback = Feedback::new(results, gallery, reveal_hidden);
    std::thread::scope(|scope| {
        let pages = scope.spawn(|| {
            results.submissions.iter().try_for_each(|one| put(&one.feedback, feedback.page(one)?.as_bytes()))
        });
        for name in &shown {
            put(&format!("{PICTURES}/{name}"), &gallery.png(name).unwrap_or_default())?;
        }
        put(INDEX, index::page(results)?.as_bytes())?;
        put(GRADES, &spreadsheet::grades(results)?)?;
        put(RESULTS, &serde_json::to_vec_pretty(results)?)?;
        pages.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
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
