//! Straight lines that explain a fit: slacks, the direction of w, and least squares.

use glam::{DVec2, dvec2};

use crate::figure::shape::{Anchor, Shape, Stroke};
use crate::figure::{Subject, Viewport};
use crate::scene::{Id, Overlay};
use crate::svm::kernel::LINEAR;
use crate::svm::{Task, metrics};

const ARROW_LENGTH: f64 = 58.0;
/// Only about this many points show their slack. More would be a smear, and slow to draw.
pub const MOST_SLACKS: usize = 2000;

/// w in the data's units, if the machine on show draws a straight line.
pub fn plane(subject: &Subject) -> Option<DVec2> {
    let is_plane = subject.solution.is_some_and(|solution| {
        solution.params.kernel == LINEAR && !solution.params.task.regresses()
    });
    let machine = subject.machine().filter(|machine| is_plane && !machine.is_flat)?;
    Some(DVec2::from_slice(&machine.function.slope()?))
}

pub fn has_slacks(subject: &Subject) -> bool {
    plane(subject).is_some() || subject.machine().is_some() && subject.scene.params.task.regresses()
}

/// From each point with slack, the shortest way to its own margin line or to the tube.
pub fn slacks(subject: &Subject, viewport: &Viewport) -> Option<Shape> {
    let (machine, model) =
        (subject.machine().filter(|_| has_slacks(subject))?, subject.solution?.model.as_ref()?);
    // Shortest as the kernel measures it, and long enough to change f by 1.
    let unit = plane(subject).map(|w| {
        let direction = w * DVec2::from_slice(&model.scaling.scale).powf(2.0);
        direction / direction.dot(w)
    });
    let segment = |point| {
        let fit = subject.fit_of(machine, point).filter(|fit| fit.slack > 0.0)?;
        let way = unit.map_or(dvec2(0.0, (fit.f - fit.target).signum()), |unit| unit * fit.target);
        let ends = [point.at, point.at + fit.slack * way].map(|end| viewport.to_screen(end));
        viewport.area.clip(ends).map(Vec::from)
    };
    // By a scrambled id, so that the sample is fair to classes that take turns, and holds still.
    let (points, draw) = (&subject.scene.points, |id: Id| id.wrapping_mul(0x9e37_79b9) >> 16);
    let sample =
        points.iter().filter(|point| draw(point.id) as usize * points.len() < MOST_SLACKS << 16);
    let lines: Vec<_> = sample.filter_map(segment).collect();
    let opacity = (14.0 / (lines.len() as f64).sqrt() / 4.0).clamp(0.16, 0.75);
    Some(Shape::Lines {
        lines: lines.into(),
        stroke: Stroke::solid(subject.palette.alert.faded(opacity), 1.2),
    })
}

/// An arrow from the boundary in the direction of w. Its length means nothing.
pub fn normal(subject: &Subject, viewport: &Viewport) -> Vec<Shape> {
    let (Some(w), Some(machine), palette) = (plane(subject), subject.machine(), subject.palette)
    else {
        return Vec::new();
    };
    // It stands off-centre, where the points are fewer.
    let (centre, gradient) = (viewport.window.centre(), w * viewport.per_pixel());
    let nearest = viewport.to_screen(centre)
        - gradient * machine.function.at(&centre.to_array()) / gradient.length_squared();
    let along = gradient.perp().normalize_or_zero() * if gradient.x > 0.0 { -1e4 } else { 1e4 };
    let Some([from, to]) =
        viewport.area.grown(-ARROW_LENGTH - 14.0).clip([nearest - along, nearest + along])
    else {
        return Vec::new();
    };
    let (foot, direction) = (from.lerp(to, 0.9), (w / viewport.per_pixel()).normalize_or_zero());
    let label = Shape::Text {
        at: foot + direction * (ARROW_LENGTH + 10.0),
        text: "w".into(),
        anchor: Anchor::Middle,
        size: 15.0,
        color: palette.ink,
        halo: palette.paper.faded(0.6),
    };
    Shape::arrow(foot, foot + direction * ARROW_LENGTH, palette.ink)
        .into_iter()
        .chain([label])
        .collect()
}

pub fn shows_least_squares(subject: &Subject) -> bool {
    matches!(subject.scene.params.task, Task::Svr | Task::NuSvr)
        && subject.scene.view.overlays.contains(&Overlay::LeastSquares)
}

pub fn least_squares_stroke(subject: &Subject) -> Stroke {
    Stroke { dash: Some([10.0, 5.0]), ..Stroke::solid(subject.palette.class(Some(1)), 2.0) }
}

pub fn least_squares(subject: &Subject, viewport: &Viewport) -> Option<Shape> {
    let rows = subject.solution.filter(|_| shows_least_squares(subject))?.rows.iter();
    let pairs: Option<Vec<[f64; 2]>> =
        rows.map(|row| Some([row.x()[0], row.label.as_ref()?.number()?])).collect();
    let ([mean_x, mean_y], slope) = metrics::least_squares(&pairs?)?;
    let ends = [viewport.window.min.x, viewport.window.max.x]
        .map(|x| viewport.to_screen(dvec2(x, mean_y + slope * (x - mean_x))));
    Some(Shape::line(viewport.area.grown(4.0).clip(ends)?, least_squares_stroke(subject)))
}
