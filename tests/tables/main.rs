//! Tables in and out, through the public interface.

mod choosing;
mod fuzz;
mod reading;
mod writing;

use std::fmt::Debug;

use svm_lab::formats::table::{self, Table, Values};
use svm_lab::svm::Error;

fn read(text: &str) -> Table {
    table::read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// Such as `x: 1 _ | class: "a" "b"`, where `_` is a missing cell.
fn show(table: &Table) -> String {
    fn cells<T>(cells: &[Option<T>], show: fn(&T) -> String) -> String {
        cells
            .iter()
            .map(|cell| cell.as_ref().map_or("_".into(), show))
            .collect::<Vec<_>>()
            .join(" ")
    }
    let columns = table.columns.iter().map(|column| match &column.values {
        Values::Number(numbers) => format!("{}: {}", column.name, cells(numbers, f64::to_string)),
        Values::Category(texts) => {
            format!("{}: {}", column.name, cells(texts, |t| format!("{t:?}")))
        }
    });
    columns.collect::<Vec<_>>().join(" | ")
}

/// A header and `count` rows.
fn rows(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    (0..count).fold(header.to_string(), |text, index| text + "\n" + &row(index))
}

#[track_caller]
fn assert_fails(result: Result<impl Debug, Error>, part: &str) {
    let message = result.expect_err(part).0;
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}
