//! The axes of the lifted view. They lie on the box's outline, so that no label is among the points.

use glam::{DVec2, DVec3, dvec2};

use super::projection::Projection;
use crate::figure::chart::text_width;
use crate::figure::numbers::short;
use crate::figure::palette::Palette;
use crate::figure::plot::diagram::label_along;
use crate::figure::shape::{Anchor, Shape, Stroke};

/// An axis that looks shorter than this is left out.
const SHORTEST: f64 = 36.0;

pub struct Frame<'a> {
    pub projection: &'a Projection,
    /// The box's lowest and highest corners.
    pub corners: [DVec3; 2],
    pub palette: &'static Palette,
}

impl Frame<'_> {
    fn foot(&self, signs: DVec2) -> DVec3 {
        (signs * self.corners[1].truncate()).extend(self.corners[0].z)
    }

    /// An edge, with its name this far along `outwards`.
    fn axis(&self, ends: [DVec2; 2], name: &str, outwards: DVec2) -> Vec<Shape> {
        let length = ends[0].distance(ends[1]);
        if length < SHORTEST {
            return Vec::new();
        }
        let mut text = name.to_string();
        if text_width(name, 12.5) > length + 30.0 {
            text = name.chars().take((length / 7.5) as usize).chain(['…']).collect();
        }
        let at = ends[0].midpoint(ends[1]) + outwards;
        // Rounding must not decide which way an upright name reads.
        let direction = ends[1] - ends[0] + 1e-6 * DVec2::X;
        vec![
            Shape::line(ends, Stroke::solid(self.palette.rule, 1.0)),
            label_along(at, direction, &text, self.palette.ink, self.palette),
        ]
    }

    /// Of the two edges along each axis, that which is lower on the screen, or else on the left.
    pub fn ground(&self, names: [&str; 2]) -> Vec<Shape> {
        let screen = |signs| self.projection.to_screen(self.foot(signs));
        let mut shapes = Vec::new();
        for (along, name) in DVec2::AXES.into_iter().zip(names) {
            let across = screen(along.perp()) - screen(-along.perp());
            let lowness = if self.projection.eye.z.abs() < 0.02 {
                self.projection.eye.truncate().dot(along.perp())
            } else {
                across.y - 1e-3 * across.x
            };
            let side = along.perp() * lowness.signum();
            let ends = [screen(side - along), screen(side + along)];
            let normal = (ends[1] - ends[0]).perp().normalize_or_zero();
            let outwards = normal * (normal.y - 1e-3 * normal.x).signum();
            shapes.extend(self.axis(ends, name, 13.0 * outwards));
        }
        shapes
    }

    /// At the leftmost corner. Each tick is a value and its height in the box.
    pub fn upright(&self, name: &str, ticks: &[(f64, f64)]) -> Vec<Shape> {
        let foot = self.foot(-self.projection.right.truncate().signum());
        let at_height = |z: f64| self.projection.to_screen(foot.with_z(z));
        let ends = self.corners.map(|corner| at_height(corner.z));
        if ends[0].distance(ends[1]) < SHORTEST {
            return Vec::new();
        }
        let palette = self.palette;
        if ticks.is_empty() {
            return self.axis(ends, name, dvec2(-15.0, 0.0));
        }
        let mut shapes = self.axis(ends, "", DVec2::ZERO);
        shapes.push(Shape::text(
            ends[1] - dvec2(0.0, 9.0),
            name,
            Anchor::Middle,
            palette.ink,
            palette,
        ));
        let mut labelled: Vec<DVec2> = Vec::new();
        for &(value, z) in ticks {
            let at = at_height(z);
            if labelled.iter().all(|other| other.distance(at) > 13.0) {
                shapes.push(Shape::line(
                    [at, at - dvec2(4.0, 0.0)],
                    Stroke::solid(palette.rule, 1.0),
                ));
                let text = short(value, 2);
                let x = (at.x - 7.0).max(text_width(&text, 12.5) + 1.0);
                shapes.push(Shape::text(at.with_x(x), text, Anchor::End, palette.muted, palette));
                labelled.push(at);
            }
        }
        shapes
    }
}
