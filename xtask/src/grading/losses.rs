//! What a regrade would drop from the results that it replaces. It drops none of that unless it is told to.

use std::collections::BTreeSet;
use std::path::Path;

use base::text::{self, number};
use grade::Status;

use super::overrides::{Overrides, Rulings};
use classroom::class::AssignedFile;
use classroom::results::{ExerciseResult, Previous, PreviousResult, PreviousSubmission, Results, Submission};

/// Of each kind.
const MOST_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Losses {
    exercises: BTreeSet<String>,
    work: Vec<String>,
    rulings: Vec<String>,
    penalty_percent: Option<f64>,
}

impl Losses {
    /// `downloads` are those of this run. `None` if it drops nothing.
    pub(super) fn find(
        previous: &Previous,
        results: &Results,
        overrides: &Overrides,
        downloads: &[&Path],
    ) -> Option<Self> {
        if previous.is_own_work() {
            return None;
        }
        let mut losses = Self::default();
        let is_another_file: bool = previous.overrides_file.is_some() && previous.overrides_file != overrides.path;
        for old in &previous.submissions {
            let is_same = |now: &Submission| old.is(&now.identity) || now.also_known_as.iter().any(|name| old.is(name));
            let Some(row) = results.submissions.iter().position(is_same) else {
                losses.note_absent(old);
                continue;
            };
            let assigned: &[AssignedFile] = &results.submissions[row].assigned_files;
            for file in old.assigned_files.iter().filter(|file| !overrides.mentions_file(row, &file.path)) {
                losses.rulings.push(format!(
                    "{}: the choice to grade {} as {}",
                    old.label(),
                    file.path,
                    file.graded_as
                ));
            }
            let is_reassigned = |path: &String| {
                let [before, now] =
                    [&old.assigned_files[..], assigned].map(|all| all.iter().find(|file| file.path == *path));
                before != now
            };
            for (column, now) in results.submissions[row].exercises.iter().enumerate() {
                let Some(before) = old.result(&now.exercise) else { continue };
                let placed = |what: String| format!("{}, {}: {what}", old.label(), now.exercise);
                if !before.files.iter().chain(&now.files).any(is_reassigned) {
                    losses.work.extend(lost_work(before, now, downloads).map(placed));
                }
                losses
                    .rulings
                    .extend(lost_rulings(before, overrides.at(row, column), is_another_file).into_iter().map(placed));
            }
        }
        let graded = |name: &String| results.exercises.iter().any(|exercise| exercise.name == *name);
        let old_names = previous.submissions.iter().flat_map(|old| &old.exercises).map(|result| &result.exercise);
        losses.exercises = old_names.filter(|name| !graded(name)).cloned().collect();
        if results.late_penalty_percent.is_none() && results.submissions.iter().any(|submission| submission.late) {
            losses.penalty_percent = previous.late_penalty_percent.filter(|percent| *percent > 0.0);
        }
        let is_empty: bool = losses.exercises.is_empty() && losses.work.is_empty() && losses.rulings.is_empty();
        if is_empty && losses.penalty_percent.is_none() { None } else { Some(losses) }
    }

    fn note_absent(&mut self, old: &PreviousSubmission) {
        if old.exercises.iter().any(|result| result.status != Status::Missing || result.has_ruling()) {
            self.work.push(format!("{}: all their results", old.label()));
        }
    }

    /// Why the run stops, and each way to go on.
    pub(super) fn refusal(&self, out: &Path) -> String {
        let mut lines: Vec<String> = vec![format!(
            "nothing was written, because this run would drop what the last one into {} has.",
            out.display()
        )];
        let mut add = |advice: &str, items: &[String]| {
            if !items.is_empty() {
                lines.push(format!("\n{advice}:"));
                lines.extend(items.iter().take(MOST_LISTED).map(|item| format!("  {}", text::one_line(item))));
            }
            if items.len() > MOST_LISTED {
                lines.push(format!("  and {} more", items.len() - MOST_LISTED));
            }
        };
        let exercises: Vec<String> = self.exercises.iter().cloned().collect();
        add("Exercises. Name these too: a grade is the total of one run, and the cache makes them quick", &exercises);
        add("Work. Pass the earlier downloads too, and keep each under its own name", &self.work);
        add(
            "Rulings. Pass the newest file as --overrides. To take one back, add an entry with `withdrawn = true`",
            &self.rulings,
        );
        let penalty: Vec<String> =
            self.penalty_percent.iter().map(|percent| format!("{}%", number(*percent))).collect();
        add("The late penalty. Pass --late-penalty again, with 0 for none", &penalty);
        lines.push("\nFor another assignment, choose another --out. To drop all this, add --start-over.".to_owned());
        lines.join("\n")
    }
}

