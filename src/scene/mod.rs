//! The document: points with stable ids, parameters and view, and the edits that change them.

mod blend;
mod edit;
mod features;
mod history;
mod holdout;
pub mod presets;
mod random;
mod view;
mod window;

use std::rc::Rc;

use glam::DVec2;

use crate::svm::{Error, Label, MAX_CLASSES, Params, require};
pub use edit::Edit;
pub use features::{Feature, Features};
pub use history::History;
pub use holdout::Holdout;
use presets::Source;
pub use random::Random;
pub(crate) use view::named;
pub use view::{Camera, Control, Lift, Overlay, OwnLine, Panel, View};
pub use window::Window;

pub const MAX_POINTS: usize = 10_000;
/// The longest label or axis name, in characters.
pub const LONGEST_NAME: usize = 200;
pub const MAX_SLIDES: usize = 50;
/// No coordinate is larger in size.
pub const MAX_COORDINATE: f64 = 1e15;

/// Stays with a point through every edit. Ids rise along the list of points.
pub type Id = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub id: Id,
    pub at: DVec2,
    /// An index into [`Scene::classes`].
    pub class: Option<usize>,
    /// Whether it is kept from every fit, to test them on.
    pub is_test: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    pub names: [String; 2],
    /// Whether a unit is as long on one axis as on the other.
    pub same_scale: bool,
}

impl Default for Axes {
    fn default() -> Self {
        Self { names: ["x₁".into(), "x₂".into()], same_scale: true }
    }
}

/// Cloning is cheap, since clones share their points until one changes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub params: Params,
    /// In the order of their colours, which no edit changes. A class may have no points.
    pub classes: Vec<Label>,
    pub points: Rc<Vec<Point>>,
    pub axes: Axes,
    /// The preset that the points came from, though they may have been edited since.
    pub source: Option<Source>,
    pub holdout: Option<Holdout>,
    pub view: View,
    /// A lecture's sequence. Its scenes have none of their own.
    pub slides: Rc<Vec<Scene>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            params: Params::default(),
            classes: vec!["A".into(), "B".into()],
            points: Rc::default(),
            axes: Axes::default(),
            source: None,
            holdout: None,
            view: View::default(),
            slides: Rc::default(),
        }
    }
}

/// A point as a solver takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: Id,
    features: [f64; 3],
    dimensions: usize,
    pub label: Option<Label>,
}

impl Row {
    /// `x` holds up to three features.
    pub fn new(id: Id, x: &[f64], label: Option<Label>) -> Self {
        let mut features = [0.0; 3];
        features[..x.len()].copy_from_slice(x);
        Self { id, features, dimensions: x.len(), label }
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
            Ok(Point { id: index as Id, at: *at, class, is_test: false })
        };
        self.points = Rc::new(points.iter().enumerate().map(point).collect::<Result<_, Error>>()?);
        self.classes = classes;
        while self.classes.len() < 2 {
            self.classes.push(self.unused_label());
        }
        (self.source, self.holdout, self.view.line) = (None, None, None);
        self.view.machine = None;
        self.fit_window();
        Ok(())
    }

    pub fn fit_window(&mut self) {
        self.view.window =
            Window::around(self.points.iter().map(|point| point.at), self.axes.same_scale);
    }

    /// A name for one more class, of the kind that the others have.
    pub fn unused_label(&self) -> Label {
        let is_numbered = self.classes.first().is_some_and(|class| class.number().is_some());
        let named = |index: u8| {
            if is_numbered {
                Label::from(f64::from(index))
            } else {
                Label::from(char::from(b'A' + index).to_string().as_str())
            }
        };
        (0..=MAX_CLASSES as u8)
            .map(named)
            .find(|label| !self.classes.contains(label))
            .unwrap_or_else(|| "other".into())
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

    /// A point as the task sees it. Regression reads y as the target of x, and a classifier
    /// cannot use a point that has no class.
    pub fn row(&self, point: &Point) -> Option<Row> {
        let (task, Point { id, at, .. }) = (self.params.task, *point);
        Some(match (task.regresses(), task.classifies()) {
            (true, _) => Row::new(id, &[at.x], Some(at.y.into())),
            (_, true) => Row::new(id, &at.to_array(), Some(self.label(point)?.clone())),
            _ => Row::new(id, &at.to_array(), None),
        })
    }

    pub fn training_points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| !point.is_test)
    }

    pub fn test_points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.is_test)
    }

    /// The class with this label. A new label takes the place of a class that has no points.
    fn class_for(&mut self, label: Label) -> Result<usize, Error> {
        if let Some(known) =
            self.classes.iter().position(|class| class.to_string() == label.to_string())
        {
            return Ok(known);
        }
        // Blue is the first class's colour, which would be a cruel one for a class called red.
        let is_warm = ["red", "orange"].contains(&label.to_string().to_ascii_lowercase().as_str());
        let mut places = [usize::from(is_warm)].into_iter().chain(0..self.classes.len());
        let place = places
            .find(|&class| self.points.iter().all(|point| point.class != Some(class)))
            .unwrap_or(self.classes.len());
        require(place < MAX_CLASSES, || format!("a scene holds at most {MAX_CLASSES} classes"))?;
        check_name(&label.to_string())?;
        self.classes.splice(place..self.classes.len().min(place + 1), [label]);
        Ok(place)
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
