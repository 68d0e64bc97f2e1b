//! An exact, incremental support vector machine, and the interactive lab built on it.
//!
//! For the solver alone, start at [`svm::Svm`]. Each module below imports only those listed
//! before it in `docs/architecture.md`.

pub mod app;
pub mod figure;
pub mod formats;
pub mod lessons;
pub mod scene;
#[cfg(target_arch = "wasm32")]
mod web;

pub use svm_lab_solver as svm;
