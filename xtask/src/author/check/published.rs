//! Checks what students are given: the starter, the lesson and its picture.

use std::sync::Arc;

use anyhow::Result;
use engine::exercise::{Exercise, LESSON, LESSON_PICTURE};
use engine::files;
use engine::glsl::{Sources, Stage};
use engine::grade::agree;
use engine::render::Picture;
use engine::worker::{Output, Worker};

use super::Review;
use crate::author::leaks::Secrets;
use crate::student::reset::restore_starter;

/// The solution in the first case.
pub fn lesson_picture(exercise: &Exercise, worker: &mut Worker) -> Result<Picture> {
    let frame = Arc::new(exercise.frame(&exercise.cases[0].setup, [720, 720]));
    let drawn = worker.draw_trusted(
        "the solution",
        exercise.stem(),
        &exercise.solution()?.sources,
        vec![frame],
        Output::Pictures,
    )?;
    Ok(drawn.pictures[0].halved())
}

pub(super) fn check_files(exercise: &Exercise, fix: bool, worker: &mut Worker, review: &mut Review) -> Result<()> {
    let missing =
        ["Cargo.toml", "src/main.rs", LESSON].into_iter().filter(|name| !exercise.folder.join(name).is_file());
    review
        .faults
        .extend(missing.map(|name| format!("{name} is missing. Copy it from another exercise, and adapt it.")));
    let mend = format!("Run `cargo xtask check {} --fix`, which keeps a backup.", exercise.name);

    if !Sources::read(&exercise.shaders_folder(), exercise.stem()).is_ok_and(|sources| sources == exercise.starter) {
        if fix {
            review.remarks.push("rewrote the starter in shaders/".to_owned());
            review.remarks.extend(restore_starter(exercise)?);
        } else {
            review
                .faults
                .push(format!("shaders/ does not hold the starter that the solution's marked regions give. {mend}"));
        }
    }
    if !exercise.is_starter_recorded() {
        if fix {
            exercise.record_starter()?;
            review.remarks.push("added the starter to solution/starters.json".to_owned());
        } else {
            let risk = "so once it changes, those who hold it will seem to have written it";
            review.remarks.push(format!("the starter is not in solution/starters.json, {risk}. {mend}"));
        }
    }
    let (path, picture) = (exercise.folder.join(LESSON_PICTURE), lesson_picture(exercise, worker)?);
    if !Picture::open(&path).is_ok_and(|old| agree(&old, &picture)) {
        if fix {
            review.remarks.push(format!("rewrote {LESSON_PICTURE}"));
            let backup = files::replace_with_backup(&path, &picture.small_png())?;
            review.remarks.extend(backup.map(|backup| format!("The old picture is kept as {}.", backup.display())));
        } else {
            review.faults.push(format!("{LESSON_PICTURE} does not show the solution in the first case. {mend}"));
        }
    }
    Ok(())
}

pub(super) fn check_leaks(exercise: &Exercise, secrets: &Secrets, review: &mut Review) {
    let starters = Stage::BOTH
        .map(|stage| (format!("the starter {}", stage.file_name(exercise.stem())), exercise.starter[stage].clone()));
    let hints =
        exercise.hints.iter().zip(1..).map(|(hint, number): (&String, u32)| (format!("hint {number}"), hint.clone()));
    let messages = exercise
        .key
        .mistakes
        .iter()
        .map(|mistake| (format!("the message of `{}`", mistake.id), mistake.message.clone()));
    let lesson = files::read_text(&exercise.folder.join(LESSON)).unwrap_or_default();
    let others = [("the lesson".to_owned(), lesson), ("the task".to_owned(), exercise.task.clone())];
    let steps = exercise.worked().into_iter().flat_map(|worked| worked.steps);
    let steps = steps.map(|step| (format!("the name of the step on line {}", step.line), step.name));
    for (what, text) in starters.into_iter().chain(steps).chain(hints).chain(messages).chain(others) {
        if let Some(source) = secrets.found_in(&text) {
            review.faults.push(format!(
                "{what} of {} gives away the marked region at {source}. Say it in words or maths, or have students bring their own code.",
                exercise.name
            ));
        }
    }
}
