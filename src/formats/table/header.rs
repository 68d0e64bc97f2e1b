//! Which row names the columns, and what it calls them.

use super::cell::{self, Kind};
use super::grid::{Grid, Row};
use super::notes::Notes;
use super::separator::SPACES;
use super::shape::Shape;
use super::{guard, text};

const UNITS: &str = "- % ° °c °f k mm cm m km µm nm in ft mg g kg lb ms s sec min h days years \
                     l ml n v hz pa kpa usd eur $ €";

/// The header is among this many first rows.
const MAX_DEPTH: usize = 1000;

pub struct Header {
    /// A name may be empty.
    pub names: Vec<String>,
    /// The grid's rows that it takes up, none if it is a comment.
    pub rows: std::ops::Range<usize>,
    pub line: u32,
}

impl Header {
    pub fn find(grid: &Grid, shape: &Shape, text: &str, notes: &mut Notes) -> Option<Self> {
        let is_full = |row: Row| {
            let (numbers, words) = shape.count(row);
            numbers > words && row.filled() >= shape.filled
        };
        let mut header = if shape.numeric_extent() == 0 {
            Self::at(grid, grid.rows().position(|row| row.extent() >= shape.extent)?)
        } else {
            let data = grid.rows().take(MAX_DEPTH).position(is_full).unwrap_or(0);
            Self::in_words(grid, shape, data, notes)
                .or_else(|| Self::with_numbers(grid, shape, data, notes))
                .or_else(|| Self::in_comment(grid, shape, text, data, notes))?
        };
        if header.names.len() + 1 == shape.extent && has_row_names(grid, shape, &header, text) {
            notes.add("The header is one name short, so the first column holds row names.".into());
            header.names.insert(0, String::new());
        }
        Some(header)
    }

    fn at(grid: &Grid, index: usize) -> Self {
        let row = grid.row(index);
        let names = row.cells().map(|cell| guard::remove(cell).unwrap_or(cell).into()).collect();
        Self { names, rows: index..index + 1, line: row.line() }
    }

    /// The last row of words above the `data`, or the one above it if that row gives units.
    fn in_words(grid: &Grid, shape: &Shape, data: usize, notes: &mut Notes) -> Option<Self> {
        let is_wordy = |&index: &usize| {
            let row = grid.row(index);
            // A short header stands one column to the left of its data.
            let words = row.len() + 1 == shape.len && row.cells().all(is_word);
            !row.has_number() && (words || shape.count(row).1 > 0) && covers(grid, shape, row)
        };
        let mut index = (0..data).rfind(is_wordy)?;
        let gives_units = |row: Row| {
            let mut cells = row.cells().zip(&shape.numeric).filter(|&(_, &numeric)| numeric);
            let is_blank_or_unit = |cell: &str| cell.is_empty() || is_unit(cell);
            (shape.count(row).1 > 0 || row.cells().all(is_blank_or_unit))
                && !row.has_number()
                && cells.all(|(cell, _)| is_blank_or_unit(cell))
        };
        if index > 0 && gives_units(grid.row(index)) && is_wordy(&(index - 1)) {
            index -= 1;
        }
        let mut header = Self::at(grid, index);
        let below = grid.row(index + 1);
        if gives_units(below) {
            notes.add(format!("Line {} gives the columns' units.", below.line()));
            header.rows.end += 1;
            for (name, unit) in header.names.iter_mut().zip(below.cells()) {
                let unit = unit.trim_matches(['(', ')', '[', ']']);
                if is_word(unit) {
                    *name = format!("{name} ({unit})");
                }
            }
        }
        Some(header)
    }

    /// A header in which some names are numbers: years, or the 0, 1, 2 of a bare data frame.
    fn with_numbers(grid: &Grid, shape: &Shape, data: usize, notes: &mut Notes) -> Option<Self> {
        let index = (data.saturating_sub(1)..=data).find(|&index| {
            let row = grid.row(index);
            let (numbers, words) = shape.count(row);
            let whole: Vec<u16> = row.cells().filter_map(|cell| cell.parse().ok()).collect();
            let counts = whole.len() == numbers
                && matches!(whole[..], [0 | 1900..2100, _, ..])
                && whole.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            let unlike_data = shape.sample.len() > 10
                && (numbers > 2 || row.len() > numbers)
                && grid.row(index + 1).cells().any(|cell| cell.contains(['.', ',']));
            (words >= numbers.max(2) || (counts && (words > 0 || unlike_data)))
                && row.extent() == shape.extent
                && !shape.shares_a_word(row)
        })?;
        let header = Self::at(grid, index);
        notes.add(format!("Line {} holds numbers, but is read as the header.", header.line));
        Some(header)
    }

    /// Names in a comment just above the `data`, as NumPy writes them.
    fn in_comment(
        grid: &Grid,
        shape: &Shape,
        text: &str,
        data: usize,
        notes: &mut Notes,
    ) -> Option<Self> {
        let line = grid.row(data).line() - 1;
        let comment = source(text, line).filter(|comment| text::is_comment(comment))?;
        let names =
            Grid::sample(comment.trim_start_matches(['#', '%', '/']), grid.separator).ok()?;
        let row = names.rows().next()?;
        if row.extent() != shape.extent || row.has_number() {
            return None;
        }
        notes.add(format!("The comment on line {line} names the columns."));
        Some(Self { rows: data..data, line, ..Self::at(&names, 0) })
    }
}

/// Whether `row` is wide enough to be more than a title.
fn covers(grid: &Grid, shape: &Shape, row: Row) -> bool {
    if grid.separator == SPACES {
        return (shape.numeric_extent().max(3) - 1..=shape.len).contains(&row.len());
    }
    let filled = row.filled() + usize::from(row.cell(0).is_empty());
    filled >= shape.filled.min(2) && 2 * filled >= shape.filled
}

/// Whether a header that is one name short lacks the first, as R's does, and not the last.
fn has_row_names(grid: &Grid, shape: &Shape, header: &Header, text: &str) -> bool {
    let rows = || grid.rows().skip(header.rows.end).take(10);
    let counts = |from| rows().zip(from..).all(|(row, n): (_, u32)| row.cell(0).parse() == Ok(n));
    let first = rows().next().and_then(|row| source(text, row.line()));
    super::distinct(rows().map(|row| row.cell(0)), 10).len() == rows().count()
        && (!shape.is_numeric(0)
            || first.is_some_and(|line| line.starts_with('"'))
            || (rows().count() > 2 && (counts(0) || counts(1))))
}

fn source(text: &str, line: u32) -> Option<&str> {
    text::lines(text).nth(line.checked_sub(1)? as usize).map(|(_, line)| line)
}

fn is_word(cell: &str) -> bool {
    cell::kind(cell) == Kind::Word
}

fn is_unit(cell: &str) -> bool {
    cell.starts_with(['(', '[']) || cell.split('/').all(|part| cell::is_among(part, UNITS))
}
