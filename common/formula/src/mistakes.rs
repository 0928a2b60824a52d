//! What each listed mistake gives at a formula's points. A fault is named by the mistake that gives the same.

use std::sync::OnceLock;

use exercise::Evidence;
use glsl::eval::Mask;
use glsl::ir::{ExprId, ExprKind};
use glsl::{Parsed, Shader, Stage, Stages};

use super::quantity::{QuantitySet, Role};
use super::table::input_name;
use super::wrong_step::WrongStep;
use super::{Formula, evidence};
use crate::sample::agreement::AGREEMENT_FUEL;
use crate::sample::bench::STRAY_POINTS;
use crate::sample::runner::Runner;
use crate::sample::sheet::{Outputs, count};

/// One form of a mistake. In a course it is parsed and run only when it is needed, and a hand-out has only its results.
pub struct ListedMistake {
    pub id: String,
    source: Option<Stages>,
    shader: OnceLock<Option<Shader>>,
    /// By sheet.
    outputs: Vec<OnceLock<Option<Box<Outputs>>>>,
    evidence: OnceLock<Option<Evidence>>,
    left_out: OnceLock<LeftOut>,
    wrong_step: OnceLock<Option<WrongStep>>,
}

/// What the solution's picture rests on, and a mistake's does not.
#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    pub inputs: QuantitySet,
    /// Several operations, where one would be a slip.
    pub has_operations: bool,
}

/// The formula's inputs that some of a program's expressions name.
pub fn inputs_read(formula: &Formula, parsed: &Parsed, counts: impl Fn(ExprId) -> bool) -> QuantitySet {
    let (module, aliases) = (&parsed.module, &formula.scenery.pass(0).aliases);
    let names = module.expr_ids().filter(|&id| counts(id)).filter_map(|id| input_name(module, id));
    let names: Vec<String> = names.map(|name| aliases.meaning(&name).into_owned()).collect();
    QuantitySet::of(&formula.quantities, |quantity| {
        quantity.role == Role::Input && quantity.name.as_ref().is_some_and(|name| names.contains(name))
    })
}

/// How many operations the picture rests on.
pub fn operations_in(parsed: &Parsed) -> usize {
    parsed
        .module
        .expr_ids()
        .filter(|&id| parsed.live[id.0] && matches!(parsed.module[id].kind, ExprKind::Op(_)))
        .count()
}

impl ListedMistake {
    pub fn of_source(id: &str, source: &Stages, sheets: usize) -> Self {
        let outputs = (0..sheets).map(|_| OnceLock::new()).collect();
        Self {
            id: id.to_owned(),
            source: Some(source.clone()),
            shader: OnceLock::new(),
            outputs,
            evidence: OnceLock::new(),
            left_out: OnceLock::new(),
            wrong_step: OnceLock::new(),
        }
    }

    pub fn baked(
        id: String,
        outputs: Vec<Outputs>,
        evidence: Option<Evidence>,
        left_out: LeftOut,
        wrong_step: Option<WrongStep>,
    ) -> Self {
        let outputs = outputs.into_iter().map(|sheet| Some(Box::new(sheet)).into()).collect();
        Self {
            id,
            source: None,
            shader: OnceLock::new(),
            outputs,
            evidence: evidence.into(),
            left_out: left_out.into(),
            wrong_step: wrong_step.into(),
        }
    }

    /// `None` if the evaluator cannot follow it.
    pub fn outputs(&self, formula: &Formula, index: usize) -> Option<&Outputs> {
        let run = || {
            let (parsed, sheet) = (self.parsed()?, &formula.sheets[index]);
            let mut runner = Runner::new(&formula.scenery, parsed, AGREEMENT_FUEL).ok()?;
            let mut batch = runner.load(&parsed.module, &sheet.points);
            runner.run(&parsed.module, sheet, &mut batch, Stage::Vertex, &mut ()).ok()?;
            Some(Box::new(batch.outputs))
        };
        self.outputs.get(index)?.get_or_init(run).as_deref()
    }

