//! Tables out.

use super::guard;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(f64),
    Text(String),
    Empty,
}

/// Comma-separated text that [`read`](super::read) gives back exactly, and in which a spreadsheet
/// finds no formula. A number that is not finite leaves its cell empty.
pub fn write_csv(header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> String {
    let mut writer =
        csv::WriterBuilder::new().flexible(true).comment(Some(b'#')).from_writer(Vec::new());
    let header = header.iter().map(|&name| Cell::Text(name.into())).collect();
    for row in std::iter::once(header).chain(rows) {
        // Writing to memory cannot fail.
        _ = writer.write_record(row.iter().map(|cell| match cell {
            Cell::Number(number) if number.is_finite() => shortest(*number),
            Cell::Text(text) => guard::add(text),
            Cell::Number(_) | Cell::Empty => String::new(),
        }));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// LIBSVM data from labels and features. Zeros are written too, so that no column goes missing.
pub fn write_libsvm(rows: impl Iterator<Item = (f64, Vec<f64>)>) -> String {
    let mut text = String::new();
    for (label, features) in rows {
        text += &shortest(label);
        for (index, &feature) in features.iter().enumerate() {
            text += &format!(" {}:{}", index + 1, shortest(feature));
        }
        text.push('\n');
    }
    text
}

/// The fewest digits that give `number` back. Unlike `Display`, `Debug` uses exponents.
fn shortest(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}
