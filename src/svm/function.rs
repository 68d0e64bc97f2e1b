//! A decision function f, detached from the solver that found it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::columns::{Columns, extent, squared_gap};
use super::dataset::{Scaling, check_coordinates};
use super::error::Error;
use super::gram::FeatureMap;
use super::kernel::{Expansion, Kernel, NEGLIGIBLE, Term, Terms};
use super::simd::dot;

/// How many support vectors are summed, or skipped, together.
const GROUP: usize = 64;

pub(crate) enum Form {
    /// Σ weight · feature(x).
    Explicit { map: FeatureMap, weights: Vec<f64> },
    /// Σ coef · K(point, x) over the support vectors. The padding has zero coefficients.
    Expansion { points: Columns, coef: Vec<f64> },
}

/// f(x), for x in the data's own units.
pub struct Function {
    pub(crate) kernel: Rc<dyn Kernel>,
    pub(crate) scaling: Rc<Scaling>,
    pub(crate) form: Form,
    pub(crate) offset: f64,
    /// At least ‖w‖, for a definite kernel.
    pub(crate) norm_bound: f64,
    /// How much f varies over the training points.
    pub(crate) variation: f64,
    /// The square of the kernel's reach, and each group's extent along each axis.
    pub(crate) groups: OnceCell<(f64, Vec<[f64; 2]>)>,
}

impl Function {
    /// Σ coef·K(point, ·) + offset, whose length in feature space is at most `norm`.
    pub(crate) fn expansion(
        kernel: &Rc<dyn Kernel>,
        scaling: &Rc<Scaling>,
        points: Columns,
        mut coef: Vec<f64>,
        offset: f64,
        norm: f64,
    ) -> Self {
        let longest = (0..coef.len())
            .map(|point| kernel.diagonal(&points.get(point)).abs())
            .fold(0.0, f64::max)
            .sqrt();
        let form = match kernel.terms(points.dimensions()).filter(Terms::has_formulas) {
            // Otherwise every value of f would evaluate the formulas at all of the points.
            Some(terms) => {
                let weight = |term: &Term| {
                    let shares =
                        coef.iter().enumerate().map(|(row, coef)| coef * term.at(&points.get(row)));
                    term.weight * shares.sum::<f64>()
                };
                let weights = terms.list.iter().map(weight).collect();
                Form::Explicit { map: FeatureMap::new(terms, None), weights }
            }
            None => {
                coef.resize(points.len(), 0.0);
                Form::Expansion { points, coef }
            }
        };
        Self {
            kernel: kernel.clone(),
            scaling: scaling.clone(),
            form,
            offset,
            norm_bound: norm,
            variation: norm * longest,
            groups: OnceCell::new(),
        }
    }

    pub fn dimensions(&self) -> usize {
        self.scaling.mean.len()
    }

    pub(crate) fn has_formulas(&self) -> bool {
        matches!(&self.form, Form::Explicit { map, .. } if map.terms.has_formulas())
    }

    /// w and b, if f = w·φ(x) + b for the user's own features φ.
    pub fn own_plane(&self) -> Option<(&[f64], f64)> {
        let Form::Explicit { map, weights } = &self.form else { return None };
        self.has_formulas().then(|| (&weights[..], self.offset - dot(weights, &map.centre)))
    }

    /// f(x), once `x` has been checked.
    pub fn value(&self, x: &[f64]) -> Result<f64, Error> {
        check_coordinates(x, Some(self.scaling.mean.len()))?;
        let value = self.at(x);
        if value.is_nan() { Err(Error("f overflows at this point".into())) } else { Ok(value) }
    }

    /// f(x), for the first [`Function::dimensions`] coordinates of `x`.
    pub fn at(&self, x: &[f64]) -> f64 {
        let x = self.scaling.apply(&x[..self.dimensions()]);
        self.offset
            + match &self.form {
                Form::Explicit { map, weights } => {
                    map.features(&x).zip(weights).map(|(a, b)| a * b).sum::<f64>()
                }
                Form::Expansion { points, coef } => self.sum_within_reach(&x, points, coef),
            }
    }

    /// A short-reaching kernel's support vectors lie in spatial order, so most groups are too far.
    fn sum_within_reach(&self, x: &[f64], points: &Columns, coef: &[f64]) -> f64 {
        let (squared_reach, extents) = self.groups.get_or_init(|| {
            let extents = (0..coef.len()).step_by(GROUP).flat_map(|start| {
                points
                    .axes
                    .iter()
                    .map(move |axis| extent(axis[start..].iter().take(GROUP).copied()))
            });
            (self.kernel.reach(NEGLIGIBLE).powi(2), extents.collect())
        });
        let mut row = [0.0; GROUP];
        let mut sum = 0.0;
        for (index, coef) in coef.chunks(GROUP).enumerate() {
            let gaps = x.iter().zip(&extents[index * x.len()..]);
            if gaps.map(|(&x, &extent)| squared_gap(x, extent)).sum::<f64>() <= *squared_reach {
                self.kernel.fill(x, points, index * GROUP, &mut row[..coef.len()]);
                sum += dot(coef, &row);
            }
        }
        sum
    }

    /// Roughly the multiply-adds that [`Function::at`] takes.
    pub fn cost(&self) -> usize {
        match &self.form {
            Form::Explicit { map, .. } => 20 + map.terms.cost(),
            Form::Expansion { coef, .. } => 20 + coef.len() * self.kernel.cost(),
        }
    }

    /// Along each axis, the length that the kernel sees as 1.
    pub fn units(&self) -> &[f64] {
        &self.scaling.scale
    }

    /// Along each axis, a length over which f is close to straight. Infinite if f has no fine detail.
    pub fn detail(&self) -> Vec<f64> {
        let length = match (&self.form, self.kernel.reach(0.5)) {
            (Form::Explicit { .. }, _) => f64::INFINITY,
            (_, reach) if reach.is_finite() => reach / 3.0,
            (Form::Expansion { points, coef }, _) => {
                let roughness =
                    self.kernel.roughness(&Expansion { points, coef, norm: self.norm_bound });
                if roughness.is_normal() {
                    (self.variation / roughness).powf(0.125) / 2.0
                } else {
                    f64::INFINITY
                }
            }
        };
        self.scaling.scale.iter().map(|scale| length * scale).collect()
    }

    /// The gradient of f, if f is a plane. With the linear kernel this is w in the data's units.
    pub fn slope(&self) -> Option<Vec<f64>> {
        let Form::Explicit { map, weights } = &self.form else { return None };
        let mut slope = vec![0.0; self.scaling.scale.len()];
        for (term, weight) in map.terms.list.iter().zip(weights) {
            match (term.degree()?, term.exponents().iter().position(|&power| power > 0)) {
                (1, Some(axis)) => slope[axis] = weight / self.scaling.scale[axis],
                (0, _) => {}
                _ => return None,
            }
        }
        Some(slope)
    }
}
