//! A polynomial is evaluated from its few coefficients. Any other f is summed one support vector
//! at a time, over the nodes within its reach, on the coarsest grid from which interpolation is
//! provably accurate.

use std::ops::Range;
use std::rc::Rc;

use super::Grid;
use super::axis::{self, Axis};
use crate::budget::Budget;
use crate::columns::Columns;
use crate::function::{Form, Function};
use crate::gram::FeatureMap;
use crate::kernel::{Expansion, Join, Kernel};
use crate::simd::{self, LANES, Lanes, padded};

/// The error allowed to interpolation, and again to cutting bumps short, where f is of size 1.
const TOLERANCE: f64 = 2e-4;

pub struct Summed {
    axes: [Axis; 2],
    tolerance: f64,
    /// f less its offset at the nodes of the axes, in rows of the first axis's padded length.
    sums: Vec<f64>,
    /// The next support vector to add.
    next: usize,
    per_axis: Option<(Rc<dyn Kernel>, Join)>,
    /// One row of nodes, as points in the plane.
    line: Columns,
    along: [Vec<f64>; 2],
}

impl Summed {
    /// `function` must be of two variables, and `grid` pass its check.
    pub fn new(function: &Function, grid: &Grid) -> Self {
        let mut tolerance = TOLERANCE * function.variation.min(1.0);
        if function.kernel.reach(0.5).is_finite() {
            // Between the bumps f is its offset, whose sign must survive.
            tolerance = tolerance.min(0.05 * function.offset.abs()).max(1e-10 * tolerance);
        }
        let roughness = match &function.form {
            Form::Explicit { .. } => f64::INFINITY,
            Form::Expansion { points, coef } => {
                function.kernel.roughness(&Expansion { points, coef, norm: function.norm_bound })
            }
        };
        let axis = |index: usize, range: [f64; 2], count| {
            Axis::new(
                range.map(|end| function.scaling.along(index, end)),
                count,
                roughness / tolerance,
            )
        };
        let axes = [axis(0, grid.x, grid.width), axis(1, grid.y, grid.height)];
        let line = Columns { axes: vec![axes[0].nodes().to_vec(); 2] };
        let along = [0, 1].map(|index| vec![0.0; axes[index].nodes().len()]);
        Self {
            axes,
            tolerance,
            sums: Vec::new(),
            next: 0,
            per_axis: function.kernel.per_axis(),
            line,
            along,
        }
    }

    pub fn cost(&self, function: &Function) -> usize {
        let finishing = 4 * self.axes[0].count * self.axes[1].count;
        let Form::Expansion { points, coef } = &function.form else { return finishing };
        let every = coef.len() / 16 + 1;
        let sampled = (0..coef.len()).step_by(every).map(|index| {
            self.work(function, &self.ranges(function, &points.get(index), coef[index], coef.len()))
        });
        sampled.fold(0, usize::saturating_add).saturating_mul(every).saturating_add(finishing)
    }

    fn work(&self, function: &Function, [columns, rows]: &[Range<usize>; 2]) -> usize {
        let cost = function.kernel.cost();
        let nodes = columns.len() * rows.len();
        match self.per_axis {
            Some((_, Join::Product)) => nodes + cost * (columns.len() + rows.len()),
            Some((_, Join::PowerOfSum(degree))) => {
                nodes * (1 + degree as usize) / 2 + cost * (columns.len() + rows.len())
            }
            None => nodes * cost,
        }
    }

    /// The nodes at which one of `count` support vectors matters.
    fn ranges(&self, function: &Function, x: &[f64], coef: f64, count: usize) -> [Range<usize>; 2] {
        if coef == 0.0 {
            return [0..0, 0..0];
        }
        let reach = function.kernel.reach(self.tolerance / (coef.abs() * count as f64));
        [0, 1].map(|axis| self.axes[axis].within(x[axis], reach))
    }

    pub fn run(&mut self, function: &Function, budget: &mut Budget) -> Option<Vec<f64>> {
        let stride = self.line.len();
        self.sums.resize(stride * self.axes[1].nodes().len(), 0.0);
        let mut offset = function.offset;
        match &function.form {
            Form::Explicit { map, weights } => {
                offset -= simd::dot(weights, &map.centre);
                self.add_polynomial(map, weights);
            }
            Form::Expansion { points, coef } => {
                while self.next < coef.len() {
                    if budget.is_spent() {
                        return None;
                    }
                    let x = points.get(self.next);
                    let weight = coef[self.next];
                    let ranges = self.ranges(function, &x, weight, coef.len());
                    budget.spend(self.work(function, &ranges));
                    self.add_bump(&*function.kernel, &x, weight, ranges);
                    self.next += 1;
                }
            }
        }
        budget.spend(4 * self.axes[0].count * self.axes[1].count);
        Some(axis::interpolate(&self.axes, &self.sums, offset))
    }

    pub fn progress(&self, function: &Function) -> f64 {
        match &function.form {
            Form::Expansion { coef, .. } if !coef.is_empty() => {
                self.next as f64 / coef.len() as f64
            }
            _ => 0.0,
        }
    }

    fn add_polynomial(&mut self, map: &FeatureMap, weights: &[f64]) {
        let terms = &map.terms.list;
        let degree = terms.iter().map(|term| term.exponents()[0]).max().unwrap_or(0);
        let mut by_power = vec![0.0; degree as usize + 1];
        for (row, y) in self.sums.chunks_mut(self.line.len()).zip(self.axes[1].nodes()) {
            by_power.fill(0.0);
            for (term, weight) in terms.iter().zip(weights) {
                by_power[term.exponents()[0] as usize] +=
                    weight * y.powi(term.exponents()[1] as i32);
            }
            let horner =
                |_, x| by_power.iter().rev().fold(Lanes::ZERO, |sum, &coef| sum * x + coef);
            simd::join_in_place(row, self.axes[0].nodes(), horner);
        }
    }

    fn add_bump(&mut self, kernel: &dyn Kernel, x: &[f64], coef: f64, ranges: [Range<usize>; 2]) {
        let [columns, rows] =
            ranges.clone().map(|range| range.start / LANES * LANES..padded(range.end));
        let [across, up] = &mut self.along;
        let across = &mut across[columns.clone()];
        if let Some((kernel, _)) = &self.per_axis {
            kernel.fill(&x[..1], &self.axes[0].points, columns.start, across);
            kernel.fill(&x[1..], &self.axes[1].points, rows.start, &mut up[rows]);
        }
        let stride = self.line.len();
        for row in ranges[1].clone() {
            let sums = &mut self.sums[row * stride..][columns.clone()];
            let factor = match self.per_axis {
                Some((_, Join::Product)) => coef * up[row],
                Some((_, Join::PowerOfSum(degree))) => {
                    let up = up[row];
                    simd::join_in_place(sums, across, |sum, value| {
                        sum + simd::power(value + up, degree) * coef
                    });
                    continue;
                }
                None => {
                    self.line.axes[1][columns.clone()].fill(self.axes[1].nodes()[row]);
                    kernel.fill(x, &self.line, columns.start, across);
                    coef
                }
            };
            simd::join_in_place(sums, across, |sum, value| sum + value * factor);
        }
    }
}
