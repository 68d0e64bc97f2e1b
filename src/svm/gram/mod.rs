//! The kernel matrix as the solver sees it. Its rows and columns are *slots*, which come in
//! whole blocks; a slot that holds no point still has coordinates, and a zero coefficient.

mod features;
mod order;
mod rows;

use std::rc::Rc;

use super::columns::Columns;
use super::kernel::Kernel;
pub use features::FeatureMap;
pub use order::spatial_order;

/// Slots to a block: the unit in which the matrix grows and rows skip negligible values.
pub const BLOCK: usize = 16;

/// Methods that return a `usize` report their work, in multiply-adds.
pub trait Gram {
    fn points(&self) -> &Columns;

    fn diagonal(&self) -> &[f64];

    /// `sum += Σ factor · column(slot)` over the `terms`.
    fn add_columns(&mut self, terms: &[(usize, f64)], sum: &mut [f64]) -> usize;

    /// As `add_columns`, for columns that are unlikely to be wanted again.
    fn add_columns_once(&mut self, terms: &[(usize, f64)], sum: &mut [f64]) -> usize {
        self.add_columns(terms, sum)
    }

    /// Writes K(slot, other) for each of the `others`.
    fn entries(&mut self, slot: usize, others: &[usize], out: &mut Vec<f64>) -> usize;

    /// Moves a slot's point, and gives the product of its new row and `coef`.
    fn move_point(&mut self, slot: usize, x: &[f64], coef: &[f64]) -> f64;

    /// Appends a block of slots.
    fn grow(&mut self);

    /// The distance beyond which entries are zero.
    fn reach(&self) -> f64 {
        f64::INFINITY
    }

    /// Whether the matrix is kept as explicit features.
    fn has_features(&self) -> bool {
        false
    }

    /// Each explicit feature's weight in K, and its value in every slot.
    fn features(&self) -> Vec<(f64, &[f64])> {
        Vec::new()
    }

    /// With a feature map: the map, and w = Σ coef·φ as each feature's weight in f.
    fn primal(&self, _coef: &[f64]) -> Option<(&FeatureMap, Vec<f64>)> {
        None
    }

    /// Whether the points have moved so that a new matrix might be more accurate.
    fn is_off_centre(&self) -> bool {
        false
    }
}

/// The matrix of `points`. With `may_centre`, which needs coefficients that sum to zero, it may
/// belong to features shifted by a constant. It caches about `cache_bytes` at most.
pub fn build(
    kernel: &Rc<dyn Kernel>,
    mut points: Columns,
    may_centre: bool,
    cache_bytes: usize,
) -> Box<dyn Gram> {
    points.pad_to(points.len().next_multiple_of(BLOCK));
    let map = kernel.terms(points.dimensions());
    let map = map.map(|terms| FeatureMap::new(terms, may_centre.then_some(&points)));
    match map {
        Some(map) => Box::new(features::Features::new(map, points)),
        None => Box::new(rows::Rows::new(kernel.clone(), points, cache_bytes)),
    }
}
