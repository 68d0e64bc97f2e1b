//! The lift of points on a line, which is a picture in the plane.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::bumps::{Bump, Bumps};
use super::embedding::Flight;
use super::pose::Pose;
use super::side_colors;
use crate::figure::axes::Axes;
use crate::figure::chart::Chart;
use crate::figure::glyph::{self, Glyph};
use crate::figure::numbers::short;
use crate::figure::polygon::clipped_ring;
use crate::figure::shape::{Anchor, Figure, Polyline, Shape, Stroke};
use crate::figure::{Rect, Subject, plot};
use crate::scene::{Layer, Lift, Point, Staging};

/// More Gaussians than this could not be told apart.
const MOST_GAUSSIANS: usize = 60;

pub struct Side<'a> {
    subject: Subject<'a>,
    flight: Flight<'a>,
    pose: Pose,
    axes: Axes,
    size: DVec2,
}

impl<'a> Side<'a> {
    pub fn new(subject: Subject<'a>, flight: Flight<'a>, size: DVec2) -> Self {
        let embedding = flight.embedding;
        let pose = Pose::new(subject.scene, DVec3::Z);
        let range = |axis: usize| {
            [-1.0, 1.0].map(|side| embedding.cube.centre[axis] + side * embedding.cube.half[axis])
        };
        let is_flat = pose.rise < 0.5;
        let (across, name) = if is_flat {
            ([embedding.window.min.x, embedding.window.max.x], &subject.scene.axes.names[0])
        } else {
            (range(0), &embedding.names[0])
        };
        let chart =
            Chart::new(across, range(2), [name, &embedding.names[2]], size, subject.palette);
        Self { subject, flight, pose, axes: Axes { has_y: !is_flat, ..chart.axes }, size }
    }

    /// From the embedding's x and z.
    fn pixel(&self, at: DVec2) -> DVec2 {
        let area = self.axes.viewport.area;
        area.min + (at * dvec2(0.5, -0.5) + 0.5) * area.size()
    }

    pub fn place(&self, point: &Point) -> Option<DVec2> {
        Some(self.pixel(self.flight.point(point.id, point.at, self.pose.rise)?.xz()))
    }

    pub fn figure(&self) -> Figure {
        let Subject { scene, palette, .. } = self.subject;
        let floor = self.flight.embedding.floor;
        let mut shapes = self.line_and_street();
        let number_line = [-1.0, 1.0].map(|x| self.pixel(dvec2(x, floor)));
        shapes.push(Shape::line(number_line, Stroke::solid(palette.rule, 1.2)));
        shapes.extend(self.gaussians());
        shapes.extend(self.curve());

        let radius = glyph::radius(&self.subject, self.size);
        let mark = |point: &Point| {
            let glyph = plot::glyph_of(&self.subject, self.subject.lead(), point);
            Some((
                if self.pose.answer < 0.5 { Glyph::plain(glyph.class) } else { glyph },
                self.place(point)?,
            ))
        };
        shapes.extend(plot::halos(&self.subject, radius, |point| self.place(point)));
        shapes.extend(glyph::group(scene.points.iter().filter_map(mark), radius, palette));
        let axes = scene.draws(Layer::Axes).then(|| self.axes.clone());
        Figure { size: self.size, axes, solid: None, shapes }
    }

    /// The straight line that parts the lifted points, with its margins and its sides.
    fn line_and_street(&self) -> Vec<Shape> {
        let Subject { scene, palette, .. } = self.subject;
        let embedding = self.flight.embedding;
        let Some((w, b)) = embedding.plane.filter(|_| self.pose.slide > 0.0) else {
            return Vec::new();
        };
        let f = |at: DVec2| w.xz().dot(at) + b;
        let strength = self.pose.plane * self.flight.arrival.powi(4);
        let reached = Rect { min: -DVec2::ONE, max: dvec2(2.0 * self.pose.slide - 1.0, 1.0) };
        let mut shapes = Vec::new();
        let has_margins = scene.params.task.classifies();
        if scene.draws(Layer::Tint) && embedding.lift != Lift::Surface {
            let levels =
                if has_margins && scene.draws(Layer::Street) { [0.0, 1.0] } else { [0.0; 2] };
            for (sign, color) in [-1.0, 1.0].into_iter().zip(side_colors(&self.subject)) {
                for level in levels {
                    let ring = clipped_ring(&reached.corners(), |at| sign * f(at) - level);
                    let fill = color.faded(0.11 * strength);
                    shapes.push(Shape::polygon(
                        ring.into_iter().map(|at| self.pixel(at)),
                        Some(fill),
                        None,
                    ));
                }
            }
        }
        let mut level_line = |level: f64, stroke: Stroke| {
            let nearest = w.xz() * (level - b) / w.xz().length_squared();
            let along = 3.0 * w.xz().perp().normalize_or_zero();
            if let Some(ends) = reached.clip([nearest - along, nearest + along]) {
                let stroke = Stroke { color: stroke.color.faded(strength), ..stroke };
                shapes.push(Shape::line(ends.map(|end| self.pixel(end)), stroke));
            }
        };
        level_line(0.0, plot::boundary_stroke(palette));
        if has_margins && scene.draws(Layer::Margins) {
            level_line(-1.0, plot::margin_stroke(palette));
            level_line(1.0, plot::margin_stroke(palette));
        }
        shapes
    }

