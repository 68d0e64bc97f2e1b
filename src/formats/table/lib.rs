//! Tables in and out: delimited text and LIBSVM data. `docs/tables.md` lists the forms.
//!
//! Delimited text goes through `separator`, `grid`, `layout` and `columns`, in that order.

mod cell;
mod columns;
mod grid;
mod guard;
mod guess;
mod header;
mod layout;
mod libsvm;
mod limits;
mod marks;
mod names;
mod notes;
mod number;
mod pick;
mod scores;
mod separator;
mod shape;
mod text;
mod write;

use std::rc::Rc;

pub use guess::Choice;
pub use limits::{MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
pub use pick::Picked;
pub use text::decode;
pub use write::{Cell, write_csv, write_libsvm};

use grid::Grid;
use layout::Layout;
use notes::Notes;
use serde::{Deserialize, Serialize};
use svm_lab_solver::{Error, Label};

/// At least one row, in columns of equal length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Column>,
    /// What was skipped or interpreted, as sentences.
    pub notes: Vec<String>,
    lines: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub values: Values,
}

/// `None` is a missing cell. Numbers are finite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Values {
    Number(Vec<Option<f64>>),
    Category(Vec<Option<Rc<str>>>),
}

/// Reads a table in whichever form `text` has.
pub fn read(text: &str) -> Result<Table, Error> {
    limits::check_bytes(text.len())?;
    let text = text.trim_start_matches(text::BOM);
    let mut notes = Notes::default();
    let (columns, lines) = if libsvm::is_libsvm(text) {
        libsvm::read(text, &mut notes)?
    } else {
        let grid = Grid::split(text, separator::find(text), &mut notes)?;
        let layout = Layout::find(&grid, text, &mut notes)?;
        (columns::read(&layout, &mut notes)?, layout.rows().map(|row| row.line()).collect())
    };
    Ok(Table { columns, notes: notes.finish(), lines })
}

impl Table {
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The line of the text, from 1, on which `row` starts.
    pub fn line(&self, row: usize) -> usize {
        self.lines[row] as usize
    }
}

impl Column {
    fn numbers(&self) -> Option<&[Option<f64>]> {
        match &self.values {
            Values::Number(numbers) => Some(numbers),
            Values::Category(_) => None,
        }
    }

    fn label(&self, row: usize) -> Option<Label> {
        match &self.values {
            Values::Number(numbers) => numbers[row].map(Label::Number),
            Values::Category(texts) => texts[row].clone().map(Label::Text),
        }
    }
}

/// The first `limit` different `items`, for a small `limit`.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>, limit: usize) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if seen.len() == limit {
            break;
        }
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// Indices spread over `0..count`: enough to judge a table by, however long it is.
fn spread(count: usize) -> impl Iterator<Item = usize> + Clone {
    // Uneven steps, so that classes which take turns are all seen.
    let step = count / 2000 + 1;
    (0..count / step).map(move |i| i * step + i % 101 % step)
}
