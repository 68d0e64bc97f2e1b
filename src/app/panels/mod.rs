//! The panels' state and jobs. A closed panel has neither.

pub mod gram;
pub mod lift;
pub mod resamples;
pub mod steps;
pub mod table;
pub mod test;
pub mod tune;

use std::rc::Rc;

use crate::figure::{Solution, Viewport};
use crate::scene::{Id, Lift, Overlay, Panel, Scene};
use crate::svm::{Budget, Task};

/// What a panel's job may look at.
pub struct Input<'a> {
    pub scene: &'a Scene,
    pub solution: &'a Rc<Solution>,
    pub viewport: Viewport,
    pub selected: Option<Id>,
    pub is_in_gesture: bool,
    pub is_calm: bool,
    pub now: f64,
}

/// Tells a job when what it was made from has changed.
pub struct Watch<T>(Option<(Rc<Solution>, T)>);

impl<T> Default for Watch<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Watch<T> {
    pub fn is_new(&mut self, solution: &Rc<Solution>, more: T) -> bool {
        let is_new =
            self.0.as_ref().is_none_or(|(seen, old)| !Rc::ptr_eq(seen, solution) || *old != more);
        self.0 = Some((solution.clone(), more));
        is_new
    }
}

/// Why a panel has nothing to show for this task or kernel.
pub fn excuse(panel: Panel, scene: &Scene) -> Option<&'static str> {
    let params = &scene.params;
    Some(match panel {
        Panel::Lift if params.task.regresses() => {
            "In regression the plot already shows f(x) as a height, so there is nothing to lift."
        }
        Panel::Steps if params.task != Task::Svc => {
            "These steps are those of C-SVC. The other tasks have other constraints on α."
        }
        Panel::Steps if params.c.is_infinite() => {
            "With a hard margin, α has no upper bound and so no box. Choose a finite C."
        }
        Panel::Tune if params.task == Task::OneClass => {
            "One-class has no labels, so there is no error to cross-validate."
        }
        Panel::Tune if !params.task.uses_c() => {
            "This map is over C, which ν-SVC does not have. Choose C-SVC."
        }
        _ => return None,
    })
}

#[derive(Default)]
pub struct Panels {
    pub lift: Option<lift::Lifting>,
    pub table: Option<table::Listing>,
    pub gram: Option<gram::Gram>,
    pub steps: Option<steps::Stepping>,
    pub test: Option<test::Testing>,
    pub resamples: Option<resamples::Resampling>,
    pub tune: Option<tune::Tuning>,
}

/// The job in `slot`, which is made if it is wanted and dropped if it is not.
fn kept<T: Default>(slot: &mut Option<T>, is_wanted: bool) -> Option<&mut T> {
    slot.take_if(|_| !is_wanted);
    is_wanted.then(|| slot.get_or_insert_default())
}

impl Panels {
    /// The jobs that the same frame needs come first. Without `input`, there is no fit to show.
    pub fn work(&mut self, input: Option<&Input>, budget: &mut Budget) {
        let Some(input @ Input { scene, .. }) = input else { return *self = Self::default() };
        let is_open = |panel| scene.view.shows(panel) && excuse(panel, scene).is_none();
        kept(&mut self.table, is_open(Panel::Table)).into_iter().for_each(|job| job.work(input));
        kept(&mut self.gram, is_open(Panel::Gram)).into_iter().for_each(|job| job.work(input));
        kept(&mut self.lift, is_open(Panel::Lift) && scene.view.lift != Lift::Surface)
            .into_iter()
            .for_each(|job| job.work(input, budget));
        kept(&mut self.test, is_open(Panel::Test))
            .into_iter()
            .for_each(|job| job.work(input, budget));
        kept(&mut self.steps, is_open(Panel::Steps))
            .into_iter()
            .for_each(|job| job.work(input, budget));
        kept(&mut self.resamples, scene.view.overlays.contains(&Overlay::Resamples))
            .into_iter()
            .for_each(|job| job.work(input, budget));
        kept(&mut self.tune, is_open(Panel::Tune))
            .into_iter()
            .for_each(|job| job.work(input, budget));
    }

    /// Whether a panel has yet to catch up with the fit.
    pub fn is_behind(&self) -> bool {
        self.lift.as_ref().is_some_and(lift::Lifting::is_busy)
            || self.test.as_ref().is_some_and(test::Testing::is_busy)
    }

    /// Whether one of the long jobs is running, which nobody waits for.
    pub fn is_toiling(&self) -> bool {
        self.steps.as_ref().is_some_and(steps::Stepping::is_busy)
            || self.resamples.as_ref().is_some_and(|job| job.progress().is_some())
            || self.tune.as_ref().is_some_and(|job| job.progress().is_some())
    }
}
