//! Paints the normal map of ex20 and the sky of ex21: `cargo run -p scene --example textures`.
//!
//! It uses only arithmetic and square roots, which round alike on every machine. Every edge is soft, so that drivers
//! agree on a filtered look-up.

use std::error::Error;
use std::fs;
use std::path::Path;

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

/// In texels.
const MAP_SIDE: u32 = 256;
const FACE_SIDE: u32 = 360;

fn main() -> Result<(), Box<dyn Error>> {
    let extras = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../extras");
    paint(&extras.join("ex20-normal-map/scales.png"), MAP_SIDE, 1, |_, place| {
        // A picture's top is at v = 1.
        scales_normal(vec2(place.x, 1.0 - place.y)) * 0.5 + 0.5
    })?;
    paint(&extras.join("ex21-environment/sky.png"), FACE_SIDE, 6, |face, place| landscape(cube_direction(face, place)))
}

/// Writes a row of squares. `colour` takes a square's index and a place in it, 0..1 from the top left.
fn paint(path: &Path, side: u32, squares: u32, colour: impl Fn(u32, Vec2) -> Vec3) -> Result<(), Box<dyn Error>> {
    let picture = RgbImage::from_fn(side * squares, side, |x, y| {
        let place = (vec2((x % side) as f32, y as f32) + 0.5) / side as f32;
        Rgb(colour(x / side, place).to_array().map(|channel| (channel * 255.0).round() as u8))
    });
    let mut png: Vec<u8> = Vec::new();
    picture.write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Adaptive))?;
    Ok(fs::write(path, png)?)
}

/// The unit normal in tangent space: x along u, y along v, and z out of the surface.
fn scales_normal(uv: Vec2) -> Vec3 {
    const STEP: f32 = 1.0 / MAP_SIDE as f32;
    const DEPTH: f32 = 0.04;
    let slope = |axis: Vec2| DEPTH * (scales_height(uv + axis * STEP) - scales_height(uv - axis * STEP)) / (2.0 * STEP);
    vec3(-slope(Vec2::X), -slope(Vec2::Y), 1.0).normalize()
}

/// Scales that overlap like roof tiles, with their tips towards v = 0. The pattern repeats in u and v.
fn scales_height(uv: Vec2) -> f32 {
    const COLUMNS_AND_ROWS: Vec2 = vec2(4.0, 6.0);
    const RADII: Vec2 = vec2(0.62, 1.3);
    let place = uv * COLUMNS_AND_ROWS;
    let nearest = place.y.floor() as i32;
    (nearest - 2..=nearest + 2).fold(0.0, |below: f32, row: i32| {
        let across = (place.x + 0.5 * row as f32).rem_euclid(1.0) - 0.5;
        let offset = vec2(across, place.y - row as f32) / RADII;
        // Above its middle a scale is a full band, on which the next row lies.
        let reach = vec2(offset.x, offset.y.min(0.0)).length() + 0.12 * offset.x.abs();
        let cover = smoothstep(1.0, 0.72, reach).max(smoothstep(-0.35, 0.1, offset.y));
        let keel = 0.16 * smoothstep(0.3, 0.0, offset.x.abs());
        let dome = 0.5 * smoothstep(0.5, 0.0, across.abs());
        below + cover * (dome + keel - 0.55 * offset.y - below)
    })
}

/// OpenGL's faces, in the order +x, −x, +y, −y, +z, −z.
fn cube_direction(face: u32, place: Vec2) -> Vec3 {
    let Vec2 { x: s, y: t } = place * 2.0 - 1.0;
    let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    Vec3::from(faces[face as usize]).normalize()
}

/// A sunset over a mountain lake. The sun and the moon stand off every axis, so that any mirroring shows.
fn landscape(direction: Vec3) -> Vec3 {
    if direction.y >= 0.0 {
        return above_water(direction);
    }
    let depth = -direction.y;
    let on_lake = direction.xz() / (depth + 0.12);
    let ripple = (noise(on_lake * vec2(1.6, 4.5)) - 0.5) * 0.3 * depth * (1.0 - depth);
    let mirrored = above_water(vec3(direction.x, depth + ripple, direction.z).normalize());
    let water = ramp(&[(0.0, 0x1a5c9c), (0.45, 0x0c4680), (1.0, 0x062a48)], depth);
    let share = 0.2 + 0.65 * smoothstep(0.6, 0.0, depth);
    let glare = smoothstep(0.65, 1.0, mirrored.y);
    water.lerp(mirrored * vec3(1.0, 0.9, 0.9), share.lerp(1.0, glare * share))
}

