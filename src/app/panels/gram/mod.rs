//! The kernel matrix, and the cell that is linked to its two points.

mod chart;

use std::rc::Rc;

use glam::DVec2;

use super::{Input, Kind, Panel, Sight, Spot, Watch, nudged, numeral};
use crate::app::Change;
use crate::app::marks::Marks;
use crate::figure::measure::Measure;
use crate::figure::numbers::short;
use crate::figure::shape::Figure;
use crate::figure::{Solution, Subject};
use crate::lessons::Action;
use crate::scene::{Id, PanelName, Scene};
use crate::svm::Budget;
use chart::{MOST_POINTS, Matrix};

pub static KIND: Kind = Kind {
    measures: &[Measure::GramCell],
    is_of_one_machine: false,
    ..Kind::new::<Gram>(PanelName::Gram, "Gram matrix", "The kernel between every pair of points")
};

#[derive(Default)]
pub struct Gram {
    watch: Watch<(Rc<Solution>, Option<Id>)>,
    matrix: Option<Matrix>,
    /// The chosen cell's two points.
    chosen: Option<[Id; 2]>,
    /// Those of the cell under the pointer.
    hovered: Option<[Id; 2]>,
}

impl Panel for Gram {
    fn work(&mut self, &Input { solution, selected, pointer, .. }: &Input, _: &mut Budget) {
        // A sample of the points must include the selected one.
        let included = if solution.rows.len() > MOST_POINTS { selected } else { None };
        if self.watch.is_new((solution.clone(), included)) {
            self.matrix = Matrix::of(solution, selected);
        }
        if self.chosen.is_some_and(|[row, _]| Some(row) != selected) {
            self.chosen = None;
        }
        self.hovered = pointer.and_then(|spot| self.pair_at(spot));
    }

    fn figure(&self, sight: &Sight, _: usize, size: DVec2) -> Option<Figure> {
        let cell = self.linked().and_then(|pair| self.cell(pair));
        Some(self.matrix.as_ref()?.figure(&sight.subject, cell, size))
    }

    fn pick(&mut self, _: &Subject, spot: Spot) -> Option<Change> {
        self.choose(self.pair_at(spot)?)
    }

    fn nudge(&mut self, _: &Scene, _: usize, step: DVec2) -> Option<Change> {
        let ids = &self.matrix.as_ref()?.ids;
        let [row, column] = self.linked().and_then(|pair| self.cell(pair)).unwrap_or_default();
        self.choose([ids[nudged(row, step.y, ids.len())], ids[nudged(column, step.x, ids.len())]])
    }

    fn perform(&mut self, action: &Action, _: &Scene, _: bool) -> Option<Change> {
        if let Action::Cell(pair) = action { self.choose(*pair) } else { None }
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        if let Some(pair) = self.linked() {
            marks.link(sight, pair);
        }
    }

    fn measure(&self, _: Measure, _: &Scene) -> Option<f64> {
        self.value(self.chosen?)
    }
}

impl Gram {
    fn choose(&mut self, pair: [Id; 2]) -> Option<Change> {
        self.chosen = Some(pair);
        Some(Change::Select(Some(pair[0])))
    }

    fn linked(&self) -> Option<[Id; 2]> {
        self.hovered.or(self.chosen)
    }

    fn pair_at(&self, spot: Spot) -> Option<[Id; 2]> {
        let matrix = self.matrix.as_ref()?;
        Some(matrix.cell_at(spot.size, spot.at)?.map(|index| matrix.ids[index]))
    }

    /// The row and the column of two points.
    fn cell(&self, pair: [Id; 2]) -> Option<[usize; 2]> {
        let ids = &self.matrix.as_ref()?.ids;
        let [row, column] = pair.map(|id| ids.iter().position(|&own| own == id));
        Some([row?, column?])
    }

    fn value(&self, pair: [Id; 2]) -> Option<f64> {
        let [row, column] = self.cell(pair)?;
        Some(self.matrix.as_ref()?.values[row][column])
    }

    pub fn caption(&self, scene: &Scene) -> String {
        if let Some(pair) = self.linked()
            && let Some(value) = self.value(pair)
        {
            let [first, second] = pair.map(|id| numeral(scene, id));
            let value = short(value, 3);
            return if first == second {
                format!("K = {value} between point {first} and itself.")
            } else {
                format!(
                    "K = {value} between points {first} and {second}, which are linked on the plot."
                )
            };
        }
        let total = scene.training_points().count();
        let sample = if total > MOST_POINTS {
            format!(", for {MOST_POINTS} of the {total} points")
        } else {
            String::new()
        };
        let order = if scene.params.task.classifies() { "by class" } else { "from left to right" };
        format!(
            "All that the solver knows of where the points are: K for every pair, ordered {order}{sample}. Grey is positive and gold negative."
        )
    }
}
