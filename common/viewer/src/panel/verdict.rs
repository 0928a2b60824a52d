//! The task, the verdict, the cases and the hints.

use engine::grade::{Status, Verdict};
use engine::mend::FindingKind;
use engine::text;

use super::form::Form;
use super::style::{FAIL, PASS, SOFT, TEXT, WARNING};
use crate::workbench::Workbench;

pub(super) fn heading(form: &Form<'_>, bench: &Workbench) {
    let (exercise, lesson) = (&bench.assignment.exercise, &bench.assignment.lesson);
    form.title(TEXT, &exercise.title);
    form.paragraph(TEXT, &exercise.task);
    let here = std::env::current_dir().unwrap_or_default();
    form.paragraph(SOFT, &format!("Lesson: {}", lesson.strip_prefix(here).unwrap_or(lesson).display()));
    form.ui.separator();
}

pub(super) fn summary(form: &Form<'_>, bench: &Workbench) {
    let problems = &bench.problems;
    for problem in [&problems.reading, &problems.scene, &problems.drawing, &problems.grading].into_iter().flatten() {
        form.code(FAIL, problem);
    }
    // The painter finds a compile error first. A verdict that says the same is not shown twice.
    let undrawn = bench.painting.as_ref().and_then(|painting| painting.pictures.problem.as_deref());
    match bench.verdict.as_ref().filter(|_| !bench.is_grading()) {
        Some(verdict) => {
            show_verdict(form, bench, verdict);
            undrawn.iter().filter(|_| !verdict.cases.is_empty()).for_each(|problem| form.code(WARNING, problem));
        }
        None if bench.is_grading() => {
            form.title(SOFT, "Grading…");
            undrawn.iter().for_each(|problem| form.code(FAIL, problem));
        }
        None => {}
    }
    form.ui.spacing();
}

fn show_verdict(form: &Form<'_>, bench: &Workbench, verdict: &Verdict) {
    let (colour, word) = match verdict.status {
        Status::Pass => (PASS, "✓ Pass"),
        Status::Fail => (FAIL, "✗ Not yet"),
        Status::NotStarted => (TEXT, "Not started"),
        Status::CompileError => (FAIL, "✗ Does not compile"),
        Status::Timeout => (FAIL, "✗ Too slow"),
        Status::Crash | Status::Missing | Status::Rejected => (FAIL, "✗ Not drawn"),
    };
    form.title(colour, &format!("{word}   {}", verdict.score()));
    verdict.mistake.iter().for_each(|id| form.code(WARNING, id));
    match verdict.status {
        Status::CompileError => form.code(TEXT, &verdict.message),
        Status::NotStarted => form.paragraph(TEXT, "Edit the shader and save it. The picture and the verdict follow."),
        _ => form.paragraph(TEXT, &text::printable(&verdict.message)),
    }
    for finding in verdict.findings.iter().filter(|finding| finding.kind != FindingKind::Error) {
        let file = finding.stage.file_name(bench.assignment.exercise.stem());
        let colour = if finding.kind == FindingKind::Slip { FAIL } else { WARNING };
        form.code(colour, &format!("{file}:{}: {}", finding.line, finding.kind.name()));
        if finding.message != verdict.message {
            form.paragraph(TEXT, &text::printable(&finding.message));
        }
    }
    verdict.notes.iter().for_each(|note| form.paragraph(WARNING, &text::printable(note)));
    if let (Status::Pass, Some(next)) = (verdict.status, &bench.assignment.next) {
        form.code(PASS, &format!("Next: {next}"));
    }
}

pub(super) fn cases(form: &Form<'_>, bench: &mut Workbench) {
    let exercise = bench.assignment.exercise.clone();
    let verdict = bench.verdict.clone().filter(|_| !bench.is_grading());
    for (index, case) in exercise.cases.iter().enumerate() {
        let _id = form.ui.push_id_usize(index);
        let (colour, mark) = match verdict.as_ref().and_then(|verdict| verdict.cases.get(index)) {
            Some(result) if result.passed => (PASS, "✓"),
            Some(_) => (FAIL, "✗"),
            None => (SOFT, "○"),
        };
        let is_loaded = bench.stage.case == index && bench.stage.is_at_case();
        if form.ui.selectable_config("##case").selected(is_loaded).build() {
            bench.load_case(index);
        }
        form.record(&format!("{mark} {}", case.name));
        form.tip(&case.isolates.as_ref().map(|part| format!("Isolates {part}")).unwrap_or_default());
        form.ui.same_line_with_pos(4.0);
        form.ui.text_colored(colour, mark);
        form.ui.same_line_with_pos(26.0);
        form.ui.text(&case.name);
        if case.hidden {
            form.ui.same_line();
            form.ui.text_colored(SOFT, "(hidden)");
        }
    }
    if exercise.key.withheld_cases > 0 {
        form.paragraph(SOFT, &format!("Your teachers grade {} hidden cases too.", exercise.key.withheld_cases));
    }
    let sum = verdict.map(|verdict| verdict.sum).filter(|sum| !sum.is_empty());
    form.paragraph(SOFT, sum.as_deref().unwrap_or("Click a case to load its scene."));
}

pub(super) fn hints(form: &Form<'_>, bench: &mut Workbench) {
    let hints = &bench.assignment.exercise.hints;
    for (index, hint) in hints.iter().take(bench.hints_open).enumerate() {
        form.label(SOFT, &format!("Hint {}", index + 1));
        form.paragraph(TEXT, hint);
        form.ui.spacing();
    }
    if bench.hints_open == hints.len() {
        form.paragraph(SOFT, "There are no more hints. The lesson has the whole formula.");
    } else if form.button(&format!("Show hint {} of {}", bench.hints_open + 1, hints.len())) {
        bench.hints_open += 1;
    }
}
