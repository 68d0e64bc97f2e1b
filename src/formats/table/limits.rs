//! Bounds on time and memory. Bytes alone give none: one short LIBSVM line can name any column.

use svm_lab_solver::{Error, require};

pub const MAX_BYTES: usize = 20 << 20;
pub const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 20_000;
pub const MAX_CELLS: usize = 5_000_000;

pub fn check_bytes(bytes: usize) -> Result<(), Error> {
    require(bytes <= MAX_BYTES, || {
        format!("the file is larger than {} MB; keep fewer rows or columns", MAX_BYTES >> 20)
    })
}

pub fn check_size(rows: usize, columns: usize, cells: usize) -> Result<(), Error> {
    [(columns, MAX_COLUMNS, "columns"), (rows, MAX_ROWS, "rows"), (cells, MAX_CELLS, "cells")]
        .into_iter()
        .try_for_each(|(count, limit, what)| {
            require(count <= limit, || {
                format!("the table has more than {limit} {what}; keep only the part to plot")
            })
        })
}
