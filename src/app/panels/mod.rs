//! The panels. To add one, give it a [`PanelName`], a module here with a [`Kind`] that [`PANELS`]
//! lists, and its controls in `web/view/panels`.

pub mod gram;
pub mod lift;
pub mod loss;
pub mod steps;
pub mod table;
pub mod test;
pub mod tune;

use std::any::Any;
use std::rc::Rc;

use glam::DVec2;

use super::marks::Marks;
use super::{Change, Format, Frame};
use crate::figure::measure::Measure;
use crate::figure::plot::backdrop::Backdrop;
use crate::figure::shape::Figure;
use crate::figure::{Solution, Subject, Viewport};
use crate::lessons::Action;
use crate::scene::{Id, PanelName, Point, Scene};
use crate::svm::Budget;

/// In the order in which they show.
pub static PANELS: [&Kind; 7] =
    [&lift::KIND, &table::KIND, &gram::KIND, &steps::KIND, &loss::KIND, &test::KIND, &tune::KIND];

/// What is known of a panel before it opens.
pub struct Kind {
    pub name: PanelName,
    pub title: &'static str,
    /// Its line in the menu.
    pub summary: &'static str,
    pub handling: Handling,
    /// Why it has nothing to show for a scene's task or kernel.
    pub excuse: fn(&Scene) -> Option<&'static str>,
    /// The measures that its work yields. While one is wanted it works, open or not.
    pub measures: &'static [Measure],
    /// Whether the plot needs its marks even while it is closed.
    pub is_needed: fn(&Scene) -> bool,
    /// Whether, of several machines, it shows one.
    pub is_of_one_machine: bool,
    /// The export that is a picture of it.
    pub poster: Option<Format>,
    pub open: fn() -> Box<dyn Panel>,
}

impl Kind {
    /// For a panel that always applies, and yields no measure.
    const fn new<State: Panel + Default>(
        name: PanelName,
        title: &'static str,
        summary: &'static str,
    ) -> Self {
        Self {
            name,
            title,
            summary,
            handling: Handling::Pick,
            excuse: |_| None,
            measures: &[],
            is_needed: |_| false,
            is_of_one_machine: true,
            poster: None,
            open: || Box::new(State::default()),
        }
    }

    pub fn is_in_use(&self, scene: &Scene) -> bool {
        scene.shows(self.name) || (self.is_needed)(scene)
    }

    pub fn of(name: PanelName) -> &'static Self {
        PANELS.iter().find(|kind| kind.name == name).expect("every panel is in the table")
    }
}

/// What a pointer does on a panel's charts.
#[derive(Clone, Copy, PartialEq)]
pub enum Handling {
    /// It chooses something as it goes.
    Pick,
    /// It selects a point.
    Select,
    /// It selects a point, or turns and zooms the camera.
    Turn,
}

/// Where a point lies on a chart.
pub type Placer<'a> = Box<dyn Fn(&Point) -> Option<DVec2> + 'a>;

/// A panel's state, work, charts, input and marks on the plot. It overrides what it needs.
pub trait Panel: Any {
    /// One frame's share of catching up with the fit.
    fn work(&mut self, _input: &Input, _budget: &mut Budget) {}

    fn activity(&self) -> Activity {
        Activity::Idle
    }

    /// One of its charts, which are numbered from 0.
    fn figure(&self, _sight: &Sight, _chart: usize, _size: DVec2) -> Option<Figure> {
        None
    }

    fn placer<'a>(&'a self, _sight: &'a Sight, _size: DVec2) -> Option<Placer<'a>> {
        None
    }

    /// A press or a drag on a chart.
    fn pick(&mut self, _subject: &Subject, _spot: Spot) -> Option<Change> {
        None
    }

    /// An arrow key on a chart, with `step` to the right and downwards.
    fn nudge(&mut self, _scene: &Scene, _chart: usize, _step: DVec2) -> Option<Change> {
        None
    }

    /// Every panel hears a command from any panel's controls, and knows its own by their type.
    fn obey(&mut self, _command: &dyn Any) {}

    /// Likewise for an action of "show me".
    fn perform(&mut self, _action: &Action, _scene: &Scene, _is_calm: bool) -> Option<Change> {
        None
    }

    /// Adds what it draws on the plot.
    fn mark(&self, _sight: &Sight, _marks: &mut Marks) {}

    /// One of its kind's `measures`.
    fn measure(&self, _measure: Measure, _scene: &Scene) -> Option<f64> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Idle,
    /// Something plays, whose every state is true.
    Playing,
    /// A long job runs, which only those who want its measures wait for.
    Toiling,
    /// The panel has yet to catch up with the fit.
    Behind,
}

/// A place on one of a panel's charts.
#[derive(Clone, Copy)]
pub struct Spot {
    pub chart: usize,
    pub size: DVec2,
    pub at: DVec2,
}

/// What a panel's work may look at.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub scene: &'a Scene,
    pub solution: &'a Rc<Solution>,
    pub viewport: Viewport,
    pub selected: Option<Id>,
    /// Where a pointer rests on this panel.
    pub pointer: Option<Spot>,
    pub is_in_gesture: bool,
    pub frame: &'a Frame<'a>,
}

/// What a panel's pictures may look at.
pub struct Sight<'a> {
    pub subject: Subject<'a>,
    /// The plot's.
    pub viewport: Viewport,
    pub backdrop: &'a Backdrop,
}

/// Tells a job when what it was made from has changed.
pub struct Watch<T>(Option<T>);

impl<T> Default for Watch<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Watch<T> {
    pub fn is_new(&mut self, value: T) -> bool {
        let is_new = self.0.as_ref() != Some(&value);
        self.0 = Some(value);
        is_new
    }
}

/// "Point 7" is the seventh of the scene.
fn numeral(scene: &Scene, id: Id) -> usize {
    scene.index_of(id).map_or(0, |index| index + 1)
}

/// An index moved by an arrow key.
fn nudged(index: usize, step: f64, count: usize) -> usize {
    index.saturating_add_signed(step as isize).min(count - 1)
}
