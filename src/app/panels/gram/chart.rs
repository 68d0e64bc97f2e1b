//! The kernel matrix.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use crate::app::panels::numeral;
use crate::figure::chart::text_width;
use crate::figure::field::Field;
use crate::figure::glyph::Glyph;
use crate::figure::numbers::{denoised, short};
use crate::figure::palette::Color;
use crate::figure::shape::{Anchor, Figure, Shape, Stroke, Tint};
use crate::figure::{Rect, Solution, Subject};
use crate::scene::Id;
use crate::svm::kernel::LINEAR;

/// More points than this would have less than a pixel each, so an even spread of them is shown.
pub const MOST_POINTS: usize = 300;
/// Room for the classes along two sides.
const GUTTER: f64 = 24.0;
/// More room there, for the points' numerals.
const NUMERAL_ROOM: f64 = 13.0;
/// The smallest cell that has its points' numerals beside it, and perhaps its value in it.
const LEAST_NUMBERED_CELL: f64 = 15.0;
const LEAST_FONT: f64 = 10.0;

/// Where the parts of the picture lie.
struct Layout {
    square: Rect,
    /// One cell's side.
    cell: f64,
    is_numbered: bool,
}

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
        let mut values = solution.similarity()?.among(&order).matrix();
        // The terms of a dot product can cancel. A kernel of distance is tiny only when it truly is.
        let params = &solution.params;
        if params.kernel == LINEAR || params.uses("coef0") || params.features.is_some() {
            remove_noise(&mut values);
        }
        Some(Self { ids: order.iter().map(|&row| rows[row].id).collect(), values })
    }

    fn layout(&self, size: DVec2) -> Layout {
        let count = self.ids.len() as f64;
        let side_within = |gutter: f64| (size - gutter - 3.0).min_element().max(10.0).floor();
        let is_numbered = side_within(GUTTER + NUMERAL_ROOM) / count >= LEAST_NUMBERED_CELL;
        let gutter = if is_numbered { GUTTER + NUMERAL_ROOM } else { GUTTER };
        let side = side_within(gutter);
        let min = (gutter + (size - gutter - side) / 2.0).floor();
        Layout { square: Rect { min, max: min + side }, cell: side / count, is_numbered }
    }

    /// Row by row, the values with as many digits as a cell holds, and the size of their font.
    /// All are rounded at the same decimal place, as in a table.
    fn printed(&self, cell: f64, largest: f64) -> Option<(Vec<String>, f64)> {
        [4, 3, 2].into_iter().find_map(|digits| {
            let step = 10f64.powf(largest.log10().floor() + 1.0 - digits as f64).min(1.0);
            let text = |value: &f64| short((value / step).round() * step, digits);
            let texts: Vec<String> = self.values.iter().flatten().map(text).collect();
            let widest = texts.iter().map(|text| text_width(text, 1.0)).fold(0.0, f64::max);
            let font = ((cell - 4.0) / widest).min(0.6 * cell).min(15.0).floor();
            (font >= LEAST_FONT).then_some((texts, font))
        })
    }

    /// The points' numerals along two sides, and each cell's value if all of them fit.
    fn numbers(&self, subject: &Subject, layout: &Layout, tint: &Tint) -> Vec<Shape> {
        let Subject { scene, palette, .. } = *subject;
        let Layout { square, cell, .. } = *layout;
        let label = |at: DVec2, text: String, size: f64, color: Color| Shape::Text {
            at: square.min + at,
            text,
            anchor: Anchor::Middle,
            size,
            color,
            halo: color.faded(0.0),
        };
        let middle = |index: usize| cell * (index as f64 + 0.5);
        let mut shapes = Vec::new();
        for (index, &id) in self.ids.iter().enumerate() {
            for at in [dvec2(middle(index), -13.0), dvec2(-15.0, middle(index))] {
                shapes.push(label(at, numeral(scene, id).to_string(), 11.0, palette.muted));
            }
        }
        let Some((texts, font)) = self.printed(cell, tint.half) else { return shapes };
        for (index, text) in texts.into_iter().enumerate() {
            let row = index / self.ids.len();
            let column = index % self.ids.len();
            let wash = tint.color(self.values[row][column]);
            let shade = palette.paper.mixed(wash, f64::from(wash.alpha) / 255.0);
            shapes.push(label(dvec2(middle(column), middle(row)), text, font, legible_on(shade)));
        }
        shapes
    }

    /// The row and the column under a pixel.
    pub fn cell_at(&self, size: DVec2, pixel: DVec2) -> Option<[usize; 2]> {
        let Layout { square, cell, .. } = self.layout(size);
        let place = (pixel - square.min) / cell;
        square
            .contains(pixel)
            .then(|| [place.y, place.x].map(|index| (index as usize).min(self.ids.len() - 1)))
    }

    pub fn figure(&self, subject: &Subject, linked: Option<[usize; 2]>, size: DVec2) -> Figure {
        let Subject { scene, palette, .. } = *subject;
        let layout = self.layout(size);
        let Layout { square, cell, is_numbered } = layout;
        let count = self.ids.len();
        let finite = |value: &f64| if value.is_finite() { *value } else { 0.0 };
        let field = Field {
            bounds: square.grown(-cell / 2.0),
            width: count,
            height: count,
            values: self.values.iter().rev().flatten().map(finite).collect(),
        };
        let half = field.largest_size().max(f64::MIN_POSITIVE);
        let tint = Tint {
            field: Rc::new(field),
            colors: palette.kernel,
            half,
            deepest: 1.7,
            is_crisp: true,
        };
        let numbers = if is_numbered { self.numbers(subject, &layout, &tint) } else { Vec::new() };
        let mut shapes = vec![Shape::Tint(tint)];
        shapes.extend(numbers);
        let to_glyph = if is_numbered { 15.0 + NUMERAL_ROOM } else { 14.0 };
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
                    let at = square.min + along * from.midpoint(to) - out * to_glyph;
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

/// K(x, z) is judged against √(K(x, x)·K(z, z)), which bounds the terms that it is a sum of.
fn remove_noise(values: &mut [Vec<f64>]) {
    let lengths: Vec<f64> = (0..values.len()).map(|row| values[row][row].abs().sqrt()).collect();
    for (row, own) in values.iter_mut().zip(&lengths) {
        for (value, other) in row.iter_mut().zip(&lengths) {
            *value = denoised(*value, own * other);
        }
    }
}

/// Black or white, whichever has more contrast by WCAG's measure. That is always over 4.5 to 1.
fn legible_on(shade: Color) -> Color {
    let [red, green, blue] =
        shade.rgb.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    Color::hex(if luminance > 0.179 { 0x000000 } else { 0xffffff })
}
