//! Samples f on a grid, in resumable steps.

mod axis;
mod direct;
mod summed;

use super::budget::Budget;
use super::error::{Error, require};
use super::function::Function;
use direct::Direct;
use summed::Summed;

const MOST_NODES: usize = 4096 * 4096;

/// Evenly spaced nodes, both ends of each range included. Values run row by row, y ascending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn check(&self) -> Result<(), Error> {
        for (name, [low, high]) in [("x", self.x), ("y", self.y)] {
            require(low <= high && (high - low).is_finite(), || {
                format!("{name} must be a finite range from low to high")
            })?;
        }
        require((1..=MOST_NODES).contains(&self.width.saturating_mul(self.height)), || {
            format!("width × height must be from 1 to {MOST_NODES}")
        })
    }
}

/// The job of sampling one function on one grid. Every call takes that same function.
pub struct Sampler(Method);

enum Method {
    Summed(Box<Summed>),
    Direct(Direct),
}

impl Sampler {
    /// `function` must be of one variable or two, and `grid` pass its check.
    pub fn new(function: &Function, grid: &Grid) -> Self {
        Self(if function.dimensions() == 1 || function.has_formulas() {
            Method::Direct(Direct::new(function, grid))
        } else {
            Method::Summed(Box::new(Summed::new(function, grid)))
        })
    }

    /// Roughly the multiply-adds that the whole job takes.
    pub fn cost(&self, function: &Function) -> usize {
        match &self.0 {
            Method::Summed(job) => job.cost(function),
            Method::Direct(job) => job.cost(function),
        }
    }

    /// Gives the values once they are complete.
    pub fn run(&mut self, function: &Function, budget: &mut Budget) -> Option<Vec<f64>> {
        match &mut self.0 {
            Method::Summed(job) => job.run(function, budget),
            Method::Direct(job) => job.run(function, budget),
        }
    }

    /// How much of the work is done, from 0 to 1.
    pub fn progress(&self, function: &Function) -> f64 {
        match &self.0 {
            Method::Summed(job) => job.progress(function),
            Method::Direct(job) => job.progress(),
        }
    }
}

impl Function {
    /// f at the nodes of `grid`, within 2e-3·max(1, |f|).
    pub fn field(&self, grid: &Grid) -> Result<Vec<f64>, Error> {
        let dimensions = self.dimensions();
        require(dimensions == 2, || {
            format!("a field needs points with 2 coordinates, not {dimensions}")
        })?;
        grid.check()?;
        let values = Sampler::new(self, grid).run(self, &mut Budget::unlimited());
        Ok(values.expect("an unlimited budget is never spent"))
    }
}
