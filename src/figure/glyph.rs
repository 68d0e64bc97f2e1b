//! A point's mark. Its outline tells the class, its filling where it stands, and a ring that it
//! is a support vector, so nothing is told by colour alone.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::Subject;
use super::palette::Palette;
use super::shape::{Shape, Stroke};
use crate::svm::{MAX_CLASSES, Standing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// False for a point that is shown faintly, because it is hidden or takes no part.
    pub is_prominent: bool,
    pub is_support: bool,
    pub standing: Standing,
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
    subject.palette.weight * usual * (size.min_element() / 400.0).clamp(0.78, 1.0)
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

impl Glyph {
    pub fn plain(class: Option<usize>) -> Self {
        Self { is_prominent: true, is_support: false, standing: Standing::Clear, class }
    }

    pub fn ring_radius(radius: f64) -> f64 {
        1.55 * radius + 1.3
    }

    /// A different number for each mark, and a higher one for a more telling mark.
    fn layer(self) -> usize {
        let weight = 8 * usize::from(self.is_prominent) + 4 * usize::from(self.is_support);
        (weight + self.standing as usize) * (MAX_CLASSES + 1)
            + self.class.map_or(0, |class| class + 1)
    }

    /// Copies of this mark.
    pub fn marks(self, at: Vec<DVec2>, radius: f64, palette: &Palette) -> Shape {
        let opacity = if self.is_prominent { 1.0 } else { 0.3 };
        let [color, paper, ink] = [palette.class(self.class), palette.paper, palette.ink]
            .map(|color| color.faded(opacity));
        let thin = (radius / 3.6).min(1.5 * palette.weight);
        let (fill, stroke, size) = match self.standing {
            Standing::Clear | Standing::OnMargin => {
                (color, Stroke::solid(paper, 0.6 * thin), radius)
            }
            Standing::Violating | Standing::Misclassified => {
                (paper.mixed(color, 0.14), Stroke::solid(color, 1.15 * thin), 0.86 * radius)
            }
        };
        let mut glyph = vec![match outline(self.class) {
            Some(corners) => Shape::polygon(
                corners.iter().map(|&corner| corner * size),
                Some(fill),
                Some(stroke),
            ),
            None => Shape::Circle {
                centre: DVec2::ZERO,
                radius: size,
                fill: Some(fill),
                stroke: Some(stroke),
            },
        }];
        match self.standing {
            Standing::OnMargin => glyph.push(Shape::disc(DVec2::ZERO, 0.34 * radius, paper)),
            Standing::Misclassified => {
                let arms = [dvec2(0.8, 0.8), dvec2(0.8, -0.8)]
                    .map(|arm| vec![arm * radius, -arm * radius]);
                glyph.push(Shape::Lines { lines: arms.into(), stroke: Stroke::solid(ink, thin) });
            }
            Standing::Clear | Standing::Violating => {}
        }
        if self.is_support {
            glyph.push(Shape::ring(
                DVec2::ZERO,
                Self::ring_radius(radius),
                Stroke::solid(palette.support.faded(opacity), 1.1 * thin),
            ));
        }
        Shape::Marks { glyph, reach: Self::ring_radius(radius) + 2.0, at }
    }
}

/// One shape for each kind of mark, the plainest first so that the telling ones lie on top.
pub fn group(
    points: impl Iterator<Item = (Glyph, DVec2)>,
    radius: f64,
    palette: &Palette,
) -> Vec<Shape> {
    let mut groups: Vec<Option<(Glyph, Vec<DVec2>)>> = vec![None; 16 * (MAX_CLASSES + 1)];
    for (glyph, at) in points {
        match &mut groups[glyph.layer()] {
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
