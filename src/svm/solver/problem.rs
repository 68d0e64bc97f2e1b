//! The quadratic programme and a feasible point of it.
//!
//! ```text
//! minimise   ½·gain·βᵀKβ + pᵀβ
//! such that  lower ≤ β ≤ upper,  and the β of each group have a given sum
//! ```
//!
//! A slot has one variable on each of one or two *sides*; its coefficient is their sum. The
//! sides form one group, or a group each. With C as the `gain`, a change of C alters no array.

use std::cell::LazyCell;

use crate::budget::Budget;
use crate::gram::{BLOCK, Gram};
use crate::simd::{self, LANES, Lanes, lanes};

/// One variable: a slot and a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var(pub(super) usize);

impl Var {
    pub fn new(slot: usize, side: usize) -> Self {
        Self(2 * slot + side)
    }

    pub fn slot(self) -> usize {
        self.0 / 2
    }

    pub fn side(self) -> usize {
        self.0 % 2
    }
}

/// A variable's bounds and its entry of p. The default pins it at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub lower: f64,
    pub upper: f64,
    pub linear: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Variable {
    pub terms: Terms,
    pub value: f64,
    pub in_basis: bool,
    /// Scratch for the step being taken.
    pub direction: f64,
}

impl Variable {
    pub fn is_inside(&self) -> bool {
        self.terms.lower < self.value && self.value < self.terms.upper
    }

    /// Its value once its terms change: a variable that pressed against a bound follows it.
    pub fn value_under(&self, terms: Terms) -> f64 {
        let is_pressed = self.value != 0.0 && !self.is_inside();
        (if is_pressed { self.value * f64::INFINITY } else { self.value })
            .clamp(terms.lower, terms.upper)
    }

    /// The bound that lies in the direction of `sign`.
    pub fn bound(&self, sign: f64) -> f64 {
        if sign > 0.0 { self.terms.upper } else { self.terms.lower }
    }

    pub fn room(&self, sign: f64) -> f64 {
        (self.bound(sign) - self.value).abs()
    }
}

/// What is fixed for the life of a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub sides: usize,
    pub groups: usize,
    pub is_definite: bool,
    pub is_hard_margin: bool,
}

/// At the optimum, floor ≤ gain·(Kβ) + offset ≤ ceiling in every slot, for one offset a group.
#[derive(Default)]
pub struct Limits {
    pub floor: Vec<f64>,
    pub ceiling: Vec<f64>,
}

/// The least and greatest offset that satisfy a group. They cross until it is optimal.
#[derive(Clone, Copy, Debug)]
pub struct Offsets {
    pub least: f64,
    pub greatest: f64,
}

impl Offsets {
    pub const ANY: Self = Self { least: f64::NEG_INFINITY, greatest: f64::INFINITY };

    /// The largest violation of the optimality conditions by a pair of variables.
    pub fn gap(self) -> f64 {
        self.least - self.greatest
    }

    /// The midpoint, or the one end that exists.
    pub fn middle(self) -> f64 {
        match [self.least.is_finite(), self.greatest.is_finite()] {
            [true, true] => self.least.midpoint(self.greatest),
            [true, false] => self.least,
            [false, true] => self.greatest,
            [false, false] => 0.0,
        }
    }
}

pub struct Problem {
    pub gram: Box<dyn Gram>,
    pub layout: Layout,
    pub gain: f64,
    pub sums: [f64; 2],
    variables: Vec<Variable>,
    pub limits: [Limits; 2],
    /// Each side's values again, and each slot's sum of them, laid out for vector loops.
    values: [Vec<f64>; 2],
    pub coef: Vec<f64>,
    /// K times `applied`, which trails `coef` in the `touched` slots until the next flush.
    pub outputs: Vec<f64>,
    pub applied: Vec<f64>,
    pub touched: Vec<usize>,
    is_touched: Vec<bool>,
    /// Each slot's length in feature space, which scales its rounding error.
    pub norms: Vec<f64>,
    /// Σ |change|·norm applied since `outputs` was computed afresh.
    pub churn: f64,
    /// Whether even variables at a bound are likely to move, as they are after a cold start.
    pub keeps_columns: bool,
    /// Scratch for a flush: the changes whose columns are worth caching, and the others.
    lasting: Vec<(usize, f64)>,
    passing: Vec<(usize, f64)>,
}

impl std::ops::Index<Var> for Problem {
    type Output = Variable;

    fn index(&self, var: Var) -> &Variable {
        &self.variables[var.0]
    }
}

impl std::ops::IndexMut<Var> for Problem {
    fn index_mut(&mut self, var: Var) -> &mut Variable {
        &mut self.variables[var.0]
    }
}

