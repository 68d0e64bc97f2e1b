//! Chooses how finely to paint a solid. Without a graphics card WebGL costs by the pixel, so a
//! moving solid gets fewer while frames are late, and one at rest gets enough to be smooth.

/// A longer time between two frames means that one was missed.
const LATE: f64 = 22.0;
/// The shares of the screen's own resolution that a moving solid may have.
const SHARES: [f64; 5] = [1.0, 0.75, 0.55, 0.4, 0.3];
/// A solid at rest has at least this many pixels to each of the page's.
const RESTING_SCALE: f64 = 2.0;

#[derive(Default)]
pub struct Pace {
    changed_at: Option<f64>,
    /// An index into [`SHARES`], which is kept from one movement to the next.
    coarseness: usize,
    /// Rises with each late frame, and falls with each punctual one.
    lateness: i32,
    is_rough: bool,
}

impl Pace {
    /// A solid that has not changed for this many milliseconds is at rest.
    pub const STILLNESS: f64 = 180.0;

    /// The scale at which to paint a solid that has just changed.
    pub fn changed(&mut self, now: f64, scale: f64) -> f64 {
        let gap = self.changed_at.replace(now).map_or(f64::INFINITY, |before| now - before);
        self.is_rough = true;
        // One change is no movement yet.
        if gap >= Self::STILLNESS {
            return scale;
        }
        self.lateness += if gap > LATE { 20 } else { -1 };
        if self.lateness >= 50 {
            self.coarseness = (self.coarseness + 1).min(SHARES.len() - 1);
            self.lateness = 0;
        } else if self.lateness <= -120 {
            self.coarseness = self.coarseness.saturating_sub(1);
            self.lateness = 0;
        }
        scale * SHARES[self.coarseness]
    }

    /// The scale at which to paint an unchanged solid again, once it has come to rest.
    pub fn unchanged(&mut self, now: f64, scale: f64) -> Option<f64> {
        let is_due =
            self.is_rough && self.changed_at.is_some_and(|then| now - then >= Self::STILLNESS);
        self.is_rough &= !is_due;
        is_due.then(|| scale.max(RESTING_SCALE))
    }

    pub fn is_rough(&self) -> bool {
        self.is_rough
    }
}
