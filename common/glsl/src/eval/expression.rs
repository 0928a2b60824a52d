//! Evaluates expressions. Each leaves its value on the stack, and finds its operands' values just above that.

use super::{
    EvalError, Hooks, LANES, Lanes, Machine, Mask, Operand, Undefined, copy, copy_masked, integer, lanes_of,
    mask_where, operation, texture,
};
use crate::ir::{Expr, ExprId, ExprKind, FunctionId, MAX_OPERANDS, Op, Scalar, Span, Storage, Type, VariableId};

/// The slots of a variable, or of a part of one.
#[derive(Clone, Copy)]
struct Slots {
    variable: VariableId,
    first: usize,
    /// Added to `first`, where an index differs from point to point.
    offsets: Option<[u16; LANES]>,
    swizzle: Option<[u8; 4]>,
}

impl Slots {
    #[inline]
    fn slot(&self, component: usize) -> usize {
        self.first + self.swizzle.map_or(component, |picks| picks[component].into())
    }
}

fn convert(value: &mut [Lanes], from: Type, to: Scalar) {
    if let Some(from) = from.scalar().filter(|from| *from != to) {
        // An `int` and a `uint` of the same bits are held alike.
        if matches!((from, to), (Scalar::Int, Scalar::Uint) | (Scalar::Uint, Scalar::Int)) {
            return;
        }
        for lane in value.as_flattened_mut() {
            *lane = integer::converted(*lane, from, to);
        }
    }
}

