//! What moves by itself: the way to another scene, and a slider's sweep.

use super::Frame;
use super::sliders::Quantity;
use crate::scene::{Edit, Look, Scene};

const GLIDE_MILLISECONDS: f64 = 1000.0;
/// How long a sweep takes from one end of its slider to the other.
const SWEEP_MILLISECONDS: f64 = 9000.0;
/// A longer pause between frames is a stall, and no time in which things should have moved.
const LONGEST_FRAME: f64 = 100.0;

/// A smooth movement, which begins with the first frame that sees it.
#[derive(Clone, Copy, Default)]
pub struct Glide {
    start: Option<f64>,
}

impl Glide {
    /// How far it has come, from 0 to 1. `None` once it has ended.
    pub fn share(&mut self, frame: &Frame) -> Option<f64> {
        let share = (frame.now - *self.start.get_or_insert(frame.now)) / GLIDE_MILLISECONDS;
        (share < 1.0 && !frame.is_calm).then_some(share * share * (3.0 - 2.0 * share))
    }
}

/// Tells the time between frames.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    last: Option<f64>,
}

impl Stopwatch {
    pub fn lap(&mut self, now: f64) -> f64 {
        (now - self.last.replace(now).unwrap_or(now)).min(LONGEST_FRAME)
    }
}

/// The document has arrived already. A journey is only what is shown meanwhile.
pub struct Journey {
    from: Scene,
    glide: Glide,
    shown: Scene,
}

impl Journey {
    pub fn new(from: &Scene, to: &Scene) -> Self {
        Self { from: from.clone(), glide: Glide::default(), shown: from.blended(to, 0.0) }
    }

    pub fn scene(&self) -> &Scene {
        &self.shown
    }

    /// The user may look around on the way, and that takes effect at once.
    pub fn look(&mut self, look: &Look) {
        for scene in [&mut self.from, &mut self.shown] {
            // The document has accepted it.
            let _ = scene.look(look.clone());
        }
    }

    /// `None` on arrival.
    pub fn moved_on(mut self, to: &Scene, frame: &Frame) -> Option<Self> {
        self.shown = self.from.blended(to, self.glide.share(frame)?);
        (self.from != *to).then_some(self)
    }
}

pub struct Sweep {
    quantity: Quantity,
    /// From 0 to 1 along the slider, and on to 2 on the way back.
    phase: f64,
    stopwatch: Stopwatch,
}

impl Sweep {
    pub fn new(quantity: Quantity, scene: &Scene) -> Self {
        let track = quantity.track(scene);
        let phase = (quantity.position(scene) - track.min) / (track.max - track.min);
        Self { quantity, phase, stopwatch: Stopwatch::default() }
    }

    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// `None` if the slider is gone.
    pub fn next_edit(&mut self, scene: &Scene, now: f64) -> Option<Edit> {
        self.quantity.value(scene)?;
        self.phase = (self.phase + self.stopwatch.lap(now) / SWEEP_MILLISECONDS) % 2.0;
        let share = 1.0 - (1.0 - self.phase).abs();
        let track = self.quantity.track(scene);
        // The last position of C is ∞, which a sweep stops short of.
        self.quantity.slid_to(scene, track.min + share * (track.max.floor() - track.min)).ok()
    }
}
