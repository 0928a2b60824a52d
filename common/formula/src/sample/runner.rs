//! Gives a module its uniforms and attributes at a sheet's points, and runs both stages there.

use std::array::from_fn;

use exercise::{ATTRIBUTES, folded};
use glam::{Vec3, Vec4};
use glsl::eval::{self, EvalError, Hooks, LANES, Lanes, Mask, Quad, Run, lanes_of};
use glsl::ir::{Expr, ExprKind, Interpolation, Module, Storage, Type, VariableId};
use glsl::{Parsed, Stage, original_name};
use scene::Vertex;

use crate::sample::raster::weights_at;
use crate::sample::scenery::{Scenery, Setting};
use crate::sample::sheet::{Outputs, Point, Sheet};

pub struct Runner<'a> {
    pub scenery: &'a Scenery,
    /// Counted down by every run.
    pub fuel: u64,
    pub uniforms: Vec<UniformSlots>,
    /// Each attribute's variable, and its index in [`ATTRIBUTES`].
    attributes: Vec<(VariableId, usize)>,
    /// Each output with the input that it feeds.
    varyings: Vec<(VariableId, VariableId)>,
    position: Option<VariableId>,
    picture: Option<VariableId>,
    front_facing: Option<VariableId>,
    frag_coord: Option<VariableId>,
    vertex_id: Option<VariableId>,
    primitive_id: Option<VariableId>,
    /// The picture rests on a derivative or on mipmaps.
    needs_neighbours: bool,
    quad: Quad,
    slots: usize,
    /// By uniform: what the scenery gives it.
    settings: Vec<Option<&'a Setting>>,
    stack: Vec<Lanes>,
    sums: Vec<Lanes>,
}

/// A uniform as OpenGL sets it.
pub struct UniformSlots {
    pub name: String,
    pub stage: Stage,
    pub ty: Type,
    pub slot: usize,
    initial: Vec<f32>,
}

/// A module's memory at a sheet's points.
#[derive(Clone)]
pub struct Batch {
    pub memory: Vec<Lanes>,
    /// By corner and attribute.
    attributes: [[[Lanes; 4]; ATTRIBUTES.len()]; 3],
    weights: [Lanes; 3],
    /// By corner.
    vertex_ids: [Lanes; 3],
    /// The points whose picture shows their depth, and those whose picture shows their alpha too.
    shows_depth: Mask,
    folds_alpha: Mask,
    pub outputs: Outputs,
    /// What the last run of the vertex stage took.
    pub vertex_fuel: u64,
}

/// A watch that is told which run it sees: that of a corner, or of the fragments.
pub trait Observer: Hooks {
    const SEES_ALL_CORNERS: bool = true;

    fn begin(&mut self, _stage: Stage, _corner: usize) {}

    /// The stage's inputs are in place.
    fn inputs(&mut self, _stage: Stage, _memory: &[Lanes]) {}
}

impl Observer for () {}

impl<'a> Runner<'a> {
    pub fn new(scenery: &'a Scenery, parsed: &Parsed, fuel: u64) -> Result<Self, EvalError> {
        let module = &parsed.module;
        let mut uniforms: Vec<UniformSlots> = Vec::new();
        for variable in module.variables.iter().filter(|variable| variable.storage == Storage::Uniform) {
            let zeros = || Ok(vec![0.0; module.size(variable.ty)]);
            let initial = variable.fixed_value.map_or_else(zeros, |value| eval::constant(module, value))?;
            for (name, ty, offset) in module.types.leaves(&original_name(&variable.name), variable.ty) {
                let initial = initial.get(offset..offset + module.size(ty)).ok_or(EvalError)?.to_vec();
                uniforms.push(UniformSlots {
                    name,
                    stage: variable.span.stage,
                    ty,
                    slot: variable.slot + offset,
                    initial,
                });
            }
        }
        let attribute = |id: VariableId| {
            let index = scenery.pass(0).attribute(&original_name(&module[id].name))?;
            (module.size(module[id].ty) <= 4).then_some((id, index))
        };
        let varying = |input: VariableId| {
            let output = module.feeder(input)?;
            (module.size(module[output].ty) == module.size(module[input].ty)).then_some((output, input))
        };
        Ok(Self {
            scenery,
            fuel,
            settings: uniforms.iter().map(|leaf| scenery.setting(&leaf.name)).collect(),
            uniforms,
            attributes: module.interface(Stage::Vertex, Storage::Input).filter_map(attribute).collect(),
            varyings: module.interface(Stage::Fragment, Storage::Input).filter_map(varying).collect(),
            position: module.built_in("gl_Position"),
            picture: parsed.flow.picture(module),
            front_facing: module.built_in("gl_FrontFacing"),
            frag_coord: module.built_in("gl_FragCoord"),
            vertex_id: module.built_in("gl_VertexID"),
            primitive_id: module.built_in("gl_PrimitiveID"),
            needs_neighbours: needs_neighbours(scenery, parsed),
            quad: Quad::default(),
            slots: module.slots,
            stack: Vec::new(),
            sums: Vec::new(),
        })
    }

