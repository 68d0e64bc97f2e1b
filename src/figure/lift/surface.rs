//! The surface z = f(x), with the points riding on it.

use std::rc::Rc;

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::mesh::Mesh;
use super::projection::Projection;
use super::{Plane, Solid};
use crate::figure::field::Field;
use crate::figure::glyph::{self, Glyph};
use crate::figure::shape::{Anchor, Figure, Shape, Stroke};
use crate::figure::{Subject, Viewport, numbers, plot};
use crate::scene::{Layer, Point};
use crate::svm::Task;
use crate::svm::kernel::RBF;

/// Half the box's height. Its longer side on the ground runs from −1 to 1.
const HALF_HEIGHT: f64 = 0.85;

pub struct Surface<'a> {
    subject: Subject<'a>,
    /// The plot's viewport, whose area is the box's ground.
    ground: Viewport,
    field: Option<&'a Field>,
    half: DVec3,
    /// The size of f at the top of the box.
    range: f64,
    /// The height of one unit of f, as far as the surface is raised.
    unit: f64,
    projection: Projection,
    size: DVec2,
}

impl<'a> Surface<'a> {
    pub fn new(
        subject: Subject<'a>,
        ground: Viewport,
        field: Option<&'a Field>,
        size: DVec2,
    ) -> Self {
        let half = (ground.area.size() / ground.area.size().max_element()).extend(HALF_HEIGHT);
        let machine = subject.lead();
        let field = if machine.is_some() { field } else { None };
        let in_view = subject.scene.points.iter().filter(|point| ground.window.contains(point.at));
        let tallest = in_view
            .filter_map(|point| subject.fit_of(machine?, point))
            .map(|fit| fit.f.abs())
            .fold(0.0, f64::max);
        // Every point fits, and the surface may rise somewhat further before it is cut off.
        let peak = field.map_or(0.0, Field::largest_size);
        let range = match subject.scene.params.task {
            Task::OneClass if peak > 0.0 => {
                1.02 * peak.min(12.0 * tallest).max(tallest).max(1e-3 * peak)
            }
            _ => 1.02 * peak.min(1.7 * tallest).max(tallest).max(1.7),
        };
        let view = &subject.scene.view;
        let projection = Projection::new(view.camera, half, size);
        Self {
            subject,
            ground,
            field,
            half,
            range,
            unit: view.raise * HALF_HEIGHT / range,
            projection,
            size,
        }
    }

    /// The plot's pixel that lies under a place in the box.
    fn pixel_under(&self, at: DVec2) -> DVec2 {
        self.ground.area.min
            + (at / self.half.truncate() * dvec2(0.5, -0.5) + 0.5) * self.ground.area.size()
    }

    fn on_ground(&self, data: DVec2) -> DVec2 {
        (data - self.ground.window.centre()) / self.ground.window.size()
            * 2.0
            * self.half.truncate()
    }

    /// `None` for a point that is out of view, or that the machine leaves out.
    fn position(&self, point: &Point) -> Option<DVec3> {
        let f = self
            .subject
            .lead()
            .map_or(Some(0.0), |machine| Some(self.subject.fit_of(machine, point)?.f))?;
        self.ground
            .window
            .contains(point.at)
            .then(|| self.on_ground(point.at).extend(f * self.unit))
    }

    pub fn place(&self, point: &Point) -> Option<DVec2> {
        self.position(point).map(|at| self.projection.to_screen(at))
    }

    /// Whether the line of sight to a place passes through the surface.
    fn is_hidden(&self, at: DVec3) -> bool {
        let Some(field) = self.field else { return false };
        let stride = 0.045 * (self.projection.eye - at).normalize();
        let under = |at: DVec3| field.place(self.pixel_under(at.truncate()));
        let start = under(at);
        let along = under(at + stride) - under(at);
        let to_wall = ((self.half * stride.signum() - at) / stride).min_element();
        let is_inside = (at + 2.0 * stride).abs().cmple(self.half).all();
        if !is_inside {
            return false;
        }
        let mut side = 0.0;
        for step in 2..=to_wall as u32 {
            let step = f64::from(step);
            let above = at.z + stride.z * step - self.unit * field.at_place(start + along * step);
            if above * side < 0.0 {
                return true;
            }
            side = above;
        }
        false
    }

