//! The head of the panel: the exercise's task, the list of the course, and the ways to the lesson and the next exercise.

use grade::Status;

use super::form::Form;
use super::style::{Colour, FAIL, PASS, SOFT, TEXT, WARNING};
use crate::syllabus::{Standing, Syllabus};
use crate::workbench::Workbench;

/// Returns the listing that is to be opened.
pub(super) fn heading(form: &Form<'_>, syllabus: &mut Syllabus, bench: &mut Workbench) -> Option<usize> {
    let (ui, exercise) = (form.ui, bench.assignment.exercise.clone());
    if form.button("Course") {
        syllabus.refresh(&exercise.name);
        ui.open_popup("course");
    }
    let mut chosen = ui.begin_popup("course").and_then(|_list| list(form, syllabus, &exercise.name));
    ui.same_line();
    if form.choice("Lesson", bench.lesson.is_some()) {
        bench.toggle_lesson();
    }
    if let Some(next) = syllabus.after(&exercise.name) {
        ui.same_line();
        if form.choice("Next", bench.verdict.as_ref().is_some_and(|verdict| verdict.status == Status::Pass)) {
            chosen = Some(next);
        }
        form.tip(&syllabus.curriculum.course.listings[next].name);
    }
    syllabus.problem.iter().for_each(|problem| form.paragraph(FAIL, problem));
    form.title(TEXT, &exercise.title);
    // The Source tab needs the room, and by then the task has been read.
    if !bench.source.is_open {
        form.paragraph(TEXT, &exercise.task);
    }
    ui.separator();
    chosen
}

fn list(form: &Form<'_>, syllabus: &Syllabus, current: &str) -> Option<usize> {
    let (ui, listings) = (form.ui, &syllabus.curriculum.course.listings);
    let mut chosen: Option<usize> = None;
    let status_at = listings.iter().map(|listing| ui.calc_text_size(&listing.name)[0]).fold(0.0, f32::max) + 60.0;
    for (index, (listing, standing)) in listings.iter().zip(&syllabus.standings).enumerate() {
        if listing.extra && index > 0 && !listings[index - 1].extra {
            form.section("Extras");
        }
        let (_id, (colour, mark, words)) = (ui.push_id_usize(index), described(standing.as_ref()));
        if ui.selectable_config("##exercise").selected(listing.name == current).build() && listing.name != current {
            chosen = Some(index);
        }
        form.record(&listing.name);
        form.record(&format!("{}: {words}", listing.name));
        if let Some(Standing::Broken(why)) = standing {
            form.tip(why);
        }
        for (left, colour, text) in
            [(14.0, colour, mark), (38.0, TEXT, listing.name.as_str()), (status_at, colour, &words)]
        {
            ui.same_line_with_pos(left);
            ui.text_colored(colour, text);
        }
    }
    chosen
}

fn described(standing: Option<&Standing>) -> (Colour, &'static str, String) {
    match standing {
        None => (SOFT, "○", "…".to_owned()),
        Some(Standing::NoShaders) => (SOFT, "○", "not started".to_owned()),
        Some(Standing::Broken(_)) => (WARNING, "!", "cannot be graded".to_owned()),
        Some(Standing::Graded(verdict)) => match verdict.status {
            Status::NotStarted => (SOFT, "○", "not started".to_owned()),
            Status::Pass => (PASS, "✓", verdict.score()),
            Status::Fail if verdict.is_unfinished => (WARNING, "◐", "in progress".to_owned()),
            Status::Fail => (FAIL, "✗", verdict.score()),
            other => (FAIL, "✗", other.name().to_owned()),
        },
    }
}
