//! A separator that the student draws.

use glam::DVec2;

use super::Window;
use crate::svm::{Error, require};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnLine {
    pub handles: [DVec2; 2],
    /// The length of w, which is negative if w points to the right of the way from the first
    /// handle to the second. `None` leaves it to the lab, which takes the best.
    pub scale: Option<f64>,
    /// Until then, the lab hides its own fit.
    pub is_revealed: bool,
}

impl OwnLine {
    pub fn through(handles: [DVec2; 2]) -> Self {
        Self { handles, scale: None, is_revealed: false }
    }

    /// The unit vector that a positive scale multiplies.
    pub fn normal(&self) -> Option<DVec2> {
        (self.handles[1] - self.handles[0]).perp().try_normalize()
    }

    /// This line moved to w·x + b = 0, with its handles as near the window's middle as that goes.
    pub fn with_equation(self, w: DVec2, b: f64, window: Window) -> Result<Self, Error> {
        let length = w.length();
        require(length.is_normal() && b.is_finite(), || {
            "w and b must be finite, and w cannot be (0, 0)".into()
        })?;
        let normal = w / length;
        let middle = window.centre() - normal * (w.dot(window.centre()) + b) / length;
        let along = -normal.perp();
        let reach = along * 0.3 * (window.size() / along.abs()).min_element();
        Ok(Self { handles: [middle - reach, middle + reach], scale: Some(length), ..self })
    }
}
