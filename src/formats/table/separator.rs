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
    let (key, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator =
        rest.bytes().next().filter(|&c| c.is_ascii_punctuation() || b"\t ".contains(&c));
    separator.filter(|&c| c != b'"' && key.eq_ignore_ascii_case("sep="))
}

pub fn find(text: &str) -> u8 {
    if let Some(separator) = declared(text) {
        return separator;
    }
    let lines = text::lines(text).map(|(_, line)| line);
    let lines = lines.filter(|line| !cell::trim(line).is_empty() && !text::is_comment(line));
    let mut sample = String::new();
    sample.extend(lines.take(SAMPLE_LINES).flat_map(str::chars).take(SAMPLE_BYTES));
    let mut best = (0, b',');
    for (separator, weight) in CANDIDATES {
        let score = match Grid::sample(&sample, separator) {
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

/// The right separator leaves the most text as whole numbers, in rows as long as the header.
fn evidence(grid: &Grid) -> usize {
    let (mut total, mut header, mut in_data) = (0, 0, false);
    for row in grid.rows().filter(|row| row.len() > 1) {
        let (mut digits, mut weight) = (0, 16);
        for cell in row.cells() {
            if cell::kind(cell) == Kind::Number {
                digits += cell.len();
            } else if grid.separator == SPACES && cell.contains(',') {
                weight = 4;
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
