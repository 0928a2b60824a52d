//! `latest.js`: the rulings of the last run into this folder.
//!
//! A tab may still show an earlier run's report. It reads this file before it writes the overrides file, and so keeps
//! the rulings that were applied since. It is a script because a page that is opened from disk may fetch nothing else.

use anyhow::Result;
use serde::Serialize;

use super::Options;
use classroom::class::AssignedFile;
use classroom::results::{Results, Seen, Submission};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Latest<'a> {
    /// Differs between runs whose results or commands differ.
    stamp: String,
    overrides_text: Option<&'a str>,
    overrides_path: String,
    overrides_name: String,
    regrade: &'a str,
    rulings: Vec<LatestRuling<'a>>,
}

/// In the form of the page's edits.
#[derive(Serialize)]
struct LatestRuling<'a> {
    student: &'a str,
    id: Option<&'a str>,
    /// `None` where it is about the student as a whole.
    exercise: Option<&'a str>,
    comment: &'a str,
    #[serde(flatten)]
    kind: RulingKind<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum RulingKind<'a> {
    Override { points: f64, out_of: f64, source: Option<&'a str> },
    Waiver,
    File { path: &'a str, graded_as: &'a str },
    Seen { reason: &'a str, source: Option<&'a str> },
}

impl<'a> Latest<'a> {
    pub(super) fn new(results: &'a Results, options: &'a Options<'_>) -> Result<Self> {
        let path = &options.commands.overrides_path;
        let regrade = options.commands.regrade.as_str();
        let mut hasher = blake3::Hasher::new();
        serde_json::to_writer(&mut hasher, &(options.overrides_text, regrade))?;
        for (submission, result) in results.cells() {
            serde_json::to_writer(&mut hasher, &(&submission.student, &result.source_hash, result.points))?;
        }
        Ok(Self {
            stamp: hasher.finalize().to_hex()[..16].to_owned(),
            overrides_text: options.overrides_text,
            overrides_path: path.to_string_lossy().into_owned(),
            overrides_name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            regrade,
            rulings: results.submissions.iter().flat_map(rulings_of).collect(),
        })
    }

    pub(super) fn script(&self) -> Result<String> {
        Ok(format!("takeLatest({});\n", serde_json::to_string(self)?))
    }
}

fn rulings_of<'a>(submission: &'a Submission) -> Vec<LatestRuling<'a>> {
    let ruling = |exercise: Option<&'a str>, comment: &'a str, kind: RulingKind<'a>| LatestRuling {
        student: &submission.student,
        id: submission.id.as_deref(),
        exercise,
        comment,
        kind,
    };
    let mut rulings: Vec<LatestRuling<'a>> = Vec::new();
    rulings.extend(submission.general_waiver.iter().map(|waiver| ruling(None, &waiver.comment, RulingKind::Waiver)));
    for AssignedFile { path, graded_as } in &submission.assigned_files {
        rulings.push(ruling(None, "", RulingKind::File { path, graded_as }));
    }
    for Seen { reason, source } in &submission.seen {
        rulings.push(ruling(None, "", RulingKind::Seen { reason, source: source.as_deref() }));
    }
    for result in &submission.exercises {
        let exercise: Option<&str> = Some(&result.exercise);
        rulings.extend(result.late_waiver.iter().map(|waiver| ruling(exercise, &waiver.comment, RulingKind::Waiver)));
        if let Some(set) = &result.overridden {
            let kind = RulingKind::Override {
                points: result.points_before_penalty,
                out_of: set.out_of,
                source: set.source.as_deref(),
            };
            rulings.push(ruling(exercise, &set.comment, kind));
        }
    }
    rulings
}
