//! The axes' names and scale.

use glam::DVec2;

use super::{Point, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    pub names: [String; 2],
    /// Whether a unit is as long on one axis as on the other.
    pub same_scale: bool,
    /// Whether the points have one feature, and so all lie on the line y = 0.
    pub is_line: bool,
}

impl Axes {
    /// The nearest place that a point can have.
    pub fn held(&self, at: DVec2) -> DVec2 {
        if self.is_line { at.with_y(0.0) } else { at }
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self { names: ["x₁".into(), "x₂".into()], same_scale: true, is_line: false }
    }
}

impl Scene {
    /// Gives both axes one scale if they are features in one unit, and spread about alike.
    pub fn choose_scale(&mut self) {
        let names = self.axes.names.each_ref();
        let [x_unit, y_unit] = names.map(|name| name.rsplit_once(['(', '[']).map(|(_, unit)| unit));
        let spread = Moments::of(&self.points).spread;
        self.axes.same_scale = !self.params.task.regresses()
            && x_unit == y_unit
            && (0.6..=3.0).contains(&(spread.x / spread.y));
    }
}

pub struct Moments {
    pub mean: DVec2,
    /// The standard deviation, or 1 where there is none.
    pub spread: DVec2,
}

impl Moments {
    pub fn of(points: &[Point]) -> Self {
        let count = points.len().max(1) as f64;
        let mean = points.iter().map(|point| point.at).sum::<DVec2>() / count;
        let squares = points.iter().map(|point| (point.at - mean) * (point.at - mean));
        let variance = squares.sum::<DVec2>() / count;
        Self { mean, spread: variance.map(|value| if value > 0.0 { value.sqrt() } else { 1.0 }) }
    }
}
