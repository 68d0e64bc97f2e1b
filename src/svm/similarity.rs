//! The kernel over a fixed list of points, apart from any fit.

use std::rc::Rc;

use super::columns::Columns;
use super::dataset::Scaling;
use super::function::Function;
use super::kernel::Kernel;
use super::params::Params;

pub struct Similarity {
    pub(crate) kernel: Rc<dyn Kernel>,
    pub(crate) scaling: Rc<Scaling>,
    /// As the kernel sees them.
    pub(crate) points: Columns,
    count: usize,
}

impl Similarity {
    /// `points` are the training points, which fix the scaling. There must be at least one.
    pub fn new(params: &Params, points: &[&[f64]]) -> Self {
        let dimensions = points[0].len();
        let scaling = if params.standardize {
            Scaling::standard(dimensions, points.len(), |row, axis| points[row][axis])
        } else {
            Scaling::identity(dimensions)
        };
        let columns = Columns::from_fn(dimensions, points.len(), |row, axis| {
            scaling.along(axis, points[row][axis])
        });
        Self {
            kernel: params.built_kernel(),
            scaling: Rc::new(scaling),
            points: columns,
            count: points.len(),
        }
    }

    pub fn scaling(&self) -> &Rc<Scaling> {
        &self.scaling
    }

    /// The same kernel and scaling over some of the points.
    pub fn among(&self, rows: &[usize]) -> Self {
        let points = Columns::from_fn(self.points.dimensions(), rows.len(), |row, axis| {
            self.points.axes[axis][rows[row]]
        });
        Self {
            kernel: self.kernel.clone(),
            scaling: self.scaling.clone(),
            points,
            count: rows.len(),
        }
    }

    /// K between `x`, in the data's units, and each point.
    pub fn to(&self, x: &[f64]) -> Vec<f64> {
        self.row(&self.scaling.apply(&x[..self.points.dimensions()]))
    }

    fn row(&self, x: &[f64]) -> Vec<f64> {
        let mut row = vec![0.0; self.points.len()];
        self.kernel.fill(x, &self.points, 0, &mut row);
        row.truncate(self.count);
        row
    }

    /// The kernel matrix, row by row.
    pub fn matrix(&self) -> Vec<Vec<f64>> {
        (0..self.count).map(|row| self.row(&self.points.get(row))).collect()
    }

    /// Σ coef[i]·K(xᵢ, ·) + offset, whose length in feature space is at most `norm`.
    pub fn sum(&self, coef: &[f64], offset: f64, norm: f64) -> Function {
        let terms: Vec<usize> = (0..self.count).filter(|&row| coef[row] != 0.0).collect();
        let points = self.among(&terms).points;
        Function::expansion(
            &self.kernel,
            &self.scaling,
            points,
            terms.iter().map(|&row| coef[row]).collect(),
            offset,
            norm,
        )
    }
}
