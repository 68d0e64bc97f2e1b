//! What each pane shows, and what lies under a pointer there.

use glam::DVec2;

use super::App;
use super::panels::{Handling, Kind, Placer, Sight};
use crate::figure::glyph::{self, Glyph};
use crate::figure::plot::legend::{self, Entry};
use crate::figure::plot::own_line;
use crate::figure::shape::Figure;
use crate::figure::{Subject, Viewport, chart, plot};
use crate::scene::{Layer, PanelName, Point, Scene};

/// How far from a point a finger may land, in pixels.
const FINGER_REACH: f64 = 22.0;

/// A canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Plot,
    /// The table that is being opened.
    Preview,
    /// One of a panel's charts, by its number.
    Chart(PanelName, usize),
}

impl Pane {
    pub(super) fn handling(self) -> Option<Handling> {
        if let Self::Chart(name, _) = self { Some(Kind::of(name).handling) } else { None }
    }

    pub fn zooms(self) -> bool {
        self == Self::Plot || self.handling() == Some(Handling::Turn)
    }
}

/// The plot without the pointer's own marks.
#[derive(Default)]
pub struct Plotted {
    pub figure: Figure,
    legend: Vec<Entry>,
}

#[derive(Default)]
pub struct Sizes(Vec<(Pane, DVec2)>);

impl App {
    pub fn resize(&mut self, pane: Pane, size: DVec2) {
        self.sizes.0.retain(|(own, _)| *own != pane);
        self.sizes.0.push((pane, size));
    }

    /// One that has never been on show has the size of an export.
    pub fn size(&self, pane: Pane) -> DVec2 {
        let known = self.sizes.0.iter().find(|(own, _)| *own == pane);
        known.map_or(DVec2::new(720.0, 540.0), |&(_, size)| size)
    }

    pub fn viewport(&self) -> Viewport {
        plot::viewport(self.scene(), self.size(Pane::Plot))
    }

    pub fn sight(&self) -> Sight<'_> {
        let backdrop = self.fit.drawing.backdrop();
        Sight { subject: self.subject(), viewport: self.viewport(), backdrop }
    }

    /// The classes are in the toolbar, unless the lab is bare.
    pub fn legend(&self) -> Vec<Entry> {
        self.legend_of(&self.plotted, self.scene().limits.is_bare)
    }

    pub(super) fn legend_of(&self, plotted: &Plotted, has_classes: bool) -> Vec<Entry> {
        if !self.scene().draws(Layer::Legend) {
            return Vec::new();
        }
        let classes =
            if has_classes { legend::classes(self.scene(), self.palette()) } else { Vec::new() };
        [classes, plotted.legend.clone()].concat()
    }

    pub(super) fn plot(&self, subject: &Subject) -> Plotted {
        let backdrop = self.fit.drawing.backdrop();
        let (mut figure, legend) =
            plot::figure(subject, backdrop, self.marks(), self.size(Pane::Plot));
        figure.shapes.extend(own_line::handles(subject, &self.viewport()));
        Plotted { figure, legend }
    }

    /// As of the last frame's work.
    pub fn figure(&self, pane: Pane) -> Figure {
        let size = self.size(pane);
        match pane {
            Pane::Plot => {
                let mut figure = self.plotted.figure.clone();
                figure.shapes.extend(self.pointer_shapes());
                figure
            }
            Pane::Preview => {
                let empty = Scene::default();
                let imported = self.chrome.import().and_then(|import| import.outcome.as_ref().ok());
                let scene = imported.map_or(&empty, |imported| &imported.scene);
                let subject = Subject::new(scene, None, self.palette());
                plot::figure(&subject, &Default::default(), Default::default(), size).0
            }
            Pane::Chart(name, number) => {
                let kind = Kind::of(name);
                let figure = match self.panels.named(name) {
                    Some(panel) => panel.figure(&self.sight(), number, size),
                    None if (kind.excuse)(self.scene()).is_some() => None,
                    None => (kind.open)().figure(&self.sight(), number, size),
                };
                figure.unwrap_or_else(|| chart::blank(size))
            }
        }
    }

    /// The point that a pointer at this pixel would take hold of.
    pub fn hit(&self, pane: Pane, at: DVec2, is_coarse: bool) -> Option<Point> {
        let sight = self.sight();
        let size = self.size(pane);
        let place: Placer = match pane {
            Pane::Plot => Box::new(|point| Some(sight.viewport.to_screen(point.at))),
            Pane::Chart(name, _) => self.panels.named(name)?.placer(&sight, size)?,
            Pane::Preview => return None,
        };
        let reach = if is_coarse {
            FINGER_REACH
        } else {
            Glyph::ring_radius(glyph::radius(&sight.subject, size)) + 1.5
        };
        let placed = self.scene().points.iter().filter_map(|point| Some((point, place(point)?)));
        plot::nearest(placed, at, reach).copied()
    }
}
