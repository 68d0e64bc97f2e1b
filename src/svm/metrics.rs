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

/// Counts by true class, then by predicted class.
#[derive(Clone, Debug, PartialEq)]
pub struct Confusion(pub Vec<Vec<usize>>);

impl Confusion {
    /// From pairs of (true, predicted), each below `classes`.
    pub fn new(classes: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        for (truth, predicted) in pairs {
            counts[truth][predicted] += 1;
        }
        Self(counts)
    }

    pub fn accuracy(&self) -> Option<f64> {
        share(
            (0..self.0.len()).map(|class| self.0[class][class]).sum(),
            self.0.iter().flatten().sum(),
        )
    }

    /// Precision, recall and F1 with one class as the positive. Each is `None` where it would be 0/0.
    pub fn scores(&self, class: usize) -> [Option<f64>; 3] {
        let hits = self.0[class][class];
        let predicted = self.0.iter().map(|row| row[class]).sum();
        let actual = self.0[class].iter().sum();
        [share(hits, predicted), share(hits, actual), share(2 * hits, predicted + actual)]
    }

    /// The means of those scores over the classes that occur, with 0/0 counted as 0.
    pub fn macro_scores(&self) -> [Option<f64>; 3] {
        let each: Vec<_> = (0..self.0.len())
            .map(|class| self.scores(class))
            .filter(|scores| scores[2].is_some())
            .collect();
        [0, 1, 2].map(|kind| {
            (!each.is_empty()).then(|| {
                each.iter().filter_map(|scores| scores[kind]).sum::<f64>() / each.len() as f64
            })
        })
    }
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// The receiver operating characteristic.
#[derive(Clone, Debug, PartialEq)]
pub struct Roc {
    /// From (0, 0) to (1, 1): a threshold, and the false and true positive rates of `f > threshold`.
    pub corners: Vec<(f64, [f64; 2])>,
}

impl Roc {
    /// From each example's f, and whether it is positive. `None` unless there are both kinds.
    pub fn new(mut scored: Vec<(f64, bool)>) -> Option<Self> {
        let positives = scored.iter().filter(|example| example.1).count();
        let negatives = scored.len() - positives;
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut false_positives = 0;
        let mut true_positives = 0;
        let mut corners = vec![(scored.first()?.0, [0.0; 2])];
        for (index, &(f, is_positive)) in scored.iter().enumerate() {
            if is_positive {
                true_positives += 1;
            } else {
                false_positives += 1;
            }
            let next = scored.get(index + 1).map_or(f - 0.1 * f.abs().max(1.0), |next| next.0);
            if next < f {
                corners.push((
                    f.midpoint(next),
                    [share(false_positives, negatives)?, share(true_positives, positives)?],
                ));
            }
        }
        Some(Self { corners })
    }

    pub fn area(&self) -> f64 {
        self.corners
            .windows(2)
            .map(|pair| (pair[1].1[0] - pair[0].1[0]) * pair[0].1[1].midpoint(pair[1].1[1]))
            .sum()
    }
}
