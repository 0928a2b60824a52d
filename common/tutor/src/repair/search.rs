//! Searches for the cheapest fixes after which a wrong step is right.
//!
//! Each fix is first tried on one sheet of wrong points. One that leaves the step wrong is progress if more quantities
//! or more colours then agree, and the best few are searched on from.

use glsl::Stage;
use glsl::eval::Mask;
use glsl::ir::{ExprId, ExprKind, Module, Op, Span};

use super::costs::{self, Rule};
use super::fix::Fix;
use super::sieve::Sieve;
use super::site::{all_fixes, is_constant};
use crate::align::glance::Glancer;
use crate::align::reading::{Context, Reading};
use formula::quantity::{Quantity, QuantitySet};
use formula::sample::bench::{Bench, Goal};
use formula::sample::memo::Changed;
use formula::sample::screen::Screen;

/// By the number of fixes made: how many partly fixed programs are searched on from.
const BEAM: [usize; 3] = [1, 5, 3];
pub(crate) const MOST_FIXES: usize = BEAM.len();
/// The same in a blind search.
const BLIND_BEAM: usize = 40;
/// How many of a program's fixes are surveyed in full, and how many of those may be on one line.
const SHORTLIST: usize = 20;
const SHORTLIST_A_LINE: usize = 6;
/// So many fixes are sifted at once. More would go on past a cheap one that is complete.
const SIFTED_TOGETHER: usize = 512;
/// For checking the result, when the search has used up its own.
const CHECKING_FUEL: u64 = 1_000_000;
/// For looking at each of the best fixes again.
const RECONSIDERING_FUEL: u64 = 1_500_000;
/// Past this it is a rewrite, and no slip.
const HIGHEST_PRICE: f32 = 5.0;
/// A fix this much dearer than a complete one may still be the better explanation.
const MARGIN: f32 = 0.35;
const CHEAPEST_FIX: f32 = 0.9;
/// Two explanations that are this close fit about equally.
const TIE: f32 = 0.04;

pub(crate) struct Task<'a> {
    pub module: &'a Module,
    pub goal: Goal,
    /// The expressions that should give a quantity and do not. Empty if the fault may be anywhere.
    pub region: &'a [ExprId],
    pub most_fixes: usize,
    /// Where only one line computes anything strange, several fixes are believed only on that.
    pub only_line: Option<Span>,
    /// So many of them may add operations. More would write the step for the student.
    pub most_additions: usize,
    /// Two slips in one step may hide each other, so every first fix in the region is searched on from.
    pub is_blind: bool,
}

pub(crate) struct Repair {
    pub fixes: Vec<Fix>,
    /// Another line, on which one fix would do about as well.
    pub rival: Option<Span>,
}

/// The program after some fixes.
struct Attempt {
    fixes: Vec<Fix>,
    reading: Reading,
    /// The fixes' costs, and what they cut out.
    price: f32,
    /// For what they leave unexplained.
    oddity: f32,
    /// How near it is to right.
    merit: f32,
}

/// How one more fix is looked for.
#[derive(Clone, Copy)]
struct Round {
    /// Values that look right are tried too.
    is_thorough: bool,
    /// No other fix is being guessed at, so a far-fetched one may be believed.
    is_alone: bool,
}

/// An attempt, with the fixes that may follow it.
struct Branch<'a> {
    from: &'a Attempt,
    screen: Screen,
    fixes: Vec<Fix>,
}

struct Search<'a, 'b> {
    context: Context<'a>,
    bench: &'a mut Bench<'b>,
    task: &'a Task<'a>,
    start: &'a Reading,
    /// The start's, on which every attempt is surveyed too.
    first_screen: Screen,
    complete: Vec<Attempt>,
}

