//! Numbers as people write them.

/// The decimal mark. The other one separates thousands.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

/// Signs beside a number that leave its value as it is.
pub const UNIT_SIGNS: [char; 6] = ['%', '$', '€', '£', '¥', '°'];

/// The finite number that `cell` spells with this decimal `mark`.
pub fn parse(cell: &str, mark: Mark) -> Option<f64> {
    let plain = if mark == Mark::Point { cell.parse().ok() } else { None };
    plain.or_else(|| respell(cell, mark)?.parse().ok()).filter(|number: &f64| number.is_finite())
}

/// `cell` as Rust spells numbers, unless its digits are grouped wrongly.
fn respell(cell: &str, mark: Mark) -> Option<String> {
    let decimal = if mark == Mark::Point { '.' } else { ',' };
    let is_dressing = |c: char| c.is_whitespace() || UNIT_SIGNS.contains(&c);
    let unsigned = cell.trim_start_matches(['-', '−', '–']);
    let digits = unsigned.trim_matches(is_dressing);
    if digits.starts_with(|c: char| c.is_ascii_alphabetic()) || cell.len() - unsigned.len() > 3 {
        return None;
    }
    let mut plain = "-".repeat(cell[..cell.len() - unsigned.len()].chars().count());
    // The digits since the last thousands separator, while in the whole part.
    let (mut run, mut grouped, mut whole) = (0, false, true);
    for c in digits.chars() {
        let c = match c {
            '−' | '–' => '-',
            '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10)?,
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
        } else if matches!(c, '.' | ',' | '\'' | '’' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}') {
            let leads = !plain.trim_start_matches(['+', '-']).starts_with('0');
            if !(whole && leads && (run == 3 || (!grouped && matches!(run, 1 | 2)))) {
                return None;
            }
            (run, grouped) = (0, true);
        } else {
            return None;
        }
    }
    (!grouped || run == 3).then_some(plain)
}
