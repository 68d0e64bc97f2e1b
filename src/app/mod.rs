//! The lab's state. [`App::update`] takes in events, and [`App::work`] catches up with them once
//! a frame; no event refits or redraws anything itself. Time is passed in.

mod chrome;
mod course;
mod document;
mod event;
mod export;
pub mod files;
mod fit;
mod import;
mod input;
mod line;
mod marks;
mod motion;
pub mod panels;
mod panes;
mod places;
mod resamples;
mod running;
pub mod sliders;
mod staging;
pub mod typing;
mod update;
mod work;

use std::rc::Rc;

use crate::figure::measure::{self, Measure, Reading, Value};
use crate::figure::palette::Palette;
use crate::figure::plot::own_line;
use crate::figure::readouts::{self, Readout};
use crate::figure::{Solution, Subject, describe};
use crate::scene::Scene;
pub use chrome::{Chrome, Dialog, Drawer, Embedding, Message, Offer, Setting, Sharing};
pub use course::{Completion, Course, Move};
pub use document::{Change, ChangeKind, Document};
pub use event::{Event, EventKind};
pub use export::Format;
use fit::Fit;
pub use import::{Import, Imported};
use input::Hand;
pub use input::{Key, Phase, Pointer, SHORTCUTS, Tool};
use motion::{Journey, Sweep};
use panels::{Activity, Panel};
pub use panes::Pane;
use panes::{Plotted, Sizes};
pub use places::Slot;
use resamples::Resamples;
use running::Running;
use sliders::Quantity;
pub use work::{Clock, Frame, News};

pub struct App {
    document: Document,
    /// The lesson in progress, which holds the user's own document meanwhile.
    course: Option<Course>,
    journey: Option<Journey>,
    sweep: Option<Sweep>,
    fit: Fit,
    /// The pinned model.
    ghost: Fit,
    resamples: Option<Resamples>,
    panels: Running,
    /// The measures that the host page is showing or waiting for.
    wanted: Vec<Measure>,
    hand: Hand,
    sizes: Sizes,
    plotted: Plotted,
    chrome: Chrome,
    news: News,
}

impl App {
    pub fn new(scene: Scene) -> Self {
        Self {
            document: Document::new(scene),
            course: None,
            journey: None,
            sweep: None,
            fit: Fit::default(),
            ghost: Fit::default(),
            resamples: None,
            panels: Running::default(),
            wanted: Vec::new(),
            hand: Hand::default(),
            sizes: Sizes::default(),
            plotted: Plotted::default(),
            chrome: Chrome::default(),
            news: News::default(),
        }
    }

    /// The one on show.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The user's own, which during a lesson is not the one on show.
    pub fn own_document(&self) -> &Document {
        self.course.as_ref().map_or(&self.document, Course::interrupted)
    }

    /// What is on show: the document's scene, or one on the way to it.
    pub fn scene(&self) -> &Scene {
        self.journey.as_ref().map_or(self.document.scene(), Journey::scene)
    }

    pub fn course(&self) -> Option<&Course> {
        self.course.as_ref()
    }

    pub fn chrome(&self) -> &Chrome {
        &self.chrome
    }

    pub fn palette(&self) -> &'static Palette {
        self.chrome.palette()
    }

    /// The state of a panel, while it is at work.
    pub fn panel<State: Panel>(&self) -> Option<&State> {
        self.panels.of_type()
    }

    pub fn sweeping(&self) -> Option<Quantity> {
        self.sweep.as_ref().map(Sweep::quantity)
    }

    /// `None` unless resamples are being fitted.
    pub fn resampling(&self) -> Option<f64> {
        self.resamples.as_ref()?.progress()
    }

    /// The latest finished fit, unless it is for another task and so would be read wrongly.
    pub fn solution(&self) -> Option<&Rc<Solution>> {
        self.fit.solution().filter(|solution| solution.params.task == self.scene().params.task)
    }

    fn shown_solution(&self) -> Option<&Rc<Solution>> {
        if self.scene().hides_fit() { None } else { self.solution() }
    }

    /// What the pictures show.
    pub fn subject(&self) -> Subject<'_> {
        Subject {
            scene: self.scene(),
            solution: self.shown_solution().map(Rc::as_ref),
            selected: self.document.selected(),
            hovered: self.hand.hovered(),
            palette: self.palette(),
        }
    }

    /// It counts the fit even while that is hidden, and never depends on which panels are open.
    /// One that takes a job of its own must be wanted by the lesson or by [`Event::Want`].
    pub fn measure(&self, reading: &Reading) -> Option<Value> {
        if let Some(panel) = self.panels.source_of(reading.measure) {
            return panel.measure(reading.measure, self.scene()).map(Value::Number);
        }
        measure::measure(reading, &self.unhidden(), self.course.as_ref().map(Course::start))
    }

    fn unhidden(&self) -> Subject<'_> {
        Subject { solution: self.solution().map(Rc::as_ref), ..self.subject() }
    }

    /// Whether a measure's own job, if it has one, is finished.
    pub fn has_measured(&self, measure: Measure) -> bool {
        self.panels.source_of(measure).is_none_or(|panel| panel.activity() < Activity::Toiling)
    }

    /// `clock_tick` is the shortest time that the clock can tell.
    pub fn readouts(&self, clock_tick: f64) -> Vec<Readout> {
        match self.scene().own_line() {
            Some(line) => own_line::readouts(line, &self.unhidden()),
            None => readouts::readouts(&self.subject(), clock_tick),
        }
    }

    /// What a screen reader should hear of the present state. `None` while that is changing.
    pub fn announcement(&self) -> Option<String> {
        if !self.is_still() {
            return None;
        }
        let mut text = String::new();
        if self.course.as_ref().is_some_and(Course::is_met) {
            text += "The step’s goal is met. ";
        }
        if self.hand.is_keyed() {
            text += &(self.inspected().join(", ") + ". ");
        }
        Some(text + &describe::outcome(&self.subject()))
    }
}
