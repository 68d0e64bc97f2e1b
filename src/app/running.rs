//! The panels that are at work. The others have no state, and cost nothing.

use std::any::Any;

use super::panels::{Activity, Input, Kind, PANELS, Panel, Spot};
use crate::figure::measure::Measure;
use crate::scene::{PanelName, Scene};
use crate::svm::Budget;

#[derive(Default)]
pub struct Running(Vec<(&'static Kind, Box<dyn Panel>)>);

impl Running {
    /// Starts those that are in use or yield a `wanted` measure, and stops the rest.
    pub fn follow(&mut self, scene: &Scene, wanted: &[Measure]) {
        let mut old = std::mem::take(&mut self.0);
        for &kind in &PANELS {
            let is_wanted = kind.measures.iter().any(|measure| wanted.contains(measure));
            if (is_wanted || kind.is_in_use(scene)) && (kind.excuse)(scene).is_none() {
                let running = old.iter().position(|(own, _)| own.name == kind.name);
                self.0
                    .push(running.map_or_else(|| (kind, (kind.open)()), |index| old.remove(index)));
            }
        }
    }

    /// Long jobs come last, and get what the others leave of the `budget`.
    pub fn work(&mut self, input: Input, pointer: Option<(PanelName, Spot)>, budget: &mut Budget) {
        let mut order: Vec<_> = self.0.iter_mut().collect();
        order.sort_by_key(|(_, panel)| panel.activity() == Activity::Toiling);
        for (kind, panel) in order {
            let pointer = pointer.filter(|(name, _)| *name == kind.name).map(|(_, spot)| spot);
            panel.work(&Input { pointer, ..input }, budget);
        }
    }

    pub fn activity(&self) -> Activity {
        self.0.iter().map(|(_, panel)| panel.activity()).max().unwrap_or_default()
    }

    /// Those that are not at work only for a measure.
    pub fn in_use(&self, scene: &Scene) -> impl Iterator<Item = &dyn Panel> {
        self.0.iter().filter(|(kind, _)| kind.is_in_use(scene)).map(|(_, panel)| &**panel)
    }

    /// The panel that yields a measure.
    pub fn source_of(&self, measure: Measure) -> Option<&dyn Panel> {
        self.0.iter().find(|(kind, _)| kind.measures.contains(&measure)).map(|(_, panel)| &**panel)
    }

    pub fn named(&self, name: PanelName) -> Option<&dyn Panel> {
        self.0.iter().find(|(kind, _)| kind.name == name).map(|(_, panel)| &**panel)
    }

    pub fn named_mut(&mut self, name: PanelName) -> Option<&mut dyn Panel> {
        self.0.iter_mut().find(|(kind, _)| kind.name == name).map(|(_, panel)| &mut **panel)
    }

    pub fn of_type<State: Panel>(&self) -> Option<&State> {
        self.0.iter().find_map(|(_, panel)| (&**panel as &dyn Any).downcast_ref())
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Panel>> {
        self.0.iter_mut().map(|(_, panel)| panel)
    }
}
