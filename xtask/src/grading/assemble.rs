//! Grades a class's shaders, and puts the verdicts together as its results.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use base::files::Version1;
use base::text;
use exercise::Exercise;
use glsl::Stage;
use grade::{Status, Verdict};

use super::batch::{self, GradingTask, Settings};
use super::cell::Cell;
use super::outcome::Outcome;
use super::overrides::Overrides;
use classroom::class::names::plain_words;
use classroom::class::{Attempt, Class, HandIn, Student, UngradedFile, Work};
use classroom::edition;
use classroom::other_stages;
use classroom::results::{ExerciseResult, Gallery, Previous, Results, Submission, identical_work, list_needs_look};

/// What bears on the points, beside the shaders.
#[derive(Default)]
pub struct Rules {
    pub(super) late_penalty_percent: Option<f64>,
    pub(super) overrides: Overrides,
    /// The last run into the same folder.
    pub(super) previous: Option<Previous>,
}

pub fn grade_class(
    exercises: &[Arc<Exercise>],
    class: &Class,
    rules: &Rules,
    settings: &Settings,
) -> Result<(Results, Gallery)> {
    let gallery = Gallery::new()?;
    let results = assemble(exercises, class, rules, |tasks| {
        let graded = batch::grade(exercises, tasks, settings, &gallery);
        host::return_freed_memory();
        graded
    })?;
    Ok((results, gallery))
}

/// `grade` gives the driver's name, and an outcome for each task.
pub(super) fn assemble(
    exercises: &[Arc<Exercise>],
    class: &Class,
    rules: &Rules,
    grade: impl FnOnce(&[GradingTask]) -> Result<(String, Vec<Outcome>)>,
) -> Result<Results> {
    let attempts_at = |exercise: usize| class.hand_ins.iter().flat_map(move |hand_in| hand_in.work[exercise].all());
    let mut tasks: Vec<GradingTask> = Vec::new();
    for exercise in 0..exercises.len() {
        let all_sources = attempts_at(exercise).filter_map(|attempt| attempt.work.sources());
        tasks.extend(all_sources.map(|sources| GradingTask { exercise, sources: sources.clone() }));
    }
    let (renderer, outcomes) = grade(&tasks)?;

    let mut stems: HashSet<String> = HashSet::new();
    let max_points: f64 = text::hundredths(exercises.iter().map(|exercise| exercise.points).sum());
    let mut submissions: Vec<Submission> =
        class.hand_ins.iter().map(|hand_in| empty_submission(hand_in, max_points, &mut stems)).collect();
    let previous: Option<&Previous> = rules.previous.as_ref().filter(|old| !old.is_own_work());
    // In the order of the tasks.
    let mut outcomes = outcomes.into_iter();
    for (column, exercise) in exercises.iter().enumerate() {
        let needs_edition: bool = attempts_at(column).any(|attempt| attempt.edition.is_some());
        let edition: Option<String> = if needs_edition { edition::of(exercise)? } else { None };
        for (row, (submission, hand_in)) in submissions.iter_mut().zip(&class.hand_ins).enumerate() {
            let attempts: &[Attempt] = hand_in.work[column].all();
            let cell = Cell {
                exercise,
                edition: edition.as_deref(),
                attempts,
                outcomes: attempts.iter().map(|attempt| outcome_of(exercise, &attempt.work, &mut outcomes)).collect(),
                penalty_percent: rules.late_penalty_percent.unwrap_or(0.0),
                rulings: rules.overrides.at(row, column),
                before: previous.and_then(|old| old.result(&hand_in.student, &hand_in.also_known_as, &exercise.name)),
            };
            let (result, notes) = cell.settle();
            submission.exercises.push(result);
            submission.notes.extend(notes);
        }
    }
    for (row, submission) in submissions.iter_mut().enumerate() {
        submission.general_waiver = rules.overrides.general_waiver(row).cloned();
        submission.seen = rules.overrides.seen(row).to_vec();
        submission.assigned_files = rules.overrides.assigned_files(row);
        add_up(submission);
    }

    let mut warnings: Vec<String> =
        class.unclaimed.iter().map(|name| format!("{name} belongs to no student.")).collect();
    warnings.extend(exercises.iter().flat_map(|exercise| other_stages::in_solution(exercise)));
    warnings.extend(rules.overrides.warnings(&submissions));
    warnings.extend(rules.overrides.absent_files(class));
    Ok(Results {
        version: Version1::default(),
        renderer,
        late_penalty_percent: rules.late_penalty_percent,
        overrides_file: rules.overrides.path.clone(),
        identical_work: identical_work(&submissions),
        submissions,
        enrolled_without_work: Vec::new(),
        readings: class.readings.clone(),
        warnings,
        exercises: exercises.to_vec(),
    })
}

