//! Runs changed copies of one student's program at the formula's points.

use glsl::eval::{Hooks, LANES, Lanes, Mask, lanes_of};
use glsl::ir::{ExprId, Module};
use glsl::{Parsed, Stage};

use super::runner::{Batch, Observer, Runner};
use super::screen::{Screen, Trial};
use super::sheet::{Outputs, Sheet, count};
use crate::Formula;
use crate::survey::{SURVEYED_SHEETS, Survey, agreeing};

/// Another way of writing a formula may put the odd point on the other side of an edge.
pub const STRAY_POINTS: usize = 2;
/// The fuel that a long lighting shader takes on one sheet. One that takes more gets up to four times the budgets.
const USUAL_RUN: u64 = 600;
/// The most that a shader may take on all the sheets.
const FIRST_RUN: u64 = 8_000_000;

pub struct Bench<'a> {
    pub formula: &'a Formula,
    pub runner: Runner<'a>,
    /// By sheet.
    batches: Vec<Batch>,
    /// Most changes leave the vertex stage alone. The first so many batches hold what this module's gives.
    last_vertex_stage: (Module, usize),
    /// The most that one sheet may take, since a change may make a loop endless.
    fuel_a_run: u64,
    /// What a budget is multiplied by for this shader.
    slowness: u64,
    /// So many wrong points still count as right.
    pub allowed_strays: usize,
}

/// What a changed program must achieve.
#[derive(Clone, Copy)]
pub enum Goal {
    Picture,
    /// This expression has the values of this quantity.
    Value(ExprId, usize),
}

impl Goal {
    pub fn watched(self) -> Option<ExprId> {
        if let Self::Value(expr, _) = self { Some(expr) } else { None }
    }
}

impl<'a> Bench<'a> {
    /// `None` if the evaluator cannot follow the program.
    pub fn new(formula: &'a Formula, parsed: &Parsed) -> Option<Self> {
        let mut runner = Runner::new(&formula.scenery, parsed, FIRST_RUN).ok()?;
        let batches = formula.sheets.iter().map(|sheet| runner.load(&parsed.module, &sheet.points)).collect();
        let mut bench = Self {
            formula,
            runner,
            batches,
            last_vertex_stage: Default::default(),
            fuel_a_run: FIRST_RUN,
            slowness: 1,
            allowed_strays: 0,
        };
        let wrong: Vec<Mask> = bench.wrong_points(&parsed.module, Goal::Picture, usize::MAX)?;
        let one_run: u64 = (FIRST_RUN - bench.runner.fuel) / formula.sheets.len() as u64;
        // A fault may end a loop at once, and its fix then needs as much as the solution.
        bench.fuel_a_run = (2000 + 8 * one_run).max(4 * formula.fuel_a_sheet);
        bench.slowness = 1 + (3 * one_run.saturating_sub(USUAL_RUN) / USUAL_RUN).min(3);
        bench.allowed_strays = STRAY_POINTS.min(count(&wrong) / 8);
        bench.runner.fuel = u64::MAX;
        Some(bench)
    }

    /// Does some work, in which every run fails once the budget is spent.
    pub fn with_budget<T>(&mut self, fuel: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.refuel(fuel);
        let result: T = work(self);
        self.runner.fuel = u64::MAX;
        result
    }

    /// Gives the work in hand a new budget.
    pub fn refuel(&mut self, fuel: u64) {
        self.runner.fuel = fuel * self.slowness;
    }

    /// So many wrong points of one sheet still count as right.
    pub fn strays_on_a_sheet(&self) -> usize {
        self.allowed_strays.min(1)
    }

    pub fn is_spent(&self) -> bool {
        self.runner.fuel == 0
    }

