//! What the panels' charts are drawn with.

use glam::{DVec2, dvec2};

use super::axes::Axes;
use super::palette::Palette;
use super::shape::{Anchor, Figure, Shape, Stroke};
use super::{Rect, Viewport};
use crate::scene::Window;

/// The height of one row of a key.
const KEY_ROW: f64 = 15.0;

/// About how wide a text is in a font of this size. Figures are made where no font can be measured.
pub fn text_width(text: &str, size: f64) -> f64 {
    let width = |sign: char| if "iljt .,-".contains(sign) { 0.33 } else { 0.62 };
    size * text.chars().map(width).sum::<f64>()
}

/// Axes, with shapes added in the data's units.
pub struct Chart {
    pub axes: Axes,
    pub shapes: Vec<Shape>,
    /// Drawn over the shapes.
    key: Vec<Shape>,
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
            key: Vec::new(),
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

    /// Names the lines in a strip along the top. The ranges make way for it, so it covers no curve.
    pub fn with_key(mut self, entries: &[(&str, Stroke)]) -> Self {
        let Viewport { area, window } = self.axes.viewport;
        let palette = self.axes.palette;
        let is_narrow = area.size().x < 260.0;
        let font = if is_narrow { 10.5 } else { 12.5 };
        let sample = if is_narrow { 13.0 } else { 22.0 };

        let start = area.min + dvec2(5.0, KEY_ROW / 2.0);
        let mut at = start;
        for &(name, stroke) in entries {
            let width = sample + 4.0 + text_width(name, font);
            if at.x > start.x && at.x + width > area.max.x {
                at = dvec2(start.x, at.y + KEY_ROW);
            }
            self.key.push(Shape::line([at, at + dvec2(sample, 0.0)], stroke));
            self.key.push(Shape::Text {
                at: at + dvec2(sample + 4.0, 0.0),
                text: name.into(),
                anchor: Anchor::Start,
                size: font,
                color: palette.ink,
                halo: palette.paper.faded(0.0),
            });
            at.x += width + if is_narrow { 6.0 } else { 12.0 };
        }

        // A curve that leaves the range ends at the strip, as it would at the frame.
        let strip = Rect { min: area.min, max: dvec2(area.max.x, at.y + KEY_ROW / 2.0) };
        self.key.insert(0, Shape::polygon(strip.corners(), Some(palette.paper), None));
        let share = (strip.size().y / area.size().y).min(0.5);
        let top = window.min.y + window.size().y / (1.0 - share);
        let taller = Window { min: window.min, max: window.max.with_y(top) };
        self.axes.viewport.window = taller.check().unwrap_or(window);
        self
    }

    pub fn figure(mut self) -> Figure {
        self.shapes.append(&mut self.key);
        Figure { size: self.size, axes: Some(self.axes), solid: None, shapes: self.shapes }
    }
}

/// A figure with nothing in it.
pub fn blank(size: DVec2) -> Figure {
    Figure { size, ..Figure::default() }
}
