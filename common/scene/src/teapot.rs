//! The Utah teapot, from its Bézier patches.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use super::Mesh;

type Patch = [[Vec3; 4]; 4];

pub(super) fn add(mesh: &mut Mesh, divisions: u32) {
    for patch in patches() {
        // The table has z up and the base at 0.
        let patch = patch.map(|row| row.map(|p| Vec3::new(p.x - 0.2, p.z - 1.5, -p.y) * 0.39));
        mesh.add_sheet(divisions, divisions, |u, v| {
            let along_u = patch.map(|row| bezier(row, u));
            let du = bezier(patch.map(|row| bezier_slope(row, u)), v);
            let position = bezier(along_u, v);
            let collapsed = v == 0.0 && patch[0][0].distance(patch[0][3]) < 1e-4;
            let normal = if collapsed { Vec3::Y * position.y.signum() } else { du.cross(bezier_slope(along_u, v)) };
            (position, normal)
        });
    }
}

/// The 32 patches that the table's ten stand for.
fn patches() -> Vec<Patch> {
    let table = include_str!("../data/teapot.txt");
    let lines: Vec<&str> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let mut patches: Vec<Patch> = Vec::new();
    for block in lines.chunks(5) {
        let mut patch: Patch = std::array::from_fn(|row| {
            let numbers: Vec<f32> =
                block[row + 1].split_whitespace().map(|word| word.parse().expect("the table holds numbers")).collect();
            std::array::from_fn(|column| Vec3::from_slice(&numbers[3 * column..]))
        });
        // The table opens the lid's top by 0.002 to spare it a zero normal; `add` gives it the true one.
        if patch[0][0] == patch[0][3] {
            patch[0] = [patch[0][0]; 4];
        }
        if matches!(block[0], "handle" | "spout") {
            // A mirror image winds the other way, so its rows are reversed too.
            let mirrored = patch.map(|[a, b, c, d]| [d, c, b, a].map(|p| p * Vec3::new(1.0, -1.0, 1.0)));
            patches.extend([patch, mirrored]);
        } else {
            let turns = (0..4).map(|quarter| Quat::from_rotation_z(quarter as f32 * FRAC_PI_2));
            patches.extend(turns.map(|turn| patch.map(|row| row.map(|p| turn * p))));
        }
    }
    patches
}

fn bezier([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

fn bezier_slope([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let s = 1.0 - t;
    (b - a) * (3.0 * s * s) + (c - b) * (6.0 * s * t) + (d - c) * (3.0 * t * t)
}
