//! The row above the pictures: which case they show, and the way to one that shows the fault.

use base::text;

use super::form::Form;
use super::style::{Colour, FAIL, PASS, SOFT, TEXT};
use crate::state::workbench::Workbench;

const SHOW_THE_FAULT: &str = "Show the fault";

/// It is as high with its button as without, so that the pictures stay where they are.
pub(super) fn show(form: &Form<'_>, bench: &mut Workbench) {
    let ui = form.ui;
    let offered: Option<usize> = bench
        .case_with_fault()
        .filter(|&case| bench.scene_state.exact_case() != Some(case) || !bench.scene_state.is_at_last_pass());
    let button_width: f32 = ui.calc_text_size(SHOW_THE_FAULT)[0] + 2.0 * ui.clone_style().frame_padding[0];
    let room: f32 = ui.content_region_avail()[0] - if offered.is_some() { button_width + 12.0 } else { 0.0 };
    let (colour, words) = described(bench);
    ui.align_text_to_frame_padding();
    form.label_within(colour, &text::one_line(&words), room);
    let Some(case) = offered else { return };
    ui.same_line_with_spacing(0.0, 12.0);
    if form.button(SHOW_THE_FAULT) {
        bench.show_fault(case);
    }
    form.tip(&format!("Go to the case \"{}\"", bench.assignment.exercise.cases[case].name));
}

fn described(bench: &Workbench) -> (Colour, String) {
    let scene_state = &bench.scene_state;
    let case = &bench.assignment.exercise.cases[scene_state.case];
    if scene_state.exact_case().is_none() {
        let origin: String = match &scene_state.scene_name {
            Some(scene) if *scene == case.scene_name => format!("Case \"{}\", changed by you", case.name),
            Some(scene) => format!("Scene \"{scene}\""),
            None => "Your scene file".to_owned(),
        };
        return (SOFT, format!("{origin}. This view is not graded."));
    }
    let name: String = format!("{} \"{}\"", if case.hidden { "Hidden case" } else { "Case" }, case.name);
    let Some(verdict) = bench.current_verdict() else { return (TEXT, name) };
    let only_hidden_cases_fail: bool = verdict.shown_case.is_some() && bench.case_with_fault().is_none();
    match verdict.cases.get(scene_state.case) {
        Some(result) if !result.passed => (FAIL, format!("{name} differs from the goal.")),
        Some(_) if only_hidden_cases_fail => (TEXT, format!("{name} matches. Only hidden cases show the fault.")),
        Some(_) => (PASS, format!("{name} matches the goal.")),
        None => (TEXT, name),
    }
}
