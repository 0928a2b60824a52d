//! One student's result for one exercise, from their graded hand-ins, the late penalty and the assistant's rulings.

use std::sync::Arc;

use base::text::{hundredths, number};
use exercise::Exercise;
use glsl::Sources;
use grade::Status;

use super::counting::{self, Penalty, Score};
use super::outcome::Outcome;
use super::overrides::{Ruling, Rulings};
use classroom::class::{Attempt, Substance, Work};
use classroom::results::{Borrowed, ExerciseResult, OtherHandIn, Overridden, PlacedFinding, PreviousResult};

pub(super) struct Cell<'a> {
    pub exercise: &'a Exercise,
    /// The course's edition of the exercise, where some work names its own.
    pub edition: Option<&'a str>,
    pub attempts: &'a [Attempt],
    /// One for each attempt.
    pub outcomes: Vec<Outcome>,
    pub penalty_percent: f64,
    pub rulings: &'a Rulings,
    /// From the last run into the same folder.
    pub before: Option<&'a PreviousResult>,
}

impl Cell<'_> {
    /// Also gives what the student should be told about the files that count.
    pub(super) fn settle(&self) -> (ExerciseResult, Vec<String>) {
        let scores: Vec<Score> = (0..self.attempts.len()).map(|index| self.score(index)).collect();
        let counted: Option<usize> = match &self.rulings.points {
            Some(ruling) => counting::ruled_on(&scores, self.penalty(), &self.sources_of(ruling)),
            None => counting::best(&scores, self.penalty(), |_| true),
        };
        let counted: usize = counted.expect("there is always an attempt, if only a missing one");
        let mut result: ExerciseResult = self.plain_result(counted);
        self.list_others(&scores, counted, &mut result);
        match &self.rulings.points {
            Some(ruling) => self.apply(ruling, &scores[counted], &mut result),
            None => result.doubts = self.doubts(counted, &result),
        }
        if !self.exercise.has_goal() {
            let has_work: bool = !matches!(result.status, Status::Missing | Status::NotStarted);
            result.unmarked = has_work && result.overridden.is_none();
            // Only a person can tell which of two hand-ins is the better.
            for later in result.later.iter().filter(|later| later.status == Status::ByHand) {
                result.doubts.push(format!("it has later work in {}, which is not the one on show", later.download));
            }
        }
        (result, self.notes(counted))
    }

    fn penalty(&self) -> Penalty {
        Penalty { percent: if self.rulings.waiver.is_some() { 0.0 } else { self.penalty_percent } }
    }

    fn score(&self, index: usize) -> Score {
        let attempt = &self.attempts[index];
        let verdict = &self.outcomes[index].verdict;
        Score {
            status: verdict.status,
            points: verdict.points,
            points_if_mended: verdict.points_if_mended(),
            late: attempt.late,
            substance: attempt.work.substance(self.exercise),
            is_completed: attempt.work.own_files().iter().any(|file| file.borrowed_from.is_some()),
            source_hash: source_hash(&attempt.work).unwrap_or_else(|| "none".to_owned()),
        }
    }

    /// The last run's result, if that had this override. It knows what an entry leaves out.
    fn first_applied(&self, ruling: &Ruling) -> Option<&PreviousResult> {
        self.before.filter(|old| old.overridden.is_some() && old.points_before_penalty() == hundredths(ruling.points))
    }

    /// The source that an override was written for, and then the one that it was last applied to.
    fn sources_of<'r>(&'r self, ruling: &'r Ruling) -> Vec<&'r str> {
        let remembered = self.first_applied(ruling).map(|old| old.source_hash.as_deref().unwrap_or("none"));
        ruling.source.as_deref().into_iter().chain(remembered).collect()
    }

    fn apply(&self, ruling: &Ruling, counted: &Score, result: &mut ExerciseResult) {
        result.points_before_penalty = hundredths(ruling.points);
        result.points = self.penalty().after(result.points_before_penalty, result.late);
        let is_source_gone: bool = ruling.source.as_deref().is_some_and(|source| !counted.has_source(source));
        if is_source_gone {
            result.doubts.push("the source changed after its override".to_owned());
        }
        if self.sources_of(ruling).is_empty()
            && result.points < ruling.points
            && self.attempts.iter().any(|attempt| !attempt.late)
        {
            result.doubts.push(
                "its override names no source, so it is taken to be for the late work, with its penalty".to_owned(),
            );
        }
        let better: Vec<&OtherHandIn> = result.later.iter().filter(|later| later.points > result.points).collect();
        for OtherHandIn { download, points, .. } in &better {
            result
                .doubts
                .push(format!("its override holds, although later work in {download} earns {}", number(*points)));
        }
        let remembered: Option<f64> = self.first_applied(ruling).and_then(PreviousResult::override_out_of);
        let out_of: f64 = ruling.out_of.or(remembered).unwrap_or(result.max_points);
        let max_points_changed: bool = hundredths(out_of) != hundredths(result.max_points);
        if max_points_changed {
            result.doubts.push(format!("its override was made when the exercise had {} points", number(out_of)));
        }
        result.overridden = Some(Overridden {
            automatic_points: result.verdict.points,
            comment: ruling.comment.clone(),
            source: ruling.source.clone(),
            source_changed: is_source_gone || !better.is_empty(),
            out_of,
            max_points_changed,
        });
    }

    /// The best reading of each other download, where that is the student's own and differs from what counts.
    fn list_others(&self, scores: &[Score], counted: usize, result: &mut ExerciseResult) {
        let origin = |index: usize| (&self.attempts[index].download, self.attempts[index].late);
        for (index, (attempt, score)) in self.attempts.iter().zip(scores).enumerate() {
            if origin(index) == origin(counted) || score.substance != Substance::Own {
                continue;
            }
            let best_reading = counting::best(scores, self.penalty(), |other| origin(other) == origin(index));
            if best_reading != Some(index) || same_code(attempt.work.sources(), result.sources.as_ref()) {
                continue;
            }
            let list: &mut Vec<OtherHandIn> = if index < counted { &mut result.earlier } else { &mut result.later };
            list.push(OtherHandIn {
                download: attempt.download.clone().unwrap_or_default(),
                late: score.late,
                status: score.status,
                points: self.penalty().after(score.points, score.late),
                points_before_penalty: score.points,
                sources: attempt.work.sources().cloned(),
            });
        }
    }

    fn doubts(&self, counted: usize, result: &ExerciseResult) -> Vec<String> {
        if result.status == Status::Pass {
            return Vec::new();
        }
        let mut doubts: Vec<String> = Vec::new();
        if is_not_drawn(result.status) {
            let mended =
                result.points_if_mended.map(|points| format!(" ({} points after an obvious edit)", number(points)));
            let has_rivals: bool = result.rejected_files.len() > 1;
            let remark: Option<String> = mended.or(has_rivals.then(|| " (several files have its name)".to_owned()));
            doubts.push(format!("{}{}", result.status.name(), remark.unwrap_or_default()));
        }
        doubts.extend(result.verdict.doubts.iter().chain(&self.attempts[counted].doubts).cloned());
        let behind_error = result.verdict.with_mended().skip(1).flat_map(|mended| &mended.doubts);
        doubts.extend(behind_error.map(|doubt| format!("after that edit, {doubt}")));
        if let Some(before) =
            self.before.filter(|old| old.source_hash != result.source_hash && old.overridden.is_none())
            && before.points > result.points
        {
            doubts.push(format!("its files have changed since the last run, when it earned {}", number(before.points)));
        }
        if self.is_outdated(counted) {
            doubts.push(
                "it was done in another edition of the hand-out, which may have graded it differently".to_owned(),
            );
        }
        // Work that was not drawn may be the better one, and rival files may hold a stage that this lacks.
        let rivals = result.earlier.iter().filter(|earlier| earlier.status == Status::Rejected);
        for other in rivals.chain(result.later.iter().filter(|later| is_not_drawn(later.status))) {
            doubts.push(format!(
                "the work in {} does not count, since it is `{}`",
                other.download,
                other.status.name()
            ));
        }
        doubts
    }

    fn is_outdated(&self, index: usize) -> bool {
        let attempt: &Attempt = &self.attempts[index];
        let differs: bool = self.edition.zip(attempt.edition.as_deref()).is_some_and(|(course, own)| course != own);
        differs && attempt.work.substance(self.exercise) == Substance::Own
    }

    fn notes(&self, counted: usize) -> Vec<String> {
        let loosely_named = self.attempts[counted].work.own_files().iter().filter(|own| own.is_loosely_named);
        let mut notes: Vec<String> = loosely_named
            .map(|own| {
                format!(
                    "{} was graded as {}. Give it that name next time.",
                    own.path,
                    own.file.name(self.exercise.stem())
                )
            })
            .collect();
        if self.is_outdated(counted) {
            notes.push(format!(
                "Your copy of {} is outdated, or is not the course's version. Your work was graded with the course's \
                 version, so the points may differ from those that you saw.",
                self.exercise.name
            ));
        }
        notes
    }

    /// As the grader gave it, less any late penalty.
    fn plain_result(&self, index: usize) -> ExerciseResult {
        let Attempt { work, download, late, .. } = &self.attempts[index];
        let Outcome { verdict, pictures } = &self.outcomes[index];
        let borrowed = work.own_files().iter().filter_map(|own| {
            Some(Borrowed { file: own.file.name(self.exercise.stem()), download: own.borrowed_from.clone()? })
        });
        ExerciseResult {
            exercise: self.exercise.name.clone(),
            status: verdict.status,
            points: self.penalty().after(verdict.points, *late),
            points_before_penalty: verdict.points,
            max_points: verdict.max_points,
            provisional: verdict.provisional,
            message: verdict.feedback(),
            mistake: verdict.mistake.clone(),
            sum: verdict.table_and_sum(),
            findings: verdict.findings.iter().map(|finding| PlacedFinding::new(finding, self.exercise)).collect(),
            points_if_mended: verdict.points_if_mended(),
            files: work.own_files().iter().map(|own| own.path.clone()).collect(),
            source_hash: source_hash(work),
            rubric_hash: self.exercise.rubric_hash.to_hex().to_string(),
            overridden: None,
            download: download.clone().filter(|_| verdict.status != Status::Missing),
            late: *late,
            late_waiver: self.rulings.waiver.clone(),
            borrowed: borrowed.collect(),
            earlier: Vec::new(),
            later: Vec::new(),
            ruling_entries: self.rulings.entries,
            unmarked: false,
            needs_look: Vec::new(),
            doubts: Vec::new(),
            file_names: self.exercise.files().iter().map(|file| file.name(self.exercise.stem())).collect(),
            own_files: work.own_files().to_vec(),
            verdict: verdict.clone(),
            pictures: pictures.clone(),
            sources: work.sources().cloned(),
            rejected_files: if let Work::Rejected { files, .. } = work { files.clone() } else { Vec::new() },
        }
    }
}

fn is_not_drawn(status: Status) -> bool {
    matches!(status, Status::CompileError | Status::Rejected | Status::Timeout | Status::Crash)
}

fn source_hash(work: &Work) -> Option<String> {
    Some(work.sources()?.digest().to_hex().to_string())
}

fn same_code(a: Option<&Arc<Sources>>, b: Option<&Arc<Sources>>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.files().all(|(file, text)| glsl::same_code(text, &b[&file])))
}
