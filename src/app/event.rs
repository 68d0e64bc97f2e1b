//! Everything that can happen to the lab.

use glam::DVec2;

use super::panels::{steps, table};
use super::{Cue, Format, Import, Move};
use crate::scene::{Edit, Features, Id, Lift, Overlay, Panel, Scene, View};

/// A canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Plot,
    Lift,
    /// The table that is being opened.
    Preview,
    Gram,
    PairBox,
    Objectives,
    Loss,
    Roc,
    Map,
    /// The errors along C, which is 0, or γ.
    Slice(usize),
}

impl Pane {
    pub fn zooms(self) -> bool {
        matches!(self, Self::Plot | Self::Lift)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Lessons,
    Open,
    Import,
    Export,
    Share,
}

/// The form in which a scene is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embedding {
    Link,
    Frame,
    Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// A click adds or selects a point; a drag moves a point or the view.
    Point,
    Spray,
    Relabel,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    Cancel,
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: i32,
    pub phase: Phase,
    /// In the pane's own pixels.
    pub at: DVec2,
    /// Whether it is a finger, which needs larger targets and cannot hover.
    pub is_coarse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// A step to the right and downwards, in units of the usual step.
    Arrow(DVec2),
    Enter,
    Escape,
    Delete,
    Character(char),
}

#[derive(Clone, Debug)]
pub enum Event {
    /// An edit that is a whole step.
    Edit(Edit),
    /// An edit within a gesture, which `Commit` ends.
    Adjust(Edit),
    Commit,
    Undo,
    Redo,
    /// The host page sets the scene, which starts a new history.
    Reset(Box<Scene>),
    /// The host page changes an attribute, which is not the user's step to undo.
    Configure(Box<Scene>),
    Pointer(Pane, Pointer),
    Key(Pane, Key),
    /// Magnifies about a pixel, or about the centre.
    Zoom(Pane, Option<DVec2>, f64),
    /// Fits the plot to the points, or returns a camera to where it began.
    Home(Pane),
    /// A pane loses the keyboard.
    Blur,
    Dark(bool),
    Study(Move),
    Cue(Cue),
    Tool(Tool),
    Class(usize),
    Select(Option<Id>),
    /// Shows one machine, or all.
    Machine(Option<usize>),
    Overlay(Overlay, bool),
    Panel(Panel, bool),
    Lift(Lift, Features),
    Snap(Option<f64>),
    Threshold(f64),
    /// Starts or ends drawing a line of one's own.
    OwnLine(bool),
    Reveal(bool),
    /// Keeps the present boundary as a ghost, or lets the ghost go.
    Pin(bool),
    /// Removes every point that is no support vector.
    Prune,
    Table(table::Settings),
    /// The table shows its rows from this one on.
    Scroll(usize),
    /// The pointer is over this point's row.
    PointAt(Option<Id>),
    Steps(steps::Command),
    Raise(f64),
    /// Raises or lowers the surface smoothly to this height.
    RaiseTowards(f64),
    Dialog(Option<Dialog>),
    /// Shows a table's preview.
    Import(Box<Import>),
    /// Data has come in from outside: the edit that brings it, and what to tell the user.
    Opened(Edit, String),
    Format(Format),
    /// Sets what students are to get.
    Share(View, Embedding),
    /// Opens or closes the further settings.
    Settings(bool),
    /// Shows a message, or takes it away.
    Say(Option<Message>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

impl Event {
    pub fn error(error: impl ToString) -> Self {
        Self::Say(Some(Message { text: error.to_string(), is_error: true }))
    }

    pub fn news(text: impl Into<String>) -> Self {
        Self::Say(Some(Message { text: text.into(), is_error: false }))
    }
}
