//! Which expressions only compute a value, and from which variables.

use glsl::ir::{ExprId, ExprKind, FunctionId, Module, StatementId, StatementKind, Storage, VariableId};

/// What evaluating some code does, beside giving a value.
#[derive(Clone, Default)]
pub(super) struct Effects {
    /// Uniforms are left out, since no run changes them.
    pub reads: Vec<VariableId>,
    writes: Vec<VariableId>,
    /// It discards, or looks at neighbouring pixels.
    reaches_out: bool,
}

pub(super) struct Purity<'a> {
    module: &'a Module,
    has_mipmaps: bool,
    exprs: Vec<Option<Effects>>,
    functions: Vec<Option<FunctionBody>>,
    /// By expression: those that evaluate it, as an operand or as a line of the function that they call.
    pub containers: Vec<Vec<ExprId>>,
}

#[derive(Clone, Default)]
struct FunctionBody {
    /// Without those on its own variables.
    effects: Effects,
    exprs: Vec<ExprId>,
    locals: Vec<VariableId>,
}

impl Effects {
    pub(super) fn is_pure(&self) -> bool {
        self.writes.is_empty() && !self.reaches_out
    }

    fn add(&mut self, other: &Self) {
        for (ours, theirs) in [(&mut self.reads, &other.reads), (&mut self.writes, &other.writes)] {
            ours.extend(theirs);
            ours.sort_unstable();
            ours.dedup();
        }
        self.reaches_out |= other.reaches_out;
    }
}

impl<'a> Purity<'a> {
    pub(super) fn new(module: &'a Module, has_mipmaps: bool) -> Self {
        Self {
            module,
            has_mipmaps,
            exprs: vec![None; module.exprs.len()],
            functions: vec![None; module.functions.len()],
            containers: vec![Vec::new(); module.exprs.len()],
        }
    }

    pub(super) fn of(&mut self, id: ExprId) -> Effects {
        if let Some(known) = &self.exprs[id.0] {
            return known.clone();
        }
        let module: &Module = self.module;
        let args: &[ExprId] = &module[id].args;
        let mut effects = Effects::default();
        match module[id].kind {
            ExprKind::Variable(variable) if module[variable].storage != Storage::Uniform => {
                effects.reads.push(variable)
            }
            ExprKind::Assign { .. } => effects.writes.extend(module.root_variable(args[0])),
            ExprKind::Op(op) => effects.reaches_out = op.is_derivative() || (self.has_mipmaps && op.lookup().is_some()),
            ExprKind::Call(function) => {
                let body: FunctionBody = self.body(function);
                effects = body.effects;
                body.exprs.iter().for_each(|inner| self.containers[inner.0].push(id));
                for (&parameter, &arg) in module[function].parameters.iter().zip(args) {
                    if matches!(module[parameter].storage, Storage::Parameter { copied_out: true, .. }) {
                        effects.writes.extend(module.root_variable(arg));
                    }
                }
            }
            _ => {}
        }
        for &arg in args {
            self.containers[arg.0].push(id);
            effects.add(&self.of(arg));
        }
        self.exprs[id.0].insert(effects).clone()
    }

    fn body(&mut self, id: FunctionId) -> FunctionBody {
        if let Some(known) = &self.functions[id.0] {
            return known.clone();
        }
        // A fix may make a function call itself, and then finds this.
        let effects = Effects { reaches_out: true, ..Effects::default() };
        self.functions[id.0] = Some(FunctionBody { effects, ..FunctionBody::default() });

        let mut body = FunctionBody { locals: self.module[id].parameters.clone(), ..FunctionBody::default() };
        if let Some(statement) = self.module[id].body {
            self.gather(statement, &mut body);
        }
        body.effects.reads.retain(|variable| !body.locals.contains(variable));
        body.effects.writes.retain(|variable| !body.locals.contains(variable));
        self.functions[id.0].insert(body).clone()
    }

    fn gather(&mut self, id: StatementId, body: &mut FunctionBody) {
        let kind: &StatementKind = &self.module[id].kind;
        match *kind {
            StatementKind::Declare(variable, _) => body.locals.push(variable),
            StatementKind::Discard => body.effects.reaches_out = true,
            _ => {}
        }
        for expr in kind.exprs() {
            body.exprs.push(expr);
            body.effects.add(&self.of(expr));
        }
        for child in kind.children() {
            self.gather(child, body);
        }
    }
}