impl Problem {
    pub fn new(gram: Box<dyn Gram>, layout: Layout) -> Self {
        let mut problem = Self {
            gram,
            layout,
            gain: 1.0,
            sums: [0.0; 2],
            variables: Vec::new(),
            limits: Default::default(),
            values: Default::default(),
            coef: Vec::new(),
            outputs: Vec::new(),
            applied: Vec::new(),
            touched: Vec::new(),
            is_touched: Vec::new(),
            norms: Vec::new(),
            churn: 0.0,
            keeps_columns: false,
            lasting: Vec::new(),
            passing: Vec::new(),
        };
        problem.fill_new_slots();
        problem
    }

    pub fn slots(&self) -> usize {
        self.coef.len()
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        let sides = self.layout.sides;
        (0..self.slots()).flat_map(move |slot| (0..sides).map(move |side| Var::new(slot, side)))
    }

    pub fn group(&self, side: usize) -> usize {
        side.min(self.layout.groups - 1)
    }

    pub fn sides_of(&self, group: usize) -> std::ops::Range<usize> {
        if self.layout.groups == 1 { 0..self.layout.sides } else { group..group + 1 }
    }

    /// Appends a block of slots, whose outputs mean nothing until a point is moved there.
    pub fn grow(&mut self) {
        self.gram.grow();
        self.fill_new_slots();
    }

    fn fill_new_slots(&mut self) {
        let start = self.slots();
        let len = self.gram.points().len();
        self.variables.resize(2 * len, Variable::default());
        for Limits { floor, ceiling } in &mut self.limits {
            floor.resize(len, f64::NEG_INFINITY);
            ceiling.resize(len, f64::INFINITY);
        }
        let arrays = [&mut self.coef, &mut self.outputs, &mut self.applied, &mut self.norms];
        for array in arrays.into_iter().chain(&mut self.values) {
            array.resize(len, 0.0);
        }
        self.is_touched.resize(len, false);
        self.measure(start..len);
    }

    fn measure(&mut self, slots: std::ops::Range<usize>) {
        let diagonal = self.gram.diagonal();
        // A point at the centre has no length, yet rounding in its β still unbalances the others.
        let shortest = LazyCell::new(|| {
            diagonal.iter().copied().filter(|&entry| entry > 0.0).reduce(f64::min).unwrap_or(0.0)
        });
        for slot in slots {
            let entry = diagonal[slot].abs();
            // An indefinite kernel's diagonal does not bound its other entries.
            let is_no_bound = !self.layout.is_definite && entry < 1.0;
            self.norms[slot] = if is_no_bound {
                1.0
            } else if entry == 0.0 {
                shortest.sqrt()
            } else {
                entry.sqrt()
            };
        }
    }

    /// The objective's derivative by a variable, as of the last flush.
    pub fn gradient(&self, var: Var) -> f64 {
        self.gain * self.outputs[var.slot()] + self[var].terms.linear
    }

    pub fn set_value(&mut self, var: Var, value: f64) {
        let (slot, side) = (var.slot(), var.side());
        let Terms { lower, upper, linear } = self[var].terms;
        self[var].value = value;
        let limits = &mut self.limits[side];
        limits.floor[slot] = if value < upper { -linear } else { f64::NEG_INFINITY };
        limits.ceiling[slot] = if value > lower { -linear } else { f64::INFINITY };
        self.values[side][slot] = value;
        self.coef[slot] = self.values[0][slot] + self.values[1][slot];
        if self.coef[slot] != self.applied[slot] {
            self.touch(slot);
        }
    }

    /// Moves a variable within its bounds, landing on one that only rounding would miss.
    pub fn shift(&mut self, var: Var, change: f64) {
        let variable = self[var];
        let rounding = 8.0 * f64::EPSILON * (variable.value.abs() + change.abs());
        let lands = change != 0.0 && variable.room(change) <= change.abs() + rounding;
        self.set_value(var, if lands { variable.bound(change) } else { variable.value + change });
    }

    pub fn touch(&mut self, slot: usize) {
        if !self.is_touched[slot] {
            self.is_touched[slot] = true;
            self.touched.push(slot);
        }
    }