impl<W: Hooks> Machine<'_, W> {
    /// Leaves the value at `at`, and returns its size. Half of all nodes only read a variable, so those are spared the call.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, id: ExprId, mask: Mask, at: usize) -> Result<usize, EvalError> {
        let module = self.run.module;
        let expr = &module[id];
        let slot = match expr.kind {
            _ if W::TRACKS_UNDEFINED => None,
            ExprKind::Variable(variable) => Some(module[variable].slot),
            ExprKind::Member(index) => match module[expr.args[0]] {
                Expr { kind: ExprKind::Variable(whole), ty, .. } => {
                    Some(module[whole].slot + module.types.members(ty)[index].offset)
                }
                _ => None,
            },
            _ => None,
        };
        let size = module.size(expr.ty);
        let Some(value) = self.run.stack.get_mut(at..at + size) else { return self.compute(id, mask, at) };
        let Some(slot) = slot.filter(|_| size <= 16) else {
            let is_recalled: bool = self.hooks.recall(id, mask, self.run.memory, value);
            return if is_recalled { Ok(size) } else { self.compute(id, mask, at) };
        };
        copy(value, &self.run.memory[slot..slot + size]);
        self.hooks.value(id, mask, value);
        *self.run.fuel = self.run.fuel.saturating_sub(1);
        Ok(size)
    }

    fn compute(&mut self, id: ExprId, mask: Mask, at: usize) -> Result<usize, EvalError> {
        let module = self.run.module;
        let expr = &module[id];
        let size = module.size(expr.ty);
        let args = &expr.args[..];
        let top = at + size;
        self.enter(size, at)?;
        match expr.kind {
            ExprKind::Literal(value) => self.run.stack[at] = [value; LANES],
            ExprKind::Supplied(offset) => {
                self.evaluate_all(args, mask, top)?;
                self.run.stack[at..top].copy_from_slice(self.run.supplied.get(offset..offset + size).ok_or(EvalError)?)
            }
            ExprKind::Variable(_) | ExprKind::Member(_) | ExprKind::Swizzle(_) | ExprKind::Element => {
                match self.locate(id, mask, top)? {
                    Some(slots) => self.load(&slots, &expr.span, mask, at, size),
                    None => self.pick(expr, mask, at, size)?,
                }
            }
            ExprKind::Op(op @ (Op::And | Op::Or)) => {
                let first = self.test(args[0], mask, at)?;
                let truth = if op == Op::And {
                    self.test(args[1], first, at)?
                } else {
                    first | self.test(args[1], mask & !first, at)?
                };
                self.run.stack[at] = std::array::from_fn(|lane| f32::from(truth >> lane & 1));
            }
            ExprKind::Op(op) => self.operate(op, id, mask, at, top)?,
            ExprKind::Construct => self.construct(expr, mask, at, top)?,
            ExprKind::Call(function) => self.call(function, args, mask, at, top)?,
            ExprKind::Assign { yields_old } => {
                self.evaluate(args[1], mask, if yields_old { top } else { at })?;
                let slots = self.locate_writable(args[0], mask, top + size)?;
                if yields_old {
                    self.load(&slots, &expr.span, mask, at, size);
                }
                self.store(&slots, &expr.span, mask, if yields_old { top } else { at }, size);
            }
            ExprKind::Select => {
                let taken = self.test(args[0], mask, top)?;
                self.evaluate(args[2], mask & !taken, at)?;
                self.evaluate(args[1], taken, top)?;
                let (result, chosen) = self.run.stack.split_at_mut(top);
                result[at..].iter_mut().zip(chosen).for_each(|(to, from)| copy_masked(to, from, taken));
            }
            ExprKind::Sequence => {
                self.evaluate(args[0], mask, at)?;
                self.evaluate(args[1], mask, at)?;
            }
        }
        self.hooks.value(id, mask, &mut self.run.stack[at..top]);
        self.depth -= 1;
        Ok(size)
    }

    /// Side by side from `at`. Returns where they end.
    #[inline]
    fn evaluate_all(&mut self, args: &[ExprId], mask: Mask, at: usize) -> Result<usize, EvalError> {
        args.iter().try_fold(at, |at, &arg| Ok(at + self.evaluate(arg, mask, at)?))
    }

    fn operate(&mut self, op: Op, id: ExprId, mask: Mask, at: usize, top: usize) -> Result<(), EvalError> {
        let module = self.run.module;
        let expr = &module[id];
        self.evaluate_all(&expr.args, mask, top)?;
        let scalars = expr.args.iter().map(|&arg| module[arg].ty.scalar());
        let integers: Option<Scalar> = match op {
            Op::ShiftLeft | Op::ShiftRight => expr.ty.scalar(),
            _ => scalars.max().flatten().filter(|scalar| matches!(scalar, Scalar::Int | Scalar::Uint)),
        };
        let takes_floats: bool = (integers.is_none() || expr.ty.is_float())
            && !matches!(op, Op::BitsToFloat | Op::UnpackSnorm | Op::UnpackUnorm | Op::UnpackHalf);
        let (below, mut rest) = self.run.stack.split_at_mut(top);
        let mut operands = [Operand { value: &[], ty: Type::Void }; MAX_OPERANDS];
        for (operand, &arg) in operands.iter_mut().zip(&expr.args) {
            let ty = module[arg].ty;
            let (value, after) = rest.split_at_mut(module.size(ty));
            if takes_floats && ty.is_integer() {
                convert(value, ty, Scalar::Float);
            }
            *operand = Operand { value, ty };
            rest = after;
        }
        let operands: &[Operand<'_>] = &operands[..expr.args.len()];
        let result = &mut below[at..];
        if op.is_derivative() {
            let [along_x, along_y] = self.run.quad.slopes(id, operands[0].value);
            for (part, (x, y)) in result.iter_mut().zip(along_x.into_iter().zip(along_y)) {
                *part = match op {
                    Op::DFdx => x,
                    Op::DFdy => y,
                    _ => std::array::from_fn(|lane| x[lane].abs() + y[lane].abs()),
                };
            }
        } else if operands[0].ty == Type::Sampler {
            let has_mipmaps: bool = self.run.textures.iter().any(|sampler| sampler.sampling.mipmaps);
            let slopes = if has_mipmaps { self.run.quad.slopes(id, operands[1].value) } else { Default::default() };
            texture::apply(op, operands, self.run.textures, &slopes, result);
        } else {
            let wanted = if W::RUNS_ALL_BRANCHES { Mask::MAX } else { mask };
            operation::apply(op, operands, integers.filter(|_| !takes_floats), wanted, result);
        }
        if W::TRACKS_UNDEFINED && matches!(op, Op::Pow | Op::Sqrt | Op::InverseSqrt) {
            let negative = mask & mask_where(|lane| operands[0].value.iter().any(|part| part[lane] < 0.0));
            if negative != 0 {
                let what = if op == Op::Pow { Undefined::NegativeBase } else { Undefined::NegativeRoot };
                self.hooks.undefined(what, &expr.span, negative, result);
            }
        }
        Ok(())
    }

    fn construct(&mut self, expr: &Expr, mask: Mask, at: usize, top: usize) -> Result<(), EvalError> {
        let mut end: usize = top;
        for &arg in &expr.args {
            let size: usize = self.evaluate(arg, mask, end)?;
            if let Some(scalar) = expr.ty.scalar() {
                convert(&mut self.run.stack[end..end + size], self.run.module[arg].ty, scalar);
            }
            end += size;
        }
        let (below, given) = self.run.stack[..end].split_at_mut(top);
        let result = &mut below[at..];
        let first = self.run.module[expr.args[0]].ty;
        let rows = expr.ty.shape().1;
        if expr.ty.is_matrix() && (first.is_matrix() || given.len() == 1) {
            let (given_columns, given_rows) = first.shape();
            for (index, part) in result.iter_mut().enumerate() {
                let column = index / rows;
                let row = index % rows;
                *part = match given {
                    [diagonal] if column == row => *diagonal,
                    [_, _, ..] if column < given_columns && row < given_rows => given[column * given_rows + row],
                    _ => [f32::from(column == row); LANES],
                };
            }
        } else if let [only] = given {
            result.fill(*only);
        } else {
            copy(result, given.get(..result.len()).ok_or(EvalError)?);
        }
        Ok(())
    }

    fn call(&mut self, id: FunctionId, args: &[ExprId], mask: Mask, at: usize, top: usize) -> Result<(), EvalError> {
        let module = self.run.module;
        let function = &module[id];
        let is_read = |id: VariableId| matches!(module[id].storage, Storage::Parameter { copied_in: true, .. });
        let is_written = |id: VariableId| matches!(module[id].storage, Storage::Parameter { copied_out: true, .. });
        let pairs = || function.parameters.iter().copied().zip(args.iter().copied());
        // All are evaluated before any is passed, since one may call this same function.
        let mut next = top;
        for (_, arg) in pairs().filter(|(parameter, _)| is_read(*parameter)) {
            next += self.evaluate(arg, mask, next)?;
        }
        next = top;
        for (parameter, _) in pairs() {
            if !is_read(parameter) {
                self.declare(parameter, None, &function.span, mask, top)?;
                continue;
            }
            let slot = module[parameter].slot;
            let size = module.size(module[parameter].ty);
            copy(&mut self.run.memory[slot..slot + size], &self.run.stack[next..next + size]);
            self.hooks.stored(parameter, &module[parameter].span, mask, &self.run.memory[slot..slot + size]);
            next += size;
        }

        self.run.stack[at..top].fill([0.0; LANES]);
        let outer = (std::mem::replace(&mut self.result_at, at), std::mem::take(&mut self.returned));
        let fell_through = self.execute(function.body.ok_or(EvalError)?, mask, top)?;
        (self.result_at, self.returned) = outer;
        if fell_through != 0 && at != top {
            let result = &mut self.run.stack[at..top];
            result.iter_mut().for_each(|part| copy_masked(part, &[0.0; LANES], fell_through));
            self.hooks.undefined(Undefined::NoReturn, &function.span, fell_through, result);
        }

        for (parameter, arg) in pairs().filter(|(parameter, _)| is_written(*parameter)) {
            let size = module.size(module[parameter].ty);
            self.enter(size, top)?;
            self.depth -= 1;
            let own = Slots { variable: parameter, first: module[parameter].slot, offsets: None, swizzle: None };
            self.load(&own, &module[parameter].span, mask, top, size);
            let slots = self.locate_writable(arg, mask, top + size)?;
            self.store(&slots, &module[arg].span, mask, top, size);
        }
        Ok(())
    }

    /// No compiler lets a shader write its inputs, but a mend might, and later runs count on them.
    fn locate_writable(&mut self, id: ExprId, mask: Mask, top: usize) -> Result<Slots, EvalError> {
        let module = self.run.module;
        let is_writable = |slots: &Slots| !matches!(module[slots.variable].storage, Storage::Uniform | Storage::Input);
        self.locate(id, mask, top)?.filter(is_writable).ok_or(EvalError)
    }

    /// `None` if the expression is no part of a variable.
    #[inline]
    fn locate(&mut self, id: ExprId, mask: Mask, top: usize) -> Result<Option<Slots>, EvalError> {
        match self.run.module[id].kind {
            ExprKind::Variable(variable) => {
                Ok(Some(Slots { variable, first: self.run.module[variable].slot, offsets: None, swizzle: None }))
            }
            ExprKind::Member(_) | ExprKind::Swizzle(_) | ExprKind::Element => self.locate_part(id, mask, top),
            _ => Ok(None),
        }
    }

    fn locate_part(&mut self, id: ExprId, mask: Mask, top: usize) -> Result<Option<Slots>, EvalError> {
        let module = self.run.module;
        let expr = &module[id];
        let whole = module[id].args[0];
        let Some(mut slots) = self.locate(whole, mask, top)? else { return Ok(None) };
        match expr.kind {
            ExprKind::Member(index) => slots.first += module.types.members(module[whole].ty)[index].offset,
            ExprKind::Swizzle(picks) => {
                slots.swizzle = Some(slots.swizzle.map_or(picks, |outer| picks.map(|pick| outer[usize::from(pick)])))
            }
            _ if slots.swizzle.is_some() => return Ok(None),
            _ => {
                let offsets = self.element_offsets(expr, mask, top)?;
                let before = slots.offsets.unwrap_or_default();
                let first = offsets[lanes_of(mask).next().unwrap_or(0)];
                if lanes_of(mask).all(|lane| offsets[lane] == first) {
                    slots.first += usize::from(first);
                } else {
                    slots.offsets = Some(std::array::from_fn(|lane| before[lane] + offsets[lane]));
                }
            }
        }
        Ok(Some(slots))
    }

    /// An index out of range is clamped.
    fn element_offsets(&mut self, expr: &Expr, mask: Mask, top: usize) -> Result<[u16; LANES], EvalError> {
        let module = self.run.module;
        let (element, count) = module.types.elements(module[expr.args[0]].ty).ok_or(EvalError)?;
        self.evaluate(expr.args[1], mask, top)?;
        let indices: Lanes = self.run.stack[top];
        let size = module.size(element);
        if W::TRACKS_UNDEFINED {
            let outside: Mask = mask & super::mask_where(|lane| !(0.0..count as f32).contains(&indices[lane]));
            if outside != 0 {
                self.hooks.undefined(Undefined::IndexOutOfRange, &expr.span, outside, &mut []);
            }
        }
        Ok(std::array::from_fn(|lane| ((indices[lane] as u16).min(count as u16 - 1)) * size as u16))
    }

    /// A part of a value that lies in no variable.
    fn pick(&mut self, expr: &Expr, mask: Mask, at: usize, size: usize) -> Result<(), EvalError> {
        let module = self.run.module;
        let whole = at + size;
        let end = whole + self.evaluate(expr.args[0], mask, whole)?;
        let offsets = match expr.kind {
            ExprKind::Member(index) => [module.types.members(module[expr.args[0]].ty)[index].offset as u16; LANES],
            ExprKind::Element => self.element_offsets(expr, mask, end)?,
            _ => [0; LANES],
        };
        for component in 0..size {
            let from =
                whole + if let ExprKind::Swizzle(picks) = expr.kind { picks[component].into() } else { component };
            self.run.stack[at + component] =
                std::array::from_fn(|lane| self.run.stack[from + usize::from(offsets[lane])][lane]);
        }
        Ok(())
    }

    #[inline]
    fn load(&mut self, slots: &Slots, span: &Span, mask: Mask, at: usize, size: usize) {
        let mut unset: Mask = 0;
        for component in 0..size {
            let slot = slots.slot(component);
            let slot_at = |lane: usize| slot + slots.offsets.map_or(0, |offsets| offsets[lane].into());
            self.run.stack[at + component] = match slots.offsets {
                None => self.run.memory[slot],
                Some(_) => std::array::from_fn(|lane| self.run.memory[slot_at(lane)][lane]),
            };
            if W::TRACKS_UNDEFINED {
                unset |= mask & mask_where(|lane| self.unset[slot_at(lane)] >> lane & 1 != 0);
            }
        }
        if unset != 0 {
            self.hooks.undefined(Undefined::Unset(slots.variable), span, unset, &mut self.run.stack[at..at + size]);
        }
    }

    fn store(&mut self, slots: &Slots, span: &Span, mask: Mask, from: usize, size: usize) {
        for component in 0..size {
            let slot: usize = slots.slot(component);
            let value: &Lanes = &self.run.stack[from + component];
            let mut write = |slot: usize, mask: Mask| {
                copy_masked(&mut self.run.memory[slot], value, mask);
                if W::TRACKS_UNDEFINED {
                    self.unset[slot] &= !mask;
                }
            };
            match slots.offsets {
                None => write(slot, mask),
                Some(offsets) => lanes_of(mask).for_each(|lane| write(slot + usize::from(offsets[lane]), 1 << lane)),
            }
        }
        let variable = &self.run.module[slots.variable];
        let whole = &self.run.memory[variable.slot..][..self.run.module.size(variable.ty)];
        self.hooks.stored(slots.variable, span, mask, whole);
    }
}
