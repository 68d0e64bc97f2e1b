//! Where in a grid the data is.

use super::cell::{self, Kind};
use super::grid::{Grid, Row};
use super::header::Header;
use super::limits;
use super::notes::{Lines, Notes};
use super::separator::SPACES;
use super::shape::Shape;
use svm_lab_solver::{Error, require};

const SUMMARIES: &str = "total totals sum mean average";

pub struct Layout<'a> {
    pub grid: &'a Grid,
    /// One for each column. A name may be empty.
    pub names: Vec<String>,
    pub has_header: bool,
    rows: Vec<u32>,
}

impl<'a> Layout<'a> {
    pub fn find(grid: &'a Grid, text: &str, notes: &mut Notes) -> Result<Self, Error> {
        let no_rows = || "there are no rows of data".to_string();
        require(grid.len() > 0, no_rows)?;
        let shape = Shape::of(grid);
        let header = Header::find(grid, &shape, text, notes);
        let width = width(grid, &shape, header.as_ref())?;
        let rows = data_rows(grid, &shape, header.as_ref(), width, notes);
        require(!rows.is_empty(), no_rows)?;
        limits::check_size(rows.len(), width, rows.len().saturating_mul(width))?;
        let has_header = header.is_some();
        if !has_header {
            notes.add("There is no header, so the columns are numbered.".into());
        }
        let mut names = header.map_or(Vec::new(), |header| header.names);
        names.resize(width, String::new());
        Ok(Self { grid, names, has_header, rows })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'a>> {
        self.rows.iter().map(|&index| self.grid.row(index as usize))
    }

    /// The cells of `column`, each with its line.
    pub fn cells(&self, column: usize) -> impl ExactSizeIterator<Item = (u32, &'a str)> {
        let takes_rest = self.grid.separator == SPACES && column + 1 == self.names.len();
        self.rows().map(move |row| {
            (row.line(), row.span(column, if takes_rest { row.len() } else { column + 1 }))
        })
    }
}

fn width(grid: &Grid, shape: &Shape, header: Option<&Header>) -> Result<usize, Error> {
    let named = header.map_or(0, |header| header.names.len());
    let numeric = shape.numeric_extent();
    if grid.separator == SPACES {
        // Words after the last number are one label, unless every row has as many.
        let labelled = shape.sample.iter().filter(|&&row| {
            cell::kind(row.cell(numeric)) != Kind::Number
                && row.len() > numeric
                && shape.count(row).1 == 0
        });
        let unnamed = labelled.map(|row| row.len()).min().unwrap_or(numeric);
        return Ok(if named > numeric { named } else { unnamed });
    }
    if let Some(header) = header {
        require(shape.extent <= named + 1, || {
            format!(
                "line {} names {named} columns, but the rows have {} cells; put quotes around \
                 cells that hold the separator, or remove that line",
                header.line, shape.extent
            )
        })?;
    }
    Ok(named.max(shape.len))
}

fn data_rows(
    grid: &Grid,
    shape: &Shape,
    header: Option<&Header>,
    width: usize,
    notes: &mut Notes,
) -> Vec<u32> {
    let heading = header.map_or(0..0, |header| header.rows.clone());
    // Inside the data, a row may be nearly empty or have a stray word. At its edges, that is prose.
    let is_sure = |row: Row| {
        let (numbers, words) = shape.count(row);
        let filled = row.filled();
        (numbers > words && (row.len() >= shape.len || 2 * filled >= shape.filled))
            || (numbers >= words && 2 * filled > shape.filled && row.len() >= shape.len)
    };
    let is_summary = |row: Row| {
        let first = row.cells().find(|cell| !cell.is_empty()).unwrap_or("");
        cell::is_among(first.trim_end_matches(':'), SUMMARIES) && !shape.shares_a_word(row)
    };
    let start = match header {
        Some(_) => heading.end,
        None => grid.rows().position(is_sure).unwrap_or(0),
    };
    let mut end = (start..grid.len()).rfind(|&i| is_sure(grid.row(i))).map_or(start, |i| i + 1);
    end -= (start + 1..end).rev().take(5).take_while(|&i| is_summary(grid.row(i))).count();

    let takes_rest = grid.separator == SPACES && !shape.is_numeric(width.saturating_sub(1));
    let [mut prose, mut long, mut short]: [Lines; 3] = Default::default();
    let mut rows = Vec::with_capacity(end - start);
    for (index, row) in grid.rows().enumerate().filter(|(index, _)| !heading.contains(index)) {
        let (numbers, words) = shape.count(row);
        let is_text = numbers == 0 && (words > 0 || (row.len() == 1 && width > 1));
        let is_label =
            || takes_rest && row.cells().skip(width).all(|c| cell::kind(c) == Kind::Word);
        if is_text || !(start..end).contains(&index) {
            prose.add(row.line());
        } else if row.extent() > width && !is_label() {
            long.add(row.line());
        } else {
            if row.len() < shape.extent.min(width) {
                short.add(row.line());
            }
            rows.push(index as u32);
        }
    }
    notes.add_lines("Skipped text that is not data", &prose);
    notes.add_lines(&format!("Skipped rows with more than {width} cells"), &long);
    notes.add_lines("Short rows are read as lacking their last cells", &short);
    rows
}
