//! A scene: points with stable ids, parameters and view, and the edits that change them.

mod axes;
mod blend;
mod classes;
mod edit;
pub mod features;
mod holdout;
mod layers;
mod limits;
mod other_data;
mod own_line;
pub mod presets;
mod random;
mod stage;
mod view;
mod window;

use std::rc::Rc;

use glam::DVec2;

use crate::svm::kernel::LINEAR;
use crate::svm::{Error, Label, MAX_CLASSES, Params, Role, Task, require, roles};
pub use axes::{Axes, Moments};
pub use edit::{Edit, EditKind};
pub use features::{Feature, Features};
pub use holdout::Holdout;
pub use layers::Layer;
pub use limits::{Control, Limits};
pub use own_line::OwnLine;
use presets::Source;
pub use random::Random;
pub use stage::{MOST_BUMPS, Stage, Staging};
pub use view::{Camera, DataView, Lift, Look, LookKind, Overlay, PanelName, View};
pub use window::Window;

pub const MAX_POINTS: usize = 10_000;
/// The longest label or axis name, in characters.
pub const LONGEST_NAME: usize = 200;
pub const MAX_SLIDES: usize = 50;
/// No coordinate is larger in size.
pub const MAX_COORDINATE: f64 = 1e15;

/// Stays with a point through every edit. Ids rise along the list of points.
pub type Id = u32;

/// Gives each id once, so that a new point is never taken for one that has been removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ids {
    next: Id,
}

impl Ids {
    /// Goes on past those of a scene.
    fn pass(&mut self, scene: &Scene) {
        if let Some(last) = scene.points.last() {
            self.next = self.next.max(last.id + 1);
        }
    }

    fn take(&mut self) -> Id {
        self.next += 1;
        self.next - 1
    }
}

/// An enum whose variants have the names that files and attributes use.
pub trait Named: strum::VariantArray + Copy + PartialEq + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }
}

impl<T: strum::VariantArray + Copy + PartialEq + Into<&'static str>> Named for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub id: Id,
    pub at: DVec2,
    /// An index into [`Scene::classes`].
    pub class: Option<usize>,
    /// Whether it is kept from every fit, to test them on.
    pub is_test: bool,
}

/// Cloning is cheap, since clones share their points until one changes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// See also [`Scene::model_params`].
    pub params: Params,
    /// As the user last set them; see [`Scene::features`].
    pub features: Features,
    /// In the order of their colours, which no edit changes. A class may have no points.
    pub classes: Vec<Label>,
    pub points: Rc<Vec<Point>>,
    pub axes: Axes,
    /// The preset that the points came from, though they may have been edited since.
    pub source: Option<Source>,
    pub holdout: Option<Holdout>,
    pub data_view: DataView,
    pub view: View,
    pub limits: Limits,
    /// A lecture's sequence. Its scenes have none of their own.
    pub slides: Rc<Vec<Scene>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            params: Params::default(),
            features: Features::default(),
            classes: vec!["A".into(), "B".into()],
            points: Rc::default(),
            axes: Axes::default(),
            source: None,
            holdout: None,
            data_view: DataView::default(),
            view: View::default(),
            limits: Limits::default(),
            slides: Rc::default(),
        }
    }
}

/// A point as a solver takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: Id,
    features: [f64; 2],
    dimensions: usize,
    pub label: Option<Label>,
}

impl Row {
    /// `x` holds one feature or two.
    pub fn new(id: Id, x: &[f64], label: Option<Label>) -> Self {
        let mut features = [0.0; 2];
        features[..x.len()].copy_from_slice(x);
        Self { id, features, dimensions: x.len(), label }
    }

    /// Its place on the plot, if that shows only its features.
    pub fn place(&self) -> DVec2 {
        self.features.into()
    }

    pub fn x(&self) -> &[f64] {
        &self.features[..self.dimensions]
    }
}

impl Scene {
    /// Replaces the points and classes, and fits the window to them. `classes` come first, in
    /// their order, and then any other labels in sorted order.
    pub fn set_points(
        &mut self,
        points: &[(DVec2, Option<Label>)],
        mut classes: Vec<Label>,
    ) -> Result<(), Error> {
        check_count(points.len())?;
        let mut labels: Vec<&Label> =
            points.iter().filter_map(|(_, label)| label.as_ref()).collect();
        labels.retain(|label| !classes.contains(label));
        labels.sort();
        labels.dedup();
        classes.extend(labels.into_iter().cloned());
        let count = classes.len();
        require(count <= MAX_CLASSES, || {
            format!("there are {count} classes, and the limit is {MAX_CLASSES}")
        })?;
        classes.iter().try_for_each(|class| check_name(&class.to_string()))?;
        let point = |(index, (at, label)): (usize, &(DVec2, Option<Label>))| {
            check_position(*at).map_err(|error| error.at(format_args!("point {index}")))?;
            let class =
                label.as_ref().and_then(|label| classes.iter().position(|class| class == label));
            Ok(Point { id: index as Id, at: self.axes.held(*at), class, is_test: false })
        };
        self.points = Rc::new(points.iter().enumerate().map(point).collect::<Result<_, Error>>()?);
        self.classes = classes;
        while self.classes.len() < 2 {
            self.classes.push(self.unused_label());
        }
        self.source = None;
        self.holdout = None;
        self.data_view = DataView::default();
        self.fit_window();
        Ok(())
    }

