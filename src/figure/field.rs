//! Values on a grid of pixels, and their level sets.

use std::rc::Rc;

use contour::ContourBuilder;
use glam::{DVec2, dvec2};

use super::shape::Polyline;
use super::{Rect, Viewport};
use crate::svm::Grid;

/// Values run row by row from the bottom. The nodes span `bounds`, which reaches a little past
/// the plot, so that where a contour closes along the grid's edge it is out of sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub bounds: Rect,
    pub width: usize,
    pub height: usize,
    pub values: Vec<f64>,
}

/// Where a field's nodes lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    bounds: Rect,
    pub grid: Grid,
}

impl Lattice {
    /// Covers the viewport with nodes at most `cell` pixels apart.
    pub fn new(viewport: &Viewport, cell: f64) -> Self {
        let bounds = viewport.area.grown(4.0);
        let [width, height] =
            (bounds.size() / cell).ceil().to_array().map(|cells| cells as usize + 1);
        let first = viewport.to_data(bounds.min);
        let last = viewport.to_data(bounds.max);
        Self { bounds, grid: Grid { x: [first.x, last.x], y: [last.y, first.y], width, height } }
    }

    /// Samples a function of the data's coordinates at every node.
    pub fn sample(&self, function: impl Fn(DVec2) -> f64) -> Field {
        let Grid { x, y, width, height } = self.grid;
        let origin = dvec2(x[0], y[0]);
        let step = dvec2(x[1] - x[0], y[1] - y[0]) / dvec2((width - 1) as f64, (height - 1) as f64);
        self.fill(
            (0..width * height)
                .map(|node| {
                    function(origin + step * dvec2((node % width) as f64, (node / width) as f64))
                })
                .collect(),
        )
    }

    /// Overflowed values are tamed, so that interpolation stays finite.
    pub fn fill(&self, mut values: Vec<f64>) -> Field {
        for value in values.iter_mut().filter(|value| value.is_nan() || value.abs() > 1e300) {
            *value = if value.is_nan() { 0.0 } else { 1e300_f64.copysign(*value) };
        }
        Field { bounds: self.bounds, width: self.grid.width, height: self.grid.height, values }
    }
}

impl Field {
    /// The step from one node to the next, to the right and upwards.
    pub fn step(&self) -> DVec2 {
        self.bounds.size() / dvec2((self.width - 1) as f64, 1.0 - self.height as f64)
    }

    fn origin(&self) -> DVec2 {
        dvec2(self.bounds.min.x, self.bounds.max.y)
    }

    /// A pixel's place, counted in nodes.
    pub fn place(&self, pixel: DVec2) -> DVec2 {
        (pixel - self.origin()) / self.step()
    }

    /// The values at the corners of the cell that holds a place, and where in that cell it is.
    #[inline(always)]
    fn cell(&self, place: DVec2) -> ([f64; 4], DVec2) {
        let column = (place.x as usize).min(self.width - 2);
        let row = (place.y as usize).min(self.height - 2);
        let low = row * self.width + column;
        let values = &self.values;
        let high = low + self.width;
        let corners = [values[low], values[low + 1], values[high], values[high + 1]];
        (corners, place - dvec2(column as f64, row as f64))
    }

    pub fn at(&self, pixel: DVec2) -> f64 {
        self.at_place(self.place(pixel))
    }

    #[inline(always)]
    pub fn at_place(&self, place: DVec2) -> f64 {
        let ([a, b, c, d], DVec2 { x, y }) = self.cell(place);
        (a + (b - a) * x) * (1.0 - y) + (c + (d - c) * x) * y
    }

    pub fn largest_size(&self) -> f64 {
        self.values
            .iter()
            .fold(0.0, |largest, value| if value.abs() > largest { value.abs() } else { largest })
    }

    /// The closed rings around the places where the field is at least `level`.
    pub fn rings(&self, level: f64) -> Vec<Polyline> {
        let traced = ContourBuilder::new(self.width, self.height, true)
            .lines(&self.values, &[level])
            .unwrap_or_default();
        // The crate puts node i at i + ½.
        let origin = self.origin() - self.step() / 2.0;
        let step = self.step();
        let rings = traced.iter().flat_map(|line| &line.geometry().0);
        rings
            .map(|ring| ring.0.iter().map(|at| origin + dvec2(at.x, at.y) * step).collect())
            .collect()
    }

    /// The lines on which the field has this `level`.
    pub fn level_set(&self, level: f64) -> Rc<[Polyline]> {
        self.lines(&self.rings(level), self.flat()).into()
    }

    /// A difference between neighbouring nodes that means nothing.
    pub fn flat(&self) -> f64 {
        1e-10 * self.largest_size().min(1.0)
    }

    /// The parts of `rings` that are truly a line: within the grid, and not where the field is
    /// level to within `flat`, since there its sign is only rounding.
    pub fn lines(&self, rings: &[Polyline], flat: f64) -> Vec<Polyline> {
        let is_vague = |&pixel: &DVec2| {
            let corners = self.cell(self.place(pixel)).0;
            !self.bounds.grown(1e-6).contains(pixel)
                || corners.iter().all(|corner| (corner - corners[0]).abs() <= flat)
        };
        rings
            .iter()
            .flat_map(|ring| ring.split(is_vague))
            .filter(|part| part.len() > 1)
            .map(Vec::from)
            .collect()
    }
}
