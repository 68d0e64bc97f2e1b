//! The public face of the solver: points and parameters in, fits out.

use std::rc::Rc;

use super::budget::Budget;
use super::dataset::{Dataset, Key, Scaling};
use super::error::{Error, require};
use super::label::Label;
use super::machine::{Changes, Machine, Solved};
use super::model::{Coefficients, Model, Trained};
use super::params::Params;
use super::setup::{MAX_CLASSES, Role, Setup, roles};
use super::status::{Refusal, Status};
use super::verdict;

/// The memory for cached kernel rows, shared among the machines.
const CACHE_BYTES: usize = 96 << 20;
/// With more edits than this between fits, a new kernel matrix is cheaper than patches.
const MOST_PATCHES: usize = 64;

/// The result of [`Svm::fit`].
#[derive(Clone, Debug)]
pub struct Fit {
    pub status: Status,
    /// Sorted. Empty unless the task classifies.
    pub classes: Rc<[Label]>,
    /// Empty if there is no model.
    pub machines: Vec<Coefficients>,
    /// What the kernel sees, if the features are standardised.
    pub scaling: Option<Rc<Scaling>>,
    /// Why there is no model.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub reason: Refusal,
    /// The machine that failed, if it came to solving.
    pub role: Option<Role<usize>>,
    /// The rows that stand in the way of a hard margin.
    pub culprits: Vec<usize>,
}

/// A support vector machine that refits from its last solution.
///
/// ```
/// use svm_lab_solver::{Params, Status, Svm, kernel};
///
/// let mut svm = Svm::new(Params { kernel: kernel::LINEAR, c: 10.0, ..Params::default() })?;
/// svm.add(&[0.0, 0.0], Some("left".into()))?;
/// svm.add(&[2.0, 0.0], Some("right".into()))?;
/// assert_eq!(svm.fit().status, Status::Optimal);
/// assert_eq!(svm.model()?.predict(&[1.5, 0.0])?, "right".into());
///
/// svm.move_point(1, &[4.0, 0.0])?;
/// assert_eq!(svm.model()?.predict(&[1.5, 0.0])?, "left".into());
/// # Ok::<(), svm_lab_solver::Error>(())
/// ```
pub struct Svm {
    setup: Setup,
    cache_bytes: usize,
    machines: Vec<Machine>,
    /// `None` once the machines have seen every edit.
    changes: Option<Changes>,
    obstacle: Option<Refusal>,
    model: Option<Rc<Model>>,
}

impl Svm {
    pub fn new(params: Params) -> Result<Self, Error> {
        params.check()?;
        let changes = Some(Changes::default());
        Ok(Self {
            setup: Setup::new(params),
            cache_bytes: CACHE_BYTES,
            machines: Vec::new(),
            changes,
            obstacle: None,
            model: None,
        })
    }

    /// Limits the memory for cached kernel rows, which is otherwise 96 MB.
    pub fn with_cache(self, bytes: usize) -> Self {
        Self { cache_bytes: bytes, ..self }
    }

    /// Each point, with its label.
    pub fn examples(&self) -> Vec<(Vec<f64>, Option<Label>)> {
        let data = &self.setup.data;
        data.keys()
            .iter()
            .map(|&key| (data.point(key).to_vec(), data.label(key).cloned()))
            .collect()
    }

    pub fn params(&self) -> &Params {
        &self.setup.params
    }

