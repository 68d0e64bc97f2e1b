//! A finished fit, together with what it was a fit of.

use std::rc::Rc;

use crate::scene::{Id, Row, Scene};
use crate::svm::{
    Fit, Label, Model, Params, Role, Scaling, Similarity, Standing, Svm, Trained, roles,
};

/// At most this many points stand for all when two solutions are compared.
const MOVEMENT_PLACES: usize = 60;

#[derive(Clone, Copy, Default)]
pub struct Support {
    /// In how many machines the row is a support vector.
    pub machines: usize,
    /// The worst of its standings in those.
    pub standing: Option<Standing>,
}

pub struct Solution {
    pub params: Params,
    pub rows: Vec<Row>,
    pub fit: Fit,
    pub model: Option<Rc<Model>>,
    /// Each row's predicted class, if the task classifies and there is a model.
    pub predicted: Vec<usize>,
    /// How each row supports the machines, if there is a model.
    pub support: Vec<Support>,
    /// The time spent solving.
    pub milliseconds: f64,
    /// Whether it is the lab's first, whose time includes compiling the solver.
    pub is_first: bool,
}

/// Each solution is equal only to itself, which is all that a cache needs to know.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} solution of {} rows", self.fit.status.name(), self.rows.len())
    }
}

impl Solution {
    /// The finished fit of `svm`, which holds `rows`. Nothing is predicted yet.
    pub fn of(svm: &mut Svm, rows: Vec<Row>) -> Self {
        let mut solution = Self {
            params: svm.params().clone(),
            support: Vec::new(),
            rows,
            fit: svm.fit(),
            model: svm.model().ok(),
            predicted: Vec::new(),
            milliseconds: 0.0,
            is_first: false,
        };
        let support = |row| {
            let standings =
                solution.machines().iter().filter_map(|machine| solution.support_in(machine, row));
            standings.fold(Support::default(), |so_far, standing| Support {
                machines: so_far.machines + 1,
                standing: so_far.standing.max(Some(standing)),
            })
        };
        solution.support = (0..solution.rows.len()).map(support).collect();
        solution
    }

    /// The sides of the machine on show, else of the first, whether or not it could be fitted.
    pub fn lead_role(&self, scene: &Scene) -> Option<Role<usize>> {
        let roles = roles(&self.params, self.fit.classes.len());
        let shown = roles.iter().find(|&&role| self.is_shown(role, scene));
        shown.or(roles.first()).copied()
    }

    fn labelled(&self, role: Role<usize>) -> Role<Label> {
        role.map(|&class| self.fit.classes[class].clone())
    }

    fn is_shown(&self, role: Role<usize>, scene: &Scene) -> bool {
        scene.data_view.machine.as_ref().is_some_and(|shown| *shown == self.labelled(role))
    }

    /// The rows that a classifier in this role learns from, each with its y.
    pub fn members(&self, role: Role<usize>) -> Vec<(usize, f64)> {
        let named = self.labelled(role);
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

    /// The kernel over the rows. `None` if there are none, or if it has no value at one of them.
    pub fn similarity(&self) -> Option<Similarity> {
        let similarity = self.unchecked_similarity()?;
        let Some(features) = &self.params.features else { return Some(similarity) };
        let is_defined = |row: &Row| {
            let x = similarity.scaling().apply(row.x());
            features.iter().all(|feature| feature.usable_at(&x).is_some())
        };
        self.rows.iter().all(is_defined).then_some(similarity)
    }

    /// How the rows are scaled, whether or not there is a model.
    pub fn scaling(&self) -> Option<Rc<Scaling>> {
        Some(self.unchecked_similarity()?.scaling().clone())
    }

    fn unchecked_similarity(&self) -> Option<Similarity> {
        (!self.rows.is_empty()).then(|| {
            Similarity::new(&self.params, &self.rows.iter().map(Row::x).collect::<Vec<_>>())
        })
    }

    pub fn machines(&self) -> &[Trained] {
        self.model.as_ref().map_or(&[], |model| &model.machines)
    }

    /// The index of the one machine to show, unless there are several and none is picked.
    pub fn focus(&self, scene: &Scene) -> Option<usize> {
        match self.machines() {
            [_] => Some(0),
            several => several.iter().position(|machine| self.is_shown(machine.role, scene)),
        }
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

    /// Whether a row is a support vector of a machine, and if so whether it is on the margin or
    /// has slack. That goes by f, since α need not be unique; but w = 0 puts a whole class on the
    /// margin, so there it goes by α.
    pub fn support_in(&self, machine: &Trained, row: usize) -> Option<Standing> {
        let fit = machine.point(self.params.task, row)?;
        let is_support = fit.alpha > 0.0 || (fit.standing != Standing::Clear && !machine.is_flat);
        is_support.then(|| fit.standing.clamp(Standing::OnMargin, Standing::Violating))
    }

    /// The most that any f has changed since `before`, at a spread of its points, and 0 if that is
    /// within the solver's tolerance. `None` if one of its machines is gone.
    pub fn movement_from(&self, before: &Self) -> Option<f64> {
        let mut most = 0.0;
        for old in &before.model.as_ref()?.machines {
            let role = before.labelled(old.role);
            let new = self.machines().iter().find(|new| self.labelled(new.role) == role)?;
            for row in before.rows.iter().step_by(before.rows.len() / MOVEMENT_PLACES + 1) {
                let change = (new.function.value(row.x()).ok()? - old.function.at(row.x())).abs();
                if change > 1e-5 + 10.0 * old.resolution {
                    most = change.max(most);
                }
            }
        }
        Some(most)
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
