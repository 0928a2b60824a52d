//! An exercise's formula as numbers: sample points, and every value that the solution computes at them.
//! It holds no code, so a hand-out can carry it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::quantities::{self, Quantity};
use super::raster::Grid;
use super::runner::{Observer, Runner, Scenery};
use super::sheet::{Point, Sheet};
use crate::exercise::{Exercise, Frame, Worked};
use crate::files;
use crate::glsl::eval::{Lanes, Lost, Mask, Watch, lanes_of, saturate};
use crate::glsl::tree::{ExprId, ExprKind, Module};
use crate::glsl::{GivenLines, Shader, Stage};

const POINTS_A_CASE: usize = 96;
/// Each value's range in a case is cut into this many parts, and each part gets a point.
const BINS: usize = 8;
/// Far more than any lighting model takes.
const SOLUTION_STEPS: u64 = 400_000_000;
/// The first byte of a baked formula.
const VERSION: u8 = 1;

/// What a baked formula holds after its version, in postcard's format and zlib's.
type Stored = (Vec<Sheet>, Vec<Quantity>, Vec<String>);

pub struct Formula {
    pub(super) scenery: Scenery,
    /// Each has points of many cases, so that the first few sheets stand for all.
    pub(super) sheets: Vec<Sheet>,
    /// Each stands after those that it rests on.
    pub(super) quantities: Vec<Quantity>,
    /// The starter's lines that are there to be replaced.
    pub(super) stubs: Vec<String>,
}

/// What a worker makes a formula from.
#[derive(Clone, Serialize, Deserialize)]
pub struct FormulaSource {
    /// The same for the same formula.
    pub hash: blake3::Hash,
    frames: Vec<Arc<Frame>>,
    origin: Arc<FormulaOrigin>,
}

#[derive(Serialize, Deserialize)]
enum FormulaOrigin {
    Solution(Worked),
    Baked(PathBuf),
}

impl FormulaSource {
    /// `None` for a hand-out that was baked without one.
    pub fn of(exercise: &Exercise, frames: &[Arc<Frame>]) -> Option<Self> {
        let baked = exercise.key.baked_formula.clone().map(FormulaOrigin::Baked);
        let origin = Arc::new(baked.or_else(|| exercise.worked().ok().map(FormulaOrigin::Solution))?);
        Some(Self { hash: exercise.rubric_hash, frames: frames.to_vec(), origin })
    }

    pub fn formula(&self) -> Result<Option<Formula>> {
        match &*self.origin {
            FormulaOrigin::Solution(worked) => Formula::of(worked, &self.frames),
            FormulaOrigin::Baked(path) => Formula::open(path, &self.frames).map(Some),
        }
    }
}

impl Formula {
    /// `None` if the evaluator cannot follow the solution.
    pub fn of(worked: &Worked, frames: &[Arc<Frame>]) -> Result<Option<Self>> {
        let scenery = Scenery::new(frames)?;
        let Ok(shader) = Shader::new(&worked.solution) else { return Ok(None) };
        let Ok(parsed) = &shader.parsed else { return Ok(None) };
        let work_out = || -> Result<(Vec<Sheet>, Vec<Quantity>), Lost> {
            let mut runner = Runner::new(&scenery, parsed, SOLUTION_STEPS)?;
            let by_case = (0..frames.len()).map(|case| telling_points(&mut runner, &parsed.module, case));
            let by_case: Vec<Vec<Point>> = by_case.collect::<Result<_, Lost>>()?;
            let in_turn = (0..POINTS_A_CASE).flat_map(|turn| by_case.iter().filter_map(move |points| points.get(turn)));
            let mut sheets = Sheet::blank(&in_turn.copied().collect::<Vec<Point>>());
            let quantities = quantities::record(&shader, parsed, worked, &mut runner, &mut sheets)?;
            Ok((sheets, quantities))
        };
        let found = work_out().ok().filter(|(sheets, _)| !sheets.is_empty());
        let stubs = GivenLines::stubs(&worked.solution, &worked.starter);
        Ok(found.map(|(sheets, quantities)| Self { scenery, sheets, quantities, stubs }))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let numbers = postcard::to_stdvec(&(&self.sheets, &self.quantities, &self.stubs))?;
        Ok([vec![VERSION], miniz_oxide::deflate::compress_to_vec_zlib(&numbers, 6)].concat())
    }

