//! Which character separates the cells.

use super::cell::{self, Kind};
use super::grid::Grid;
use super::text;

/// Any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// Each with the weight of its evidence: commas and spaces also occur inside cells.
const CANDIDATES: [(u8, usize); 5] = [(b'\t', 3), (b';', 3), (b'|', 3), (b',', 1), (SPACES, 1)];

const SAMPLE_LINES: usize = 300;
const SAMPLE_BYTES: usize = 1 << 18;

/// The separator that `line` declares, as Excel's `sep=;` does.
pub fn declared(line: &str) -> Option<u8> {
    let (key, rest) = line.strip_prefix('"').unwrap_or(line).split_at_checked(4)?;
    let separator = rest.bytes().next()?;
    let declares = key.eq_ignore_ascii_case("sep=")
        && matches!(separator, b'\t' | b' '..=b'~')
        && separator != b'"'
        && !rest.contains(|c: char| c.is_ascii_alphanumeric());
    declares.then_some(separator)
}

pub fn find(text: &str) -> u8 {
    if let Some(separator) = text::lines(text).next().and_then(|(_, line)| declared(line)) {
        return separator;
    }
    let sample = sample(text);
    // In the lab's own CSV, labels such as a;100;b must not outvote the commas.
    if sample.contains(",class,alpha") {
        return b',';
    }
    let mut best = (0, b',');
    for (separator, weight) in CANDIDATES {
        let score = match Grid::sample(sample, separator) {
            Ok(grid) => weight * evidence(&grid),
            // Too many columns: the full reading says so.
            Err(_) => 1 << 16,
        };
        if score > best.0 {
            best = (score, separator);
        }
    }
    best.1
}

/// The start of `text`. Comments do not count as lines of it.
fn sample(text: &str) -> &str {
    let mut end = 0;
    let mut rows = 0;
    for (_, line) in text::lines(text) {
        end += line.len();
        rows += usize::from(!cell::trim(line).is_empty() && !text::is_comment(line));
        if rows == SAMPLE_LINES || end > SAMPLE_BYTES {
            break;
        }
    }
    (0..=end.min(SAMPLE_BYTES)).rev().find_map(|end| text.get(..end)).unwrap_or("")
}

/// The right separator leaves the most text as whole numbers, in rows as long as the header.
fn evidence(grid: &Grid) -> usize {
    let mut total = 0;
    let mut header = 0;
    let mut in_data = false;
    for row in grid.rows().filter(|row| row.len() > 1) {
        let mut digits = 0;
        let mut weight = 16;
        for cell in row.cells() {
            if cell::kind(cell) == Kind::Number {
                digits += cell.len();
            } else if grid.separator == SPACES && cell.contains(',') {
                // Such cells are likelier pieces of a comma-separated line.
                weight /= 5;
            }
        }
        in_data |= digits > 0;
        if !in_data {
            header = row.len();
        }
        total += 1 + digits * weight * if row.len() == header { 4 } else { 1 };
    }
    total
}