    /// Does the work with at most so much of the fuel that is left.
    pub fn within<T>(&mut self, fuel: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.fuel.saturating_sub(fuel);
        self.fuel -= held_back;
        let result = work(self);
        self.fuel += held_back;
        result
    }

    pub fn load(&mut self, module: &Module, points: &[Point]) -> Batch {
        let mut batch = self.empty_batch();
        for lane in 0..LANES {
            let point = &points[lane.min(points.len() - 1)];
            self.set_uniforms(&mut batch, lane, point.view, point.draw);
            for (corner, vertex) in self.scenery.corners(point).iter().enumerate() {
                batch.set_vertex(corner, lane, vertex);
                batch.weights[corner][lane] = point.weights[corner];
            }
            for (ids, id) in
                batch.vertex_ids.iter_mut().zip(self.scenery.meshes[point.view][point.draw].triangles[point.triangle])
            {
                ids[lane] = id as f32;
            }
            if let Some(id) = self.primitive_id {
                batch.memory[module[id].slot][lane] = point.triangle as f32;
            }
            batch.shows_depth |= Mask::from(self.scenery.pass(point.view).draws_depth()) << lane;
            batch.folds_alpha |= Mask::from(self.scenery.views[point.view].frame.folds_alpha) << lane;
            if let Some(id) = self.front_facing {
                batch.memory[module[id].slot][lane] = f32::from(point.is_front);
            }
            if let Some(id) = self.frag_coord {
                let height = self.scenery.pass(point.view).size[1];
                batch.memory[module[id].slot][lane] = point.pixel[0] as f32 + 0.5;
                batch.memory[module[id].slot + 1][lane] = (height - point.pixel[1]) as f32 - 0.5;
            }
        }
        batch
    }

    /// `gl_Position` for every vertex of one object.
    pub fn positions(&mut self, module: &Module, view: usize, draw: usize) -> Result<Vec<[f32; 4]>, EvalError> {
        let mut batch = self.empty_batch();
        (0..LANES).for_each(|lane| self.set_uniforms(&mut batch, lane, view, draw));
        let mut positions: Vec<[f32; 4]> = Vec::new();
        for vertices in self.scenery.meshes[view][draw].vertices.chunks(LANES) {
            vertices.iter().enumerate().for_each(|(lane, vertex)| batch.set_vertex(0, lane, vertex));
            batch.vertex_ids[0] = from_fn(|lane| (positions.len() + lane) as f32);
            self.run_corner(module, &mut batch, 0, Mask::MAX, &[], &mut ())?;
            positions.extend((0..vertices.len()).map(|lane| batch.outputs.positions[0].map(|axis| axis[lane])));
        }
        Ok(positions)
    }

    /// From the stage `first` on. To begin with the fragment stage, the batch must have been through the other.
    pub fn run<W: Observer>(
        &mut self,
        module: &Module,
        sheet: &Sheet,
        batch: &mut Batch,
        first: Stage,
        hooks: &mut W,
    ) -> Result<(), EvalError> {
        let mask = sheet.mask();
        if first == Stage::Vertex {
            let fuel_before: u64 = self.fuel;
            self.run_vertices(module, sheet, batch, hooks)?;
            batch.vertex_fuel = fuel_before - self.fuel;
        }
        if self.needs_neighbours {
            self.run_neighbours(module, sheet, batch)?;
        }
        hooks.begin(Stage::Fragment, 0);
        hooks.inputs(Stage::Fragment, &batch.memory);
        batch.outputs.discarded = self.start(module, batch, &sheet.values[0]).stage(Stage::Fragment, mask, hooks)?;
        let picture = self.picture.map_or(&[][..], |id| &batch.memory[module[id].slot..][..module.size(module[id].ty)]);
        batch.outputs.colour = from_fn(|channel| picture.get(channel).copied().unwrap_or_default());
        if batch.shows_depth | batch.folds_alpha != 0 {
            batch.show_depth_or_alpha(picture.get(3).copied().unwrap_or([1.0; LANES]));
        }
        Ok(())
    }

