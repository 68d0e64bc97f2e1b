//! Points stored axis by axis, which is the layout that vector loops need.

use arrayvec::ArrayVec;

use super::simd::padded;

/// The most coordinates a point may have.
pub const MAX_DIMENSIONS: usize = 16;

/// One point, held without an allocation.
pub type Coordinates = ArrayVec<f64, MAX_DIMENSIONS>;

/// Every axis has the same length, a whole number of vectors. Padding repeats the last point.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub axes: Vec<Vec<f64>>,
}

impl Columns {
    /// `count` points, where `value(point, axis)` gives a coordinate.
    pub fn from_fn(dimensions: usize, count: usize, value: impl Fn(usize, usize) -> f64) -> Self {
        let mut columns = Self::default();
        columns.refill(dimensions, count, value);
        columns
    }

    pub fn single(x: &[f64]) -> Self {
        Self::from_fn(x.len(), 1, |_, axis| x[axis])
    }

    /// As [`Columns::from_fn`], reusing this one's memory.
    pub fn refill(&mut self, dimensions: usize, count: usize, value: impl Fn(usize, usize) -> f64) {
        self.axes.resize_with(dimensions, Vec::new);
        for (axis, column) in self.axes.iter_mut().enumerate() {
            column.clear();
            column.extend((0..padded(count)).map(|point| value(point.min(count - 1), axis)));
        }
    }

    pub fn dimensions(&self) -> usize {
        self.axes.len()
    }

    /// The number of points, padding included.
    pub fn len(&self) -> usize {
        self.axes.first().map_or(0, Vec::len)
    }

    pub fn get(&self, point: usize) -> Coordinates {
        self.axes.iter().map(|column| column[point]).collect()
    }

    pub fn set(&mut self, point: usize, x: &[f64]) {
        for (column, &value) in self.axes.iter_mut().zip(x) {
            column[point] = value;
        }
    }

    /// Grows to `len` points by repeating the last.
    pub fn pad_to(&mut self, len: usize) {
        for column in &mut self.axes {
            column.resize(len, column.last().copied().unwrap_or(0.0));
        }
    }
}

/// The least and the greatest of `values`.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [if value < low { value } else { low }, if value > high { value } else { high }]
    })
}

/// The square of the distance from `x` to an [`extent`]; 0 within it.
#[inline(always)]
pub fn squared_gap(x: f64, [low, high]: [f64; 2]) -> f64 {
    let [below, above] = [low - x, x - high];
    let gap = if below > above { below } else { above };
    if gap > 0.0 { gap * gap } else { 0.0 }
}
