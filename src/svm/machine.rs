//! One solver, kept in step with the points and parameters that concern it.

use super::budget::Budget;
use super::columns::{Columns, extent};
use super::dataset::Key;
use super::formulation::{Formulation, Reading};
use super::gram::{self, BLOCK};
use super::label::Label;
use super::setup::{Role, Setup};
use super::solver::{Outcome, Scale, Solver, Terms, Var};
use super::status::{Refusal, Status};
use super::verdict::{self, Verdict};

/// What has changed since the machines last looked.
#[derive(Default)]
pub struct Changes {
    /// Points that were added, removed, moved or relabelled.
    pub keys: Vec<Key>,
    /// Whether the kernel, the scaling or too many points changed for the matrix to be patched.
    pub matrix: bool,
    pub weights: bool,
    /// Whether earlier solutions are to be forgotten.
    pub restart: bool,
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub reading: Reading,
    pub outcome: Outcome,
}

pub struct Machine {
    pub role: Role<Label>,
    pub solver: Solver,
    /// A second opinion on whether the classes can be separated.
    pub appeal: Option<Box<Solver>>,
    /// `None` while there is solving to do.
    pub result: Option<Result<Solved, Refusal>>,
    formulation: Formulation,
    /// The key and target of the point in each slot.
    occupants: Vec<Option<(Key, f64)>>,
    slot_of: Vec<Option<u32>>,
    vacant: Vec<usize>,
    /// How many points have taken a slot regardless of their place since the slots were sorted.
    strays: usize,
    /// Whether the present solve began from nothing.
    is_cold: bool,
}

impl Machine {
    /// Lays out the points afresh, starting from the `earlier` machine's values if there is one.
    pub fn new(role: Role<Label>, setup: &Setup, earlier: Option<&Machine>) -> Self {
        let data = &setup.data;
        let member =
            |&key: &Key| setup.target(&role, key).map(|(target, weight)| (key, target, weight));
        // The earlier order is as good as a new one, if it is of nearly the same points.
        let mut members: Vec<(Key, f64, f64)> = match earlier {
            Some(old) => old.members().filter_map(|(_, key, _)| member(&key)).collect(),
            None => Vec::new(),
        };
        let kept = members.len();
        members.extend(
            data.keys()
                .iter()
                .filter(|&&key| earlier.is_none_or(|old| old.slot(key).is_none()))
                .filter_map(member),
        );
        // Sorting serves short-reaching kernels' sparse rows, and indefinite ones' need of a fixed order.
        let wants_order = setup.kernel.reach(0.5).is_finite() || !setup.is_definite();
        let strays = earlier.map_or(0, |old| old.strays) + members.len() - kept;
        let is_sorting = wants_order && strays > members.len() / 16;
        let points_of = |members: &[(Key, f64, f64)]| {
            Columns::from_fn(data.dimensions(), members.len(), |slot, axis| {
                setup.scaling.along(axis, data.point(members[slot].0)[axis])
            })
        };
        if is_sorting && !setup.is_definite() {
            members.sort_by(|a, b| {
                let by_content =
                    (data.point(a.0), a.1, a.2).partial_cmp(&(data.point(b.0), b.1, b.2));
                by_content.unwrap_or(std::cmp::Ordering::Equal)
            });
        }
        if is_sorting {
            let order = gram::spatial_order(&points_of(&members), members.len());
            members = order.into_iter().map(|index| members[index]).collect();
        }
        let points = points_of(&members);

        let formulation = setup.formulation();
        let may_centre = !matches!(formulation, Formulation::OneClass { .. });
        let gram = gram::build(&setup.kernel, points, may_centre, setup.cache_bytes);
        let layout = formulation.layout(setup.is_definite());
        let mut solver = Solver::new(gram, layout, earlier.is_none());
        let slots = solver.problem.slots();
        let mut occupants = vec![None; slots];
        let mut slot_of = vec![None; data.key_limit()];
        for (slot, &(key, target, weight)) in members.iter().enumerate() {
            occupants[slot] = Some((key, target));
            slot_of[key] = Some(slot as u32);
            for (side, terms) in
                formulation.terms(target, weight).into_iter().enumerate().take(layout.sides)
            {
                let carried = earlier
                    .and_then(|old| Some(old.solver.problem[Var::new(old.slot(key)?, side)]));
                solver.place(
                    Var::new(slot, side),
                    terms,
                    carried.map_or(0.0, |variable| variable.value_under(terms)),
                );
            }
        }
        let vacant = (members.len()..slots).rev().collect();
        let is_cold = earlier.is_none();
        let mut machine = Self {
            role,
            solver,
            appeal: None,
            result: None,
            formulation,
            occupants,
            slot_of,
            vacant,
            strays: if is_sorting { 0 } else { strays },
            is_cold,
        };
        machine.set_totals();
        machine
    }

    pub fn slot(&self, key: Key) -> Option<usize> {
        self.slot_of.get(key).copied().flatten().map(|slot| slot as usize)
    }

    pub fn target(&self, slot: usize) -> f64 {
        self.occupants[slot].map_or(0.0, |(_, target)| target)
    }

