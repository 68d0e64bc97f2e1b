//! Convex hulls: the geometry of a linear hard margin.

use glam::DVec2;

use super::{Marks, legend};
use crate::figure::palette::Color;
use crate::figure::polygon::{clipped_ring, edges};
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Solution, Subject, Viewport};
use crate::scene::{Id, Overlay};
use crate::svm::kernel::LINEAR;
use crate::svm::{Refusal, Role, Status};

/// The two sides whose hulls are on show, if any: always when they overlap, else on request.
pub fn shown_role(subject: &Subject) -> Option<Role<usize>> {
    let solution = subject
        .solution
        .filter(|solution| solution.params.is_hard_margin() && solution.params.kernel == LINEAR)
        .filter(|solution| solution.rows.first().is_some_and(|row| row.x().len() == 2))?;
    match &solution.fit.failure {
        Some(failure) if solution.fit.status == Status::NotSeparable => failure.role,
        None if subject.scene.view.overlays.contains(&Overlay::Hulls) => {
            Some(subject.machine()?.role)
        }
        _ => None,
    }
}

/// Each row on one side of a machine, with its place.
fn side(
    solution: &Solution,
    role: Role<usize>,
    sign: f64,
) -> impl Iterator<Item = (usize, DVec2)> + '_ {
    let members = solution.members(role).into_iter().filter(move |&(_, y)| y == sign);
    members.map(|(row, _)| (row, DVec2::from_slice(solution.rows[row].x())))
}

pub fn draw(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let Some(role) = shown_role(subject) else { return };
    let Some(solution) = subject.solution else { return };
    let palette = subject.palette;
    let hulls = [-1.0, 1.0].map(|sign| {
        convex_hull(side(solution, role, sign).map(|(_, at)| viewport.to_screen(at)).collect())
    });
    let colors = solution.sides(subject.scene, role).map(|style| palette.class(style));
    let outline = |(hull, color): (&Vec<DVec2>, Color)| {
        Shape::polygon(hull.clone(), Some(color.faded(0.1)), Some(Stroke::solid(color, 1.2)))
    };
    marks.shapes.extend(hulls.iter().zip(colors).map(outline));
    match subject.machine() {
        // Each hull's nearest point is the α-weighted mean of its support vectors.
        Some(machine) => {
            let nearest = |sign: f64| {
                let weighted = side(solution, role, sign)
                    .map(|(row, at)| at.extend(1.0) * machine.coefficients.coef[row])
                    .sum::<glam::DVec3>();
                viewport.to_screen(weighted.truncate() / weighted.z)
            };
            let ends = [nearest(-1.0), nearest(1.0)];
            let link = Stroke::solid(palette.ink, 2.5);
            marks.lines([ends.to_vec()], link, "shortest link between the hulls");
            marks.shapes.extend(ends.map(|end| Shape::disc(end, 3.2, palette.ink)));
        }
        None => {
            let (fill, edge) = (palette.alert.faded(0.25), Some(Stroke::solid(palette.alert, 1.6)));
            marks.shapes.push(Shape::polygon(overlap(&hulls), Some(fill), edge));
            marks.explain(legend::patch(fill, edge), "overlap of the hulls");
        }
    }
}

/// The points that stand in the way of a hard margin. Where hulls are drawn, those are the points
/// inside the other side's hull. Failing that, the solver names a few that nothing can separate.
pub fn culprits(subject: &Subject) -> Vec<Id> {
    let Some(solution) = subject.solution else { return Vec::new() };
    let Some(failure) = &solution.fit.failure else { return Vec::new() };
    let intruders = |role, sign: f64| {
        let hull = convex_hull(side(solution, role, -sign).map(|(_, at)| at).collect());
        let is_inside = move |at: DVec2| {
            hull.len() > 2 && edges(&hull).all(|(a, b)| (b - a).perp_dot(at - a) >= 0.0)
        };
        side(solution, role, sign).filter(move |&(_, at)| is_inside(at)).map(|(row, _)| row)
    };
    let role = shown_role(subject);
    let rows: Vec<usize> = role
        .into_iter()
        .flat_map(|role| intruders(role, -1.0).chain(intruders(role, 1.0)))
        .collect();
    let is_named = rows.is_empty() || failure.reason == Refusal::OppositeDuplicates;
    rows.iter()
        .chain(failure.culprits.iter().filter(|row| is_named && !rows.contains(row)))
        .map(|&row| solution.rows[row].id)
        .collect()
}

/// Andrew's monotone chain. Successive edges turn the way of a positive `perp_dot`.
pub fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &next in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(next - b) <= 0.0) {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    if points.len() < 3 {
        points
    } else {
        [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
    }
}

/// The intersection of two hulls, by clipping the one with fewer corners to the other's edges.
/// Empty if neither has an area.
pub fn overlap([first, second]: &[Vec<DVec2>; 2]) -> Vec<DVec2> {
    let (clipped, by) = if first.len() < second.len() { (first, second) } else { (second, first) };
    let start = if by.len() < 3 { Vec::new() } else { clipped.clone() };
    edges(by).fold(start, |ring, (a, b)| clipped_ring(&ring, |at| (b - a).perp_dot(at - a)))
}
