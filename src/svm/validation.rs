//! Cross-validation over a grid of C and γ, as a resumable job. Within a fold it climbs through
//! the values of C, so that each fit starts from the last.

use std::rc::Rc;

use super::budget::Budget;
use super::error::{Error, require};
use super::estimator::Svm;
use super::label::Label;
use super::model::Model;
use super::params::Params;

const CACHE_BYTES: usize = 24 << 20;

/// Means over the folds of the share misclassified or, in regression, of the RMSE.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    pub training: f64,
    pub validation: f64,
}

pub type Example = (Vec<f64>, Option<Label>);

/// One fit being scored.
struct Scoring {
    model: Rc<Model>,
    next: usize,
    /// The summed losses and the counts, of the training and of the held-out examples.
    sums: [(f64, usize); 2],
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
    /// The fold and the index of C in hand.
    place: (usize, usize),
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
            place: (0, 0),
            svm,
            is_set: false,
            scoring: None,
        })
    }

    pub fn progress(&self) -> f64 {
        (self.rows.len() as f64 + self.place.0 as f64 / self.fold_count as f64)
            / self.gammas.len() as f64
    }

    /// Tells whether the whole grid is done.
    pub fn run(&mut self, budget: &mut Budget) -> bool {
        while self.rows.len() < self.gammas.len() {
            if budget.is_spent() || !self.fit(budget) || !self.score(budget) {
                return false;
            }
            let errors = self.scoring.take().map(|Scoring { sums, .. }| {
                let mean = |(sum, count): (f64, usize)| sum / count as f64;
                sums.map(|sums| if self.params.task.regresses() { mean(sums).sqrt() } else { mean(sums) } / self.fold_count as f64)
            });
            let (fold, index) = self.place;
            self.row[index] =
                self.row[index].zip(errors).map(|(sum, [training, validation])| Errors {
                    training: sum.training + training,
                    validation: sum.validation + validation,
                });
            self.is_set = false;
            self.place = if index + 1 < self.cs.len() {
                (fold, index + 1)
            } else {
                ((fold + 1) % self.fold_count, 0)
            };
            if self.place == (0, 0) {
                self.rows.push(std::mem::replace(
                    &mut self.row,
                    vec![Some(Errors::default()); self.cs.len()],
                ));
            }
        }
        true
    }

    fn fit(&mut self, budget: &mut Budget) -> bool {
        let (fold, index) = self.place;
        if !std::mem::replace(&mut self.is_set, true) {
            self.svm
                .set_params(with(&self.params, self.cs[index], self.gammas[self.rows.len()]))
                .expect("the grid was checked");
            if index == 0 {
                let training =
                    self.examples.iter().zip(&self.folds).filter(|&(_, &own)| own != fold);
                self.svm
                    .set_data(training.map(|((x, label), _)| (x, label.clone())))
                    .expect("the examples were checked");
                budget.spend(400 * self.examples.len());
            }
        }
        let is_solved = self.svm.solve(budget);
        if is_solved && self.scoring.is_none() {
            self.scoring =
                self.svm.model().ok().map(|model| Scoring { model, next: 0, sums: [(0.0, 0); 2] });
            budget.spend(100 * self.examples.len());
        }
        is_solved
    }

    fn score(&mut self, budget: &mut Budget) -> bool {
        let Some(Scoring { model, next, sums }) = &mut self.scoring else { return true };
        while let Some((x, label)) = self.examples.get(*next) {
            if budget.is_spent() {
                return false;
            }
            let is_held_out = self.folds[*next] == self.place.0;
            let row = (!is_held_out).then_some(sums[0].1);
            let (loss, work) = if model.task.regresses() {
                let (machine, target) =
                    (&model.machines[0], label.as_ref().and_then(Label::number).unwrap_or(0.0));
                let f = row
                    .and_then(|row| machine.values[row])
                    .unwrap_or_else(|| machine.function.at(x));
                ((f - target).powi(2), if is_held_out { machine.function.cost() } else { 1 })
            } else {
                let (class, work) = model.classify(row, x);
                (f64::from(Some(&model.classes[class]) != label.as_ref()), work)
            };
            budget.spend(work);
            let (sum, count) = &mut sums[usize::from(is_held_out)];
            (*sum, *count, *next) = (*sum + loss, *count + 1, *next + 1);
        }
        true
    }
}

fn with(params: &Params, c: f64, gamma: f64) -> Params {
    let mut params = Params { c, ..params.clone() };
    params.shape.gamma = gamma;
    params
}
