//! The kernel matrix, and the cell that is linked to its two points.

use super::{Input, Watch};
use crate::figure::charts::gram::{MOST_POINTS, Matrix};
use crate::figure::numbers::short;
use crate::scene::{Id, Scene};

#[derive(Default)]
pub struct Gram {
    watch: Watch<Option<Id>>,
    pub matrix: Option<Matrix>,
    /// The chosen cell's two points.
    pub pair: Option<[Id; 2]>,
    /// Those of the cell under the pointer.
    pub hovered: Option<[Id; 2]>,
}

impl Gram {
    pub fn work(&mut self, &Input { solution, selected, .. }: &Input) {
        if self.watch.is_new(solution, selected.filter(|_| solution.rows.len() > MOST_POINTS)) {
            self.matrix = Matrix::of(solution, selected);
        }
        self.pair = self.pair.filter(|[row, _]| Some(*row) == selected);
    }

    pub fn linked(&self) -> Option<[Id; 2]> {
        self.hovered.or(self.pair)
    }

    /// The linked cell's row and column.
    pub fn cell(&self) -> Option<[usize; 2]> {
        let [row, column] =
            self.linked()?.map(|id| self.matrix.as_ref()?.ids.iter().position(|&own| own == id));
        Some([row?, column?])
    }

    pub fn caption(&self, scene: &Scene) -> String {
        if let Some((([row, column], matrix), pair)) =
            self.cell().zip(self.matrix.as_ref()).zip(self.linked())
        {
            let [first, second] = pair.map(|id| scene.index_of(id).map_or(0, |index| index + 1));
            let value = short(matrix.values[row][column], 3);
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
            "All that the solver knows of where the points are: K for every pair, ordered {order}{sample}. Green is positive and purple negative."
        )
    }
}
