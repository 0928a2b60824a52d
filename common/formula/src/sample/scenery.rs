//! What a program is given in each of its views. A view is one pass of one case, drawn alone.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use exercise::{Frame, Pass, Value};
use scene::texture::{Drawings, Sampler, Texture, TextureSource};
use scene::{Mesh, Vertex};

use crate::sample::sheet::Point;

#[derive(Clone)]
pub struct Scenery {
    pub views: Vec<View>,
    /// By view and draw.
    pub meshes: Vec<Vec<Arc<Mesh>>>,
    /// Each sampler's texture and, if that is drawn, its case.
    textures: Vec<(Texture, Option<usize>)>,
    pub samplers: Vec<Sampler>,
    /// By a uniform's name.
    settings: Arc<HashMap<String, Setting>>,
}

/// A uniform's numbers, by view and draw. There are none where it is not set.
pub(super) type Setting = Vec<Vec<Vec<f32>>>;

#[derive(Clone)]
pub struct View {
    pub case: usize,
    /// Its last pass is the program's.
    pub frame: Arc<Frame>,
    /// It is the case's picture as it is graded.
    pub is_picture: bool,
}

impl View {
    /// `frames` are by case.
    pub fn all_of(program: &str, frames: &[Arc<Frame>]) -> Vec<Self> {
        let mut views: Vec<Self> = Vec::new();
        for (case, frame) in frames.iter().enumerate() {
            for (index, _) in frame.passes.iter().enumerate().filter(|(_, pass)| pass.program == program) {
                views.push(Self {
                    case,
                    frame: Arc::new(frame.alone(index)),
                    is_picture: index + 1 == frame.passes.len() && frame.alone(index).last() == frame.last(),
                });
            }
        }
        views
    }
}

impl Scenery {
    /// `drawings` are by case. Where there are none, a drawn texture is black.
    pub fn new(views: Vec<View>, drawings: &[Drawings]) -> Result<Self> {
        let meshes = views.iter().map(|view| view.frame.last().draws.iter().map(|draw| draw.mesh.mesh()).collect());
        let (mut textures, mut samplers): (Vec<(Texture, Option<usize>)>, Vec<Sampler>) = (Vec::new(), Vec::new());
        for view in &views {
            for texture in view.frame.last().textures() {
                let key = (texture.clone(), drawn_in(texture, view.case));
                if !textures.contains(&key) {
                    let images = texture.images()?.into_iter().map(Arc::new).collect();
                    samplers.push(Sampler::new(texture.sampling, images));
                    textures.push(key);
                }
            }
        }
        let meshes = meshes.collect::<Result<_>>()?;
        let scenery = Self { views, meshes, textures, samplers, settings: Arc::default() };
        Ok(Self { settings: Arc::new(scenery.all_settings()), ..scenery }.with_drawings(drawings))
    }

    fn all_settings(&self) -> HashMap<String, Setting> {
        let unset: Setting = self.meshes.iter().map(|draws| vec![Vec::new(); draws.len()]).collect();
        let mut settings: HashMap<String, Setting> = HashMap::new();
        for view in 0..self.views.len() {
            let pass: &Pass = self.pass(view);
            for (index, draw) in pass.draws.iter().enumerate() {
                // An object's own value comes last, and so counts.
                for (name, value) in pass.uniforms.iter().chain(&draw.uniforms) {
                    settings.entry(name.clone()).or_insert_with(|| unset.clone())[view][index] =
                        self.numbers(view, value);
                }
            }
        }
        settings
    }

    /// By any of the uniform's names.
    pub(super) fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.get(&*self.pass(0).aliases.meaning(name))
    }

    pub fn with_drawings(mut self, drawings: &[Drawings]) -> Self {
        for ((texture, case), sampler) in self.textures.iter().zip(&mut self.samplers) {
            if let (TextureSource::Drawn(name), Some(case)) = (&texture.source, case)
                && let Some(image) = drawings.get(*case).and_then(|drawings| drawings.get(name))
            {
                *sampler = Sampler::new(sampler.sampling, vec![image.clone()]);
            }
        }
        self
    }

    pub fn has_mipmaps(&self) -> bool {
        self.samplers.iter().any(|sampler| sampler.sampling.mipmaps)
    }

    pub fn pass(&self, view: usize) -> &Pass {
        self.views[view].frame.last()
    }

    pub fn corners(&self, point: &Point) -> [Vertex; 3] {
        let mesh = &self.meshes[point.view][point.draw];
        mesh.corners(mesh.triangles[point.triangle])
    }

    /// A texture is its sampler's number, from 1.
    fn numbers(&self, view: usize, value: &Value) -> Vec<f32> {
        let Value::Texture(texture) = value else { return value.numbers() };
        let case: Option<usize> = drawn_in(texture, self.views[view].case);
        let index = self.textures.iter().position(|(known, its_case)| known == texture && *its_case == case);
        vec![index.map_or(0.0, |index| index as f32 + 1.0)]
    }
}

fn drawn_in(texture: &Texture, case: usize) -> Option<usize> {
    if let TextureSource::Drawn(_) = texture.source { Some(case) } else { None }
}
