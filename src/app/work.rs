//! One frame's share of catching up with the events.

use std::rc::Rc;

use super::fit::{Drawing, Fit};
use super::panels::{Activity, Input};
use super::{App, Change, Completion, Course, Message, Setting};
use crate::figure::{Solution, homework};
use crate::scene::Overlay;
use crate::svm::Budget;

/// The time in milliseconds.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// How long a frame may spend on the fit, and then on anything that can wait.
const FIT_SLICE: f64 = 9.0;
const IDLE_SLICE: f64 = 6.0;
/// What the panels get even when the fit has used up the frame.
const LEAST_SLICE: f64 = 2.0;

pub struct Frame<'a> {
    pub clock: Clock<'a>,
    /// When it began.
    pub now: f64,
    /// Whether the user has asked for less motion.
    pub is_calm: bool,
}

/// What the host page should hear of.
#[derive(Default)]
pub struct News {
    /// The user has finished an edit.
    pub changed: bool,
    pub fitted: Option<Rc<Solution>>,
    /// A lesson has begun or ended, or gone to another step.
    pub place: bool,
    pub completed: Option<Completion>,
    /// The fit from which all but the support vectors have been removed, until the next is known.
    pub(super) pruned: Option<Rc<Solution>>,
}

impl App {
    /// Tells whether more remains to do.
    pub fn work(&mut self, clock: Clock, is_calm: bool) -> bool {
        let frame = Frame { clock, now: clock(), is_calm };
        self.move_on(&frame);
        self.solve(&frame);
        let is_redrawn = self.draft();

        let deadline = (frame.now + IDLE_SLICE).max(clock() + LEAST_SLICE);
        let has_time = || clock() < deadline;
        let mut budget = Budget::lasting(&has_time);
        if !is_redrawn && !self.is_fitting() {
            self.fit.drawing.refine(&mut budget);
            self.ghost.drawing.refine(&mut budget);
        }
        self.work_on_panels(&frame, &mut budget);
        self.find_hovered();
        self.supervise(&frame);
        self.plotted = self.plot(&self.subject());
        !self.is_settled()
            || self.panels.activity() != Activity::Idle
            || self.resampling().is_some()
            || self.sweep.is_some()
    }

    fn move_on(&mut self, frame: &Frame) {
        let arrived = self.document.scene();
        self.journey = self.journey.take().and_then(|journey| journey.moved_on(arrived, frame));
        // On a large scene a sweep waits for each fit, or none would be seen.
        if !self.is_fitting()
            && let Some(sweep) = &mut self.sweep
        {
            match sweep.next_edit(self.document.scene(), frame.now) {
                Some(edit) => self.attempt(Change::Edit(edit)),
                None => self.attempt(Change::Commit),
            }
        }
    }

    fn is_moving(&self) -> bool {
        self.document.is_in_gesture() || self.journey.is_some()
    }

    fn solve(&mut self, frame: &Frame) {
        let scene = self.scene().clone();
        self.fit.follow(&scene, self.is_moving());
        let has_time = || (frame.clock)() - frame.now < FIT_SLICE;
        let Some(solution) = self.fit.solve(frame.clock, &mut Budget::lasting(&has_time)) else {
            return;
        };
        if let Some(before) = self.news.pruned.take() {
            let verdict = Message::news(homework::after_pruning(&before, &solution));
            self.chrome.set(Setting::Message(Some(verdict)));
        }
        self.news.fitted = Some(solution);
    }

    /// Tells whether there was anything new to draw.
    fn draft(&mut self) -> bool {
        let pinned = self.document.pinned().cloned();
        if self.ghost.solution() != pinned.as_ref() {
            self.ghost = Fit::of(pinned.clone());
        }
        let scene = self.scene().clone();
        let viewport = self.viewport();
        let shown = self.shown_solution().cloned();
        let mut is_redrawn = false;
        for (fit, solution) in [(&mut self.fit, shown), (&mut self.ghost, pinned)] {
            is_redrawn |=
                fit.drawing.follow(solution.as_ref(), &scene, viewport, Drawing::DRAFT_WORK);
        }
        is_redrawn
    }

    fn work_on_panels(&mut self, frame: &Frame, budget: &mut Budget) {
        let Some(solution) = self.solution().cloned() else {
            self.panels = Default::default();
            self.resamples = None;
            return;
        };
        let scene = self.scene().clone();
        let input = Input {
            scene: &scene,
            solution: &solution,
            viewport: self.viewport(),
            selected: self.document.selected(),
            pointer: None,
            is_in_gesture: self.is_moving(),
            frame,
        };
        let of_lesson = self.course.as_ref().map_or(&[][..], Course::measures);
        self.panels.follow(&scene, &[of_lesson, &self.wanted].concat());
        let pointer = self.pointer_on_panel();
        if scene.view.overlays.contains(&Overlay::Resamples) {
            self.resamples.get_or_insert_default();
        } else {
            self.resamples = None;
        }
        self.panels.work(input, pointer, budget);
        if let Some(resamples) = &mut self.resamples {
            resamples.work(&input, budget);
        }
    }

    pub(super) fn is_fitting(&self) -> bool {
        self.fit.is_behind(self.scene())
    }

    /// Whether no gesture or fit is under way.
    pub fn is_still(&self) -> bool {
        !self.is_moving() && !self.is_fitting()
    }

    /// Whether the fit is solved and drawn. The panels' long jobs may still be running.
    pub fn is_settled(&self) -> bool {
        self.journey.is_none()
            && !self.course.as_ref().is_some_and(Course::is_showing)
            && self.activity().is_none()
            && self.ghost.drawing.progress().is_none()
            && self.panels.activity() != Activity::Behind
    }

    /// What keeps the picture from being final, and how far along that is.
    pub fn activity(&self) -> Option<(&'static str, f64)> {
        if self.is_fitting() {
            return Some(("Solving", self.fit.progress()));
        }
        Some(("Refining the picture", self.fit.drawing.progress()?))
    }

    pub fn take_news(&mut self) -> News {
        let later = News { pruned: self.news.pruned.take(), ..News::default() };
        std::mem::replace(&mut self.news, later)
    }
}
