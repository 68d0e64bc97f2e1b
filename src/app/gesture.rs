//! Turns the movements of mouse, pen and fingers into edits.

use glam::DVec2;

use super::{App, Event, Pane, Phase, Pointer, Tool};
use crate::figure::numbers::rounded;
use crate::figure::plot::own_line::HANDLE_RADIUS;
use crate::scene::{Edit, Id, Random};

pub const BRUSH_RADIUS: f64 = 22.0;
/// How far a spraying pointer travels for each point.
const SPRAY_SPACING: f64 = 5.0;

pub struct Gesture {
    pane: Pane,
    pointer: i32,
    /// Where the pointer was when it last had an effect.
    last: DVec2,
    action: Action,
}

#[derive(Clone, Copy)]
enum Action {
    /// Not yet a click or a drag. Holds the point under the pointer.
    Press(Option<Id>),
    /// Holds the point, and the pixels from the pointer to it.
    Drag(Id, DVec2),
    /// A handle of the student's line.
    Handle(usize),
    /// On a chart, where the pointer chooses something as it goes.
    Pick,
    Pan,
    Brush,
    /// Holds the second finger and its place.
    Pinch(i32, DVec2),
}

impl Gesture {
    pub fn is_dragging(&self) -> bool {
        matches!(self.action, Action::Drag(..) | Action::Handle(_) | Action::Pan)
    }
}

impl App {
    pub(super) fn point(&mut self, pane: Pane, pointer: Pointer) {
        let Pointer { id, phase, at, is_coarse } = pointer;
        self.hover =
            (!is_coarse && !matches!(phase, Phase::Leave | Phase::Cancel)).then_some((pane, at));
        self.cursor = None;
        let Some(mut gesture) = self.gesture.take() else {
            self.gesture = if phase == Phase::Down { self.begin(pane, pointer) } else { None };
            return;
        };
        let is_own = gesture.pointer == id
            || matches!(gesture.action, Action::Pinch(second, _) if second == id);
        match phase {
            // The end of its last gesture was lost.
            Phase::Down if is_own => {
                self.commit();
                return self.point(pane, pointer);
            }
            Phase::Down
                if gesture.pane == pane
                    && !matches!(gesture.action, Action::Drag(..) | Action::Pinch(..)) =>
            {
                self.history.cancel(&mut self.scene);
                gesture.action = Action::Pinch(id, at);
            }
            Phase::Move if is_own => self.follow(&mut gesture, pointer),
            Phase::Up if is_own => {
                if let Action::Press(held) = gesture.action {
                    self.click(pane, gesture.last, held);
                }
                return self.commit();
            }
            Phase::Cancel if is_own => return self.commit(),
            _ => {}
        }
        self.gesture = Some(gesture);
    }

    fn begin(&mut self, pane: Pane, Pointer { id, at, is_coarse, .. }: Pointer) -> Option<Gesture> {
        self.commit();
        let is_brushing =
            pane == Pane::Plot && self.tool != Tool::Point && self.viewport().area.contains(at);
        let action = match self.handle_at(at, is_coarse).filter(|_| pane == Pane::Plot) {
            Some(handle) => Action::Handle(handle),
            None if is_brushing => Action::Brush,
            // A finger may be about to scroll the page, so it picks only as it lifts.
            None if !pane.zooms() && pane != Pane::Loss && !is_coarse => Action::Pick,
            None => Action::Press(self.hit(pane, at, is_coarse).map(|point| point.id)),
        };
        match action {
            Action::Brush => self.brush(at, at, 4),
            Action::Pick => drop(self.pick(pane, at)),
            _ => {}
        }
        Some(Gesture { pane, pointer: id, last: at, action })
    }

