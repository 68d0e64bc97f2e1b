//! Turns the movements of mouse, pen and fingers into gestures.

use glam::DVec2;

use super::Tool;
use super::tools::Handle;
use crate::app::panels::Handling;
use crate::app::{App, Change, Pane};
use crate::scene::{Camera, Id, Look, Window};

/// How far a spraying pointer travels for each point.
const SPRAY_SPACING: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Move,
    /// A move with no button down.
    Hover,
    Up,
    /// The browser has taken the pointer, as when a finger scrolls the page.
    Cancel,
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: i32,
    pub phase: Phase,
    /// In the pane's own pixels.
    pub at: DVec2,
    /// Whether it is a finger, which needs larger targets and cannot hover.
    pub is_coarse: bool,
}

#[derive(Clone, Copy)]
pub struct Gesture {
    pane: Pane,
    pointer: i32,
    /// Where the pointer was when it last had an effect.
    last: DVec2,
    action: Action,
    before: Before,
}

/// What a gesture can change that is no step to undo.
#[derive(Clone, Copy)]
struct Before {
    window: Window,
    camera: Camera,
    probe: Option<DVec2>,
    selected: Option<Id>,
}

#[derive(Clone, Copy)]
enum Action {
    /// Not yet a click or a drag. Holds the point under the pointer.
    Press(Option<Id>),
    /// Holds the point, and the pixels from the pointer to it.
    Drag(Id, DVec2),
    Handle(Handle),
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

    fn owns(&self, id: i32) -> bool {
        self.pointer == id || matches!(self.action, Action::Pinch(second, _) if second == id)
    }
}

impl App {
    pub(in crate::app) fn point(&mut self, pane: Pane, pointer: Pointer) {
        let Pointer { id, phase, at, is_coarse } = pointer;
        let can_hover = !is_coarse && !matches!(phase, Phase::Leave | Phase::Cancel);
        self.hand.hover = can_hover.then_some((pane, at));
        self.hand.cursor = None;
        let Some(gesture) = self.hand.gesture else {
            if phase == Phase::Down {
                self.begin(pane, pointer);
            }
            return;
        };
        match (phase, gesture.owns(id)) {
            (Phase::Move, true) => self.hand.gesture = Some(self.follow(gesture, pointer)),
            (Phase::Up, true) => {
                if let Action::Press(held) = gesture.action {
                    self.click(gesture.pane, gesture.last, held);
                }
                self.end(Change::Commit);
            }
            (Phase::Cancel, true) => self.roll_back(gesture.before),
            // The end of its gesture was lost, as to a context menu.
            (Phase::Hover, true) => self.end(Change::Commit),
            (Phase::Down, true) => self.begin(pane, pointer),
            (Phase::Down, false)
                if gesture.pane == pane && !matches!(gesture.action, Action::Pinch(..)) =>
            {
                self.attempt(Change::Cancel);
                self.attempt(Change::Select(gesture.before.selected));
                self.hand.gesture = Some(Gesture { action: Action::Pinch(id, at), ..gesture });
            }
            _ => {}
        }
    }

    fn end(&mut self, change: Change) {
        self.hand.let_go();
        self.attempt(change);
    }

    fn roll_back(&mut self, before: Before) {
        self.end(Change::Cancel);
        self.show(before.window);
        self.attempt(Change::Look(Look::Camera(before.camera)));
        self.attempt(Change::Look(Look::Probe(before.probe)));
        self.attempt(Change::Select(before.selected));
    }

    fn begin(&mut self, pane: Pane, Pointer { id, at, is_coarse, .. }: Pointer) {
        self.attempt(Change::Commit);
        let scene = self.document.scene();
        let before = Before {
            window: scene.data_view.window,
            camera: scene.view.camera,
            probe: scene.data_view.probe,
            selected: self.document.selected(),
        };
        let is_plot = pane == Pane::Plot;
        let action = if is_plot && let Some(handle) = self.handle_at(at, is_coarse) {
            Action::Handle(handle)
        } else if is_plot
            && self.tool() != Tool::Point
            && !self.is_carrying()
            && self.viewport().area.contains(at)
        {
            self.brush(at, at, 4);
            Action::Brush
        } else if pane.handling() == Some(Handling::Pick) && !is_coarse {
            // A finger may be about to scroll the page, so it picks only as it lifts.
            self.pick(pane, at);
            Action::Pick
        } else {
            Action::Press(self.hit(pane, at, is_coarse).map(|point| point.id))
        };
        self.hand.gesture = Some(Gesture { pane, pointer: id, last: at, action, before });
    }

    /// Gives the gesture as it is after the pointer's move.
    fn follow(&mut self, gesture: Gesture, pointer: Pointer) -> Gesture {
        let Gesture { pane, last, .. } = gesture;
        let at = pointer.at;
        match gesture.action {
            Action::Press(held) => {
                let Some(action) = self.drag_from(gesture, held, pointer) else { return gesture };
                return self.follow(Gesture { action, ..gesture }, pointer);
            }
            Action::Drag(held, offset) => {
                self.attempt(Change::Select(Some(held)));
                self.move_to(held, at + offset);
            }
            Action::Handle(handle) => self.move_handle(handle, at),
            Action::Pick => self.pick(pane, at),
            // A figure has no button to bring its points back into view.
            Action::Pan if pane == Pane::Plot && self.scene().limits.is_bare => {}
            Action::Pan => self.pan(pane, at - last),
            Action::Brush => match (at.distance(last) / SPRAY_SPACING).min(60.0) as usize {
                0 => return gesture,
                count => self.brush(last, at, count),
            },
            Action::Pinch(second, other) if pointer.id == second => {
                self.pinch(pane, last, [other, at]);
                return Gesture { action: Action::Pinch(second, at), ..gesture };
            }
            Action::Pinch(_, other) => self.pinch(pane, other, [last, at]),
        }
        Gesture { last: at, ..gesture }
    }

    /// What a press turns into, once the pointer has moved further than a click wobbles.
    fn drag_from(&self, gesture: Gesture, held: Option<Id>, pointer: Pointer) -> Option<Action> {
        let scene = self.scene();
        let can_move = gesture.pane == Pane::Plot && !scene.limits.is_locked;
        // A click on an empty place is the easier to mistake for a drag.
        let (action, slop) = match held.and_then(|id| scene.point(id)) {
            Some(point) if can_move => {
                (Action::Drag(point.id, self.viewport().to_screen(point.at) - gesture.last), 2.0)
            }
            _ => (Action::Pan, 5.0),
        };
        let slop = if pointer.is_coarse { 2.0 * slop } else { slop };
        (pointer.at.distance(gesture.last) > slop).then_some(action)
    }

    /// One finger is `still`, and the other has moved.
    fn pinch(&mut self, pane: Pane, still: DVec2, [from, to]: [DVec2; 2]) {
        let span = |end: DVec2| end.distance(still).max(10.0);
        self.pan(pane, (to - from) / 2.0);
        self.zoom(pane, Some(to.midpoint(still)), span(to) / span(from));
    }
}
