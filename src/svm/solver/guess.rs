//! A cold start for a kernel with few explicit features.
//!
//! The active set needs several pivots for each variable that ends on its far bound. With a few
//! features it is cheaper to find f first, by Newton's method on the primal problem with the hinge
//! rounded off. Each variable then follows from its gradient, along a ramp from one bound to the
//! other. The ramp is narrowed until few are left on it. A poor guess costs only time, since
//! the active set goes on from it to the optimum.

use super::factor::Factor;
use super::problem::{Problem, Var};
use crate::budget::Budget;
use crate::columns::extent;
use crate::simd::{self, Lanes, add_scaled, dot, lanes};

const MOST_FEATURES: usize = 21;
const LEAST_SLOTS: usize = 64;
const MOST_STEPS: usize = 40;
/// By this factor the ramp narrows, whenever a step comes near the optimum.
const NARROWING: f64 = 3.0;
/// Past this size of gain·K, leaving a wrong guess would cost digits.
const LARGEST_ENTRY: f64 = 1e6;

/// One side's variables, by slot.
struct Side {
    middle: Vec<f64>,
    width: Vec<f64>,
    linear: Vec<f64>,
    values: Vec<f64>,
}

pub struct Guess {
    sides: Vec<Side>,
    /// Each feature's weight in f, and then each group's offset.
    unknowns: Vec<f64>,
    /// f less the offset, by slot.
    levels: Vec<f64>,
    /// The range of gradients over which a variable goes from one bound to the other.
    ramp: f64,
    narrowest: f64,
    /// Whether the last step was taken whole, and at the present ramp.
    is_near: bool,
    steps: usize,
}

impl Guess {
    /// `None` where a guess is no help.
    pub fn new(problem: &Problem) -> Option<Self> {
        let count = problem.gram.features().len();
        let slots = problem.slots();
        let [_, largest] = extent(problem.gram.diagonal().iter().copied());
        // A hard margin has few support vectors, so the active set is quick anyway.
        let is_suited = (1..=MOST_FEATURES).contains(&count)
            && slots >= LEAST_SLOTS
            && problem.layout.is_definite
            && problem.gain * largest <= LARGEST_ENTRY
            && !problem.layout.is_hard_margin;
        if !is_suited {
            return None;
        }
        let side = |side: usize| {
            let [mut middle, mut width, mut linear, values] = [(); 4].map(|()| vec![0.0; slots]);
            for slot in 0..slots {
                let terms = problem[Var::new(slot, side)].terms;
                middle[slot] = (terms.lower + terms.upper) / 2.0;
                width[slot] = terms.upper - terms.lower;
                linear[slot] = terms.linear;
            }
            Side { middle, width, linear, values }
        };
        let sides: Vec<Side> = (0..problem.layout.sides).map(side).collect();
        let [low, high] = extent(sides[0].linear.iter().copied());
        let has_linear_terms = high > low;
        // Without linear terms a plane's w is often 0, and then nothing ever leaves the ramp.
        if !has_linear_terms && count <= 2 {
            return None;
        }
        let ramp =
            if has_linear_terms { 4.0 * (high - low) } else { 0.02 * problem.sums[0] * largest };
        let unknowns = vec![0.0; count + problem.layout.groups];
        (ramp > 0.0).then(|| Self {
            sides,
            unknowns,
            levels: vec![0.0; slots],
            ramp,
            narrowest: 1e-4 * ramp,
            is_near: false,
            steps: 0,
        })
    }

    /// Sets the values that hold `length` along a step, and gives the objective's slope there.
    /// `shifts` is the step's change of the levels.
    fn probe(&mut self, problem: &Problem, step: &[f64], shifts: &[f64], length: f64) -> f64 {
        let features = problem.gram.features();
        let moved = |index: usize| self.unknowns[index] + length * step[index];
        let mut slope = 0.0;
        for (index, (weight, _)) in features.iter().enumerate() {
            slope += moved(index) * step[index] / (problem.gain * weight);
        }
        for (group, sum) in problem.sums.iter().enumerate().take(problem.layout.groups) {
            slope += sum * step[features.len() + group];
        }
        for (index, side) in self.sides.iter_mut().enumerate() {
            let own = features.len() + problem.group(index);
            let offset = moved(own);
            let half = Lanes::splat(0.5);
            let mut pull = Lanes::ZERO;
            let bounds = lanes(&side.middle).zip(lanes(&side.width));
            let gradients = lanes(&self.levels).zip(lanes(&side.linear)).zip(lanes(shifts));
            let values = side.values.as_chunks_mut::<{ simd::LANES }>().0.iter_mut();
            for (out, ((middle, width), ((level, linear), shift))) in
                values.zip(bounds.zip(gradients))
            {
                let share = (level + linear + shift * length + offset) * self.ramp.recip();
                let value = middle - width * share.fast_min(half).fast_max(-half);
                pull += value * (shift + step[own]);
                *out = value.to_array();
            }
            slope -= pull.reduce_add();
        }
        slope
    }

