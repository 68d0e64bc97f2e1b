//! The small pictures that say what the plot's marks mean.

use glam::{DVec2, dvec2};

use crate::figure::Rect;
use crate::figure::glyph::{self, Glyph};
use crate::figure::palette::{Color, Palette};
use crate::figure::shape::{Shape, Stroke};
use crate::scene::Scene;

/// The size of an entry's picture.
pub const SAMPLE: DVec2 = dvec2(22.0, 20.0);
const MARK_RADIUS: f64 = 4.2;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub sample: Vec<Shape>,
    pub meaning: String,
}

/// Those of the classes that have points.
pub fn classes(scene: &Scene, palette: &Palette) -> Vec<Entry> {
    let is_drawn = |class: usize| {
        scene.params.task.classifies()
            && scene.points.iter().any(|point| point.class == Some(class))
    };
    let entry = |class: usize| Entry {
        sample: mark(Glyph::plain(Some(class)), palette),
        meaning: scene.classes[class].to_string(),
    };
    (0..scene.classes.len()).filter(|&class| is_drawn(class)).map(entry).collect()
}

pub fn mark(glyph: Glyph, palette: &Palette) -> Vec<Shape> {
    let is_plain = glyph.ring.is_none() && !glyph.is_wrong;
    vec![glyph.marks(vec![SAMPLE / 2.0], if is_plain { 5.4 } else { MARK_RADIUS }, palette)]
}

pub fn slashed(glyph: Glyph, color: Color, palette: &Palette) -> Vec<Shape> {
    let at = || vec![SAMPLE / 2.0];
    vec![glyph::slashes(at(), MARK_RADIUS, color), glyph.marks(at(), MARK_RADIUS, palette)]
}

pub fn stroke(stroke: Stroke) -> Vec<Shape> {
    vec![Shape::line([dvec2(1.5, SAMPLE.y / 2.0), dvec2(SAMPLE.x - 1.5, SAMPLE.y / 2.0)], stroke)]
}

/// The part of the picture between these shares of its width.
fn strip(from: f64, to: f64) -> [DVec2; 4] {
    let x = |share: f64| 1.0 + share * (SAMPLE.x - 2.0);
    Rect { min: dvec2(x(from), 3.0), max: dvec2(x(to), SAMPLE.y - 3.0) }.corners()
}

pub fn patch(color: Color, stroke: Option<Stroke>) -> Vec<Shape> {
    vec![Shape::polygon(strip(0.1, 0.9), Some(color), stroke)]
}

/// A band of `fill` over the colours of the two `sides`, if they have any.
pub fn street(sides: &[Color], fill: Color) -> Vec<Shape> {
    let side =
        |(from, color): (f64, &Color)| Shape::polygon(strip(from, from + 0.5), Some(*color), None);
    let mut shapes: Vec<Shape> = [0.0, 0.5].into_iter().zip(sides).map(side).collect();
    shapes.push(Shape::polygon(strip(0.22, 0.78), Some(fill), None));
    shapes
}

pub fn hatching(palette: &Palette) -> Vec<Shape> {
    let line = |x: f64| vec![dvec2(x, 15.0), dvec2(x + 8.0, 5.0)];
    vec![Shape::Lines {
        lines: [2.0, 7.0, 12.0].map(line).into(),
        stroke: Stroke::solid(palette.muted, 1.0),
    }]
}
