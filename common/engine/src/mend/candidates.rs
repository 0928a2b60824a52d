//! The mends that are worth trying on each expression, and what each costs.

use std::f32::consts::{E, PI};

use super::attempt::Attempt;
use super::chains;
use super::change::{Change, Fault, Mend, New, Operand, Wrap, can_stand_for};
use super::quantities::{Quantity, Role, Set, members, set_of};
use super::survey::Survey;
use crate::glsl::tree::{Expr, ExprId, ExprKind, FunctionId, Module, Op, Place, Storage, Type, VariableId};
use crate::glsl::{GivenLines, Parsed};

/// For each step behind a quantity that the student has nowhere computed. Without it, "replace the colour by the
/// answer" would mend everything.
const UNDONE_STEP: f32 = 0.5;
/// For each input that a quantity and the expression that it replaces do not share.
const FOREIGN_INPUT: f32 = 0.12;
/// For a line that the starter has too.
pub(super) const GIVEN_LINE: f32 = 0.6;
/// For an expression that is one of the lesson's steps as it stands. The slip is more likely in how it is used.
const FINISHED_STEP: f32 = 0.12;
/// A mend that supplies more steps than this writes the answer.
const MOST_UNDONE_STEPS: u32 = 10;

/// Operations that get written for each other.
const KINDRED: [&[Op]; 12] = {
    use Op::*;
    [
        &[Add, Subtract, Multiply, Divide],
        &[Less, Greater, LessOrEqual, GreaterOrEqual, Equal, NotEqual],
        &[And, Or, Xor],
        &[Floor, Ceil, Round, Trunc, Fract],
        &[Min, Max, Step],
        &[Sin, Cos, Tan, Asin, Acos, Atan, Radians, Degrees],
        &[Exp, Exp2, Log, Log2, Sqrt, InverseSqrt],
        &[Pow, Multiply, Max, Mod, Divide],
        &[Dot, Multiply, Cross, Distance, Reflect],
        &[Abs, Negate, Sign, Normalize, Length, Sqrt],
        &[Clamp, Mix, Smoothstep],
        &[Transpose, Inverse],
    ]
};

/// What the generators know of a shader.
pub(super) struct Situation<'a> {
    pub parsed: &'a Parsed,
    pub survey: &'a Survey,
    pub quantities: &'a [Quantity],
    /// The mends so far, whose own expressions are not mended again.
    earlier: &'a [Mend],
    /// How many of the expressions the student wrote.
    written: usize,
    /// The quantities that the picture rests on where it is wrong.
    at_stake: Set,
    /// Those that are still to turn up, and what they are made of directly.
    wanted: Set,
    /// The formula's scalar constants.
    pub constants: &'a [f32],
    pub given: &'a GivenLines,
}

/// Adds the mends of one expression.
struct Site<'a> {
    situation: &'a Situation<'a>,
    module: &'a Module,
    id: ExprId,
    expr: &'a Expr,
    parent: Option<&'a Expr>,
    twins: Vec<ExprId>,
    mends: &'a mut Vec<Mend>,
}

impl<'a> Situation<'a> {
    pub(super) fn new(
        from: &'a Attempt,
        quantities: &'a [Quantity],
        at_stake: Set,
        constants: &'a [f32],
        given: &'a GivenLines,
    ) -> Self {
        let undone = members(!from.survey.done).take_while(|&index| index < quantities.len());
        let wanted = undone.fold(0, |set, index| set | 1 << index | quantities[index].operands);
        Self {
            parsed: &from.parsed,
            survey: &from.survey,
            quantities,
            earlier: &from.mends,
            written: from.written,
            at_stake,
            wanted,
            constants,
            given,
        }
    }

    /// The cheapest first.
    pub(super) fn mends(&self) -> Vec<Mend> {
        let mut mends: Vec<Mend> = Vec::new();
        self.statement_mends(&mut mends);
        self.expression_mends(&mut mends);
        mends.sort_by_cached_key(|mend| mend.cost.to_bits());
        mends
    }

