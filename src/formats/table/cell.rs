//! What one cell holds, seen alone.

use super::number::{self, Mark};

const MISSING: &str = "na n/a n.a. nan <na> null ? \\n #n/a #na #div/0! #value! #ref! #num! \
                       #name? #null!";

/// These can also name a class, as `-` does beside `+`.
const NO_NUMBER: &str = "- -- --- – — − . .. ... * na none nil missing inf +inf -inf infinity \
                         +infinity -infinity ∞ -∞";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// What stands for no value among numbers.
    Gap,
    Number,
    Word,
}

pub fn kind(cell: &str) -> Kind {
    if number::parse(cell, Mark::Point).or_else(|| number::parse(cell, Mark::Comma)).is_some() {
        Kind::Number
    } else if is_missing(cell) || is_among(cell, NO_NUMBER) {
        Kind::Gap
    } else {
        Kind::Word
    }
}

/// Whether `cell` stands for no value in a column of any kind.
pub fn is_missing(cell: &str) -> bool {
    // Na is sodium.
    cell.is_empty() || (cell != "Na" && is_among(cell, MISSING))
}

/// Whether `word` is, in any letter case, in the space-separated `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    let mut entries = list.as_bytes().split(|&byte| byte == b' ');
    word.len() < 12 && entries.any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn trim(cell: &str) -> &str {
    cell.trim_matches(is_padding)
}
