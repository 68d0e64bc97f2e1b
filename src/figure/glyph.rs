//! A point's mark. Its shape and colour tell the class, and nothing is drawn over them: a ring goes
//! round a support vector, and a slash behind an error. So nothing is told by colour alone.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::Subject;
use super::palette::{Color, Palette};
use super::shape::{Shape, Stroke};
use crate::svm::{MAX_CLASSES, Standing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// False for a point that is shown faintly, because it is hidden or takes no part.
    pub is_prominent: bool,
    /// A support vector's standing, by which its ring is bold or fine.
    pub ring: Option<Standing>,
    pub is_wrong: bool,
    /// A test point is hollow.
    pub is_test: bool,
    pub class: Option<usize>,
}

/// The radius of a scene's marks in a figure of this `size`.
pub fn radius(subject: &Subject, size: DVec2) -> f64 {
    let usual = match subject.scene.points.len() {
        0..=120 => 5.2,
        121..=400 => 4.3,
        401..=1200 => 3.4,
        1201..=4000 => 2.7,
        _ => 2.1,
    };
    subject.palette.weight * usual * (size.min_element() / 400.0).clamp(0.72, 1.0)
}

/// Corners whose distances from the centre repeat `radii`. The first is `turn` of a circle from the top.
fn star(corners: usize, radii: &[f64], turn: f64) -> Vec<DVec2> {
    let corner = |index: usize| {
        radii[index % radii.len()]
            * DVec2::from_angle(TAU * (index as f64 / corners as f64 + turn - 0.25))
    };
    (0..corners).map(corner).collect()
}

/// Outlines of about the unit circle's area. `None` is that circle.
fn outline(class: Option<usize>) -> Option<Vec<DVec2>> {
    let plus = |turn: f64| {
        let arm = [dvec2(-0.45, -1.2), dvec2(0.45, -1.2), dvec2(0.45, -0.45)];
        (0..4)
            .flat_map(|quarter| {
                arm.map(|at| DVec2::from_angle(TAU * (f64::from(quarter) / 4.0 + turn)).rotate(at))
            })
            .collect()
    };
    Some(match class? {
        0 => return None,
        1 => star(4, &[1.27], 0.0),
        2 => star(3, &[1.42], 0.0),
        3 => star(4, &[1.24], 0.125),
        4 => star(3, &[1.42], 0.5),
        5 => star(10, &[1.45, 0.72], 0.0),
        6 => plus(0.0),
        7 => star(5, &[1.16], 0.0),
        8 => plus(0.125),
        _ => star(3, &[1.42], 0.25),
    })
}

/// The mark of an error, which lies behind a point's own.
fn slash(radius: f64, color: Color) -> Shape {
    let end = dvec2(1.0, -1.0).normalize() * (Glyph::ring_radius(radius) + 0.3 * radius);
    Shape::line([end, -end], Stroke::solid(color, (radius / 3.0).max(1.0)))
}

pub fn slashes(at: Vec<DVec2>, radius: f64, color: Color) -> Shape {
    Shape::Marks { glyph: vec![slash(radius, color)], reach: Glyph::reach(radius), at }
}

impl Glyph {
    /// How many different marks there are.
    const KINDS: usize = 24 * (MAX_CLASSES + 1);

    pub fn plain(class: Option<usize>) -> Self {
        Self { is_prominent: true, ring: None, is_wrong: false, is_test: false, class }
    }

    pub fn ring_radius(radius: f64) -> f64 {
        1.5 * radius + 1.2
    }

    fn reach(radius: f64) -> f64 {
        Self::ring_radius(radius) + 0.5 * radius + 1.0
    }

    /// A different number for each mark, and a higher one for a more telling mark.
    fn kind(self) -> usize {
        let ring = match self.ring {
            None => 0,
            Some(Standing::OnMargin) => 2,
            Some(_) => 1,
        };
        let flags = [self.is_prominent, !self.is_test, self.is_wrong];
        let rank = flags.into_iter().fold(0, |rank, flag| 2 * rank + usize::from(flag));
        (3 * rank + ring) * (MAX_CLASSES + 1) + self.class.map_or(0, |class| class + 1)
    }

    /// Copies of this mark.
    pub fn marks(self, at: Vec<DVec2>, radius: f64, palette: &Palette) -> Shape {
        let faded = |color: Color| color.faded(if self.is_prominent { 1.0 } else { 0.24 });
        let thin = (radius / 3.6).min(1.5 * palette.weight);
        let mut glyph = Vec::new();
        if self.is_wrong {
            glyph.push(slash(radius, faded(palette.alert)));
        }
        if let Some(standing) = self.ring {
            let color = if self.is_wrong { palette.alert } else { palette.support };
            let width = if standing == Standing::OnMargin { 1.4 * thin } else { 0.6 * thin };
            glyph.push(Shape::ring(
                DVec2::ZERO,
                Self::ring_radius(radius),
                Stroke::solid(faded(color), width),
            ));
        }
        let [color, paper] = [palette.class(self.class), palette.paper].map(faded);
        glyph.push(if self.is_test {
            self.body(0.7 * radius, paper, Stroke::solid(color, 0.85 * thin))
        } else {
            self.body(radius, color, Stroke::solid(paper, 0.5 * thin))
        });
        Shape::Marks { glyph, reach: Self::reach(radius), at }
    }

    fn body(self, radius: f64, fill: Color, stroke: Stroke) -> Shape {
        match outline(self.class) {
            Some(corners) => {
                Shape::polygon(corners.iter().map(|&at| at * radius), Some(fill), Some(stroke))
            }
            None => Shape::Circle {
                centre: DVec2::ZERO,
                radius,
                fill: Some(fill),
                stroke: Some(stroke),
            },
        }
    }
}

/// One shape for each kind of mark, the plainest first so that the telling ones lie on top.
pub fn group(
    points: impl Iterator<Item = (Glyph, DVec2)>,
    radius: f64,
    palette: &Palette,
) -> Vec<Shape> {
    let mut groups: Vec<Option<(Glyph, Vec<DVec2>)>> = vec![None; Glyph::KINDS];
    for (glyph, at) in points {
        match &mut groups[glyph.kind()] {
            Some((_, places)) => places.push(at),
            empty => *empty = Some((glyph, vec![at])),
        }
    }
    groups.into_iter().flatten().map(|(glyph, at)| glyph.marks(at, radius, palette)).collect()
}

/// Marks a point as selected, or more faintly as hovered.
pub fn halo(at: DVec2, radius: f64, is_selected: bool, palette: &Palette) -> Shape {
    let stroke = is_selected.then(|| Stroke::solid(palette.ink, 1.4));
    Shape::Circle {
        centre: at,
        radius: Glyph::ring_radius(radius) + 4.5,
        fill: Some(palette.ink.faded(0.1)),
        stroke,
    }
}
