//! The lifted view in three dimensions.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::bumps::Bumps;
use super::embedding::Flight;
use super::frame::Frame;
use super::mesh::Mesh;
use super::pose::Pose;
use super::projection::Projection;
use super::{Plane, Solid, side_colors};
use crate::figure::glyph::{self, Glyph};
use crate::figure::polygon::clipped_ring;
use crate::figure::shape::{Figure, Polyline, Shape, Stroke};
use crate::figure::{Rect, Subject, plot};
use crate::scene::{Layer, Lift, Point};

/// With more points than this, their stems would be a thicket.
const MOST_STEMS: usize = 200;

pub struct Space<'a> {
    subject: Subject<'a>,
    flight: Flight<'a>,
    pub pose: Pose,
    /// The box's half-sides, to which the embedding's cube is stretched.
    pub half: DVec3,
    projection: Projection,
    size: DVec2,
}

impl<'a> Space<'a> {
    pub fn new(subject: Subject<'a>, flight: Flight<'a>, size: DVec2) -> Self {
        let scene = subject.scene;
        let embedding = flight.embedding;
        let [before, after] = if scene.draws(Layer::Axes) {
            [dvec2(30.0, 18.0), dvec2(12.0, 22.0)]
        } else {
            [DVec2::splat(9.0); 2]
        };
        let area = Rect { min: before, max: (size - after).max(before + 10.0) };
        let sides = if scene.axes.same_scale { embedding.window.size() } else { dvec2(1.0, 0.85) };
        let ground = (sides / sides.max_element()).max(DVec2::splat(0.4));
        // A tall pane gets a tall box.
        let height = (1.35 * area.size().y / area.size().x - 0.4).clamp(0.45, 1.1);
        let half = ground.extend(height);
        let pose = Pose::new(scene, normal(&flight, half));
        let projection =
            Projection::new(pose.camera, corners(&flight, half, pose.room), area, size);
        Self { subject, flight, pose, half, projection, size }
    }

    pub fn normal(&self) -> DVec3 {
        normal(&self.flight, self.half)
    }

    fn lift(&self) -> Lift {
        self.flight.embedding.lift
    }

    fn position(&self, point: &Point) -> Option<DVec3> {
        Some(self.half * self.flight.point(point.id, point.at, self.pose.rise)?)
    }

    pub fn place(&self, point: &Point) -> Option<DVec2> {
        self.position(point).map(|at| self.projection.to_screen(at))
    }

    /// `sheet` is the flight's, at this pose's rise and in this box.
    pub fn figure(&self, sheet: Rc<Mesh>) -> Figure {
        let Subject { scene, palette, .. } = self.subject;
        let mut shapes = if scene.draws(Layer::Axes) { self.axes() } else { Vec::new() };
        let planes = self.planes(&mut shapes);
        shapes.extend(self.bump_wires());
        shapes.extend(self.stems());

        let radius = 0.85 * glyph::radius(&self.subject, self.size);
        let machine = self.subject.lead();
        let mark = |point: &Point| {
            let at = self.position(point)?;
            let mut glyph = plot::glyph_of(&self.subject, machine, point);
            if self.pose.answer < 0.5 {
                glyph = Glyph::plain(glyph.class);
            }
            glyph.is_prominent &= !self.is_hidden(&sheet, at);
            Some((glyph, self.projection.to_screen(at)))
        };
        shapes.extend(plot::halos(&self.subject, radius, |point| self.place(point)));
        shapes.extend(glyph::group(scene.points.iter().filter_map(mark), radius, palette));
        Figure { size: self.size, axes: None, solid: Some(self.solid(sheet, planes)), shapes }
    }

