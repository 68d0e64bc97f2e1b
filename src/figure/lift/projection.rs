//! From the lifted view's box to the screen. The box is centred on the origin, with z up.

use glam::dcamera::rh::{proj::opengl, view};
use glam::{DMat4, DVec2, DVec3, Vec4Swizzles, dvec2, dvec3};

use crate::scene::Camera;

const DISTANCE: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// To OpenGL's clip space.
    pub matrix: DMat4,
    pub eye: DVec3,
    size: DVec2,
}

impl Projection {
    /// Fits a box with these half-sizes, however it is turned, into a figure of this `size`.
    pub fn new(camera: Camera, half: DVec3, size: DVec2) -> Self {
        let (sin_turn, cos_turn) = camera.turn.sin_cos();
        let (sin_tilt, cos_tilt) = camera.tilt.sin_cos();
        let eye = DISTANCE * dvec3(sin_turn * cos_tilt, -cos_turn * cos_tilt, sin_tilt);
        let radius = half.truncate().length();
        let aspect = size.x / size.y;
        let labelled = (size.x / (size.x - 60.0).max(40.0)) * radius;
        let reach = (labelled / aspect).max(0.93 * (radius * sin_tilt.abs() + half.z * cos_tilt));
        let field_of_view = 2.0 * (reach / DISTANCE / camera.zoom).atan();
        let matrix = opengl::perspective(field_of_view, aspect, 2.0, 12.0)
            * view::look_at_mat4(eye, DVec3::ZERO, DVec3::Z);
        Self { matrix, eye, size }
    }

    pub fn to_screen(&self, at: DVec3) -> DVec2 {
        let clip = self.matrix * at.extend(1.0);
        (clip.xy() / clip.w * dvec2(0.5, -0.5) + 0.5) * self.size
    }
}
