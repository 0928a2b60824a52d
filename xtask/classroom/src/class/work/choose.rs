//! Picks the files to grade where a student handed in several. It never guesses.

use std::sync::Arc;

use exercise::Exercise;
use glsl::{ShaderFile, Sources};

use crate::class::work::collect::{Candidate, Found};
use crate::class::work::{OwnFile, UngradedFile, Work, is_blank, is_written};

const MOST_RIVALS_LISTED: usize = 10;
const MOST_COPIES_LISTED: usize = 3;

/// One way to take a student's files as an answer.
pub(crate) struct Selection {
    pub work: Work,
    /// Whether the export flags it as late. `None` where no file of the student's own tells.
    pub late: Option<bool>,
    /// A remark for each different copy of a file that gave way to a later or better placed one.
    pub passed_over: Vec<String>,
}

/// The work by its proper names. Then, if it differs, the work with a file such as `toon copy.frag` where the
/// student has no `toon.frag` of their own. Both are graded, so that a stray file cannot fail a right answer.
pub(crate) fn readings(exercise: &Exercise, found: &Found, late_paths: &[String]) -> Vec<Selection> {
    let strict: Selection = read(exercise, found, late_paths, false);
    if !found.candidates.iter().any(|file| file.is_loosely_named) {
        return vec![strict];
    }
    let loose: Selection = read(exercise, found, late_paths, true);
    if loose.work.own_files().iter().any(|file| file.is_loosely_named) { vec![strict, loose] } else { vec![strict] }
}

fn read(exercise: &Exercise, found: &Found, late_paths: &[String], takes_loose_names: bool) -> Selection {
    let is_late = |file: &&Candidate| {
        let mut rests = late_paths.iter().filter_map(|path| file.shown.strip_prefix(path.as_str()));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let candidates: Vec<&Candidate> =
        found.candidates.iter().filter(|file| takes_loose_names || !file.is_loosely_named).collect();
    let mut sources: Sources = exercise.starter.clone();
    let mut files: Vec<OwnFile> = Vec::new();
    let mut late: Option<bool> = None;
    let mut passed_over: Vec<String> = Vec::new();
    for own in exercise.files() {
        let left: Vec<&Candidate> = likeliest(exercise, &own, &candidates);
        let Some(first) = left.first() else { continue };
        match only_text(exercise, &own, &left) {
            Ok(text) => sources[&own] = text.to_owned(),
            Err(message) => {
                let rivals = left.iter().take(MOST_RIVALS_LISTED);
                let files = rivals.map(|file| UngradedFile {
                    path: file.shown.clone(),
                    text: file.text.clone().ok(),
                    resembles: None,
                    likeliest: Some(file.proper_name.clone()),
                });
                let work = Work::Rejected { message, files: files.collect() };
                return Selection { work, late: Some(left.iter().any(is_late)), passed_over };
            }
        }
        let differs = |text: &String| is_written(exercise, &own, text) && !glsl::same_code(text, &sources[&own]);
        let copies = candidates.iter().filter(|file| file.proper_name == first.proper_name && !file.is_loosely_named);
        let other = copies.filter(|file| file.text.as_ref().is_ok_and(differs)).take(MOST_COPIES_LISTED);
        if !first.is_assigned {
            passed_over
                .extend(other.map(|file| format!("{} differs from {}, and was not graded", file.shown, first.shown)));
        }
        if !late_paths.is_empty() && !exercise.is_starter(&own, &sources[&own]) {
            // One copy that came on time is enough.
            late = Some(late == Some(true) || left.iter().all(is_late));
        }
        files.push(OwnFile { is_loosely_named: first.is_loosely_named, ..OwnFile::new(own, first.shown.clone()) });
    }
    let work = match (files.is_empty(), found.unreadable.first()) {
        (false, _) => Work::Shaders { sources: Arc::new(sources), files },
        (true, Some(cause)) => Work::Rejected { message: cause.clone(), files: Vec::new() },
        (true, None) => Work::Missing,
    };
    Selection { work, late, passed_over }
}

fn likeliest<'a>(exercise: &Exercise, own: &ShaderFile, all: &[&'a Candidate]) -> Vec<&'a Candidate> {
    let proper_name: String = own.name(exercise.stem());
    let mut left: Vec<&Candidate> = all.iter().copied().filter(|file| file.proper_name == proper_name).collect();
    if left.len() > 1 {
        prefer(&mut left, |file| file.is_assigned);
        prefer(&mut left, |file| !file.text.as_deref().is_ok_and(is_blank));
        prefer(&mut left, |file| !file.text.as_ref().is_ok_and(|text| exercise.is_starter(own, text)));
        prefer(&mut left, |file| !file.is_loosely_named);
        let latest: Option<String> = left.iter().filter_map(|file| file.handed_in_at.clone()).max();
        // A file whose time could not be read may be the latest.
        prefer(&mut left, |file| file.handed_in_at.is_none() || file.handed_in_at == latest);
        prefer(&mut left, |file| file.folders.ends_with(&[exercise.name.clone(), "shaders".to_owned()]));
    }
    left
}

/// The text of the first of `left`, if the others are copies of it.
fn only_text<'a>(exercise: &Exercise, own: &ShaderFile, left: &[&'a Candidate]) -> Result<&'a str, String> {
    let first: &Candidate = left[0];
    let is_copy = |other: &&Candidate| match (&first.text, &other.text) {
        (Ok(a), Ok(b)) => glsl::same_code(a, b),
        (a, b) => a == b,
    };
    if !left.iter().all(is_copy) {
        let mut paths: Vec<&str> = left.iter().map(|file| file.shown.as_str()).take(MOST_RIVALS_LISTED).collect();
        if left.len() > MOST_RIVALS_LISTED {
            paths.push("and more");
        }
        return Err(format!(
            "Several different files could be {}: {}. Hand in only one, or put it at {}/shaders/.",
            own.name(exercise.stem()),
            paths.join(", "),
            exercise.name
        ));
    }
    first.text.as_deref().map_err(|cause| format!("{} cannot be read: {cause}.", first.shown))
}

/// Keeps the files that are `better`, if any is.
fn prefer(files: &mut Vec<&Candidate>, better: impl Fn(&Candidate) -> bool) {
    if files.iter().any(|file| better(file)) {
        files.retain(|file| better(file));
    }
}
