//! Seeded numbers. A link can name a preset by its seed, so these must never change: they use
//! only PCG's raw output, and libm, which gives the same digits on every platform.

use rand::Rng;
use rand_pcg::Pcg32;

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(Pcg32::new(seed.into(), 0))
    }

    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.uniform() * limit as f64) as usize
    }

    /// Two independent standard normal numbers, by the Box–Muller transform.
    pub fn normal(&mut self) -> glam::DVec2 {
        let radius = libm::sqrt(-2.0 * libm::log(self.uniform()));
        radius * direction(self.uniform())
    }
}

/// The unit vector at this fraction of a full turn.
pub fn direction(turns: f64) -> glam::DVec2 {
    let (sin, cos) = libm::sincos(std::f64::consts::TAU * turns);
    glam::DVec2::new(cos, sin)
}
