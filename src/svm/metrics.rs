//! Scores of predictions, defined as in scikit-learn.

/// How well pairs of (target, prediction) agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegressionScore {
    pub rmse: f64,
    /// `None` if the targets are all the same.
    pub r_squared: Option<f64>,
}

pub fn regression_score(pairs: &[(f64, f64)]) -> RegressionScore {
    let count = pairs.len() as f64;
    let mean = pairs.iter().map(|pair| pair.0).sum::<f64>() / count;
    let residual: f64 = pairs.iter().map(|(target, predicted)| (target - predicted).powi(2)).sum();
    let total: f64 = pairs.iter().map(|(target, _)| (target - mean).powi(2)).sum();
    let varies = pairs.iter().any(|pair| pair.0 != pairs[0].0);
    RegressionScore {
        rmse: (residual / count).sqrt(),
        r_squared: varies.then(|| 1.0 - residual / total),
    }
}

/// The least-squares line through (x, y) pairs, as their mean and its slope. `None` if all x agree.
pub fn least_squares(pairs: &[[f64; 2]]) -> Option<([f64; 2], f64)> {
    let mean =
        [0, 1].map(|axis| pairs.iter().map(|pair| pair[axis]).sum::<f64>() / pairs.len() as f64);
    let moment = |axis: usize| {
        pairs.iter().map(|pair| (pair[0] - mean[0]) * (pair[axis] - mean[axis])).sum::<f64>()
    };
    pairs.iter().any(|pair| pair[0] != pairs[0][0]).then(|| (mean, moment(1) / moment(0)))
}