    /// The sheet depends on nothing but this and the field, so a caller may keep it.
    pub fn sheet_key(&self) -> (f64, DVec3) {
        (self.unit, self.half)
    }

    pub fn sheet(&self) -> Option<Rc<Mesh>> {
        let field = self.field?;
        let columns = (field.width / 2).clamp(48, 220);
        let rows = (field.height / 2).clamp(48, 220);
        let ground = self.half.truncate();
        let [first, last] = [-ground, ground].map(|corner| field.place(self.pixel_under(corner)));
        Some(Rc::new(Mesh::new(columns, rows, |place| {
            let at = (2.0 * place - 1.0) * ground;
            let f = field.at_place(first + (last - first) * place);
            (at.extend(f * self.unit), f)
        })))
    }

    fn corners(&self) -> [DVec3; 4] {
        [dvec3(-1.0, -1.0, 0.0), dvec3(1.0, -1.0, 0.0), dvec3(1.0, 1.0, 0.0), dvec3(-1.0, 1.0, 0.0)]
            .map(|corner| corner * self.half)
    }

    pub fn figure(&self, sheet: Option<Rc<Mesh>>) -> Figure {
        let Subject { scene, palette, solution, .. } = self.subject;
        let machine = self.subject.lead();
        let sides = solution
            .zip(machine)
            .map_or([None; 2], |(solution, machine)| solution.sides(scene, machine.role));
        let classifies = scene.params.task.classifies();
        let has_margins = classifies && scene.draws(Layer::Margins);
        let strength = if sheet.is_some() { scene.view.raise } else { 1.0 };
        let solid = Solid {
            projection: self.projection,
            sheet,
            limits: self.half * dvec3(1.05, 1.05, 1.0001),
            colors: sides.map(|style| palette.class(style)),
            half: if classifies { 1.1 } else { self.range / 4.0 },
            level: 1e-6 * self.field.map_or(1.0, Field::largest_size).min(1.0),
            opacity: 1.0,
            has_margins,
            planes: vec![Plane {
                corners: self.corners().map(|corner| corner * 1.04),
                color: palette.muted.mixed(palette.paper, 0.4).faded(0.3 * strength),
            }],
            palette,
        };

        let radius = 0.8 * glyph::radius(&self.subject, self.size);
        let mark = |point: &Point| {
            let at = self.position(point)?;
            let glyph = Glyph {
                is_prominent: !self.is_hidden(at),
                ..plot::glyph_of(&self.subject, machine, point)
            };
            Some((glyph, self.projection.to_screen(at)))
        };
        let mut shapes = self.labels();
        shapes.extend(self.bump_wires());
        if let Some(at) = self.subject.selected_point().and_then(|point| self.position(point)) {
            let stem = [at, at.with_z(0.0)].map(|end| self.projection.to_screen(end));
            shapes.extend([
                Shape::line(stem, Stroke::dotted(palette.ink, 1.6)),
                Shape::disc(stem[1], 2.2, palette.ink),
            ]);
        }
        shapes.extend(plot::halos(&self.subject, radius, |point| self.place(point)));
        shapes.extend(glyph::group(scene.points.iter().filter_map(mark), radius, palette));
        Figure { size: self.size, axes: None, solid: Some(solid), shapes }
    }