fn empty_submission(hand_in: &HandIn, max_points: f64, stems: &mut HashSet<String>) -> Submission {
    let file_stem: String = file_stem(&hand_in.student, stems);
    Submission {
        student: hand_in.student.name.clone(),
        name: hand_in.name.clone(),
        id: hand_in.student.id.clone(),
        late: false,
        submitted_at: hand_in.student.submitted_at.clone(),
        points: 0.0,
        points_before_penalty: 0.0,
        max_points,
        feedback: format!("feedback/{file_stem}.html"),
        unmatched_files: Vec::new(),
        assigned_files: Vec::new(),
        notes: [&hand_in.notes[..], &hand_in.remarks].concat(),
        exercises: Vec::new(),
        download_concerns: hand_in.doubts.clone(),
        gradebook_concerns: Vec::new(),
        identity: hand_in.student.clone(),
        also_known_as: hand_in.also_known_as.clone(),
        general_waiver: None,
        seen: Vec::new(),
        unread_notes: hand_in.notes.clone(),
        file_stem,
        unmatched_texts: hand_in.unmatched_files.clone(),
        moodle_participants: None,
    }
}

/// Fills in what follows from the exercises' results.
fn add_up(submission: &mut Submission) {
    let results: &[ExerciseResult] = &submission.exercises;
    submission.points = text::hundredths(results.iter().map(|result| result.points).sum());
    submission.points_before_penalty =
        text::hundredths(results.iter().map(|result| result.points_before_penalty).sum());
    submission.late = results.iter().any(|result| result.late);
    let is_graded = |file: &UngradedFile| results.iter().any(|result| result.files.contains(&file.path));
    submission.unmatched_texts.retain(|file| !is_graded(file));
    submission.unmatched_files = submission.unmatched_texts.iter().map(|file| file.path.clone()).collect();
    list_needs_look(submission);
}

fn outcome_of(exercise: &Exercise, work: &Work, outcomes: &mut impl Iterator<Item = Outcome>) -> Outcome {
    let ungraded = |status: Status, message: &str| Outcome {
        verdict: Arc::new(Verdict::without_pictures(status, exercise.points, message)),
        pictures: None,
    };
    match work {
        Work::Missing if exercise.starter.programs().count() > 1 => {
            let names: Vec<String> = exercise.work.iter().map(|file| file.name(exercise.stem())).collect();
            ungraded(Status::Missing, &format!("No file of this exercise was found. It needs {}.", names.join(", ")))
        }
        Work::Missing => {
            let [vertex, fragment] = Stage::BOTH.map(|stage| format!("{}.{}", exercise.stem(), stage.extension()));
            ungraded(Status::Missing, &format!("Neither {vertex} nor {fragment} was found."))
        }
        Work::Rejected { message, .. } => ungraded(Status::Rejected, message),
        Work::Shaders { .. } => outcomes.next().expect("each has a task"),
    }
}

/// Made of letters, digits and hyphens alone, so that no name can steer the path.
fn file_stem(student: &Student, taken: &mut HashSet<String>) -> String {
    let label = format!(
        "{} {}",
        text::shorten(&student.name, 40),
        text::shorten(student.id.as_deref().unwrap_or_default(), 16)
    );
    let stem: String = plain_words(&label).join("-");
    // Windows keeps these names for devices, `COM¹` among them.
    let is_device = matches!(stem.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    let stem = if stem.is_empty() || is_device { format!("student{stem}") } else { stem };
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|count: u32| format!("{stem}--{count}")));
    // Compared in capitals: `ς` and `σ` are both lower case, yet one letter to a file system that ignores case.
    names.find(|name| taken.insert(name.to_uppercase())).expect("the numbers do not run out")
}
