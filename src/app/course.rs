//! A lesson in progress.

use std::rc::Rc;

use super::panels::steps::Command;
use super::{App, Event};
use crate::figure::Solution;
use crate::figure::charts::tune::value;
use crate::lessons::{Action, Lesson, Step};
use crate::scene::{Edit, History, Scene};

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

pub struct Course {
    pub lesson: Rc<Lesson>,
    pub index: usize,
    /// Whether each step's goal has been met at some time.
    pub met: Vec<bool>,
    /// Whether this visit has met it.
    pub is_met: bool,
    /// Whether the card says so. That waits for the pointer, since it can move the plot.
    pub is_told: bool,
    pub guess: Option<usize>,
    pub shows_hint: bool,
    /// Whether it has been played to its end.
    pub is_finished: bool,
    /// The step's scene, and its fit.
    pub(super) start: Scene,
    pub(super) first_fit: Option<Rc<Solution>>,
    /// What "show me" has yet to do, last first.
    pending: Vec<Action>,
    /// The work that the lesson interrupted.
    before: (Scene, History),
}

impl Course {
    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// Whether the task is still held back for a prediction.
    pub fn awaits_guess(&self) -> bool {
        self.step().predict.is_some() && self.guess.is_none()
    }

    pub fn is_showing(&self) -> bool {
        !self.pending.is_empty()
    }
}

/// What the host page hears when a lesson is finished.
pub struct Completion {
    pub id: String,
    pub steps: usize,
    pub met: usize,
}

impl App {
    /// The user's own scene, which during a lesson is not the one on show.
    pub fn own_scene(&self) -> &Scene {
        self.course.as_ref().map_or(&self.scene, |course| &course.before.0)
    }

    pub(super) fn study(&mut self, next: Move) {
        self.commit();
        if let Move::Begin(lesson, index) = next {
            let before = self.course.take().map_or_else(
                || (self.scene.clone(), std::mem::take(&mut self.history)),
                |course| course.before,
            );
            let (met, start) = (vec![false; lesson.steps.len()], self.scene.clone());
            self.course = Some(Course {
                lesson,
                index: 0,
                met,
                is_met: false,
                is_told: false,
                guess: None,
                shows_hint: false,
                is_finished: false,
                start,
                first_fit: None,
                pending: Vec::new(),
                before,
            });
            self.dialog = None;
            return self.study(Move::Go(index));
        }
        let Some(mut course) = self.course.take() else { return };
        match next {
            Move::Begin(..) => {}
            Move::Go(index) => {
                course.index = index.min(course.met.len() - 1);
                course.start = course.step().scene().expect("the lesson was checked");
                (
                    course.is_met,
                    course.guess,
                    course.shows_hint,
                    course.is_finished,
                    course.first_fit,
                ) = (false, None, false, false, None);
                course.is_told = false;
                course.pending.clear();
                self.start_over(course.start.clone());
                self.news.place = true;
            }
            Move::Guess(option) => course.guess = course.guess.or(Some(option)),
            Move::Hint => course.shows_hint = true,
            Move::ShowMe => {
                self.travel_to(course.step().solved().expect("the lesson was checked"));
                course.pending = course.step().show_me.iter().rev().cloned().collect();
            }
            Move::Finish => {
                course.is_finished = true;
                self.news.completed = Some(Completion {
                    id: course.lesson.id.clone(),
                    steps: course.met.len(),
                    met: course.met.iter().filter(|&&is_met| is_met).count(),
                });
            }
            Move::Leave => {
                let (scene, history) = course.before;
                self.start_over(scene);
                (self.history, self.news.place) = (history, true);
                return;
            }
        }
        self.course = Some(course);
    }

    /// Carries on with "show me", and checks the goal.
    pub(super) fn supervise(&mut self) {
        let is_ready = !self.fitting.is_busy(&self.scene) && !self.panels.is_behind();
        let Some(course) = self.course.as_mut().filter(|_| is_ready) else { return };
        if course.first_fit.is_none() {
            course.first_fit = self.fitting.solution.clone();
        }
        if self.journey.is_some() {
            return;
        }
        let is_mapping =
            self.panels.tune.as_ref().is_some_and(|tuning| tuning.progress().is_some());
        if let Some(action) =
            course.pending.pop_if(|action| !(is_mapping && matches!(action, Action::Best(_))))
        {
            self.perform(action);
            self.has_acted = true;
            return;
        }
        let holds = |course: &Course| {
            course
                .step()
                .goal
                .iter()
                .all(|condition| condition.holds(self.read(condition.reading())))
        };
        let is_met = self
            .course
            .as_ref()
            .is_some_and(|course| course.is_met || (!course.awaits_guess() && holds(course)));
        if let Some(course) = self.course.as_mut().filter(|_| is_met) {
            (course.is_met, course.met[course.index]) = (true, true);
            course.is_told |= self.gesture.is_none() && !self.history.is_in_gesture();
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Select(id) => self.update(Event::Select(Some(id))),
            Action::Cell(pair) => self.link(pair),
            Action::Prune(_) => self.update(Event::Prune),
            Action::Smo(step) => self.update(Event::Steps(if self.is_calm {
                Command::Go(step)
            } else {
                Command::PlayTo(step)
            })),
            Action::Best(_) => {
                let mut params = self.scene.params.clone();
                let Some(([c, gamma], _)) =
                    self.panels.tune.as_ref().and_then(|tuning| tuning.map.best())
                else {
                    return;
                };
                (params.c, params.shape.gamma) = (
                    value(0, c),
                    if params.uses("gamma") { value(1, gamma) } else { params.shape.gamma },
                );
                self.update(Event::Edit(Edit::Params(params)));
            }
            _ => {}
        }
    }
}
