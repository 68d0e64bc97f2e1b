//! What the panels' charts are drawn with.

use glam::DVec2;

use super::Viewport;
use super::axes::Axes;
use super::palette::Palette;
use super::shape::{Anchor, Figure, Shape, Stroke};
use crate::scene::Window;

/// Axes, with shapes added in the data's units.
pub struct Chart {
    pub axes: Axes,
    pub shapes: Vec<Shape>,
    size: DVec2,
}

impl Chart {
    /// A range that cannot be drawn is replaced by one that can.
    pub fn new(
        x: [f64; 2],
        y: [f64; 2],
        names: [&str; 2],
        size: DVec2,
        palette: &'static Palette,
    ) -> Self {
        let window = Window { min: DVec2::new(x[0], y[0]), max: DVec2::new(x[1], y[1]) }
            .check()
            .unwrap_or_default();
        Self {
            axes: Axes::new(Viewport::new(window, false, size), names, palette),
            shapes: Vec::new(),
            size,
        }
    }

    pub fn at(&self, place: impl Into<DVec2>) -> DVec2 {
        let limits = self.axes.viewport.area.grown(1e4);
        self.axes.viewport.to_screen(place.into()).clamp(limits.min, limits.max)
    }

    pub fn line<P: Into<DVec2>>(&mut self, places: impl IntoIterator<Item = P>, stroke: Stroke) {
        self.shapes.push(Shape::line(places.into_iter().map(|place| self.at(place)), stroke));
    }

    pub fn curve(&mut self, function: impl Fn(f64) -> f64, stroke: Stroke) {
        let window = self.axes.viewport.window;
        self.line(
            (0..=120)
                .map(|step| window.min.x + window.size().x * f64::from(step) / 120.0)
                .map(|x| [x, function(x)]),
            stroke,
        );
    }

    pub fn upright(&mut self, x: f64, stroke: Stroke) {
        let window = self.axes.viewport.window;
        self.line([[x, window.min.y], [x, window.max.y]], stroke);
    }

    /// Names the lines, in the top right corner.
    pub fn key(&mut self, entries: &[(&str, Stroke)]) {
        let area = self.axes.viewport.area;
        let palette = self.axes.palette;
        for (index, (name, stroke)) in entries.iter().enumerate() {
            let end = DVec2::new(area.max.x - 8.0, area.min.y + 11.0 + 16.0 * index as f64);
            self.shapes.push(Shape::line([end - 22.0 * DVec2::X, end], *stroke));
            self.shapes.push(Shape::text(
                end - 28.0 * DVec2::X,
                *name,
                Anchor::End,
                palette.ink,
                palette,
            ));
        }
    }

    pub fn figure(self) -> Figure {
        Figure { size: self.size, axes: Some(self.axes), solid: None, shapes: self.shapes }
    }
}

/// A figure with nothing in it.
pub fn blank(size: DVec2) -> Figure {
    Figure { size, ..Figure::default() }
}