    pub fn fit_window(&mut self) {
        self.data_view.window =
            Window::around(self.points.iter().map(|point| point.at), self.axes.same_scale);
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        self.points.binary_search_by_key(&id, |point| point.id).ok()
    }

    pub fn point(&self, id: Id) -> Option<&Point> {
        self.index_of(id).map(|index| &self.points[index])
    }

    pub fn label(&self, point: &Point) -> Option<&Label> {
        point.class.map(|class| &self.classes[class])
    }

    /// How many coordinates the model learns from.
    pub fn dimensions(&self) -> usize {
        if self.params.task.regresses() || self.axes.is_line { 1 } else { 2 }
    }

    /// Whether the model's boundary is a straight line across the plot.
    pub fn has_straight_boundary(&self) -> bool {
        self.params.kernel == LINEAR && !self.has_own_features() && self.dimensions() == 2
    }

    /// A point as the task sees it. Regression reads y as the target of x, and a classifier
    /// cannot use a point that has no class.
    pub fn row(&self, point: &Point) -> Option<Row> {
        let Point { id, at, .. } = *point;
        let task = self.params.task;
        let x = &at.to_array()[..self.dimensions()];
        Some(if task.regresses() {
            Row::new(id, x, Some(at.y.into()))
        } else if task.classifies() {
            Row::new(id, x, Some(self.label(point)?.clone()))
        } else {
            Row::new(id, x, None)
        })
    }

    pub fn training_points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| !point.is_test)
    }

    pub fn test_points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.is_test)
    }

    /// How many training points each class has.
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.classes.len()];
        for class in self.training_points().filter_map(|point| point.class) {
            sizes[class] += 1;
        }
        sizes
    }

    /// The machines that a fit of this scene has, in their public order.
    pub fn machines(&self) -> Vec<Role<Label>> {
        let sized = self.classes.iter().zip(self.class_sizes());
        let mut trained: Vec<&Label> =
            sized.filter(|(_, size)| *size > 0).map(|(label, _)| label).collect();
        trained.sort();
        let named = |role: Role<usize>| role.map(|&class| trained[class].clone());
        roles(&self.params, trained.len()).into_iter().map(named).collect()
    }

    /// The machine on show, or else the first.
    pub fn lead_machine(&self) -> Option<Role<Label>> {
        self.data_view.machine.clone().or_else(|| self.machines().into_iter().next())
    }

    /// The place of the one machine on show among [`Scene::machines`].
    pub fn machine_index(&self) -> Option<usize> {
        let shown = self.data_view.machine.as_ref()?;
        self.machines().iter().position(|machine| machine == shown)
    }

    /// Shows all machines, if the one on show is no longer there.
    pub fn forget_lost_machine(&mut self) {
        if self.machine_index().is_none() {
            self.data_view.machine = None;
        }
    }

    /// The student's line counts only against the linear C-SVC, whose objective it is judged by.
    pub fn own_line(&self) -> Option<OwnLine> {
        let is_judged = self.params.task == Task::Svc && self.has_straight_boundary();
        if is_judged { self.data_view.line } else { None }
    }

    /// Whether the student has yet to reveal the optimum beside their own line.
    pub fn hides_fit(&self) -> bool {
        self.own_line().is_some_and(|line| !line.is_revealed)
    }

    pub fn training_rows(&self) -> Vec<Row> {
        self.training_points().filter_map(|point| self.row(point)).collect()
    }
}

pub fn check_name(name: &str) -> Result<(), Error> {
    require(name.chars().count() <= LONGEST_NAME, || {
        format!("a label or axis name may have at most {LONGEST_NAME} characters")
    })
}

fn check_count(count: usize) -> Result<(), Error> {
    require(count <= MAX_POINTS, || {
        format!("a scene holds at most 10,000 points, and this would make {count}")
    })
}

fn check_position(at: DVec2) -> Result<(), Error> {
    require(at.is_finite() && at.abs().max_element() <= MAX_COORDINATE, || {
        format!("coordinates must be numbers within ±1e15, not ({:e}, {:e})", at.x, at.y)
    })
}
