//! Where an exercise's light is, so that the viewer's probe draws the l of its formula.

use glam::{Mat4, Vec3, Vec4};
use scene::Scene;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProbeLight {
    pub uniform: String,
    #[serde(rename = "is")]
    meaning: Meaning,
    /// The node in whose coordinates the uniform is given, if not in eye space.
    node: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Meaning {
    Point,
    Direction,
    ObjectDirection,
}

impl ProbeLight {
    /// `vector` is the uniform's value.
    pub(crate) fn in_eye_space(&self, vector: Vec3, scene: &Scene, model_view: Mat4) -> Vec4 {
        let to_eye = self.node.as_deref().map_or(Mat4::IDENTITY, |name| {
            scene.node_named(name).map_or(scene.camera.view(), |node| scene.model_views()[node])
        });
        match self.meaning {
            Meaning::Point => to_eye * vector.extend(1.0),
            Meaning::Direction => to_eye * vector.extend(0.0),
            Meaning::ObjectDirection => model_view * vector.extend(0.0),
        }
    }
}
