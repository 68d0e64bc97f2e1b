//! A finished fit in a form that outlives later edits: what to predict with, and what to show.

use std::rc::Rc;

use super::columns::{Columns, extent};
use super::dataset::Scaling;
use super::error::Error;
use super::function::{Form, Function};
use super::kernel::Kernel;
use super::label::Label;
use super::machine::{Machine, Solved};
use super::params::Task;
use super::setup::{Role, Setup};
use super::simd::{dot, padded};
use super::solver::Var;
use super::vote::winners;

/// f(x) = Σ coef[i]·K(xᵢ, x) + intercept, with one `coef` for each row of the data.
#[derive(Clone, Debug, PartialEq)]
pub struct Coefficients {
    pub coef: Vec<f64>,
    pub intercept: f64,
}

impl Coefficients {
    pub(crate) fn of(machine: &Machine, solved: &Solved, setup: &Setup) -> Self {
        let problem = &machine.solver.problem;
        let factor = solved.reading.factor;
        let of_key = |&key| machine.slot(key).map_or(0.0, |slot| factor * problem.coef[slot]);
        let shift = problem
            .gram
            .primal(&problem.coef)
            .map_or(0.0, |(map, weights)| dot(&weights, &map.centre));
        Self {
            coef: setup.data.keys().iter().map(of_key).collect(),
            intercept: solved.reading.intercept - factor * shift,
        }
    }
}

/// One trained machine.
pub struct Trained {
    /// Its classes, as indices into [`Model::classes`].
    pub role: Role<usize>,
    pub function: Function,
    pub coefficients: Coefficients,
    /// f at each row that it learnt from.
    pub values: Vec<Option<f64>>,
    /// y at each of those rows.
    pub(crate) targets: Vec<f64>,
    /// The most that each of their α may be.
    pub(crate) limits: Vec<f64>,
    /// ‖w‖ in feature space, which an indefinite kernel does not have.
    pub norm: Option<f64>,
    /// The half-width of a regression's tube.
    pub epsilon: f64,
    /// Values of f that are closer than this cannot be told apart.
    pub resolution: f64,
    /// Whether w = 0, so that f is constant.
    pub is_flat: bool,
    /// Whether some α lies strictly between its bounds. If none does, b is an interval's midpoint.
    pub has_free_vector: bool,
}

impl Trained {
    pub(crate) fn of(machine: &Machine, solved: &Solved, setup: &Setup) -> Self {
        let problem = &machine.solver.problem;
        let Solved { reading, outcome } = solved;
        let to_f = reading.factor / problem.gain;
        let error = to_f * outcome.gap.max(outcome.noise);
        let outputs = || machine.members().map(|(slot, ..)| reading.factor * problem.outputs[slot]);
        let [low, high] = extent(outputs());
        let is_flat = setup.is_definite()
            && high.max(-low) <= (16.0 * error).min(1e-7 * to_f * outcome.magnitude);
        let factor = if is_flat { 0.0 } else { reading.factor };
        let offset = if reading.intercept.abs() <= 4.0 * error { 0.0 } else { reading.intercept };

        let support: Vec<usize> =
            (0..problem.slots()).filter(|&slot| factor * problem.coef[slot] != 0.0).collect();
        let form = match problem.gram.primal(&problem.coef) {
            Some((map, weights)) => Form::Explicit {
                map: map.clone(),
                weights: weights.iter().map(|w| factor * w).collect(),
            },
            None => {
                let axes = &problem.gram.points().axes;
                let mut coef: Vec<f64> =
                    support.iter().map(|&slot| factor * problem.coef[slot]).collect();
                coef.resize(padded(support.len()), 0.0);
                Form::Expansion {
                    points: Columns::from_fn(axes.len(), support.len(), |i, axis| {
                        axes[axis][support[i]]
                    }),
                    coef,
                }
            }
        };
        let squared_norm = (factor * dot(&problem.coef, &problem.outputs) * factor).max(0.0);
        let total: f64 = problem.coef.iter().map(|coef| (factor * coef).abs()).sum();
        let function = Function {
            kernel: setup.kernel.clone(),
            scaling: setup.scaling.clone(),
            form,
            offset,
            norm_bound: (squared_norm + total * error).sqrt(),
            variation: (high - low).max(high.abs()),
            groups: Default::default(),
        };
        let bounds = |slot| {
            [0, 1]
                .map(|side| problem[Var::new(slot, side)].terms)
                .map(|terms| terms.upper - terms.lower)
        };
        let rows = setup.data.len();
        let mut values = vec![None; rows];
        let mut targets = vec![0.0; rows];
        let mut limits = vec![0.0; rows];
        for (row, &key) in setup.data.keys().iter().enumerate() {
            if let Some(slot) = machine.slot(key) {
                let [first, second] = bounds(slot);
                values[row] = Some(factor * problem.outputs[slot] + offset);
                targets[row] = machine.target(slot);
                limits[row] = reading.factor * first.max(second);
            }
        }
        Self {
            role: machine.role.map(|label| setup.classes.partition_point(|class| class < label)),
            function,
            coefficients: Coefficients::of(machine, solved, setup),
            values,
            targets,
            limits,
            norm: setup.is_definite().then(|| squared_norm.sqrt()),
            epsilon: reading.epsilon,
            resolution: (16.0 * error).max(1e-7 * (high - low).min(1.0)),
            is_flat,
            has_free_vector: problem.vars().any(|var| problem[var].is_inside()),
        }
    }
}

