//! Pointer and keyboard: where they are, and the changes that they make.

mod keys;
mod pointer;
mod tools;

use glam::DVec2;

use super::marks::crosshair;
use super::panels::{Handling, Spot};
use super::{App, Change, Pane};
use crate::figure::describe;
use crate::figure::shape::{Shape, Stroke};
use crate::scene::{Camera, Control, Id, Look, PanelName, Window};
pub use keys::{Key, SHORTCUTS};
use pointer::Gesture;
pub use pointer::{Phase, Pointer};
pub use tools::Tool;
use tools::{BRUSH_RADIUS, Handle};

/// How far the camera turns for a pixel of dragging, in radians.
const TURN_PER_PIXEL: f64 = 0.008;

#[derive(Default)]
pub struct Hand {
    tool: Tool,
    /// Where a mouse or pen is.
    hover: Option<(Pane, DVec2)>,
    /// The point that something outside the panes stands for, while the pointer is over that.
    pointed: Option<Id>,
    hovered: Option<Id>,
    /// The keyboard's place on the plot, in pixels.
    cursor: Option<DVec2>,
    /// The handle that the arrow keys move.
    handle: Option<Handle>,
    /// The point that the next click moves.
    carried: Option<Id>,
    gesture: Option<Gesture>,
}

impl Hand {
    pub fn take(&mut self, tool: Tool) {
        self.tool = tool;
    }

    /// Choosing a class means that points are to be added.
    pub fn put_eraser_down(&mut self) {
        if self.tool == Tool::Erase {
            self.tool = Tool::Point;
        }
    }

    pub fn point_at(&mut self, id: Option<Id>) {
        self.pointed = id;
    }

    pub fn carry(&mut self, id: Option<Id>) {
        self.carried = id;
    }

    pub fn let_go(&mut self) {
        self.gesture = None;
    }

    pub fn hovered(&self) -> Option<Id> {
        self.hovered
    }

    pub fn is_down(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the keyboard was used on the plot more recently than a pointer.
    pub fn is_keyed(&self) -> bool {
        self.cursor.is_some()
    }

    fn resting(&self) -> Option<(Pane, DVec2)> {
        if self.is_down() { None } else { self.hover }
    }
}

impl App {
    /// The tool that was chosen, if the scene allows it.
    pub fn tool(&self) -> Tool {
        let scene = self.scene();
        let is_useless = self.hand.tool == Tool::Relabel && !scene.params.task.classifies();
        if is_useless || !scene.limits.offers(Control::Tools) {
            Tool::Point
        } else {
            self.hand.tool
        }
    }

    pub fn is_pointer_down(&self) -> bool {
        self.hand.is_down()
    }

    pub fn is_carrying(&self) -> bool {
        self.hand.carried.is_some() && self.hand.carried == self.document.selected()
    }

    pub(super) fn find_hovered(&mut self) {
        let hit = self.hand.resting().and_then(|(pane, at)| self.hit(pane, at, false));
        self.hand.hovered = hit.map(|point| point.id).or(self.hand.pointed);
    }

    pub(super) fn pointer_on_panel(&self) -> Option<(PanelName, Spot)> {
        let (pane, at) = self.hand.resting()?;
        self.spot(pane, at)
    }

    fn spot(&self, pane: Pane, at: DVec2) -> Option<(PanelName, Spot)> {
        let Pane::Chart(name, chart) = pane else { return None };
        Some((name, Spot { chart, size: self.size(pane), at }))
    }

    pub(super) fn blur(&mut self) {
        self.hand.cursor = None;
        if !self.hand.is_down() && self.sweep.is_none() {
            self.attempt(Change::Commit);
        }
    }

    /// Moves the view, unless that would take it past what can be drawn.
    fn show(&mut self, window: Window) {
        if window.check().is_ok() {
            self.attempt(Change::Look(Look::Window(window)));
        }
    }

