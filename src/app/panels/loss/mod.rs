//! What each point costs.

mod chart;

use glam::DVec2;

use super::{Handling, Kind, Panel, Placer, Sight};
use crate::figure::shape::Figure;
use crate::scene::PanelName;

pub static KIND: Kind = Kind {
    handling: Handling::Select,
    ..Kind::new::<Loss>(PanelName::Loss, "Loss", "What each point costs")
};

#[derive(Default)]
pub struct Loss;

impl Panel for Loss {
    fn figure(&self, sight: &Sight, _: usize, size: DVec2) -> Option<Figure> {
        Some(chart::figure(&sight.subject, size))
    }

    fn placer<'a>(&'a self, sight: &'a Sight, size: DVec2) -> Option<Placer<'a>> {
        Some(Box::new(chart::placer(&sight.subject, size)))
    }
}
