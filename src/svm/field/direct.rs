//! Evaluates f at one node after another, for the functions that allow no short cut.

use super::Grid;
use crate::budget::Budget;
use crate::function::Function;

pub struct Direct {
    grid: Grid,
    /// A function of one variable has the same values in every row, so it needs only the first.
    needed: usize,
    values: Vec<f64>,
}

impl Direct {
    pub fn new(function: &Function, grid: &Grid) -> Self {
        let rows = if function.dimensions() == 1 { 1 } else { grid.height };
        Self { grid: *grid, needed: rows * grid.width, values: Vec::new() }
    }

    pub fn cost(&self, function: &Function) -> usize {
        self.needed.saturating_mul(function.cost())
    }

    pub fn progress(&self) -> f64 {
        self.values.len() as f64 / self.needed as f64
    }

    pub fn run(&mut self, function: &Function, budget: &mut Budget) -> Option<Vec<f64>> {
        let Grid { x, y, width, height } = self.grid;
        let along = |[low, high]: [f64; 2], index: usize, count: usize| {
            low + (high - low) * index as f64 / (count - 1).max(1) as f64
        };
        let cost = function.cost();
        for node in self.values.len()..self.needed {
            if budget.is_spent() {
                return None;
            }
            let at = [along(x, node % width, width), along(y, node / width, height)];
            self.values.push(function.at(&at));
            budget.spend(cost);
        }
        Some(self.values.repeat(width * height / self.needed))
    }
}
