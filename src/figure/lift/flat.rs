//! A solid as flat shapes, coarse and sorted from back to front, for where there is no WebGL.

use glam::DVec3;

use super::{Plane, Solid};
use crate::figure::polygon::edges;
use crate::figure::shape::{Shape, Stroke};

const CELLS: usize = 40;
const PLANE_RINGS: usize = 12;
const PIECES_OF_EDGE: usize = 12;

pub fn shapes(solid: &Solid) -> Vec<Shape> {
    let Solid { projection, palette, .. } = solid;
    let mut pieces: Vec<(f64, Vec<Shape>)> = Vec::new();
    let depth = |corners: &[DVec3; 4]| -projection.eye.dot(corners.iter().sum::<DVec3>() / 4.0);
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
            let shade = 0.3 * (1.0 - normal.dot(projection.light()).abs());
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
            for level in [0.0, -1.0, 1.0] {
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
                    Stroke::solid(palette.ink.faded(solid.boundary), 2.0)
                } else {
                    Stroke::solid(palette.ink.faded(0.5 * solid.margins), 1.0)
                };
                if !ends.is_empty() {
                    // Nearer than its cell, so that the neighbouring cells do not cover it.
                    pieces.push((
                        depth(&corners) - 0.09,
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
        let along = |(from, to): (DVec3, DVec3)| {
            (0..PIECES_OF_EDGE)
                .map(move |piece| from.lerp(to, piece as f64 / PIECES_OF_EDGE as f64))
        };
        let corners = edges(&plane.corners).flat_map(along).collect();
        let mesh = Plane { corners, ..*plane }.mesh(PLANE_RINGS + 1);
        for (column, row) in
            (0..PLANE_RINGS).flat_map(|row| (1..mesh.columns).map(move |column| (column, row)))
        {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(back, out)| mesh.node(column - back, row + out).0);
            pieces.push((
                depth(&corners),
                vec![Shape::polygon(on_screen(&corners), Some(plane.color), None)],
            ));
        }
    }
    pieces.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    pieces.into_iter().flat_map(|(_, shapes)| shapes).collect()
}