fn above_water(direction: Vec3) -> Vec3 {
    const WARM: [(f32, u32); 5] =
        [(0.0, 0xffd98a), (0.16, 0xffa45e), (0.33, 0xe8687a), (0.6, 0x6c4a9e), (1.0, 0x1c2466)];
    const COOL: [(f32, u32); 5] =
        [(0.0, 0xf0a8c0), (0.16, 0xb898d8), (0.33, 0x5f80d0), (0.6, 0x2c4a9c), (1.0, 0x1c2466)];
    let sun = vec3(-0.5, 0.215, -0.84).normalize();
    let moon = vec3(0.3, 0.4, 0.86).normalize();
    let (height, from_sun) = (direction.y, direction.distance(sun));
    let warmth = smoothstep(1.9, 0.4, from_sun);
    let mut colour = ramp(&COOL, height).lerp(ramp(&WARM, height), warmth);
    colour = colour.lerp(rgb(0xffe9a8), 0.9 / (1.0 + 40.0 * from_sun * from_sun));

    let disc = |centre: Vec3, radius: f32| smoothstep(radius + 0.006, radius - 0.006, direction.distance(centre));
    let crescent = disc(moon, 0.07) * (1.0 - disc((moon + vec3(0.04, 0.025, -0.02)).normalize(), 0.068));
    colour = colour.lerp(rgb(0xfffcec), disc(sun, 0.055) + crescent);

    // A cloud is bright where it thins out towards the sun.
    let overhead = direction.xz() / (height + 0.22) * vec2(1.1, 2.3) + vec2(7.3, 2.1);
    let density = fractal(overhead);
    let lit = smoothstep(-0.1, 0.12, density - fractal(overhead + sun.xz() * 0.22));
    let cloud = rgb(0x4a4690).lerp(rgb(0xa8507e), warmth).lerp(rgb(0xf2b8d0).lerp(rgb(0xffd09a), warmth), lit);
    colour = colour.lerp(cloud, 0.85 * smoothstep(0.52, 0.72, density) * smoothstep(0.1, 0.35, height));

    // From far to near: each range's greatest height, and its colours away from the sun and towards it.
    const RANGES: [(f32, u32, u32); 3] =
        [(0.27, 0x7478c0, 0xc8688a), (0.17, 0x44549c, 0x7a4584), (0.085, 0x1c3066, 0x2c2a5c)];
    let compass = direction.xz().normalize_or(Vec2::X);
    for (index, (peak, cool, warm)) in RANGES.into_iter().enumerate() {
        let crest = peak * (1.5 * fractal(compass * (2.6 + index as f32) + 11.0 * index as f32 + 4.0) - 0.2).max(0.1);
        let rock = rgb(cool).lerp(rgb(warm), warmth);
        let misty = rock.lerp(colour, 0.4 * smoothstep(crest, -0.02, height));
        colour = colour.lerp(misty, smoothstep(0.005, -0.005, height - crest));
    }
    colour
}

fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    vec3(red, green, blue) / 255.0
}

/// Blends between colours, each given with its place on a rising scale.
fn ramp(stops: &[(f32, u32)], at: f32) -> Vec3 {
    stops.windows(2).fold(rgb(stops[0].1), |colour: Vec3, pair: &[(f32, u32)]| {
        colour.lerp(rgb(pair[1].1), ((at - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0))
    })
}

/// 0 at `from` and 1 at `to`, whichever is larger.
fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Four octaves of noise, 0..1.
fn fractal(place: Vec2) -> f32 {
    [(1.0, 0.54), (2.1, 0.27), (4.3, 0.13), (8.9, 0.06)].map(|(rate, weight)| weight * noise(place * rate)).iter().sum()
}

/// Value noise, 0..1, with about one feature a unit.
fn noise(place: Vec2) -> f32 {
    let cell = place.floor();
    let [across, up] = (place - cell).to_array().map(|share| smoothstep(0.0, 1.0, share));
    let row = |start: IVec2| hash(start) * (1.0 - across) + hash(start + IVec2::X) * across;
    row(cell.as_ivec2()) * (1.0 - up) + row(cell.as_ivec2() + IVec2::Y) * up
}

fn hash(cell: IVec2) -> f32 {
    let seed = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (seed ^ (seed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}
