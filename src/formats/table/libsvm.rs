//! LIBSVM's sparse format: `label index:value …` on each line.

use super::notes::{Lines, Notes, quote};
use super::number::{self, Mark};
use super::{Column, Values, cell, limits, text};
use crate::svm::{Error, require};

/// Whether most of the first lines with entries begin as LIBSVM's do.
pub fn is_libsvm(text: &str) -> bool {
    let entries = records(text).take(1000).filter_map(|(_, record)| {
        let mut words = record.split_whitespace();
        let (label, entry) = (words.next()?, words.next()?);
        Some(!label.contains([';', '|']) && (entry.starts_with("qid:") || is_entry(label, entry)))
    });
    entries.take(20).map(|fits| if fits { 2 } else { -1 }).sum::<i32>() > 0
}

fn is_entry(label: &str, word: &str) -> bool {
    // A date and a time of day look much the same.
    !label.contains('/')
        && label.matches('-').count() < 2
        && label.matches('.').count() < 2
        && label.starts_with(|c: char| !c.is_alphabetic())
        && entry(word).is_some()
}

pub fn read(text: &str, notes: &mut Notes) -> Result<(Vec<Column>, Vec<u32>), Error> {
    // The size comes first, so that nothing is allocated for a table that will be refused.
    let (mut lines, mut last, mut from_zero) = (Vec::new(), 0, false);
    for (line, record) in records(text) {
        for (index, _) in record.split_whitespace().filter_map(entry) {
            last = last.max(index);
            from_zero |= index == 0;
        }
        lines.push(line);
        let width = last.saturating_add(1 + usize::from(from_zero));
        limits::check_size(lines.len(), width, width.saturating_mul(lines.len()))
            .map_err(|error| error.at(format_args!("line {line}")))?;
    }
    let shift = usize::from(from_zero);
    let mut values: Vec<_> = (0..=last + shift).map(|_| vec![Some(0.0); lines.len()]).collect();
    let mut set_on = vec![0; values.len()];
    let mut gaps = Lines::default();
    for (row, (line, record)) in records(text).enumerate() {
        let fault = |word, what| Error(format!("line {line}: {} {what}", quote(word)));
        let words = record.split_whitespace().filter(|word| !word.starts_with("qid:"));
        for (place, word) in words.enumerate() {
            let (column, value) = match (place, entry(word)) {
                (0, _) => (0, word),
                (_, Some((index, value))) => (index + shift, value),
                _ => return Err(fault(word, "is not index:value, as LIBSVM data needs")),
            };
            require(set_on[column] != line, || fault(word, "repeats an index").0)?;
            set_on[column] = line;
            values[column][row] =
                number::parse(value, Mark::Point).filter(|_| !value.contains(','));
            if values[column][row].is_none() {
                require(cell::is_missing(value), || fault(value, "is not a number").0)?;
                gaps.add(line);
            }
        }
    }
    notes.add("Read as LIBSVM data, in which omitted entries are 0.".into());
    if from_zero {
        notes.add("The indices start at 0, so index 0 is x1.".into());
    }
    notes.add_lines("Some values are missing", &gaps);
    let columns = values.into_iter().enumerate().map(|(index, numbers)| Column {
        name: if index == 0 { "label".into() } else { format!("x{index}") },
        values: Values::Number(numbers),
    });
    Ok((columns.collect(), lines))
}

/// The lines that hold data, without their comments.
fn records(text: &str) -> impl Iterator<Item = (u32, &str)> {
    text::lines(text)
        .filter(|(_, line)| !text::is_comment(line))
        .map(|(number, line)| (number, cell::trim(line.split('#').next().unwrap_or(""))))
        .filter(|(_, record)| !record.is_empty())
}

fn entry(word: &str) -> Option<(usize, &str)> {
    let (index, value) = word.split_once(':')?;
    let is_index = !index.is_empty() && index.bytes().all(|byte| byte.is_ascii_digit());
    // An index that overflows is one more index beyond the limit.
    (is_index && !value.contains([':', ',', ';']))
        .then(|| (index.parse().unwrap_or(usize::MAX), value))
}
