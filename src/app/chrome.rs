//! What surrounds the pictures: dialogs, messages and the theme.

use std::fmt;
use std::rc::Rc;

use super::sliders::Quantity;
use super::{Format, Import, Slot};
use crate::figure::palette::Palette;
use crate::scene::{Layer, Limits, PanelName, Scene};

#[derive(Clone, Debug)]
pub enum Dialog {
    Help,
    Lessons,
    Open,
    /// The preview of a table.
    Import(Rc<Import>),
    Export(Format),
    Share(Sharing),
}

impl Dialog {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Help => "Help and shortcuts",
            Self::Lessons => "Lessons",
            Self::Open => "Open",
            Self::Import(_) => "Choose the columns",
            Self::Export(_) => "Export",
            Self::Share(_) => "Share and embed",
        }
    }
}

/// Settings that stand beside the plot while they are open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    More,
    Layers,
}

/// The form in which a scene is shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Embedding {
    Link,
    Frame,
    Element,
}

/// What students are to get.
#[derive(Clone, Debug, PartialEq)]
pub struct Sharing {
    pub limits: Limits,
    pub panels: Vec<PanelName>,
    pub embedding: Embedding,
}

impl Sharing {
    pub fn of(scene: &Scene) -> Self {
        Self {
            limits: scene.limits.clone(),
            panels: scene.panels().to_vec(),
            embedding: Embedding::Link,
        }
    }

    /// The main view alone, with the sliders that are on show.
    pub fn figure_of(scene: &Scene) -> Self {
        let sliders =
            Quantity::OF_THE_MODEL.into_iter().filter(|slider| slider.value(scene).is_some());
        let controls = Some(sliders.map(Quantity::control).collect());
        let limits = Limits { controls, is_bare: true, ..scene.limits };
        Self { limits, panels: Vec::new(), ..Self::of(scene) }
    }

    pub fn applied_to(&self, scene: &Scene) -> Scene {
        let mut shared = Scene { limits: self.limits.clone(), ..scene.clone() };
        shared.view.panels = Some(self.panels.clone());
        if self.limits.is_bare && !scene.limits.is_bare {
            // What the user has chosen stays. Of the lab's own choice, only the picture does.
            let is_chosen = scene.view.layers.is_some();
            let stays =
                |layer: &Layer| *layer != Layer::Formula && (is_chosen || layer.is_in_picture());
            shared.view.layers = Some(scene.layers().into_iter().filter(stays).collect());
        }
        shared
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
}

impl Message {
    pub fn news(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_error: false, offer: None }
    }

    pub fn error(error: impl ToString) -> Self {
        Self { is_error: true, ..Self::news(error) }
    }
}

/// A button in a message.
#[derive(Clone)]
pub struct Offer {
    pub label: String,
    pub accept: Rc<dyn Fn()>,
}

impl PartialEq for Offer {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.accept, &other.accept)
    }
}

impl fmt::Debug for Offer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.label.fmt(f)
    }
}

#[derive(Clone, Debug)]
pub enum Setting {
    Dialog(Option<Dialog>),
    Message(Option<Message>),
    Drawer(Option<Drawer>),
    /// The view that the user has last turned to.
    Front(Option<Slot>),
    /// Whether to invite the user to the first lesson.
    FirstVisit(bool),
    Dark(bool),
    Lecturing(bool),
}

#[derive(Default)]
pub struct Chrome {
    dialog: Option<Dialog>,
    message: Option<Message>,
    drawer: Option<Drawer>,
    front: Option<Slot>,
    is_first_visit: bool,
    is_dark: bool,
    is_lecturing: bool,
    /// The last table that was accepted, by each piece of work made from it, so that other columns
    /// can be chosen.
    accepted: Vec<(u32, Rc<Import>)>,
}

impl Chrome {
    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Dialog(dialog) => {
                // A message is about what it was shown with.
                if dialog.is_some() || self.dialog.is_some() {
                    self.message = None;
                }
                self.dialog = dialog;
            }
            Setting::Message(message) => self.message = message,
            Setting::Drawer(drawer) => self.drawer = drawer,
            Setting::Front(front) => {
                self.front = front;
                // The drawer would stand in the place of that view.
                if front.is_some() {
                    self.drawer = None;
                }
            }
            Setting::FirstVisit(is_first) => self.is_first_visit = is_first,
            Setting::Dark(is_dark) => self.is_dark = is_dark,
            Setting::Lecturing(is_on) => self.is_lecturing = is_on,
        }
    }

    pub(super) fn remember(&mut self, piece: u32, import: Rc<Import>) {
        self.accepted.retain(|(_, old)| Rc::ptr_eq(&old.table, &import.table));
        self.accepted.push((piece, import));
    }

    pub(super) fn table_of(&self, piece: u32) -> Option<&Rc<Import>> {
        self.accepted.iter().find(|(own, _)| *own == piece).map(|(_, import)| import)
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn import(&self) -> Option<&Rc<Import>> {
        if let Some(Dialog::Import(import)) = &self.dialog { Some(import) } else { None }
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    pub fn drawer(&self) -> Option<Drawer> {
        self.drawer
    }

    pub(super) fn front(&self) -> Option<Slot> {
        self.front
    }

    pub fn is_first_visit(&self) -> bool {
        self.is_first_visit
    }

    pub fn is_dark(&self) -> bool {
        self.is_dark
    }

    pub fn is_lecturing(&self) -> bool {
        self.is_lecturing
    }

    pub fn palette(&self) -> &'static Palette {
        Palette::of(self.is_dark, self.is_lecturing)
    }
}
