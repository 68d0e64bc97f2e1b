//! A lifted view in which the boundary is a flat plane, and the input plane a bent sheet.

use std::rc::Rc;

use glam::{DVec2, DVec3, dvec3};

use super::mesh::Mesh;
use super::projection::Projection;
use super::{Plane, Solid};
use crate::figure::glyph;
use crate::figure::polygon::clipped_ring;
use crate::figure::shape::{Anchor, Figure, Shape, Stroke};
use crate::figure::{Solution, Subject, plot};
use crate::scene::{Id, Layer, Point, Window};

/// The nodes along each side of the sheet.
pub const SHEET_NODES: usize = 56;
const HALF: DVec3 = dvec3(0.8, 0.8, 0.72);

/// Points and sheet in the box's coordinates.
pub struct Embedding {
    /// The fit that decides how the points are marked.
    pub solution: Rc<Solution>,
    /// By rising id.
    pub points: Vec<(Id, DVec3)>,
    pub sheet: Mesh,
    /// The part of the input plane that the sheet covers.
    window: Window,
    /// f as an affine function of the box's coordinates.
    affine: Option<(DVec3, f64)>,
    names: [&'static str; 3],
}

/// An embedding in its own units.
pub struct Unscaled<'a> {
    pub points: Vec<(Id, DVec3)>,
    /// Takes a node's index and its place in the data, and gives its position and f.
    pub sheet: &'a dyn Fn(usize, DVec2) -> (DVec3, f64),
    pub affine: Option<(DVec3, f64)>,
    pub names: [&'static str; 3],
    /// Whether the first two axes must share a scale.
    pub is_round: bool,
}

impl Embedding {
    /// Scales each axis so that the points fill the box, which leaves planes flat.
    pub fn new(
        solution: Rc<Solution>,
        window: Window,
        Unscaled { points, sheet, affine, names, is_round }: Unscaled,
    ) -> Self {
        let (low, high) =
            points.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), (_, at)| {
                (low.min(*at), high.max(*at))
            });
        let centre = low.midpoint(high);
        let mut size = high - low;
        if is_round {
            size = DVec2::splat(size.x.max(size.y)).extend(size.z);
        }
        let unit = size.map(|size| if size > 0.0 { size } else { 1.0 }) / (1.7 * HALF);
        let count = std::cell::Cell::new(0);
        let sheet = Mesh::new(SHEET_NODES, SHEET_NODES, |place| {
            let (at, f) = sheet(count.replace(count.get() + 1), window.min + place * window.size());
            ((at - centre) / unit, f)
        });
        let points = points.into_iter().map(|(id, at)| (id, (at - centre) / unit)).collect();
        Self {
            solution,
            points,
            sheet,
            window,
            affine: affine.map(|(w, b)| (w * unit, b + w.dot(centre))),
            names,
        }
    }

    fn position(&self, id: Id) -> Option<DVec3> {
        self.points
            .binary_search_by_key(&id, |point| point.0)
            .ok()
            .map(|index| self.points[index].1)
    }

    /// A place on the sheet, from 0 to 1 along each side, before it is lifted.
    fn on_floor(place: DVec2) -> DVec3 {
        ((2.0 * place - 1.0) * HALF.truncate()).extend(0.0)
    }
}

/// An embedding on its way from an earlier one, or from the flat plane.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub subject: Subject<'a>,
    pub embedding: &'a Embedding,
    pub earlier: Option<&'a Embedding>,
    /// How far along that way it is, from 0 to 1.
    pub arrival: f64,
    pub size: DVec2,
}

