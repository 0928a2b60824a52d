//! Grades a class's shaders, and puts the verdicts together as its results.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use engine::exercise::Exercise;
use engine::files::Version1;
use engine::glsl::Stage;
use engine::grade::{Status, Verdict};
use engine::text;
use unicode_normalization::UnicodeNormalization;

use super::pool::{self, Outcome, Settings, Task};
use crate::class::{Class, Student, Work};
use crate::results::{ExerciseResult, Gallery, PlacedFinding, Results, Submission};

pub fn grade_class(exercises: &[Arc<Exercise>], class: &Class, settings: &Settings) -> Result<(Results, Gallery)> {
    let tasks = (0..exercises.len()).flat_map(|exercise| {
        class.hand_ins.iter().filter_map(move |hand_in| match &hand_in.work[exercise] {
            Work::Shaders { sources, .. } => Some(Task { exercise, sources: sources.clone() }),
            _ => None,
        })
    });
    let gallery = Gallery::default();
    let (renderer, outcomes) = pool::grade(exercises, &tasks.collect::<Vec<Task>>(), settings, &gallery)?;

    let mut pages: HashSet<String> = HashSet::new();
    let submissions = class.hand_ins.iter().map(|hand_in| Submission {
        student: hand_in.student.name.clone(),
        id: hand_in.student.id.clone(),
        late: hand_in.student.late,
        submitted_at: hand_in.student.submitted_at.clone(),
        points: 0.0,
        max_points: text::hundredths(exercises.iter().map(|exercise| exercise.points).sum()),
        feedback: page_name(&hand_in.student, &mut pages),
        unmatched_files: hand_in.unmatched_files.clone(),
        notes: hand_in.notes.clone(),
        exercises: Vec::new(),
        gradebook_concerns: Vec::new(),
        identity: hand_in.student.clone(),
    });
    let mut submissions: Vec<Submission> = submissions.collect();
    let mut outcomes = outcomes.into_iter();
    for (index, exercise) in exercises.iter().enumerate() {
        for (submission, hand_in) in submissions.iter_mut().zip(&class.hand_ins) {
            submission.exercises.push(exercise_result(exercise, &hand_in.work[index], &mut outcomes));
        }
    }
    submissions.iter_mut().for_each(Submission::add_up);
    let warnings = class.unclaimed.iter().map(|name| format!("{name} belongs to no student.")).collect();
    let (readings, exercises) = (class.readings.clone(), exercises.to_vec());
    Ok((Results { version: Version1, renderer, submissions, readings, warnings, exercises }, gallery))
}

fn exercise_result(exercise: &Exercise, work: &Work, outcomes: &mut impl Iterator<Item = Outcome>) -> ExerciseResult {
    let ungraded = |status: Status, message: &str| Outcome {
        verdict: Verdict::without_pictures(status, exercise.points, message),
        pictures: None,
    };
    let [vertex, fragment] = Stage::BOTH.map(|stage| stage.file_name(exercise.stem()));
    let (Outcome { verdict, pictures }, sources, files) = match work {
        Work::Missing => {
            (ungraded(Status::Missing, &format!("Neither {vertex} nor {fragment} was found.")), None, Vec::new())
        }
        Work::Rejected(message) => (ungraded(Status::Rejected, message), None, Vec::new()),
        Work::Shaders { sources, files } => {
            (outcomes.next().expect("each has a task"), Some(sources.clone()), files.clone())
        }
    };
    ExerciseResult {
        exercise: exercise.name.clone(),
        status: verdict.status,
        points: verdict.points,
        max_points: verdict.max_points,
        provisional: verdict.provisional,
        message: verdict.feedback(),
        mistake: verdict.mistake.clone(),
        sum: verdict.sum.clone(),
        findings: verdict.findings.iter().map(|finding| PlacedFinding::new(finding, exercise)).collect(),
        points_if_mended: verdict.points_if_mended,
        cases: verdict.cases.clone(),
        files,
        source_hash: sources.as_ref().map(|sources| sources.digest().to_hex().to_string()),
        rubric_hash: exercise.rubric_hash.to_hex().to_string(),
        overridden: None,
        verdict,
        pictures,
        sources,
    }
}

/// Made of letters, digits and hyphens alone, so that no name can steer the path.
fn page_name(student: &Student, taken: &mut HashSet<String>) -> String {
    let label = format!(
        "{} {}",
        text::shorten(&student.name, 40),
        text::shorten(student.id.as_deref().unwrap_or_default(), 16)
    );
    let unaccented: String =
        label.nfd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}')).nfc().collect::<String>().to_lowercase();
    let words: Vec<&str> = unaccented.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    // Windows keeps these names for devices.
    let is_device =
        matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    let stem = if stem.is_empty() || is_device { format!("student{stem}") } else { stem };
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|count: u32| format!("{stem}--{count}")));
    format!("feedback/{}.html", names.find(|name| taken.insert(name.clone())).expect("the numbers do not run out"))
}
