//! The keyboard's way to do whatever a pointer can.

use glam::DVec2;

use super::{App, Event, Key, Pane, Tool};
use crate::figure::plot;
use crate::scene::{Control, Edit, Point};

/// How many pixels an arrow key moves things.
const STEP: f64 = 8.0;

/// Each shortcut, and what it does.
pub const SHORTCUTS: [(&str, &str); 15] = [
    (
        "Arrows",
        "Move the selected point, or else the crosshair, which pans at the edge. In the lifted view, turn it",
    ),
    ("Shift + arrows", "The same, in larger steps"),
    ("Enter or Space", "Add or select a point at the crosshair, or use the tool there"),
    ("N, P", "Select the next or the previous point"),
    ("S", "Select the next support vector"),
    ("1 to 9, 0", "Choose a class, and give it to the selected point"),
    ("H", "Take a handle of your own line, for the arrows to move"),
    ("Delete", "Remove the selected point"),
    ("Escape", "Select nothing"),
    ("+, −", "Zoom"),
    ("F", "Fit the view"),
    ("Ctrl or ⌘ + Z", "Undo"),
    ("Shift + Ctrl or ⌘ + Z", "Redo"),
    ("Page Down, Page Up", "While presenting: the next or the previous scene. So do → and ←"),
    ("?", "This sheet"),
];

impl App {
    /// Whether a pane has a use for a key. The host page keeps those that it has not.
    pub fn takes(&self, pane: Pane, key: Key) -> bool {
        match key {
            // In a lecture these are a clicker's, until the keyboard has been used on the plot.
            Key::Arrow(step)
                if step.y == 0.0 && self.is_lecturing && !self.scene.slides.is_empty() =>
            {
                self.cursor.is_some()
            }
            Key::Arrow(_) => true,
            Key::Enter => pane == Pane::Plot,
            Key::Escape | Key::Delete => self.selected.is_some() || self.handle.is_some(),
            Key::Character(character) => "+=-fhnps0123456789".contains(character),
        }
    }

    pub(super) fn press(&mut self, pane: Pane, key: Key) {
        let viewport = self.viewport();
        let held = self
            .selected
            .and_then(|id| self.scene.point(id))
            .map(|point| (point.id, viewport.to_screen(point.at)));
        let handle = self
            .handle
            .zip(self.own_line())
            .map(|(index, line)| (index, viewport.to_screen(line.handles[index])));
        let cursor = held
            .map(|(_, at)| at)
            .or(handle.map(|(_, at)| at))
            .or(self.cursor)
            .unwrap_or(viewport.area.min.midpoint(viewport.area.max));
        if pane == Pane::Plot {
            (self.cursor, self.hover) = (Some(cursor), None);
        }
        match (key, held) {
            (Key::Arrow(step), _) if pane == Pane::Lift => self.pan(pane, 12.0 * step),
            (Key::Arrow(step), _) if pane != Pane::Plot => {
                self.extras.and_then(|extras| (extras.nudge)(self, pane, step));
            }
            (Key::Arrow(step), held) => {
                let stride = self.scene.view.snap.map_or(DVec2::splat(STEP), |snap| {
                    (snap / viewport.per_pixel().abs()).max(DVec2::ONE)
                });
                let (wanted, inside) = (cursor + stride * step, viewport.area.grown(-STEP));
                let reached = wanted.max(inside.min).min(inside.max);
                self.pan(pane, reached - wanted);
                self.cursor = Some(reached);
                match held.filter(|_| !self.scene.view.is_locked) {
                    Some((id, _)) => self.move_to(id, reached),
                    None => self.selected = None,
                }
                handle.into_iter().for_each(|(index, _)| self.move_handle(index, reached));
            }
            (Key::Enter, _) => {
                match self.tool {
                    Tool::Point => self.click(
                        pane,
                        cursor,
                        self.selected.or_else(|| Some(self.hit(pane, cursor, false)?.id)),
                    ),
                    _ => self.brush(cursor, cursor, 8),
                }
                self.commit();
            }
            (Key::Delete, Some((id, _))) => self.update(Event::Edit(Edit::Remove(vec![id]))),
            (Key::Escape | Key::Delete, _) => (self.selected, self.handle) = (None, None),
            (Key::Character('h'), _) => {
                let next = self.handle.map_or(0, |handle| 1 - handle);
                (self.selected, self.handle) = (None, Some(next));
                self.cursor = self
                    .own_line()
                    .map(|line| viewport.to_screen(line.handles[next]))
                    .or(self.cursor);
            }
            (Key::Character('+' | '=' | '-' | 'f'), _) if !pane.zooms() => {}
            (Key::Character('+' | '='), _) => self.update(Event::Zoom(pane, None, 1.25)),
            (Key::Character('-'), _) => self.update(Event::Zoom(pane, None, 0.8)),
            (Key::Character('f'), _) => self.update(Event::Home(pane)),
            (Key::Character(letter @ ('n' | 'p' | 's')), _) => {
                self.select_next(letter == 'p', letter == 's')
            }
            (Key::Character(digit), held) => {
                let class = digit
                    .to_digit(10)
                    .map(|digit| (digit as usize + 9) % 10)
                    .filter(|&class| class < self.scene.classes.len());
                let Some(class) = class.filter(|_| {
                    self.scene.params.task.classifies() && self.scene.view.offers(Control::Class)
                }) else {
                    return;
                };
                self.update(Event::Class(class));
                self.update(Event::Edit(Edit::Relabel(
                    held.map(|(id, _)| id).into_iter().collect(),
                    class,
                )));
            }
        }
    }

    /// Goes through the points from left to right, and round again.
    fn select_next(&mut self, is_backwards: bool, wants_support: bool) {
        let subject = self.subject();
        let is_wanted = |point: &&Point| {
            !wants_support || plot::glyph_of(&subject, subject.machine(), point).is_support
        };
        let order = |a: &&Point, b: &&Point| {
            let forwards = a.at.x.total_cmp(&b.at.x).then(a.id.cmp(&b.id));
            if is_backwards { forwards.reverse() } else { forwards }
        };
        let wanted = self.scene.points.iter().filter(is_wanted);
        let later = wanted.clone().filter(|point| {
            subject.selected_point().is_none_or(|present| order(point, &present).is_gt())
        });
        let Some(&Point { id, at, .. }) = later.min_by(order).or_else(|| wanted.min_by(order))
        else {
            return;
        };
        self.selected = Some(id);
        if !self.viewport().window.contains(at) {
            let window = self.scene.view.window;
            self.show(window.shifted(at - window.centre()));
        }
    }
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