impl Space<'_> {
    fn projection(&self) -> Projection {
        // A slab shows best from lower down than a landscape does.
        Projection::new(
            self.subject.scene.view.camera.moved(0.0, -0.36, 1.0),
            HALF * dvec3(1.0, 1.0, 1.15),
            self.size,
        )
    }

    fn blend(&self, floor: DVec3, earlier: Option<DVec3>, at: DVec3) -> DVec3 {
        floor.lerp(earlier.unwrap_or(floor).lerp(at, self.arrival), self.subject.scene.view.raise)
    }

    pub fn placer(self) -> impl Fn(&Point) -> Option<DVec2> {
        let projection = self.projection();
        let window = self.embedding.window;
        move |point| {
            let floor = Embedding::on_floor(
                ((point.at - window.min) / window.size()).clamp(DVec2::ZERO, DVec2::ONE),
            );
            let earlier = self.earlier.and_then(|earlier| earlier.position(point.id));
            Some(projection.to_screen(self.blend(
                floor,
                earlier,
                self.embedding.position(point.id)?,
            )))
        }
    }

    pub fn figure(&self) -> Figure {
        let Embedding { solution, sheet, affine, .. } = self.embedding;
        let projection = self.projection();
        let subject = Subject { solution: Some(solution), ..self.subject };
        let Subject { scene, palette, .. } = subject;
        let machine = subject.lead();
        let classifies = scene.params.task.classifies();
        let has_margins = classifies && scene.draws(Layer::Margins);
        let node = std::cell::Cell::new(0);
        let sheet = Mesh::new(SHEET_NODES, SHEET_NODES, |place| {
            let index = node.replace(node.get() + 1);
            let (at, f) = sheet.nodes[index];
            (
                self.blend(
                    Embedding::on_floor(place),
                    self.earlier.map(|earlier| earlier.sheet.nodes[index].0),
                    at,
                ),
                f,
            )
        });

        let mut shapes = self.frame(&projection);
        let mut planes = Vec::new();
        let strength = (self.arrival * scene.view.raise).powi(4);
        for level in [0.0, -1.0, 1.0].into_iter().take(if has_margins { 3 } else { 1 }) {
            let Some(corners) = affine.and_then(|(w, b)| square_in(w, b - level)) else { continue };
            let (fill, stroke) = if level == 0.0 {
                (0.2, Stroke::solid(palette.ink, 1.4))
            } else {
                (0.07, plot::margin_stroke(palette))
            };
            planes.push(Plane { corners, color: palette.muted.faded(fill * strength) });
            let walls = (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]);
            let outline = walls.fold(corners.to_vec(), |ring, (axis, side)| {
                clipped_ring(&ring, |at| HALF[axis] - side * at[axis])
            });
            let stroke = Stroke { color: stroke.color.faded(0.8 * strength), ..stroke };
            shapes.push(Shape::polygon(
                outline.into_iter().map(|at| projection.to_screen(at)),
                None,
                Some(stroke),
            ));
        }

        let radius = 0.8 * glyph::radius(&self.subject, self.size);
        let place = self.placer();
        shapes.extend(plot::halos(&subject, radius, &place));
        shapes.extend(glyph::group(
            scene.points.iter().filter_map(|point| {
                Some((plot::glyph_of(&subject, machine, point), place(point)?))
            }),
            radius,
            palette,
        ));
        let own =
            self.subject.solution.and_then(|own| Some(own.sides(scene, own.lead_role(scene)?)));
        let colors = own.unwrap_or([None; 2]).map(|style| palette.class(style));
        let half = if classifies {
            1.1
        } else {
            machine.and_then(|machine| machine.norm).unwrap_or(1.0) / 8.0
        };
        let solid = Solid {
            projection,
            sheet: Some(Rc::new(sheet)),
            limits: HALF * 1.0001,
            colors,
            half,
            level: 1e-7,
            opacity: 0.42,
            has_margins,
            planes,
            palette,
        };
        Figure { size: self.size, axes: None, solid: Some(solid), shapes }
    }

    /// The box's far walls, and each axis's name on an edge near the viewer.
    fn frame(&self, projection: &Projection) -> Vec<Shape> {
        let palette = self.subject.palette;
        let near = projection.eye.signum() * HALF;
        let flipped = |at: DVec3, axis: usize| at - 2.0 * at * DVec3::AXES[axis];
        let mut shapes = Vec::new();
        for (axis, name) in self.embedding.names.iter().enumerate() {
            let others = [(axis + 1) % 3, (axis + 2) % 3];
            let starts = [-near, flipped(-near, others[0]), flipped(-near, others[1])];
            let edges = starts.map(|start| {
                [start, flipped(start, axis)].map(|end| projection.to_screen(end)).to_vec()
            });
            shapes.push(Shape::Lines {
                lines: edges.into(),
                stroke: Stroke::solid(palette.rule, 1.0),
            });
            let [one, other] = [starts[1], starts[2]]
                .map(|start| projection.to_screen(start.midpoint(flipped(start, axis)) * 1.13));
            let at = if (axis == 2 && one.x < other.x) || (axis < 2 && one.y > other.y) {
                one
            } else {
                other
            };
            let room = 3.6 * name.chars().count() as f64 + 2.0;
            shapes.push(Shape::text(
                at.with_x(at.x.max(room).min(self.size.x - room)),
                *name,
                Anchor::Middle,
                palette.ink,
                palette,
            ));
        }
        shapes
    }
}

/// A square in the plane w·x + b = 0 that is large enough to cross the whole box.
fn square_in(w: DVec3, b: f64) -> Option<[DVec3; 4]> {
    let centre = -b * w / w.length_squared();
    let (across, up) = w.try_normalize()?.any_orthonormal_pair();
    let reach = HALF.length();
    (centre.length() < reach).then(|| {
        [-across - up, across - up, across + up, up - across].map(|corner| centre + reach * corner)
    })
}