    /// By sheet. `None` as soon as there are more than `most`.
    pub fn wrong_points(&mut self, module: &Module, goal: Goal, most: usize) -> Option<Vec<Mask>> {
        let mut wrong: Vec<Mask> = Vec::new();
        let ready: usize = self.batches_ready_for(module);
        let shows_vertex: bool = goal.watched().is_some_and(|expr| module[expr].span.stage == Stage::Vertex);
        for (index, (sheet, batch)) in self.formula.sheets.iter().zip(&mut self.batches).enumerate() {
            let mut check = ValueCheck::new(self.formula, sheet, goal);
            let run = |runner: &mut Runner<'_>| match index < ready {
                true => runner.rerun(module, sheet, batch, shows_vertex, &mut check),
                false => runner.run(module, sheet, batch, Stage::Vertex, &mut check),
            };
            self.runner.within(self.fuel_a_run, run).ok()?;
            self.last_vertex_stage.1 = ready.max(index + 1);
            wrong.push(check.wrong(&batch.outputs));
            if count(&wrong) > most {
                return None;
            }
        }
        Some(wrong)
    }

    /// How many of the first batches need no run of this module's vertex stage.
    fn batches_ready_for(&mut self, module: &Module) -> usize {
        if !module.has_vertex_stage_of(&self.last_vertex_stage.0) {
            self.last_vertex_stage = (module.clone(), 0);
        }
        self.last_vertex_stage.1
    }

    pub fn achieves(&mut self, module: &Module, goal: Goal) -> bool {
        self.wrong_points(module, goal, self.allowed_strays).is_some()
    }

    /// By sheet.
    pub fn outputs(&mut self, module: &Module) -> Option<Vec<Outputs>> {
        self.wrong_points(module, Goal::Picture, usize::MAX)?;
        Some(self.batches.iter().map(|batch| batch.outputs).collect())
    }

    /// Runs any sheet that has the formula's values.
    pub fn run_sheet(&mut self, module: &Module, sheet: &Sheet, hooks: &mut impl Observer) -> Option<Outputs> {
        let mut batch: Batch = self.runner.load(module, &sheet.points);
        self.runner
            .within(self.fuel_a_run, |runner| runner.run(module, sheet, &mut batch, Stage::Vertex, hooks))
            .ok()?;
        Some(batch.outputs)
    }

    /// On the first sheets, which stand for all, and on the screen, which shows what is wrong.
    pub fn survey(&mut self, module: &Module, screen: Option<&mut Screen>) -> Option<Survey> {
        let ready: usize = self.batches_ready_for(module).min(SURVEYED_SHEETS - 1);
        let first = self.formula.sheets.iter().zip(&mut self.batches).take(SURVEYED_SHEETS - 1);
        let all = first.chain(screen.map(Screen::sheet_and_batch));
        let quantities = &self.formula.quantities;
        let fuel: u64 = self.fuel_a_run * SURVEYED_SHEETS as u64;
        self.runner.within(fuel, |runner| Survey::of(module, quantities, runner, all.collect(), ready)).ok()
    }

    /// How near the colours of the last survey were to the goal, from 0 to 1.
    pub fn nearness(&self) -> f32 {
        let surveyed = self.formula.sheets.iter().zip(&self.batches).take(SURVEYED_SHEETS - 1);
        surveyed.clone().map(|(sheet, batch)| batch.outputs.nearness(sheet)).sum::<f32>() / surveyed.count() as f32
    }

    /// Mostly wrong points, of as many cases as there are, and a few right ones that must stay so.
    pub fn screen(&mut self, module: &Module, wrong: &[Mask]) -> Option<Screen> {
        const RIGHT_POINTS: usize = 3;
        let wrong_ones: Vec<(usize, usize)> = self.spread_over_views(|sheet| wrong[sheet]);
        let right_ones: Vec<(usize, usize)> = self.spread_over_views(|sheet| !wrong[sheet]);
        let room: usize = LANES - right_ones.len().min(RIGHT_POINTS);
        let picks: Vec<(usize, usize)> = wrong_ones.into_iter().take(room).chain(right_ones).take(LANES).collect();
        self.screen_of(module, Sheet::gathered(&self.formula.sheets, &picks))
    }

    /// Of any sheet that has the formula's values.
    pub fn screen_of(&mut self, module: &Module, sheet: Sheet) -> Option<Screen> {
        self.runner.within(self.fuel_a_run, |runner| Screen::new(runner, module, sheet)).ok()
    }

    pub fn try_on<'s, W: Observer>(
        &mut self,
        screen: &'s mut Screen,
        trial: Trial<'_>,
        observer: impl FnOnce(&'s Sheet) -> W,
    ) -> Option<(W, &'s Outputs)> {
        self.runner.within(self.fuel_a_run, |runner| screen.run(runner, trial, observer)).ok()
    }

    /// Sheets and lanes, one from each view in turn. The last view comes first, since the first are the plainest.
    fn spread_over_views(&self, of_sheet: impl Fn(usize) -> Mask) -> Vec<(usize, usize)> {
        let mut by_view: Vec<Vec<(usize, usize)>> = vec![Vec::new(); self.formula.scenery.views.len()];
        for (index, sheet) in self.formula.sheets.iter().enumerate() {
            for lane in lanes_of(of_sheet(index) & sheet.mask()) {
                by_view[sheet.points[lane].view].push((index, lane));
            }
        }
        let turns = (0..LANES).flat_map(|turn| by_view.iter().rev().filter_map(move |points| points.get(turn)));
        turns.copied().collect()
    }
}

/// Finds the points of one sheet at which a [`Goal`] is missed.
pub struct ValueCheck<'a> {
    sheet: &'a Sheet,
    /// The expression, the values that it should have, and the points at which they matter.
    wanted: Option<(ExprId, &'a [Lanes], Mask)>,
    seen: Mask,
    agreeing: Mask,
}

impl<'a> ValueCheck<'a> {
    pub fn new(formula: &Formula, sheet: &'a Sheet, goal: Goal) -> Self {
        let wanted = match goal {
            Goal::Picture => None,
            Goal::Value(expr, index) => Some((expr, formula.quantities[index].values(sheet), sheet.matters[index])),
        };
        Self { sheet, wanted, seen: 0, agreeing: 0 }
    }

    pub fn wrong(&self, outputs: &Outputs) -> Mask {
        self.sheet.mask()
            & match self.wanted {
                None => outputs.differing(&self.sheet.goal),
                Some((_, _, matters)) => matters & self.seen & !self.agreeing,
            }
    }
}

impl Hooks for ValueCheck<'_> {
    #[inline]
    fn value(&mut self, expr: ExprId, mask: Mask, value: &mut [Lanes]) {
        if let Some((_, wanted, _)) = self.wanted.filter(|(target, ..)| *target == expr) {
            self.seen |= mask;
            self.agreeing |= mask & agreeing(value, wanted);
        }
    }
}

impl Observer for ValueCheck<'_> {
    const SEES_ALL_CORNERS: bool = false;
}
