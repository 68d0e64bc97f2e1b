//! One axis of a sampled field: the coarse nodes at which f is summed, and the eight-point
//! Lagrange interpolation from them to the nodes that were asked for.

use std::ops::Range;

use crate::columns::Columns;
use crate::simd::{self, LANES, Lanes, padded};

const POINTS: usize = 8;
/// How many coarse nodes lie before the first fine one.
const LEAD: usize = POINTS / 2 - 1;
/// Times h⁸ and the eighth derivative, this bounds the error of interpolating along both axes.
const ERROR_FACTOR: f64 = 2.7e-3;

pub struct Axis {
    /// The coarse nodes, as points with one coordinate.
    pub points: Columns,
    /// The number of fine nodes.
    pub count: usize,
    coarse_count: usize,
    spacing: f64,
    /// For each fine node between two coarse ones, the weights of the eight around it. Empty if
    /// the two kinds of node coincide.
    weights: Vec<[f64; POINTS]>,
}

impl Axis {
    /// `roughness` is the bound on the eighth derivative over the error allowed.
    pub fn new([low, high]: [f64; 2], count: usize, roughness: f64) -> Self {
        let step = (high - low) / (count - 1).max(1) as f64;
        let widest = (ERROR_FACTOR * roughness).powf(-0.125);
        let stride = ((widest / step) as usize).min(count / 4);
        let (stride, lead, coarse_count) = match stride {
            0 | 1 => (1, 0, count),
            _ => (stride, LEAD, (count - 1) / stride + POINTS),
        };
        let spacing = step * stride as f64;
        let lagrange = |phase: usize| {
            let at = LEAD as f64 + phase as f64 / stride as f64;
            std::array::from_fn(|own| {
                let others = (0..POINTS).filter(|&other| other != own);
                others.map(|other| (at - other as f64) / (own as f64 - other as f64)).product()
            })
        };
        Self {
            points: Columns::from_fn(1, coarse_count, |node, _| {
                low + (node as f64 - lead as f64) * spacing
            }),
            count,
            coarse_count,
            spacing,
            weights: if stride > 1 { (0..stride).map(lagrange).collect() } else { Vec::new() },
        }
    }

    /// The coarse nodes, padded to whole vectors.
    pub fn nodes(&self) -> &[f64] {
        &self.points.axes[0]
    }

    /// The coarse nodes within `reach` of `centre`.
    pub fn within(&self, centre: f64, reach: f64) -> Range<usize> {
        if self.spacing == 0.0 {
            return 0..self.coarse_count;
        }
        let index = |at: f64| {
            (((at - self.nodes()[0]) / self.spacing + 1.0) as usize).min(self.coarse_count)
        };
        index(centre - reach)..index(centre + reach)
    }

    /// Each fine node's first coarse node and weights.
    fn stencils(&self) -> impl Iterator<Item = (usize, &[f64; POINTS])> {
        (0..self.coarse_count)
            .flat_map(|first| self.weights.iter().map(move |weights| (first, weights)))
            .take(self.count)
    }
}

/// The values at the fine nodes, given `sums` at the coarse ones, with `offset` added.
pub fn interpolate([across, up]: &[Axis; 2], sums: &[f64], offset: f64) -> Vec<f64> {
    let width = across.count;
    let stride = padded(across.count);
    let mut widened = Vec::new();
    if !across.weights.is_empty() {
        widened.resize(stride * up.coarse_count, 0.0);
        for (fine, coarse) in widened.chunks_mut(stride).zip(sums.chunks(across.nodes().len())) {
            for (value, (first, weights)) in fine.iter_mut().zip(across.stencils()) {
                *value = simd::dot(weights, &coarse[first..]);
            }
        }
    }
    let rows = if across.weights.is_empty() { sums } else { &widened };

    let mut values = Vec::with_capacity(width * up.count);
    if up.weights.is_empty() {
        for row in rows.chunks(stride).take(up.count) {
            values.extend(row[..width].iter().map(|value| value + offset));
        }
    }
    let mut line = vec![0.0; stride];
    for (first, weights) in up.stencils() {
        let sources: [&[[f64; LANES]]; POINTS] =
            std::array::from_fn(|k| rows[(first + k) * stride..][..stride].as_chunks().0);
        for (index, chunk) in line[..stride].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let terms = sources.iter().zip(weights);
            *chunk = terms
                .fold(Lanes::splat(offset), |sum, (source, &weight)| {
                    sum + Lanes::from(source[index]) * weight
                })
                .to_array();
        }
        values.extend_from_slice(&line[..width]);
    }
    values
}