    /// A numbered z-axis at the leftmost corner, and the features' names on the edges away from it.
    fn labels(&self) -> Vec<Shape> {
        let Subject { scene, palette, .. } = self.subject;
        let screen = |at| self.projection.to_screen(at);
        let mut shapes = Vec::new();
        for (axis, name) in scene.axes.names.iter().enumerate() {
            let [one, other] =
                [-1.0, 1.0].map(|side| screen(side * DVec3::AXES[1 - axis] * (self.half + 0.17)));
            let at = (if one.element_sum() > other.element_sum() { one } else { other })
                .clamp(DVec2::splat(8.0), (self.size - 8.0).max(DVec2::splat(8.0)));
            let width = 7.0 * name.chars().count() as f64;
            let x = at.x.max(width / 2.0).min(self.size.x - width / 2.0);
            shapes.push(Shape::text(dvec2(x, at.y), name, Anchor::Middle, palette.muted, palette));
        }
        let corners = self.corners().map(|corner| corner * 1.04);
        let Some(foot) = corners.into_iter().min_by(|a, b| screen(*a).x.total_cmp(&screen(*b).x))
        else {
            return shapes;
        };
        let at_height = |f: f64| screen(foot.with_z(f * self.unit));
        let ends = [at_height(-self.range), at_height(self.range)];
        if self.field.is_none() || ends[0].distance(ends[1]) < 30.0 {
            return shapes;
        }
        shapes.push(Shape::line(ends, Stroke::solid(palette.muted, 1.0)));
        shapes.push(Shape::text(
            ends[1] - dvec2(0.0, 11.0),
            "f",
            Anchor::Middle,
            palette.ink,
            palette,
        ));
        let power = 10f64.powf(self.range.log10().floor());
        let top = (self.range / power).floor() * power;
        let levels = if scene.params.task.classifies() {
            vec![0.0, 1.0, -1.0, top, -top]
        } else {
            vec![0.0, top, -top]
        };
        let mut labelled: Vec<DVec2> = Vec::new();
        for level in levels {
            let at = at_height(level);
            shapes.push(Shape::line([at, at - dvec2(4.0, 0.0)], Stroke::solid(palette.muted, 1.0)));
            if labelled.iter().all(|other| other.distance(at) > 12.0) {
                let text = numbers::short(level, 2);
                let is_cramped = at.x < 9.0 + 7.0 * text.chars().count() as f64;
                let (offset, anchor) =
                    if is_cramped { (5.0, Anchor::Start) } else { (-7.0, Anchor::End) };
                shapes.push(Shape::text(
                    at + dvec2(offset, 0.0),
                    text,
                    anchor,
                    palette.muted,
                    palette,
                ));
                labelled.push(at);
            }
        }
        shapes
    }

    /// The selected support vector and the height of its own Gaussian, α·y.
    fn bump(&self) -> Option<(&Point, f64)> {
        if self.subject.solution?.params.kernel != RBF {
            return None;
        }
        let point =
            self.subject.selected_point().filter(|point| self.ground.window.contains(point.at))?;
        let fit = self.subject.fit_of(self.subject.lead()?, point).filter(|fit| fit.alpha > 0.0)?;
        Some((point, fit.alpha * fit.target))
    }

    fn bump_wires(&self) -> Option<Shape> {
        let (point, height) = self.bump()?;
        let solution = self.subject.solution?;
        let sigma = DVec2::from_slice(&solution.model.as_ref()?.scaling.scale)
            / (2.0 * solution.params.shape.gamma).sqrt();
        let at = |sigmas: f64, turn: f64| {
            let ground = self.on_ground(
                point.at + sigmas * sigma * DVec2::from_angle(std::f64::consts::TAU * turn),
            );
            ground.extend(height * (-0.5 * sigmas * sigmas).exp() * self.unit)
        };
        let rings = [0.5, 1.0, 1.5, 2.0, 3.0].map(|sigmas| {
            (0..=72).map(|step| at(sigmas, f64::from(step) / 72.0)).collect::<Vec<_>>()
        });
        let spokes = (0..12).map(|spoke| {
            (0..=90).map(|step| at(f64::from(step) / 30.0, f64::from(spoke) / 12.0)).collect()
        });
        let wires: Vec<Vec<DVec3>> = rings.into_iter().chain(spokes).collect();
        let inside = wires.iter().flat_map(|wire| wire.split(|at| at.abs().cmpgt(self.half).any()));
        let lines = inside
            .map(|part| part.iter().map(|&at| self.projection.to_screen(at)).collect())
            .collect();
        Some(Shape::Lines {
            lines,
            stroke: Stroke::solid(self.subject.palette.support.faded(0.85), 1.1),
        })
    }

    /// What the picture shows, in a sentence or two.
    pub fn caption(&self) -> String {
        let (Some(solution), Some(machine)) = (self.subject.solution, self.subject.lead()) else {
            return "With a model, each place is lifted to the height f(x).".into();
        };
        if let Some((_, height)) = self.bump() {
            let cut = if height.abs() > self.range { ", cut off here" } else { "" };
            return format!(
                "The green wires are this support vector’s own bump, of height {}{cut}. f is the sum of all such bumps, plus b.",
                numbers::short(height, 3)
            );
        }
        let whose = if solution.machines().len() > 1 {
            format!(" of {}", solution.name(machine.role))
        } else {
            String::new()
        };
        format!(
            "Each place is lifted to the height f(x){whose}. The plane at height 0 cuts the surface along the boundary."
        )
    }
}
