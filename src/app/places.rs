//! Which view stands where. One has the large place, and the others take turns beside it. Where
//! there is no room for that, all take turns in the large place.

use super::App;
use super::panels::{Kind, PANELS};
use crate::scene::PanelName;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Plot,
    Panel(PanelName),
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Plot].into_iter().chain(PANELS.map(|kind| Self::Panel(kind.name)))
    }

    pub fn title(self) -> &'static str {
        self.panel().map_or("Plot", |name| Kind::of(name).title)
    }

    pub fn panel(self) -> Option<PanelName> {
        if let Self::Panel(name) = self { Some(name) } else { None }
    }
}

impl App {
    pub fn is_open(&self, slot: Slot) -> bool {
        match slot {
            Slot::Plot => self.scene().shows_plot(),
            Slot::Panel(name) => self.scene().shows(name),
        }
    }

    /// Why a view has nothing to show for this task or kernel.
    pub fn excuse(&self, slot: Slot) -> Option<&'static str> {
        (Kind::of(slot.panel()?).excuse)(self.scene())
    }

    /// A panel that has nothing to show leaves the large place to the plot.
    pub fn main_slot(&self) -> Slot {
        match self.scene().main().map(Slot::Panel) {
            Some(slot) if self.excuse(slot).is_none() || !self.is_open(Slot::Plot) => slot,
            _ => Slot::Plot,
        }
    }

    /// The view beside the main one: that last chosen, or else the first that has something to show.
    pub fn side_slot(&self) -> Option<Slot> {
        let main = self.main_slot();
        let others: Vec<Slot> =
            Slot::all().filter(|&slot| slot != main && self.is_open(slot)).collect();
        let chosen = self.chrome.front().filter(|slot| others.contains(slot));
        let useful = others.iter().copied().find(|&slot| self.excuse(slot).is_none());
        chosen.or(useful).or(others.first().copied())
    }

    /// The view on show where only one fits.
    pub fn front_slot(&self) -> Slot {
        self.chrome.front().filter(|&slot| self.is_open(slot)).unwrap_or(self.main_slot())
    }
}
