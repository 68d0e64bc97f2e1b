//! One model's solving and drawing.

mod drawing;
mod trainer;

use std::rc::Rc;

use super::Clock;
use crate::figure::Solution;
use crate::scene::{Row, Scene};
use crate::svm::{Budget, Params};
pub use drawing::Drawing;
use trainer::Trainer;

/// A fit that has run for less than this many milliseconds is finished before a newer edit is
/// taken in. Otherwise one that needs two frames would never be seen during a gesture.
const PATIENCE: f64 = 24.0;

#[derive(Default)]
enum Stage {
    #[default]
    Done,
    Solving,
    /// The model is there, and the training points are being classified.
    Predicting(Box<Solution>),
}

#[derive(Default)]
pub struct Fit {
    trainer: Trainer,
    /// The scene that the trainer last followed.
    seen: Option<Scene>,
    stage: Stage,
    /// The time spent on the present problem.
    elapsed: f64,
    /// Whether an indefinite kernel's fit depends on the path of the gesture that led to it.
    is_path_dependent: bool,
    has_fitted: bool,
    /// Whether the points have been replaced since the solution was found.
    is_of_other_points: bool,
    solution: Option<Rc<Solution>>,
    pub drawing: Drawing,
}

impl Fit {
    /// One of many, which must leave the memory to the main fit.
    pub fn modest() -> Self {
        Self { trainer: Trainer::modest(), ..Self::default() }
    }

    /// One that is finished already.
    pub fn of(solution: Option<Rc<Solution>>) -> Self {
        Self { solution, ..Self::modest() }
    }

    /// The latest finished solution, which can trail the problem while a long one is running.
    pub fn solution(&self) -> Option<&Rc<Solution>> {
        self.solution.as_ref()
    }

    pub fn is_solving(&self) -> bool {
        !matches!(self.stage, Stage::Done)
    }

    /// Whether the solution is not yet that of this scene.
    pub fn is_behind(&self, scene: &Scene) -> bool {
        self.is_solving() || !self.has_seen(scene)
    }

    fn has_seen(&self, scene: &Scene) -> bool {
        self.seen.as_ref().is_some_and(|seen| {
            (Rc::ptr_eq(&seen.points, &scene.points) || seen.points == scene.points)
                && seen.model_params() == scene.model_params()
                && seen.axes.is_line == scene.axes.is_line
                && seen.classes == scene.classes
        })
    }

    pub fn progress(&self) -> f64 {
        if matches!(self.stage, Stage::Solving) { self.trainer.svm.progress() } else { 1.0 }
    }

    /// Turns to the scene's problem, if that is new.
    pub fn follow(&mut self, scene: &Scene, is_in_gesture: bool) {
        let is_free = !self.is_solving() || self.elapsed > PATIENCE;
        let must_settle = self.is_path_dependent && !is_in_gesture;
        if must_settle || (is_free && !self.has_seen(scene)) {
            self.pose(&scene.model_params(), scene.training_rows(), is_in_gesture);
            self.seen = Some(scene.clone());
        }
    }

    /// Turns to a problem, which must be as valid as a scene's.
    pub fn pose(&mut self, params: &Params, rows: Vec<Row>, is_in_gesture: bool) {
        let is_definite = params.is_definite(rows.first().map_or(1, |row| row.x().len()));
        self.is_of_other_points |= !self.trainer.follow(params, rows);
        // Links and undo must show the same picture, so an indefinite fit ends with a cold one.
        if !is_definite && !is_in_gesture {
            self.trainer.svm.restart();
        }
        self.is_path_dependent = !is_definite && is_in_gesture;
        self.stage = Stage::Solving;
        self.elapsed = 0.0;
    }

    /// Gives the solution when it has just been finished.
    pub fn solve(&mut self, clock: Clock, budget: &mut Budget) -> Option<Rc<Solution>> {
        let start = clock();
        if matches!(self.stage, Stage::Solving) && self.trainer.svm.solve(budget) {
            self.stage = Stage::Predicting(Box::new(Solution {
                milliseconds: self.elapsed + (clock() - start),
                is_first: !self.has_fitted,
                ..Solution::of(&mut self.trainer.svm, self.trainer.rows.clone())
            }));
            self.has_fitted = true;
        }
        if let Stage::Predicting(solution) = &mut self.stage {
            predict(solution, budget);
        }
        self.elapsed += clock() - start;
        match std::mem::take(&mut self.stage) {
            Stage::Predicting(solution) if is_predicted(&solution) => {
                self.is_of_other_points = false;
                self.solution = Some(solution.into());
                return self.solution.clone();
            }
            unfinished => self.stage = unfinished,
        }
        // An older solution stands in for a short while, but for long only if it is of these points.
        if self.is_of_other_points && self.elapsed > PATIENCE {
            self.solution = None;
        }
        None
    }
}

fn is_predicted(solution: &Solution) -> bool {
    let predicts = solution.model.is_some() && solution.params.task.classifies();
    !predicts || solution.predicted.len() == solution.rows.len()
}

fn predict(solution: &mut Solution, budget: &mut Budget) {
    let Some(model) = solution.model.clone() else { return };
    while !is_predicted(solution) {
        let row = solution.predicted.len();
        let (class, work) = model.classify(Some(row), solution.rows[row].x());
        solution.predicted.push(class);
        budget.spend(work);
        // With one machine a prediction costs next to nothing.
        if budget.is_spent() && model.machines.len() > 1 {
            return;
        }
    }
}
