//! Grades shaders for one exercise. Threads can share a judge, each with a worker of its own.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{
    CaseResult, Comparison, Drawn, Failure, Fingerprint, Job, Output, Reference, Status, Tells, Verdict, Worker,
    Yardstick,
};
use super::{agree, diagnosis, stray_pixels};
use crate::exercise::{Exercise, Frame, Mistake, Origin};
use crate::glsl::{self, Sources, Stage};
use crate::render::Picture;
use crate::text::{self, number};

/// The usual limit for drawing one student's shader in every case.
pub const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Judge {
    pub exercise: Arc<Exercise>,
    frames: Arc<[Arc<Frame>]>,
    pub goal: Reference,
    pub starter: Reference,
    /// Every form of every mistake, with its mistake's index.
    forms: Vec<(usize, Reference)>,
    tells: Tells,
    yardsticks: Vec<OnceLock<Yardstick>>,
    /// By case and picture. `None` turns every shortcut off, to show that they change no verdict.
    comparisons: Option<Mutex<HashMap<(usize, blake3::Hash), Comparison>>>,
}

pub struct Graded {
    pub verdict: Verdict,
    /// The student's picture and the goal, in the verdict's shown case.
    pub evidence: Option<[Arc<Picture>; 2]>,
}

impl Judge {
    pub fn new(exercise: Arc<Exercise>) -> Self {
        let frames: Arc<[Arc<Frame>]> =
            (0..exercise.cases.len()).map(|case| Arc::new(exercise.case_frame(case))).collect();
        let reference = |what: &str, origin: &Origin| {
            Reference::new(format!("{what} of {}", exercise.name), exercise.stem(), origin.clone(), frames.clone())
        };
        let forms = exercise.key.mistakes.iter().enumerate().flat_map(|(index, mistake)| {
            mistake.forms.iter().map(move |form| (index, reference(&format!("the mistake `{}`", mistake.id), form)))
        });
        Self {
            goal: reference("the solution", &exercise.key.goal),
            starter: reference("the starter", &Origin::Shader(exercise.starter.clone())),
            forms: forms.collect(),
            tells: Tells::read(&exercise),
            yardsticks: frames.iter().map(|_| OnceLock::new()).collect(),
            comparisons: Some(Mutex::default()),
            frames,
            exercise,
        }
    }

    /// A judge that runs DSSIM on every picture and draws every case of every mistake that it tries.
    pub fn without_shortcuts(self) -> Self {
        Self { comparisons: None, ..self }
    }

    /// An error means that grading is impossible: there is no driver, or the exercise is broken.
    pub fn grade(&self, worker: &mut Worker, sources: &Sources, limit: Duration) -> Result<Graded> {
        if self.is_untouched(sources) {
            return Ok(Graded { verdict: self.not_started(), evidence: None });
        }
        match worker.run(&self.job(sources), limit)? {
            Ok(drawn) => self.assess(worker, sources, &drawn),
            Err(failure) => Ok(Graded { verdict: self.failed_to_draw(sources, failure, limit)?, evidence: None }),
        }
    }

    /// Draws `sources` in every case.
    pub fn job(&self, sources: &Sources) -> Job {
        Job { sources: sources.clone(), frames: self.frames.to_vec(), output: Output::Pictures, keep: false }
    }

    pub fn failed_to_draw(&self, sources: &Sources, failure: Failure, limit: Duration) -> Result<Verdict> {
        let (status, message) = match failure {
            Failure::Refused(faults) => {
                (Status::CompileError, glsl::describe_all(&faults, self.exercise.stem(), sources))
            }
            Failure::Timeout => (
                Status::Timeout,
                format!(
                    "The shader was stopped after {} s. Look for a loop that does not end, or a very large array.",
                    number(limit.as_secs_f64())
                ),
            ),
            Failure::Crash(how) => (
                Status::Crash,
                format!(
                    "The driver crashed or ran out of memory on this shader ({how}). Look for a very large array or loop."
                ),
            ),
            Failure::Cancelled => bail!("grading was cancelled"),
        };
        Ok(Verdict::without_pictures(status, self.exercise.points, message))
    }

