//! What surrounds the pictures: dialogs, messages and the theme.

use std::fmt;
use std::rc::Rc;

use super::{Format, Import};
use crate::figure::palette::Palette;
use crate::scene::{Limits, PanelName, Scene};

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
            panels: scene.view.panels.clone(),
            embedding: Embedding::Link,
        }
    }

    pub fn applied_to(&self, scene: &Scene) -> Scene {
        let mut shared = Scene { limits: self.limits.clone(), ..scene.clone() };
        shared.view.panels = self.panels.clone();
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
    /// Opens or closes the further settings.
    More(bool),
    Dark(bool),
    Lecturing(bool),
}

#[derive(Default)]
pub struct Chrome {
    dialog: Option<Dialog>,
    message: Option<Message>,
    shows_more: bool,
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
            Setting::More(is_open) => self.shows_more = is_open,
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

    pub fn shows_more(&self) -> bool {
        self.shows_more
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
