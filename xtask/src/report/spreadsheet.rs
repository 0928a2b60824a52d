//! `grades.csv`.

use anyhow::Result;
use engine::text::{self, number};

use crate::results::{ExerciseResult, Results};

pub(super) fn grades(results: &Results) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads accents in the machine's own code page.
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let per_exercise =
        results.exercises.iter().flat_map(|exercise| [exercise.name.clone(), format!("{} status", exercise.name)]);
    let leading = ["student", "id", "points", "max_points", "late", "submitted_at"].map(String::from);
    writer.write_record(leading.into_iter().chain(per_exercise).chain(["overrides".to_owned()]))?;
    for submission in &results.submissions {
        let leading = [
            as_text(&submission.student),
            as_text(submission.id.as_deref().unwrap_or_default()),
            number(submission.points),
            number(submission.max_points),
            if submission.late { "late" } else { "" }.to_owned(),
            as_text(submission.submitted_at.as_deref().unwrap_or_default()),
        ];
        let per_exercise =
            submission.exercises.iter().flat_map(|result| [number(result.points), result.status.name().to_owned()]);
        let overrides: Vec<String> = submission.exercises.iter().filter_map(describe_override).collect();
        writer.write_record(leading.into_iter().chain(per_exercise).chain([as_text(&overrides.join(" | "))]))?;
    }
    Ok(writer.into_inner()?)
}

fn describe_override(result: &ExerciseResult) -> Option<String> {
    let overridden = result.overridden.as_ref()?;
    let changed = if overridden.source_changed { ", source changed since" } else { "" };
    let scale = if overridden.max_points_changed {
        format!(", made out of {}", number(overridden.out_of))
    } else {
        String::new()
    };
    let (exercise, automatic) = (&result.exercise, number(overridden.automatic_points));
    Some(format!("{exercise} (was {automatic}{changed}{scale}): {}", overridden.comment))
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula. Some locales split
/// at semicolons, so what follows one is guarded as well.
fn as_text(cell: &str) -> String {
    let guard = |part: &str| {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    };
    text::one_line(cell).split(';').map(guard).collect::<Vec<String>>().join(";")
}
