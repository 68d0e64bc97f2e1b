//! The keyboard's way to do whatever a pointer can.

use glam::DVec2;

use super::Tool;
use super::tools::Handle;
use crate::app::panels::Handling;
use crate::app::{App, Change, Event, Pane};
use crate::figure::Subject;
use crate::scene::{Control, Edit, Point};

/// How many pixels an arrow key moves things.
const STEP: f64 = 8.0;

/// Each shortcut, and what it does.
pub const SHORTCUTS: &[(&str, &str)] = &[
    (
        "Arrows",
        "Move the selected point, or else the crosshair, which pans at the edge. In the lifted view, turn it",
    ),
    ("Shift + arrows", "The same, in larger steps"),
    ("Enter or Space", "Add or select a point at the crosshair, or use the tool there"),
    ("N, P", "Select the next or the previous point"),
    ("S", "Select the next support vector"),
    ("1 to 9, 0", "Choose a class, and give it to the selected point"),
    ("H", "Take the “?” point or a handle of your own line, for the arrows to move"),
    ("Delete", "Remove the selected point"),
    ("Escape", "Select nothing"),
    ("+, −", "Zoom"),
    ("F", "Fit the view"),
    ("Ctrl or ⌘ + Z", "Undo"),
    ("Shift + Ctrl or ⌘ + Z", "Redo"),
    (
        "Page Down, Page Up",
        "The next or the previous stage of the lift, or scene of a talk. So do → and ←",
    ),
    ("?", "This sheet"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// A step to the right and downwards, in units of the usual step.
    Arrow(DVec2),
    Enter,
    Escape,
    Delete,
    Character(char),
}

impl App {
    /// Whether a pane has a use for a key. The host page keeps those that it has not.
    pub fn takes(&self, pane: Pane, key: Key) -> bool {
        let has_slides = self.chrome.is_lecturing() && !self.scene().slides.is_empty();
        let has_clicker = has_slides || self.scene().staging().is_some();
        match key {
            // In a lecture these are a clicker's, until the keyboard has been used on the plot.
            Key::Arrow(step) if step.y == 0.0 && has_clicker => {
                self.hand.is_keyed() && self.scene().staging().is_none()
            }
            Key::Arrow(_) => true,
            Key::Enter => pane == Pane::Plot,
            Key::Escape | Key::Delete => {
                self.document.selected().is_some() || self.held_handle().is_some()
            }
            Key::Character(character) => "+=-fhnps0123456789".contains(character),
        }
    }

    /// With its place.
    fn held_handle(&self) -> Option<(Handle, DVec2)> {
        if self.document.selected().is_some() {
            return None;
        }
        self.handles().into_iter().find(|&(handle, _)| Some(handle) == self.hand.handle)
    }

    /// The pixel of what the keys hold, or else of the crosshair.
    fn keyed_place(&self) -> DVec2 {
        let viewport = self.viewport();
        let handle = || self.held_handle().map(|(_, at)| at);
        let held = self.subject().selected_point().map(|point| point.at).or_else(handle);
        let centre = viewport.area.min.midpoint(viewport.area.max);
        held.map(|at| viewport.to_screen(at)).or(self.hand.cursor).unwrap_or(centre)
    }

    pub(in crate::app) fn press(&mut self, pane: Pane, key: Key) {
        self.hand.handle = self.held_handle().map(|(handle, _)| handle);
        let selected = self.document.selected();
        let cursor = self.keyed_place();
        if pane == Pane::Plot {
            self.hand.cursor = Some(cursor);
            self.hand.hover = None;
        }
        let can_edit = !self.scene().limits.is_locked;
        match key {
            Key::Arrow(step) if pane == Pane::Plot => self.move_cursor(cursor, step),
            Key::Arrow(step) => self.nudge(pane, step),
            Key::Enter => self.enter(cursor),
            Key::Delete if selected.is_some() && can_edit => {
                self.update(Event::edit(Edit::Remove(selected.into_iter().collect())))
            }
            Key::Escape | Key::Delete => {
                self.hand.handle = None;
                self.attempt(Change::Select(None));
            }
            Key::Character('h') => {
                self.attempt(Change::Select(None));
                let handles: Vec<Handle> =
                    self.handles().into_iter().map(|(handle, _)| handle).collect();
                let held = handles.iter().position(|&handle| Some(handle) == self.hand.handle);
                self.hand.handle =
                    handles.get(held.map_or(0, |held| held + 1)).or(handles.first()).copied();
                self.hand.cursor = Some(self.keyed_place());
            }
            Key::Character('+' | '=') => self.zoom(pane, None, 1.25),
            Key::Character('-') => self.zoom(pane, None, 0.8),
            Key::Character('f') => self.go_home(pane),
            Key::Character('n') => self.select_next(Direction::Forwards, |_, _| true),
            Key::Character('p') => self.select_next(Direction::Backwards, |_, _| true),
            Key::Character('s') => {
                self.select_next(Direction::Forwards, |subject, point| subject.is_support(point))
            }
            Key::Character(digit) => self.choose_class(digit),
        }
    }

    fn move_cursor(&mut self, from: DVec2, step: DVec2) {
        let viewport = self.viewport();
        let to_next_node = |snap: f64| (snap / viewport.per_pixel().abs()).max(DVec2::ONE);
        let wanted = from + step * self.scene().view.snap.map_or(DVec2::splat(STEP), to_next_node);
        let inside = viewport.area.grown(-STEP);
        let reached = wanted.max(inside.min).min(inside.max);
        self.pan(Pane::Plot, reached - wanted);
        self.hand.cursor = Some(reached);
        match (self.document.selected(), self.hand.handle) {
            (Some(id), _) if !self.scene().limits.is_locked => self.move_to(id, reached),
            (_, Some(handle)) => self.move_handle(handle, reached),
            _ => self.attempt(Change::Select(None)),
        }
    }

    fn nudge(&mut self, pane: Pane, step: DVec2) {
        if pane.handling() == Some(Handling::Turn) {
            self.pan(pane, 12.0 * step);
        } else if let Pane::Chart(name, chart) = pane
            && let Some(panel) = self.panels.named_mut(name)
            && let Some(change) = panel.nudge(self.document.scene(), chart, step)
        {
            self.attempt(change);
        }
    }

    fn enter(&mut self, at: DVec2) {
        if self.tool() == Tool::Point {
            let under = self.hit(Pane::Plot, at, false).map(|point| point.id);
            self.click(Pane::Plot, at, self.document.selected().or(under));
        } else {
            self.brush(at, at, 8);
        }
        self.attempt(Change::Commit);
    }

    /// The digits 1 to 9 stand for the first nine classes, and 0 for the tenth.
    fn choose_class(&mut self, digit: char) {
        let scene = self.scene();
        let Some(class) = "1234567890".find(digit) else { return };
        let is_offered = scene.params.task.classifies() && scene.limits.offers(Control::Class);
        if !is_offered || scene.limits.is_locked || class >= scene.classes.len() {
            return;
        }
        self.attempt(Change::Class(class));
        if let Some(id) = self.document.selected() {
            self.update(Event::edit(Edit::Relabel(vec![id], class)));
        }
    }

    /// Goes through the points from left to right, and round again.
    fn select_next(&mut self, direction: Direction, is_wanted: fn(&Subject, &Point) -> bool) {
        let subject = self.subject();
        let order = |a: &&Point, b: &&Point| {
            let forwards = a.at.x.total_cmp(&b.at.x).then(a.id.cmp(&b.id));
            if direction == Direction::Forwards { forwards } else { forwards.reverse() }
        };
        let wanted = subject.scene.points.iter().filter(|point| is_wanted(&subject, point));
        let later = wanted.clone().filter(|point| {
            subject.selected_point().is_none_or(|present| order(point, &present).is_gt())
        });
        let Some(&Point { id, at, .. }) = later.min_by(order).or_else(|| wanted.min_by(order))
        else {
            return;
        };
        self.attempt(Change::Select(Some(id)));
        if !self.viewport().window.contains(at) {
            let window = self.scene().data_view.window;
            self.show(window.shifted(at - window.centre()));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forwards,
    Backwards,
}

impl Key {
    /// From a browser's name for a key.
    pub fn named(name: &str, is_shifted: bool) -> Option<Self> {
        let arrow = |direction: DVec2| Self::Arrow(direction * if is_shifted { 5.0 } else { 1.0 });
        Some(match name {
            "ArrowLeft" => arrow(-DVec2::X),
            "ArrowRight" => arrow(DVec2::X),
            "ArrowUp" => arrow(-DVec2::Y),
            "ArrowDown" => arrow(DVec2::Y),
            "Enter" | " " => Self::Enter,
            "Escape" => Self::Escape,
            "Delete" | "Backspace" => Self::Delete,
            _ => Self::Character(name.parse::<char>().ok()?.to_ascii_lowercase()),
        })
    }
}