/// Stops when the bench's budget is spent, with the best that it has by then.
pub(crate) fn repair(context: Context<'_>, bench: &mut Bench<'_>, task: &Task<'_>) -> Option<Repair> {
    let wrong: Vec<Mask> = bench.wrong_points(task.module, task.goal, usize::MAX)?;
    let mut first_screen: Screen = bench.screen(task.module, &wrong)?;
    let start = Reading::of(bench, task.module.clone(), Some(&mut first_screen))?;
    let mut search = Search { context, bench, task, start: &start, first_screen, complete: Vec::new() };
    let unfixed: Attempt = search.attempt(task.module.clone(), Vec::new())?;
    search.search_from(&[unfixed], 1);
    search.reconsider();
    search.complete.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
    let (best, others) = search.complete.split_first()?;
    let rival = others.iter().filter(|other| other.rank() - best.rank() < TIE).find_map(|other| {
        match (&best.fixes[..], &other.fixes[..]) {
            ([ours], [theirs]) if !ours.span.is_on_line_of(&theirs.span) => Some(theirs.span),
            _ => None,
        }
    });
    Some(Repair { fixes: without_needless(search.bench, task, best.fixes.clone()), rival })
}

/// A fix may only have led the search to the others, and then blames a right line.
fn without_needless(bench: &mut Bench<'_>, task: &Task<'_>, mut fixes: Vec<Fix>) -> Vec<Fix> {
    bench.with_budget(CHECKING_FUEL, |bench| {
        for index in (0..fixes.len()).rev() {
            let others = || task.after(&all_but(&fixes, index));
            if fixes.len() > 1 && others().is_some_and(|module| bench.achieves(&module, task.goal)) {
                fixes.remove(index);
            }
        }
    });
    fixes
}

fn all_but(fixes: &[Fix], index: usize) -> Vec<Fix> {
    [&fixes[..index], &fixes[index + 1..]].concat()
}

impl Task<'_> {
    /// The program with these fixes made. `None` if one of them does not fit.
    fn after(&self, fixes: &[Fix]) -> Option<Module> {
        let mut module: Module = self.module.clone();
        fixes.iter().all(|fix| fix.change.apply(&mut module).is_some()).then_some(module)
    }
}

impl Attempt {
    fn fixes_and(&self, fix: &Fix) -> Vec<Fix> {
        self.fixes.iter().chain([fix]).cloned().collect()
    }

    /// Of complete attempts, the lowest is the explanation.
    fn rank(&self) -> f32 {
        self.price + self.oddity
    }
}

fn merit(steps: QuantitySet, nearness: f32) -> f32 {
    0.6 * steps.len() as f32 + 5.0 * nearness
}

impl Search<'_, '_> {
    /// The highest price that is still worth trying.
    fn ceiling(&self) -> f32 {
        self.complete.iter().map(|one| one.price + one.oddity.min(MARGIN)).fold(HIGHEST_PRICE, f32::min)
    }

    /// Looks for the fix of this number after each attempt of the beam, and then goes deeper.
    fn search_from(&mut self, beam: &[Attempt], depth: usize) {
        let mut branches: Vec<Branch<'_>> = Vec::new();
        for (index, from) in beam.iter().enumerate() {
            let round = Round { is_thorough: index == 0 && !self.task.is_blind, is_alone: depth == 1 };
            branches.extend(self.branch(from, round).filter(|_| depth < self.task.most_fixes));
        }
        // The best attempt nearly always leads to the end, which spares going on from the others.
        let Some((best, others)) = branches.split_at_mut_checked(1) else { return };
        for group in [best, others] {
            let next: Vec<Attempt> = group.iter_mut().filter_map(|branch| self.promising(branch)).flatten().collect();
            self.search_from(&if self.task.is_blind { next } else { most_promising(next, BEAM[depth]) }, depth + 1);
            if !self.complete.is_empty() {
                break;
            }
        }
    }