    pub fn all_outputs(&self, formula: &Formula) -> Option<Vec<Outputs>> {
        (0..formula.sheets.len()).map(|index| self.outputs(formula, index).copied()).collect()
    }

    /// What a shader must show beyond its colours. `None` if they suffice.
    pub fn evidence(&self, formula: &Formula) -> Option<&Evidence> {
        self.evidence.get_or_init(|| evidence::needed(formula, self.parsed()?)).as_ref()
    }

    pub fn left_out(&self, formula: &Formula) -> &LeftOut {
        let of_form = |parsed: &Parsed| LeftOut {
            inputs: formula.with_role(Role::Input) - inputs_read(formula, parsed, |id| parsed.live[id.0]),
            has_operations: operations_in(parsed) + 2 <= formula.operations,
        };
        self.left_out.get_or_init(|| self.parsed().map(of_form).unwrap_or_default())
    }

    pub fn wrong_step(&self, formula: &Formula) -> Option<&WrongStep> {
        self.wrong_step.get_or_init(|| WrongStep::first_in(formula, self.shader()?)).as_ref()
    }

    /// Those that it gives for a step. A hand-out does not have them.
    pub fn values_of(&self, formula: &Formula, quantity: usize) -> Option<WrongStep> {
        WrongStep::at(formula, self.shader()?, formula.steps.iter().find(|step| step.values.contains(quantity))?)
    }

    fn parsed(&self) -> Option<&Parsed> {
        self.shader()?.parsed.as_ref().ok()
    }

    fn shader(&self) -> Option<&Shader> {
        self.shader.get_or_init(|| Shader::new(self.source.as_ref()?).ok()).as_ref()
    }
}

impl Formula {
    /// The mistakes that give these outputs, the closest first. Only the points in `known` are compared.
    pub fn mistakes_like(&self, outputs: &[Outputs], known: &[Mask]) -> Vec<&ListedMistake> {
        let wrong: Vec<Mask> =
            (0..self.sheets.len()).map(|at| outputs[at].differing(&self.sheets[at].goal) & known[at]).collect();
        if count(&wrong) <= STRAY_POINTS {
            return Vec::new();
        }
        let allowed: usize = STRAY_POINTS.min(count(&wrong) / 8);
        // The sheet with the most wrong points rules out nearly all.
        let mut order: Vec<usize> = (0..self.sheets.len()).collect();
        order.sort_by_key(|&at| std::cmp::Reverse(wrong[at].count_ones()));
        let distance = |mistake: &ListedMistake| {
            let mut differing: usize = 0;
            let mut gap: f32 = 0.0;
            for &at in &order {
                let theirs: &Outputs = mistake.outputs(self, at)?;
                differing += (outputs[at].differing(theirs) & known[at]).count_ones() as usize;
                gap += glsl::eval::lanes_of(known[at]).map(|lane| outputs[at].colour_gaps(theirs)[lane]).sum::<f32>();
                if differing > allowed {
                    return None;
                }
            }
            Some((differing, gap))
        };
        let mut alike: Vec<_> =
            self.mistakes.iter().filter_map(|mistake| Some((distance(mistake)?, mistake))).collect();
        alike.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        alike.into_iter().map(|(_, mistake)| mistake).collect()
    }

    pub fn all_points(&self) -> Vec<Mask> {
        self.sheets.iter().map(|sheet| sheet.mask()).collect()
    }

    /// Whether the points show that the mistake is wrong, and that it is no other mistake.
    pub fn tells_apart(&self, mistake: &ListedMistake) -> bool {
        let Some(outputs) = mistake.all_outputs(self) else { return false };
        let alike: Vec<&ListedMistake> = self.mistakes_like(&outputs, &self.all_points());
        !alike.is_empty() && alike.iter().all(|other| other.id == mistake.id)
    }
}
