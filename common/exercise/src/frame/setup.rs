//! A scene at one instant, with values for an exercise's uniforms.

use std::collections::BTreeMap;
use std::path::Path;

use base::text::Fault;
use scene::Scene;

use crate::manifest::uniform;
use crate::{Uniform, Value};

/// What every exercise offers, in the order in which `Exercise::pass` gives them values.
pub(crate) const STANDARD_UNIFORMS: [&str; 11] = [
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
    pub(crate) per_node: Vec<Vec<(String, Value)>>,
}

impl Setup {
    /// With every uniform at its default.
    pub(crate) fn new(scene: Scene, uniforms: &[Uniform], folder: &Path) -> Result<Self, Fault> {
        let per_node = scene.nodes.iter().map(|node| uniform::read_table(&node.uniforms, uniforms, folder));
        let per_node = per_node.collect::<Result<_, Fault>>()?;
        let values = uniforms.iter().map(|uniform| (uniform.name.clone(), uniform.default.clone())).collect();
        Ok(Self { scene, values, per_node })
    }
}
