//! Undo and redo, by whole gestures.

use std::collections::VecDeque;

use super::work::Work;

/// The oldest steps are forgotten once the steps hold this many points between them (32 MB).
const MOST_STORED_POINTS: usize = 1_000_000;
/// What a step costs beyond its points, in points.
const STEP_SIZE: usize = 50;

/// Taking it leads `from` one state `to` the other.
#[derive(Clone, PartialEq)]
struct Step {
    from: Work,
    to: Work,
}

impl Step {
    /// Gives the step that leads back.
    fn take(self, work: &mut Work) -> Self {
        let next = work.stepped(&self.from, &self.to);
        Self { from: next.clone(), to: std::mem::replace(work, next) }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct History {
    past: VecDeque<Step>,
    future: VecDeque<Step>,
    /// The work as it was before the gesture in progress.
    open: Option<Work>,
}

impl History {
    /// Begins a gesture, unless one is in progress.
    pub fn open(&mut self, before: Work) {
        self.open.get_or_insert(before);
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the gesture, and tells whether it changed anything.
    pub fn commit(&mut self, work: &Work) -> bool {
        let Some(before) = self.open.take().filter(|before| before != work) else { return false };
        self.future.clear();
        self.past.push_back(Step { from: work.clone(), to: before });
        let size = |step: &Step| step.to.scene.points.len() + STEP_SIZE;
        let mut stored: usize = self.past.iter().map(size).sum();
        while stored > MOST_STORED_POINTS {
            stored -= self.past.pop_front().map_or(0, |oldest| size(&oldest));
        }
        true
    }

    /// Takes back the gesture in progress.
    pub fn cancel(&mut self, work: &mut Work) {
        if let Some(before) = self.open.take() {
            *work = before;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Tells whether there was a step.
    pub fn undo(&mut self, work: &mut Work) -> bool {
        let Some(step) = self.past.pop_back() else { return false };
        self.future.push_back(step.take(work));
        true
    }

    pub fn redo(&mut self, work: &mut Work) -> bool {
        let Some(step) = self.future.pop_back() else { return false };
        self.past.push_back(step.take(work));
        true
    }

    /// Changes every state as if it had always been so. A step that this empties is dropped.
    pub fn rewrite(&mut self, change: impl Fn(&mut Work)) {
        for steps in [&mut self.past, &mut self.future] {
            for step in steps.iter_mut() {
                change(&mut step.from);
                change(&mut step.to);
            }
            steps.retain(|step| step.from != step.to);
        }
        if let Some(before) = &mut self.open {
            change(before);
        }
    }
}
