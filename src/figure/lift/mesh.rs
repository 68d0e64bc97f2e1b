//! The input plane as a bent sheet.

use glam::{DVec2, DVec3, dvec2};

/// The floats of one vertex: position, normal, f, and its place on the sheet from 0 to 1.
pub const VERTEX_FLOATS: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    pub columns: usize,
    pub rows: usize,
    /// Row by row: each node's position and its f.
    pub nodes: Vec<(DVec3, f64)>,
}

fn within(at: DVec3, reach: f64) -> DVec3 {
    at.clamp(DVec3::splat(-reach), DVec3::splat(reach))
}

impl Mesh {
    /// `node` takes a place on the sheet, from 0 to 1 along each side.
    pub fn new(columns: usize, rows: usize, node: impl Fn(DVec2) -> (DVec3, f64)) -> Self {
        let mut mesh = Self { columns, rows, nodes: Vec::with_capacity(columns * rows) };
        for row in 0..rows {
            for column in 0..columns {
                let (at, f) = node(mesh.place(column, row));
                // Far outside the box the sheet is cut off anyway, and f32 must not overflow.
                mesh.nodes.push((within(at, 1e3), f.clamp(-1e30, 1e30)));
            }
        }
        mesh
    }

    fn place(&self, column: usize, row: usize) -> DVec2 {
        dvec2(column as f64 / (self.columns - 1) as f64, row as f64 / (self.rows - 1) as f64)
    }

    /// The node nearest to the one asked for.
    pub fn node(&self, column: usize, row: usize) -> (DVec3, f64) {
        self.nodes[row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)]
    }

    /// With each position changed, given its place on the sheet, and then held near the box.
    pub fn mapped(&self, change: impl Fn(DVec2, DVec3) -> DVec3) -> Self {
        let node = |(index, &(at, f)): (usize, &(DVec3, f64))| {
            (within(change(self.place(index % self.columns, index / self.columns), at), 3.0), f)
        };
        Self { nodes: self.nodes.iter().enumerate().map(node).collect(), ..*self }
    }

    fn in_nodes(&self, place: DVec2) -> DVec2 {
        place * dvec2((self.columns - 1) as f64, (self.rows - 1) as f64)
    }

    /// The position of the node nearest to a place on the sheet.
    pub fn nearest(&self, place: DVec2) -> DVec3 {
        let at = self.in_nodes(place) + 0.5;
        self.node(at.x as usize, at.y as usize).0
    }

    /// The position of a place on the sheet, between its nodes.
    pub fn at(&self, place: DVec2) -> DVec3 {
        let at = self.in_nodes(place);
        let column = at.x as usize;
        let along = |row| self.node(column, row).0.lerp(self.node(column + 1, row).0, at.x.fract());
        along(at.y as usize).lerp(along(at.y as usize + 1), at.y.fract())
    }

    pub fn largest_f(&self) -> f64 {
        self.nodes.iter().map(|(_, f)| f.abs()).fold(0.0, f64::max)
    }

    pub fn vertices(&self) -> Vec<f32> {
        let mut floats = Vec::with_capacity(VERTEX_FLOATS * self.nodes.len());
        for row in 0..self.rows {
            for column in 0..self.columns {
                let across =
                    self.node(column + 1, row).0 - self.node(column.saturating_sub(1), row).0;
                let up = self.node(column, row + 1).0 - self.node(column, row.saturating_sub(1)).0;
                let (at, f) = self.node(column, row);
                let normal = across.cross(up).normalize_or(DVec3::Z);
                let place = self.place(column, row);
                floats.extend(
                    [at.x, at.y, at.z, normal.x, normal.y, normal.z, f, place.x, place.y]
                        .map(|value| value as f32),
                );
            }
        }
        floats
    }

    /// Two triangles for each cell of a mesh of this shape.
    pub fn triangles(columns: usize, rows: usize) -> Vec<u32> {
        let corners = (0..rows - 1)
            .flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
        corners
            .flat_map(|corner| {
                [0, 1, columns + 1, 0, columns + 1, columns].map(|offset| (corner + offset) as u32)
            })
            .collect()
    }
}
