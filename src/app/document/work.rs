//! What a step of history holds.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::figure::Solution;
use crate::formats::attributes;
use crate::scene::{DataView, Limits, Point, Scene};
use crate::svm::Error;

/// A number that nothing else has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Serial(pub u32);

impl Serial {
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, PartialEq)]
pub struct Work {
    /// Its limits are those in force, which `mend` derives.
    pub scene: Scene,
    /// The instructor's limits.
    pub given: Limits,
    /// Those that came with a scene that the user opened.
    pub brought: Limits,
    /// The slide that was last shown or saved.
    pub slide: Option<usize>,
    /// An earlier fit, shown as a ghost.
    pub pinned: Option<Rc<Solution>>,
    /// Changes when the user turns to other data, which are stored apart.
    pub piece: Serial,
    /// Changes when the points' ids begin again.
    pub numbering: Serial,
}

impl Work {
    /// The scene's limits are the instructor's.
    pub fn new(scene: Scene) -> Self {
        Self {
            given: scene.limits.clone(),
            brought: Limits::default(),
            scene,
            slide: None,
            pinned: None,
            piece: Serial::new(),
            numbering: Serial::new(),
        }
    }

    /// Lets go of what belonged to the points that have just been replaced.
    pub fn forget_points(&mut self) {
        self.pinned = None;
        self.numbering = Serial::new();
    }

    /// Whether there are points of the user's own that showing a slide would leave nowhere.
    pub fn has_points_in_no_slide(&self) -> bool {
        let scene = &self.scene;
        // Ids are left out, since they begin again when a scene is read.
        let facts = |point: &Point| (point.at, point.class, point.is_test);
        let holds_them =
            |slide: &Scene| slide.points.iter().map(facts).eq(scene.points.iter().map(facts));
        !scene.points.is_empty()
            && !scene.has_preset_points()
            && !scene.slides.iter().any(holds_them)
    }

    /// Fails, and changes nothing, if the value is bad.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let mut scene = Scene { limits: self.given.clone(), ..self.scene.clone() };
        attributes::apply(&mut scene, name, value)?;
        self.given = scene.limits.clone();
        self.scene = scene;
        self.mend();
        Ok(())
    }

    /// Makes what is derived follow, and drops what no longer applies.
    pub fn mend(&mut self) {
        let scene = &mut self.scene;
        scene.limits = self.given.and(&self.brought);
        if let Some(index) = self.slide {
            scene.limits = scene.limits.and(&scene.slides[index].limits);
        }
        scene.forget_lost_machine();
        self.pinned
            .take_if(|pinned| pinned.params.task.regresses() != scene.params.task.regresses());
    }

    /// The work that a step `from` one state `to` another makes of this one. The user may have
    /// looked around since, and keeps each part of the view that the step itself left alone.
    pub fn stepped(&self, from: &Self, to: &Self) -> Self {
        let mut work = to.clone();
        work.scene.view = kept([self, from, to], |work| &work.scene.view);
        if from.numbering == to.numbering {
            let states = [self, from, to];
            work.pinned = kept(states, |work| &work.pinned);
            work.scene.data_view = DataView {
                window: kept(states, |work| &work.scene.data_view.window),
                threshold: kept(states, |work| &work.scene.data_view.threshold),
                machine: kept(states, |work| &work.scene.data_view.machine),
                probe: kept(states, |work| &work.scene.data_view.probe),
                line: to.scene.data_view.line,
            };
        }
        work.mend();
        work
    }
}

fn kept<T: Clone + PartialEq>(states: [&Work; 3], part: impl Fn(&Work) -> &T) -> T {
    let [present, from, to] = states.map(part);
    if from == to { present.clone() } else { to.clone() }
}
