//! The kernel matrix.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use crate::figure::field::Field;
use crate::figure::glyph::Glyph;
use crate::figure::shape::{Figure, Shape, Stroke, Tint};
use crate::figure::{Rect, Solution, Subject};
use crate::scene::Id;

/// More points than this would have less than a pixel each, so an even spread of them is shown.
pub const MOST_POINTS: usize = 300;
/// Room for the classes along two sides.
const GUTTER: f64 = 24.0;

pub struct Matrix {
    /// By class, and from left to right within each.
    pub ids: Vec<Id>,
    pub values: Vec<Vec<f64>>,
}

impl Matrix {
    /// `None` with fewer than two points. The `selected` one is never left out.
    pub fn of(solution: &Solution, selected: Option<Id>) -> Option<Self> {
        let rows = &solution.rows;
        let mut order: Vec<usize> = (0..rows.len()).collect();
        let class = |row: usize| {
            if solution.params.task.classifies() { rows[row].label.as_ref() } else { None }
        };
        order.sort_unstable_by(|&a, &b| {
            class(a).cmp(&class(b)).then(rows[a].x()[0].total_cmp(&rows[b].x()[0])).then(a.cmp(&b))
        });
        let is_shown = |&(rank, &row): &(usize, &usize)| {
            rank * MOST_POINTS % rows.len() < MOST_POINTS || Some(rows[row].id) == selected
        };
        let order: Vec<usize> =
            order.iter().enumerate().filter(is_shown).map(|(_, &row)| row).collect();
        if order.len() < 2 {
            return None;
        }
        let values = solution.similarity()?.among(&order).matrix();
        Some(Self { ids: order.iter().map(|&row| rows[row].id).collect(), values })
    }

    /// The whole square, and one cell's side.
    fn layout(&self, size: DVec2) -> (Rect, f64) {
        let side = (size - GUTTER - 3.0).min_element().max(10.0).floor();
        let min = (GUTTER + (size - GUTTER - side) / 2.0).floor();
        (Rect { min, max: min + side }, side / self.ids.len() as f64)
    }

    /// The row and the column under a pixel.
    pub fn cell_at(&self, size: DVec2, pixel: DVec2) -> Option<[usize; 2]> {
        let (square, cell) = self.layout(size);
        let place = (pixel - square.min) / cell;
        square
            .contains(pixel)
            .then(|| [place.y, place.x].map(|index| (index as usize).min(self.ids.len() - 1)))
    }

    pub fn figure(&self, subject: &Subject, linked: Option<[usize; 2]>, size: DVec2) -> Figure {
        let Subject { scene, palette, .. } = *subject;
        let (square, cell) = self.layout(size);
        let count = self.ids.len();
        let finite = |value: &f64| if value.is_finite() { *value } else { 0.0 };
        let field = Field {
            bounds: square.grown(-cell / 2.0),
            width: count,
            height: count,
            values: self.values.iter().rev().flatten().map(finite).collect(),
        };
        let half = field.largest_size().max(f64::MIN_POSITIVE);
        let mut shapes = vec![Shape::Tint(Tint {
            field: Rc::new(field),
            colors: [palette.rival, palette.support],
            half,
            deepest: 1.99,
            is_crisp: true,
        })];
        let strip = |from: usize, to: usize| [from, to].map(|index| cell * index as f64);

        let class = |id: &Id| {
            if scene.params.task.classifies() { scene.point(*id)?.class } else { None }
        };
        let mut start = 0;
        for block in self.ids.chunk_by(|a, b| class(a) == class(b)) {
            let [from, to] = strip(start, start + block.len());
            let own = class(&block[0]);
            start += block.len();
            for (along, out) in [(DVec2::X, DVec2::Y), (DVec2::Y, DVec2::X)] {
                shapes.push(Shape::line(
                    [from + 1.0, to - 1.0].map(|at| square.min + along * at - out * 4.0),
                    Stroke::solid(palette.class(own), 2.5),
                ));
                shapes.push(Shape::line(
                    [0.0, square.size().x].map(|at| square.min + along * to + out * at),
                    Stroke::solid(palette.muted, 0.8),
                ));
                if own.is_some() {
                    let at = square.min + along * from.midpoint(to) - out * 14.0;
                    shapes.push(Glyph::plain(own).marks(vec![at], 4.6, palette));
                }
            }
        }

        let outline = |min: DVec2, max: DVec2, stroke| {
            Shape::polygon(
                Rect { min: square.min + min, max: square.min + max }.grown(0.5).corners(),
                None,
                Some(stroke),
            )
        };
        for index in [subject.hovered, subject.selected]
            .into_iter()
            .filter_map(|id| self.ids.iter().position(|&own| Some(own) == id))
        {
            let [from, to] = strip(index, index + 1);
            let stroke = Stroke::solid(palette.ink.faded(0.75), 1.0);
            shapes.extend([
                outline(dvec2(from, 0.0), dvec2(to, square.size().y), stroke),
                outline(dvec2(0.0, from), dvec2(square.size().x, to), stroke),
            ]);
        }
        if let Some([row, column]) = linked {
            let corner = cell * dvec2(column as f64, row as f64);
            shapes.push(outline(
                corner - 1.5,
                corner + cell + 1.5,
                Stroke::solid(palette.rival, 2.5),
            ));
        }
        Figure { size, axes: None, solid: None, shapes }
    }
}