    fn follow(
        &mut self,
        gesture: &mut Gesture,
        pointer @ Pointer { id, at, is_coarse, .. }: Pointer,
    ) {
        let (pane, last) = (gesture.pane, gesture.last);
        match gesture.action {
            Action::Press(held) => {
                let movable = held
                    .and_then(|id| self.scene.point(id))
                    .filter(|_| pane == Pane::Plot && !self.scene.view.is_locked);
                // A click wobbles, and one on an empty place is the easier to mistake for a drag.
                let slop =
                    if movable.is_some() { 2.0 } else { 5.0 } * if is_coarse { 2.0 } else { 1.0 };
                if at.distance(last) > slop {
                    gesture.action = movable.map_or(Action::Pan, |point| {
                        Action::Drag(point.id, self.viewport().to_screen(point.at) - last)
                    });
                    self.follow(gesture, pointer);
                }
                return;
            }
            Action::Drag(held, offset) => {
                self.selected = Some(held);
                self.move_to(held, at + offset);
            }
            Action::Handle(handle) => self.move_handle(handle, at),
            Action::Pick => drop(self.pick(pane, at)),
            Action::Pan => self.pan(pane, at - last),
            Action::Brush => {
                let count = (at.distance(last) / SPRAY_SPACING).min(60.0) as usize;
                if count == 0 {
                    return;
                }
                self.brush(last, at, count);
            }
            Action::Pinch(second, other) => {
                let (moved, still) = if id == second { (other, last) } else { (last, other) };
                self.pan(pane, (at - moved) / 2.0);
                self.update(Event::Zoom(
                    pane,
                    Some(at.midpoint(still)),
                    at.distance(still).max(10.0) / moved.distance(still).max(10.0),
                ));
                if id == second {
                    gesture.action = Action::Pinch(second, at);
                    return;
                }
            }
        }
        gesture.last = at;
    }

    /// The place in the data, on the grid if there is one, that is as near a pixel as the plot reaches.
    fn aim(&self, pixel: DVec2) -> DVec2 {
        let viewport = self.viewport();
        let at = viewport.to_tidy_data(pixel.clamp(viewport.area.min, viewport.area.max));
        self.scene
            .view
            .snap
            .map_or(at, |snap| at.map(|value| rounded((value / snap).round() * snap, 14) + 0.0))
    }

    pub(super) fn move_to(&mut self, id: Id, pixel: DVec2) {
        self.edit(Edit::Move(id, self.aim(pixel)));
    }

    pub fn handle_at(&self, pixel: DVec2, is_coarse: bool) -> Option<usize> {
        let reach = if is_coarse { 24.0 } else { HANDLE_RADIUS + 4.0 };
        self.own_line()?
            .handles
            .iter()
            .position(|&handle| self.viewport().to_screen(handle).distance(pixel) <= reach)
    }

    pub(super) fn move_handle(&mut self, handle: usize, pixel: DVec2) {
        let to = self.aim(pixel);
        self.scene
            .view
            .line
            .iter_mut()
            .filter(|line| line.handles[1 - handle] != to)
            .for_each(|line| line.handles[handle] = to);
    }

    pub(super) fn click(&mut self, pane: Pane, at: DVec2, held: Option<Id>) {
        self.selected = held.filter(|_| held != self.selected);
        if held.is_none() && pane == Pane::Plot {
            self.add([at].into_iter());
        }
        self.pick(pane, at);
    }

    fn add(&mut self, pixels: impl Iterator<Item = DVec2>) {
        let (viewport, class) =
            (self.viewport(), self.scene.params.task.classifies().then_some(self.class));
        let inside = pixels.filter(|&pixel| viewport.area.contains(pixel));
        self.edit(Edit::Add(inside.map(|pixel| (self.aim(pixel), class)).collect()));
    }

    /// Uses the tool along a stroke, spraying `count` points if it is the spray.
    pub(super) fn brush(&mut self, from: DVec2, to: DVec2, count: usize) {
        let viewport = self.viewport();
        let is_covered = |at: DVec2| {
            let share =
                ((at - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0);
            viewport.area.contains(at) && at.distance(from.lerp(to, share)) <= BRUSH_RADIUS
        };
        let covered = self
            .scene
            .points
            .iter()
            .filter(|point| is_covered(viewport.to_screen(point.at)))
            .map(|point| point.id);
        match self.tool {
            Tool::Erase => self.edit(Edit::Remove(covered.collect())),
            Tool::Relabel => self.edit(Edit::Relabel(covered.collect(), self.class)),
            Tool::Spray | Tool::Point => {
                let mut random = Random::new(self.scene.points.len() as u32);
                let drop = |_| {
                    from.lerp(to, random.uniform())
                        + (random.normal() * BRUSH_RADIUS / 1.8)
                            .clamp_length_max(1.4 * BRUSH_RADIUS)
                };
                self.add((0..count).map(drop));
            }
        }
    }
}
