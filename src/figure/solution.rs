//! A finished fit, together with what it was a fit of.

use std::rc::Rc;

use crate::scene::{Id, Row, Scene};
use crate::svm::{Fit, Label, Model, Params, Role, Trained};

pub struct Solution {
    pub params: Params,
    pub rows: Vec<Row>,
    pub fit: Fit,
    pub model: Option<Rc<Model>>,
    /// Each row's predicted class, if the task classifies and there is a model.
    pub predicted: Vec<usize>,
    /// The time spent solving.
    pub milliseconds: f64,
    /// Whether it is the lab's first, whose time includes compiling the solver.
    pub is_first: bool,
}

impl Solution {
    pub fn machines(&self) -> &[Trained] {
        self.model.as_ref().map_or(&[], |model| &model.machines)
    }

    /// The index of the one machine to show, unless there are several and none is picked.
    pub fn focus(&self, scene: &Scene) -> Option<usize> {
        let count = self.machines().len();
        if count == 1 { Some(0) } else { scene.view.machine.filter(|&picked| picked < count) }
    }

    pub fn row_of(&self, id: Id) -> Option<usize> {
        // Until a point is removed, its id is its row.
        let is_own_row = self.rows.get(id as usize).is_some_and(|row| row.id == id);
        if is_own_row {
            Some(id as usize)
        } else {
            self.rows.binary_search_by_key(&id, |row| row.id).ok()
        }
    }

    pub fn predicted_label(&self, row: usize) -> Option<&Label> {
        self.predicted.get(row).map(|&class| &self.fit.classes[class])
    }

    pub fn is_misclassified(&self, row: usize) -> bool {
        self.predicted_label(row).is_some_and(|label| Some(label) != self.rows[row].label.as_ref())
    }

    /// In how many machines a row is a support vector.
    pub fn supported_machines(&self, row: usize) -> usize {
        self.fit.machines.iter().filter(|machine| machine.coef[row] != 0.0).count()
    }

    /// The scene's index, and so the colour, of one of the fit's classes.
    pub fn style(&self, scene: &Scene, class: usize) -> Option<usize> {
        scene.classes.iter().position(|label| *label == self.fit.classes[class])
    }

    /// The styles of the side where f < 0 and of that where f > 0. `None` is neutral.
    pub fn sides(&self, scene: &Scene, role: Role<usize>) -> [Option<usize>; 2] {
        match role {
            Role::Pair { earlier, later } => [earlier, later].map(|class| self.style(scene, class)),
            Role::AgainstRest(class) => [None, self.style(scene, class)],
            Role::Whole => [None, Some(0)],
        }
    }

    pub fn name(&self, role: Role<usize>) -> String {
        let classes = &self.fit.classes;
        match role {
            Role::Pair { earlier, later } => format!("{} vs {}", classes[earlier], classes[later]),
            Role::AgainstRest(class) => format!("{} vs the rest", classes[class]),
            Role::Whole => String::new(),
        }
    }
}