    fn solid(&self, sheet: Rc<Mesh>, planes: Vec<Plane>) -> Solid {
        let Subject { scene, palette, .. } = self.subject;
        let classifies = scene.params.task.classifies();
        let size_of_f = if classifies { 1.1 } else { sheet.largest_f() / 4.0 };
        let strength = |layer| {
            if scene.draws(layer) && self.subject.lead().is_some() { self.pose.answer } else { 0.0 }
        };
        // On the surface, colour also tells the height.
        let is_by_height = self.lift() == Lift::Surface && scene.draws(Layer::Tint);
        let height_tint = if is_by_height { self.pose.rise } else { 0.0 };
        let opacity = match self.lift() {
            Lift::Surface => 1.0,
            Lift::Features => 1.0 - 0.5 * self.pose.rise,
            Lift::Kernel => (1.0 - 2.0 * self.pose.rise).max(0.0),
        };
        Solid {
            projection: self.projection,
            sheet: (opacity > 0.0).then_some(sheet),
            limits: self.half * dvec3(1.02, 1.02, 1.0),
            colors: side_colors(&self.subject),
            half: size_of_f.max(1e-30),
            level: 1e-6 * size_of_f.min(1.0),
            opacity,
            tint: strength(Layer::Tint).max(height_tint) * (0.45 + 0.55 * self.pose.rise),
            boundary: strength(Layer::Boundary),
            margins: if classifies && self.lift() == Lift::Surface {
                strength(Layer::Margins)
            } else {
                0.0
            },
            planes,
            palette,
        }
    }

    /// Gives the planes, and draws their outlines where the sheet cannot hide those.
    fn planes(&self, outlines: &mut Vec<Shape>) -> Vec<Plane> {
        let Subject { scene, palette, .. } = self.subject;
        let Some((w, b)) = self.flight.embedding.plane else { return Vec::new() };
        let w = w / self.half;
        let has_margins = scene.params.task.classifies() && scene.draws(Layer::MarginPlanes);
        let strength = self.pose.plane * self.flight.arrival.powi(4);
        // Seen edge-on, a plane is nothing but its outline.
        let flatness = (1.0 - 8.0 * w.normalize_or_zero().dot(self.projection.eye).abs()).max(0.0);
        let outline = if self.lift() == Lift::Surface { flatness } else { flatness.max(0.45) };
        let mut planes = Vec::new();
        for &level in if has_margins { &[0.0, -1.0, 1.0][..] } else { &[0.0] } {
            let corners = self.section(w, b - level);
            if corners.len() < 3 || strength == 0.0 {
                continue;
            }
            let (fill, stroke) = if level == 0.0 {
                (0.2, Stroke::solid(palette.ink, 1.0 + flatness))
            } else {
                (0.07, plot::margin_stroke(palette))
            };
            let stroke = Stroke { color: stroke.color.faded(strength * outline), ..stroke };
            let ring = corners.iter().map(|&at| self.projection.to_screen(at));
            outlines.push(Shape::polygon(ring, None, Some(stroke)));
            planes.push(Plane {
                corners,
                color: palette.muted.mixed(palette.paper, 0.2).faded(fill * strength),
            });
        }
        planes
    }

