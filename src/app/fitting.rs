//! The job that keeps the fit up with the scene.

use std::rc::Rc;

use super::Clock;
use super::trainer::Trainer;
use crate::figure::Solution;
use crate::scene::Scene;
use crate::svm::Budget;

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
pub struct Fitting {
    trainer: Trainer,
    /// The scene that the trainer last followed.
    seen: Option<Scene>,
    stage: Stage,
    /// The time spent on the present fit.
    elapsed: f64,
    /// Whether an indefinite kernel's fit depends on the path of the gesture that led to it.
    is_path_dependent: bool,
    has_fitted: bool,
    /// Whether the points have been replaced since the solution was found.
    is_of_other_points: bool,
    pub solution: Option<Rc<Solution>>,
}

impl Fitting {
    fn is_behind(&self, scene: &Scene) -> bool {
        let is_same = |seen: &Scene| {
            (Rc::ptr_eq(&seen.points, &scene.points) || seen.points == scene.points)
                && seen.params == scene.params
                && seen.classes == scene.classes
        };
        !self.seen.as_ref().is_some_and(is_same)
    }

    pub fn is_busy(&self, scene: &Scene) -> bool {
        !matches!(self.stage, Stage::Done) || self.is_behind(scene)
    }

    pub fn progress(&self) -> f64 {
        if matches!(self.stage, Stage::Solving) { self.trainer.svm.progress() } else { 1.0 }
    }

    /// Gives the solution when it has just been finished.
    pub fn work(
        &mut self,
        scene: &Scene,
        is_in_gesture: bool,
        clock: Clock,
        budget: &mut Budget,
    ) -> Option<Rc<Solution>> {
        let is_free = matches!(self.stage, Stage::Done) || self.elapsed > PATIENCE;
        let must_settle = self.is_path_dependent && !is_in_gesture;
        if must_settle || (is_free && self.is_behind(scene)) {
            self.is_of_other_points |= !self.trainer.follow(&scene.params, scene.training_rows());
            let is_definite =
                scene.params.is_definite(if scene.params.task.regresses() { 1 } else { 2 });
            // Links and undo must show the same picture, so an indefinite fit ends with a cold one.
            if !is_definite && !is_in_gesture {
                self.trainer.svm.restart();
            }
            self.is_path_dependent = !is_definite && is_in_gesture;
            (self.seen, self.stage, self.elapsed) = (Some(scene.clone()), Stage::Solving, 0.0);
        }

        let (svm, start) = (&mut self.trainer.svm, clock());
        if matches!(self.stage, Stage::Solving) && svm.solve(budget) {
            let (milliseconds, is_first) =
                (self.elapsed + (clock() - start), !std::mem::replace(&mut self.has_fitted, true));
            self.stage = Stage::Predicting(Box::new(Solution {
                milliseconds,
                is_first,
                ..Solution::of(svm, self.trainer.rows.clone())
            }));
        }
        let finished = match std::mem::take(&mut self.stage) {
            Stage::Predicting(mut solution) => match predict(&mut solution, budget) {
                true => Some(Rc::from(solution)),
                false => {
                    self.stage = Stage::Predicting(solution);
                    None
                }
            },
            stage => {
                self.stage = stage;
                None
            }
        };
        self.elapsed += clock() - start;
        self.is_of_other_points &= finished.is_none();
        // An older fit stands in for a short while, but for long only if it is of these points.
        let is_misleading = self.is_of_other_points && self.elapsed > PATIENCE;
        self.solution = finished.clone().or(self.solution.take().filter(|_| !is_misleading));
        finished
    }
}

/// Tells whether every row has its prediction.
fn predict(solution: &mut Solution, budget: &mut Budget) -> bool {
    let Some(model) = solution.model.as_ref().filter(|model| model.task.classifies()) else {
        return true;
    };
    while let Some(row) = solution.rows.get(solution.predicted.len()) {
        let (class, work) = model.classify(Some(solution.predicted.len()), row.x());
        solution.predicted.push(class);
        budget.spend(work);
        if budget.is_spent() && model.machines.len() > 1 {
            return false;
        }
    }
    true
}
