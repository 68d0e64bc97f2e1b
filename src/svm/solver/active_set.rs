//! The active-set method's two moves: freeing a variable, and the Newton step on those that are
//! free. Neither touches the other variables' gradients, so both are cheap.

use super::Solver;
use super::basis::Pair;
use super::problem::Var;
use crate::budget::Budget;

impl Solver {
    /// Gives the factor the gradient's current slope along each pair. Outputs must be current.
    pub(super) fn load_slopes(&mut self, budget: &mut Budget) {
        let problem = &mut self.problem;
        let slope = |pair: &Pair| problem.gradient(pair.head) - problem.gradient(pair.tail);
        self.basis.factor.set_right_side(self.basis.pairs.iter().map(slope));
        // Listing the members as touched lets one gather serve both curvature and slope.
        for member in self.basis.members() {
            problem.touch(member.slot());
        }
        budget.spend(self.basis.factor.entries());
    }

    /// Frees `var` if that could lower the objective. Tells whether a Newton step is now due.
    pub(super) fn admit(&mut self, var: Var, budget: &mut Budget) -> bool {
        if self.problem[var].in_basis {
            return false;
        }
        let group = self.problem.group(var.side());
        self.problem.touch(var.slot());
        let Some(root) = self.basis.roots[group] else {
            self.basis.roots[group] = Some(var);
            self.problem[var].in_basis = true;
            return false;
        };
        let pair = Pair { head: var, tail: self.nearest_member(var, root, budget) };
        let slope = self.compare_rows(pair, budget);
        let worthwhile = self.negligible_slope();
        let variable = self.problem[var];
        if !variable.is_inside() && (slope.abs() <= worthwhile || variable.room(-slope) == 0.0) {
            return false;
        }

        let differences = &self.scratch.by_slot;
        let along = |pair: &Pair| differences[pair.head.slot()] - differences[pair.tail.slot()];
        self.scratch.list.clear();
        self.scratch.list.extend(self.basis.pairs.iter().map(along));
        let (mut border, work) = self.basis.factor.border(&self.scratch.list, along(&pair), slope);
        budget.spend(work);

        let size = |var: Var| self.problem.norms[var.slot()].powi(2);
        let flattest = (4.0 * f64::EPSILON * (size(pair.head) + size(pair.tail))).max(1e-200);
        if border.pivot > flattest {
            self.basis.push(pair, border);
            self.problem[var].in_basis = true;
            return true;
        }
        if border.residual.abs() > worthwhile {
            // With no curvature to stop it, the step along this direction runs to a bound.
            border.pivot = flattest;
            self.basis.push(pair, border);
            let is_complete = self.advance(budget);
            if is_complete && self.problem.layout.is_definite {
                self.problem[var].in_basis = true;
                return false;
            }
            self.basis.remove(var);
            let was_blocked = self.release_blocked();
            if was_blocked && self.problem[var].room(self.problem[var].direction) > 0.0 {
                self.retry = Some(var);
            }
            return !is_complete;
        }
        false
    }

    /// The member of `root`'s tree that is nearest in feature space; the latest, among equals.
    /// Leaves `var`'s row in the scratch, by slot, for every touched slot.
    fn nearest_member(&mut self, var: Var, root: Var, budget: &mut Budget) -> Var {
        let problem = &mut self.problem;
        let scratch = &mut self.scratch;
        budget.spend(problem.gram.entries(var.slot(), &problem.touched, &mut scratch.list));
        scratch.by_slot.resize(problem.slots(), 0.0);
        for (&slot, &entry) in problem.touched.iter().zip(&scratch.list) {
            scratch.by_slot[slot] = entry;
        }
        let diagonal = problem.gram.diagonal();
        let distance = |to: Var| diagonal[to.slot()] - 2.0 * scratch.by_slot[to.slot()];
        let mut nearest = root;
        let mut least = distance(root);
        for Pair { head, .. } in &self.basis.pairs {
            if distance(*head) <= least && problem.group(head.side()) == problem.group(root.side())
            {
                nearest = *head;
                least = distance(*head);
            }
        }
        nearest
    }

    /// Subtracts the tail's row from the head's in the scratch, and gives the exact slope along
    /// the pair, counting the changes that are not yet flushed.
    fn compare_rows(&mut self, Pair { head, tail }: Pair, budget: &mut Budget) -> f64 {
        let problem = &mut self.problem;
        let scratch = &mut self.scratch;
        budget.spend(problem.gram.entries(tail.slot(), &problem.touched, &mut scratch.list));
        budget.spend(8 * problem.touched.len());
        let mut unflushed = 0.0;
        for (&slot, &entry) in problem.touched.iter().zip(&scratch.list) {
            scratch.by_slot[slot] -= entry;
            unflushed += scratch.by_slot[slot] * (problem.coef[slot] - problem.applied[slot]);
        }
        problem.gradient(head) - problem.gradient(tail) + problem.gain * unflushed
    }

    /// Steps towards the optimum over the free variables. Tells whether it got there.
    pub(super) fn newton_step(&mut self, budget: &mut Budget) -> bool {
        self.advance(budget) || !self.release_blocked()
    }

    /// Follows the Newton direction to its end, or to the first bound.
    fn advance(&mut self, budget: &mut Budget) -> bool {
        let problem = &mut self.problem;
        let basis = &mut self.basis;
        basis.factor.solve(&mut self.scratch.list);
        budget.spend(basis.factor.entries() + 40 * basis.pairs.len());
        for &root in basis.roots.iter().flatten() {
            problem[root].direction = 0.0;
        }
        for (pair, amount) in basis.pairs.iter().zip(&self.scratch.list) {
            problem[pair.head].direction = -amount;
            problem[pair.tail].direction += amount;
        }
        // The factor knows nothing of the gain, so the whole step is 1/gain long.
        let whole = problem.gain.recip();
        let mut length = whole;
        for member in basis.members() {
            let variable = &problem[member];
            let room = variable.room(variable.direction);
            let speed = variable.direction.abs();
            if room < length * speed {
                length = room / speed;
            }
        }
        for member in basis.members() {
            problem.shift(member, length * problem[member].direction);
        }
        basis.factor.scale_right_side(1.0 - length / whole);
        length == whole
    }

    /// Removes the members that the last step pressed against a bound. Tells whether there were any.
    fn release_blocked(&mut self) -> bool {
        let problem = &self.problem;
        let is_blocked = |&var: &Var| {
            let variable = &problem[var];
            variable.direction != 0.0 && variable.room(variable.direction) == 0.0
        };
        let blocked: Vec<Var> = self.basis.members().filter(is_blocked).collect();
        for &var in &blocked {
            self.release(var);
        }
        !blocked.is_empty()
    }

    pub(super) fn release(&mut self, var: Var) {
        if self.problem[var].in_basis {
            self.problem[var].in_basis = false;
            self.basis.remove(var);
        }
    }

    /// Empties the basis. The next round admits its members again, in a good order.
    pub(super) fn discard_basis(&mut self) {
        for member in self.basis.members() {
            self.problem[member].in_basis = false;
            self.loose.push(member);
        }
        self.basis.clear();
    }
}
