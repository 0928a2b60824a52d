//! Each solution's pixels against its formula, computed here without GLSL, so that a wrong solution
//! cannot define the truth.

use std::sync::Arc;

use exercise::{CASE_SIZE, Value};
use glam::{Vec2, Vec3};
use grade::{Backend, Output};
use host::{Launch, Tuning, Worker};
use scene::{Material, Picture};

use crate::lighting::{Point, direct};
use crate::support::*;

fn check(name: &str, formula: impl Fn(&Point<'_>) -> Vec3) {
    let exercise = exercise(name);
    let mut worker = Worker::new(Launch { program: XTASK.into(), tuning: Tuning::Grading, environment: Vec::new() });
    for (index, case) in exercise.cases.iter().enumerate() {
        let (frame, scene) = (Arc::new(exercise.case_frame(index)), &case.setup.scene);
        let sources = &exercise.solution().unwrap().sources;
        let floats =
            worker.draw_trusted(name, name, sources, vec![frame.clone()], Output::Floats).unwrap().floats.remove(0);
        let (mut on_surface, mut wrong) = (0, Vec::new());
        for pixel in (0..400).map(|step| [9 + step % 20 * 12 + step / 20 % 7, 11 + step / 20 * 12]) {
            let expected = scene.pick(CASE_SIZE, pixel).map_or(frame.background, |hit| {
                on_surface += 1;
                let draw =
                    &frame.last().draws[scene.nodes[..hit.node].iter().filter(|node| node.mesh.is_some()).count()];
                formula(&Point { hit, pass: frame.last(), draw })
            });
            if !floats.pixel(pixel).abs_diff_eq(expected, 0.006) {
                wrong.push((pixel, floats.pixel(pixel), expected));
            }
        }
        // A ray and a rasteriser may fall on different sides of an edge.
        assert!(on_surface >= 30 && wrong.len() <= 2, "{name}, {}: {on_surface} on the surface, {wrong:?}", case.name);
    }
}

#[test]
fn the_defaults_are_those_of_the_course() {
    let default = |name: &str, uniform: &str| exercise(name).case_frame(0).offered()[uniform].clone();
    assert_eq!(default("phong", "Light.Position"), Value::Vec3(Vec3::new(10.0, 10.0, 0.0)));
    assert_eq!(default("phong", "Light.Ld"), Value::Vec3(Vec3::ONE));
    assert_eq!(default("phong", "Material.Kd"), Value::Vec3(Vec3::new(0.54, 0.89, 0.63)));
    assert_eq!(exercise("fog").case_frame(0).background, Vec3::splat(0.15));
    let numbers = [
        ("toon", "levels", 3.0),
        ("fog", "Fog.minDist", 10.0),
        ("fog", "Fog.maxDist", 20.0),
        ("fog", "Fog.density", 0.1),
        ("ambient", "ambient", 0.5),
        ("directional", "ambient", 0.75),
        ("directional", "lightIntensity", 0.5),
        ("lambert", "ambient", 0.05),
        ("lambert", "minDiffuse", 0.1),
        ("lambert", "attenuation", 0.08),
        ("cel", "fraction", 1.0),
        ("multi-light", "ambient", 0.2),
        ("multi-light", "attenuation", 0.03),
    ];
    for (name, uniform, number) in numbers {
        assert_eq!(default(name, uniform), Value::Float(number), "{name}: {uniform}");
    }
    let spot = exercise("spotlight");
    let (scene, frame) = (&spot.cases[0].setup.scene, spot.case_frame(0));
    let to_centre = (scene.camera.view().transform_point3(Vec3::ZERO) - scene.light_position()).normalize();
    assert!(matches!(frame.last().uniforms["Light.Direction"], Value::Vec3(beam) if beam.abs_diff_eq(to_centre, 1e-6)));
}

#[test]
fn normals() {
    check("normals", |p| p.hit.interpolate(|corner| p.to_eye((corner.normal + 1.0) / 2.0)));
}

#[test]
fn gouraud() {
    check("gouraud", |p| p.per_vertex(|n, ec| p.phong(n, ec)));
}

#[test]
fn materials() {
    let other =
        Material { ka: Vec3::new(0.05, 0.05, 0.1), kd: Vec3::new(0.2, 0.3, 0.8), ks: Vec3::splat(0.5), alpha: 20.0 };
    check("materials", |p| {
        let m = ["gold", "ruby"].get(p.int("part") as usize).map_or(other, |name| Material::named(name).unwrap());
        p.per_vertex(|n, ec| m.ka + direct(n, ec, Vec3::ZERO, m.kd, m.ks, m.alpha))
    });
}

#[test]
fn phong() {
    check("phong", |p| p.phong(p.n(), p.ec()));
}

#[test]
fn two_sided() {
    check("two-sided", |p| {
        if p.hit.front_facing { p.phong(p.n(), p.ec()) } else { p.phong(-p.n(), p.ec()).midpoint(Vec3::ONE) }
    });
}

#[test]
fn moving_light() {
    check("moving-light", |p| {
        assert_eq!(Value::Mat4(p.mat4("ringMatrix")), p.pass.draws[0].uniforms["modelViewMatrix"]);
        p.ambient() + p.direct(p.n(), p.ec(), p.mat4("ringMatrix").transform_point3(p.vec3("ringTop")))
    });
}

#[test]
fn spotlight() {
    check("spotlight", |p| {
        let light = p.vec3("Light.Position");
        let c = (p.ec() - light).normalize().dot(p.vec3("Light.Direction"));
        let inside = c.clamp(-1.0, 1.0).acos().to_degrees() < p.float("Light.Cutoff").clamp(0.0, 90.0);
        p.ambient() + if inside { c.powf(p.float("Light.Exponent")) } else { 0.0 } * p.direct(p.n(), p.ec(), light)
    });
}

#[test]
fn toon() {
    check("toon", |p| {
        let band = (p.facing(p.vec3("Light.Position") - p.ec()) * p.float("levels")).ceil() / p.float("levels");
        p.ambient() + band * p.vec3("Light.Ld") * p.vec3("Material.Kd")
    });
}

#[test]
fn fog() {
    let exercise = exercise("fog");
    for frame in (0..exercise.cases.len()).map(|case| exercise.case_frame(case)) {
        assert_eq!(Value::Vec3(frame.background), frame.last().uniforms["Fog.color"]);
    }
    check("fog", |p| {
        let (d, far) = (p.ec().z.abs(), p.float("Fog.maxDist"));
        let f = if p.flag("Fog.exponential") {
            (-(p.float("Fog.density") * d).powi(2)).exp()
        } else {
            (far - d) / (far - p.float("Fog.minDist"))
        };
        p.vec3("Fog.color").lerp(p.phong(p.n(), p.ec()), f.clamp(0.0, 1.0))
    });
}

#[test]
fn ambient() {
    check("ambient", |p| p.float("ambient") * p.vec3("ambientColor") * p.vec3("materialColor"));
}

#[test]
fn directional() {
    check("directional", |p| {
        let diffuse = p.facing(p.vec3("lightDirection")) * p.float("lightIntensity") * p.vec3("lightColor");
        (p.float("ambient") * p.vec3("ambientColor") + diffuse).clamp(Vec3::ZERO, Vec3::ONE) * p.vec3("materialColor")
    });
}

#[test]
fn lambert() {
    check("lambert", |p| {
        let to_light = p.vec3("lightPosition") - p.ec();
        let diffuse =
            p.facing(to_light).max(p.float("minDiffuse")) / (1.0 + p.float("attenuation") * to_light.length_squared());
        (p.float("ambient") + diffuse) * p.vec3("lightColor") * p.vec3("materialColor")
    });
}

#[test]
fn bands() {
    check("bands", |p| {
        assert!(p.vec3("lightDirection").is_normalized());
        let i = p.hit.interpolate(|corner| corner.normal).dot(p.vec3("lightDirection"));
        let bands = [(0.95, Vec3::ONE), (0.75, Vec3::X), (0.5, Vec3::Y), (0.25, Vec3::Z)];
        bands.into_iter().find(|(above, _)| i > *above).map_or(Vec3::new(1.0, 1.0, 0.0), |(_, colour)| colour)
    });
}

#[test]
fn cel() {
    check("cel", |p| {
        let is_above =
            |(threshold, _): &(f32, f32)| p.facing(p.vec3("lightDirection")) > threshold.powf(p.float("fraction"));
        let grey = [(0.95, 1.0), (0.5, 0.6), (0.25, 0.4)].into_iter().find(is_above).map_or(0.2, |(_, grey)| grey);
        grey * p.vec3("lightColor") * p.vec3("materialColor")
    });
}

#[test]
fn multi_light() {
    check("multi-light", |p| {
        let lights = (0..p.int("lightCount")).map(|index| {
            let to_light = p.vec3(&format!("Lights[{index}].position")) - p.ec();
            let (n, l, v) = (p.n(), to_light.normalize(), -p.ec().normalize());
            let cosine = if p.flag("halfway") { n.dot((l + v).normalize()) } else { (2.0 * n.dot(l) * n - l).dot(v) };
            let share = if n.dot(l) > 0.0 { n.dot(l) + cosine.max(0.0).powf(p.float("shininess")) } else { 0.0 };
            p.vec3(&format!("Lights[{index}].color")) * share / (1.0 + p.float("attenuation") * to_light.length())
        });
        (p.float("ambient") * p.vec3("ambientColor") + lights.sum::<Vec3>()) * p.vec3("materialColor")
    });
}

#[test]
fn texture() {
    let tile = Picture::open(&exercise("texture").folder.join("tile.png")).unwrap();
    let [width, height] = tile.size().map(|length| length as f32);
    let texel = |at: Vec2| {
        Vec3::from(
            tile.pixel([at.x.rem_euclid(width) as u32, (height - 1.0 - at.y.rem_euclid(height)) as u32]).map(f32::from),
        ) / 255.0
    };
    check("texture", |p| {
        let at = p.hit.interpolate(|corner| corner.texcoords.extend(0.0)).truncate()
            * p.float("repeat")
            * Vec2::new(width, height)
            - 0.5;
        let (corner, share) = (at.floor(), at - at.floor());
        let across = |row: Vec2| texel(row).lerp(texel(row + Vec2::X), share.x);
        across(corner).lerp(across(corner + Vec2::Y), share.y)
            * (p.float("ambient") + p.facing(p.vec3("lightDirection")))
    });
}
