//! Numbers as people write them.

/// The decimal mark. The other one separates thousands.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

/// Signs beside a number that leave its value as it is.
pub const UNIT_SIGNS: [char; 6] = ['%', '$', '€', '£', '¥', '°'];

const SEPARATORS: [char; 8] = ['.', ',', '\'', '’', ' ', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Room for any `f64` written without an exponent.
const MAX_LEN: usize = 400;

/// The finite number that `cell` spells with this decimal `mark`.
pub fn parse(cell: &str, mark: Mark) -> Option<f64> {
    if cell.len() > MAX_LEN {
        return None;
    }
    let plain = if mark == Mark::Point { cell.parse().ok() } else { None };
    plain.or_else(|| respell(cell, mark)?.parse().ok()).filter(|number: &f64| number.is_finite())
}

/// Whether the number `cell` has a thousands separator.
pub fn is_grouped(cell: &str, mark: Mark) -> bool {
    let decimal = if mark == Mark::Point { '.' } else { ',' };
    let is_separator = |c| c != decimal && SEPARATORS.contains(&c);
    bare(cell).contains(is_separator) && parse(cell, mark).is_some()
}

fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || UNIT_SIGNS.contains(&c))
}

/// `cell` as Rust spells numbers, unless its digits are grouped wrongly.
fn respell(cell: &str, mark: Mark) -> Option<String> {
    let decimal = if mark == Mark::Point { '.' } else { ',' };
    // Accountants put negative numbers in brackets.
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negated = bracketed.or_else(|| cell.strip_prefix(['-', '−', '–']));
    let digits = bare(negated.unwrap_or(cell));
    if digits.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let mut plain = String::from(if negated.is_some() { "-" } else { "" });
    // The digits since the last thousands separator, while in the whole part.
    let mut run = 0;
    let mut grouped = false;
    let mut whole = true;
    for c in digits.chars() {
        let c = match c {
            '−' | '–' => '-',
            '＋'..='９' => char::from_u32(c as u32 - '＋' as u32 + '+' as u32)?,
            _ => c,
        };
        if c.is_ascii_digit() {
            run += usize::from(whole);
            plain.push(c);
        } else if c == decimal || matches!(c, 'e' | 'E') {
            whole = false;
            plain.push(if c == decimal { '.' } else { c });
        } else if matches!(c, '+' | '-') {
            plain.push(c);
        } else if SEPARATORS.contains(&c) {
            let leads = !plain.trim_start_matches(['+', '-']).starts_with('0');
            if !(whole && leads && (run == 3 || (!grouped && matches!(run, 1 | 2)))) {
                return None;
            }
            run = 0;
            grouped = true;
        } else {
            return None;
        }
    }
    (!grouped || run == 3).then_some(plain)
}
