//! Changes to the problem that keep the solution so far, and the repair that follows them.

use super::problem::{Terms, Var};
use super::{Phase, Scale, Solver, sort_least};

/// Its own inverse. It leaves the side, which is the lowest bit, in place.
fn scrambled(var: usize) -> usize {
    ((var as u32 >> 1).reverse_bits() | var as u32 & 1) as usize
}

impl Solver {
    /// Sets a variable's terms, and a `value` within them.
    pub fn place(&mut self, var: Var, terms: Terms, value: f64) {
        self.problem[var].terms = terms;
        self.problem.set_value(var, value);
        if self.problem[var].is_inside() {
            self.note_loose(var);
        } else {
            self.release(var);
        }
        self.phase = Phase::Edited;
    }

    pub fn set_terms(&mut self, var: Var, terms: Terms) {
        let old = self.problem[var];
        if old.terms != terms {
            self.place(var, terms, old.value_under(terms));
        }
    }

    pub fn set_totals(&mut self, gain: f64, sums: [f64; 2], scale: Scale) {
        self.problem.gain = gain;
        self.problem.sums = sums;
        self.scale = scale;
        self.phase = Phase::Edited;
    }

    pub fn move_point(&mut self, slot: usize, x: &[f64]) {
        for var in [0, 1].map(|side| Var::new(slot, side)) {
            self.release(var);
            self.note_loose(var);
        }
        self.problem.move_point(slot, x);
        self.phase = Phase::Edited;
    }

    pub(super) fn note_loose(&mut self, var: Var) {
        if self.problem[var].is_inside() && !self.problem[var].in_basis {
            self.loose.push(var);
        }
    }

    /// Restores the groups' sums, and tells whether any was off.
    pub(super) fn balance(&mut self) -> bool {
        let mut was_off = false;
        for group in 0..self.problem.layout.groups {
            let (excess, size) = self.problem.excess(group);
            let rounding = 8.0 * f64::EPSILON * size;
            if excess.abs() > rounding {
                self.tidy_loose();
                self.spread(group, excess, rounding);
                was_off = true;
            }
        }
        was_off
    }

    /// Takes `excess` out of a group: from free variables if they have room, since the next Newton
    /// step then undoes any harm, and otherwise from those whose gradient objects least.
    fn spread(&mut self, group: usize, excess: f64, rounding: f64) {
        let sign = -excess.signum();
        let mut owed = excess.abs();
        let mut free: Vec<Var> = self.basis.members().chain(self.loose.iter().copied()).collect();
        free.retain(|var| self.problem.group(var.side()) == group);
        let room: f64 = free.iter().map(|&var| self.problem[var].room(sign)).sum();
        let share = (owed / room).min(1.0);
        for var in free {
            owed -= self.hand_over(var, sign, owed.min(share * self.problem[var].room(sign)));
        }
        if owed <= rounding {
            return;
        }

        let problem = &self.problem;
        let can_take =
            |&var: &Var| problem.group(var.side()) == group && problem[var].room(sign) > 0.0;
        // Scrambled slots break ties, or a first guess would crowd into one corner of the data.
        let rank = |var: Var| (sign * problem.gradient(var), scrambled(var.0));
        let mut takers: Vec<_> = problem.vars().filter(can_take).map(rank).collect();
        let mut batch = 4;
        while owed > rounding && !takers.is_empty() {
            let count = sort_least(&mut takers, batch).len();
            for var in takers.drain(..count).map(|(_, index)| Var(scrambled(index))) {
                if owed > rounding {
                    owed -= self.hand_over(var, sign, owed);
                    self.note_loose(var);
                }
            }
            batch *= 8;
        }
    }

    /// Moves a variable by up to `amount`, and gives how much it took.
    fn hand_over(&mut self, var: Var, sign: f64, amount: f64) -> f64 {
        let taken = amount.min(self.problem[var].room(sign));
        self.problem.shift(var, sign * taken);
        taken
    }

    /// Puts on its bound each free variable that only rounding keeps off it. Such a variable
    /// would count as a support vector, and would fix an offset that ought to be free.
    /// Tells whether there was one.
    pub(super) fn snap_to_bounds(&mut self, longest: f64) -> bool {
        let problem = &self.problem;
        let size: f64 = (0..problem.layout.groups).map(|group| problem.excess(group).1).sum();
        let near_bound = |var: Var| {
            let variable = &problem[var];
            let sign = if variable.room(1.0) < variable.room(-1.0) { 1.0 } else { -1.0 };
            let room = variable.room(sign);
            let norm = problem.norms[var.slot()];
            let is_rounding = room <= 1e-13 * size;
            let is_harmless = problem.gain * room * norm * longest <= self.tolerance;
            (room > 0.0 && is_rounding && is_harmless).then(|| (var, variable.bound(sign)))
        };
        let free = self.basis.members().chain(self.loose.iter().copied());
        let snaps: Vec<(Var, f64)> = free.filter_map(near_bound).collect();
        for &(var, bound) in &snaps {
            self.problem.set_value(var, bound);
            self.release(var);
        }
        !snaps.is_empty()
    }
}
