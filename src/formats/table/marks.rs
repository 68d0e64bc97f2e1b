//! Whether 1,234 is a thousand or about one.

use super::layout::Layout;
use super::notes::{Notes, quote};
use super::number::{Mark, parse};
use svm_lab_solver::Error;

/// What the numbers of a column or a file say about their decimal mark.
#[derive(Clone, Copy, Default)]
pub struct Evidence<'a> {
    points: usize,
    commas: usize,
    /// A cell that is a different number with each mark, and its line.
    doubt: Option<(u32, &'a str)>,
}

impl<'a> Evidence<'a> {
    /// Takes account of `cell`, and says whether it is a number.
    pub fn add(&mut self, line: u32, cell: &'a str) -> bool {
        let point = parse(cell, Mark::Point);
        if !cell.contains(['.', ',', '．', '，']) {
            return point.is_some();
        }
        match (point, parse(cell, Mark::Comma)) {
            (None, None) => return false,
            (Some(_), None) => self.points += 1,
            (None, Some(_)) => self.commas += 1,
            // A comma is the graver doubt: a lone point is nearly always decimal.
            _ if self.doubt.is_none_or(|(_, seen)| !seen.contains(',') && cell.contains(',')) => {
                self.doubt = Some((line, cell));
            }
            _ => {}
        }
        true
    }

    pub fn merge(self, other: Self) -> Self {
        Self { points: self.points + other.points, commas: self.commas + other.commas, doubt: None }
    }

    /// The mark of the column `name`, from its own cells, else the `file`'s, else the separator.
    pub fn settle(
        self,
        name: &str,
        file: Self,
        layout: &Layout,
        notes: &mut Notes,
    ) -> Result<Mark, Error> {
        if self.points > 0 && self.commas > 0 {
            notes.add(format!("{} mixes decimal points and decimal commas.", quote(name)));
        }
        let Some((line, cell)) = self.doubt else {
            return Ok(if self.commas > self.points { Mark::Comma } else { Mark::Point });
        };
        let has_comma = cell.contains(',');
        let (mark, sure) = match (file.points, file.commas, layout.grid.separator) {
            _ if self.points > self.commas => (Mark::Point, true),
            _ if self.commas > self.points => (Mark::Comma, true),
            (1.., 0, _) => (Mark::Point, true),
            (0, 1.., _) => (Mark::Comma, true),
            (_, commas, separator) if !has_comma => (Mark::Point, commas == 0 && separator != b';'),
            (.., b',') => (Mark::Point, false),
            (.., b';') => (Mark::Comma, false),
            _ => {
                let [a, b] =
                    [Mark::Point, Mark::Comma].map(|mark| parse(cell, mark).unwrap_or(0.0));
                return Err(Error(format!(
                    "line {line}: {} could be {a} or {b}; write the numbers of {} with a decimal \
                     point and no thousands separator",
                    quote(cell),
                    quote(name)
                )));
            }
        };
        if !sure || has_comma == (mark == Mark::Point) {
            let value = parse(cell, mark).unwrap_or(0.0);
            let fix = " If that is wrong, write it with no thousands separator and, if it has \
                       decimals, with a point and four of them.";
            let fix = if sure { "" } else { fix };
            notes.add(format!("{} on line {line} is read as {value}.{fix}", quote(cell)));
        }
        Ok(mark)
    }
}
