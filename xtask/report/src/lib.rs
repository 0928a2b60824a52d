//! The files that a grading run writes. Users' text reaches them only through escaping writers.

mod class_data;
mod commands;
mod exercise_summary;
mod faults;
mod feedback;
mod index;
mod latest;
mod listing;
mod spreadsheet;
mod templates;
mod text_pool;
mod uploads;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufWriter;

use anyhow::Result;

pub use commands::Commands;
pub use faults::class_faults;
pub use feedback::Feedback;
pub use uploads::Uploads;

use classroom::results::{Gallery, Results};
use latest::Latest;
use uploads::UploadZip;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const LATEST: &str = "latest.js";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK: &str = "feedback";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const PICTURES: &str = "pictures";
pub const SOURCES: &str = "sources";
/// Everything that a run may write in its output folder.
pub const OUTPUTS: [&str; 9] = [RESULTS, GRADES, INDEX, LATEST, GRADEBOOK, FEEDBACK, FEEDBACK_ZIP, PICTURES, SOURCES];

/// What the reports need to know of the run, beyond its results.
pub struct Options<'a> {
    pub reveal_hidden: bool,
    /// Whether to write `sources/`. The course's own shaders need no copy.
    pub keeps_sources: bool,
    pub overrides_text: Option<&'a str>,
    pub commands: Commands,
    pub uploads: Uploads,
}

/// Takes files, each with its path from the output folder.
pub trait Destination: Sync {
    fn put(&self, path: &str, contents: &[u8]) -> Result<()>;

    /// For a file that grows with the class, and so is never whole in memory.
    fn stream(&self, path: &str, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()>;
}

pub fn render_all(results: &Results, gallery: &Gallery, options: &Options<'_>, out: &impl Destination) -> Result<()> {
    let shown: BTreeSet<&String> = results.cells().flat_map(|(_, result)| result.pictures.iter().flatten()).collect();
    std::thread::scope(|scope| {
        let pages = scope.spawn(|| match options.uploads.count() {
            0 => put_feedback(results, gallery, options, out, None),
            _ => out
                .stream(FEEDBACK_ZIP, |file| put_feedback(results, gallery, options, out, Some(UploadZip::new(file)))),
        });
        for name in &shown {
            out.put(&format!("{PICTURES}/{name}"), &gallery.png(name)?)?;
        }
        let sources_folder: Option<&str> = if options.keeps_sources { Some(SOURCES) } else { None };
        let latest = Latest::new(results, options)?;
        out.stream(INDEX, |file| index::write(results, &options.commands, &latest, sources_folder, file))?;
        out.put(LATEST, latest.script()?.as_bytes())?;
        out.put(GRADES, &spreadsheet::grades(results)?)?;
        out.stream(RESULTS, |file| Ok(serde_json::to_writer_pretty(file, results)?))?;
        if options.keeps_sources {
            put_sources(results, out)?;
        }
        pages.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// One page at a time.
fn put_feedback(
    results: &Results,
    gallery: &Gallery,
    options: &Options<'_>,
    out: &impl Destination,
    mut zip: Option<UploadZip<'_>>,
) -> Result<()> {
    let feedback = Feedback::new(results, gallery, options.reveal_hidden);
    for (submission, names) in results.submissions.iter().zip(&options.uploads.names) {
        let page: String = feedback.page(submission)?;
        out.put(&submission.feedback, page.as_bytes())?;
        if let Some(zip) = &mut zip {
            names.iter().try_for_each(|name| zip.add(name, &page))?;
        }
    }
    zip.map_or(Ok(()), UploadZip::finish)
}

/// Each graded file, under the name by which the viewer finds it.
fn put_sources(results: &Results, out: &impl Destination) -> Result<()> {
    for submission in &results.submissions {
        for (exercise, result) in results.exercises.iter().zip(&submission.exercises) {
            let Some(sources) = &result.sources else { continue };
            for (file, text) in sources.files() {
                if text != exercise.starter[&file] || result.handed_in(&file).is_some() {
                    let path = format!("{SOURCES}/{}/{}", submission.file_stem, file.name(exercise.stem()));
                    out.put(&path, text.as_bytes())?;
                }
            }
        }
    }
    Ok(())
}
