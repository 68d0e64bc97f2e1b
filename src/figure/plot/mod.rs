//! The plot: the plane, the model on it, and the points.

pub mod backdrop;
pub mod guides;
pub mod hulls;
pub mod legend;
pub mod own_line;
mod polish;
mod regions;
pub mod sheet;

use std::rc::Rc;

use glam::DVec2;

use super::axes::Axes;
use super::field::Lattice;
use super::glyph::{self, Glyph};
use super::palette::Palette;
use super::shape::{Figure, Shape, Stroke, Tint};
use super::{Subject, Viewport};
use crate::scene::{Id, Overlay, Point, Scene};
use crate::svm::{Standing, Task, Trained, extent};
use backdrop::Backdrop;

/// More points than this would hide the boundary, so they go under it.
const MOST_OVER_LINES: usize = 1200;

pub fn viewport(scene: &Scene, size: DVec2) -> Viewport {
    Viewport::new(scene.data_view.window, scene.axes.same_scale, size)
}

pub fn boundary_stroke(palette: &Palette) -> Stroke {
    Stroke::solid(palette.ink, 2.1 * palette.weight)
}

pub fn margin_stroke(palette: &Palette) -> Stroke {
    Stroke::dashed(palette.ink.faded(0.62 * palette.weight), 1.15 * palette.weight)
}

/// `annotations` lie over the wash, and under the boundary and the points.
pub fn figure(
    subject: &Subject,
    backdrop: &Backdrop,
    annotations: Vec<Shape>,
    size: DVec2,
) -> Figure {
    let (scene, palette) = (subject.scene, subject.palette);
    let viewport = viewport(scene, size);
    let similarity = similarity(subject, &viewport);
    let is_washed = similarity.is_none();
    let mut shapes: Vec<Shape> =
        similarity.or_else(|| tint(subject, backdrop)).map(Shape::Tint).into_iter().collect();
    for region in backdrop.regions.iter().filter(|_| is_washed) {
        let rings = region.rings.clone();
        shapes.push(match region.class.zip(subject.solution) {
            Some((class, solution)) => Shape::Area {
                rings,
                fill: Some(
                    palette
                        .class(solution.style(scene, class))
                        .faded(0.12 * palette.weight * palette.weight),
                ),
                stroke: None,
            },
            None => Shape::hatch(rings, viewport.area, palette.muted.faded(0.55)),
        });
    }
    shapes.push(Shape::Area {
        rings: backdrop.band.clone(),
        fill: Some(palette.ink.faded(0.035)),
        stroke: None,
    });
    shapes.extend(hulls::shapes(subject, &viewport));
    shapes.extend(annotations);
    shapes.extend(guides::slacks(subject, &viewport));
    let first_line = shapes.len();
    shapes.push(Shape::Lines { lines: backdrop.margins.clone(), stroke: margin_stroke(palette) });
    shapes.extend(guides::least_squares(subject, &viewport));
    shapes
        .push(Shape::Lines { lines: backdrop.boundary.clone(), stroke: boundary_stroke(palette) });
    let borders = backdrop.regions.iter().map(|region| Shape::Lines {
        lines: region.rings.clone(),
        stroke: Stroke::solid(palette.ink, 1.7 * palette.weight),
    });
    shapes.extend(borders);
    shapes.extend(guides::normal(subject, &viewport));
    let depth = if scene.points.len() > MOST_OVER_LINES { first_line } else { shapes.len() };
    shapes.splice(depth..depth, points(subject, &viewport));
    Figure {
        size,
        axes: Some(Axes::new(viewport, [&scene.axes.names[0], &scene.axes.names[1]], palette)),
        solid: None,
        shapes,
    }
}

fn tint(subject: &Subject, backdrop: &Backdrop) -> Option<Tint> {
    let (field, machine, solution) =
        (backdrop.field.clone()?, subject.machine()?, subject.solution?);
    let colors = solution
        .sides(subject.scene, machine.role)
        .map(|style| style.map_or(subject.palette.rule, |_| subject.palette.class(style)));
    // A faint f still has a sign, and one-class has no margin to give it a scale.
    let largest = field.largest_size();
    let half = if solution.params.task == Task::OneClass {
        extent(field.values.iter().copied())[1].max(largest / 30.0)
    } else {
        1.3 * largest.min(1.0)
    };
    (largest > 0.0 && half > 0.0).then_some(Tint {
        field,
        colors,
        half,
        deepest: 0.3 * subject.palette.weight,
        is_crisp: false,
    })
}

