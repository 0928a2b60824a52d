//! What students may be given, in a hand-out or on a site: the exercises without their answers.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use base::text;
use classroom::edition;
use exercise::{Course, Exercise, Secrets};
use grade::{Judge, bake};
use host::Worker;

use super::needs::{self, Reader};
use super::refuse_other_stages;
use super::workspace::{self, Shipment, Tree};
use crate::console::say;
use crate::workers::WorkerPool;

#[derive(clap::Args)]
pub struct Arguments {
    /// An empty or new folder
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The exercises to hand out [default: the top-level ones]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Hand out the exercises in extras/ too
    #[arg(long)]
    all: bool,
    /// Allow an exercise that holds the answer to another one that is handed out with it
    #[arg(long)]
    give_away: bool,
}

/// The exercises that were asked for, if they may go out together and there is room for them.
pub(super) fn select(course: &Course, arguments: &Arguments) -> Result<Vec<Arc<Exercise>>> {
    let out = &arguments.out;
    let is_free = !out.exists() || out.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_free,
        "{} is not an empty folder. Hand out into a new one, so that nobody's work is overwritten.",
        out.display()
    );
    let exercises = course.load_selected(&arguments.exercises, arguments.all)?;
    refuse_other_stages(&exercises)?;
    if !arguments.give_away {
        refuse_given_answers(&exercises)?;
    }
    Ok(exercises)
}

/// Each exercise's folder as students get it, with its baked answer key.
pub(super) fn exercise_files(course: &Course, exercises: &[Arc<Exercise>]) -> Result<Shipment> {
    let mut shipment = Shipment::default();
    for exercise in exercises {
        shipment.add(needs::of_exercise(course, exercise, Reader::Students)?);
        let place: String = format!("{}/{}", workspace::place_of(course, exercise), edition::FILE);
        shipment.files.extend(edition::file_text(exercise)?.map(|text| (place, text.into_bytes())));
    }
    let shared = Mutex::new(shipment);
    WorkerPool::new(None)?.run(crate::workers::cores(), None, &[exercises.len()], |worker, index| {
        let files = baked_files(course, &exercises[index], worker)?;
        shared.lock().expect("nothing panics under this lock").files.extend(files);
        Ok(())
    })?;
    Ok(shared.into_inner().expect("nothing panics under this lock"))
}

/// `tree` is laid out as the course is.
pub(super) fn refuse_leaks(course: &Course, exercises: &[Arc<Exercise>], tree: &Tree) -> Result<()> {
    // Next week's answers must not slip out either, so every exercise that loads is searched for.
    let all: Vec<Exercise> = course.listings.iter().filter_map(|listing| course.load(listing).ok()).collect();
    let secrets = Secrets::of(all.iter());
    // Pictures and baked formulas are compressed, so a search could find nothing in them.
    let is_compressed = |path: &str, contents: &[u8]| {
        contents.starts_with(b"\x89PNG") || (path.contains("/baked/formula") && path.ends_with(".bin"))
    };
    for (path, contents) in tree.iter().filter(|(path, contents)| !is_compressed(path, contents)) {
        let owner = exercises.iter().find(|exercise| path.starts_with(&(workspace::place_of(course, exercise) + "/")));
        if let Some(source) = secrets.found_in(&text::decode(contents), owner.map(Arc::as_ref)) {
            bail!(
                "nothing was written, because {path} holds graded code from {source}. Remove it there, or move that file into solution/."
            );
        }
    }
    Ok(())
}

/// Call this once the shipment is written.
pub(super) fn conclude(exercises: &[Arc<Exercise>], shipment: &Shipment) {
    // Students hold this starter from now on, whatever becomes of it here.
    for exercise in exercises.iter().filter(|exercise| !exercise.is_starter_recorded()) {
        match exercise.record_starter() {
            Ok(()) => say(format!("{}: added the starter to solution/starters.json. Keep that file.", exercise.name)),
            Err(error) => say(format!("{}: the starter could not be recorded: {error:#}", exercise.name)),
        }
    }
    for exercise in exercises {
        let mut given_away: Vec<&str> = exercise.releases().iter().map(|released| released.exercise.as_str()).collect();
        given_away.dedup();
        if !given_away.is_empty() {
            say(format!(
                "{} holds graded code of {}, which its rubric releases. Hand it out once that is due.",
                exercise.name,
                given_away.join(" and ")
            ));
        }
    }
    shipment.print_left_behind();
    for path in shipment.files.keys().filter(|path| path.to_lowercase().ends_with(".pdf")) {
        say(format!("{path} is handed out, but a PDF cannot be searched for answers: look through it."));
    }
}

/// A rubric releases code so that a later exercise can build on an earlier one, which must be due by then.
fn refuse_given_answers(exercises: &[Arc<Exercise>]) -> Result<()> {
    let mut given: Vec<String> = Vec::new();
    for giver in exercises {
        for other in exercises.iter().filter(|other| other.name != giver.name) {
            let is_released: bool = giver.releases().iter().any(|code| code.exercise.eq_ignore_ascii_case(&other.name));
            // A released region may be a third exercise's answer too.
            let holds_its_code = || {
                let secrets = Secrets::of([other.as_ref()].into_iter()).whole_regions();
                giver.starter.files().any(|(_, text)| secrets.found_in(text, None).is_some())
            };
            if is_released || (!giver.releases().is_empty() && holds_its_code()) {
                given.push(format!("  {} holds graded code of {}", giver.name, other.name));
            }
        }
    }
    ensure!(
        given.is_empty(),
        "nothing was written, because this hand-out would give away answers to its own exercises:\n{}\n\
         Hand out the later exercise once the earlier one is due. To hand them out together, add --give-away.",
        given.join("\n")
    );
    Ok(())
}

fn baked_files(course: &Course, exercise: &Arc<Exercise>, worker: &mut Worker) -> Result<Tree> {
    let scratch = tempfile::tempdir()?;
    let left_out = bake(&Judge::new(exercise.clone()), course, worker, scratch.path())?;
    let files = workspace::read_tree(scratch.path(), &workspace::place_of(course, exercise))?;
    let total = exercise.key.mistakes.len();
    let remark = if left_out.is_empty() { String::new() } else { format!("; left out: {}", left_out.join(", ")) };
    say(format!("{}: baked {} of {total} mistakes{remark}", exercise.name, total - left_out.len()));
    Ok(files)
}
