//! Cross-validation over a grid of C and γ, as a resumable job. Within a fold it climbs through
//! the values of C, so that each fit starts from the last.

use std::rc::Rc;

use super::budget::Budget;
use super::error::{Error, require};
use super::estimator::Svm;
use super::label::Label;
use super::model::Model;
use super::params::{Params, Task};

const CACHE_BYTES: usize = 24 << 20;

/// Means over the folds of the share misclassified or, in regression, of the RMSE.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    pub training: f64,
    pub validation: f64,
}

pub type Example = (Vec<f64>, Option<Label>);

/// The losses of some examples.
#[derive(Default)]
struct Losses {
    sum: f64,
    count: usize,
}

impl Losses {
    /// The share misclassified or, in regression, the RMSE.
    fn error(&self, task: Task) -> f64 {
        let mean = self.sum / self.count as f64;
        if task.regresses() { mean.sqrt() } else { mean }
    }
}

/// One fit being scored.
struct Scoring {
    model: Rc<Model>,
    next: usize,
    training: Losses,
    held_out: Losses,
}

pub struct CrossValidation {
    params: Params,
    examples: Vec<Example>,
    folds: Vec<usize>,
    fold_count: usize,
    cs: Vec<f64>,
    gammas: Vec<f64>,
    /// For each finished γ in order, each C's errors; `None` if some fold has no model.
    pub rows: Vec<Vec<Option<Errors>>>,
    row: Vec<Option<Errors>>,
    /// The fold in hand.
    fold: usize,
    /// The index of the C in hand.
    column: usize,
    svm: Svm,
    is_set: bool,
    scoring: Option<Scoring>,
}

impl CrossValidation {
    /// `folds` gives each example's fold, numbered from 0.
    pub fn new(
        params: &Params,
        examples: Vec<Example>,
        folds: Vec<usize>,
        cs: Vec<f64>,
        gammas: Vec<f64>,
    ) -> Result<Self, Error> {
        require(params.task.uses_c(), || {
            format!("cross-validation varies C, which {} does not have", params.task.name())
        })?;
        require(folds.len() == examples.len(), || {
            format!("there are {} points but {} folds", examples.len(), folds.len())
        })?;
        let fold_count = folds.iter().max().map_or(0, |last| last.saturating_add(1));
        require(
            (2..=100).contains(&fold_count) && (0..fold_count).all(|fold| folds.contains(&fold)),
            || "folds must number 2 to 100 groups, from 0 and with none empty".into(),
        )?;
        require(!cs.is_empty(), || "C needs at least one value".into())?;
        require(!gammas.is_empty(), || "gamma needs at least one value".into())?;
        let mut svm = Svm::new(params.clone())?.with_cache(CACHE_BYTES);
        svm.set_data(examples.iter().map(|(x, label)| (x, label.clone())))?;
        cs.iter().try_for_each(|&c| with(params, c, params.shape.gamma).check())?;
        gammas.iter().try_for_each(|&gamma| with(params, params.c, gamma).check())?;
        let row = vec![Some(Errors::default()); cs.len()];
        Ok(Self {
            params: params.clone(),
            examples,
            folds,
            fold_count,
            cs,
            gammas,
            rows: Vec::new(),
            row,
            fold: 0,
            column: 0,
            svm,
            is_set: false,
            scoring: None,
        })
    }

    pub fn progress(&self) -> f64 {
        (self.rows.len() as f64 + self.fold as f64 / self.fold_count as f64)
            / self.gammas.len() as f64
    }

    /// Tells whether the whole grid is done.
    pub fn run(&mut self, budget: &mut Budget) -> bool {
        while self.rows.len() < self.gammas.len() {
            if budget.is_spent() || !self.fit(budget) || !self.score(budget) {
                return false;
            }
            self.record();
            self.advance();
        }
        true
    }

    /// Adds this fold's share to its cell's errors.
    fn record(&mut self) {
        let cell = &mut self.row[self.column];
        let Some(Scoring { training, held_out, .. }) = self.scoring.take() else {
            *cell = None;
            return;
        };
        if let Some(errors) = cell {
            errors.training += training.error(self.params.task) / self.fold_count as f64;
            errors.validation += held_out.error(self.params.task) / self.fold_count as f64;
        }
    }

    /// Goes on to the next C, else the next fold, else the next γ.
    fn advance(&mut self) {
        self.is_set = false;
        self.column += 1;
        if self.column == self.cs.len() {
            self.column = 0;
            self.fold += 1;
        }
        if self.fold == self.fold_count {
            self.fold = 0;
            let blank = vec![Some(Errors::default()); self.cs.len()];
            self.rows.push(std::mem::replace(&mut self.row, blank));
        }
    }

    fn fit(&mut self, budget: &mut Budget) -> bool {
        if !self.is_set {
            self.is_set = true;
            self.svm
                .set_params(with(&self.params, self.cs[self.column], self.gammas[self.rows.len()]))
                .expect("the grid was checked");
            if self.column == 0 {
                let training =
                    self.examples.iter().zip(&self.folds).filter(|&(_, &own)| own != self.fold);
                self.svm
                    .set_data(training.map(|((x, label), _)| (x, label.clone())))
                    .expect("the examples were checked");
                budget.spend(400 * self.examples.len());
            }
        }
        let is_solved = self.svm.solve(budget);
        if is_solved && self.scoring.is_none() {
            self.scoring = self.svm.model().ok().map(|model| Scoring {
                model,
                next: 0,
                training: Losses::default(),
                held_out: Losses::default(),
            });
            budget.spend(100 * self.examples.len());
        }
        is_solved
    }

    fn score(&mut self, budget: &mut Budget) -> bool {
        let Some(Scoring { model, next, training, held_out }) = &mut self.scoring else {
            return true;
        };
        while let Some((x, label)) = self.examples.get(*next) {
            if budget.is_spent() {
                return false;
            }
            let is_held_out = self.folds[*next] == self.fold;
            let row = (!is_held_out).then_some(training.count);
            let (loss, work) = if model.task.regresses() {
                let machine = &model.machines[0];
                let target = label.as_ref().and_then(Label::number).unwrap_or(0.0);
                let f = row
                    .and_then(|row| machine.values[row])
                    .unwrap_or_else(|| machine.function.at(x));
                ((f - target).powi(2), if is_held_out { machine.function.cost() } else { 1 })
            } else {
                let (class, work) = model.classify(row, x);
                (f64::from(Some(&model.classes[class]) != label.as_ref()), work)
            };
            budget.spend(work);
            let losses = if is_held_out { &mut *held_out } else { &mut *training };
            losses.sum += loss;
            losses.count += 1;
            *next += 1;
        }
        true
    }
}

fn with(params: &Params, c: f64, gamma: f64) -> Params {
    let mut params = Params { c, ..params.clone() };
    params.shape.gamma = gamma;
    params
}
