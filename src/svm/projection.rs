//! A three-dimensional shadow of feature space: along w, and along the two leading kernel
//! principal components of what is left once w is taken out.

use nalgebra::DMatrix;

use super::function::Function;
use super::model::Trained;
use super::simd::{add_scaled, dot};
use super::similarity::Similarity;

/// The size of the Krylov space searched. A kernel's spectrum falls fast, so this is plenty.
const SEARCHED: usize = 36;

/// One component: a unit vector in feature space that is orthogonal to w.
pub struct Component {
    /// Its coordinate at x is `partial`(x) − `along_f`·f(x). That has mean zero over the landmarks.
    pub partial: Function,
    pub along_f: f64,
}

/// The components of the `landmarks`, which are rows that `machine` learnt from. A component is
/// zero if feature space has no room for it. `None` unless there is a w.
pub fn components(
    all: &Similarity,
    landmarks: &[usize],
    machine: &Trained,
) -> Option<[Component; 2]> {
    let norm = machine.norm.filter(|&norm| norm > 0.0)?;
    let among = all.among(landmarks);
    let count = landmarks.len() as f64;
    let mean = |values: &[f64]| values.iter().sum::<f64>() / count;
    let f: Vec<f64> = landmarks.iter().map(|&row| machine.values[row]).collect::<Option<_>>()?;
    let heights: Vec<f64> = f.iter().map(|value| (value - mean(&f)) / norm).collect();
    let mut matrix = among.matrix();
    let means: Vec<f64> = matrix.iter().map(|row| mean(row)).collect();
    let overall = mean(&means);
    let size = matrix.iter().enumerate().map(|(index, row)| row[index]).sum::<f64>();
    for (index, row) in matrix.iter_mut().enumerate() {
        add_scaled(row, -1.0, &means);
        add_scaled(row, -heights[index], &heights);
        for entry in row {
            *entry += overall - means[index];
        }
    }

    Some(leading_pair(&matrix)?.map(|(eigenvalue, vector)| {
        let scale = if eigenvalue > 1e-12 * size { eigenvalue.sqrt().recip() } else { 0.0 };
        let coef: Vec<f64> = vector.iter().map(|entry| scale * (entry - mean(&vector))).collect();
        let along_w = dot(&coef, &heights);
        let along_f = along_w / norm;
        Component {
            partial: among.sum(&coef, along_f * mean(&f) - dot(&coef, &means), 1.0 + along_w.abs()),
            along_f,
        }
    }))
}

/// The two largest eigenvalues of a symmetric matrix, with unit eigenvectors, by the Rayleigh–Ritz
/// method. It starts from two vectors, since one would miss a repeated eigenvalue.
fn leading_pair(matrix: &[Vec<f64>]) -> Option<[(f64, Vec<f64>); 2]> {
    let size = matrix.len();
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let mut images: Vec<Vec<f64>> = Vec::new();
    for attempt in 0..SEARCHED.min(size) {
        let scrambled =
            |index: usize| libm::sin(1.0 + ((index + 1) * (index + 7 * attempt + 3)) as f64);
        let mut sources = attempt
            .checked_sub(2)
            .and_then(|earlier| images.get(earlier).cloned())
            .into_iter()
            .chain([(0..size).map(scrambled).collect()]);
        let Some(vector) = sources.find_map(|vector| orthonormal(vector, &basis)) else { continue };
        images.push(matrix.iter().map(|row| dot(row, &vector)).collect());
        basis.push(vector);
    }
    let small =
        DMatrix::from_fn(basis.len(), basis.len(), |row, column| dot(&basis[row], &images[column]));
    if basis.len() < 2 || small.iter().any(|entry| !entry.is_finite()) {
        return None;
    }
    let eigen = small.try_symmetric_eigen(1e-15, 2000)?;
    let values = &eigen.eigenvalues;
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    Some([order[0], order[1]].map(|column| {
        let mut vector = vec![0.0; size];
        for (index, direction) in basis.iter().enumerate() {
            add_scaled(&mut vector, eigen.eigenvectors[(index, column)], direction);
        }
        (values[column], vector)
    }))
}

/// What is new in `vector`, at unit length; `None` if nothing is.
fn orthonormal(mut vector: Vec<f64>, basis: &[Vec<f64>]) -> Option<Vec<f64>> {
    let before = dot(&vector, &vector).sqrt();
    // Twice, since the first pass leaves rounding error that can be as large as the result.
    for direction in basis.iter().chain(basis) {
        let along = dot(&vector, direction);
        add_scaled(&mut vector, -along, direction);
    }
    let length = dot(&vector, &vector).sqrt();
    (length > 1e-11 * before).then(|| vector.iter().map(|entry| entry / length).collect())
}
