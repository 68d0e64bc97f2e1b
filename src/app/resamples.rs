//! The boundaries of bootstrap samples, which show how much the fit owes to chance.

use std::rc::Rc;

use super::fit::{Drawing, Fit};
use super::panels::{Input, Watch};
use crate::figure::shape::Polyline;
use crate::figure::{Solution, Viewport};
use crate::scene::{Random, Row};
use crate::svm::Budget;

const COUNT: usize = 30;
/// The multiply-adds allowed to tracing each.
const TRACING_WORK: usize = 1_500_000;

#[derive(Default)]
pub struct Resamples {
    watch: Watch<(Rc<Solution>, Option<usize>, Viewport)>,
    /// The viewport that the outlines are in.
    viewport: Watch<Viewport>,
    outlines: [Rc<[Polyline]>; COUNT],
    /// It goes round and round, so that during a drag every outline gets its turn.
    next: usize,
    outdated: usize,
    fit: Option<Fit>,
}

impl Resamples {
    pub fn outlines(&self) -> &[Rc<[Polyline]>] {
        &self.outlines
    }

    /// `None` once all are up to date.
    pub fn progress(&self) -> Option<f64> {
        (self.outdated > 0).then(|| 1.0 - self.outdated as f64 / COUNT as f64)
    }

    pub fn work(&mut self, input: &Input, budget: &mut Budget) {
        let Input { scene, solution, viewport, .. } = *input;
        let focus = solution.focus(scene);
        if self.watch.is_new((solution.clone(), focus, viewport)) {
            self.outdated = COUNT;
            self.fit = None;
        }
        if self.viewport.is_new(viewport) {
            self.outlines = Default::default();
        }
        while self.outdated > 0 && !budget.is_spent() {
            let fit = self.fit.get_or_insert_with(|| resampled(solution, self.next as u32));
            let Some(fitted) = fit.solve(input.frame.clock, budget) else { return };
            let mut drawing = Drawing::default();
            // A sample that lacks a class has other machines.
            if focus.is_none() || fitted.fit.classes == solution.fit.classes {
                drawing.follow(Some(&fitted), scene, viewport, TRACING_WORK);
            }
            budget.spend(TRACING_WORK);
            self.outlines[self.next] = drawing.backdrop().outline();
            self.next = (self.next + 1) % COUNT;
            self.outdated -= 1;
            self.fit = None;
        }
    }
}

fn resampled(solution: &Solution, seed: u32) -> Fit {
    let mut random = Random::new(seed);
    let rows = &solution.rows;
    let draw = |id| {
        let row = &rows[random.below(rows.len())];
        Row::new(id, row.x(), row.label.clone())
    };
    let mut fit = Fit::modest();
    fit.pose(&solution.params, (0..rows.len() as u32).map(draw).collect(), false);
    fit
}