    fn expression_mends(&self, mends: &mut Vec<Mend>) {
        let Parsed { module, flow, live } = self.parsed;
        // What goes only into a quantity is right. A variable that holds one may yet be meant to hold another.
        let clearing = self.at_stake & set_of(self.quantities, |quantity| quantity.role != Role::Constant);
        let ends_suspicion = |id: ExprId| {
            let passes_on =
                matches!(module[id].kind, ExprKind::Variable(_) | ExprKind::Assign { .. } | ExprKind::Call(_));
            let mut turns = self.survey.turns[id.0].iter().flatten();
            !passes_on && self.survey.matches[id.0] != 0 && turns.all(|set| set & clearing != 0)
        };
        let suspect = flow.behind(&flow.ends(module), ends_suspicion);
        let mut parents: Vec<Option<ExprId>> = vec![None; module.exprs.len()];
        for id in module.expr_ids().filter(|id| live[id.0]) {
            module[id].args.iter().for_each(|arg| parents[arg.0] = Some(id));
        }
        for id in module.expr_ids().filter(|id| live[id.0]) {
            let (expr, parent) = (&module[id], parents[id.0]);
            let is_twin = |other: &ExprId| {
                let (theirs, place) = (&module[*other], &module[*other].place);
                let is_alike = std::mem::discriminant(&theirs.kind) == std::mem::discriminant(&expr.kind);
                live[other.0] && is_alike && (place.stage, place.anchor) == (expr.place.stage, expr.place.anchor)
            };
            let is_near = suspect[id.0] || parent.is_some_and(|parent| suspect[parent.0]);
            let is_mended = id.0 >= self.written
                || self.earlier.iter().any(|mend| mend.target() == Some(id) && mend.fault == Fault::Value);
            if !(is_near || self.earlier.is_empty())
                || is_mended
                || self.given.is_whole(expr.place.stage)
                || matches!(expr.kind, ExprKind::Supplied(_))
            {
                continue;
            }
            let twins: Vec<ExprId> =
                if expr.place.is_from_macro { module.expr_ids().filter(is_twin).collect() } else { vec![id] };
            let mut site =
                Site { situation: self, module, id, expr, parent: parent.map(|id| &module[id]), twins, mends };
            if matches!(expr.kind, ExprKind::Assign { .. }) {
                continue;
            }
            site.rearrangements();
            // Two values may agree by chance, so the first search also tries the plainest mends on what looks right.
            if !is_near {
                continue;
            }
            site.substitutions();
            if suspect[id.0] && expr.ty.width() > 0 {
                site.wraps();
                site.omissions();
                site.quantities();
            }
        }
    }

    /// The variables that a line can name, besides uniforms that are structs.
    pub(super) fn in_scope(&self, place: &Place) -> impl Iterator<Item = VariableId> {
        let module = &self.parsed.module;
        module.variable_ids().filter(move |&id| {
            let variable = &module[id];
            variable.place.stage == place.stage && variable.scope.contains(&place.start) && !variable.is_built_in()
        })
    }

    /// The steps behind a quantity, itself included, that the student has not done.
    fn undone_steps(&self, index: usize) -> u32 {
        let is_work = |step: &usize| self.quantities[*step].role == Role::Work;
        members(self.quantities[index].closure & !self.survey.done).filter(is_work).count() as u32
    }
}

