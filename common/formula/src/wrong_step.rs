//! The first step that a mistake gets wrong, with its values. By these a slip is named although a later fault hides it
//! from the picture.

use glsl::eval::{Lanes, Mask};
use glsl::ir::Module;
use glsl::{Shader, Stage};

use super::Formula;
use super::recording::Capture;
use crate::sample::agreement::AGREEMENT_FUEL;
use crate::sample::runner::{Batch, Runner};
use crate::steps::FormulaStep;
use crate::survey::agreeing;

/// The first sheets stand for all.
pub const SHEETS: usize = 4;
/// So many points must show the same wrong value.
const TELLING_POINTS: u32 = 4;

#[derive(Clone)]
pub struct WrongStep {
    pub quantity: usize,
    /// By sheet: the points at which it is evaluated, and its values.
    pub values: Vec<(Mask, Vec<Lanes>)>,
}

impl WrongStep {
    pub fn first_in(formula: &Formula, form: &Shader) -> Option<Self> {
        Self::all(formula, form, &formula.steps)?.find(|step| step.wrong_points(formula).any(|mask| mask != 0))
    }

    pub fn at(formula: &Formula, form: &Shader, step: &FormulaStep) -> Option<Self> {
        Self::all(formula, form, std::slice::from_ref(step))?.next()
    }

    /// A mistake is an edit of the solution, so its steps stand where the solution's do.
    fn all(formula: &Formula, form: &Shader, steps: &[FormulaStep]) -> Option<impl Iterator<Item = Self>> {
        let parsed = form.parsed.as_ref().ok()?;
        let module: &Module = &parsed.module;
        let mut runner = Runner::new(&formula.scenery, parsed, AGREEMENT_FUEL).ok()?;
        let mut batches: Vec<Batch> =
            formula.sheets.iter().take(SHEETS).map(|sheet| runner.load(module, &sheet.points)).collect();
        Some(steps.iter().filter_map(move |step| {
            let expr = formula.step_names.iter().find(|name| name.name == step.name)?.expression(form, module)?;
            let mut own = Self { quantity: step.values.iter().next()?, values: Vec::new() };
            runner.fuel = AGREEMENT_FUEL;
            for (sheet, batch) in formula.sheets.iter().zip(&mut batches) {
                let mut capture = Capture::new(module, expr, 0);
                runner.run(module, sheet, batch, Stage::Vertex, &mut capture).ok()?;
                own.values.push((capture.mask, capture.value));
            }
            Some(own)
        }))
    }

    pub fn is_like(&self, other: &Self, formula: &Formula) -> bool {
        let mut telling: u32 = 0;
        let sheets = self.values.iter().zip(&other.values).zip(self.wrong_points(formula)).zip(&formula.sheets);
        for ((((our_mask, ours), (their_mask, theirs)), wrong), sheet) in sheets {
            let common: Mask = our_mask & their_mask & sheet.matters[self.quantity];
            if common != 0 && (ours.len() != theirs.len() || common & !agreeing(ours, theirs) != 0) {
                return false;
            }
            telling += (common & wrong).count_ones();
        }
        self.quantity == other.quantity && telling >= TELLING_POINTS
    }

    /// By sheet.
    fn wrong_points<'a>(&'a self, formula: &'a Formula) -> impl Iterator<Item = Mask> + 'a {
        self.values.iter().zip(&formula.sheets).map(|((mask, values), sheet)| {
            mask & sheet.matters[self.quantity] & !agreeing(values, formula.quantities[self.quantity].values(sheet))
        })
    }
}
