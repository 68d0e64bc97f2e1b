//! Decides whether the point at which the solver stopped is a model, and if not, why.

use std::rc::Rc;

use super::columns::{Columns, extent};
use super::dataset::Key;
use super::formulation::Formulation;
use super::gram;
use super::kernel::{Capacity, Kernel, Own};
use super::machine::Machine;
use super::setup::Setup;
use super::simd::dot;
use super::solver::{Outcome, Scale, Solver};
use super::status::Refusal;

/// No model is offered whose error could exceed this share of f's scale.
const WORST_ERROR: f64 = 2e-4;
/// The promised violation, unless rounding error is larger.
const PROMISED_GAP: f64 = 1e-6;

pub enum Verdict {
    Model,
    Refused(Refusal),
    /// No margin was found, but badly scaled features can hide one. This solver holds the same
    /// problem with every axis scaled to unit size; solve it, and ask [`after_appeal`].
    Appeal(Box<Solver>),
}

pub fn judge(machine: &Machine, setup: &Setup, outcome: &Outcome) -> Verdict {
    let &Outcome { gap, noise, scale, magnitude, .. } = outcome;
    let formulation = setup.formulation();
    let problem = &machine.solver.problem;
    if gap.is_nan() || !dot(&problem.outputs, &problem.norms).is_finite() {
        return Verdict::Refused(Refusal::Rounding);
    }
    // One-class has no margin to set a scale: f is as large as the kernel makes it.
    let size = if matches!(formulation, Formulation::OneClass { .. }) { magnitude } else { scale };
    let promised = PROMISED_GAP * if formulation.finds_separation() { scale } else { 1.0 };
    let is_exact = gap <= promised.max(64.0 * noise) && gap.max(noise) <= WORST_ERROR * size;
    if !formulation.finds_separation() {
        return if is_exact { Verdict::Model } else { Verdict::Refused(Refusal::Rounding) };
    }
    if is_exact && scale.recip().is_normal() {
        return Verdict::Model;
    }
    let is_hard = formulation == Formulation::HardMargin;
    if is_hard && !opposite_duplicates(machine, setup).is_empty() {
        return Verdict::Refused(Refusal::OppositeDuplicates);
    }
    let may_appeal = is_hard || (setup.is_definite() && problem.gram.has_features());
    if may_appeal && let Some(solver) = rescaled(machine, setup) {
        return Verdict::Appeal(Box::new(solver));
    }
    Verdict::Refused(if is_hard { Refusal::MarginTooThin } else { Refusal::NuTooSmall })
}

/// `None` for a kernel that separates any distinct points, since its hulls never truly meet.
fn rescaled(machine: &Machine, setup: &Setup) -> Option<Solver> {
    let problem = &machine.solver.problem;
    let range = |column: &[f64]| extent(machine.members().map(|(slot, ..)| column[slot]));
    let (kernel, points) = match setup.kernel.capacity(setup.data.dimensions()) {
        Capacity::Unlimited => return None,
        Capacity::OfTerms(mut terms) => {
            for (term, (_, column)) in terms.list.iter_mut().zip(problem.gram.features()) {
                let [low, high] = range(column);
                term.weight = if high - low > 1e-100 { (high - low).powi(-2) } else { 0.0 };
            }
            let kernel: Rc<dyn Kernel> = Rc::new(Own(terms));
            (kernel, problem.gram.points().clone())
        }
        Capacity::Like { kernel, shift_invariant } => {
            let axes = &problem.gram.points().axes;
            let frame = |column: &Vec<f64>| {
                let [low, high] = range(column);
                let centre = if shift_invariant { low.midpoint(high) } else { 0.0 };
                (centre, (high - centre).max(centre - low).max(f64::MIN_POSITIVE))
            };
            let frames: Vec<(f64, f64)> = axes.iter().map(frame).collect();
            // Vacant slots can lie anywhere.
            let scaled = |slot: usize, axis: usize| {
                ((axes[axis][slot] - frames[axis].0) / frames[axis].1).clamp(-2.0, 2.0)
            };
            (kernel, Columns::from_fn(axes.len(), problem.slots(), scaled))
        }
    };
    let gram = gram::build(&kernel, points, true, setup.cache_bytes / 4);
    let mut solver = Solver::new(gram, problem.layout, false);
    for var in problem.vars() {
        solver.place(var, problem[var].terms, problem[var].value);
    }
    solver.set_totals(problem.gain, problem.sums, Scale::Separation);
    Some(solver)
}

/// Whether the two weighted means of the classes coincide in the well-scaled problem too.
pub fn after_appeal(solved: &mut Solver, setup: &Setup) -> Refusal {
    let problem = &mut solved.problem;
    let terms: Vec<(usize, f64)> =
        problem.coef.iter().copied().enumerate().filter(|term| term.1 != 0.0).collect();
    // Explicit features cancel before they are squared, and so resolve a smaller distance.
    let (squared_distance, resolution) = if problem.gram.has_features() {
        let mut outputs = vec![0.0; problem.slots()];
        problem.gram.add_columns(&terms, &mut outputs);
        (dot(&problem.coef, &outputs), 1e-9)
    } else {
        (dot(&problem.coef, &problem.outputs), 1e-7)
    };
    let do_meet = squared_distance <= (resolution * problem.weight_and_longest().0).powi(2);
    match (do_meet, setup.formulation()) {
        (false, _) => Refusal::MarginTooThin,
        (true, Formulation::HardMargin) => Refusal::HullsMeet,
        (true, _) => Refusal::NuTooSmall,
    }
}

/// The points that stand in the way of a hard margin.
pub fn culprits(machine: &Machine, setup: &Setup, refusal: &Refusal) -> Vec<Key> {
    match (refusal, &machine.appeal) {
        (Refusal::OppositeDuplicates, _) => opposite_duplicates(machine, setup),
        (Refusal::HullsMeet, Some(appeal)) => {
            let has_weight = |&(slot, ..): &(usize, Key, f64)| appeal.problem.coef[slot] != 0.0;
            machine.members().filter(has_weight).map(|(_, key, _)| key).collect()
        }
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
