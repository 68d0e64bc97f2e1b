//! Delimited text as rows of trimmed cells, before any of them has a meaning.

use super::cell::{self, Kind};
use super::notes::{Lines, Notes};
use super::separator::{self, SPACES};
use super::{limits, text};
use svm_lab_solver::Error;

pub struct Grid {
    pub separator: u8,
    /// Every cell, each followed by a space. A `String` a cell would take ten times the memory.
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    cell_starts: Vec<u32>,
    /// Where each row starts in `cell_starts`, and where the last ends.
    row_starts: Vec<u32>,
    lines: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    grid: &'a Grid,
    index: usize,
}

impl Grid {
    pub fn split(text: &str, separator: u8, notes: &mut Notes) -> Result<Self, Error> {
        let tidy = Tidy::new(text, separator)?;
        if let Some(line) = tidy.unclosed {
            return Err(Error(format!("line {line}: a quote is never closed; close or remove it")));
        }
        notes.add_lines("Skipped comments", &tidy.comments);
        notes.add_lines("Skipped empty rows", &tidy.empty);
        notes.add_lines("A quoted cell runs on into the next line", &tidy.continued);
        Self::new(tidy, separator)
    }

    /// Splits text that may stop in the middle of a cell.
    pub fn sample(text: &str, separator: u8) -> Result<Self, Error> {
        Self::new(Tidy::new(text, separator)?, separator)
    }

    fn new(tidy: Tidy, separator: u8) -> Result<Self, Error> {
        let mut grid = Self {
            separator,
            text: String::with_capacity(tidy.text.len()),
            cell_starts: Vec::with_capacity(tidy.cells + 1),
            row_starts: Vec::with_capacity(tidy.lines.len() + 1),
            lines: tidy.lines,
        };
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(tidy.text.as_bytes());
        let mut record = csv::StringRecord::new();
        grid.cell_starts.push(0);
        grid.row_starts.push(0);
        while reader.read_record(&mut record).map_err(|_| Error("unreadable table".into()))? {
            for cell in &record {
                grid.text.push_str(cell::trim(cell));
                grid.text.push(' ');
                grid.cell_starts.push(grid.text.len() as u32);
            }
            grid.row_starts.push(grid.cell_starts.len() as u32 - 1);
        }
        Ok(grid)
    }

    pub fn len(&self) -> usize {
        self.row_starts.len() - 1
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        Row { grid: self, index }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub fn line(self) -> u32 {
        self.grid.lines[self.index]
    }

    pub fn len(self) -> usize {
        (self.grid.row_starts[self.index + 1] - self.grid.row_starts[self.index]) as usize
    }

    /// The length without trailing empty cells.
    pub fn extent(self) -> usize {
        (0..self.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    pub fn has_number(self) -> bool {
        self.cells().any(|cell| cell::kind(cell) == Kind::Number)
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.cell(column))
    }

    /// Empty beyond the row's end.
    pub fn cell(self, column: usize) -> &'a str {
        self.span(column, column + 1)
    }

    /// The cells in `from..to`, joined by spaces.
    pub fn span(self, from: usize, to: usize) -> &'a str {
        if from >= self.len() {
            return "";
        }
        let starts = &self.grid.cell_starts[self.grid.row_starts[self.index] as usize..];
        &self.grid.text[starts[from] as usize..starts[to] as usize - 1]
    }
}

/// The text as strict CSV. The `csv` crate takes a quote after padding for a letter, a run of
/// spaces for many cells and an unclosed quote for one long cell, and it counts only LF as a line.
#[derive(Default)]
struct Tidy {
    text: String,
    /// The source line of each record.
    lines: Vec<u32>,
    cells: usize,
    comments: Lines,
    empty: Lines,
    continued: Lines,
    unclosed: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    BeforeCell,
    InCell,
    InQuotes,
    AfterQuote,
}

impl Tidy {
    fn new(text: &str, separator: u8) -> Result<Self, Error> {
        let mut tidy = Self { text: String::with_capacity(text.len() + 1), ..Self::default() };
        let separator = char::from(separator);
        let is_filler = |c| c == separator || cell::is_padding(c);
        let mut place = Place::BeforeCell;
        let mut columns = 0;
        for (number, line) in text::lines(text) {
            if place != Place::InQuotes {
                if cell::trim(line).is_empty()
                    || (number == 1 && separator::declared(line).is_some())
                {
                    continue;
                } else if text::is_comment(line) {
                    tidy.comments.add(number);
                    continue;
                } else if line.split(is_filler).all(|cell| matches!(cell, "" | "\"\"")) {
                    tidy.empty.add(number);
                    continue;
                }
                place = Place::BeforeCell;
                columns = 1;
                tidy.lines.push(number);
                tidy.cells += 1;
            }
            let content = line.trim_end_matches(['\r', '\n']);
            let added = tidy.push(content, separator, &mut place);
            columns += added;
            tidy.cells += added;
            limits::check_size(tidy.lines.len(), columns, tidy.cells)?;
            if place == Place::InQuotes {
                tidy.continued.add(number);
                tidy.text.push_str(&line[content.len()..]);
            } else {
                tidy.text.push('\n');
            }
        }
        if place == Place::InQuotes {
            tidy.unclosed = tidy.lines.last().copied();
        }
        Ok(tidy)
    }

    /// Appends `line` without the padding before its cells, and counts its separators.
    fn push(&mut self, line: &str, separator: char, place: &mut Place) -> usize {
        let spaced = separator == char::from(SPACES);
        let mut count = 0;
        for c in line.chars() {
            let c = if spaced && *place != Place::InQuotes && c.is_whitespace() { ' ' } else { c };
            *place = match (*place, c) {
                (Place::InQuotes, '"') => Place::AfterQuote,
                (Place::InQuotes, _) | (Place::BeforeCell | Place::AfterQuote, '"') => {
                    Place::InQuotes
                }
                (Place::BeforeCell, _) if cell::is_padding(c) && (spaced || c != separator) => {
                    continue;
                }
                _ if c == separator => Place::BeforeCell,
                _ => Place::InCell,
            };
            count += usize::from(*place == Place::BeforeCell);
            self.text.push(c);
        }
        if spaced && count > 0 && *place == Place::BeforeCell {
            self.text.pop();
            count -= 1;
        }
        count
    }
}