    fn move_camera(&mut self, pixels: DVec2, zoom: f64) {
        let turn = TURN_PER_PIXEL * pixels;
        let camera = self.scene().view.camera.moved(-turn.x, turn.y, zoom);
        self.attempt(Change::Look(Look::Camera(camera)));
    }

    /// Moves what a pane shows along with a pointer.
    pub(super) fn pan(&mut self, pane: Pane, pixels: DVec2) {
        if pane == Pane::Plot {
            self.show(self.scene().data_view.window.shifted(-pixels * self.viewport().per_pixel()));
        } else if pane.handling() == Some(Handling::Turn) {
            self.move_camera(pixels, 1.0);
        }
    }

    pub(super) fn zoom(&mut self, pane: Pane, about: Option<DVec2>, factor: f64) {
        if pane == Pane::Plot {
            let window = self.scene().data_view.window;
            let fixed = about.map_or(window.centre(), |pixel| self.viewport().to_data(pixel));
            self.show(window.zoomed(fixed, factor));
        } else if pane.zooms() {
            self.move_camera(DVec2::ZERO, factor);
        }
    }

    pub(super) fn go_home(&mut self, pane: Pane) {
        if pane == Pane::Plot {
            self.attempt(Change::Look(Look::FitWindow));
        } else if pane.zooms() {
            self.attempt(Change::Look(Look::Camera(Camera::default())));
        }
    }

    /// Facts about the hovered point, else the selected one or the place under the pointer.
    pub fn inspected(&self) -> Vec<String> {
        let subject = self.subject();
        let viewport = self.viewport();
        let about =
            |id: Option<Id>| Some(describe::point(&subject, subject.scene.point(id?)?, &viewport));
        let place = |pixel: DVec2| describe::place(&subject, viewport.to_data(pixel), &viewport);
        let under_keys = || about(subject.selected).or_else(|| self.hand.cursor.map(place));
        let under_pointer = || match self.hand.resting() {
            Some((Pane::Plot, at)) if viewport.area.contains(at) => Some(place(at)),
            _ => None,
        };
        let facts = if self.hand.is_keyed() {
            under_keys()
        } else {
            about(subject.hovered).or_else(under_pointer).or_else(under_keys)
        };
        facts.unwrap_or_default()
    }

    /// The brush's outline, and the keyboard's crosshair.
    pub(super) fn pointer_shapes(&self) -> Vec<Shape> {
        let ink = self.palette().ink;
        let cursor = if self.document.selected().is_some() { None } else { self.hand.cursor };
        let aim = match self.hand.hover {
            Some((Pane::Plot, at)) => Some(at),
            _ => cursor,
        };
        let mut shapes = Vec::new();
        if let Some(at) = aim
            && self.tool() != Tool::Point
        {
            shapes.push(Shape::ring(at, BRUSH_RADIUS, Stroke::dashed(ink.faded(0.7), 1.0)));
        }
        shapes.extend(cursor.map(|at| crosshair(at, Stroke::solid(ink, 1.8))));
        shapes
    }

    /// The CSS cursor for a pane.
    pub fn cursor_style(&self, pane: Pane) -> &'static str {
        let can_edit = pane == Pane::Plot && !self.scene().limits.is_locked;
        let is_over_handle = pane == Pane::Plot
            && self.hand.hover.is_some_and(|(_, at)| self.handle_at(at, false).is_some());
        if !pane.zooms() {
            "pointer"
        } else if self.hand.gesture.as_ref().is_some_and(Gesture::is_dragging) {
            "grabbing"
        } else if pane == Pane::Plot && self.is_carrying() {
            "move"
        } else if is_over_handle {
            "grab"
        } else if can_edit && (self.tool() != Tool::Point || self.hand.hovered.is_none()) {
            "crosshair"
        } else if !can_edit && self.hand.hovered.is_some() {
            "pointer"
        } else {
            "grab"
        }
    }
}