    /// For a batch that has been through this very vertex stage. That is charged as if it ran, so that no result depends
    /// on what ran before. With `shows_vertex`, the hooks see its first corner.
    pub fn rerun<W: Observer>(
        &mut self,
        module: &Module,
        sheet: &Sheet,
        batch: &mut Batch,
        shows_vertex: bool,
        hooks: &mut W,
    ) -> Result<(), EvalError> {
        let fuel_left: u64 = self.fuel.saturating_sub(batch.vertex_fuel);
        if shows_vertex {
            hooks.begin(Stage::Vertex, 0);
            self.run_corner(module, batch, 0, sheet.mask(), &sheet.values[0], hooks)?;
        }
        self.fuel = fuel_left;
        self.run(module, sheet, batch, Stage::Fragment, hooks)
    }

    /// Runs the fragment stage at the other pixels of each point's square of four, in the plane of the point's triangle.
    fn run_neighbours(&mut self, module: &Module, sheet: &Sheet, batch: &Batch) -> Result<(), EvalError> {
        for axis in 0..2 {
            let mut points: Vec<Point> = sheet.points.clone();
            for (lane, point) in points.iter_mut().enumerate() {
                point.pixel[axis] ^= 1;
                // Rows count from the top, and a derivative upwards.
                self.quad.directions[axis][lane] = if (point.pixel[axis] % 2 == 1) == (axis == 0) { 1.0 } else { -1.0 };
                let corners = batch.outputs.positions.map(|corner| corner.map(|lanes| lanes[lane]));
                point.weights = weights_at(corners, point.pixel, self.scenery.pass(point.view).size);
            }
            let mut beside: Batch = self.load(module, &points);
            self.run_vertices(module, sheet, &mut beside, &mut ())?;
            self.quad.begin(Some(axis));
            self.start(module, &mut beside, &sheet.values[0]).stage(Stage::Fragment, sheet.mask(), &mut ())?;
        }
        self.quad.begin(None);
        Ok(())
    }

    fn run_vertices<W: Observer>(
        &mut self,
        module: &Module,
        sheet: &Sheet,
        batch: &mut Batch,
        hooks: &mut W,
    ) -> Result<(), EvalError> {
        let size = |id: VariableId| module.size(module[id].ty);
        self.sums.clear();
        self.sums.resize(self.varyings.iter().map(|&(output, _)| size(output)).sum(), [0.0; LANES]);
        for corner in 0..3 {
            if corner == 0 || W::SEES_ALL_CORNERS {
                hooks.begin(Stage::Vertex, corner);
                self.run_corner(module, batch, corner, sheet.mask(), &sheet.values[corner], hooks)?;
            } else {
                self.run_corner(module, batch, corner, sheet.mask(), &sheet.values[corner], &mut ())?;
            }
            let mut sums = self.sums.iter_mut();
            for &(output, input) in &self.varyings {
                let shares: Lanes = match module[input].qualifiers.interpolation {
                    Interpolation::Smooth => batch.weights[corner],
                    // The last corner provokes.
                    Interpolation::Flat => [f32::from(corner == 2); LANES],
                    Interpolation::NoPerspective => screen_shares(batch, &sheet.goal, corner),
                };
                for (value, sum) in batch.memory[module[output].slot..][..size(output)].iter().zip(&mut sums) {
                    *sum = from_fn(|lane| sum[lane] + shares[lane] * value[lane]);
                }
            }
        }
        let mut sums = &self.sums[..];
        for &(_, input) in &self.varyings {
            batch.memory[module[input].slot..][..size(input)].copy_from_slice(&sums[..size(input)]);
            sums = &sums[size(input)..];
        }
        if let Some(id) = self.frag_coord {
            let [z, w] = [2, 3].map(|axis| batch.interpolated(&batch.outputs, axis));
            batch.memory[module[id].slot + 2] = from_fn(|lane| 0.5 + 0.5 * z[lane] / w[lane]);
            batch.memory[module[id].slot + 3] = w.map(f32::recip);
        }
        Ok(())
    }