    /// An early fix was chosen while other faults hid its effect. With those put right, a better one may show, or one
    /// that does the work of two.
    fn reconsider(&mut self) {
        let best = self.complete.iter().min_by(|a, b| a.rank().total_cmp(&b.rank()));
        let fixes: Vec<Fix> = best.map(|best| best.fixes.clone()).unwrap_or_default();
        let without = |index: usize| all_but(&fixes, index);
        let kept: Vec<Vec<Fix>> = match fixes.len() {
            0 | 1 => Vec::new(),
            2 => (0..2).map(without).collect(),
            count => fixes.iter().map(|fix| vec![fix.clone()]).chain((0..count).map(without)).collect(),
        };
        for fixes in kept {
            self.bench.refuel(RECONSIDERING_FUEL);
            if let Some(from) = self.task.after(&fixes).and_then(|module| self.attempt(module, fixes)) {
                self.branch(&from, Round { is_thorough: true, is_alone: true });
            }
        }
    }

    /// Notes the attempts that one more fix makes complete. `None` if another fix would cost too much.
    fn branch<'f>(&mut self, from: &'f Attempt, round: Round) -> Option<Branch<'f>> {
        if from.price + CHEAPEST_FIX > self.ceiling() {
            return None;
        }
        let module: &Module = &from.reading.parsed.module;
        let wrong: Vec<Mask> = self.bench.wrong_points(module, self.task.goal, usize::MAX)?;
        let mut branch =
            Branch { from, screen: self.bench.screen(module, &wrong)?, fixes: self.fixes_to_try(from, round) };
        self.find_complete(&mut branch)?;
        Some(branch)
    }

    /// The attempts that one more fix brings nearer.
    fn promising(&mut self, branch: &mut Branch<'_>) -> Option<Vec<Attempt>> {
        let from: &Attempt = branch.from;
        let hopeful: Vec<(f32, &Fix)> = self.hopeful(branch)?;
        let (most, most_a_line) =
            if self.task.is_blind { (BLIND_BEAM, BLIND_BEAM) } else { (SHORTLIST, SHORTLIST_A_LINE) };
        let mut promising: Vec<Attempt> = Vec::new();
        for fix in shortlist(hopeful, most, most_a_line) {
            let mut fixed: Module = from.reading.parsed.module.clone();
            fix.change.apply(&mut fixed)?;
            let attempt = self.attempt(fixed, from.fixes_and(fix));
            promising.extend(attempt.filter(|attempt| self.task.is_blind || attempt.merit >= from.merit));
        }
        Some(promising)
    }

    /// The cheapest first.
    fn fixes_to_try(&self, from: &Attempt, round: Round) -> Vec<Fix> {
        let mut fixes: Vec<Fix> = all_fixes(self.context, &from.reading, self.task.region, round.is_thorough);
        // The starter's placeholder is work that is not there yet, and no slip.
        fixes.retain(|fix| !self.context.given.is_stub(&fix.span));
        for fix in &mut fixes {
            fix.is_far_fetched |= self.task.only_line.is_some_and(|line| !line.is_on_line_of(&fix.span));
        }
        if self.task.is_blind {
            let suspects: Vec<ExprId> = self.start.suspects(self.context.formula, self.task.region);
            let lines: Vec<Span> = suspects.iter().map(|&id| from.reading.parsed.module[id].span).collect();
            fixes.retain(|fix| !fix.is_far_fetched && lines.iter().any(|line| line.is_on_line_of(&fix.span)));
        }
        let may_add: bool = from.fixes.iter().filter(|fix| fix.adds).count() < self.task.most_additions;
        let stands_alone: bool = round.is_alone && matches!(self.task.goal, Goal::Picture);
        fixes.retain(|fix| (may_add || !fix.adds) && (stands_alone || !fix.is_far_fetched));
        fixes
    }

    fn find_complete(&mut self, Branch { from, screen, fixes }: &mut Branch<'_>) -> Option<()> {
        let mut module: Module = from.reading.parsed.module.clone();
        let mut sieve = Sieve::new(self.bench, &module, &screen.sheet, self.task.goal)?;
        let mut glancer = Glancer::new(self.context.formula, screen, QuantitySet::EMPTY, self.task.goal);
        for batch in fixes.chunks(SIFTED_TOGETHER) {
            let ceiling: f32 = self.ceiling();
            let affordable: usize = batch.partition_point(|fix| from.price + fix.cost <= ceiling);
            for fix in sieve.sift(self.bench, &mut module, &batch[..affordable]) {
                if from.price + fix.cost > self.ceiling() || self.bench.is_spent() {
                    return Some(());
                }
                let Some(undo) = fix.change.apply(&mut module) else { continue };
                let glance = glancer.glance(self.bench, &module, fix.first_stage(), fix.change.extent());
                if glance.is_some_and(|glance| glance.wrong.count_ones() as usize <= self.bench.strays_on_a_sheet())
                    && self.bench.achieves(&module, self.task.goal)
                {
                    let attempt = self.attempt(module.clone(), from.fixes_and(fix));
                    self.complete.extend(attempt.filter(|attempt| attempt.price <= HIGHEST_PRICE));
                }
                undo.revert(&mut module);
            }
        }
        Some(())
    }

    /// The fixes that bring progress and leave room for another, each with its gain less its cost.
    fn hopeful<'f>(&mut self, Branch { from, screen, fixes }: &'f mut Branch<'_>) -> Option<Vec<(f32, &'f Fix)>> {
        let (formula, ceiling) = (self.context.formula, self.ceiling());
        let mut module: Module = from.reading.parsed.module.clone();
        let wanted = QuantitySet::of(&formula.quantities, Quantity::is_computed) - from.reading.survey.present;
        let mut glancer = Glancer::new(formula, screen, wanted, self.task.goal);
        let mut before: Vec<(QuantitySet, f32)> = Vec::new();
        for stage in Stage::BOTH {
            let glance = glancer.glance(self.bench, &module, stage, Changed::Anything)?;
            before.push((glance.present, glance.nearness()));
        }
        let mut hopeful: Vec<(f32, &Fix)> = Vec::new();
        for fix in fixes.iter().filter(|fix| !fix.is_far_fetched) {
            if from.price + fix.cost + CHEAPEST_FIX >= ceiling || self.bench.is_spent() {
                break;
            }
            let Some(undo) = fix.change.apply(&mut module) else { continue };
            if let Some(glance) = glancer.glance(self.bench, &module, fix.first_stage(), fix.change.extent()) {
                let (present, nearness) = before[fix.first_stage() as usize];
                let gain: f32 = merit(glance.present | present, glance.nearness()) - merit(present, nearness);
                let is_complete: bool = glance.wrong.count_ones() as usize <= self.bench.strays_on_a_sheet()
                    && self.bench.achieves(&module, self.task.goal);
                if !is_complete && (gain > 0.0 || (self.task.is_blind && !fix.adds)) {
                    hopeful.push((gain - fix.cost, fix));
                }
            }
            undo.revert(&mut module);
        }
        Some(hopeful)
    }

    /// `None` if the fixes change a step that was right.
    fn attempt(&mut self, module: Module, fixes: Vec<Fix>) -> Option<Attempt> {
        let (context, start) = (self.context, self.start);
        let reading = Reading::of(self.bench, module, Some(&mut self.first_screen))?;
        let spoilt: QuantitySet = (start.values_of(start.live()) & context.formula.named()) - reading.survey.present;
        // An expression that no longer runs has no wrong value either.
        let is_cut_off: bool = matches!(self.task.goal, Goal::Value(expr, _) if !reading.parsed.live[expr.0] || reading.survey.turns[expr.0][0].is_none());
        if !spoilt.is_empty() || is_cut_off {
            return None;
        }
        let computed = QuantitySet::of(&context.formula.quantities, |quantity| quantity.is_computed());
        let steps: QuantitySet =
            reading.values_of(reading.live().filter(|&id| reading.parsed.module[id].computes())) & computed;
        let price: f32 = fixes.iter().map(|fix| fix.cost).sum();
        let absent: QuantitySet = context.formula.named() - reading.survey.present;
        let unstored: QuantitySet = context.formula.named() - reading.values_of(reading.stored_values());
        let oddity: f32 = costs::STEP_ABSENT * (absent.len() + unstored.len()) as f32;
        let mut attempt = Attempt { fixes, reading, price, oddity, merit: merit(steps, self.bench.nearness()) };
        for id in context.written.module.expr_ids() {
            self.weigh(&mut attempt, id);
        }
        Some(attempt)
    }

    /// Charges the attempt for what has become of one of the student's operations.
    fn weigh(&self, attempt: &mut Attempt, id: ExprId) {
        let (written, reading) = (&self.start.parsed.module[id], &attempt.reading);
        let is_target: bool = attempt.fixes.iter().any(|fix| fix.change.targets().contains(&id));
        if !matches!(written.kind, ExprKind::Op(_) | ExprKind::Select) && !is_target {
            return;
        }
        let deletes: bool = attempt.fixes.iter().any(|fix| matches!(fix.rule, Rule::Surplus | Rule::SurplusStatement));
        let is_limit = matches!(written.kind, ExprKind::Select | ExprKind::Op(Op::Min | Op::Max | Op::Clamp | Op::Abs));
        let now = &reading.parsed.module[id];
        let changes_nothing: bool = now.args.iter().any(|&arg| reading.matches(arg).meets(reading.matches(id)));
        if now.kind == ExprKind::Op(Op::Divide)
            && reading.parsed.module[now.args[1]].kind == ExprKind::Literal(1.0)
            && reading.parsed.live[id.0]
        {
            attempt.oddity += costs::IDLE;
        }
        match (self.start.parsed.live[id.0], reading.parsed.live[id.0]) {
            // Other brackets need new operations in the place of the old ones.
            (true, false)
                if attempt.fixes.iter().any(|fix| {
                    matches!(fix.rule, Rule::Regroup | Rule::MovedBracket) && fix.span.is_on_line_of(&written.span)
                }) => {}
            // A block that should be deleted is one fault, however long it is.
            (true, false) if deletes && self.start.matches(id).is_empty() => {}
            (true, false) => {
                let is_on_its_line: bool = attempt.fixes.iter().any(|fix| fix.span.is_on_line_of(&written.span));
                attempt.price += if is_on_its_line { costs::CUT_OUT_ON_ITS_LINE } else { costs::CUT_OUT };
                attempt.oddity += costs::STRANGE;
            }
            (false, false) => attempt.oddity += costs::IDLE,
            (_, true) if is_constant(&reading.parsed.module, id) => {}
            (_, true) if reading.matches(id).is_empty() => attempt.oddity += costs::STRANGE,
            (_, true) if !is_target && !is_limit && changes_nothing => attempt.oddity += costs::IDLE,
            (_, true) => {}
        }
    }
}

fn shortlist(mut hopeful: Vec<(f32, &Fix)>, most: usize, most_a_line: usize) -> Vec<&Fix> {
    hopeful.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept: Vec<&Fix> = Vec::new();
    for (_, fix) in hopeful {
        let on_its_line: usize = kept.iter().filter(|other| other.span.is_on_line_of(&fix.span)).count();
        if kept.len() < most && on_its_line < most_a_line {
            kept.push(fix);
        }
    }
    kept
}

/// The best, but not two that have the same effect.
fn most_promising(mut attempts: Vec<Attempt>, count: usize) -> Vec<Attempt> {
    attempts.sort_by(|a, b| (b.merit - b.rank()).total_cmp(&(a.merit - a.rank())));
    let mut kept: Vec<Attempt> = Vec::new();
    for attempt in attempts {
        let is_repeat = |other: &Attempt| {
            (other.merit - attempt.merit).abs() < 1e-4 && other.reading.survey.present == attempt.reading.survey.present
        };
        if kept.len() < count && !kept.iter().any(is_repeat) {
            kept.push(attempt);
        }
    }
    kept
}
