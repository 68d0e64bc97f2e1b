//! Sequential minimal optimisation, with the second-order choice of pair from Fan, Chen and Lin,
//! "Working Set Selection Using Second Order Information for Training SVM" (JMLR, 2005).

use super::problem::{Offsets, Problem, Var};
use crate::budget::Budget;
use crate::simd::{LANES, Lanes, lanes};

/// Roughly the multiply-adds per variable that one step takes.
pub const WORK_PER_VARIABLE: usize = 6;

/// Optimises one pair of `group`, whose `offsets` must cross and whose outputs must be current.
/// `row` is scratch. Gives the pair, unless overflow leaves none.
pub fn step(
    problem: &mut Problem,
    group: usize,
    offsets: Offsets,
    row: &mut Vec<f64>,
    budget: &mut Budget,
) -> Option<[Var; 2]> {
    let rising = steepest(problem, group, offsets.least)?;
    row.clear();
    row.resize(problem.slots(), 0.0);
    budget.spend(problem.gram.add_columns(&[(rising.slot(), 1.0)], row));
    budget.spend(WORK_PER_VARIABLE * problem.slots() * problem.layout.sides);
    let (falling, curvature) = best_partner(problem, group, rising, offsets, row)?;
    let slope = problem.gradient(falling) - problem.gradient(rising);
    let room = problem[rising].room(1.0).min(problem[falling].room(-1.0));
    let distance = (slope / problem.gain / curvature).min(room);
    problem.shift(rising, distance);
    problem.shift(falling, -distance);
    Some([rising, falling])
}

/// The variable that most wants to rise: the one that sets the least offset.
fn steepest(problem: &Problem, group: usize, least: f64) -> Option<Var> {
    problem.sides_of(group).find_map(|side| {
        let vectors = lanes(&problem.outputs).zip(lanes(&problem.limits[side].floor));
        vectors.enumerate().find_map(|(index, (output, floor))| {
            let hits = (floor - output * problem.gain).simd_ge(Lanes::splat(least));
            if !hits.any() {
                return None;
            }
            let lane = hits.to_bitmask().trailing_zeros() as usize;
            Some(Var::new(index * LANES + lane, side))
        })
    })
}

/// The variable whose fall against `rising` would lower the objective most, and their curvature.
fn best_partner(
    problem: &Problem,
    group: usize,
    rising: Var,
    offsets: Offsets,
    row: &[f64],
) -> Option<(Var, f64)> {
    let diagonal = problem.gram.diagonal();
    let own = diagonal[rising.slot()];
    let flattest = Lanes::splat((f64::EPSILON * own.abs()).max(1e-200));
    let per_gap = offsets.gap().recip(); // keeps squared slopes in range
    let mut best = None;
    let mut best_gain = 0.0;
    for side in problem.sides_of(group) {
        let levels = lanes(&problem.outputs).zip(lanes(&problem.limits[side].ceiling));
        let entries = lanes(diagonal).zip(lanes(row));
        for (index, ((output, ceiling), (other, shared))) in levels.zip(entries).enumerate() {
            let slope = (output * problem.gain - ceiling + offsets.least) * per_gap;
            let squared = slope * slope.abs();
            let curvature = (other + own - shared - shared).fast_max(flattest);
            if squared.simd_gt(curvature * best_gain).any() {
                let candidates =
                    (squared / curvature).to_array().into_iter().zip(curvature.to_array());
                for (lane, (gain, curvature)) in candidates.enumerate() {
                    if gain > best_gain {
                        best_gain = gain;
                        best = Some((Var::new(index * LANES + lane, side), curvature));
                    }
                }
            }
        }
    }
    best
}