    /// The Newton step from the present values, and how many of those are on the ramp. It is for
    /// a ramp that is `narrowing` times narrower, and holds the same variables.
    fn newton_step(&self, problem: &Problem, narrowing: f64) -> Option<(Vec<f64>, usize)> {
        let features = problem.gram.features();
        let size = self.unknowns.len();
        let mut descent = vec![0.0; size];
        let mut curvature = vec![0.0; size * size];
        for (index, (weight, _)) in features.iter().enumerate() {
            curvature[index * size + index] = (problem.gain * weight).recip();
            descent[index] = -self.unknowns[index] / (problem.gain * weight);
        }
        for own in features.len()..size {
            // Keeps the step finite when no variable is on the ramp.
            curvature[own * size + own] = 0.1 / self.ramp;
            descent[own] = -problem.sums[own - features.len()];
        }
        let mut x = vec![0.0; size];
        let mut on_ramp = 0;
        for (index, side) in self.sides.iter().enumerate() {
            let own = features.len() + problem.group(index);
            for (descent, (_, column)) in descent.iter_mut().zip(&features) {
                *descent += dot(&side.values, column);
            }
            descent[own] += side.values.iter().sum::<f64>();
            x.fill(0.0);
            x[own] = 1.0;
            for slot in (0..side.values.len()).filter(|&slot| side.is_on_ramp(slot)) {
                for (x, (_, column)) in x.iter_mut().zip(&features) {
                    *x = column[slot];
                }
                let steepness = side.width[slot] * narrowing / self.ramp;
                for (row, entries) in curvature.chunks_exact_mut(size).enumerate() {
                    add_scaled(&mut entries[..=row], x[row] * steepness, &x);
                }
                let stretch = (narrowing - 1.0) * (side.values[slot] - side.middle[slot]);
                add_scaled(&mut descent, stretch, &x);
                on_ramp += 1;
            }
        }
        let mut factor = Factor::default();
        for (row, entries) in curvature.chunks_exact(size).enumerate() {
            let (border, _) = factor.border(&entries[..row], entries[row], descent[row]);
            if border.pivot > 0.0 {
                factor.push(border);
            } else {
                return None;
            }
        }
        factor.solve(&mut descent);
        Some((descent, on_ramp))
    }

    /// Takes one step, and tells whether more are worth taking.
    pub fn improve(&mut self, problem: &Problem, budget: &mut Budget) -> bool {
        let size = self.unknowns.len();
        let mut shifts = vec![0.0; self.levels.len()];
        let narrowing = if self.is_near { NARROWING } else { 1.0 };
        if self.steps == 0 {
            self.probe(problem, &vec![0.0; size], &shifts, 0.0);
        }
        let Some((step, on_ramp)) = self.newton_step(problem, narrowing) else { return false };
        budget.spend((4 * size + 40) * shifts.len() * self.sides.len() + on_ramp * size * size);
        if self.steps == MOST_STEPS
            || (self.is_near && (on_ramp <= self.most_free() || self.ramp < self.narrowest))
        {
            return false;
        }
        for (amount, (_, column)) in step.iter().zip(problem.gram.features()) {
            add_scaled(&mut shifts, *amount, column);
        }
        self.ramp /= narrowing;
        let start = self.probe(problem, &step, &shifts, 0.0);
        let mut length = 1.0;
        while self.probe(problem, &step, &shifts, length) > 0.1 * start.abs() && length > 1e-4 {
            length /= 2.0;
        }
        add_scaled(&mut self.unknowns, length, &step);
        add_scaled(&mut self.levels, length, &shifts);
        self.steps += 1;
        self.is_near = length == 1.0 && !self.is_near;
        true
    }

    /// How many variables the guess may leave between their bounds.
    fn most_free(&self) -> usize {
        3 * self.unknowns.len()
    }

    /// A value for each variable. Only a few are left between their bounds.
    pub fn values(&self, problem: &Problem) -> Vec<(Var, f64)> {
        let mut free = self.most_free();
        let mut values = Vec::new();
        for var in problem.vars() {
            let side = &self.sides[var.side()];
            let variable = &problem[var];
            let own = side.values[var.slot()];
            if side.is_on_ramp(var.slot()) && free > 0 {
                free -= 1;
                values.push((var, own.clamp(variable.terms.lower, variable.terms.upper)));
            } else {
                values.push((var, variable.bound(own - side.middle[var.slot()])));
            }
        }
        values
    }
}

impl Side {
    fn is_on_ramp(&self, slot: usize) -> bool {
        (self.values[slot] - self.middle[slot]).abs() < 0.499_999 * self.width[slot]
    }
}
