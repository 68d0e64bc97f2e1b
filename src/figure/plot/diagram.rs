//! The labels of the textbook's diagram. They stand near the ends of the boundary, where the points
//! are fewer, and at fixed shares of its length, so that they move smoothly with it. The
//! equations take the end where they meet fewer points, and the bracket and the arrow the other.

use glam::DVec2;

use super::Marks;
use super::guides::Plane;
use crate::figure::chart::text_width;
use crate::figure::numbers::short;
use crate::figure::palette::{Color, Palette};
use crate::figure::shape::{Anchor, Shape, Stroke};
use crate::figure::{Rect, Subject, Viewport, measure};
use crate::scene::Layer;
use crate::svm::Trained;

/// The arrow's length means nothing.
const ARROW_LENGTH: f64 = 48.0;
/// About half the length of an equation, and the height of a line of text.
const LABEL_REACH: f64 = 50.0;
const LINE_HEIGHT: f64 = 16.0;

/// How far a point's mark reaches from its centre.
const MARK_REACH: f64 = 6.0;

#[derive(Clone, Copy)]
enum End {
    Top,
    Bottom,
}

/// The label of the line f = `value`.
struct Equation {
    value: &'static str,
    at: DVec2,
    along: DVec2,
}

impl Equation {
    fn meets(&self, pixel: DVec2) -> bool {
        let offset = pixel - self.at;
        offset.dot(self.along).abs() < LABEL_REACH + MARK_REACH
            && offset.perp_dot(self.along).abs() < LINE_HEIGHT / 2.0 + MARK_REACH
    }
}

struct Diagram<'a> {
    subject: &'a Subject<'a>,
    machine: &'a Trained,
    plane: Plane,
    viewport: &'a Viewport,
    palette: &'static Palette,
    /// Where the equations stand, and shares of the boundary's length are counted from.
    start: End,
}

pub fn draw(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let (Some(plane), Some(machine)) = (Plane::of(subject), subject.machine()) else { return };
    let mut diagram =
        Diagram { subject, machine, plane, viewport, palette: subject.palette, start: End::Top };
    let draws = |layer| subject.scene.draws(layer);
    if draws(Layer::Equations) {
        diagram.start_at_emptier_end();
    }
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
        let [from, to] = self.chord(0.0, inside)?;
        Some(from.lerp(to, share))
    }

    /// The ends of the line f = `level` within an area, with the start first.
    fn chord(&self, level: f64, area: Rect) -> Option<[DVec2; 2]> {
        let [top, bottom] = self.plane.chord(level, self.viewport, area)?;
        Some(match self.start {
            End::Top => [top, bottom],
            End::Bottom => [bottom, top],
        })
    }

    fn start_at_emptier_end(&mut self) {
        let [at_top, at_bottom] = [End::Top, End::Bottom].map(|end| {
            self.start = end;
            self.points_on_equations()
        });
        self.start = if at_bottom < at_top { End::Bottom } else { End::Top };
    }

    fn points_on_equations(&self) -> usize {
        let equations = self.placed_equations().unwrap_or_default();
        let pixels =
            self.subject.scene.points.iter().map(|point| self.viewport.to_screen(point.at));
        pixels.filter(|&pixel| equations.iter().any(|equation| equation.meets(pixel))).count()
    }

    /// As [`label_beside`], but where the plot's side would cut the text, and so its number, it
    /// moves inwards and clear of the place.
    fn label_inside(&self, at: DVec2, away: DVec2, text: &str) -> Shape {
        let mut label = label_beside(at, away, text, self.palette.ink, self.palette);
        if let Shape::Text { at, anchor, size, .. } = &mut label {
            let area = self.viewport.area.grown(-LINE_HEIGHT / 2.0);
            let width = text_width(text, *size);
            let left = match anchor {
                Anchor::Start => at.x,
                Anchor::Middle => at.x - width / 2.0,
                Anchor::End => at.x - width,
            };
            let shift = left.min(area.max.x - width).max(area.min.x) - left;
            at.x += shift;
            if *anchor != Anchor::Middle {
                at.y += shift.abs().min(LINE_HEIGHT / 2.0).copysign(away.y);
            }
        }
        label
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
        shapes.push(self.label_inside(end, (end - middle).normalize_or_zero(), &text));
        Some(shapes)
    }

    fn equations(&self) -> Option<Vec<Shape>> {
        let label = |Equation { value, at, along }| {
            label_along(at, along, &format!("w·x + b = {value}"), self.palette.ink, self.palette)
        };
        Some(self.placed_equations()?.into_iter().map(label).collect())
    }

    fn placed_equations(&self) -> Option<Vec<Equation>> {
        let uphill = self.uphill();
        let middle = self.on_boundary(0.0, LABEL_REACH + 8.0)?;
        let inside = self.viewport.area.grown(-LINE_HEIGHT);
        let label = |(level, value, side): (f64, &'static str, f64)| {
            // Where the street is narrow, the margins' labels make way for the boundary's.
            let least = if side > 0.0 && level != 0.0 { 1.6 } else { 0.6 } * LINE_HEIGHT;
            let across = (self.foot(middle, level) - middle).dot(uphill).abs() + 0.6 * LINE_HEIGHT;
            let [from, to] = self.chord(level, inside)?;
            let along = (to - from).normalize_or_zero();
            let at = middle + side * across.max(least) * uphill;
            let shift = ((from - at).dot(along) + LABEL_REACH).max(0.0);
            let equation = Equation { value, at: at + shift * along, along };
            (from.distance(to) > 2.0 * LABEL_REACH).then_some(equation)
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
            // Beside the boundary, where there are fewer points than around the origin.
            self.label_inside(ends[1], -away, &format!("|b|/‖w‖ = {}", short(distance, 3))),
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