    /// The verdict on what [`Self::job`] drew.
    pub fn assess(&self, worker: &mut Worker, sources: &Sources, drawn: &Drawn) -> Result<Graded> {
        let exercise = &*self.exercise;
        let goal = self.goal.all(worker)?;
        let cases = self.case_results(&drawn.pictures, &goal);
        let mut verdict = Verdict {
            notes: diagnosis::unset_uniforms(sources, &drawn.uniforms, &self.frames[0]).into_iter().collect(),
            provisional: exercise.key.withheld_cases > 0,
            ..Verdict::without_pictures(Status::Fail, exercise.points, "")
        };
        if self.is_untouched(sources) {
            return Ok(Graded { verdict: Verdict { cases, ..self.not_started() }, evidence: None });
        }
        let Some(shown) = case_to_show(&cases) else {
            let which = if verdict.provisional { "public " } else { "" };
            verdict.message = format!("All {} {which}cases match the goal.", cases.len());
            return Ok(Graded {
                verdict: Verdict { status: Status::Pass, points: exercise.points, cases, ..verdict },
                evidence: None,
            });
        };
        // Found in the text and not by the driver, so it is held only against a shader that draws wrongly.
        let unwritten = glsl::unwritten_outputs(sources);
        if !unwritten.is_empty() {
            return Ok(Graded {
                verdict: self.failed_to_draw(sources, Failure::Refused(unwritten), Duration::ZERO)?,
                evidence: None,
            });
        }

        let mistake = self.matching_mistake(worker, &drawn.pictures, shown)?;
        let starter = self.case_results(&self.starter.all(worker)?, &goal);
        (verdict.points, verdict.sum) = points(exercise.points, &cases, &starter, mistake);
        let unread = diagnosis::unread_uniforms(&self.solution_reads(), sources, &drawn.uniforms);
        match mistake {
            Some(mistake) => {
                (verdict.mistake, verdict.message) = (Some(mistake.id.clone()), mistake.message.clone());
                verdict.notes.extend(unread);
            }
            None => {
                verdict.message = diagnosis::describe(&exercise.cases, &cases, &drawn.pictures, &goal, unread);
                verdict.fingerprint = Some(Fingerprint::of(drawn.pictures.iter().map(Arc::as_ref)));
            }
        }
        let evidence = Some([drawn.pictures[shown].clone(), goal[shown].clone()]);
        Ok(Graded { verdict: Verdict { cases, shown_case: Some(shown), ..verdict }, evidence })
    }

    /// Every form of every mistake.
    pub fn mistake_forms(&self) -> impl Iterator<Item = (&Mistake, &Reference)> {
        self.forms.iter().map(|(index, form)| (&self.exercise.key.mistakes[*index], form))
    }

    /// The uniforms that the solution reads. The goal must have been drawn.
    pub fn solution_reads(&self) -> Vec<String> {
        match &self.exercise.key.goal {
            Origin::Shader(sources) => {
                diagnosis::read_uniforms(sources, self.goal.uniforms()).into_iter().map(String::from).collect()
            }
            Origin::Pictures(_) => self.exercise.key.baked_reads.clone(),
        }
    }

    pub fn case_results(&self, pictures: &[Arc<Picture>], goal: &[Arc<Picture>]) -> Vec<CaseResult> {
        let results = self.exercise.cases.iter().enumerate().map(|(index, case)| {
            let comparison = self.compare(index, &pictures[index], &goal[index]);
            let Comparison { dssim, stray_pixels } = comparison;
            CaseResult {
                name: case.name.clone(),
                passed: comparison.passed(),
                dssim,
                stray_pixels,
                weight: case.weight,
                hidden: case.hidden,
            }
        });
        results.collect()
    }

