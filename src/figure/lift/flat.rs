//! A solid as flat shapes, coarse and sorted from back to front, for where there is no WebGL.

use glam::{DVec3, dvec3};

use super::Solid;
use crate::figure::shape::{Shape, Stroke};

const CELLS: usize = 40;
const PLANE_CELLS: usize = 24;

pub fn shapes(solid: &Solid) -> Vec<Shape> {
    let Solid { projection, palette, .. } = solid;
    let mut pieces: Vec<(f64, Vec<Shape>)> = Vec::new();
    let depth =
        |corners: &[DVec3; 4]| projection.eye.distance_squared(corners.iter().sum::<DVec3>() / 4.0);
    let on_screen = |corners: &[DVec3; 4]| corners.map(|corner| projection.to_screen(corner));

    if let Some(mesh) = &solid.sheet {
        let step = mesh.columns.max(mesh.rows).div_ceil(CELLS);
        for (column, row) in (0..mesh.rows - 1)
            .step_by(step)
            .flat_map(|row| (0..mesh.columns - 1).step_by(step).map(move |column| (column, row)))
        {
            let nodes = [(0, 0), (step, 0), (step, step), (0, step)]
                .map(|(right, up)| mesh.node(column + right, row + up));
            if nodes.iter().all(|(at, _)| at.abs().cmpgt(solid.limits).any()) {
                continue;
            }
            let corners = nodes.map(|(at, _)| at.clamp(-solid.limits, solid.limits));
            let f = nodes.iter().map(|node| node.1).sum::<f64>() / 4.0;
            let normal =
                (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(DVec3::Z);
            let shade = 0.3 * (1.0 - normal.dot(dvec3(-0.35, -0.45, 0.82)).abs());
            let color = solid
                .sheet_color(f)
                .mixed(crate::figure::palette::LIGHT.ink, shade)
                .faded(solid.opacity);
            // The outline closes the seams that antialiasing leaves between cells.
            let seam = (solid.opacity == 1.0).then(|| Stroke::solid(color, 0.8));
            pieces.push((
                depth(&corners),
                vec![Shape::polygon(on_screen(&corners), Some(color), seam)],
            ));
            for level in [0.0, -1.0, 1.0].into_iter().take(if solid.has_margins { 3 } else { 1 }) {
                let crossing = |side: usize| {
                    let from = nodes[side].1 - level;
                    let to = nodes[(side + 1) % 4].1 - level;
                    ((from > 0.0) != (to > 0.0)).then(|| {
                        projection.to_screen(
                            corners[side].lerp(corners[(side + 1) % 4], from / (from - to)),
                        )
                    })
                };
                let ends: Vec<_> = (0..4).filter_map(crossing).collect();
                let stroke = if level == 0.0 {
                    Stroke::solid(palette.ink, 2.0)
                } else {
                    Stroke::solid(palette.ink.faded(0.5), 1.0)
                };
                if !ends.is_empty() {
                    // Nearer than its cell, so that the neighbouring cells do not cover it.
                    pieces.push((
                        depth(&corners) - 1.2,
                        vec![Shape::Lines {
                            lines: ends.chunks(2).map(Vec::from).collect(),
                            stroke,
                        }],
                    ));
                }
            }
        }
    }
    for plane in &solid.planes {
        let at = |(across, up): (usize, usize)| {
            plane.at(glam::dvec2(across as f64, up as f64) / PLANE_CELLS as f64)
        };
        for (across, up) in
            (0..PLANE_CELLS * PLANE_CELLS).map(|cell| (cell % PLANE_CELLS, cell / PLANE_CELLS))
        {
            let corners =
                [(across, up), (across + 1, up), (across + 1, up + 1), (across, up + 1)].map(at);
            if (corners.iter().sum::<DVec3>() / 4.0).abs().cmpgt(solid.limits).any() {
                continue;
            }
            pieces.push((
                depth(&corners),
                vec![Shape::polygon(on_screen(&corners), Some(plane.color), None)],
            ));
        }
    }
    pieces.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    pieces.into_iter().flat_map(|(_, shapes)| shapes).collect()
}
