//! Undo and redo, by whole gestures.

use std::collections::VecDeque;

use super::{Edit, Scene};
use crate::svm::Error;

/// The oldest steps are forgotten once the steps hold this many points between them (32 MB).
const MOST_STORED_POINTS: usize = 1_000_000;
/// What a step costs beyond its points, in points.
const STEP_SIZE: usize = 20;

struct Step {
    scene: Scene,
    /// Whether the step itself changed the view, as loading does. Otherwise the view stays put.
    restores_view: bool,
}

#[derive(Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The scene as it was before the gesture in progress.
    open: Option<Step>,
}

impl History {
    /// Applies an edit as part of the gesture in progress.
    pub fn apply(&mut self, scene: &mut Scene, edit: Edit) -> Result<(), Error> {
        let before = scene.clone();
        scene.apply(edit)?;
        let changes_view = scene.view != before.view;
        self.open.get_or_insert(Step { scene: before, restores_view: false }).restores_view |=
            changes_view;
        Ok(())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the gesture, and tells whether it changed anything.
    pub fn commit(&mut self, scene: &Scene) -> bool {
        let Some(mut step) = self.open.take() else { return false };
        if !step.restores_view {
            step.scene.view = scene.view.clone();
        }
        if step.scene == *scene {
            return false;
        }
        self.future.clear();
        self.past.push_back(step);
        let mut stored = 0;
        let fits = |step: &&Step| {
            stored += step.scene.points.len() + STEP_SIZE;
            stored <= MOST_STORED_POINTS
        };
        let kept = self.past.iter().rev().take_while(fits).count();
        self.past.drain(..self.past.len() - kept);
        true
    }

    /// Takes back the gesture in progress.
    pub fn cancel(&mut self, scene: &mut Scene) {
        if let Some(step) = self.open.take() {
            step.swap(scene);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, scene: &mut Scene) -> bool {
        self.past.pop_back().map(|step| self.future.push(step.swap(scene))).is_some()
    }

    pub fn redo(&mut self, scene: &mut Scene) -> bool {
        self.future.pop().map(|step| self.past.push_back(step.swap(scene))).is_some()
    }
}

impl Step {
    /// Makes this step's scene the present one, and gives the step that leads back.
    fn swap(mut self, scene: &mut Scene) -> Self {
        if !self.restores_view {
            self.scene.view = scene.view.clone();
        }
        std::mem::swap(&mut self.scene, scene);
        self
    }
}