/// Work is lost if its download is left out, or is replaced by a newer one of the same name.
/// A file in a folder that was changed where it lay is no loss: it is only listed for a look.
fn lost_work(before: &PreviousResult, now: &ExerciseResult, downloads: &[&Path]) -> Option<String> {
    // An override on another hand-in may have taken its place.
    let mut others = now.other_hand_ins().filter_map(|other| other.sources.as_ref());
    if others.any(|sources| before.source_hash.as_deref() == Some(sources.digest().to_hex().as_str())) {
        return None;
    }
    let left_out: Option<&String> = before.downloads().find(|download| !downloads.contains(&Path::new(download)));
    let is_gone: bool = now.status == Status::Missing && !matches!(before.status, Status::Missing | Status::NotStarted);
    let has_new_source: bool = before.source_hash != now.source_hash;
    let is_worse: bool =
        now.points < before.points && now.overridden.is_none() && (has_new_source || now.late != before.late);
    let is_new_archive: bool = has_new_source && now.download.as_ref().is_some_and(|path| Path::new(path).is_file());
    let is_replaced: bool = left_out.is_some() || before.files != now.files || is_new_archive;
    if is_gone || (is_worse && is_replaced) {
        let origin: String = left_out.map(|download| format!(" in {download}")).unwrap_or_default();
        return Some(format!("the work{origin} that earned {}", number(before.points)));
    }
    None
}

fn lost_rulings(before: &PreviousResult, now: &Rulings, is_another_file: bool) -> Vec<String> {
    let mut lost: Vec<String> = Vec::new();
    let points = RulingChange {
        old: before.overridden.as_ref().map(|old| (before.points_before_penalty(), old.comment.clone())),
        new: now.points.as_ref().map(|new| (text::hundredths(new.points), new.comment.clone())),
        has_fewer_entries: now.entries.overrides < before.ruling_entries().overrides,
        all_in_file: &now.all_overrides,
    };
    if points.is_by_accident(is_another_file) {
        lost.push(
            points.old.map_or("the withdrawal of an override".to_owned(), |(set, _)| {
                format!("the override to {}", number(set))
            }),
        );
    }
    let waiver = RulingChange {
        old: before.late_waiver.as_ref().map(|old| old.comment.clone()),
        new: now.waiver.as_ref().map(|new| new.comment.clone()),
        has_fewer_entries: now.entries.waivers < before.ruling_entries().waivers,
        all_in_file: &now.all_waivers,
    };
    if waiver.is_by_accident(is_another_file) {
        lost.push(
            if waiver.old.is_some() { "the waiver of the late penalty" } else { "the withdrawal of a waiver" }
                .to_owned(),
        );
    }
    // The report would go on from this file, and the next run could not tell it from the newest.
    if lost.is_empty() && is_another_file && (points.has_fewer_entries || waiver.has_fewer_entries) {
        lost.push("entries that the last run's overrides file has".to_owned());
    }
    lost
}

/// One student's override or waiver for one exercise, in the last run and in this one.
struct RulingChange<'a, T> {
    old: Option<T>,
    new: Option<T>,
    has_fewer_entries: bool,
    /// Those that this run's file has for them, replaced ones too.
    all_in_file: &'a [T],
}

impl<T: PartialEq> RulingChange<'_, T> {
    /// A person changes a ruling by adding an entry, or by editing one where it stands. An older copy of the file has
    /// fewer entries, and somebody else's file rules without knowing of the ruling that it replaces.
    fn is_by_accident(&self, is_another_file: bool) -> bool {
        let is_unaware: bool =
            self.old.as_ref().is_some_and(|old| !self.all_in_file.is_empty() && !self.all_in_file.contains(old));
        self.old != self.new && (self.has_fewer_entries || (is_another_file && is_unaware))
    }
}
