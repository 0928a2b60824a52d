//! From a scene at one instant to the meshes and uniform values that a shader is given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::{Mat3, Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::{Exercise, Supply, Uniform, Value, case, uniform};
use crate::files::Asset;
use crate::scene::{MeshSource, Scene};
use crate::text::Fault;

/// Each attribute's name and type, in the order of [`crate::scene::Vertex::attributes`].
pub const ATTRIBUTES: [(&str, &str); 3] =
    [("VertexPosition", "vec3"), ("VertexNormal", "vec3"), ("VertexTexcoords", "vec2")];

/// What every exercise offers, in the order in which `Exercise::frame` gives them values.
pub(super) const STANDARD_UNIFORMS: [&str; 11] = [
    "projectionMatrix",
    "Light.Position",
    "Light.La",
    "Light.Ld",
    "Light.Ls",
    "modelViewMatrix",
    "normalMatrix",
    "Material.Ka",
    "Material.Kd",
    "Material.Ks",
    "Material.alpha",
];

/// A scene with values for an exercise's uniforms: a case, or what the viewer shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub scene: Scene,
    /// May also hold values for uniforms that a student added.
    pub values: BTreeMap<String, Value>,
    /// Each node's own values.
    per_node: Vec<Vec<(String, Value)>>,
}

/// All that a renderer needs for one picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub size: [u32; 2],
    pub background: Vec3,
    pub uniforms: BTreeMap<String, Value>,
    pub draws: Vec<Draw>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub mesh: MeshSource,
    /// These take precedence over the frame's.
    pub uniforms: BTreeMap<String, Value>,
}

impl Setup {
    /// With every uniform at its default.
    pub(super) fn new(scene: Scene, uniforms: &[Uniform], folder: &Path) -> Result<Self, Fault> {
        let per_node = scene.nodes.iter().map(|node| uniform::read_table(&node.uniforms, uniforms, folder));
        let per_node = per_node.collect::<Result<_, Fault>>()?;
        let values = uniforms.iter().map(|uniform| (uniform.name.clone(), uniform.default.clone())).collect();
        Ok(Self { scene, values, per_node })
    }
}

impl Exercise {
    pub fn scene_names(&self) -> Vec<String> {
        case::scene_names(&self.folder)
    }

    pub fn setup_named(&self, scene: &str, cloud_count: u32) -> Result<Setup> {
        Ok(Setup::new(case::open_scene(scene, cloud_count, &self.folder)?, &self.uniforms, &self.folder)?)
    }

    pub fn setup_from_file(&self, path: &Path) -> Result<Setup> {
        let file = crate::files::TomlFile::open(path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        Setup::new(Scene::load(path)?, &self.uniforms, folder).map_err(|fault| file.place(fault))
    }

    pub fn case_frame(&self, case: usize) -> Frame {
        self.frame(&self.cases[case].setup, super::CASE_SIZE)
    }

    pub fn frame(&self, setup: &Setup, size: [u32; 2]) -> Frame {
        let Setup { scene, values, per_node } = setup;
        let model_views = scene.model_views();
        let (frame_names, object_names) = STANDARD_UNIFORMS.split_at(5);
        let named = |names: &[&str], values: &[Value]| -> BTreeMap<String, Value> {
            names.iter().map(|name| name.to_string()).zip(values.iter().cloned()).collect()
        };
        let light = &scene.light;
        let [position, la, ld, ls] = [scene.light_position(), light.la, light.ld, light.ls].map(Value::Vec3);
        let mut uniforms = values.clone();
        uniforms.extend(named(frame_names, &[Value::Mat4(scene.camera.projection(size)), position, la, ld, ls]));
        for uniform in &self.uniforms {
            uniforms
                .insert(uniform.name.clone(), supplied(&uniform.supply, &values[&uniform.name], scene, &model_views));
        }

        let draws = scene.nodes.iter().zip(&model_views).zip(per_node).filter_map(|((node, &model_view), own)| {
            let mesh = node.mesh.clone()?;
            let material = node.material;
            let [ka, kd, ks] = [material.ka, material.kd, material.ks].map(Value::Vec3);
            let matrices = (Value::Mat4(model_view), Value::Mat3(normal_matrix(model_view)));
            let mut uniforms =
                named(object_names, &[matrices.0, matrices.1, ka, kd.clone(), ks, Value::Float(material.alpha)]);
            for uniform in &self.uniforms {
                let value = uniform.per_object.get(&node.name).or((uniform.supply == Supply::Material).then_some(&kd));
                uniforms.extend(value.map(|value| (uniform.name.clone(), value.clone())));
            }
            uniforms.extend(own.iter().cloned());
            Some(Draw { mesh, uniforms })
        });
        let background = match self.background.as_ref().map(|name| &uniforms[name]) {
            Some(Value::Vec3(colour)) => *colour,
            _ => scene.background,
        };
        Frame { size, background, draws: draws.collect(), uniforms }
    }
}

impl Frame {
    pub fn value<'a>(&'a self, draw: &'a Draw, name: &str) -> Option<&'a Value> {
        draw.uniforms.get(name).or_else(|| self.uniforms.get(name))
    }

    /// Every uniform that this frame sets, with the first object's values.
    pub fn offered(&self) -> BTreeMap<&str, &Value> {
        let first_object = self.draws.iter().take(1).flat_map(|draw| &draw.uniforms);
        self.uniforms.iter().chain(first_object).map(|(name, value)| (name.as_str(), value)).collect()
    }

    pub fn textures(&self) -> impl Iterator<Item = &Asset> {
        let values = self.uniforms.values().chain(self.draws.iter().flat_map(|draw| draw.uniforms.values()));
        values.filter_map(|value| if let Value::Texture(asset) = value { asset.as_ref() } else { None })
    }

    /// For hashing: moving a course to another folder changes nothing that it draws.
    pub(super) fn without_paths(mut self) -> Self {
        for draw in &mut self.draws {
            if let MeshSource::Obj(asset) = &mut draw.mesh {
                asset.path = PathBuf::new();
            }
        }
        for value in self.uniforms.values_mut().chain(self.draws.iter_mut().flat_map(|draw| draw.uniforms.values_mut()))
        {
            if let Value::Texture(Some(asset)) = value {
                asset.path = PathBuf::new();
            }
        }
        self
    }
}

fn normal_matrix(model_view: Mat4) -> Mat3 {
    Mat3::from_mat4(model_view).inverse().transpose()
}

fn supplied(supply: &Supply, given: &Value, scene: &Scene, model_views: &[Mat4]) -> Value {
    match (supply, given) {
        (Supply::Unit, Value::Vec3(vector)) => Value::Vec3(vector.normalize_or(Vec3::Z)),
        (Supply::Aim, Value::Vec3(target)) => Value::Vec3(
            (scene.camera.view().transform_point3(*target) - scene.light_position()).normalize_or(Vec3::NEG_Z),
        ),
        (Supply::Light, _) => Value::Vec3(scene.light_position()),
        (Supply::Node(name), _) => {
            // In the viewer a student may pick a scene without that node; the world stands in.
            let matrix = scene.node_named(name).map_or(scene.camera.view(), |node| model_views[node]);
            match given {
                Value::Vec3(point) => Value::Vec3(matrix.transform_point3(*point)),
                Value::Mat3(_) => Value::Mat3(normal_matrix(matrix)),
                _ => Value::Mat4(matrix),
            }
        }
        _ => given.clone(),
    }
}
