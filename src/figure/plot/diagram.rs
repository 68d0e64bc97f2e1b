//! The labels of the textbook's diagram. They stand near the ends of the boundary, where the points
//! are fewer, and at fixed shares of its length, so that they move smoothly with it.

use glam::DVec2;

use super::Marks;
use super::guides::Plane;
use crate::figure::numbers::short;
use crate::figure::palette::{Color, Palette};
use crate::figure::shape::{Anchor, Shape, Stroke};
use crate::figure::{Subject, Viewport, measure};
use crate::scene::Layer;
use crate::svm::Trained;

/// The arrow's length means nothing.
const ARROW_LENGTH: f64 = 48.0;
/// About half the length of an equation, and the height of a line of text.
const LABEL_REACH: f64 = 50.0;
const LINE_HEIGHT: f64 = 16.0;

struct Diagram<'a> {
    subject: &'a Subject<'a>,
    machine: &'a Trained,
    plane: Plane,
    viewport: &'a Viewport,
    palette: &'static Palette,
}

pub fn draw(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let (Some(plane), Some(machine)) = (Plane::of(subject), subject.machine()) else { return };
    let diagram = Diagram { subject, machine, plane, viewport, palette: subject.palette };
    let draws = |layer| subject.scene.draws(layer);
    if draws(Layer::Perpendiculars) {
        diagram.perpendiculars(marks);
    }
    for layer in [Layer::Sides, Layer::Offset, Layer::Equations, Layer::Width, Layer::W] {
        let shapes = match layer {
            _ if !draws(layer) => None,
            Layer::Sides => diagram.sides(),
            Layer::Offset => diagram.offset(),
            Layer::Equations => diagram.equations(),
            Layer::Width => diagram.bracket(),
            _ => diagram.arrow(),
        };
        marks.shapes.extend(shapes.unwrap_or_default());
    }
}

/// Text along a `direction`, turned so that it is never upside down.
pub fn label_along(
    at: DVec2,
    direction: DVec2,
    text: &str,
    color: Color,
    palette: &Palette,
) -> Shape {
    let rightwards = if direction.x < 0.0 { -direction } else { direction };
    let text = Shape::text(DVec2::ZERO, text, Anchor::Middle, color, palette);
    Shape::Turned { at, angle: rightwards.to_angle(), shapes: vec![text] }
}

/// Level text that stands clear of a place, on the side that `away` points to.
pub fn label_beside(at: DVec2, away: DVec2, text: &str, color: Color, palette: &Palette) -> Shape {
    let anchor = match away.x {
        ..-0.3 => Anchor::End,
        0.3.. => Anchor::Start,
        _ => Anchor::Middle,
    };
    Shape::text(at + away * DVec2::new(8.0, 12.0), text, anchor, color, palette)
}