    /// Brings `outputs` up to date, as far as the budget allows. Tells whether it finished.
    pub fn flush(&mut self, budget: &mut Budget) -> bool {
        let batch = if self.gram.has_features() { usize::MAX } else { BLOCK };
        while !self.touched.is_empty() && !budget.is_spent() {
            let is_bulk = self.touched.len() > 2 * BLOCK;
            self.lasting.clear();
            self.passing.clear();
            for slot in self.touched.drain(self.touched.len().saturating_sub(batch)..) {
                self.is_touched[slot] = false;
                let change = self.coef[slot] - self.applied[slot];
                if change != 0.0 {
                    // A new matrix gets every support vector's column, but those at a bound stay put.
                    let stays_put = is_bulk
                        && self.applied[slot] == 0.0
                        && !self.variables[2 * slot..][..2].iter().any(Variable::is_inside);
                    self.applied[slot] = self.coef[slot];
                    self.churn += change.abs() * self.norms[slot];
                    if stays_put && !self.keeps_columns {
                        self.passing.push((slot, change));
                    } else {
                        self.lasting.push((slot, change));
                    }
                }
            }
            if !self.lasting.is_empty() {
                budget.spend(self.gram.add_columns(&self.lasting, &mut self.outputs));
            }
            if !self.passing.is_empty() {
                budget.spend(self.gram.add_columns_once(&self.passing, &mut self.outputs));
            }
        }
        self.touched.is_empty()
    }

    /// Arranges for the next flush to compute `outputs` afresh.
    pub fn forget_outputs(&mut self) {
        self.outputs.fill(0.0);
        self.applied.fill(0.0);
        self.churn = 0.0;
        for slot in 0..self.slots() {
            if self.coef[slot] != 0.0 {
                self.touch(slot);
            }
        }
    }

    pub fn move_point(&mut self, slot: usize, x: &[f64]) {
        let applied = std::mem::take(&mut self.applied[slot]);
        if applied != 0.0 {
            self.gram.add_columns(&[(slot, -applied)], &mut self.outputs);
            self.churn += applied.abs() * self.norms[slot];
            self.touch(slot);
        }
        self.outputs[slot] = self.gram.move_point(slot, x, &self.applied);
        self.measure(slot..slot + 1);
    }

    pub fn offsets(&self, group: usize) -> Offsets {
        let mut least = Lanes::splat(f64::NEG_INFINITY);
        let mut greatest = Lanes::splat(f64::INFINITY);
        for Limits { floor, ceiling } in &self.limits[self.sides_of(group)] {
            for (output, (floor, ceiling)) in
                lanes(&self.outputs).zip(lanes(floor).zip(lanes(ceiling)))
            {
                let output = output * self.gain;
                least = least.fast_max(floor - output);
                greatest = greatest.fast_min(ceiling - output);
            }
        }
        Offsets { least: simd::greatest(least), greatest: simd::least(greatest) }
    }

    /// Calls `found` with each variable of a side that, at this `offset`, misses its floor or its
    /// ceiling by more than is `allowed` for each; with the amount; and with whether it should fall.
    pub fn violators(
        &self,
        side: usize,
        offset: f64,
        allowed: [f64; 2],
        mut found: impl FnMut(Var, f64, bool),
    ) {
        let Limits { floor, ceiling } = &self.limits[side];
        let vectors = lanes(&self.outputs).zip(lanes(floor).zip(lanes(ceiling)));
        for (index, (output, (floor, ceiling))) in vectors.enumerate() {
            let level = output * self.gain + offset;
            let (below, above) = (floor - level, level - ceiling);
            let mut misses = (below.simd_gt(Lanes::splat(allowed[0]))
                | above.simd_gt(Lanes::splat(allowed[1])))
            .to_bitmask();
            while misses != 0 {
                let lane = misses.trailing_zeros() as usize % LANES;
                let (below, above) = (below.to_array()[lane], above.to_array()[lane]);
                found(
                    Var::new(index * LANES + lane, side),
                    if above > below { above } else { below },
                    above > below,
                );
                misses &= misses - 1;
            }
        }
    }

    /// How far a group's sum is above its target, and the sum of its sizes.
    pub fn excess(&self, group: usize) -> (f64, f64) {
        let mut sum = Lanes::ZERO;
        let mut size = Lanes::ZERO;
        for values in &self.values[self.sides_of(group)] {
            for value in lanes(values) {
                sum += value;
                size += value.abs();
            }
        }
        (sum.reduce_add() - self.sums[group], size.reduce_add())
    }

    /// Σ |β|·norm, and the longest norm among the support vectors. Their product bounds the
    /// terms that cancel in a support vector's output.
    pub fn weight_and_longest(&self) -> (f64, f64) {
        let mut weight = Lanes::ZERO;
        let mut longest = Lanes::ZERO;
        for values in &self.values[..self.layout.sides] {
            for (value, norm) in lanes(values).zip(lanes(&self.norms)) {
                weight += value.abs() * norm;
                longest = longest.fast_max(norm & value.simd_ne(Lanes::ZERO));
            }
        }
        (weight.reduce_add(), simd::greatest(longest))
    }
}
