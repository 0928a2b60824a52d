//! Picks the files to grade where a student handed in several. It never guesses.

use std::sync::Arc;

use engine::exercise::Exercise;
use engine::glsl::{self, Sources, Stage};

use super::Work;
use super::collect::{Candidate, Found};

pub(super) fn work(exercise: &Exercise, found: &Found) -> Work {
    let mut sources: Sources = exercise.starter.clone();
    let mut files: Vec<String> = Vec::new();
    for stage in Stage::BOTH {
        match choose(exercise, stage, &found.candidates) {
            Ok(Some((shown, text))) => {
                sources[stage] = text.to_owned();
                files.push(shown.to_owned());
            }
            Ok(None) => {}
            Err(message) => return Work::Rejected(message),
        }
    }
    match (files.is_empty(), found.unreadable.first()) {
        (false, _) => Work::Shaders { sources: Arc::new(sources), files },
        (true, Some(cause)) => Work::Rejected(cause.clone()),
        (true, None) => Work::Missing,
    }
}

/// The path and text of the one file that counts.
fn choose<'a>(exercise: &Exercise, stage: Stage, all: &'a [Candidate]) -> Result<Option<(&'a str, &'a str)>, String> {
    let mut left: Vec<&Candidate> =
        all.iter().filter(|file| file.stem == exercise.stem() && file.stage == stage).collect();
    if left.len() > 1 {
        prefer(&mut left, |file| !file.text.as_ref().is_ok_and(|text| exercise.is_starter(stage, text)));
        prefer(&mut left, |file| file.folders.ends_with(&[exercise.name.clone(), "shaders".to_owned()]));
    }
    let Some((first, rest)) = left.split_first() else { return Ok(None) };
    let is_copy = |other: &&Candidate| match (&first.text, &other.text) {
        (Ok(a), Ok(b)) => glsl::same_code(a, b),
        (a, b) => a == b,
    };
    if !rest.iter().all(is_copy) {
        const LISTED: usize = 10;
        let mut paths: Vec<&str> = left.iter().map(|file| file.shown.as_str()).take(LISTED).collect();
        paths.extend((left.len() > LISTED).then_some("and more"));
        return Err(format!(
            "Several different files could be {}: {}. Hand in only one, or put it at {}/shaders/.",
            stage.file_name(exercise.stem()),
            paths.join(", "),
            exercise.name
        ));
    }
    match &first.text {
        Ok(text) => Ok(Some((&first.shown, text))),
        Err(cause) => Err(format!("{} cannot be read: {cause}.", first.shown)),
    }
}

/// Keeps the files that are `better`, if any is.
fn prefer(files: &mut Vec<&Candidate>, better: impl Fn(&Candidate) -> bool) {
    if files.iter().any(|file| better(file)) {
        files.retain(|file| better(file));
    }
}
