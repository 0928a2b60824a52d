//! Which of a formula's quantities turn up among a shader's own values, however it computes them.

use super::quantities::{Quantity, Set, Turns, members, set_of};
use super::runner::{Batch, Observer, Runner};
use super::sheet::Sheet;
use crate::glsl::Stage;
use crate::glsl::eval::{LANES, Lanes, Lost, Mask, Watch, mask_where};
use crate::glsl::tree::{ExprId, ExprKind, Module};

/// The first sheets stand for all.
pub(super) const SURVEYED_SHEETS: usize = 10;
/// A helper may be called for each of n, l and v.
const TURNS: usize = 3;
/// Enough for π as 3.14, and for the last bits under a high power.
const RELATIVE_TOLERANCE: f32 = 2e-3;
const ABSOLUTE_TOLERANCE: f32 = 1e-4;
/// Two values are one quantity if they differ nowhere and agree, other than on 0, at this many points.
const TELLING_POINTS: u32 = 4;

pub(super) struct Survey {
    /// By expression: the quantities that it is.
    pub matches: Vec<Set>,
    /// By expression: the same for each time that it is evaluated. One that runs more often also has an empty set.
    pub turns: Vec<[Option<Set>; TURNS + 1]>,
    /// Those that turn up, and all that they rest on.
    pub done: Set,
    pub present: Set,
}

/// By width, with truths at 0: the quantities that a value could be.
#[derive(Clone, Copy)]
pub(super) struct Kinds([Set; 17]);

impl Kinds {
    pub(super) fn new(quantities: &[Quantity], wanted: Set) -> Self {
        let kind = |quantity: &Quantity| if quantity.is_truth { 0 } else { quantity.ty().width() };
        Self(std::array::from_fn(|index| wanted & set_of(quantities, |quantity| kind(quantity) == index)))
    }

    #[inline]
    fn of(&self, module: &Module, expr: ExprId) -> Set {
        let expr = &module[expr];
        match expr.ty.width() {
            _ if matches!(expr.kind, ExprKind::Literal(_)) => 0,
            0 => 0,
            1 if expr.ty.is_bool() => self.0[0],
            width => self.0[width],
        }
    }
}

impl Survey {
    /// The batches are left as the module's vertex stage fills them.
    pub(super) fn of(
        module: &Module,
        quantities: &[Quantity],
        runner: &mut Runner<'_>,
        sheets: &[Sheet],
        batches: &mut [Batch],
    ) -> Result<Self, Lost> {
        let kinds = Kinds::new(quantities, Set::MAX);
        let tallies = module
            .expr_ids()
            .map(|id| [(); TURNS + 1].map(|()| Tally { possible: kinds.of(module, id), ..Tally::default() }));
        let mut matcher =
            Matcher { quantities, sheet: &sheets[0], turns: Turns::new(module), tallies: tallies.collect() };
        for (sheet, batch) in sheets.iter().zip(batches).take(SURVEYED_SHEETS) {
            matcher.sheet = sheet;
            runner.run(module, sheet, batch, Stage::Vertex, &mut matcher)?;
        }
        let matches =
            matcher.tallies.iter().map(|turns| turns.iter().fold(0, |set, tally| set | tally.matches(quantities)));
        let matches: Vec<Set> = matches.collect();
        let turns = matcher
            .tallies
            .iter()
            .map(|turns| turns.each_ref().map(|tally| tally.is_seen.then(|| tally.matches(quantities))))
            .collect();
        let present = matches.iter().fold(0, |all, set| all | set);
        Ok(Self {
            matches,
            turns,
            present,
            done: members(present).fold(0, |all, index| all | quantities[index].closure),
        })
    }
}

#[derive(Default)]
struct Tally {
    is_seen: bool,
    possible: Set,
    /// Truths that agree once they are turned round.
    opposite: Set,
    decided: Set,
    /// Level by level: the quantities with more than that many telling points.
    told: [Set; TELLING_POINTS as usize],
    seen_false: Set,
}

