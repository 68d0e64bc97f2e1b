//! The training points. Callers know them by row; machines know them by a key that a removal
//! does not shift.

use std::collections::BTreeMap;

use super::columns::{Coordinates, MAX_DIMENSIONS};
use super::error::{Error, require};
use super::label::Label;

pub type Key = usize;

#[derive(Default)]
pub struct Dataset {
    dimensions: usize,
    /// The key of each row.
    keys: Vec<Key>,
    coordinates: Vec<f64>,
    /// By key: `None` if the key is not in use, else the point's label if it has one.
    labels: Vec<Option<Option<Label>>>,
    unused: Vec<Key>,
    counts: BTreeMap<Label, usize>,
    unlabelled: usize,
}

impl Dataset {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// One more than the greatest key.
    pub fn key_limit(&self) -> usize {
        self.labels.len()
    }

    pub fn key(&self, row: usize) -> Result<Key, Error> {
        let missing =
            || Error(format!("row {row} does not exist: there are {} points", self.len()));
        self.keys.get(row).copied().ok_or_else(missing)
    }

    pub fn contains(&self, key: Key) -> bool {
        self.labels[key].is_some()
    }

    pub fn point(&self, key: Key) -> &[f64] {
        &self.coordinates[key * self.dimensions..][..self.dimensions]
    }

    pub fn label(&self, key: Key) -> Option<&Label> {
        self.labels[key].as_ref()?.as_ref()
    }

    /// How many points carry each label, in sorted order.
    pub fn counts(&self) -> &BTreeMap<Label, usize> {
        &self.counts
    }

    pub fn has_unlabelled(&self) -> bool {
        self.unlabelled > 0
    }

    /// Checks that `x` could join the points.
    pub fn check_point(&self, x: &[f64]) -> Result<(), Error> {
        check_coordinates(x, (!self.keys.is_empty()).then_some(self.dimensions))
    }

    pub fn insert(&mut self, row: usize, x: &[f64], label: Option<Label>) -> Key {
        if x.len() != self.dimensions {
            *self = Self { dimensions: x.len(), ..Self::default() };
        }
        let key = self.unused.pop().unwrap_or_else(|| {
            self.labels.push(None);
            self.coordinates.resize(self.labels.len() * x.len(), 0.0);
            self.labels.len() - 1
        });
        self.keys.insert(row, key);
        self.move_point(key, x);
        self.set_entry(key, Some(label));
        key
    }

    pub fn remove(&mut self, row: usize) {
        let key = self.keys.remove(row);
        self.set_entry(key, None);
        self.unused.push(key);
    }

    pub fn move_point(&mut self, key: Key, x: &[f64]) {
        self.coordinates[key * x.len()..][..x.len()].copy_from_slice(x);
    }

    pub fn relabel(&mut self, key: Key, label: Option<Label>) {
        self.set_entry(key, Some(label));
    }

    fn set_entry(&mut self, key: Key, entry: Option<Option<Label>>) {
        match &entry {
            Some(Some(label)) => *self.counts.entry(label.clone()).or_default() += 1,
            Some(None) => self.unlabelled += 1,
            None => {}
        }
        match std::mem::replace(&mut self.labels[key], entry) {
            Some(Some(old)) => match self.counts.get_mut(&old) {
                Some(count) if *count > 1 => *count -= 1,
                _ => {
                    self.counts.remove(&old);
                }
            },
            Some(None) => self.unlabelled -= 1,
            None => {}
        }
    }
}

/// Checks that `x` is a point, with the given number of `dimensions` if there is one.
pub fn check_coordinates(x: &[f64], dimensions: Option<usize>) -> Result<(), Error> {
    let len = x.len();
    require((1..=MAX_DIMENSIONS).contains(&len), || {
        format!("a point needs 1 to {MAX_DIMENSIONS} coordinates, not {len}")
    })?;
    let wanted = dimensions.unwrap_or(len);
    require(len == wanted, || format!("expected {wanted} coordinates, found {len}"))?;
    match x.iter().position(|value| !value.is_finite()) {
        Some(axis) => Err(Error(format!("coordinate {axis} must be finite, not {}", x[axis]))),
        None => Ok(()),
    }
}

/// The kernel sees (x − mean) / scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Scaling {
    pub mean: Vec<f64>,
    pub scale: Vec<f64>,
}

impl Scaling {
    pub(crate) fn identity(dimensions: usize) -> Self {
        Self { mean: vec![0.0; dimensions], scale: vec![1.0; dimensions] }
    }

    pub(crate) fn is_identity(&self, dimensions: usize) -> bool {
        self.mean.len() == dimensions
            && self.mean.iter().zip(&self.scale).all(|pair| pair == (&0.0, &1.0))
    }

    /// As scikit-learn's `StandardScaler`: the population deviation, or 1 for a constant feature.
    pub(crate) fn standard(
        dimensions: usize,
        points: usize,
        value: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let count = points as f64;
        let moments = |axis: usize| {
            let values = || (0..points).map(|row| value(row, axis));
            // Measured from one of the values, a constant feature has a deviation of exactly 0.
            let origin = values().next().unwrap_or(0.0);
            let shift = values().map(|value| (value - origin) / count).sum::<f64>();
            let deviations = || values().map(|value| value - origin - shift);
            let largest = deviations().map(f64::abs).fold(0.0, f64::max);
            let variance = deviations().map(|d| (d / largest).powi(2)).sum::<f64>() / count;
            (origin + shift, if largest > 0.0 { largest * variance.sqrt() } else { 1.0 })
        };
        let (mean, scale) = (0..dimensions).map(moments).unzip();
        Self { mean, scale }
    }

    pub fn along(&self, axis: usize, value: f64) -> f64 {
        (value - self.mean[axis]) / self.scale[axis]
    }

    pub fn apply(&self, x: &[f64]) -> Coordinates {
        x.iter().enumerate().map(|(axis, &value)| self.along(axis, value)).collect()
    }
}
