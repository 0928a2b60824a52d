//! Files that are graded under the name that an assistant gives them, and the name to suggest.

use std::collections::HashSet;
use std::sync::Arc;

use exercise::Exercise;
use glsl::Stage;
use serde::{Deserialize, Serialize};

use crate::class::student::Student;

/// With a smaller share of words in common, a file is like no exercise.
const LEAST_LIKENESS: f64 = 0.3;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AssignedFile {
    /// Where it lies in its download.
    pub path: String,
    /// Such as `toon.frag`.
    pub graded_as: String,
}

pub struct Assignment {
    /// The student, as each download names them.
    pub names: Vec<Student>,
    pub file: AssignedFile,
}

impl Assignment {
    /// `download` is the name of the folder or zip, which a student who was kept apart from a namesake bears.
    pub(crate) fn is_for(&self, student: &Student, download: &str) -> bool {
        let spellings: [&str; 2] = [&student.name, &format!("{download}/{}", student.name)];
        self.names.iter().any(|own| own.id == student.id && spellings.contains(&own.name.as_str()))
    }
}

/// The name of the file to fill in whose starter or solution has most words in common with `text`.
pub(crate) fn most_alike(text: &str, stage: Stage, exercises: &[Arc<Exercise>]) -> Option<String> {
    let own: HashSet<&str> = words(text);
    let likeness = |other: &str| {
        let theirs: HashSet<&str> = words(other);
        own.intersection(&theirs).count() as f64 / own.union(&theirs).count().max(1) as f64
    };
    let mut best: Option<String> = None;
    let mut highest: f64 = LEAST_LIKENESS;
    for exercise in exercises {
        let models = [Some(&exercise.starter), exercise.key.solution().map(|solution| &solution.sources)];
        for file in exercise.work.iter().filter(|file| file.stage == stage) {
            let share: f64 = models.iter().flatten().map(|model| likeness(&model[file])).fold(0.0, f64::max);
            if share > highest {
                highest = share;
                best = Some(file.name(exercise.stem()));
            }
        }
    }
    best
}

/// Those of comments too, since the starter's comments mostly stay.
fn words(text: &str) -> HashSet<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}
