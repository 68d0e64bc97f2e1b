//! Python and R scripts that hold the data and fit the lab's model again. `docs/code-export.md`
//! says what they define, and where their results can differ.

mod kernels;
mod plan;
mod python;
mod r;
mod syntax;

pub use python::python;
pub use r::r;

use crate::svm::{Label, Params};

/// What a model was fitted from.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub params: &'a Params,
    /// The name of each coordinate's column.
    pub features: &'a [&'a str],
    /// The name of the class or target column.
    pub target: &'a str,
    /// Exactly what [`Svm::set_data`](crate::svm::Svm::set_data) was given.
    pub rows: &'a [(Vec<f64>, Option<Label>)],
}