impl Tally {
    fn matches(&self, quantities: &[Quantity]) -> Set {
        let truths =
            members(self.possible).filter(|&index| quantities[index].is_truth).fold(0, |set, index| set | 1 << index);
        self.possible & self.told[TELLING_POINTS as usize - 1] & (self.seen_false | !truths)
    }
}

struct Matcher<'a> {
    quantities: &'a [Quantity],
    sheet: &'a Sheet,
    turns: Turns,
    tallies: Vec<[Tally; TURNS + 1]>,
}

impl Watch for Matcher<'_> {
    fn value(&mut self, expr: ExprId, mask: Mask, value: &mut [Lanes]) {
        if mask == 0 {
            return;
        }
        let turn = self.turns.next(expr).min(TURNS);
        let tally = &mut self.tallies[expr.0][turn];
        tally.is_seen = true;
        if turn == TURNS {
            return;
        }
        for index in members(tally.possible) {
            let (quantity, bit) = (&self.quantities[index], 1 << index);
            let common = mask & self.sheet.matters[index];
            if common == 0 {
                continue;
            }
            let theirs = &self.sheet.values[0][quantity.offset..][..value.len()];
            let lane = common.trailing_zeros() as usize;
            if !quantity.is_truth && !is_close(value[0][lane], theirs[0][lane]) {
                tally.possible &= !bit;
                continue;
            }
            let mut differing = common & !agreeing(value, theirs);
            if quantity.is_truth {
                if tally.decided & bit == 0 && differing == common {
                    tally.opposite |= bit;
                }
                tally.decided |= bit;
                differing ^= if tally.opposite & bit != 0 { common } else { 0 };
            }
            let is_told = !quantity.is_truth && tally.told[TELLING_POINTS as usize - 1] & bit != 0;
            let telling = if is_told { common } else { common & non_zero(theirs) };
            if differing != 0 {
                tally.possible &= !bit;
            }
            tally.seen_false |= if telling != common { bit } else { 0 };
            let unset = tally.told.iter_mut().filter(|level| **level & bit == 0);
            unset.take(telling.count_ones() as usize).for_each(|level| *level |= bit);
        }
    }
}

impl Observer for Matcher<'_> {
    const SEES_ALL_CORNERS: bool = false;

    fn begin(&mut self, stage: Stage, corner: usize) {
        self.turns.begin(stage, corner);
    }
}

/// A quick and rough survey of one sheet, which only says which quantities turn up.
pub(super) struct Glance<'a> {
    pub module: &'a Module,
    pub quantities: &'a [Quantity],
    pub kinds: &'a Kinds,
    pub sheet: &'a Sheet,
    pub present: Set,
}

impl Watch for Glance<'_> {
    #[inline]
    fn value(&mut self, expr: ExprId, mask: Mask, value: &mut [Lanes]) {
        if !self.module[expr].computes() {
            return;
        }
        let mut open = self.kinds.of(self.module, expr) & !self.present;
        while open != 0 {
            let index = open.trailing_zeros() as usize;
            open &= open - 1;
            let common = mask & self.sheet.matters[index];
            let theirs = &self.sheet.values[0][self.quantities[index].offset..];
            let lane = common.trailing_zeros() as usize % LANES;
            if is_close(value[0][lane], theirs[0][lane]) && common & !agreeing(value, theirs) == 0 {
                self.present |= Set::from((common & non_zero(&theirs[..value.len()])).count_ones() >= 2) << index;
            }
        }
    }
}

impl Observer for Glance<'_> {
    const SEES_ALL_CORNERS: bool = false;
}

#[inline]
fn is_close(ours: f32, theirs: f32) -> bool {
    (ours - theirs).abs() <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * theirs.abs()
}

fn agreeing(ours: &[Lanes], theirs: &[Lanes]) -> Mask {
    let mut agree = [true; LANES];
    for (a, b) in ours.iter().zip(theirs) {
        agree = std::array::from_fn(|lane| agree[lane] & is_close(a[lane], b[lane]));
    }
    mask_where(|lane| agree[lane])
}

fn non_zero(value: &[Lanes]) -> Mask {
    mask_where(|lane| value.iter().any(|part| part[lane].abs() > 10.0 * ABSOLUTE_TOLERANCE))
}
