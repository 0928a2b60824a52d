//! Finds what a program's triangles put under a scattering of a case's pixels.

use glam::{DMat3, DVec3, DVec4};

use super::runner::Runner;
use super::sheet::Point;
use crate::exercise::CASE_SIZE;
use crate::glsl::eval::Lost;
use crate::glsl::tree::Module;

/// One pixel is taken from each square of this side.
const CELL: u32 = 8;
const COLUMNS: u32 = CASE_SIZE[0] / CELL;
const ROWS: u32 = CASE_SIZE[1] / CELL;

/// Row by row. They are scattered within their cells, so that no straight edge can pass between them all.
pub(super) fn pixels() -> impl Iterator<Item = [u32; 2]> {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| pixel_in(column, row)))
}

/// A pixel's place among [`pixels`].
pub(super) fn index_of([x, y]: [u32; 2]) -> usize {
    (y / CELL * COLUMNS + x / CELL) as usize
}

fn pixel_in(column: u32, row: u32) -> [u32; 2] {
    [column * CELL + (3 * row + column / 4) % CELL, row * CELL + (5 * column + row / 4) % CELL]
}

/// For each of [`pixels`], the nearest surface.
pub(super) fn nearest_points(
    runner: &mut Runner<'_>,
    module: &Module,
    case: usize,
) -> Result<Vec<Option<Point>>, Lost> {
    let mut nearest: Vec<Option<(f64, Point)>> = vec![None; (COLUMNS * ROWS) as usize];
    for (draw, mesh) in runner.scenery.meshes[case].iter().enumerate() {
        let positions = runner.positions(module, case, draw)?;
        for (triangle, indices) in mesh.triangles.iter().enumerate() {
            let corners = indices.map(|index| DVec4::from(positions[index as usize].map(f64::from)));
            let [columns, rows] = [0, 1].map(|axis| cells_under(&corners, axis));
            runner.steps = runner.steps.checked_sub((columns.len() * rows.len() / 8) as u64).ok_or(Lost)?;
            // In homogeneous coordinates, a triangle that reaches behind the eye needs no clipping.
            let [a, b, c] = corners.map(|corner| DVec3::new(corner.x, corner.y, corner.w));
            let to_screen = DMat3::from_cols(a, b, c);
            if !to_screen.determinant().is_normal() {
                continue;
            }
            let to_shares = to_screen.inverse();
            for pixel in rows.flat_map(|row| columns.clone().map(move |column| pixel_in(column, row))) {
                let [x, y] = [0, 1].map(|axis| (f64::from(pixel[axis]) + 0.5) / f64::from(CASE_SIZE[axis]) * 2.0 - 1.0);
                let shares = to_shares * DVec3::new(x, -y, 1.0);
                let depth = shares.dot(DVec3::from(corners.map(|corner| corner.z)));
                let known = &mut nearest[index_of(pixel)];
                if shares.min_element() >= 0.0 && depth >= -1.0 && depth < known.map_or(1.0, |(best, _)| best) {
                    let weights = (shares / shares.element_sum()).as_vec3().to_array();
                    let is_front = to_screen.determinant() > 0.0;
                    *known = Some((depth, Point { case, pixel, draw, triangle, weights, is_front }));
                }
            }
        }
    }
    Ok(nearest.into_iter().map(|found| found.map(|(_, point)| point)).collect())
}

/// The columns (axis 0) or the rows (axis 1) that a triangle may touch.
fn cells_under(corners: &[DVec4; 3], axis: usize) -> std::ops::Range<u32> {
    let count = [COLUMNS, ROWS][axis];
    if !corners.iter().all(|corner| corner.w > 0.0) {
        return 0..if corners.iter().any(|corner| corner.w > 0.0) { count } else { 0 };
    }
    let downwards = [1.0, -1.0][axis];
    let cells = DVec3::from(corners.map(|corner| (downwards * corner[axis] / corner.w + 1.0) / 2.0 * f64::from(count)));
    cells.min_element() as u32..(cells.max_element().ceil() as u32).min(count)
}
