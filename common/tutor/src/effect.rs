//! What one fault does to the formula's values. By this, two students' faults are known as one, however they are written.

use formula::Formula;
use formula::sample::sheet::Outputs;
use formula::wrong_step::WrongStep;
use glsl::eval::{LANES, lanes_of, saturate};
use serde::{Deserialize, Serialize};

/// Two spellings of one formula differ by less, through rounding.
const ROUNDING: f32 = 0.002;
/// Rounding may flip a `ceil` or a test at a point, so one error in so many may differ.
const ERRORS_FOR_EACH_STRAY: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// By sheet. A later fault may hide them.
    colours: Errors,
    /// The first quantity that it makes wrong, with the error by point.
    step: Option<(usize, Errors)>,
}

/// Each is one number for all the components of a value. `None` where the shader does not compute it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Errors(Vec<Option<f32>>);

impl Effect {
    /// `outputs` are by sheet, and of a program with this fault alone.
    pub(crate) fn on_colours(formula: &Formula, outputs: &[Outputs]) -> Self {
        let errors = formula.sheets.iter().zip(outputs).map(|(sheet, own)| {
            Some(lanes_of(sheet.mask()).map(|lane| shown(own, lane) - shown(&sheet.goal, lane)).sum())
        });
        Self { colours: Errors(errors.collect()), step: None }
    }

    pub(crate) fn add_step(&mut self, formula: &Formula, wrong: &WrongStep) {
        let mut errors: Vec<Option<f32>> = Vec::new();
        for ((mask, own), sheet) in wrong.values.iter().zip(&formula.sheets) {
            let right = formula.quantities[wrong.quantity].values(sheet);
            let mut of_sheet: [Option<f32>; LANES] = [None; LANES];
            for lane in lanes_of(mask & sheet.matters[wrong.quantity]) {
                let error: f32 = one_number(own.iter().zip(right).map(|(own, right)| own[lane] - right[lane]));
                of_sheet[lane] = Some(error).filter(|error| error.is_finite());
            }
            errors.extend(of_sheet);
        }
        self.step = Some((wrong.quantity, Errors(errors)));
    }

    /// An effect that shows nowhere is like none, not even itself.
    pub fn is_like(&self, other: &Self) -> bool {
        let steps = self.step.as_ref().zip(other.step.as_ref());
        self.colours.are_like(&other.colours)
            || steps.is_some_and(|((ours, our_errors), (theirs, errors))| ours == theirs && our_errors.are_like(errors))
    }
}

impl Errors {
    fn are_like(&self, other: &Self) -> bool {
        let pairs = || self.0.iter().zip(&other.0).filter_map(|(ours, theirs)| ours.zip(*theirs));
        let wrong: usize = pairs().filter(|(ours, theirs)| ours.abs().max(theirs.abs()) > ROUNDING).count();
        let differing: usize =
            pairs().filter(|(ours, theirs)| (ours - theirs).abs() > ROUNDING * (1.0 + ours.abs())).count();
        self.0.len() == other.0.len() && wrong > 0 && differing <= wrong / ERRORS_FOR_EACH_STRAY
    }
}

/// A point's colour and its triangle's place on the screen.
fn shown(outputs: &Outputs, lane: usize) -> f32 {
    let is_discarded: bool = outputs.discarded >> lane & 1 != 0;
    let colour = outputs.colour.iter().map(|channel| if is_discarded { -1.0 } else { saturate(channel[lane]) });
    let [x, y, _, w] = &outputs.positions[0];
    let place = [x, y].map(|axis| saturate(0.5 + 0.25 * axis[lane] / w[lane]));
    one_number(colour.chain(place))
}

/// Each component has another weight, so that swapping two shows.
fn one_number(components: impl Iterator<Item = f32>) -> f32 {
    components.zip(4_u16..).map(|(component, weight)| component * f32::from(weight) / 4.0).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::account_of;

    fn effect(edits: &[(&str, &str)]) -> Effect {
        account_of(edits).causes().find(|cause| !cause.findings.is_empty()).unwrap().effect.clone()
    }

    #[test]
    fn one_fault_has_one_effect_however_it_is_written() {
        let [times, divided, other] = ["sum * 0.5", "sum / 2.0", "sum * 0.55"]
            .map(|colour| effect(&[("vec4(sum, 1.0)", &format!("vec4({colour}, 1.0)"))]));
        assert!(times.is_like(&divided) && !times.is_like(&other));
    }

    #[test]
    fn absent_work_further_on_does_not_change_it() {
        let slip = ("normalize(lamp - place)", "normalize(place - lamp)");
        let unfinished = effect(&[slip, ("return far / (1.0 + fade * far) / 4.0;", "return 0.0;")]);
        assert!(effect(&[slip]).is_like(&unfinished));
        assert!(!effect(&[("normalize(lamp - place)", "normalize(lamp + place)")]).is_like(&unfinished));
    }
}
