//! What a typical row of data looks like, so that titles, headers and prose stand out.

use super::cell::{self, Kind};
use super::grid::{Grid, Row};
use super::spread;

pub struct Shape<'a> {
    pub sample: Vec<Row<'a>>,
    /// Whether each column holds numbers.
    pub numeric: Vec<bool>,
    pub len: usize,
    pub extent: usize,
    pub filled: usize,
}

impl<'a> Shape<'a> {
    /// `grid` has at least one row.
    pub fn of(grid: &'a Grid) -> Self {
        let mut sample: Vec<Row> = spread(grid.len()).map(|index| grid.row(index)).collect();
        if sample.iter().any(|row| row.has_number()) {
            sample.retain(|row| row.has_number());
        }
        // How often numbers outvote words in each column.
        let mut votes = vec![0; sample.iter().map(|row| row.len()).max().unwrap_or(0)];
        for row in &sample {
            for (vote, cell) in votes.iter_mut().zip(row.cells()) {
                *vote += match cell::kind(cell) {
                    Kind::Number => 3,
                    Kind::Word => -2,
                    Kind::Gap => 0,
                };
            }
        }
        let median = |measure: fn(Row<'a>) -> usize| {
            let mut sizes: Vec<usize> = sample.iter().map(|&row| measure(row)).collect();
            *sizes.select_nth_unstable(sample.len() / 2).1
        };
        let len = median(Row::len);
        let extent = median(Row::extent);
        let filled = median(Row::filled);
        Self {
            numeric: votes.iter().take(len).map(|&vote| vote > 0).collect(),
            sample,
            len,
            extent,
            filled,
        }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.numeric.get(column) == Some(&true)
    }

    /// The columns up to the last that holds numbers.
    pub fn numeric_extent(&self) -> usize {
        self.numeric.iter().rposition(|&numeric| numeric).map_or(0, |last| last + 1)
    }

    /// How many numbers and how many words `row` has where numbers belong.
    pub fn count(&self, row: Row) -> (usize, usize) {
        let cells = row.cells().zip(&self.numeric).filter(|&(_, &numeric)| numeric);
        cells.fold((0, 0), |(numbers, words), (cell, _)| match cell::kind(cell) {
            Kind::Number => (numbers + 1, words),
            Kind::Word => (numbers, words + 1),
            Kind::Gap => (numbers, words),
        })
    }

    /// Whether a word of `row` is also in another row of its column, as a class is and a name is
    /// not.
    pub fn shares_a_word(&self, row: Row) -> bool {
        self.sample.iter().filter(|other| other.line() != row.line()).any(|other| {
            row.cells().zip(other.cells()).any(|(a, b)| a == b && cell::kind(a) == Kind::Word)
        })
    }
}
