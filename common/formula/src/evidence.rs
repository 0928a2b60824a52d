//! Finds the mistakes whose pictures hide some of their work, so that a shader without that work draws the same.
//!
//! A spotlight that shines backwards lights nothing, just like one that was never written.

use std::collections::BTreeMap;

use exercise::Evidence;
use glsl::eval::{EvalError, Lanes};
use glsl::{Parsed, Stage};

use crate::Formula;
use crate::quantity::Role;
use crate::sample::agreement::AGREEMENT_FUEL;
use crate::sample::runner::{Batch, Runner};
use crate::sample::sheet::Outputs;
use crate::survey::{SURVEYED_SHEETS, Survey};

/// A uniform is scaled and shifted by each in turn, to see whether the picture follows it.
const NUDGES: [(f32, f32); 2] = [(0.5, 0.1), (1.5, 0.3)];

/// One uniform without effect is one factor, which is a slip of its own and no missing work.
const FEWEST_UNSEEN: usize = 2;

/// What a shader must show, beyond its colours, to be taken for this form of a mistake. `None` if they suffice.
pub fn needed(formula: &Formula, form: &Parsed) -> Option<Evidence> {
    work_out(formula, form).ok().filter(|evidence| !evidence.unseen.is_empty())
}

/// Whether a program reads the uniforms that the evidence asks for.
pub fn reads_what_is_unseen(formula: &Formula, parsed: &Parsed, evidence: &Evidence) -> bool {
    let (read, aliases) = (read_uniforms(parsed), &formula.scenery.pass(0).aliases);
    evidence.unseen.iter().all(|name| read.iter().any(|own| aliases.meaning(own) == aliases.meaning(name)))
}

/// The uniforms that the picture rests on, going by the code, with `[]` for any index.
pub fn read_uniforms(parsed: &Parsed) -> Vec<String> {
    let module = &parsed.module;
    module.expr_ids().filter(|id| parsed.live[id.0]).filter_map(|id| module.uniform_path(id)).collect()
}

fn work_out(formula: &Formula, parsed: &Parsed) -> Result<Evidence, EvalError> {
    let (module, sheets) = (&parsed.module, &formula.sheets);
    let mut runner = Runner::new(&formula.scenery, parsed, AGREEMENT_FUEL)?;
    let mut batches: Vec<Batch> = sheets.iter().map(|sheet| runner.load(module, &sheet.points)).collect();
    let mut drawn: Vec<Outputs> = Vec::new();
    for (sheet, batch) in sheets.iter().zip(&mut batches) {
        runner.run(module, sheet, batch, Stage::Vertex, &mut ())?;
        drawn.push(batch.outputs);
    }

    let read = read_uniforms(parsed);
    let is_input =
        |name: &str| formula.quantities.iter().any(|q| q.role == Role::Input && q.name.as_deref() == Some(name));
    let mut slots: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    // Both stages may declare one uniform.
    for leaf in
        runner.uniforms.iter().filter(|leaf| leaf.ty.is_float() && read.contains(&leaf.name) && is_input(&leaf.name))
    {
        slots.entry(leaf.name.clone()).or_default().extend(leaf.slot..leaf.slot + leaf.ty.width());
    }
    let mut unseen: Vec<String> = Vec::new();
    'uniforms: for (name, slots) in slots {
        for ((sheet, batch), drawn) in sheets.iter().zip(&mut batches).zip(&drawn) {
            let kept: Vec<Lanes> = slots.iter().map(|&slot| batch.memory[slot]).collect();
            for (scale, shift) in NUDGES {
                slots.iter().for_each(|&slot| batch.memory[slot] = batch.memory[slot].map(|x| x * scale + shift));
                runner.run(module, sheet, batch, Stage::Vertex, &mut ())?;
                slots.iter().zip(&kept).for_each(|(&slot, value)| batch.memory[slot] = *value);
                if batch.outputs.differing(drawn) & sheet.mask() != 0 {
                    continue 'uniforms;
                }
            }
        }
        unseen.push(name);
    }
    if unseen.len() < FEWEST_UNSEEN {
        return Ok(Evidence::default());
    }
    let survey = Survey::of(
        module,
        &formula.quantities,
        &mut runner,
        sheets.iter().zip(&mut batches).take(SURVEYED_SHEETS).collect(),
        0,
    )?;
    let undone = (0..formula.quantities.len()).filter(|&index| !survey.done.contains(index));
    let lacks = undone.filter(|&index| formula.quantities[index].step_name().is_some()).min();
    Ok(Evidence { program: formula.program.clone(), unseen, lacks })
}
