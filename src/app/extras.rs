//! The app's work that a first picture does without. The build puts whatever only this table leads
//! to in a second file, so all calls to these functions from outside it go through the table.

use glam::DVec2;

use super::annotations::Annotations;
use super::{App, Move, Pane};
use crate::figure::readouts::Readout;
use crate::figure::shape::{Figure, Shape};
use crate::scene::{Lift, Overlay, Panel, Point};
use crate::svm::Budget;

pub struct Extras {
    pub(super) work_on_panels: fn(&mut App, f64, &mut Budget),
    pub(super) panel_figure: fn(&App, Pane) -> Option<Figure>,
    pub(super) panel_hit: fn(&App, Pane, DVec2, f64) -> Option<&Point>,
    pub(super) pick: fn(&mut App, Pane, DVec2) -> Option<()>,
    pub(super) nudge: fn(&mut App, Pane, DVec2) -> Option<()>,
    pub(super) annotations: fn(&App) -> Annotations,
    pub(super) own_line_shapes: fn(&App) -> Vec<Shape>,
    pub(super) own_line_readouts: fn(&App) -> Option<Vec<Readout>>,
    pub(super) study: fn(&mut App, Move),
    pub(super) supervise: fn(&mut App),
}

pub static EXTRAS: Extras = Extras {
    work_on_panels: App::work_on_panels,
    panel_figure: App::panel_figure,
    panel_hit: App::panel_hit,
    pick: App::pick_on_chart,
    nudge: App::nudge,
    annotations: App::gather_annotations,
    own_line_shapes: App::own_line_shapes,
    own_line_readouts: App::own_line_readouts,
    study: App::study,
    supervise: App::supervise,
};

impl App {
    /// Whether something is on show that cannot be made until `extras` is set.
    pub fn awaits_extras(&self) -> bool {
        let view = &self.scene.view;
        self.extras.is_none()
            && (view.panels.iter().any(|&panel| panel != Panel::Lift || view.lift != Lift::Surface)
                || view.overlays.contains(&Overlay::Resamples)
                || view.snap.is_some()
                || self.own_line().is_some()
                || self.pinned.is_some()
                || self.shows_settings
                || self.dialog.is_some())
    }
}
