//! (scene, fit) → shapes, meshes and sentences. The same shapes feed the canvas and SVG.

pub mod axes;
pub mod chart;
pub mod crowd;
pub mod describe;
pub mod field;
pub mod glyph;
pub mod homework;
pub mod lift;
pub mod math;
pub mod measure;
pub mod numbers;
pub mod palette;
pub mod plot;
mod polygon;
pub mod readouts;
pub mod shape;
mod solution;
pub mod svg;
mod viewport;

use crate::scene::{Id, Point, Scene};
use crate::svm::{PointFit, Trained};
use palette::Palette;
pub use solution::Solution;
pub use viewport::{Rect, Viewport};

/// Everything that a figure may show.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub scene: &'a Scene,
    /// The latest finished fit, which can trail the scene while a long one is running.
    pub solution: Option<&'a Solution>,
    pub selected: Option<Id>,
    pub hovered: Option<Id>,
    pub palette: &'static Palette,
}

impl<'a> Subject<'a> {
    /// With no point picked out.
    pub fn new(
        scene: &'a Scene,
        solution: Option<&'a Solution>,
        palette: &'static Palette,
    ) -> Self {
        Self { scene, solution, selected: None, hovered: None, palette }
    }

    /// The solution, if it has a model.
    pub fn solved(&self) -> Option<&'a Solution> {
        self.solution.filter(|solution| solution.model.is_some())
    }

    /// The one machine on show. `None` if there is no model, or all of several are shown.
    pub fn machine(&self) -> Option<&'a Trained> {
        let solution = self.solution?;
        solution.machines().get(solution.focus(self.scene)?)
    }

    /// The machine for whatever can show only one: that on show, else the first.
    pub fn lead(&self) -> Option<&'a Trained> {
        self.solution?.lead(self.scene)
    }

    /// How a machine sees a point.
    pub fn fit_of(&self, machine: &Trained, point: &Point) -> Option<PointFit> {
        let solution = self.solution?;
        machine.point(solution.params.task, solution.row_of(point.id)?)
    }

    /// Whether a point is a support vector of the machine on show or, with all on show, of any.
    pub fn is_support(&self, point: &Point) -> bool {
        let Some((solution, row)) =
            self.solution.and_then(|solution| Some((solution, solution.row_of(point.id)?)))
        else {
            return false;
        };
        match self.machine() {
            Some(machine) => solution.support_in(machine, row).is_some(),
            None => solution.support[row].machines > 0,
        }
    }

    pub fn selected_point(&self) -> Option<&'a Point> {
        self.scene.point(self.selected?)
    }
}
