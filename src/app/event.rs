//! Everything that can happen to the lab.

use std::any::Any;
use std::rc::Rc;

use glam::DVec2;

use super::files::Content;
use super::sliders::Quantity;
use super::{Change, Dialog, Key, Message, Move, Pane, Pointer, Setting, Tool};
use crate::figure::measure::Measure;
use crate::scene::{Edit, Id, Look, Scene};

#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(EventKind), derive(strum::VariantArray))]
pub enum Event {
    /// A change that is a whole step.
    Step(Change),
    /// A change within a gesture, or one that is no step.
    Change(Change),
    /// As `Step`, but shown by degrees.
    Glide(Change),
    /// The host page sets the scene, which replaces everything.
    Reset(Box<Scene>),
    /// The user has brought something, by this name.
    Open(String, Content),
    /// Takes the points of the table in the preview.
    Accept,

    Pointer(Pane, Pointer),
    Key(Pane, Key),
    /// Magnifies about a pixel, or about the centre.
    Zoom(Pane, Option<DVec2>, f64),
    /// Moves what a pane shows by these pixels.
    Pan(Pane, DVec2),
    /// Whether the next click on the plot moves the selected point there.
    Carry(bool),
    /// Fits the plot to the points, or returns a camera to where it began.
    Home(Pane),
    /// A pane loses the keyboard.
    Blur,
    /// The pointer is over something that stands for this point.
    PointAt(Option<Id>),
    Tool(Tool),

    /// Starts or ends drawing a line of one's own.
    OwnLine(bool),
    /// Keeps the present boundary as a ghost, or lets the ghost go.
    Pin(bool),
    /// Removes every point that is no support vector.
    Prune,
    /// Starts a sweep, or stops it.
    Sweep(Quantity),
    /// Goes to the next stage of the lift or else the next slide, or to the one before.
    Turn {
        is_forward: bool,
    },
    Study(Move),
    /// For the panel that knows its type.
    Command(Rc<dyn Any>),
    /// The measures that the host page now wants.
    Want(Vec<Measure>),
    Chrome(Setting),
}

impl Event {
    pub const COMMIT: Self = Self::Change(Change::Commit);

    pub fn edit(edit: Edit) -> Self {
        Self::Step(Change::Edit(edit))
    }

    pub fn look(look: Look) -> Self {
        Self::Change(Change::Look(look))
    }

    pub fn command(command: impl Any) -> Self {
        Self::Command(Rc::new(command))
    }

    pub fn dialog(dialog: impl Into<Option<Dialog>>) -> Self {
        Self::Chrome(Setting::Dialog(dialog.into()))
    }

    pub fn say(message: impl Into<Option<Message>>) -> Self {
        Self::Chrome(Setting::Message(message.into()))
    }

    pub fn error(error: impl ToString) -> Self {
        Self::say(Message::error(error))
    }

    pub fn news(text: impl ToString) -> Self {
        Self::say(Message::news(text))
    }
}
