//! The built-in scenes: four scene files, and two that are computed.

use std::ops::RangeInclusive;

use base::files::TomlFile;
use glam::Vec3;

use super::{Camera, Material, MeshSource, Node, Scene, Shape, Spin, materials, rotation};

pub const BUILT_IN_SCENES: [&str; 6] = ["object", "floor", "rows", "gyroscope", "cloud", "chart"];
pub const CLOUD_COUNTS: RangeInclusive<u32> = 1..=100;
pub const DEFAULT_CLOUD_COUNT: u32 = 40;

impl Scene {
    /// `count` is the number of objects in the cloud; the other scenes ignore it.
    pub fn built_in(name: &str, count: u32) -> Option<Self> {
        let text = match name {
            "object" => include_str!("../data/scenes/object.toml"),
            "floor" => include_str!("../data/scenes/floor.toml"),
            "rows" => include_str!("../data/scenes/rows.toml"),
            "gyroscope" => include_str!("../data/scenes/gyroscope.toml"),
            "cloud" => return Some(cloud(count)),
            "chart" => return Some(chart()),
            _ => return None,
        };
        Some(Self::from_toml(&TomlFile { path: name.into(), text: text.into() }).expect("built-in scenes are valid"))
    }
}

fn cloud(count: u32) -> Scene {
    let mut random = Sequence(2026);
    let nodes = (0..count as usize).map(|index| {
        let colour = Vec3::splat(0.15) + random.vec3() * 0.85;
        Node {
            mesh: Some(MeshSource::Primitive {
                shape: [Shape::Cube, Shape::Sphere, Shape::Torus][index % 3],
                detail: 20,
            }),
            material: Material { ka: colour * 0.25, kd: colour, ks: Vec3::splat(0.5), alpha: 30.0 },
            translate: (random.vec3() - 0.5) * 6.0,
            rotate: rotation(random.vec3() * 360.0),
            scale: Vec3::splat(0.35 + 0.4 * random.unit()),
            spin: Some(Spin { axis: Vec3::Y, speed: 60.0 * random.unit() - 30.0 }),
            ..Node::default()
        }
    });
    Scene { nodes: nodes.collect(), camera: Camera { distance: 12.5, ..Camera::default() }, ..Scene::default() }
}

fn chart() -> Scene {
    const COLUMNS: usize = 5;
    let nodes = materials().iter().enumerate().map(|(index, (name, material))| Node {
        name: name.clone(),
        mesh: Some(MeshSource::Primitive { shape: Shape::Teapot, detail: 20 }),
        material: *material,
        translate: Vec3::new(((index % COLUMNS) as f32 - 2.0) * 2.9, (2.5 - (index / COLUMNS) as f32) * 2.2, 0.0),
        rotate: rotation(Vec3::X * 20.0),
        ..Node::default()
    });
    let camera = Camera { yaw: 0.0, pitch: 0.0, distance: 22.0, ..Camera::default() };
    Scene { nodes: nodes.collect(), camera, ..Scene::default() }
}

/// A linear congruential generator with Knuth's MMIX constants. Baked hand-outs depend on the
/// cloud never changing, which no random-number crate promises from one version to the next.
struct Sequence(u64);

impl Sequence {
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.unit(), self.unit(), self.unit())
    }
}
