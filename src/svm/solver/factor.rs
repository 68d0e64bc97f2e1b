//! A Cholesky factor L that gains and loses rows, with one right-hand side carried along.
//!
//! Rows skip their leading zeros, so a banded matrix costs only its band.

use crate::simd::{add_scaled, dot};

/// Entries this small would decay into subnormals, which are slow. They are far below rounding.
const TINY: f64 = 1e-150;

struct Row {
    /// The column of `values[0]`. The last value is the one before the diagonal.
    first: usize,
    values: Vec<f64>,
    diagonal: f64,
}

#[derive(Default)]
pub struct Factor {
    rows: Vec<Row>,
    /// L⁻¹ times the right-hand side.
    reduced: Vec<f64>,
    rotations: Vec<[f64; 2]>,
    entries: usize,
}

/// A row that could be appended.
pub struct Border {
    first: usize,
    values: Vec<f64>,
    /// The square of its diagonal entry; zero or less if the matrix would not be definite.
    pub pivot: f64,
    /// Its right-hand side once the other unknowns are eliminated.
    pub residual: f64,
}

impl Factor {
    pub fn entries(&self) -> usize {
        self.entries + self.rows.len()
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.reduced.clear();
        self.entries = 0;
    }

    /// Solves for `values` in place. They belong to the rows from `start` on; earlier ones are 0.
    fn solve_forward(rows: &[Row], start: usize, values: &mut [f64]) -> usize {
        let mut work = 0;
        for (i, row) in rows[start..].iter().enumerate() {
            let first = row.first.max(start);
            let known = dot(&row.values[first - row.first..], &values[first - start..]);
            let value = (values[i] - known) / row.diagonal;
            values[i] = if value.abs() < TINY * row.diagonal { 0.0 } else { value };
            work += 8 + start + i - first;
        }
        work
    }

    pub fn set_right_side(&mut self, values: impl Iterator<Item = f64>) {
        self.reduced.clear();
        self.reduced.extend(values);
        Self::solve_forward(&self.rows, 0, &mut self.reduced);
    }

    pub fn scale_right_side(&mut self, factor: f64) {
        for value in &mut self.reduced {
            *value *= factor;
        }
    }

    /// Writes (LLᵀ)⁻¹ times the right-hand side.
    pub fn solve(&self, out: &mut Vec<f64>) {
        out.clone_from(&self.reduced);
        for (i, row) in self.rows.iter().enumerate().rev() {
            out[i] /= row.diagonal;
            let value = out[i];
            add_scaled(&mut out[row.first..i], -value, &row.values);
        }
    }

    /// Prepares to extend the matrix by `column` and `corner`, and the right-hand side by `side`.
    /// Also gives the work done.
    pub fn border(&self, column: &[f64], corner: f64, side: f64) -> (Border, usize) {
        let first = column.iter().position(|&value| value != 0.0).unwrap_or(column.len());
        let mut values = column[first..].to_vec();
        let work = Self::solve_forward(&self.rows, first, &mut values);
        let pivot = corner - dot(&values, &values);
        let residual = side - dot(&values, &self.reduced[first..]);
        (Border { first, values, pivot, residual }, work)
    }

    /// Appends a border whose pivot is positive.
    pub fn push(&mut self, Border { first, values, pivot, residual }: Border) {
        let diagonal = pivot.sqrt();
        self.entries += values.len();
        self.rows.push(Row { first, values, diagonal });
        self.reduced.push(residual / diagonal);
    }

    /// Changes the basis: unknown `target` gains `sign` times the earlier unknown `source`.
    pub fn add_row(&mut self, target: usize, sign: f64, source: usize) {
        let (before, after) = self.rows.split_at_mut(target);
        let (from, to) = (&before[source], &mut after[0]);
        if from.first < to.first {
            self.entries += to.first - from.first;
            to.values.splice(..0, std::iter::repeat_n(0.0, to.first - from.first));
            to.first = from.first;
        }
        add_scaled(&mut to.values[from.first - to.first..source - to.first], sign, &from.values);
        to.values[source - to.first] += sign * from.diagonal;
    }

    /// Deletes an unknown, and restores the triangle with Givens rotations.
    pub fn remove(&mut self, index: usize) {
        self.entries -= self.rows.remove(index).values.len();
        let mut carried_side = self.reduced.remove(index);
        self.rotations.clear();
        for (row, side) in self.rows[index..].iter_mut().zip(&mut self.reduced[index..]) {
            let mut carried = 0.0;
            if row.first > index {
                row.first -= 1;
            } else {
                carried = row.values.remove(index - row.first);
                self.entries -= 1;
            }
            let first = row.first.max(index);
            let values = row.values[first - row.first..].iter_mut();
            for (value, &rotation) in values.zip(&self.rotations[first - index..]) {
                rotate(value, &mut carried, rotation);
            }
            if carried.abs() < TINY * row.diagonal {
                carried = 0.0;
            }
            let length = (row.diagonal * row.diagonal + carried * carried).sqrt();
            let rotation = [row.diagonal / length, carried / length];
            row.diagonal = length;
            rotate(side, &mut carried_side, rotation);
            self.rotations.push(rotation);
        }
    }
}

#[inline(always)]
fn rotate(kept: &mut f64, carried: &mut f64, [cos, sin]: [f64; 2]) {
    (*kept, *carried) = (cos * *kept + sin * *carried, cos * *carried - sin * *kept);
}
