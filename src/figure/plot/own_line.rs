//! The separator that a student draws, and how good it is.

use glam::DVec2;

use crate::figure::numbers::short;
use crate::figure::palette::Palette;
use crate::figure::readouts::Readout;
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Solution, Viewport};
use crate::scene::{OwnLine, Scene};

pub const HANDLE_RADIUS: f64 = 8.0;

/// A line with the side and the length of w that suit it best.
pub struct Judged {
    pub errors: usize,
    /// 2/‖w‖. With a hard margin, that of the widest empty street around the line.
    pub width: Option<f64>,
    /// ½‖w‖² + CΣξ. `None` if a hard margin has no such line.
    pub objective: Option<f64>,
    /// From the line to a margin, in the data's units.
    offset: DVec2,
}

pub fn judge(line: OwnLine, scene: &Scene, solution: &Solution) -> Option<Judged> {
    let (members, weights) = (
        solution.members(solution.lead_role(scene).filter(|_| solution.params.task.classifies())?),
        solution.weights(),
    );
    let unit = DVec2::from_slice(&solution.similarity()?.scaling().scale);
    let normal = ((line.handles[1] - line.handles[0]) / unit).perp().try_normalize()?;
    let side = |sign: f64| {
        let distance = |&(row, y): &(usize, f64)| {
            (
                sign * y
                    * normal
                        .dot((DVec2::from_slice(solution.rows[row].x()) - line.handles[0]) / unit),
                solution.params.c * weights[row],
            )
        };
        let distances: Vec<(f64, f64)> = members.iter().map(distance).collect();
        let (length, objective) = best_length(&distances, solution.params.is_hard_margin()).unzip();
        let half = length.filter(|&length| length > 0.0).map(f64::recip);
        let errors = distances.iter().filter(|(distance, _)| *distance < 0.0).count();
        Judged {
            errors,
            width: half.map(|half| 2.0 * half),
            objective,
            offset: normal * unit * half.unwrap_or(0.0),
        }
    };
    let rank = |judged: &Judged| (judged.objective.unwrap_or(f64::INFINITY), judged.errors);
    let (one, other) = (side(1.0), side(-1.0));
    Some(if rank(&one) <= rank(&other) { one } else { other })
}

/// The ‖w‖ that minimises the objective, and that minimum, given each point's signed distance and C.
fn best_length(points: &[(f64, f64)], is_hard: bool) -> Option<(f64, f64)> {
    if is_hard {
        let nearest = points.iter().map(|point| point.0).fold(f64::INFINITY, f64::min);
        return (nearest > 0.0).then(|| (nearest.recip(), 0.5 / (nearest * nearest)));
    }
    // The objective is convex in ‖w‖, so its slope changes sign once.
    let slope = |length: f64| {
        length
            - points
                .iter()
                .filter(|(distance, _)| length * distance < 1.0)
                .map(|(distance, c)| c * distance)
                .sum::<f64>()
    };
    let mut range = [0.0, (2.0 * points.iter().map(|point| point.1).sum::<f64>()).sqrt()];
    for _ in 0..60 {
        let middle = range[0].midpoint(range[1]);
        range[usize::from(slope(middle) > 0.0)] = middle;
    }
    let length = range[0];
    Some((
        length,
        length * length / 2.0
            + points
                .iter()
                .map(|(distance, c)| c * (1.0 - length * distance).max(0.0))
                .sum::<f64>(),
    ))
}

pub fn stroke(palette: &Palette) -> Stroke {
    Stroke::solid(palette.rival, 2.4)
}

pub fn shapes(
    line: OwnLine,
    judged: Option<&Judged>,
    viewport: &Viewport,
    palette: &Palette,
) -> Vec<Shape> {
    let handles = line.handles.map(|handle| viewport.to_screen(handle));
    let along = (handles[1] - handles[0]).normalize_or_zero()
        * (handles[0].distance(viewport.area.min) + viewport.area.size().length());
    let through = |offset: DVec2| {
        let at = viewport.to_screen(line.handles[0] + offset);
        [at - along, at + along]
    };
    let offset = judged.map_or(DVec2::ZERO, |judged| judged.offset);
    let ([a, b], [c, d]) = (through(offset), through(-offset));
    let mut shapes = vec![Shape::polygon([a, b, d, c], Some(palette.rival.faded(0.09)), None)];
    let lines = [
        ([a, b], Stroke::dashed(palette.rival, 1.1)),
        ([c, d], Stroke::dashed(palette.rival, 1.1)),
        (through(DVec2::ZERO), stroke(palette)),
    ];
    shapes.extend(lines.into_iter().filter_map(|(ends, stroke)| {
        Some(Shape::line(viewport.area.grown(4.0).clip(ends)?, stroke))
    }));
    shapes.extend(handles.map(|centre| Shape::Circle {
        centre,
        radius: HANDLE_RADIUS,
        fill: Some(palette.paper),
        stroke: Some(Stroke::solid(palette.rival, 3.0)),
    }));
    shapes
}

/// The student's numbers, each beside the optimum's once that is revealed.
pub fn readouts(line: OwnLine, scene: &Scene, solution: &Solution) -> Vec<Readout> {
    let judged = judge(line, scene, solution);
    let judged = judged.as_ref();
    let task = solution.params.task;
    let number = |value: Option<f64>| value.map_or("none".into(), |value| short(value, 3));
    let best = solution.lead(scene);
    let errors = best.map(|best| {
        best.points(task).filter(|fit| fit.standing == crate::svm::Standing::Misclassified).count()
            as f64
    });
    let objective = if solution.params.is_hard_margin() {
        "objective ½‖w‖²"
    } else {
        "objective ½‖w‖² + CΣξ"
    };
    let rows = [
        ("errors", judged.map(|own| own.errors as f64), errors),
        (
            "margin width",
            judged.and_then(|own| own.width),
            best.and_then(|best| best.margin_width()),
        ),
        (
            objective,
            judged.and_then(|own| own.objective),
            best.and_then(|best| Some(best.objectives(task, solution.params.nu)?.primal)),
        ),
    ];
    let readout = |(label, own, best)| {
        let beside =
            if line.is_revealed { format!(" (optimum {})", number(best)) } else { String::new() };
        Readout { is_long: true, ..Readout::new(format!("Your {label}"), number(own) + &beside) }
    };
    rows.map(readout).into()
}