    fn run_corner(
        &mut self,
        module: &Module,
        batch: &mut Batch,
        corner: usize,
        mask: Mask,
        supplied: &[Lanes],
        hooks: &mut impl Observer,
    ) -> Result<(), EvalError> {
        for &(id, index) in &self.attributes {
            let size = module.size(module[id].ty);
            eval::copy(&mut batch.memory[module[id].slot..][..size], &batch.attributes[corner][index][..size]);
        }
        if let Some(id) = self.vertex_id {
            batch.memory[module[id].slot] = batch.vertex_ids[corner];
        }
        hooks.inputs(Stage::Vertex, &batch.memory);
        self.start(module, batch, supplied).stage(Stage::Vertex, mask, hooks)?;
        let slot = module[self.position.ok_or(EvalError)?].slot;
        batch.outputs.positions[corner].copy_from_slice(&batch.memory[slot..slot + 4]);
        Ok(())
    }

    fn start<'r>(&'r mut self, module: &'r Module, batch: &'r mut Batch, supplied: &'r [Lanes]) -> Run<'r> {
        let (textures, fuel, stack) = (&self.scenery.samplers[..], &mut self.fuel, &mut self.stack);
        Run { module, memory: &mut batch.memory, supplied, textures, quad: &mut self.quad, fuel, stack }
    }

    fn empty_batch(&self) -> Batch {
        let (attributes, weights, vertex_ids, outputs) = Default::default();
        Batch {
            memory: vec![[0.0; LANES]; self.slots],
            attributes,
            weights,
            vertex_ids,
            shows_depth: 0,
            folds_alpha: 0,
            outputs,
            vertex_fuel: 0,
        }
    }

    fn set_uniforms(&self, batch: &mut Batch, lane: usize, view: usize, draw: usize) {
        for (leaf, setting) in self.uniforms.iter().zip(&self.settings) {
            let given = setting.map(|setting| &setting[view][draw]).filter(|given| given.len() == leaf.initial.len());
            let slots = batch.memory[leaf.slot..].iter_mut();
            slots.zip(given.unwrap_or(&leaf.initial)).for_each(|(slot, number)| slot[lane] = *number);
        }
    }
}

impl Batch {
    fn set_vertex(&mut self, corner: usize, lane: usize, vertex: &Vertex) {
        for (attribute, numbers) in self.attributes[corner].iter_mut().zip(vertex.attributes()) {
            attribute.iter_mut().zip(numbers).for_each(|(lanes, number)| lanes[lane] = number);
        }
    }

    fn show_depth_or_alpha(&mut self, alpha: Lanes) {
        let [z, w] = [2, 3].map(|axis| self.interpolated(&self.outputs, axis));
        for lane in lanes_of(self.shows_depth | self.folds_alpha) {
            let shown: Vec3 = if self.shows_depth >> lane & 1 != 0 {
                Vec3::splat(0.5 + 0.5 * z[lane] / w[lane])
            } else {
                let [r, g, b] = &self.outputs.colour;
                folded(Vec4::new(r[lane], g[lane], b[lane], alpha[lane]))
            };
            (0..3).for_each(|channel| self.outputs.colour[channel][lane] = shown[channel]);
        }
    }

    fn interpolated(&self, outputs: &Outputs, axis: usize) -> Lanes {
        from_fn(|lane| (0..3).map(|corner| self.weights[corner][lane] * outputs.positions[corner][axis][lane]).sum())
    }
}

/// A corner's share of each point without perspective.
fn screen_shares(batch: &Batch, goal: &Outputs, corner: usize) -> Lanes {
    let w = batch.interpolated(goal, 3);
    from_fn(|lane| batch.weights[corner][lane] * goal.positions[corner][3][lane] / w[lane])
}

fn needs_neighbours(scenery: &Scenery, parsed: &Parsed) -> bool {
    let has_mipmaps: bool = scenery.has_mipmaps();
    let differentiates = |expr: &Expr| matches!(expr.kind, ExprKind::Op(op) if op.is_derivative() || (has_mipmaps && op.lookup().is_some()));
    parsed.module.exprs.iter().zip(&parsed.live).any(|(expr, is_live)| *is_live && differentiates(expr))
}
