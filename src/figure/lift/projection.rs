//! From the lifted view's box to the screen, with z up. There is no perspective, so that a plane
//! seen edge-on is a line, and the view from above is the plot.

use glam::{DMat3, DMat4, DVec2, DVec3, dvec2, dvec3};

use crate::figure::Rect;
use crate::scene::Camera;

/// Everything lies within this distance of the origin, along the line of sight.
const DEPTH: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// Unit vectors: to the right, up the screen, and towards the viewer.
    pub right: DVec3,
    pub up: DVec3,
    pub eye: DVec3,
    /// The pixel of the origin, and the pixels in one unit.
    origin: DVec2,
    scale: f64,
    size: DVec2,
}

impl Projection {
    /// Fits the box between two corners into `area`, in a figure of this `size`.
    pub fn new(camera: Camera, [low, high]: [DVec3; 2], area: Rect, size: DVec2) -> Self {
        let (sin_turn, cos_turn) = camera.turn.sin_cos();
        let (sin_tilt, cos_tilt) = camera.tilt.sin_cos();
        let right = dvec3(cos_turn, sin_turn, 0.0);
        let eye = dvec3(sin_turn * cos_tilt, -cos_turn * cos_tilt, sin_tilt);
        let up = eye.cross(right);
        let extent = dvec2(right.abs().dot(high - low), up.abs().dot(high - low));
        let scale = camera.zoom * (area.size() / extent).min_element();
        let middle = low.midpoint(high);
        let origin =
            area.min.midpoint(area.max) - scale * dvec2(right.dot(middle), -up.dot(middle));
        Self { right, up, eye, origin, scale, size }
    }

    pub fn to_screen(&self, at: DVec3) -> DVec2 {
        self.origin + self.scale * dvec2(self.right.dot(at), -self.up.dot(at))
    }

    /// To OpenGL's clip space.
    pub fn matrix(&self) -> DMat4 {
        let stretch = 2.0 * self.scale / self.size;
        let rows = DMat3::from_cols(self.right * stretch.x, self.up * stretch.y, -self.eye / DEPTH);
        let shift = (2.0 * self.origin / self.size - 1.0) * dvec2(1.0, -1.0);
        DMat4::from_translation(shift.extend(0.0)) * DMat4::from_mat3(rows.transpose())
    }

    /// It hangs above the viewer's left shoulder, so no turn leaves the sheet in the dark.
    pub fn light(&self) -> DVec3 {
        let overhead = DVec3::Z * (self.eye.z + 0.1).signum();
        (0.45 * self.eye - 0.6 * self.right + 0.75 * overhead).normalize()
    }
}
