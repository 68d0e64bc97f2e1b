//! The job that keeps a backdrop up with a solution and the view: as fine a picture as fits in the
//! same frame, and then, if that was not fine enough, a final one over the next frames.

use std::rc::Rc;

use crate::figure::plot::backdrop::{Backdrop, Order, Tracing};
use crate::figure::{Solution, Viewport};
use crate::scene::Scene;
use crate::svm::Budget;

#[derive(Default)]
pub struct Drawing {
    order: Option<Order>,
    backdrop: Backdrop,
    is_draft: bool,
    refining: Option<Tracing>,
}

impl Drawing {
    /// The multiply-adds allowed to the plot's first picture, which take about 4 ms.
    pub const DRAFT_WORK: usize = 9_000_000;

    pub fn backdrop(&self) -> &Backdrop {
        &self.backdrop
    }

    /// Drafts within `work` multiply-adds, and tells whether there was anything new to draw.
    pub fn follow(
        &mut self,
        solution: Option<&Rc<Solution>>,
        scene: &Scene,
        viewport: Viewport,
        work: usize,
    ) -> bool {
        let order = solution.filter(|solution| solution.model.is_some()).map(|solution| Order {
            solution: solution.clone(),
            focus: solution.focus(scene),
            viewport,
        });
        if order == self.order {
            return false;
        }
        *self = Self { order, ..Self::default() };
        if let Some(order) = &self.order {
            let mut draft = Tracing::within(order, work);
            self.backdrop = draft.run(&mut Budget::unlimited()).unwrap_or_default();
            self.is_draft = !draft.is_final;
        }
        true
    }

    pub fn refine(&mut self, budget: &mut Budget) {
        let Some(order) = &self.order else { return };
        if !self.is_draft {
            return;
        }
        let refining = self.refining.get_or_insert_with(|| Tracing::within(order, usize::MAX));
        if let Some(backdrop) = refining.run(budget) {
            *self = Self { order: self.order.take(), backdrop, ..Self::default() };
        }
    }

    /// `None` once the picture is final.
    pub fn progress(&self) -> Option<f64> {
        self.is_draft.then(|| self.refining.as_ref().map_or(0.0, Tracing::progress))
    }
}
