//! One program's formula as numbers: sample points, and every value that the solution computes at them.
//! It holds no code, so a hand-out can carry it. `sample` runs any program at those points, and `survey` finds the
//! formula's values among that program's own.
#![deny(clippy::disallowed_methods)]

pub mod all;
pub mod evidence;
mod given;
pub mod glance;
pub mod mistakes;
pub mod parts;
mod points;
pub mod quantity;
pub mod recording;
pub mod sample;
pub mod steps;
mod stored;
pub mod survey;
pub mod table;
pub mod wrong_step;

use exercise::{StepName, WorkedSolution};
use glsl::{Shader, Stage};

use crate::sample::runner::Runner;
use crate::sample::scenery::Scenery;
use crate::sample::sheet::Sheet;
pub use given::{GivenFunctions, GivenLines};
use mistakes::ListedMistake;
use parts::Parts;
use quantity::{Quantity, QuantitySet, Role};
use steps::FormulaStep;

/// Far more than any lighting model takes.
const SOLUTION_FUEL: u64 = 400_000_000;

pub struct Formula {
    pub program: String,
    pub scenery: Scenery,
    /// Each has points of many cases, so that the first few sheets stand for all.
    pub sheets: Vec<Sheet>,
    /// Points that lie on vertices. An older hand-out has none.
    pub corner_sheets: Vec<Sheet>,
    /// Each stands after those that it rests on.
    pub quantities: Vec<Quantity>,
    pub steps: Vec<FormulaStep>,
    /// The starter's lines that are there to be replaced.
    pub stubs: Vec<String>,
    pub mistakes: Vec<ListedMistake>,
    pub parts: Parts,
    /// The fuel that the solution takes on its first sheet. An older hand-out has 0.
    pub fuel_a_sheet: u64,
    /// How many operations the solution's picture rests on, and where its steps stand. A hand-out has no need of them.
    pub operations: usize,
    pub step_names: Vec<StepName>,
}

impl Formula {
    /// `None` if the evaluator cannot follow the solution.
    pub fn of(program: &str, worked: &WorkedSolution, scenery: Scenery) -> Option<Self> {
        let (solution, starter) = (worked.solution.program(program), worked.starter.program(program));
        let names: Vec<StepName> = worked.steps.iter().filter(|step| step.file.program == program).cloned().collect();
        let shader = Shader::new(solution).ok()?;
        let parsed = shader.parsed.as_ref().ok()?;
        let mut runner = Runner::new(&scenery, parsed, SOLUTION_FUEL).ok()?;
        let points = points::choose(&mut runner, &parsed.module, &worked.extra_pixels)
            .ok()
            .filter(|points| !points.is_empty())?;
        let mut sheets: Vec<Sheet> = Sheet::blank(&points);
        let count: usize = sheets.len();
        sheets.extend(Sheet::blank(&points::at_corners(&points)));
        let fuel_before: u64 = runner.fuel;
        let mut batch = runner.load(&parsed.module, &sheets[0].points);
        runner.run(&parsed.module, &sheets[0], &mut batch, Stage::Vertex, &mut ()).ok()?;
        let fuel_a_sheet: u64 = fuel_before - runner.fuel;
        let (quantities, spans) = table::record(&shader, parsed, starter, &names, &mut runner, &mut sheets).ok()?;
        let new_steps: Vec<String> = names.iter().filter(|step| step.is_new).map(|step| step.name.clone()).collect();
        let forms = worked.mistakes.iter().filter(|(_, form)| form.program(program) != solution);
        let formula = Self {
            parts: Parts::default(),
            fuel_a_sheet,
            program: program.to_owned(),
            scenery,
            corner_sheets: sheets.split_off(count),
            sheets,
            steps: steps::steps_of(&quantities, &new_steps),
            quantities,
            operations: mistakes::operations_in(parsed),
            step_names: names,
            stubs: GivenLines::stubs(solution, starter),
            mistakes: forms.map(|(id, form)| ListedMistake::of_source(id, form.program(program), count)).collect(),
        };
        Some(Self { parts: Parts::of(&formula, worked, &spans), ..formula })
    }

    pub fn has_step(&self, name: &str) -> bool {
        self.quantities.iter().any(|quantity| quantity.step_name() == Some(name))
    }

    pub fn with_role(&self, role: Role) -> QuantitySet {
        QuantitySet::of(&self.quantities, |quantity| quantity.role == role)
    }

    /// The quantities that have a step's name.
    pub fn named(&self) -> QuantitySet {
        QuantitySet::of(&self.quantities, |quantity| quantity.step_name().is_some())
    }

    /// The uniforms and attributes that some quantities rest on.
    pub fn inputs_of(&self, quantities: QuantitySet) -> QuantitySet {
        quantities.closure(&self.quantities) & self.with_role(Role::Input)
    }
}
