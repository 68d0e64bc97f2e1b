//! A kernel matrix kept as a few explicit features, so that any number of changed coefficients
//! costs one pass per feature.

use super::{BLOCK, Gram};
use crate::columns::Columns;
use crate::kernel::{Term, Terms};
use crate::simd;

/// Terms measured from a point among the data, so that data far from the origin keeps its digits.
#[derive(Clone, Debug)]
pub struct FeatureMap {
    pub terms: Terms,
    pub centre: Vec<f64>,
    /// The point whose features are `centre`, if any.
    anchor: Option<Vec<f64>>,
}

impl FeatureMap {
    pub fn new(mut terms: Terms, centre_on: Option<&Columns>) -> Self {
        let anchor = centre_on.map(|points| anchor(&terms, points));
        if anchor.is_some() {
            terms.list.retain(|term| term.degree() != Some(0));
        }
        let at_anchor = |term: &Term| anchor.as_ref().map_or(0.0, |x| or_zero(term.at(x)));
        let centre = terms.list.iter().map(at_anchor).collect();
        Self { terms, centre, anchor }
    }

    pub fn features<'a>(&'a self, x: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        self.terms.list.iter().zip(&self.centre).map(|(term, centre)| term.at(x) - centre)
    }
}

/// The place nearest the origin that is within the points' extent, since powers are smallest
/// there. A plane is the same wherever it is measured from, so it can ignore outliers.
fn anchor(terms: &Terms, points: &Columns) -> Vec<f64> {
    if terms.has_formulas() {
        // Between the points a formula may have no value.
        return points.get(0).to_vec();
    }
    let is_plane = terms.list.iter().all(|term| term.degree() <= Some(1));
    let nearest = |column: &Vec<f64>| {
        let outliers = if is_plane { column.len() / 10 } else { 0 };
        let mut values = column.clone();
        let [low, high] = [outliers, column.len() - 1 - outliers]
            .map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1);
        0f64.max(low).min(high)
    };
    points.axes.iter().map(nearest).collect()
}

/// A vacant slot can lie where a formula has no value, and its NaN would spoil every sum.
fn or_zero(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

pub struct Features {
    map: FeatureMap,
    points: Columns,
    /// One column per feature.
    columns: Vec<Vec<f64>>,
    diagonal: Vec<f64>,
}

impl Features {
    pub fn new(map: FeatureMap, points: Columns) -> Self {
        let columns = vec![Vec::new(); map.centre.len()];
        let mut features = Self { map, points, columns, diagonal: Vec::new() };
        features.fill_new_slots();
        features
    }

    fn fill_new_slots(&mut self) {
        let (start, end) = (self.diagonal.len(), self.points.len());
        for column in &mut self.columns {
            column.resize(end, 0.0);
        }
        self.diagonal.resize(end, 0.0);
        for slot in start..end {
            self.fill_slot(slot);
        }
    }

    fn fill_slot(&mut self, slot: usize) {
        let x = self.points.get(slot);
        self.diagonal[slot] = 0.0;
        let weighted = self.map.features(&x).zip(&self.map.terms.list);
        for (column, (feature, term)) in self.columns.iter_mut().zip(weighted) {
            let feature = or_zero(feature);
            column[slot] = feature;
            self.diagonal[slot] += term.weight * feature * feature;
        }
    }

    fn weighted(&self) -> impl Iterator<Item = (f64, &Vec<f64>)> {
        self.map.terms.list.iter().map(|term| term.weight).zip(&self.columns)
    }
}

impl Gram for Features {
    fn points(&self) -> &Columns {
        &self.points
    }

    fn diagonal(&self) -> &[f64] {
        &self.diagonal
    }

    fn add_columns(&mut self, terms: &[(usize, f64)], sum: &mut [f64]) -> usize {
        for (weight, column) in self.weighted() {
            let total: f64 = terms.iter().map(|&(slot, factor)| factor * column[slot]).sum();
            simd::add_scaled(sum, weight * total, column);
        }
        self.columns.len() * (sum.len() + terms.len())
    }

    fn entries(&mut self, slot: usize, others: &[usize], out: &mut Vec<f64>) -> usize {
        out.clear();
        out.resize(others.len(), 0.0);
        // Following the indices costs more than the arithmetic, so each pass takes two features.
        let mut scaled =
            self.weighted().map(|(weight, column)| (weight * column[slot], &column[..]));
        while let Some((a, first)) = scaled.next() {
            let (b, second) = scaled.next().unwrap_or((0.0, first));
            let second = &second[..first.len()];
            for (out, &other) in out.iter_mut().zip(others) {
                *out = *out + a * first[other] + b * second[other];
            }
        }
        2 * self.columns.len() * others.len()
    }

    fn move_point(&mut self, slot: usize, x: &[f64], coef: &[f64]) -> f64 {
        self.points.set(slot, x);
        self.fill_slot(slot);
        self.weighted()
            .map(|(weight, column)| weight * column[slot] * simd::dot(column, coef))
            .sum()
    }

    fn grow(&mut self) {
        self.points.pad_to(self.points.len() + BLOCK);
        self.fill_new_slots();
    }

    fn has_features(&self) -> bool {
        true
    }

    fn features(&self) -> Vec<(f64, &[f64])> {
        self.weighted().map(|(weight, column)| (weight, &column[..])).collect()
    }

    fn primal(&self, coef: &[f64]) -> Option<(&FeatureMap, Vec<f64>)> {
        Some((
            &self.map,
            self.weighted().map(|(weight, column)| weight * simd::dot(column, coef)).collect(),
        ))
    }

    fn is_off_centre(&self) -> bool {
        self.map.anchor.as_ref().is_some_and(|old| *old != anchor(&self.map.terms, &self.points))
    }
}
