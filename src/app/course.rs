//! A lesson in progress.

use std::rc::Rc;

use super::panels::Activity;
use super::{App, Change, Document, Event, Frame, Setting};
use crate::figure::measure::{Measure, Start};
use crate::lessons::{Action, Lesson, Step};
use crate::svm::Error;

#[derive(Clone, Debug)]
pub enum Move {
    /// Begins a lesson at a step, counted from 0.
    Begin(Rc<Lesson>, usize),
    Go(usize),
    Guess(usize),
    Hint,
    ShowMe,
    /// Leaves from the last step, which completes the lesson.
    Finish,
    Leave,
}

/// One visit to a step.
#[derive(Default)]
struct Attempt {
    is_met: bool,
    /// Whether the card says so. That waits for the pointer, since it can move the plot.
    is_told: bool,
    guess: Option<usize>,
    shows_hint: bool,
    /// Whether the lesson has been played to its end.
    is_finished: bool,
    /// What "show me" has yet to do, last first.
    pending: Vec<Action>,
    /// Whether it has just done something, which the next frame must take in.
    has_acted: bool,
}

pub struct Course {
    lesson: Rc<Lesson>,
    index: usize,
    /// Whether each step's goal has been met at some time.
    met: Vec<bool>,
    attempt: Attempt,
    start: Start,
    measures: Vec<Measure>,
    interrupted: Document,
}

/// What the host page hears when a lesson is finished.
#[derive(serde::Serialize)]
pub struct Completion {
    pub id: String,
    pub steps: usize,
    pub met: usize,
}

impl Course {
    pub fn lesson(&self) -> &Rc<Lesson> {
        &self.lesson
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn has_met(&self, index: usize) -> bool {
        self.met.get(index) == Some(&true)
    }

    pub fn completion(&self) -> Completion {
        let met = self.met.iter().filter(|&&is_met| is_met).count();
        Completion { id: self.lesson.id.clone(), steps: self.met.len(), met }
    }

    pub fn is_met(&self) -> bool {
        self.attempt.is_met
    }

    pub fn is_told(&self) -> bool {
        self.attempt.is_told
    }

    pub fn guess(&self) -> Option<usize> {
        self.attempt.guess
    }

    pub fn shows_hint(&self) -> bool {
        self.attempt.shows_hint
    }

    pub fn is_finished(&self) -> bool {
        self.attempt.is_finished
    }

    /// Whether the task is still held back for a prediction.
    pub fn awaits_guess(&self) -> bool {
        self.step().predict.is_some() && self.attempt.guess.is_none()
    }

    pub(super) fn is_showing(&self) -> bool {
        self.attempt.has_acted || !self.attempt.pending.is_empty()
    }

    pub(super) fn start(&self) -> &Start {
        &self.start
    }

    /// Those that the step shows or asks for.
    pub(super) fn measures(&self) -> &[Measure] {
        &self.measures
    }

    /// The user's own work.
    pub(super) fn interrupted(&self) -> &Document {
        &self.interrupted
    }

    pub(super) fn change_interrupted(&mut self, change: Change) -> Result<(), Error> {
        self.interrupted.change(change)
    }
}

impl App {
    pub(super) fn study(&mut self, next: Move) -> Result<(), Error> {
        self.change(Change::Commit)?;
        match (next, &mut self.course) {
            (Move::Begin(lesson, index), _) => {
                let met = vec![false; lesson.steps.len()];
                self.open_step(lesson, index, met)?;
                self.chrome.set(Setting::Dialog(None));
            }
            (_, None) => {}
            (Move::Go(index), Some(Course { lesson, met, .. })) => {
                let lesson = lesson.clone();
                let met = met.clone();
                self.open_step(lesson, index, met)?;
            }
            (Move::Guess(option), Some(course)) => drop(course.attempt.guess.get_or_insert(option)),
            (Move::Hint, Some(course)) => course.attempt.shows_hint = true,
            (Move::ShowMe, Some(course)) => {
                let solved = course.step().solved()?;
                course.attempt.pending = course.step().show_me.iter().rev().cloned().collect();
                self.glide(Change::Become(Box::new(solved)))?;
            }
            (Move::Finish, Some(course)) => {
                course.attempt.is_finished = true;
                self.news.completed = Some(course.completion());
            }
            (Move::Leave, Some(_)) => self.leave_lesson(),
        }
        Ok(())
    }

    fn open_step(&mut self, lesson: Rc<Lesson>, index: usize, met: Vec<bool>) -> Result<(), Error> {
        let index = index.min(lesson.steps.len() - 1);
        let step = &lesson.steps[index];
        let scene = step.scene()?;
        let last = self.start_over(Document::new(scene.clone()));
        self.course = Some(Course {
            index,
            met,
            attempt: Attempt::default(),
            start: Start { scene, solution: None },
            measures: step.measures(),
            interrupted: self.course.take().map_or(last, |course| course.interrupted),
            lesson,
        });
        self.news.place = true;
        Ok(())
    }

    pub(super) fn leave_lesson(&mut self) {
        if let Some(course) = self.course.take() {
            self.start_over(course.interrupted);
            self.news.place = true;
        }
    }

    /// Carries on with "show me", and checks the goal.
    pub(super) fn supervise(&mut self, frame: &Frame) {
        let activity = self.panels.activity();
        if self.is_fitting() || activity == Activity::Behind {
            return;
        }
        let Some(course) = &mut self.course else { return };
        if course.start.solution.is_none() {
            course.start.solution = self.fit.solution().cloned();
        }
        if self.journey.is_some() {
            return;
        }
        let attempt = &mut course.attempt;
        let can_act =
            |action: &mut Action| activity != Activity::Toiling || !action.needs_whole_job();
        let action = attempt.pending.pop_if(can_act);
        attempt.has_acted = action.is_some();
        match action {
            Some(action) => self.perform(&action, frame.is_calm),
            None => self.check_goal(),
        }
    }

    fn check_goal(&mut self) {
        let Some(course) = &self.course else { return };
        let mut goal = course.step().goal.iter();
        let is_met = course.is_met()
            || (!course.awaits_guess()
                && goal.all(|condition| condition.holds(self.measure(condition.reading()))));
        let is_at_rest = !self.hand.is_down() && !self.document.is_in_gesture();
        if is_met && let Some(course) = &mut self.course {
            course.met[course.index] = true;
            course.attempt.is_met = true;
            course.attempt.is_told |= is_at_rest;
        }
    }

    fn perform(&mut self, action: &Action, is_calm: bool) {
        match action {
            Action::Select(id) => self.attempt(Change::Select(Some(*id))),
            Action::Prune(_) => self.update(Event::Prune),
            _ => {
                let scene = self.document.scene();
                let change =
                    self.panels.all_mut().find_map(|panel| panel.perform(action, scene, is_calm));
                if let Some(change) = change {
                    self.update(Event::Step(change));
                }
            }
        }
    }
}
