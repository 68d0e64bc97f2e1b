//! The boundaries of bootstrap samples, which show how much the fit owes to chance.

use std::rc::Rc;

use super::{Input, Watch};
use crate::app::trainer::Trainer;
use crate::figure::plot::backdrop::{Order, Tracing};
use crate::figure::shape::Polyline;
use crate::figure::{Solution, Viewport};
use crate::scene::{Random, Row};
use crate::svm::Budget;

pub const COUNT: usize = 30;
/// The multiply-adds allowed to tracing each.
const TRACING_WORK: usize = 1_500_000;

#[derive(Default)]
pub struct Resampling {
    watch: Watch<(Option<usize>, Viewport)>,
    /// The viewport that the outlines are in.
    viewport: Option<Viewport>,
    pub outlines: [Rc<[Polyline]>; COUNT],
    /// It goes round and round, so that during a drag every outline gets its turn.
    next: usize,
    outdated: usize,
    trainer: Option<Trainer>,
}

impl Resampling {
    /// `None` once all are up to date.
    pub fn progress(&self) -> Option<f64> {
        (self.outdated > 0).then(|| 1.0 - self.outdated as f64 / COUNT as f64)
    }

    pub fn work(&mut self, &Input { scene, solution, viewport, .. }: &Input, budget: &mut Budget) {
        if self.watch.is_new(solution, (scene.view.machine, viewport)) {
            (self.outdated, self.trainer) = (COUNT, None);
        }
        if self.viewport.replace(viewport) != Some(viewport) {
            self.outlines = Default::default();
        }
        while self.outdated > 0 && !budget.is_spent() {
            let trainer = self.trainer.get_or_insert_with(|| {
                let (mut random, rows, mut trainer) =
                    (Random::new(self.next as u32), &solution.rows, Trainer::modest());
                let draw = |id| {
                    let row = &rows[random.below(rows.len())];
                    Row::new(id, row.x(), row.label.clone())
                };
                trainer.follow(&solution.params, (0..rows.len() as u32).map(draw).collect());
                trainer
            });
            if !trainer.svm.solve(budget) {
                return;
            }
            let fitted = Rc::new(Solution::of(&mut trainer.svm, Vec::new()));
            // A sample that lacks a class has other machines.
            let focus = solution.focus(scene);
            let is_usable = fitted.model.is_some()
                && (focus.is_none() || fitted.fit.classes == solution.fit.classes);
            let order = Order {
                focus: focus.or(fitted.focus(scene).filter(|_| fitted.machines().len() == 1)),
                solution: fitted,
                viewport,
            };
            let backdrop = is_usable
                .then(|| Tracing::within(&order, TRACING_WORK).run(&mut Budget::unlimited()))
                .flatten();
            budget.spend(TRACING_WORK);
            self.outlines[self.next] =
                backdrop.map_or(Rc::default(), |backdrop| backdrop.outline());
            (self.next, self.outdated, self.trainer) =
                ((self.next + 1) % COUNT, self.outdated - 1, None);
        }
    }
}
