//! How much of one column another explains, from 0 to 1.

use svm_lab_solver::MAX_CLASSES;

/// A sample of a column, centred and of unit length, with its missing cells at the mean.
pub struct Direction(Vec<f64>);

impl Direction {
    pub fn new(values: impl Iterator<Item = Option<f64>> + Clone) -> Self {
        let count = values.clone().flatten().count() as f64;
        let mean: f64 = values.clone().flatten().map(|value| value / count).sum();
        Self::unit(values.map(|value| value.map_or(0.0, |value| value - mean)).collect(), 0.0)
    }

    /// Zero unless `values` is longer than `floor`.
    fn unit(mut values: Vec<f64>, floor: f64) -> Self {
        let length = values.iter().map(|value| value * value).sum::<f64>().sqrt();
        let usable = length > floor && length.is_finite();
        for value in &mut values {
            *value = if usable { *value / length } else { 0.0 };
        }
        Self(values)
    }

    pub fn correlation(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    /// What is left once `other` is known.
    pub fn beyond(&self, other: &Self) -> Self {
        let shared = self.correlation(other);
        Self::unit(self.0.iter().zip(&other.0).map(|(a, b)| a - shared * b).collect(), 1e-3)
    }

    /// The share of the variance that lies between the `classes`: the correlation ratio η².
    pub fn separation(&self, classes: &[Option<usize>]) -> f64 {
        let mut totals = [(0.0, 0.0); MAX_CLASSES];
        for (value, class) in self.0.iter().zip(classes) {
            if let Some((sum, count)) = class.map(|class| &mut totals[class]) {
                *sum += value;
                *count += 1.0;
            }
        }
        totals.iter().map(|&(sum, count)| sum * sum / f64::max(count, 1.0)).sum()
    }
}
