//! A student's source, line by line, with the findings on their lines.

use engine::exercise::Exercise;
use engine::glsl::Stage;
use serde::Serialize;

use crate::results::{ExerciseResult, PlacedFinding};

#[derive(Serialize)]
pub(super) struct Listing<'a> {
    pub name: String,
    pub text: &'a str,
    findings: Vec<&'a PlacedFinding>,
}

/// The stages that the student changed, or is told something about.
pub(super) fn listings<'a>(exercise: &Exercise, result: &'a ExerciseResult) -> Vec<Listing<'a>> {
    let Some(sources) = &result.sources else { return Vec::new() };
    let mut listings: Vec<Listing<'a>> = Vec::new();
    for stage in Stage::BOTH {
        let findings: Vec<&PlacedFinding> =
            result.findings.iter().filter(|finding| finding.stage == stage.extension()).collect();
        if sources[stage] != exercise.starter[stage] || !findings.is_empty() {
            listings.push(Listing {
                name: stage.file_name(exercise.stem()),
                text: sources[stage].trim_end(),
                findings,
            });
        }
    }
    listings
}