pub struct Model {
    pub task: Task,
    /// Sorted. Empty unless the task classifies.
    pub classes: Rc<[Label]>,
    pub machines: Vec<Trained>,
    pub scaling: Rc<Scaling>,
    pub(crate) kernel: Rc<dyn Kernel>,
}

impl Model {
    pub fn machine(&self, index: usize) -> Result<&Trained, Error> {
        let count = self.machines.len();
        self.machines
            .get(index)
            .ok_or_else(|| Error(format!("machine {index} does not exist: there are {count}")))
    }

    /// The class; in regression f(x); in one-class 1 inside the boundary or on it, else −1.
    pub fn predict(&self, x: &[f64]) -> Result<Label, Error> {
        let values = self.machines.iter().map(|machine| machine.function.value(x));
        let values: Vec<f64> = values.collect::<Result<_, _>>()?;
        Ok(match self.task {
            Task::Svr | Task::NuSvr => Label::Number(values[0]),
            Task::OneClass => {
                Label::Number(if values[0] >= -self.machines[0].resolution { 1.0 } else { -1.0 })
            }
            Task::Svc | Task::NuSvc => {
                self.classes[self.winners(|machine| values[machine]).first()].clone()
            }
        })
    }

    /// The classes in the lead, given each machine's `value`.
    pub fn winners(&self, value: impl Fn(usize) -> f64) -> super::vote::Winners {
        winners(
            self.machines.iter().enumerate().map(|(index, machine)| (machine.role, value(index))),
        )
    }

    /// The class predicted at `x`, and the work that took. If `x` is a training point, give its
    /// `row`: most of those win all of their own class's contests, which settles it at no cost.
    pub fn classify(&self, row: Option<usize>, x: &[f64]) -> (usize, usize) {
        let known = |machine: &Trained| {
            machine.values[row?].map(|f| if f.abs() <= machine.resolution { 0.0 } else { f })
        };
        let is_won = |machine: &Trained| {
            known(machine)
                .is_none_or(|f| row.is_some_and(|row| (f > 0.0) == (machine.targets[row] > 0.0)))
        };
        let is_settled = row.is_some() && self.machines.iter().all(is_won);
        let unknown =
            self.machines.iter().filter(|machine| !is_settled && known(machine).is_none());
        let work = 10 * self.machines.len()
            + unknown.map(|machine| machine.function.cost()).sum::<usize>();
        let value = |index: usize| {
            let machine = &self.machines[index];
            known(machine).unwrap_or_else(|| if is_settled { 0.0 } else { machine.function.at(x) })
        };
        (self.winners(value).first(), work)
    }

    /// `coef`·K(x, ·), as a function that can be sampled like f.
    pub fn bump(&self, x: &[f64], coef: f64) -> Function {
        let x = self.scaling.apply(&x[..self.scaling.mean.len()]);
        let points = Columns::single(&x);
        let norm = coef.abs() * self.kernel.diagonal(&x).abs().sqrt();
        Function::expansion(&self.kernel, &self.scaling, points, vec![coef], 0.0, norm)
    }
}
