//! A finished fit, together with what it was a fit of.

use std::rc::Rc;

use crate::scene::{Id, Row, Scene};
use crate::svm::{Fit, Label, Model, Params, Role, Similarity, Svm, Trained, roles};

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
    /// The finished fit of `svm`, which holds `rows`. Nothing is predicted yet.
    pub fn of(svm: &mut Svm, rows: Vec<Row>) -> Self {
        let (fit, model) = (svm.fit(), svm.model().ok());
        Self {
            params: svm.params().clone(),
            rows,
            fit,
            model,
            predicted: Vec::new(),
            milliseconds: 0.0,
            is_first: false,
        }
    }

    /// The sides of the machine on show, else of the first, whether or not it could be fitted.
    pub fn lead_role(&self, scene: &Scene) -> Option<Role<usize>> {
        let roles = roles(&self.params, self.fit.classes.len());
        scene.view.machine.and_then(|picked| roles.get(picked)).or(roles.first()).copied()
    }

    /// The rows that a classifier in this role learns from, each with its y.
    pub fn members(&self, role: Role<usize>) -> Vec<(usize, f64)> {
        let named = role.map(|&class| self.fit.classes[class].clone());
        self.rows
            .iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, named.sign(row.label.as_ref()?)?)))
            .collect()
    }

    /// Each row's factor on C.
    pub fn weights(&self) -> Vec<f64> {
        let classes = &self.fit.classes;
        let count = |class: &Label| {
            self.rows.iter().filter(|row| row.label.as_ref() == Some(class)).count()
        };
        let by_class: Vec<f64> = classes
            .iter()
            .map(|class| {
                self.params.class_weight.of(class, count(class), self.rows.len(), classes.len())
            })
            .collect();
        self.rows
            .iter()
            .map(|row| {
                row.label
                    .as_ref()
                    .and_then(|label| classes.binary_search(label).ok())
                    .map_or(1.0, |class| by_class[class])
            })
            .collect()
    }

    /// The kernel over the rows. `None` if there are none.
    pub fn similarity(&self) -> Option<Similarity> {
        (!self.rows.is_empty()).then(|| {
            Similarity::new(&self.params, &self.rows.iter().map(Row::x).collect::<Vec<_>>())
        })
    }

    pub fn machines(&self) -> &[Trained] {
        self.model.as_ref().map_or(&[], |model| &model.machines)
    }

    /// The index of the one machine to show, unless there are several and none is picked.
    pub fn focus(&self, scene: &Scene) -> Option<usize> {
        let count = self.machines().len();
        if count == 1 { Some(0) } else { scene.view.machine.filter(|&picked| picked < count) }
    }

    /// The machine on show, or else the first.
    pub fn lead(&self, scene: &Scene) -> Option<&Trained> {
        self.machines().get(self.focus(scene).unwrap_or(0))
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
