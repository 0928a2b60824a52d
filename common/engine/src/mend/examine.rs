//! Examines one shader that the driver has drawn: its warnings, its steps and, if it is wrong, its mends.

use serde::{Deserialize, Serialize};

use super::agreement::{Agreement, Samples};
use super::attempt::Attempt;
use super::change::Mend;
use super::evidence::{evidence_for, read_uniforms};
use super::finding::Finding;
use super::formula::{Formula, FormulaSource};
use super::quantities::{Role, members};
use super::search::{Outcome, Search};
use super::wording::Words;
use super::{spelling, warnings};
use crate::exercise::Evidence;
use crate::glsl::tree::ExprKind;
use crate::glsl::{GivenLines, Shader, Sources};

/// The most mends, and the most steps of the evaluator, for a shader.
const SEARCH: (usize, u64) = (4, 8_000_000);
/// A named mistake has its message and its credit already, and lacks only its line.
const SEARCH_IF_NAMED: (usize, u64) = (2, 3_000_000);

#[derive(Clone, Serialize, Deserialize)]
pub struct Inquiry {
    pub sources: Sources,
    pub starter: Sources,
    pub formula: FormulaSource,
    pub purpose: Purpose,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Purpose {
    /// The pictures are right.
    Warnings,
    /// They are wrong, and may be those of a named mistake.
    Mends { samples: Samples, suspect: Option<Suspect> },
}

/// The form of a mistake that draws what the shader draws.
#[derive(Clone, Serialize, Deserialize)]
pub enum Suspect {
    Shader(Sources),
    Baked(Option<Evidence>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Examination {
    /// Misspelt uniforms, then the other slips, then the warnings.
    pub findings: Vec<Finding>,
    /// How many of the findings are misspelt uniforms.
    pub misspelt: usize,
    /// `None` unless the slips are all that is wrong.
    pub repair: Option<Repair>,
    /// Empty if the evaluator cannot follow the shader.
    pub steps: Vec<Step>,
    /// The uniforms whose part in the formula is right, whether or not the shader reads them.
    pub settled_uniforms: Vec<String>,
    /// The suspect's pictures need none of some work, and the shader does not show that work.
    pub is_suspect_cleared: bool,
}

/// What it takes to make a shader right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub mends: usize,
    /// The operations of the formula that the mends bring in, and that the student has nowhere.
    pub supplied: u32,
}

/// A named value of the formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    /// Whether it, or a later value that rests on it, turns up in the shader.
    pub is_done: bool,
}

pub fn examine(formula: &Formula, shader: &Shader, inquiry: &Inquiry) -> Examination {
    let mut examination = match &inquiry.purpose {
        Purpose::Warnings => Examination {
            findings: shader.parsed.as_ref().map(|parsed| warnings::seen(formula, parsed)).unwrap_or_default(),
            steps: steps(formula, |_| true),
            ..Examination::default()
        },
        Purpose::Mends { samples, suspect } => {
            let evidence = suspect.as_ref().and_then(|suspect| match suspect {
                Suspect::Shader(form) => evidence_for(formula, form),
                Suspect::Baked(evidence) => evidence.clone(),
            });
            let limits = if suspect.is_some() && evidence.is_none() { SEARCH_IF_NAMED } else { SEARCH };
            let given = GivenLines::new(&shader.code(), &inquiry.starter, &formula.stubs);
            let case = Case { formula, shader, given: &given, evidence: evidence.as_ref() };
            case.mend(samples, limits).unwrap_or_else(|| Examination {
                is_suspect_cleared: !case.reads_what_is_unseen(),
                ..Examination::default()
            })
        }
    };
    examination.findings.extend(warnings::certain(shader));
    examination
}

struct Case<'a> {
    formula: &'a Formula,
    shader: &'a Shader,
    given: &'a GivenLines,
    evidence: Option<&'a Evidence>,
}