/// The point whose similarity to the rest of the plane is on show.
pub fn similar_to<'a>(subject: &Subject<'a>) -> Option<&'a Point> {
    let is_wanted =
        subject.scene.view.overlays.contains(&Overlay::Similarity) && subject.lead().is_some();
    subject.selected_point().filter(|_| is_wanted)
}

/// K(x, ·) for the selected point x.
fn similarity(subject: &Subject, viewport: &Viewport) -> Option<Tint> {
    let (point, model) = (similar_to(subject)?, subject.solution?.model.as_ref()?);
    let lattice = Lattice::new(viewport, 4.0);
    let grid = lattice.grid;
    let values = if model.task.regresses() {
        let bump = model.bump(&[point.at.x], 1.0);
        let at = |column: usize| {
            bump.at(
                &[grid.x[0] + (grid.x[1] - grid.x[0]) * column as f64 / (grid.width - 1) as f64],
            )
        };
        (0..grid.width).map(at).collect::<Vec<f64>>().repeat(grid.height)
    } else {
        model.bump(&point.at.to_array(), 1.0).field(&grid).ok()?
    };
    let field = Rc::new(lattice.fill(values));
    let (half, palette) = (field.largest_size(), subject.palette);
    (half > 0.0).then_some(Tint {
        field,
        colors: [palette.rival, palette.support],
        half,
        deepest: 0.95,
        is_crisp: false,
    })
}

/// A point's mark, as `machine` sees it or, with none, as the whole model does.
pub fn glyph_of(subject: &Subject, machine: Option<&Trained>, point: &Point) -> Glyph {
    let task = subject.scene.params.task;
    let plain = Glyph::plain(if task.classifies() { point.class } else { Some(0) });
    let plain = Glyph { is_prominent: !point.is_test, ..plain };
    let Some(solution) = subject.solution else { return plain };
    match (machine, solution.row_of(point.id)) {
        (Some(machine), Some(row)) => match machine.point(solution.params.task, row) {
            Some(fit) => Glyph {
                is_support: solution.supports(machine, row),
                standing: fit.standing,
                ..plain
            },
            None => Glyph { is_prominent: false, ..plain },
        },
        (None, Some(row)) => {
            let standing = if solution.is_misclassified(row) {
                Standing::Misclassified
            } else {
                Standing::Clear
            };
            Glyph { is_support: solution.supported_machines(row) > 0, standing, ..plain }
        }
        (_, None) => plain,
    }
}

pub fn culprit_mark(at: DVec2, radius: f64, palette: &Palette) -> Shape {
    Shape::ring(
        at,
        Glyph::ring_radius(radius) + 1.5,
        Stroke { dash: Some([3.2, 3.9]), ..Stroke::solid(palette.alert, 2.2) },
    )
}

fn points(subject: &Subject, viewport: &Viewport) -> Vec<Shape> {
    let (scene, palette, machine) = (subject.scene, subject.palette, subject.machine());
    let (radius, visible) =
        (glyph::radius(subject, viewport.area.size()), viewport.area.grown(20.0));
    let place =
        |point: &Point| Some(viewport.to_screen(point.at)).filter(|&at| visible.contains(at));
    let mut shapes = halos(subject, radius, place);
    let marks = scene
        .points
        .iter()
        .filter_map(|point| Some((glyph_of(subject, machine, point), place(point)?)));
    shapes.extend(glyph::group(marks, radius, palette));
    let culprits = hulls::culprits(subject).into_iter().filter_map(|id| place(scene.point(id)?));
    shapes.extend(culprits.map(|at| culprit_mark(at, radius, palette)));
    shapes
}

/// Lights up the hovered and the selected point, wherever a figure has put them.
pub fn halos(
    subject: &Subject,
    radius: f64,
    place: impl Fn(&Point) -> Option<DVec2>,
) -> Vec<Shape> {
    let halo = |(id, is_selected): (Option<Id>, bool)| {
        Some(glyph::halo(place(subject.scene.point(id?)?)?, radius, is_selected, subject.palette))
    };
    [(subject.hovered, false), (subject.selected, true)].into_iter().filter_map(halo).collect()
}

/// The nearest of the placed points within `reach` of `at`; the latest, among equals.
pub fn nearest<'a>(
    placed: impl DoubleEndedIterator<Item = (&'a Point, DVec2)>,
    at: DVec2,
    reach: f64,
) -> Option<&'a Point> {
    let near = placed
        .rev()
        .map(|(point, place)| (point, place.distance_squared(at)))
        .filter(|near| near.1 <= reach * reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
}