    fn compare(&self, case: usize, picture: &Picture, goal: &Picture) -> Comparison {
        let yardstick = if self.comparisons.is_some() { Yardstick::new } else { Yardstick::plain };
        let measure = || Comparison {
            dssim: self.yardsticks[case].get_or_init(|| yardstick(goal)).dssim(picture),
            stray_pixels: stray_pixels(picture, goal),
        };
        let Some(comparisons) = &self.comparisons else { return measure() };
        if picture.rgb() == goal.rgb() {
            return Comparison::IDENTICAL;
        }
        let (key, lock) = ((case, picture.hash()), || comparisons.lock().expect("nothing panics under this lock"));
        let known = lock().get(&key).copied();
        let comparison = known.unwrap_or_else(measure);
        lock().insert(key, comparison);
        comparison
    }

    /// The first mistake that agrees with `pictures` in every case.
    fn matching_mistake(
        &self,
        worker: &mut Worker,
        pictures: &[Arc<Picture>],
        telling_case: usize,
    ) -> Result<Option<&Mistake>> {
        for (mistake, form) in self.mistake_forms() {
            ensure!(!worker.cancel.load(Ordering::Relaxed), "grading was cancelled");
            if self.comparisons.is_some() {
                // Most forms are ruled out by their stored pixels, by a picture that is already there, or by drawing one.
                let known = (0..pictures.len()).filter_map(|case| Some((form.known(case)?, &pictures[case])));
                if self.tells.rules_out(&self.exercise, form.origin(), pictures)
                    || known.into_iter().any(|(theirs, mine)| !agree(theirs, mine))
                    || !agree(&form.some(worker, &[telling_case])?[0], &pictures[telling_case])
                {
                    continue;
                }
            }
            if form.all(worker)?.iter().zip(pictures).all(|(theirs, mine)| agree(theirs, mine)) {
                return Ok(Some(mistake));
            }
        }
        Ok(None)
    }

    fn is_untouched(&self, sources: &Sources) -> bool {
        Stage::BOTH.into_iter().all(|stage| self.exercise.is_starter(stage, &sources[stage]))
    }

    fn not_started(&self) -> Verdict {
        Verdict::without_pictures(Status::NotStarted, self.exercise.points, "The shaders are still the starter's.")
    }
}

/// The first failing case that shows the fault about as well as any, since the early ones are the familiar
/// views. It is a hidden one only if every public one passes.
fn case_to_show(cases: &[CaseResult]) -> Option<usize> {
    let hidden = cases.iter().all(|case| case.passed || case.hidden);
    let fits = |case: &CaseResult| !case.passed && case.hidden == hidden;
    let largest = cases.iter().filter(|case| fits(case)).map(|case| case.dssim).reduce(f64::max)?;
    cases.iter().position(|case| fits(case) && case.dssim >= largest / 4.0)
}

/// The points of a failing shader, and the sum that shows how they were reached.
fn points(max: f64, cases: &[CaseResult], starter: &[CaseResult], mistake: Option<&Mistake>) -> (f64, String) {
    let mut counted: Vec<&CaseResult> =
        cases.iter().zip(starter).filter(|(_, starter)| !starter.passed).map(|(case, _)| case).collect();
    // Only a pass earns full marks, so a shader that fails only where the starter passes is weighed on every case.
    if counted.iter().all(|case| case.passed) {
        counted = cases.iter().collect();
    }
    let total: f64 = counted.iter().map(|case| case.weight).sum();
    let passed: f64 = counted.iter().filter(|case| case.passed).map(|case| case.weight).sum();
    let worth = |share: f64| text::hundredths((max * share).min(max - 0.01).max(0.0));
    let by_cases = worth(passed / total);
    let sum = format!(
        "Cases passed, by weight: {} of {}, and {0}/{1} × {} = {}",
        number(passed),
        number(total),
        number(max),
        number(by_cases)
    );
    match mistake.map(|mistake| (mistake.credit, worth(mistake.credit))) {
        Some((credit, kept)) if kept > by_cases => (
            kept,
            format!("{sum}. This mistake keeps {}%, which is more: {} points.", number(credit * 100.0), number(kept)),
        ),
        _ => (by_cases, format!("{sum} points.")),
    }
}
