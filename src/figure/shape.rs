//! The few things that figures are made of. Lengths are CSS pixels, with y pointing down.

use std::rc::Rc;

use glam::DVec2;

use super::Rect;
use super::axes::Axes;
use super::field::Field;
use super::lift::Solid;
use super::palette::{Color, Palette};

pub type Polyline = Vec<DVec2>;

pub const FONT: &str = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub size: DVec2,
    /// Drawn first. The shapes are clipped to the area that they frame.
    pub axes: Option<Axes>,
    /// Lies behind the shapes.
    pub solid: Option<Solid>,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
}

impl Stroke {
    pub fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dash: None }
    }

    pub fn dashed(color: Color, width: f64) -> Self {
        Self { color, width, dash: Some([4.0 * width, 3.6 * width]) }
    }

    pub fn dotted(color: Color, width: f64) -> Self {
        Self { color, width, dash: Some([0.01, 2.4 * width]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Lines {
        lines: Rc<[Polyline]>,
        stroke: Stroke,
    },
    /// Closed rings, filled by the even-odd rule.
    Area {
        rings: Rc<[Polyline]>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    /// Shapes seen only inside the rings.
    Clipped {
        rings: Rc<[Polyline]>,
        shapes: Vec<Shape>,
    },
    /// Shapes turned clockwise by `angle` radians about their origin, which is put `at` a place.
    Turned {
        at: DVec2,
        angle: f64,
        shapes: Vec<Shape>,
    },
    Circle {
        centre: DVec2,
        radius: f64,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    /// `at` is on the text's middle line. The `halo` keeps it legible over other shapes.
    Text {
        at: DVec2,
        text: String,
        anchor: Anchor,
        size: f64,
        color: Color,
        halo: Color,
    },
    /// Copies of a small drawing, which lies within `reach` of its origin.
    Marks {
        glyph: Vec<Shape>,
        reach: f64,
        at: Vec<DVec2>,
    },
    Tint(Tint),
}

impl Shape {
    pub fn line(points: impl IntoIterator<Item = DVec2>, stroke: Stroke) -> Self {
        Self::Lines { lines: Rc::new([points.into_iter().collect()]), stroke }
    }

    pub fn polygon(
        points: impl IntoIterator<Item = DVec2>,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    ) -> Self {
        Self::Area { rings: Rc::new([points.into_iter().collect()]), fill, stroke }
    }

    pub fn ring(centre: DVec2, radius: f64, stroke: Stroke) -> Self {
        Self::Circle { centre, radius, fill: None, stroke: Some(stroke) }
    }

    pub fn disc(centre: DVec2, radius: f64, color: Color) -> Self {
        Self::Circle { centre, radius, fill: Some(color), stroke: None }
    }

    /// Diagonal lines over the part of `bounds` that is inside the rings.
    pub fn hatch(rings: Rc<[Polyline]>, bounds: Rect, color: Color) -> Self {
        let size = bounds.size();
        let line = |index: u32| {
            let top = bounds.min + DVec2::X * (6.0 * f64::from(index));
            vec![top, top + DVec2::new(-size.y, size.y)]
        };
        let lines = (0..=((size.x + size.y) / 6.0) as u32).map(line).collect();
        Self::Clipped {
            rings,
            shapes: vec![Self::Lines { lines, stroke: Stroke::solid(color, 1.0) }],
        }
    }

    pub fn text(
        at: DVec2,
        text: impl Into<String>,
        anchor: Anchor,
        color: Color,
        palette: &Palette,
    ) -> Self {
        Self::Text {
            at,
            text: text.into(),
            anchor,
            size: 12.5 * palette.weight.sqrt(),
            color,
            halo: palette.paper.faded(0.7),
        }
    }

    pub fn arrow(from: DVec2, to: DVec2, color: Color) -> [Self; 2] {
        let along = (to - from).normalize_or_zero();
        let neck = to - 9.0 * along;
        let head = [to, neck + 4.0 * along.perp(), neck - 4.0 * along.perp()];
        [
            Self::line([from, neck], Stroke::solid(color, 1.6)),
            Self::polygon(head, Some(color), None),
        ]
    }
}

/// A field shown as a wash that deepens away from zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Tint {
    pub field: Rc<Field>,
    /// For negative and for positive values.
    pub colors: [Color; 2],
    /// The value at which the wash is half as deep as it can be.
    pub half: f64,
    pub deepest: f64,
    /// Whether each node is a square of its own, as in a matrix.
    pub is_crisp: bool,
}

impl Tint {
    pub fn color(&self, value: f64) -> Color {
        let [negative, positive] = self.colors;
        let color = if value > 0.0 { positive } else { negative };
        Color {
            alpha: (255.0 * self.deepest * value.abs() / (value.abs() + self.half)) as u8,
            ..color
        }
    }
}
