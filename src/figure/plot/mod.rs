//! The plot: the plane, the model on it, and the points. The scene says which layers are drawn.

pub mod backdrop;
pub mod diagram;
mod fan;
pub mod guides;
pub mod hulls;
pub mod legend;
pub mod own_line;
mod points;
mod polish;
pub mod probe;
mod regions;
pub mod sheet;
mod washes;

use glam::DVec2;

use super::axes::Axes;
use super::palette::Palette;
use super::shape::{Figure, Polyline, Shape, Stroke};
use super::{Rect, Subject, Viewport};
use crate::scene::{Layer, Scene};
use backdrop::Backdrop;
use legend::Entry;
pub use points::{glyph_of, halos, nearest};
pub use washes::similar_to;

/// More points than this would hide the boundary, so they go under it.
const MOST_OVER_LINES: usize = 1200;

/// Shapes, and the legend's entries for them. They are made together, so that the legend lists
/// just what is drawn.
#[derive(Default)]
pub struct Marks {
    pub shapes: Vec<Shape>,
    pub legend: Vec<Entry>,
}

impl Marks {
    pub fn explain(&mut self, sample: Vec<Shape>, meaning: &str) {
        self.legend.push(Entry { sample, meaning: meaning.into() });
    }

    /// Draws and explains the lines, if there are any.
    pub fn lines(
        &mut self,
        lines: impl Into<std::rc::Rc<[Polyline]>>,
        stroke: Stroke,
        meaning: &str,
    ) {
        let lines = lines.into();
        if !lines.is_empty() {
            self.shapes.push(Shape::Lines { lines, stroke });
            self.explain(legend::stroke(stroke), meaning);
        }
    }
}

pub fn viewport(scene: &Scene, size: DVec2) -> Viewport {
    let window = scene.data_view.window;
    if scene.axes.is_line {
        let margin = if scene.draws(Layer::Axes) { 35.0 } else { 0.0 };
        let min = DVec2::new(margin / 3.0, 0.0).round();
        let area = Rect { min, max: (size - min.with_y(margin)).max(min + 10.0) };
        Viewport::within(area, window.of_line(), false)
    } else if scene.draws(Layer::Axes) {
        Viewport::new(window, scene.axes.same_scale, size)
    } else {
        Viewport::within(Rect { min: DVec2::ZERO, max: size }, window, scene.axes.same_scale)
    }
}

pub fn boundary_stroke(palette: &Palette) -> Stroke {
    Stroke::solid(palette.ink, 2.0 * palette.weight)
}

pub fn margin_stroke(palette: &Palette) -> Stroke {
    Stroke::dashed(palette.ink.faded(0.55 * palette.weight), 1.1 * palette.weight)
}

/// Gives the figure and its legend. `annotations` lie over the washes, and under the boundary and
/// the points.
pub fn figure(
    subject: &Subject,
    backdrop: &Backdrop,
    annotations: Marks,
    size: DVec2,
) -> (Figure, Vec<Entry>) {
    let Subject { scene, palette, .. } = *subject;
    let viewport = viewport(scene, size);
    let mut marks = Marks::default();
    washes::draw(subject, backdrop, &viewport, &mut marks);
    fan::draw(subject, &viewport, &mut marks);
    hulls::draw(subject, &viewport, &mut marks);
    marks.shapes.extend(annotations.shapes);
    guides::slacks(subject, &viewport, &mut marks);

    let first_line = marks.shapes.len();
    lines(subject, backdrop, &mut marks);
    washes::undefined(subject, backdrop, &viewport, &mut marks);
    if scene.axes.is_line {
        let ends = [viewport.window.min, viewport.window.max]
            .map(|end| viewport.to_screen(end.with_y(0.0)));
        marks.shapes.push(Shape::line(ends, Stroke::solid(palette.muted, 1.2)));
    }
    guides::least_squares(subject, &viewport, &mut marks);
    diagram::draw(subject, &viewport, &mut marks);
    probe::labels(subject, &viewport, &mut marks);

    let points = points::draw(subject, &viewport);
    let depth = if scene.points.len() > MOST_OVER_LINES { first_line } else { marks.shapes.len() };
    marks.shapes.splice(depth..depth, points.shapes);
    marks.shapes.extend(probe::badge(subject, &viewport));

    let [x, y] = &scene.axes.names;
    let axes = scene
        .draws(Layer::Axes)
        .then(|| Axes { has_y: !scene.axes.is_line, ..Axes::new(viewport, [x, y], palette) });
    let legend = [marks.legend, points.legend, annotations.legend].concat();
    (Figure { size, axes, solid: None, shapes: marks.shapes }, legend)
}

fn lines(subject: &Subject, backdrop: &Backdrop, marks: &mut Marks) {
    let Subject { scene, palette, .. } = *subject;
    let regresses = scene.params.task.regresses();
    if scene.draws(Layer::Boundary) {
        let meaning = if regresses { "prediction f(x)" } else { "boundary f = 0" };
        marks.lines(backdrop.boundary.clone(), boundary_stroke(palette), meaning);
        let borders = backdrop.regions.iter().flat_map(|region| region.rings.iter().cloned());
        let stroke = Stroke::solid(palette.ink, 1.6 * palette.weight);
        marks.lines(borders.collect::<Vec<_>>(), stroke, "border");
    }
    if scene.draws(Layer::Margins) {
        let meaning = if regresses { "edges f ± ε" } else { "margins f = ±1" };
        marks.lines(backdrop.margins.clone(), margin_stroke(palette), meaning);
    }
}