    pub fn len(&self) -> usize {
        self.setup.data.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn changed(&mut self) -> &mut Changes {
        self.model = None;
        self.changes.get_or_insert_default()
    }

    fn changed_point(&mut self, key: Key) {
        let changes = self.changed();
        if changes.keys.len() >= MOST_PATCHES {
            changes.matrix = true;
        } else if !changes.keys.contains(&key) {
            changes.keys.push(key);
        }
    }

    pub fn set_params(&mut self, params: Params) -> Result<(), Error> {
        params.check()?;
        let old = std::mem::replace(&mut self.setup.params, params);
        let new = &self.setup.params;
        let new_kind = new.kernel != old.kernel || new.features != old.features;
        let new_kernel = new_kind || new.kernel_in_use() != old.kernel_in_use();
        if new_kernel {
            self.setup.kernel = new.built_kernel();
        }
        let changes = self.changed();
        changes.matrix |= new_kernel;
        changes.restart |= new_kind;
        Ok(())
    }

    /// Replaces all the points.
    pub fn set_data<X: AsRef<[f64]>>(
        &mut self,
        rows: impl IntoIterator<Item = (X, Option<Label>)>,
    ) -> Result<(), Error> {
        let mut data = Dataset::default();
        for (row, (x, label)) in rows.into_iter().enumerate() {
            self.check_row(&data, row, x.as_ref(), label.as_ref())?;
            data.insert(row, x.as_ref(), label);
        }
        self.setup.data = data;
        self.machines.clear();
        self.changed().keys.clear();
        Ok(())
    }

    pub fn add(&mut self, x: &[f64], label: Option<Label>) -> Result<(), Error> {
        self.insert(self.len(), x, label)
    }

    /// Adds a point at `row`. Later points shift up by one.
    pub fn insert(&mut self, row: usize, x: &[f64], label: Option<Label>) -> Result<(), Error> {
        if row != self.len() {
            self.setup.data.key(row)?;
        }
        if self.is_empty() {
            return self.set_data([(x, label)]);
        }
        self.check_row(&self.setup.data, row, x, label.as_ref())?;
        let key = self.setup.data.insert(row, x, label);
        self.changed_point(key);
        Ok(())
    }

    pub fn move_point(&mut self, row: usize, x: &[f64]) -> Result<(), Error> {
        let key = self.setup.data.key(row)?;
        self.setup.data.check_point(x).map_err(Error::in_row(row))?;
        self.setup.data.move_point(key, x);
        self.changed_point(key);
        Ok(())
    }

    pub fn relabel(&mut self, row: usize, label: Option<Label>) -> Result<(), Error> {
        let data = &self.setup.data;
        let key = data.key(row)?;
        let frees_a_class = data.label(key).is_some_and(|old| data.counts()[old] == 1);
        self.check_label(data, label.as_ref(), MAX_CLASSES + usize::from(frees_a_class))
            .map_err(Error::in_row(row))?;
        self.setup.data.relabel(key, label);
        self.changed_point(key);
        Ok(())
    }

    /// Later points shift down by one.
    pub fn remove(&mut self, row: usize) -> Result<(), Error> {
        let key = self.setup.data.key(row)?;
        self.setup.data.remove(row);
        self.changed_point(key);
        Ok(())
    }

    /// Makes the next fit start from nothing. An indefinite kernel's fit then takes the points in
    /// an order that depends only on them, which makes its result repeatable.
    pub fn restart(&mut self) {
        self.changed().restart = true;
    }

    fn check_row(
        &self,
        data: &Dataset,
        row: usize,
        x: &[f64],
        label: Option<&Label>,
    ) -> Result<(), Error> {
        data.check_point(x)
            .and_then(|()| self.check_label(data, label, MAX_CLASSES))
            .map_err(Error::in_row(row))
    }

    fn check_label(
        &self,
        data: &Dataset,
        label: Option<&Label>,
        class_limit: usize,
    ) -> Result<(), Error> {
        let task = self.setup.params.task;
        let number = label.and_then(Label::number);
        require(number.is_none_or(f64::is_finite), || "the label must be finite".into())?;
        require(!task.regresses() || number.is_some(), || {
            "regression needs a number as the label".into()
        })?;
        if task.classifies() {
            let label = label.ok_or_else(|| Error("a classifier needs a label".into()))?;
            require(
                data.counts().len() < class_limit || data.counts().contains_key(label),
                || {
                    format!(
                        "label {label} would make more than {MAX_CLASSES} classes (for regression, set the task first)"
                    )
                },
            )?;
        }
        Ok(())
    }

    /// Brings the setup and the machines in line with the edits.
    fn take_in(&mut self, mut changes: Changes) {
        let setup = &mut self.setup;
        self.obstacle = setup.obstacle();
        let counts = setup.data.counts();
        let class_count = if setup.params.task.classifies() && counts.len() <= MAX_CLASSES {
            counts.len()
        } else {
            0
        };
        let labels = || counts.keys().take(class_count);
        if !labels().eq(setup.classes.iter()) {
            setup.classes = labels().cloned().collect();
        }
        if self.obstacle.is_some() {
            self.machines.clear();
            return;
        }

        let weights = setup.current_weights();
        changes.weights = weights != setup.weights;
        setup.weights = weights;
        let dimensions = setup.data.dimensions();
        if setup.params.standardize || !setup.scaling.is_identity(dimensions) {
            let scaling = if setup.params.standardize {
                Scaling::standard(dimensions, setup.data.len(), |row, axis| {
                    setup.data.point(setup.data.keys()[row])[axis]
                })
            } else {
                Scaling::identity(dimensions)
            };
            changes.matrix |= scaling != *setup.scaling;
            setup.scaling = Rc::new(scaling);
        }

        self.obstacle = setup.undefined_feature();
        if self.obstacle.is_some() {
            self.machines.clear();
            return;
        }

        let roles = roles(&setup.params, class_count);
        setup.cache_bytes = self.cache_bytes / roles.len();
        let named = |role: &Role<usize>| role.map(|&class| setup.classes[class].clone());
        if self.machines.len() == roles.len()
            && self.machines.iter().zip(&roles).all(|(machine, role)| machine.role == named(role))
        {
            for machine in &mut self.machines {
                machine.update(setup, &changes);
            }
            return;
        }
        let mut earlier = std::mem::take(&mut self.machines);
        for role in roles.iter().map(named) {
            self.machines.push(match earlier.iter().position(|machine| machine.role == role) {
                Some(index) => {
                    let mut machine = earlier.swap_remove(index);
                    machine.update(setup, &changes);
                    machine
                }
                None => Machine::new(role, setup, None),
            });
        }
    }

    /// Works on the fit until it is done or the budget is spent, and tells whether it is done.
    pub fn solve(&mut self, budget: &mut Budget) -> bool {
        if let Some(changes) = self.changes.take() {
            self.take_in(changes);
        }
        for machine in &mut self.machines {
            if !machine.solve(&self.setup, budget) {
                return false;
            }
        }
        true
    }

    /// How far the unfinished fit has come, from 0 to 1. An estimate, which can go back.
    pub fn progress(&self) -> f64 {
        let share = |machine: &Machine| match machine.result {
            Some(_) => 1.0,
            None => (-machine.solver.remaining_gap().log10() / 9.0).clamp(0.0, 1.0),
        };
        let total: f64 = self.machines.iter().map(share).filter(|share| !share.is_nan()).sum();
        total / self.machines.len().max(1) as f64
    }

    /// Finishes the fit. Valid input with no model to offer gives a [`Status`], not an error.
    pub fn fit(&mut self) -> Fit {
        self.solve(&mut Budget::unlimited());
        let setup = &self.setup;
        let failure = self.failure();
        let solved = if setup.is_definite() { Status::Optimal } else { Status::Stationary };
        Fit {
            status: failure.as_ref().map_or(solved, |failure| failure.reason.status()),
            classes: setup.classes.clone(),
            machines: if failure.is_some() {
                Vec::new()
            } else {
                self.each_solved(Coefficients::of)
            },
            scaling: (setup.params.standardize && failure.is_none()).then(|| setup.scaling.clone()),
            failure,
        }
    }

    /// Finishes the fit, and gives the model to predict with, or the reason that there is none.
    pub fn model(&mut self) -> Result<Rc<Model>, Error> {
        self.solve(&mut Budget::unlimited());
        if let Some(Failure { reason, .. }) = self.failure() {
            return Err(Error(format!(
                "there is no model ({}). {}",
                reason.status().name(),
                reason.message()
            )));
        }
        let model = self.model.take().unwrap_or_else(|| {
            let Setup { params, classes, scaling, kernel, .. } = &self.setup;
            Rc::new(Model {
                task: params.task,
                classes: classes.clone(),
                machines: self.each_solved(Trained::of),
                scaling: scaling.clone(),
                kernel: kernel.clone(),
            })
        });
        Ok(self.model.insert(model).clone())
    }

    fn each_solved<T>(&self, read: impl Fn(&Machine, &Solved, &Setup) -> T) -> Vec<T> {
        let solved = |machine: &Machine| {
            Some(read(machine, machine.result.as_ref()?.as_ref().ok()?, &self.setup))
        };
        self.machines.iter().filter_map(solved).collect()
    }

    fn failure(&self) -> Option<Failure> {
        if let Some(reason) = &self.obstacle {
            return Some(Failure { reason: reason.clone(), role: None, culprits: Vec::new() });
        }
        let refusals =
            self.machines.iter().enumerate().filter_map(|(index, machine)| {
                Some((index, machine.result.as_ref()?.as_ref().err()?))
            });
        let (index, reason) = refusals.rev().max_by_key(|(_, reason)| reason.status())?;
        let mut keys = verdict::culprits(&self.machines[index], &self.setup, reason);
        keys.sort_unstable();
        let rows = self.setup.data.keys().iter().enumerate();
        Some(Failure {
            reason: reason.clone(),
            role: Some(roles(&self.setup.params, self.setup.classes.len())[index]),
            culprits: rows
                .filter(|(_, key)| keys.binary_search(key).is_ok())
                .map(|(row, _)| row)
                .collect(),
        })
    }
}
