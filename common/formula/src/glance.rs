//! A quick and rough survey of one sheet, by which thousands of changes are sorted out.

use glsl::Stage;
use glsl::eval::{Hooks, Lanes, Mask, lanes_of};
use glsl::ir::{ExprId, Module, Scalar};

use crate::Formula;
use crate::quantity::QuantitySet;
use crate::sample::bench::{Bench, Goal, ValueCheck};
use crate::sample::memo::Changed;
use crate::sample::runner::Observer;
use crate::sample::screen::{Screen, Trial};
use crate::sample::sheet::{Outputs, Sheet};
use crate::survey::{agreeing, is_close, non_zero};

/// Looks at changed copies of the program that a screen was made for.
pub struct Glancer<'s> {
    screen: &'s mut Screen,
    goal: Goal,
    /// The quantities that are looked for, by width.
    probes: [Vec<Probe>; 5],
}

pub struct Glance<'s> {
    /// The wanted quantities among the values that the change affects.
    pub present: QuantitySet,
    pub wrong: Mask,
    outputs: &'s Outputs,
    sheet: &'s Sheet,
}

/// One number of a quantity, by which most values are told from it at once.
struct Probe {
    index: usize,
    offset: usize,
    lane: usize,
    value: f32,
    /// The points at which it matters and is not 0.
    telling: Mask,
}

impl<'s> Glancer<'s> {
    /// Truths are not looked for, since a few points do not tell one from another.
    pub fn new(formula: &Formula, screen: &'s mut Screen, wanted: QuantitySet, goal: Goal) -> Self {
        let mut probes: [Vec<Probe>; 5] = Default::default();
        let sheet: &Sheet = &screen.sheet;
        for index in wanted.iter() {
            let quantity = &formula.quantities[index];
            let values: &[Lanes] = quantity.values(sheet);
            let telling: Mask = sheet.matters[index] & sheet.mask() & non_zero(values);
            if let (Some(list), Some(lane), false) =
                (probes.get_mut(values.len()), lanes_of(telling).next(), quantity.is_truth)
            {
                list.push(Probe { index, offset: quantity.offset, lane, value: values[0][lane], telling });
            }
        }
        Self { screen, goal, probes }
    }

    /// `stage` is the first that runs differently. `None` if the run fails.
    pub fn glance(
        &mut self,
        bench: &mut Bench<'_>,
        module: &Module,
        stage: Stage,
        changed: Changed<'_>,
    ) -> Option<Glance<'_>> {
        let watched: Option<ExprId> = self.goal.watched();
        let formula: &Formula = bench.formula;
        let watcher = |sheet| Watcher {
            module,
            probes: &self.probes,
            sheet,
            check: ValueCheck::new(formula, sheet, self.goal),
            present: QuantitySet::EMPTY,
        };
        let (Watcher { sheet, check, present, .. }, outputs) =
            bench.try_on(self.screen, Trial { module, stage, changed, watched }, watcher)?;
        Some(Glance { present, wrong: check.wrong(outputs), outputs, sheet })
    }
}

impl Glance<'_> {
    /// How near the colours are to the goal, from 0 to 1.
    pub fn nearness(&self) -> f32 {
        self.outputs.nearness(self.sheet)
    }
}

struct Watcher<'m, 's> {
    module: &'m Module,
    probes: &'m [Vec<Probe>; 5],
    sheet: &'s Sheet,
    check: ValueCheck<'s>,
    present: QuantitySet,
}

impl Watcher<'_, '_> {
    fn look(&mut self, mask: Mask, value: &[Lanes]) {
        for probe in self.probes.get(value.len()).map_or(&[][..], Vec::as_slice) {
            if is_close(value[0][probe.lane], probe.value) || mask >> probe.lane & 1 == 0 {
                let (common, theirs) = (mask & self.sheet.matters[probe.index], &self.sheet.values[0][probe.offset..]);
                let lane = (common & probe.telling).trailing_zeros() as usize;
                let is_telling =
                    (common & probe.telling).count_ones() >= 2 && is_close(value[0][lane], theirs[0][lane]);
                if is_telling && common & !agreeing(value, theirs) == 0 {
                    self.present.insert(probe.index);
                }
            }
        }
    }
}

impl Hooks for Watcher<'_, '_> {
    #[inline(always)]
    fn value(&mut self, expr: ExprId, mask: Mask, value: &mut [Lanes]) {
        self.check.value(expr, mask, value);
        // Only a hash computes with these, and it does so very often.
        let is_unsigned = || self.module[expr].ty.scalar() == Some(Scalar::Uint);
        if self.module[expr].computes() && !is_unsigned() {
            self.look(mask, value);
        }
    }
}

impl Observer for Watcher<'_, '_> {
    const SEES_ALL_CORNERS: bool = false;
}
