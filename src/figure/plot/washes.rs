//! What fills the plane: the classes' regions, the street, or a kernel's values.

use std::rc::Rc;

use super::backdrop::Backdrop;
use super::{Marks, legend};
use crate::figure::field::Lattice;
use crate::figure::palette::Color;
use crate::figure::shape::{Polyline, Shape, Stroke, Tint};
use crate::figure::{Rect, Subject, Viewport};
use crate::scene::{Layer, Overlay, Point};
use crate::svm::{Budget, Sampler, Task};

/// The opacity of a region's colour.
const TINT: f64 = 0.22;
/// How much of that the street takes away. What is left still tells the class.
const PALENESS: f64 = 0.52;

fn area(rings: impl Into<Rc<[Polyline]>>, color: Color) -> Shape {
    Shape::Area { rings: rings.into(), fill: Some(color), stroke: None }
}

pub fn draw(subject: &Subject, backdrop: &Backdrop, viewport: &Viewport, marks: &mut Marks) {
    if let Some(similarity) = similarity(subject, viewport) {
        let [negative, positive] =
            similarity.colors.map(|color| legend::patch(color.faded(0.4), None));
        marks.explain(positive, "K with the selected point");
        if similarity.field.values.iter().any(|&value| value < -1e-3 * similarity.half) {
            marks.explain(negative, "K below 0");
        }
        return marks.shapes.push(Shape::Tint(similarity));
    }
    let Subject { scene, palette, .. } = *subject;
    let is_tinted = scene.draws(Layer::Tint) && !scene.params.task.regresses();
    let has_street = scene.draws(Layer::Street) && !backdrop.band.is_empty();
    // With no street to stand out from it, a paler tint does.
    let depth = palette.weight * if has_street { TINT } else { 0.65 * TINT };
    let mut sides = Vec::new();
    if is_tinted {
        sides = tint_sides(subject, backdrop, viewport, depth, marks);
        tint_regions(subject, backdrop, viewport, depth, marks);
    }
    if has_street {
        let fill = if is_tinted {
            palette.paper.faded(PALENESS)
        } else {
            palette.ink.faded(0.09 * palette.weight)
        };
        marks.shapes.push(area(backdrop.band.clone(), fill));
        let meaning = if scene.params.task.regresses() { "tube" } else { "street" };
        marks.explain(legend::street(&sides, fill), meaning);
    }
}

/// Covers the places where one of the user's features, and so f, has no value.
pub fn undefined(subject: &Subject, backdrop: &Backdrop, viewport: &Viewport, marks: &mut Marks) {
    if backdrop.undefined.is_empty() {
        return;
    }
    let palette = subject.palette;
    // Its wide edge hides the false lines that tracing finds there.
    let stroke = Some(Stroke::solid(palette.paper, 9.0));
    marks.shapes.push(Shape::Area {
        rings: backdrop.undefined.clone(),
        fill: Some(palette.paper),
        stroke,
    });
    marks.shapes.push(Shape::hatch(backdrop.undefined.clone(), viewport.area, palette.rule));
    marks.explain(legend::hatching(palette), "a feature is undefined");
}

/// Gives the colours that it has used.
fn tint_sides(
    subject: &Subject,
    backdrop: &Backdrop,
    viewport: &Viewport,
    depth: f64,
    marks: &mut Marks,
) -> Vec<Color> {
    let (Some(solution), Some(machine)) = (subject.solution, subject.machine()) else {
        return Vec::new();
    };
    let sides = solution.sides(subject.scene, machine.role);
    let [negative, positive] = sides.map(|class| subject.palette.class(class).faded(depth));
    marks.shapes.push(area(backdrop.positive.clone(), positive));
    if solution.params.task != Task::OneClass {
        let everything: Rect = viewport.area.grown(60.0);
        let rest = backdrop.positive.iter().cloned().chain([everything.corners().into()]);
        marks.shapes.push(area(rest.collect::<Vec<_>>(), negative));
    }
    vec![negative, positive]
}

fn tint_regions(
    subject: &Subject,
    backdrop: &Backdrop,
    viewport: &Viewport,
    depth: f64,
    marks: &mut Marks,
) {
    let Some(solution) = subject.solution else { return };
    let palette = subject.palette;
    for region in &backdrop.regions {
        let rings = region.rings.clone();
        if let Some(class) = region.class {
            marks.shapes.push(area(
                rings,
                palette.class(solution.style(subject.scene, class)).faded(depth),
            ));
        } else if !rings.is_empty() {
            marks.shapes.push(Shape::hatch(rings, viewport.area, palette.muted.faded(0.55)));
            marks.explain(legend::hatching(palette), "tied vote");
        }
    }
}

/// The point whose similarity to the rest of the plane is on show.
pub fn similar_to<'a>(subject: &Subject<'a>) -> Option<&'a Point> {
    subject.lead()?;
    if subject.scene.view.overlays.contains(&Overlay::Similarity) {
        subject.selected_point()
    } else {
        None
    }
}

/// K(x, ·) for the selected point x.
fn similarity(subject: &Subject, viewport: &Viewport) -> Option<Tint> {
    let point = similar_to(subject)?;
    let model = subject.solution?.model.as_ref()?;
    let lattice = Lattice::new(viewport, 4.0);
    let bump = model.bump(&point.at.to_array(), 1.0);
    let values = Sampler::new(&bump, &lattice.grid).run(&bump, &mut Budget::unlimited())?;
    let field = Rc::new(lattice.fill(values));
    let half = field.largest_size();
    let colors = subject.palette.kernel;
    (half > 0.0).then_some(Tint { field, colors, half, deepest: 0.85, is_crisp: false })
}
