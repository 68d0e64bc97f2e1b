//! Decides whether the point at which the solver stopped is a model, and if not, why.

use super::columns::{Columns, extent};
use super::dataset::Key;
use super::formulation::Formulation;
use super::gram;
use super::kernel::Capacity;
use super::machine::Machine;
use super::setup::Setup;
use super::simd::dot;
use super::solver::Outcome;
use super::status::Refusal;

/// No model is offered whose error could exceed this share of f's scale.
const WORST_ERROR: f64 = 2e-4;
/// The promised violation, unless rounding error is larger.
const PROMISED_GAP: f64 = 1e-6;

pub fn refusal(machine: &Machine, setup: &Setup, outcome: &Outcome) -> Option<Refusal> {
    let &Outcome { gap, noise, scale, magnitude, .. } = outcome;
    let formulation = setup.formulation();
    let problem = &machine.solver.problem;
    if gap.is_nan() || !dot(&problem.outputs, &problem.norms).is_finite() {
        return Some(Refusal::Rounding);
    }
    // One-class has no margin to set a scale: f is as large as the kernel makes it.
    let size = if matches!(formulation, Formulation::OneClass { .. }) { magnitude } else { scale };
    let promised = PROMISED_GAP * if formulation.finds_separation() { scale } else { 1.0 };
    let is_exact = gap <= promised.max(64.0 * noise) && gap.max(noise) <= WORST_ERROR * size;
    if !formulation.finds_separation() {
        return (!is_exact).then_some(Refusal::Rounding);
    }
    if is_exact && scale.recip().is_normal() {
        return None;
    }
    Some(match (formulation, setup.kernel.capacity(setup.data.dimensions())) {
        (Formulation::HardMargin, _) if !opposite_duplicates(machine, setup).is_empty() => {
            Refusal::OppositeDuplicates
        }
        (Formulation::HardMargin, capacity) if hulls_meet(machine, &capacity) => Refusal::HullsMeet,
        (Formulation::HardMargin, _) => Refusal::MarginTooThin,
        (_, capacity)
            if setup.is_definite()
                && problem.gram.has_features()
                && !hulls_meet(machine, &capacity) =>
        {
            Refusal::MarginTooThin
        }
        _ => Refusal::NuTooSmall,
    })
}

/// The points that stand in the way of a hard margin.
pub fn culprits(machine: &Machine, setup: &Setup, refusal: &Refusal) -> Vec<Key> {
    let coef = &machine.solver.problem.coef;
    match refusal {
        Refusal::OppositeDuplicates => opposite_duplicates(machine, setup),
        Refusal::HullsMeet => machine
            .members()
            .filter(|&(slot, ..)| coef[slot] != 0.0)
            .map(|(_, key, _)| key)
            .collect(),
        _ => Vec::new(),
    }
}

fn opposite_duplicates(machine: &Machine, setup: &Setup) -> Vec<Key> {
    let mut points: Vec<_> =
        machine.members().map(|(_, key, target)| (setup.data.point(key), target, key)).collect();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    let places = points.chunk_by(|a, b| a.0 == b.0);
    places
        .filter(|here| here[0].1 != here[here.len() - 1].1)
        .flatten()
        .map(|point| point.2)
        .collect()
}

/// Whether the solver's two weighted means of the classes truly coincide. Badly scaled features
/// can hide a real gap, so they are compared again with every axis scaled to unit size.
fn hulls_meet(machine: &Machine, capacity: &Capacity) -> bool {
    let Capacity::Like { kernel, shift_invariant } = capacity else { return false };
    let problem = &machine.solver.problem;
    let support: Vec<usize> =
        (0..problem.slots()).filter(|&slot| problem.coef[slot] != 0.0).collect();
    let axes = &problem.gram.points().axes;
    let frame = |column: &Vec<f64>| {
        let [low, high] = extent(machine.members().map(|(slot, ..)| column[slot]));
        let centre = if *shift_invariant { low.midpoint(high) } else { 0.0 };
        (centre, (high - centre).max(centre - low).max(f64::MIN_POSITIVE))
    };
    let frames: Vec<(f64, f64)> = axes.iter().map(frame).collect();
    let scaled =
        |point: usize, axis: usize| (axes[axis][support[point]] - frames[axis].0) / frames[axis].1;
    let mut gram =
        gram::build(kernel, Columns::from_fn(axes.len(), support.len(), scaled), true, 0);

    let terms: Vec<(usize, f64)> =
        support.iter().map(|&slot| problem.coef[slot]).enumerate().collect();
    let mut outputs = vec![0.0; gram.points().len()];
    gram.add_columns(&terms, &mut outputs);
    let squared_distance: f64 = terms.iter().map(|&(point, coef)| coef * outputs[point]).sum();
    let size: f64 =
        terms.iter().map(|&(point, coef)| coef.abs() * gram.diagonal()[point].sqrt()).sum();
    // Explicit features cancel before they are squared, and so resolve a smaller distance.
    let resolution: f64 = if gram.has_features() { 1e-10 } else { 1e-7 };
    squared_distance <= (resolution * size).powi(2)
}
