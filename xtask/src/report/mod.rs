//! The files that a grading run writes. Users' text reaches them only through escaping writers.

mod feedback;
mod groups;
mod index;
mod listing;
mod override_entry;
mod spreadsheet;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Result;
use minijinja::Environment;

pub use feedback::Feedback;
pub use groups::{finding_groups, groups};

use crate::results::{Gallery, Results};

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
        ("parts.html", include_str!("../../templates/parts.html")),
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
