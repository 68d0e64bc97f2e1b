//! LIBSVM's sparse format: `label index:value …` on each line.

use super::notes::{Lines, Notes, quote};
use super::number::{self, Mark};
use super::{Column, Values, cell, limits, text};
use svm_lab_solver::{Error, require};

/// Whether `text` starts with a label, and most of its first lines go on with an entry.
pub fn is_libsvm(text: &str) -> bool {
    let is_label = |word| value(word).is_some();
    let votes = records(text).take(1000).filter_map(|(_, record)| {
        let mut words = record.split_whitespace();
        let (label, next) = (words.next()?, words.next()?);
        let fits = is_label(label) && (next.starts_with("qid:") || entry(next).is_some());
        Some(if fits { 2 } else { -1 })
    });
    let first = records(text).next().filter(|(_, record)| !record.contains(','));
    let first = first.and_then(|(_, record)| record.split_whitespace().next());
    first.is_some_and(is_label) && votes.take(20).sum::<i32>() > 0
}

pub fn read(text: &str, notes: &mut Notes) -> Result<(Vec<Column>, Vec<u32>), Error> {
    // The size comes first, so that nothing is allocated for a table that will be refused.
    let mut lines = Vec::new();
    let mut last = 0;
    let mut from_zero = false;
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
            let (column, cell) = match (place, entry(word)) {
                (0, _) => (0, word),
                (_, Some((index, cell))) => (index + shift, cell),
                _ => return Err(fault(word, "is not index:value, as LIBSVM data needs")),
            };
            require(set_on[column] != line, || fault(word, "repeats an index").0)?;
            set_on[column] = line;
            values[column][row] = value(cell);
            if values[column][row].is_none() {
                require(cell::is_missing(cell), || fault(cell, "is not a number").0)?;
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

/// A comma here lists several labels. It is no part of a number.
fn value(word: &str) -> Option<f64> {
    if word.contains(',') { None } else { number::parse(word, Mark::Point) }
}

fn entry(word: &str) -> Option<(usize, &str)> {
    let (index, value) = word.split_once(':')?;
    let is_index = !index.is_empty() && index.bytes().all(|byte| byte.is_ascii_digit());
    // An index that overflows is one more index beyond the limit.
    (is_index && !value.contains([':', ',', ';']))
        .then(|| (index.parse().unwrap_or(usize::MAX), value))
}