impl Diagram<'_> {
    /// On the screen, the way in which f rises.
    fn uphill(&self) -> DVec2 {
        (self.plane.w * self.viewport.per_pixel()).normalize_or_zero()
    }

    /// The pixel at this share of the boundary's length, which keeps `room` from the plot's edges.
    fn on_boundary(&self, share: f64, room: f64) -> Option<DVec2> {
        let area = self.viewport.area;
        let inside = area.grown(-room.min(area.size().min_element() / 4.0));
        let [top, bottom] = self.plane.chord(0.0, self.viewport, inside)?;
        Some(top.lerp(bottom, share))
    }

    /// From a pixel, the perpendicular's foot on the line f = `level`.
    fn foot(&self, pixel: DVec2, level: f64) -> DVec2 {
        self.viewport.to_screen(self.plane.foot(self.viewport.to_data(pixel), level))
    }

    fn arrow(&self) -> Option<Vec<Shape>> {
        let share = if self.subject.scene.draws(Layer::Width) { 0.8 } else { 1.0 };
        let from = self.on_boundary(share, ARROW_LENGTH + 16.0)?;
        let direction = (self.plane.w / self.viewport.per_pixel()).normalize_or_zero();
        let ink = self.palette.ink;
        let label = Shape::text(
            from + direction * (ARROW_LENGTH + 9.0),
            "w",
            Anchor::Middle,
            ink,
            self.palette,
        );
        let mut shapes = Vec::from(Shape::arrow(from, from + direction * ARROW_LENGTH, ink));
        shapes.push(label);
        Some(shapes)
    }

    fn bracket(&self) -> Option<Vec<Shape>> {
        let centre = self.viewport.to_screen(self.viewport.window.centre());
        let half = (self.foot(centre, 1.0) - self.foot(centre, 0.0)).abs().max_element();
        let middle = self.on_boundary(1.0, half + 22.0)?;
        let ends = self
            .viewport
            .area
            .grown(40.0)
            .clip([-1.0, 1.0].map(|level| self.foot(middle, level)))?;
        let ink = self.palette.ink;
        let text = format!("2/‖w‖ = {}", short(self.machine.margin_width()?, 3));
        let mut shapes = Vec::new();
        if half > 12.0 {
            shapes.extend(ends.into_iter().flat_map(|end| Shape::arrow(middle, end, ink)));
        } else {
            shapes.push(Shape::line(ends, Stroke::solid(ink, 1.6)));
        }
        // Beyond the end that has more room, since the boundary runs through its middle.
        let end =
            if ends[0].distance(centre) < ends[1].distance(centre) { ends[0] } else { ends[1] };
        shapes.push(label_beside(
            end,
            (end - middle).normalize_or_zero(),
            &text,
            ink,
            self.palette,
        ));
        Some(shapes)
    }

    fn equations(&self) -> Option<Vec<Shape>> {
        let uphill = self.uphill();
        let middle = self.on_boundary(0.0, LABEL_REACH + 8.0)?;
        let inside = self.viewport.area.grown(-LINE_HEIGHT);
        let label = |(level, value, side): (f64, &str, f64)| {
            // Where the street is narrow, the margins' labels make way for the boundary's.
            let least = if side > 0.0 && level != 0.0 { 1.6 } else { 0.6 } * LINE_HEIGHT;
            let across = (self.foot(middle, level) - middle).dot(uphill).abs() + 0.6 * LINE_HEIGHT;
            let [from, to] = self.plane.chord(level, self.viewport, inside)?;
            let along = (to - from).normalize_or_zero();
            let at = middle + side * across.max(least) * uphill;
            let shift = ((from - at).dot(along) + LABEL_REACH).max(0.0);
            let text = format!("w·x + b = {value}");
            (from.distance(to) > 2.0 * LABEL_REACH).then(|| {
                label_along(at + shift * along, along, &text, self.palette.ink, self.palette)
            })
        };
        let mut lines = vec![(0.0, "0", 1.0)];
        if self.subject.scene.params.task.classifies() {
            lines.extend([(1.0, "+1", 1.0), (-1.0, "−1", -1.0)]);
        }
        Some(lines.into_iter().filter_map(label).collect())
    }

    /// Standardising moves the kernel's origin away from the plot's.
    fn offset(&self) -> Option<Vec<Shape>> {
        if self.subject.scene.params.standardize {
            return None;
        }
        let origin = self.viewport.to_screen(DVec2::ZERO);
        let ends = self.viewport.area.clip([origin, self.foot(origin, 0.0)])?;
        let distance = measure::intercept(self.machine).abs() / self.plane.w.length();
        let color = self.palette.ink;
        let away = (ends[0] - ends[1]).normalize_or(self.uphill());
        Some(vec![
            Shape::line(ends, Stroke::dotted(color, 1.8)),
            Shape::ring(origin, 2.6, Stroke::solid(color, 1.3)),
            label_beside(
                ends[0],
                away,
                &format!("|b|/‖w‖ = {}", short(distance, 3)),
                color,
                self.palette,
            ),
        ])
    }

    /// Each in the corner that lies deepest in its side.
    fn sides(&self) -> Option<Vec<Shape>> {
        let corners = self.viewport.area.grown(-LINE_HEIGHT).corners();
        let centre = corners[0].midpoint(corners[2]);
        let classes = self.subject.solution?.sides(self.subject.scene, self.machine.role);
        let label = |((sign, text), class): ((f64, &str), Option<usize>)| {
            let depth = |pixel: &DVec2| sign * self.plane.f(self.viewport.to_data(*pixel));
            let corner = corners.into_iter().max_by(|a, b| depth(a).total_cmp(&depth(b)))?;
            let anchor = if corner.x < centre.x { Anchor::Start } else { Anchor::End };
            let color = self.palette.class(class).mixed(self.palette.ink, 0.25);
            (depth(&corner) > 0.0).then(|| Shape::text(corner, text, anchor, color, self.palette))
        };
        Some([(-1.0, "f < 0"), (1.0, "f > 0")].into_iter().zip(classes).filter_map(label).collect())
    }

    fn perpendiculars(&self, marks: &mut Marks) {
        let supports =
            self.subject.scene.points.iter().filter(|point| self.subject.is_support(point));
        let line = |at: DVec2| {
            let ends = [at, self.plane.foot(at, 0.0)].map(|end| self.viewport.to_screen(end));
            self.viewport.area.clip(ends).map(Vec::from)
        };
        let lines: Vec<_> = supports.filter_map(|point| line(point.at)).collect();
        marks.lines(lines, Stroke::solid(self.palette.support, 1.3), "distance to the boundary");
    }
}