    /// The part of the plane w·x + b = 0 that is inside the box, as far as it has slid in.
    fn section(&self, w: DVec3, b: f64) -> Vec<DVec3> {
        let Some(normal) = w.try_normalize() else { return Vec::new() };
        let (across, up) = normal.any_orthonormal_pair();
        let centre = -b / w.length() * normal;
        let square = [-across - up, across - up, across + up, up - across]
            .map(|corner| centre + 3.0 * corner);
        let walls = (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]);
        let inside = walls.fold(square.to_vec(), |ring, (axis, side)| {
            clipped_ring(&ring, |at| 1.02 * self.half[axis] - side * at[axis])
        });
        let right = self.projection.right;
        let front = 1.03 * right.abs().dot(self.half) * (2.0 * self.pose.slide - 1.0);
        clipped_ring(&inside, |at| front - right.dot(at))
    }

    /// Whether the line of sight to a place passes through the surface, which alone is opaque.
    fn is_hidden(&self, sheet: &Mesh, at: DVec3) -> bool {
        let stride = 0.07 * self.projection.eye;
        if self.lift() != Lift::Surface || self.pose.rise == 0.0 {
            return false;
        }
        let to_wall = ((self.half * stride.signum() - at) / stride).min_element();
        let to_place = 0.5 / self.half.truncate();
        let mut side = 0.0;
        for step in 2..=to_wall.min(60.0) as u32 {
            let on_ray = at + stride * f64::from(step);
            let above = on_ray.z - sheet.nearest(on_ray.truncate() * to_place + 0.5).z;
            if above * side < 0.0 {
                return true;
            }
            side = above;
        }
        false
    }

    fn axes(&self) -> Vec<Shape> {
        let Subject { scene, palette, .. } = self.subject;
        let embedding = self.flight.embedding;
        let corners = corners(&self.flight, self.half, self.pose.rise);
        let frame = Frame { projection: &self.projection, corners, palette };
        let names = if self.pose.rise < 0.5 { &scene.axes.names[..] } else { &embedding.names[..] };
        let mut ticks = Vec::new();
        if self.lift() == Lift::Surface {
            let range = embedding.cube.half.z;
            let power = 10f64.powf(range.log10().floor());
            let top = (range / power).floor() * power;
            let margin = if scene.params.task.classifies() { 1.0 } else { top };
            let height = |f: f64| (f, f / range * self.half.z * self.pose.rise);
            ticks.extend([0.0, margin, -margin, top, -top].map(height));
        }
        [frame.ground([&names[0], &names[1]]), frame.upright(&embedding.names[2], &ticks)].concat()
    }

    /// Lines straight up or down, which tell how high a point is.
    fn stems(&self) -> Vec<Shape> {
        let Subject { scene, palette, .. } = self.subject;
        let embedding = self.flight.embedding;
        let stem = |point: &Point, z: f64| {
            let at = self.position(point)?;
            Some(vec![
                self.projection.to_screen(at),
                self.projection.to_screen(at.with_z(z * self.half.z)),
            ])
        };
        let mut shapes = Vec::new();
        if self.lift() == Lift::Kernel && scene.points.len() <= MOST_STEMS {
            let level = embedding.cube.place(DVec3::ZERO).z;
            let level = embedding.floor + self.pose.rise * (level - embedding.floor);
            let lines = scene.points.iter().filter_map(|point| stem(point, level)).collect();
            let strength = 0.4 * self.pose.plane * self.pose.slide;
            shapes.push(Shape::Lines {
                lines,
                stroke: Stroke::solid(palette.muted.faded(strength), 0.8),
            });
        } else if let Some(ends) =
            self.subject.selected_point().and_then(|point| stem(point, embedding.floor))
        {
            shapes.push(Shape::disc(ends[1], 2.2, palette.ink));
            shapes.push(Shape::line(ends, Stroke::dotted(palette.ink, 1.6)));
        }
        shapes
    }

    /// One support vector's own Gaussian.
    fn bump_wires(&self) -> Option<Shape> {
        if self.lift() != Lift::Surface {
            return None;
        }
        let bumps = Bumps::of(&self.subject)?;
        let bump = bumps.featured(&self.subject)?;
        let cube = self.flight.embedding.cube;
        let at = |sigmas: f64, turn: f64| {
            let place = bump.centre + sigmas * bumps.sigma * DVec2::from_angle(TAU * turn);
            cube.place(place.extend(bumps.height(bump, place) * self.pose.rise))
        };
        let rings = [0.5, 1.0, 2.0]
            .map(|sigmas| (0..=72).map(|step| at(sigmas, f64::from(step) / 72.0)).collect());
        let spokes = (0..8).map(|spoke| {
            (0..=60).map(|step| at(f64::from(step) / 24.0, f64::from(spoke) / 8.0)).collect()
        });
        let wires: Vec<Vec<DVec3>> = rings.into_iter().chain(spokes).collect();
        let inside = wires.iter().flat_map(|wire| wire.split(|at| at.abs().max_element() > 1.0));
        let drawn = |part: &[DVec3]| -> Polyline {
            part.iter().map(|&at| self.projection.to_screen(self.half * at)).collect()
        };
        let stroke = Stroke::solid(self.subject.palette.support.faded(0.8), 1.1);
        Some(Shape::Lines { lines: inside.map(drawn).collect(), stroke })
    }
}

fn normal(flight: &Flight, half: DVec3) -> DVec3 {
    flight.embedding.plane.and_then(|(w, _)| (w / half).try_normalize()).unwrap_or(DVec3::Z)
}

/// The box's lowest and highest corners. It grows from the floor as the points rise.
fn corners(flight: &Flight, half: DVec3, rise: f64) -> [DVec3; 2] {
    let floor = flight.embedding.floor;
    [-1.0, 1.0].map(|side| half * dvec3(side, side, floor + rise * (side - floor)))
}
