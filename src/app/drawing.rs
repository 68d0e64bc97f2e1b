//! The job that keeps the plot's backdrop up with the fit and the view: as fine a picture as fits
//! in the same frame, and then, if that was not fine enough, a final one over the next frames.

use std::cell::RefCell;
use std::rc::Rc;

use glam::DVec3;

use crate::figure::lift::mesh::Mesh;
use crate::figure::lift::surface::Surface;
use crate::figure::plot::backdrop::{Backdrop, Order, Tracing};
use crate::figure::{Solution, Viewport};
use crate::scene::Scene;
use crate::svm::Budget;

/// The multiply-adds allowed to the first picture, which take about 4 ms.
const DRAFT_WORK: usize = 9_000_000;

type KeptSheet = ((f64, DVec3), Option<Rc<Mesh>>);

#[derive(Default)]
pub struct Drawing {
    order: Option<Order>,
    pub backdrop: Backdrop,
    is_draft: bool,
    refining: Option<Tracing>,
    sheet: RefCell<Option<KeptSheet>>,
}

impl Drawing {
    /// Tells whether there was anything new to draw.
    pub fn follow(
        &mut self,
        solution: Option<Rc<Solution>>,
        scene: &Scene,
        viewport: Viewport,
    ) -> bool {
        let order = solution.filter(|solution| solution.model.is_some()).map(|solution| Order {
            focus: solution.focus(scene),
            solution,
            viewport,
        });
        if order == self.order {
            return false;
        }
        let mut draft = order.as_ref().map(|order| Tracing::within(order, DRAFT_WORK));
        let backdrop = draft
            .as_mut()
            .and_then(|draft| draft.run(&mut Budget::unlimited()))
            .unwrap_or_default();
        *self = Self {
            order,
            backdrop,
            is_draft: draft.is_some_and(|draft| !draft.is_final),
            ..Self::default()
        };
        true
    }

    pub fn refine(&mut self, budget: &mut Budget) {
        let Some(order) = self.order.as_ref().filter(|_| self.is_draft) else { return };
        if let Some(backdrop) =
            self.refining.get_or_insert_with(|| Tracing::within(order, usize::MAX)).run(budget)
        {
            *self = Self { order: self.order.take(), backdrop, ..Self::default() };
        }
    }

    /// `None` once the picture is final.
    pub fn progress(&self) -> Option<f64> {
        self.is_draft.then(|| self.refining.as_ref().map_or(0.0, Tracing::progress))
    }

    /// The surface's sheet, which turning the camera does not change.
    pub fn sheet(&self, surface: &Surface) -> Option<Rc<Mesh>> {
        let mut kept = self.sheet.borrow_mut();
        kept.take_if(|(key, _)| *key != surface.sheet_key());
        kept.get_or_insert_with(|| (surface.sheet_key(), surface.sheet())).1.clone()
    }
}
