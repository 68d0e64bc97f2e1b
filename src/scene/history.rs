//! Undo and redo, by whole gestures.

use std::collections::VecDeque;

use super::{Edit, Scene, View};
use crate::svm::Error;

/// The oldest steps are forgotten once the steps hold this many points between them (32 MB).
const MOST_STORED_POINTS: usize = 1_000_000;
/// What a step costs beyond its points, in points.
const STEP_SIZE: usize = 20;

struct Step {
    scene: Scene,
    scope: Scope,
}

/// How much of the view a step changed itself, and so takes back. The rest stays put.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Nothing,
    /// What depends on where the points are.
    Window,
    Whole,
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
        let scope = match edit {
            Edit::Replace(_) => Scope::Whole,
            Edit::Preset(_) => Scope::Window,
            _ => Scope::Nothing,
        };
        scene.apply(edit)?;
        let step = self.open.get_or_insert(Step { scene: before, scope });
        step.scope = step.scope.max(scope);
        Ok(())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the gesture, and tells whether it changed anything.
    pub fn commit(&mut self, scene: &Scene) -> bool {
        let Some(mut step) = self.open.take() else { return false };
        step.take_view_from(scene);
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
    fn take_view_from(&mut self, present: &Scene) {
        let (View { window, machine, line, .. }, present) =
            (self.scene.view.clone(), present.view.clone());
        match self.scope {
            Scope::Nothing => self.scene.view = present,
            Scope::Window => self.scene.view = View { window, machine, line, ..present },
            Scope::Whole => {}
        }
    }

    /// Makes this step's scene the present one, and gives the step that leads back.
    fn swap(mut self, scene: &mut Scene) -> Self {
        self.take_view_from(scene);
        std::mem::swap(&mut self.scene, scene);
        self
    }
}
