//! `cargo xtask doctor`: has the driver draw a picture that is also computed here, without it.

use std::sync::Arc;

use anyhow::Result;
use exercise::{CASE_SIZE, Draw, Frame, Tolerance, Value};
use glsl::{Sources, Stages};
use grade::{Backend, Comparison, Output};
use scene::{MeshSource, Node, Picture, Scene, Shape};

use crate::console::{ExitStatus, say};
use crate::workers::WorkerPool;

const VERTEX: &str = "#version 330 core
uniform mat4 toScreen;
in vec3 VertexPosition;
out vec3 place;
void main() { place = VertexPosition; gl_Position = toScreen * vec4(place, 1.0); }";

const FRAGMENT: &str = "#version 330 core
in vec3 place;
out vec4 colour;
void main() { colour = vec4(pow(0.5 + 0.4 * place, vec3(1.5)), 1.0); }";

pub fn run() -> Result<ExitStatus> {
    let pool = WorkerPool::new(None)?;
    let mut worker = pool.worker();
    say(format!("Driver: {}", worker.renderer()?));

    let mesh = MeshSource::Primitive { shape: Shape::Torus, detail: 12 };
    let scene = Scene { nodes: vec![Node { mesh: Some(mesh.clone()), ..Node::default() }], ..Scene::default() };
    let to_screen = Value::Mat4(scene.camera.projection(CASE_SIZE) * scene.camera.view());
    let draws = vec![Draw { mesh, uniforms: [("toScreen".to_owned(), to_screen)].into() }];
    let frame = Frame::plain(CASE_SIZE, scene.background, draws);
    let sources = Sources::from(Stages::new(VERTEX, FRAGMENT));
    let drawn = worker.draw_trusted("the test shader", "doctor", &sources, vec![Arc::new(frame)], Output::Pictures)?;

    let known = known_picture(&scene);
    let picture = &drawn.pictures[0];
    let comparison = Comparison {
        dssim: grade::plain_dssim(&known, picture),
        stray_pixels: grade::strays(picture, &known, Tolerance::USUAL),
    };
    let figures = format!("DSSIM {}, {} stray pixels", comparison.dssim, comparison.stray_pixels);
    if comparison.is_within(Tolerance::USUAL) {
        say(format!("It draws the known picture correctly ({figures})."));
        return Ok(ExitStatus::Success);
    }
    say(format!(
        "It does NOT draw the known picture correctly ({figures}), so verdicts here cannot be trusted. Update the driver."
    ));
    Ok(ExitStatus::Fault)
}

fn known_picture(scene: &Scene) -> Picture {
    let pixels = (0..CASE_SIZE[1]).flat_map(|y| (0..CASE_SIZE[0]).map(move |x| [x, y])).flat_map(|pixel| {
        let colour = scene
            .pick(CASE_SIZE, pixel)
            .map_or(scene.background, |hit| (0.5 + 0.4 * hit.interpolate(|v| v.position)).powf(1.5));
        colour.to_array().map(|channel| (channel * 255.0).round() as u8)
    });
    Picture::new(CASE_SIZE, pixels.collect())
}