    /// The slot, key and target of each point that takes part.
    pub fn members(&self) -> impl Iterator<Item = (usize, Key, f64)> + '_ {
        self.occupants
            .iter()
            .enumerate()
            .filter_map(|(slot, held)| held.map(|(key, target)| (slot, key, target)))
    }

    /// Takes in the `changes`. A machine that they do not touch keeps its result.
    pub fn update(&mut self, setup: &Setup, changes: &Changes) {
        let formulation = setup.formulation();
        let concerns =
            |&key: &Key| self.slot(key).is_some() || setup.target(&self.role, key).is_some();
        let new_weights = changes.weights && matches!(formulation, Formulation::SoftMargin { .. });
        let is_touched = changes.matrix || new_weights || changes.keys.iter().any(concerns);
        if !is_touched && !changes.restart && formulation == self.formulation {
            return;
        }
        let was_lost = matches!(&self.result, Some(Err(refusal)) if refusal.status() == Status::IllConditioned);
        if changes.restart || was_lost || !formulation.continues_from(self.formulation) {
            return self.rebuild(setup, false);
        }
        if changes.matrix {
            return self.rebuild(setup, true);
        }
        let new_terms =
            new_weights || formulation.terms(1.0, 1.0) != self.formulation.terms(1.0, 1.0);
        self.formulation = formulation;
        self.appeal = None;
        self.result = None;
        self.is_cold = false;
        self.slot_of.resize(setup.data.key_limit(), None);
        for &key in &changes.keys {
            self.update_point(setup, key);
        }
        if new_terms {
            for &key in setup.data.keys() {
                self.update_point(setup, key);
            }
        }
        self.set_totals();
        if self.vacant.len() > BLOCK + self.occupants.len() / 2 {
            self.rebuild(setup, true);
        }
    }

    fn rebuild(&mut self, setup: &Setup, is_warm: bool) {
        *self = Self::new(self.role.clone(), setup, is_warm.then_some(self));
    }

    fn update_point(&mut self, setup: &Setup, key: Key) {
        let (slot, terms) = match (self.slot(key), setup.target(&self.role, key)) {
            (None, None) => return,
            (Some(slot), None) => {
                self.occupants[slot] = None;
                self.slot_of[key] = None;
                self.vacant.push(slot);
                (slot, [Terms::default(); 2])
            }
            (held, Some((target, weight))) => {
                let slot = held.unwrap_or_else(|| self.vacant_slot());
                let x = setup.point(key);
                if held.is_none() || x != self.solver.problem.gram.points().get(slot) {
                    self.solver.move_point(slot, &x);
                }
                self.occupants[slot] = Some((key, target));
                self.slot_of[key] = Some(slot as u32);
                (slot, self.formulation.terms(target, weight))
            }
        };
        for (side, terms) in terms.into_iter().enumerate() {
            self.solver.set_terms(Var::new(slot, side), terms);
        }
    }

    fn vacant_slot(&mut self) -> usize {
        self.strays += 1;
        self.vacant.pop().unwrap_or_else(|| {
            let first = self.occupants.len();
            self.solver.problem.grow();
            self.occupants.resize(first + BLOCK, None);
            self.vacant.extend((first + 1..first + BLOCK).rev());
            first
        })
    }

    fn set_totals(&mut self) {
        let sums = self.formulation.sums(self.occupants.len() - self.vacant.len());
        let scale = match self.formulation {
            formulation if formulation.finds_separation() => Scale::Separation,
            Formulation::Svr { .. } | Formulation::NuSvr { .. } => {
                let [low, high] = extent(self.members().map(|(.., target)| target));
                Scale::Fixed(if high > low { high - low } else { 1.0 }.max(1e-6 * high.abs()))
            }
            _ => Scale::Fixed(1.0),
        };
        self.solver.set_totals(self.formulation.gain(), sums, scale);
    }

    /// Works towards a `result`, and tells whether there is one.
    pub fn solve(&mut self, setup: &Setup, budget: &mut Budget) -> bool {
        while self.result.is_none() {
            let solver = self.appeal.as_deref_mut().unwrap_or(&mut self.solver);
            let Some(outcome) = solver.solve(budget) else { return false };
            let verdict = match &mut self.appeal {
                Some(appeal) => Verdict::Refused(verdict::after_appeal(appeal, setup)),
                None => verdict::judge(self, setup, &outcome),
            };
            let is_noisy = outcome.noise > 1e-8 * outcome.scale.abs().min(1.0);
            match verdict {
                Verdict::Model if is_noisy && self.solver.problem.gram.is_off_centre() => {
                    self.rebuild(setup, true)
                }
                Verdict::Model => {
                    self.result =
                        Some(Ok(Solved { reading: self.formulation.read(&outcome), outcome }))
                }
                Verdict::Appeal(solver) => self.appeal = Some(solver),
                // The path taken may be what lost the digits, and a status must not depend on it.
                Verdict::Refused(refusal)
                    if refusal.status() == Status::IllConditioned && !self.is_cold =>
                {
                    self.rebuild(setup, false)
                }
                Verdict::Refused(refusal) => self.result = Some(Err(refusal)),
            }
        }
        true
    }
}
