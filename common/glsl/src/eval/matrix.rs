//! The operations on matrices, which lie by columns.

use std::array::from_fn;

use super::{LANES, Lanes, Operand};
use crate::ir::Op;

pub(super) fn product(a: Operand<'_>, b: Operand<'_>, out: &mut [Lanes]) {
    // A vector on the left is a matrix of one row.
    let (inner, rows) = if a.ty.is_matrix() { a.ty.shape() } else { (a.value.len(), 1) };
    for (sums, factors) in out.chunks_mut(rows).zip(b.value.chunks(inner)) {
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = factors.iter().enumerate().fold([0.0; LANES], |sum, (k, b)| {
                let a: &Lanes = &a.value[k * rows + row];
                from_fn(|lane| sum[lane] + a[lane] * b[lane])
            });
        }
    }
}

pub(super) fn apply(op: Op, args: &[Operand<'_>], out: &mut [Lanes]) {
    let a = args[0].value;
    let (columns, rows) = args[0].ty.shape();
    let whole = if matches!(op, Op::Inverse | Op::Determinant) { minor(a, rows, 0, 0) } else { [1.0; LANES] };
    for (index, part) in out.iter_mut().enumerate() {
        *part = match op {
            Op::Transpose => a[index % columns * rows + index / columns],
            Op::OuterProduct => from_fn(|lane| a[index % rows][lane] * args[1].value[index / rows][lane]),
            Op::Determinant => whole,
            _ => {
                let column = index / rows;
                let row = index % rows;
                let cofactor = minor(a, rows, 1 << row, 1 << column);
                let sign = if (column + row) % 2 == 0 { 1.0 } else { -1.0 };
                from_fn(|lane| sign * cofactor[lane] / whole[lane])
            }
        };
    }
}

/// The determinant of a square matrix without the columns and rows whose bits are set.
fn minor(matrix: &[Lanes], side: usize, struck_columns: u8, struck_rows: u8) -> Lanes {
    let Some(column) = (0..side).find(|column| struck_columns >> column & 1 == 0) else { return [1.0; LANES] };
    let mut sum: Lanes = [0.0; LANES];
    let mut sign: f32 = 1.0;
    for row in (0..side).filter(|row| struck_rows >> row & 1 == 0) {
        let rest = minor(matrix, side, struck_columns | 1 << column, struck_rows | 1 << row);
        sum = from_fn(|lane| sum[lane] + sign * matrix[column * side + row][lane] * rest[lane]);
        sign = -sign;
    }
    sum
}