impl Site<'_> {
    fn offer(&mut self, fault: Fault, cost: f32, added: u32, new: New) {
        self.offer_at(self.expr.place, fault, cost, added, new);
    }

    fn offer_at(&mut self, place: Place, fault: Fault, cost: f32, added: u32, new: New) {
        let mut cost = cost + if self.situation.given.has(&place) { GIVEN_LINE } else { 0.0 };
        let mut own = members(self.situation.survey.matches[self.id.0]);
        if self.expr.computes() && own.any(|index| self.situation.quantities[index].step_name().is_some()) {
            cost += FINISHED_STEP;
        }
        // One operation stands for the slip itself.
        let supplied = added.saturating_sub(1);
        self.mends.push(Mend { fault, change: Change::Exprs(self.twins.clone(), new), place, cost, added, supplied });
    }

    /// The same node with other operands.
    fn with_args(&self, args: Vec<New>) -> New {
        match self.expr.kind {
            ExprKind::Op(op) => New::Op(op, args),
            kind => New::Node(kind, self.expr.ty, args),
        }
    }

    fn args(&self) -> Vec<New> {
        (0..self.expr.args.len()).map(New::Arg).collect()
    }

    /// Mends that use nothing but the expression's own parts.
    fn rearrangements(&mut self) {
        let (module, expr) = (self.module, self.expr);
        let type_of = |index: usize| module[expr.args[index]].ty;
        let count = expr.args.len();
        let has_written_args = match expr.kind {
            ExprKind::Call(id) => module[id].parameters.iter().any(|&p| !is_read_only(module, p)),
            _ => false,
        };
        for kept in 0..count {
            let is_recast = expr.kind == ExprKind::Construct && count == 1 && !expr.ty.is_whole();
            if can_stand_for(type_of(kept), expr.ty) && !is_recast && (kept == 0 || expr.kind != ExprKind::Element) {
                let fault = if expr.kind == ExprKind::Construct && expr.ty.is_whole() {
                    Fault::WholeNumbers
                } else {
                    Fault::Surplus { kept }
                };
                self.offer(fault, 1.0, 0, New::Arg(kept));
            }
            for other in kept + 1..count {
                let commutes =
                    matches!(expr.kind, ExprKind::Op(Op::Add | Op::Dot | Op::Min | Op::Max | Op::And | Op::Or))
                        || (expr.kind == ExprKind::Op(Op::Multiply)
                            && !type_of(0).is_matrix()
                            && !type_of(1).is_matrix());
                let are_places =
                    !has_written_args || [kept, other].iter().all(|&at| module.root_variable(expr.args[at]).is_some());
                if !commutes && are_places && (type_of(kept) == type_of(other) || matches!(expr.kind, ExprKind::Op(_)))
                {
                    let mut args = self.args();
                    args.swap(kept, other);
                    self.offer(Fault::Order, 1.0, 0, self.with_args(args));
                }
            }
        }
        let ExprKind::Op(op) = expr.kind else { return };
        let mut kindred: Vec<Op> = Vec::new();
        for &other in KINDRED.iter().filter(|family| family.contains(&op)).flat_map(|family| *family) {
            if other != op && !kindred.contains(&other) {
                kindred.push(other);
                self.offer(Fault::Operation, 1.0, 0, New::Op(other, self.args()));
            }
        }
        if op == Op::Abs {
            self.offer(Fault::Operation, 1.0, 0, New::binary(Op::Max, New::Arg(0), New::Number(0.0)));
        }
        let is_in_row = |parent: &Expr| matches!(parent.kind, ExprKind::Op(outer) if outer.is_arithmetic() && (matches!(outer, Op::Add | Op::Subtract) || matches!(op, Op::Multiply | Op::Divide)));
        if op.is_arithmetic() && self.twins.len() == 1 && !self.parent.is_some_and(is_in_row) {
            for (fault, place, new) in chains::regroupings(module, self.id) {
                self.offer_at(place, fault, 1.05, 0, new);
            }
        }
        if op == Op::Divide && expr.ty.is_whole() {
            let as_float = New::binary(Op::Multiply, New::Arg(0), New::Number(1.0));
            self.offer(Fault::WholeNumbers, 0.9, 0, New::binary(op, as_float, New::Arg(1)));
        }
        if count == 3 && matches!(op, Op::Clamp | Op::Mix | Op::Smoothstep) {
            self.offer(Fault::Order, 1.05, 0, New::Op(op, vec![New::Arg(2), New::Arg(0), New::Arg(1)]));
            self.offer(Fault::Order, 1.05, 0, New::Op(op, vec![New::Arg(1), New::Arg(2), New::Arg(0)]));
        }
        // A bracket in the wrong place makes an inner operation of the outer one: f(g(a, b), c) for g(f(a, c), b).
        for (at, &arg) in expr.args.iter().enumerate() {
            let (ExprKind::Op(inner), inner_count) = (module[arg].kind, module[arg].args.len()) else { continue };
            for lifted in 0..inner_count {
                let mut outer_args = self.args();
                outer_args[at] = New::Inner(at, lifted);
                let mut inner_args: Vec<New> = (0..inner_count).map(|index| New::Inner(at, index)).collect();
                inner_args[lifted] = New::Op(op, outer_args);
                if inner != op
                    || !matches!(op, Op::Add | Op::Multiply)
                    || expr.ty.is_matrix()
                    || module[arg].ty.is_matrix()
                {
                    self.offer(Fault::Brackets, 1.1, 0, New::Op(inner, inner_args));
                }
            }
        }
    }

    /// Another number, variable, member or function in the same place.
    fn substitutions(&mut self) {
        let (module, expr) = (self.module, self.expr);
        match expr.kind {
            ExprKind::Literal(_) if expr.ty.is_bool() => {
                self.offer(Fault::Number, 1.0, 0, New::unary(Op::Not, New::Old))
            }
            ExprKind::Literal(value) => {
                let usual = [0.0, 1.0, -1.0, 2.0, 0.5, -value, value + 1.0, value - 1.0, 2.0 * value, value / 2.0];
                let rare = [3.0, 90.0, 180.0, PI, PI / 2.0, PI / 180.0, 180.0 / PI, E];
                // Whoever has typed π has looked it up.
                let dearer = if (value - PI).abs() < 0.01 { 0.2 } else { 0.0 };
                let mut tried: Vec<f32> = vec![value];
                for (index, &number) in usual.iter().chain(self.situation.constants).chain(&rare).enumerate() {
                    if !tried.contains(&number) && (!expr.ty.is_whole() || number.fract() == 0.0) {
                        tried.push(number);
                        let new = New::Node(ExprKind::Literal(number), expr.ty, Vec::new());
                        self.offer(Fault::Number, dearer + if index < usual.len() { 1.05 } else { 1.15 }, 0, new);
                    }
                }
            }
            ExprKind::Member(own) => {
                for (index, member) in module.types.members(module[expr.args[0]].ty).iter().enumerate() {
                    if index != own && can_stand_for(member.ty, expr.ty) {
                        self.offer(Fault::Operand, 1.0, 0, New::Node(ExprKind::Member(index), member.ty, self.args()));
                    }
                }
            }
            ExprKind::Swizzle(own) => {
                let (width, of) = (expr.ty.width(), module[expr.args[0]].ty.width() as u8);
                let singles = (0..of).map(|pick| [pick, 0, 0, 0]).filter(|_| width == 1);
                for picks in singles.chain([[0, 1, 2, 3], [1, 0, 2, 3], [2, 1, 0, 3]]) {
                    if picks[..width] != own[..width] && picks[..width].iter().all(|&pick| pick < of) {
                        self.offer(
                            Fault::Components,
                            1.0,
                            0,
                            New::Node(ExprKind::Swizzle(picks), expr.ty, self.args()),
                        );
                    }
                }
            }
            ExprKind::Call(own) => {
                let types = |id: FunctionId| module[id].parameters.iter().map(|&p| (module[p].ty, module[p].storage));
                for other in self.callable().filter(|&id| id != own && types(id).eq(types(own))).collect::<Vec<_>>() {
                    self.offer(
                        Fault::Operation,
                        1.0,
                        0,
                        New::Node(ExprKind::Call(other), module[other].returns, self.args()),
                    );
                }
            }
            _ => {}
        }
        let is_plain =
            expr.args.is_empty() || module.root_variable(self.id).is_some() || expr.kind == ExprKind::Construct;
        for id in self.situation.in_scope(&expr.place) {
            let is_like = module[id].ty == expr.ty || (is_plain && can_stand_for(module[id].ty, expr.ty));
            if is_like && expr.kind != ExprKind::Variable(id) {
                let cost = if matches!(expr.kind, ExprKind::Variable(_)) {
                    1.05
                } else if is_plain {
                    1.15
                } else {
                    1.3
                };
                self.offer(Fault::Operand, cost, 0, New::Variable(id));
            }
        }
    }

    /// The functions above this line.
    fn callable(&self) -> impl Iterator<Item = FunctionId> + use<'_> {
        let (module, place) = (self.module, self.expr.place);
        (0..module.functions.len()).map(FunctionId).filter(move |&id| {
            let body = module[id].body.map(|body| module[body].place);
            body.is_some_and(|body| body.stage == place.stage && !body.span().contains(&place.start))
        })
    }

    /// A function of the expression, where one was forgotten.
    fn wraps(&mut self) {
        use Op::*;
        let (module, ty) = (self.module, self.expr.ty);
        if matches!(self.expr.kind, ExprKind::Literal(_)) {
            return;
        }
        if ty.is_bool() {
            return self.offer(Fault::Sign, 1.1, 0, New::unary(Not, New::Old));
        }
        let of = |op: Op| New::unary(op, New::Old);
        let with = |op: Op, number: f32| New::binary(op, New::Old, New::Number(number));
        let within = |low: f32, high: f32| New::Op(Clamp, vec![New::Old, New::Number(low), New::Number(high)]);
        let mut wraps: Vec<(Wrap, f32, New)> = Vec::new();
        if ty.is_matrix() {
            wraps.push((Wrap::NormalMatrix, 1.2, New::unary(Transpose, of(Inverse))));
            wraps.extend([Transpose, Inverse].map(|op| (Wrap::Function(op), 1.2, of(op))));
        } else {
            self.offer(Fault::Sign, 1.1, 0, of(Negate));
            wraps.extend([
                (Wrap::Floor, 1.15, with(Max, 0.0)),
                (Wrap::Ceiling, 1.25, with(Min, 1.0)),
                (Wrap::Range, 1.2, within(0.0, 1.0)),
                (Wrap::Magnitude, 1.25, of(Abs)),
                (Wrap::Complement, 1.25, New::binary(Subtract, New::Number(1.0), New::Old)),
                (Wrap::Scale, 1.3, with(Multiply, 2.0)),
                (Wrap::Scale, 1.3, with(Multiply, 0.5)),
                (Wrap::Offset, 1.35, with(Add, 1.0)),
                (Wrap::Offset, 1.35, with(Add, 0.5)),
                (Wrap::Offset, 1.35, with(Subtract, 1.0)),
                (Wrap::HalfRange, 1.35, New::binary(Add, with(Multiply, 0.5), New::Number(0.5))),
            ]);
        }
        if ty.is_vector() {
            wraps.push((Wrap::Unit, 1.1, of(Normalize)));
        } else if ty.width() == 1 {
            wraps.extend([
                (Wrap::Radians, 1.15, of(Radians)),
                (Wrap::Degrees, 1.25, of(Degrees)),
                (Wrap::Square, 1.25, with(Pow, 2.0)),
                (Wrap::Reciprocal, 1.3, New::binary(Divide, New::Number(1.0), New::Old)),
            ]);
            wraps.extend([Sqrt, Cos, Acos, Ceil, Floor, Exp].map(|op| (Wrap::Function(op), 1.3, of(op))));
            for &limit in self.situation.constants.iter().filter(|&&number| number > 2.0).take(3) {
                wraps.extend([(Wrap::Ceiling, 1.3, with(Min, limit)), (Wrap::Range, 1.25, within(0.0, limit))]);
            }
        }
        for (wrap, cost, new) in wraps {
            self.offer(Fault::Lacks(wrap), cost, 1, new);
        }
        let takes_it = |id: &FunctionId| matches!(module[*id].parameters[..], [only] if module[only].ty == ty && is_read_only(module, only));
        for id in self.callable().filter(takes_it).collect::<Vec<FunctionId>>() {
            self.offer(Fault::LacksCall(id), 1.1, 0, New::Node(ExprKind::Call(id), module[id].returns, vec![New::Old]));
        }
    }

    /// A factor, a term or a guard that is left out.
    fn omissions(&mut self) {
        use Op::*;
        let (module, situation, ty) = (self.module, self.situation, self.expr.ty);
        let mut operands: Vec<(Operand, Type, f32, u32)> = Vec::new();
        for id in situation.in_scope(&self.expr.place).filter(|&id| module[id].ty.width() > 0) {
            operands.push((Operand::Variable(id), module[id].ty, 1.25, 0));
        }
        for index in self.usable().filter(|&index| situation.quantities[index].role != Role::Constant) {
            let (quantity, undone) = (&situation.quantities[index], situation.undone_steps(index));
            if situation.wanted >> index & 1 == 0 {
                continue;
            }
            let cost = if quantity.is_step() { 1.5 + UNDONE_STEP * undone as f32 } else { 1.3 };
            operands.push((Operand::Quantity(index), quantity.ty(), cost, undone));
        }
        // In a longer product or sum, the whole takes what a part would.
        let is_inside = |op: Op| {
            let is_plain = |parent: &Expr| parent.args.iter().all(|&arg| !module[arg].ty.is_matrix());
            self.parent.is_some_and(|parent| {
                parent.kind == ExprKind::Op(op) && is_plain(parent) && parent.place.line == self.expr.place.line
            })
        };
        let (in_product, in_sum) = (is_inside(Multiply), is_inside(Add));
        let is_literal = matches!(self.expr.kind, ExprKind::Literal(_));
        for (operand, other, cost, undone) in operands {
            let is_step = matches!(operand, Operand::Quantity(index) if situation.quantities[index].is_step());
            let value = self.value_of(operand);
            let mut offer =
                |op: Op, extra: f32, new: New| self.offer(Fault::Omits(op, operand), cost + extra, 1 + undone, new);
            let after = |op: Op| New::binary(op, New::Old, value.clone());
            let before = |op: Op| New::binary(op, value.clone(), New::Old);
            if other.is_bool() {
                for truth in [value.clone(), New::unary(Not, value.clone())] {
                    if ty.is_bool() {
                        [And, Or].into_iter().for_each(|op| offer(op, 0.0, New::binary(op, New::Old, truth.clone())));
                    } else if !in_product && !is_literal && ty.is_float() && other.width() == 1 {
                        let zero = New::Node(ExprKind::Construct, ty, vec![New::Number(0.0)]);
                        offer(And, 0.0, New::Node(ExprKind::Select, ty, vec![truth, New::Old, zero]));
                    }
                }
            } else if ty.is_bool() || is_literal {
            } else if other.is_matrix() && ty.width() > 1 {
                offer(Multiply, 0.0, before(Multiply));
                if ty.is_matrix() {
                    offer(Multiply, 0.0, after(Multiply));
                }
            } else if !ty.is_matrix() && (other.width() == 1 || other.shape() == ty.shape()) {
                if !in_product {
                    offer(Multiply, 0.0, after(Multiply));
                }
                if !in_product && !is_step && other.width() == 1 {
                    offer(Divide, 0.05, after(Divide));
                }
                if other.shape() == ty.shape() && !in_sum {
                    offer(Add, 0.0, after(Add));
                }
                if other.shape() == ty.shape() && (!is_step || undone == 0) {
                    offer(Subtract, 0.05, after(Subtract));
                    offer(Subtract, 0.1, before(Subtract));
                }
                if !in_product && other == Type::FLOAT && matches!(operand, Operand::Variable(_)) {
                    let is_positive = New::binary(Greater, value.clone(), New::Number(0.0));
                    offer(
                        And,
                        0.15,
                        New::binary(Multiply, New::Old, New::Node(ExprKind::Construct, other, vec![is_positive])),
                    );
                }
                if ty.width() == 1 && !is_step {
                    [Pow, Max].into_iter().for_each(|op| offer(op, 0.1, after(op)));
                }
            }
        }
    }

    /// One of the formula's quantities in the expression's place.
    fn quantities(&mut self) {
        let (situation, module, ty) = (self.situation, self.module, self.expr.ty);
        let (quantities, matches) = (situation.quantities, &situation.survey.matches);
        let behind = situation.parsed.flow.behind(&[self.id], |_| false);
        let built_on = module.expr_ids().filter(|id| behind[id.0]).fold(0, |set: Set, id| set | matches[id.0]);
        let inputs = set_of(quantities, |quantity| quantity.role == Role::Input);
        let own_inputs = members(built_on).fold(0, |set, index| set | quantities[index].closure) & inputs;
        let is_plain = self.expr.args.is_empty() || module.root_variable(self.id).is_some();
        for index in self.usable() {
            let (quantity, undone) = (&quantities[index], situation.undone_steps(index));
            let (value, other) = (self.value_of(Operand::Quantity(index)), quantity.ty());
            let is_padded = ty == Type::floats(4) && other == Type::floats(3);
            let is_constant = quantity.role == Role::Constant;
            if !(can_stand_for(other, ty) || is_padded)
                || (is_constant && matches!(self.expr.kind, ExprKind::Literal(_)))
            {
                continue;
            }
            let value =
                if is_padded { New::Node(ExprKind::Construct, ty, vec![value, New::Number(0.0)]) } else { value };
            if !quantity.is_step() {
                let fault = if is_constant { Fault::Value } else { Fault::Operand };
                self.offer(fault, if is_plain && !is_constant { 1.1 } else { 1.4 }, 0, value);
                continue;
            }
            let foreign = ((quantity.closure & inputs) ^ own_inputs).count_ones();
            let cost = 1.5 + UNDONE_STEP * undone.saturating_sub(1) as f32 + FOREIGN_INPUT * foreign as f32;
            if other.shape() == ty.shape() {
                let opposite = New::unary(if quantity.is_truth { Op::Not } else { Op::Negate }, value.clone());
                self.offer(Fault::Value, cost + 0.15, undone, opposite);
            }
            if matches[self.id.0] >> index & 1 == 0 {
                self.offer(Fault::Value, cost, undone, value);
            }
        }
    }

    /// The quantities that a mend can use here.
    fn usable(&self) -> impl Iterator<Item = usize> + use<> {
        let (situation, stage) = (self.situation, self.expr.place.stage);
        let is_usable = |quantity: &Quantity| quantity.stage.is_none_or(|own| own == stage) && !quantity.is_partial;
        let in_reach = members(set_of(situation.quantities, is_usable))
            .filter(|&index| situation.undone_steps(index) <= MOST_UNDONE_STEPS);
        in_reach.collect::<Vec<usize>>().into_iter()
    }

    fn value_of(&self, operand: Operand) -> New {
        match operand {
            Operand::Variable(id) => New::Variable(id),
            Operand::Quantity(index) => {
                let quantity = &self.situation.quantities[index];
                New::Node(ExprKind::Supplied(quantity.offset), quantity.ty(), Vec::new())
            }
        }
    }
}

fn is_read_only(module: &Module, parameter: VariableId) -> bool {
    matches!(module[parameter].storage, Storage::Parameter { copied_out: false, .. })
}