impl Case<'_> {
    /// `None` if the evaluator cannot follow the shader, or disagrees with the driver about it.
    fn mend(&self, samples: &Samples, (deepest, budget): (usize, u64)) -> Option<Examination> {
        let (formula, written) = (self.formula, self.shader.parsed.as_ref().ok()?);
        Agreement::of(formula, written, samples).filter(Agreement::is_close)?;
        let respelt = spelling::respell(written, &formula.scenery.frames[0]);
        let (parsed, mut findings) =
            respelt.as_ref().map_or((written, Vec::new()), |r| (&r.parsed, r.findings.clone()));
        let misspelt = findings.len();
        let outcome = Search::new(formula, parsed, self.given, budget).ok()?.run(deepest).ok()?;
        let Outcome { unmended, is_nearly_right, complete, furthest } = &outcome;

        let is_right_as_respelt = misspelt > 0 && *is_nearly_right;
        let complete = complete.as_ref().or(is_right_as_respelt.then_some(unmended));
        let complete = complete.filter(|attempt| self.builds_on_own_work(unmended, attempt));
        let explained = complete.or(furthest.as_ref());
        if let Some(mended) = explained {
            let words = Words { formula, shader: self.shader, before: unmended, after: mended };
            findings.extend(words.findings());
        }
        // What a slip has caused is gone once it is mended.
        let mut warnings = warnings::seen(formula, parsed);
        if let Some(mended) = explained.filter(|_| !warnings.is_empty()) {
            let remaining = warnings::seen(formula, &mended.parsed);
            warnings.retain(|warning| remaining.contains(warning));
        }
        findings.extend(warnings);

        let repair =
            complete.map(|attempt| Repair { mends: attempt.mends.len() + misspelt, supplied: attempt.supplied() });
        let done = unmended.survey.done;
        let inputs =
            members(done).map(|index| &formula.quantities[index]).filter(|quantity| quantity.role == Role::Input);
        let shows_the_work = |evidence: &Evidence| {
            let lacks_the_same = evidence.lacks.is_none_or(|index| members(done).all(|other| other != index));
            self.reads_what_is_unseen() && lacks_the_same && repair.is_some_and(|repair| repair.mends == 1)
        };
        Some(Examination {
            findings,
            misspelt,
            repair,
            // With no wrong sample to go by, a step that does not turn up may just be written another way.
            steps: if *is_nearly_right { Vec::new() } else { steps(formula, |index| done >> index & 1 != 0) },
            settled_uniforms: inputs.filter_map(|quantity| quantity.name.clone()).collect(),
            is_suspect_cleared: self.evidence.is_some_and(|evidence| misspelt > 0 || !shows_the_work(evidence)),
        })
    }

    /// Mends that write more than the student did are no repair, but the answer.
    fn builds_on_own_work(&self, unmended: &Attempt, mended: &Attempt) -> bool {
        let module = &unmended.parsed.module;
        let is_given = |index: usize| self.formula.quantities[index].is_given;
        let own = module.expr_ids().filter(|&id| {
            let is_kept = mended.parsed.live[id.0] && !self.given.has(&module[id].place);
            let is_work = matches!(module[id].kind, ExprKind::Op(_) | ExprKind::Select);
            is_kept && is_work && !members(unmended.survey.matches[id.0]).any(is_given)
        });
        let added: u32 = mended.mends.iter().map(|mend: &Mend| mend.added).sum();
        own.count() as u32 > added
    }

    fn reads_what_is_unseen(&self) -> bool {
        let mut unseen = self.evidence.iter().flat_map(|evidence| &evidence.unseen);
        match &self.shader.parsed {
            Ok(parsed) => {
                let read = read_uniforms(parsed);
                unseen.all(|name| read.contains(name))
            }
            Err(_) => unseen.all(|name| self.shader.reads_uniform(name)),
        }
    }
}

fn steps(formula: &Formula, is_done: impl Fn(usize) -> bool) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (index, quantity) in formula.quantities.iter().enumerate().filter(|(_, quantity)| !quantity.is_given) {
        let Some(name) = quantity.step_name() else { continue };
        match steps.iter_mut().find(|step| step.name == name) {
            Some(known) => known.is_done |= is_done(index),
            None => steps.push(Step { name: name.to_owned(), is_done: is_done(index) }),
        }
    }
    steps
}