    /// The number line, bent, and the places where the straight line cuts it.
    fn curve(&self) -> Vec<Shape> {
        let palette = self.subject.palette;
        let embedding = self.flight.embedding;
        let sheet = self.flight.sheet(self.pose.rise, DVec3::ONE);
        let nodes: Vec<(DVec2, f64)> =
            sheet.nodes[..sheet.columns].iter().map(|&(at, f)| (self.pixel(at.xz()), f)).collect();
        let width = if embedding.lift == Lift::Surface { 2.2 } else { 1.3 };
        let mut shapes =
            vec![Shape::line(nodes.iter().map(|node| node.0), Stroke::solid(palette.muted, width))];
        if self.subject.lead().is_none() || self.pose.answer == 0.0 {
            return shapes;
        }
        for (is_positive, color) in [false, true].into_iter().zip(side_colors(&self.subject)) {
            let parts =
                nodes.split(|node| (node.1 > 0.0) != is_positive).filter(|part| part.len() > 1);
            let lines = parts.map(|part| part.iter().map(|node| node.0).collect()).collect();
            shapes.push(Shape::Lines {
                lines,
                stroke: Stroke::solid(color.faded(self.pose.answer), width + 0.3),
            });
        }
        let floor = self.pixel(dvec2(0.0, embedding.floor)).y;
        let ink = palette.ink.faded(self.pose.answer);
        for (index, pair) in
            nodes.windows(2).enumerate().filter(|(_, pair)| pair[0].1 * pair[1].1 < 0.0)
        {
            let share = pair[0].1 / (pair[0].1 - pair[1].1);
            let cut = pair[0].0.lerp(pair[1].0, share);
            let along = 2.0 * (index as f64 + share) / (sheet.columns - 1) as f64 - 1.0;
            let foot = self.pixel(dvec2(along, 0.0)).with_y(floor);
            shapes.push(Shape::line([cut, foot], Stroke::dotted(ink, 1.6)));
            shapes.push(Shape::line(
                [foot - 9.0 * DVec2::Y, foot + 9.0 * DVec2::Y],
                Stroke::solid(ink, 2.0),
            ));
        }
        shapes
    }

    /// From x and a height in the units of f.
    fn at_height(&self, x: f64, height: f64) -> DVec2 {
        self.pixel(
            self.flight.embedding.cube.place(DVec3::new(x, 0.0, height * self.pose.rise)).xz(),
        )
    }

    /// Each support vector's own share of f, and b.
    fn gaussians(&self) -> Vec<Shape> {
        let Subject { scene, palette, .. } = self.subject;
        let embedding = self.flight.embedding;
        let is_raised = embedding.lift == Lift::Surface && self.pose.rise > 0.0;
        let Some(bumps) = Bumps::of(&self.subject).filter(|_| is_raised) else { return Vec::new() };
        let added = scene.staging().map_or(Staging::WHOLE, |staging| staging.bumps).ceil() as usize;
        let is_whole = added > bumps.singles();
        let colors = side_colors(&self.subject);
        let mut shapes = Vec::new();
        for bump in bumps.list.iter().take(if is_whole { MOST_GAUSSIANS } else { added }) {
            let stroke = Stroke::solid(colors[usize::from(bump.height > 0.0)].faded(0.5), 1.1);
            let node = |step: i32| {
                let x = bump.centre.x + bumps.sigma.x * f64::from(step) / 12.0;
                self.at_height(x, bumps.height(bump, dvec2(x, 0.0)))
            };
            shapes.push(Shape::line((-48..=48).map(node).collect::<Polyline>(), stroke));
            let spine = [0.0, bump.height].map(|height| self.at_height(bump.centre.x, height));
            shapes.push(Shape::line(spine, Stroke::dotted(stroke.color, 1.4)));
        }
        if is_whole {
            let ends = [embedding.window.min.x, embedding.window.max.x]
                .map(|x| self.at_height(x, bumps.b));
            shapes.push(Shape::line(ends, Stroke::dotted(palette.muted, 1.4)));
            let label = format!("b = {}", short(bumps.b, 2));
            shapes.push(Shape::text(
                ends[0] + dvec2(6.0, -9.0),
                label,
                Anchor::Start,
                palette.muted,
                palette,
            ));
        }
        let tallest = bumps.list.first().filter(|_| scene.staging().is_none());
        if let Some(bump) =
            bumps.featured(&self.subject).or(tallest).filter(|_| self.pose.rise == 1.0)
        {
            shapes.extend(self.measurements(&bumps, bump));
        }
        shapes
    }

    /// One Gaussian's height and width.
    fn measurements(&self, bumps: &Bumps, bump: &Bump) -> Vec<Shape> {
        let palette = self.subject.palette;
        let color = palette.support;
        let inwards = (self.flight.embedding.window.centre().x - bump.centre.x).signum();
        let edge = bump.centre + DVec2::X * bumps.sigma * inwards;
        let width = [bump.centre.x, edge.x].map(|x| self.at_height(x, bumps.height(bump, edge)));
        let spine = [0.0, bump.height].map(|height| self.at_height(bump.centre.x, height));
        let area = self.axes.viewport.area.grown(-8.0);
        let label = |at: DVec2, text: String| {
            let at = at.with_x(at.x.max(area.min.x + 50.0).min(area.max.x - 50.0));
            Shape::text(at.max(area.min), text, Anchor::Middle, color, palette)
        };
        vec![
            Shape::line(spine, Stroke::solid(color, 1.4)),
            Shape::line(width, Stroke::solid(color, 1.4)),
            label(
                spine[1] - DVec2::Y * 13.0 * bump.height.signum(),
                format!("height αy = {}", short(bump.height, 2)),
            ),
            label(
                width[1] + dvec2(34.0 * inwards, 0.0),
                format!("σ = {}", short(bumps.sigma.x, 2)),
            ),
        ]
    }
}