    fn open(path: &Path, frames: &[Arc<Frame>]) -> Result<Self> {
        let (bytes, scenery) = (files::read(path)?, Scenery::new(frames)?);
        let read = || -> Result<Stored> {
            let (version, packed) = bytes.split_first().context("it is empty")?;
            ensure!(*version == VERSION, "it is of format version {version}, and this kit reads version {VERSION}");
            let numbers = miniz_oxide::inflate::decompress_to_vec_zlib(packed).map_err(|error| anyhow!("{error}"))?;
            let (sheets, quantities, stubs): Stored = postcard::from_bytes(&numbers)?;
            let mesh = |point: &Point| scenery.meshes.get(point.case)?.get(point.draw);
            let is_there = |point: &Point| mesh(point).is_some_and(|mesh| point.triangle < mesh.triangles.len());
            ensure!(sheets.iter().flat_map(|sheet| &sheet.points).all(is_there), "it was baked for other cases");
            Ok((sheets, quantities, stubs))
        };
        let (sheets, quantities, stubs) =
            read().with_context(|| format!("{} is damaged: copy it again from the hand-out", path.display()))?;
        Ok(Self { scenery, sheets, quantities, stubs })
    }

    /// The names that the solution gives its steps, in order.
    pub fn step_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for name in self.quantities.iter().filter_map(Quantity::step_name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

/// Points at which the solution's values run through their whole ranges: the highlight, each band, each side of an edge.
fn telling_points(runner: &mut Runner<'_>, module: &Module, case: usize) -> Result<Vec<Point>, Lost> {
    let mut points: Vec<Point> = Grid::SCATTERED.nearest_points(runner, module, case)?.into_iter().flatten().collect();
    points.sort_by_key(|point| (Grid::SCATTERED.index_of(point.pixel) as u32).wrapping_mul(0x9e37_79b9));
    let mut features = Features { module, first_point: 0, columns: vec![Vec::new(); module.exprs.len() + 3] };
    for sheet in Sheet::blank(&points) {
        let mut batch = runner.load(module, &sheet.points);
        runner.run(module, &sheet, &mut batch, Stage::Vertex, &mut features)?;
        for (channel, colour) in batch.outputs.colour.iter().enumerate() {
            features.note(module.exprs.len() + channel, sheet.mask(), &colour.map(saturate));
        }
        features.first_point += sheet.points.len();
    }

    let mut is_chosen = vec![false; points.len()];
    let mut chosen: usize = 0;
    // The colours first, then from the last step back.
    for column in features.columns.iter().rev() {
        let (low, high) = column.iter().fold((f32::MAX, f32::MIN), |(low, high), (_, x)| (low.min(*x), high.max(*x)));
        let mut bins: HashMap<usize, usize> = HashMap::new();
        for &(point, value) in column {
            let taken = bins.entry(((value - low) / (high - low) * BINS as f32) as usize).or_insert(point);
            *taken = if is_chosen[point] { point } else { *taken };
        }
        for point in (0..=BINS).filter_map(|bin| bins.get(&bin)) {
            if chosen < POINTS_A_CASE * 2 / 3 && !std::mem::replace(&mut is_chosen[*point], true) {
                chosen += 1;
            }
        }
    }
    is_chosen.iter_mut().filter(|is_chosen| !**is_chosen).take(POINTS_A_CASE - chosen).for_each(|slot| *slot = true);
    Ok(points.into_iter().zip(is_chosen).filter(|(_, is_chosen)| *is_chosen).map(|(point, _)| point).collect())
}

/// By expression: each point with the scalar that an operation gave there.
struct Features<'a> {
    module: &'a Module,
    first_point: usize,
    columns: Vec<Vec<(usize, f32)>>,
}

impl Features<'_> {
    fn note(&mut self, column: usize, mask: Mask, values: &Lanes) {
        let finite = lanes_of(mask).filter(|&lane| values[lane].is_finite());
        self.columns[column].extend(finite.map(|lane| (self.first_point + lane, values[lane])));
    }
}

impl Watch for Features<'_> {
    fn value(&mut self, expr: ExprId, mask: Mask, value: &mut [Lanes]) {
        if let ([scalar], ExprKind::Op(_) | ExprKind::Select) = (&*value, self.module[expr].kind) {
            self.note(expr.0, mask, scalar);
        }
    }
}

impl Observer for Features<'_> {
    const SEES_ALL_CORNERS: bool = false;
}
