//! A student's source, with the lines that the findings are about.

use classroom::results::ExerciseResult;
use exercise::Exercise;
use serde::Serialize;
use tutor::Finding;

#[derive(Serialize)]
pub(super) struct CodeListing<'a> {
    pub name: String,
    pub text: &'a str,
    findings: Vec<&'a Finding>,
}

/// The files that the student changed, or is told something about.
pub(super) fn listings<'a>(exercise: &Exercise, result: &'a ExerciseResult) -> Vec<CodeListing<'a>> {
    let Some(sources) = &result.sources else { return Vec::new() };
    let mut listings: Vec<CodeListing<'a>> = Vec::new();
    for file in exercise.files() {
        let all = result.verdict.with_mended().flat_map(|verdict| &verdict.findings);
        let findings: Vec<&Finding> = all.filter(|finding| finding.file() == file).collect();
        if sources[&file] != exercise.starter[&file] || !findings.is_empty() {
            listings.push(CodeListing { name: file.name(exercise.stem()), text: sources[&file].trim_end(), findings });
        }
    }
    listings
}
