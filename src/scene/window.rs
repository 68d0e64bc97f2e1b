//! The part of the plane that must be in view.

use glam::DVec2;

use super::MAX_COORDINATE;
use crate::svm::{Error, require};

/// Narrower than this, relative to its distance from the origin, f64 has too few places to show.
const NARROWEST: f64 = 1e-9;
const SMALLEST_SIZE: f64 = 1e-15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub min: DVec2,
    pub max: DVec2,
}

impl Default for Window {
    fn default() -> Self {
        Self { min: DVec2::splat(-3.0), max: DVec2::splat(3.0) }
    }
}

impl Window {
    pub fn centred(centre: DVec2, size: DVec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// Holds the points with a margin.
    pub fn around(points: impl Iterator<Item = DVec2>, same_scale: bool) -> Self {
        let tight = points
            .map(|at| Self { min: at, max: at })
            .reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) });
        let Some(tight) = tight else { return Self::default() };
        let (centre, size) = (tight.centre(), tight.size());
        let fallback = if same_scale && size.max_element() > 0.0 {
            DVec2::splat(size.max_element() / 4.0)
        } else {
            DVec2::splat(5.0)
        };
        let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, fallback);
        Self::centred(centre, (size * 1.24).max(2.0 * Self::smallest(centre)))
    }

    fn smallest(centre: DVec2) -> DVec2 {
        (centre.abs() * NARROWEST).max(DVec2::splat(SMALLEST_SIZE))
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn contains(self, at: DVec2) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    /// The window for points on a line, which runs through its middle.
    pub fn of_line(self) -> Self {
        Self { min: self.min.with_y(-1.0), max: self.max.with_y(1.0) }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Magnified by `factor`, with `fixed` staying in its place.
    pub fn zoomed(self, fixed: DVec2, factor: f64) -> Self {
        Self { min: fixed + (self.min - fixed) / factor, max: fixed + (self.max - fixed) / factor }
    }

    pub fn check(self) -> Result<Self, Error> {
        let is_near = self.min.abs().max(self.max.abs()).max_element() <= 4.0 * MAX_COORDINATE;
        let is_wide = self.size().cmpge(Self::smallest(self.centre())).all();
        require(is_near && is_wide, || {
            "each range of the window must run from low to high, within ±4e15, and span at least a billionth of its values".into()
        })?;
        Ok(self)
    }
}
