//! Checks that a right answer does not fail for its rounding, its step size or its rasteriser, and finds the tolerance
//! under which it passes.

use std::sync::Arc;

use anyhow::Result;
use exercise::{MANIFEST, Tolerance};
use grade::{Backend, Elsewhere, Judge, TIME_LIMIT};
use host::Worker;
use scene::Picture;

use super::review::Review;
use super::variations::{Choice, Variation, Variations};

/// The levels that a tolerance is tried with. Beyond the last, a wrong colour would pass.
const LEVELS: [u8; 4] = [2, 4, 8, 16];
/// A hundredth of a picture. With more strays than this, a small shape could be missing.
const MOST_STRAYS: u32 = 655;
/// Students vary more than the few variations that are tried.
const MARGIN: u32 = 2;

/// One case of a right answer, which the exercise's tolerance fails.
struct Miss {
    cause: String,
    picture: Arc<Picture>,
    goal: Arc<Picture>,
    /// A hand-out allows for these strays anyway.
    is_from_rasteriser: bool,
}

/// `elsewhere` has, for each public case, what other rasterisers could draw.
pub(super) fn check(judge: &Judge, elsewhere: &[Elsewhere], worker: &mut Worker, review: &mut Review) -> Result<()> {
    let exercise = &*judge.exercise;
    let variations = Variations::of(exercise.solution()?);
    let goals: Vec<Arc<Picture>> = judge.goal.all(worker)?;
    let mut trial = Trial { judge, worker, variations: &variations, goals: &goals };
    let mut misses: Vec<Miss> = trial.misses(&variations.rounded(), "a driver that rounds differently")?;
    let step_misses: Vec<Miss> = trial.misses_by_step_size()?;
    let has_steps: bool = !step_misses.is_empty();
    misses.extend(step_misses);
    for (goal, Elsewhere { pictures, .. }) in goals.iter().zip(elsewhere) {
        let furthest = pictures.iter().max_by_key(|picture| grade::total_gap(picture, goal));
        if let Some(picture) = furthest.filter(|picture| dssim(picture, goal) > exercise.tolerance.dssim) {
            let cause: String = "another rasteriser, in a hand-out".to_owned();
            misses.push(Miss { cause, picture: picture.clone(), goal: goal.clone(), is_from_rasteriser: true });
        }
    }
    if misses.is_empty() {
        return Ok(());
    }
    let mut causes: Vec<&str> = misses.iter().map(|miss| miss.cause.as_str()).collect();
    causes.dedup();
    let advice: String = match tolerance_for(&misses, exercise.tolerance) {
        Some(tolerance) => format!("Give {MANIFEST} this, and check again:\n{}", as_toml(tolerance)),
        None => "No tolerance would let those pass and still fail a wrong shader. Look for a hash that uses `sin`, \
                 where one of integers is exact, and for a value that lies just on a threshold."
            .to_owned(),
    };
    let or_else: &str =
        if has_steps { " If students must use your numbers, give them outside the marked region." } else { "" };
    review.faults.push(format!("a right answer fails with {}.{or_else} {advice}", causes.join(", and with ")));
    Ok(())
}

struct Trial<'a> {
    judge: &'a Judge,
    worker: &'a mut Worker,
    variations: &'a Variations<'a>,
    goals: &'a [Arc<Picture>],
}

impl Trial<'_> {
    fn misses(&mut self, variation: &Variation, cause: &str) -> Result<Vec<Miss>> {
        if variation.0.is_empty() {
            return Ok(Vec::new());
        }
        let job = self.judge.job(&self.variations.sources(variation));
        let Ok(drawn) = self.worker.draw(&job, TIME_LIMIT)? else { return Ok(Vec::new()) };
        let results = self.judge.case_results(self.worker, &drawn.pictures)?;
        let failing = (0..results.len()).filter(|&case| !results[case].passed);
        let miss = |case: usize| Miss {
            cause: cause.to_owned(),
            picture: drawn.pictures[case].clone(),
            goal: self.goals[case].clone(),
            is_from_rasteriser: false,
        };
        Ok(failing.map(miss).collect())
    }

    /// A tiny number that changes the whole picture is a part of the formula, and no step size.
    fn misses_by_step_size(&mut self) -> Result<Vec<Miss>> {
        let (mut finer, mut coarser) = (Variation::default(), Variation::default());
        let mut places: Vec<String> = Vec::new();
        for Choice { file, line, finer: smaller, coarser: larger } in self.variations.choices() {
            let alone = Variation(vec![(file.clone(), smaller)]);
            if tolerance_for(&self.misses(&alone, "")?, Tolerance::USUAL)
                .is_some_and(|needed| needed.levels == LEVELS[0])
            {
                places.push(format!("{}:{line}", file.name(self.judge.exercise.stem())));
                finer.0.extend(alone.0);
                coarser.0.extend(larger.map(|edit| (file, edit)));
            }
        }
        places.dedup();
        let cause: String = format!("another step size or number of steps ({})", places.join(", "));
        let mut misses: Vec<Miss> = self.misses(&finer, &cause)?;
        let of_coarser: Vec<Miss> = self.misses(&coarser, &cause)?;
        // Steps so coarse that they spoil the picture are the student's own fault.
        if tolerance_for(&of_coarser, Tolerance::USUAL).is_some() {
            misses.extend(of_coarser);
        }
        Ok(misses)
    }
}

/// The tightest that is no tighter than `current`, and passes all of these with a margin.
fn tolerance_for(misses: &[Miss], current: Tolerance) -> Option<Tolerance> {
    let fitting = LEVELS.into_iter().find_map(|levels| {
        let tolerance = Tolerance { levels: levels.max(current.levels), ..current };
        let counted = misses.iter().filter(|miss| !miss.is_from_rasteriser);
        let worst: u32 = counted.map(|miss| grade::strays(&miss.picture, &miss.goal, tolerance)).max().unwrap_or(0);
        let needed: u32 = (MARGIN * worst).next_multiple_of(10);
        (needed <= MOST_STRAYS).then_some(Tolerance { stray_pixels: needed.max(current.stray_pixels), ..tolerance })
    })?;
    let worst: f64 = misses.iter().map(|miss| dssim(&miss.picture, &miss.goal)).fold(0.0, f64::max);
    Some(Tolerance { dssim: current.dssim.max((f64::from(MARGIN) * worst * 1000.0).ceil() / 1000.0), ..fitting })
}

fn as_toml(Tolerance { levels, stray_pixels, dssim, exact_edges }: Tolerance) -> String {
    let edges: &str = if exact_edges { "\nexact_edges = true" } else { "" };
    format!("[tolerance]\nlevels = {levels}\nstray_pixels = {stray_pixels}\ndssim = {dssim}{edges}")
}

fn dssim(picture: &Picture, goal: &Picture) -> f64 {
    grade::plain_dssim(goal, picture)
}
