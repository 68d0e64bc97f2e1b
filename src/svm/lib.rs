//! The mathematics of svm-lab: kernels, the solver, the five tasks, and sampling of f. It knows nothing of
//! scenes, pictures or browsers. Start at [`Svm`].

mod budget;
mod columns;
mod dataset;
mod error;
mod estimator;
mod expression;
mod field;
mod formulation;
mod function;
mod gram;
pub mod kernel;
mod label;
mod machine;
pub mod metrics;
mod model;
mod params;
pub mod projection;
mod setup;
mod simd;
mod similarity;
mod solver;
mod standing;
mod status;
mod validation;
mod verdict;
mod vote;
mod walk;

pub use budget::Budget;
pub use columns::{Coordinates, MAX_DIMENSIONS, extent};
pub use dataset::Scaling;
pub use error::{Error, require};
pub use estimator::{Failure, Fit, Svm};
pub use expression::{Elementary, Expression, Operator};
pub use field::{Grid, Sampler};
pub use function::Function;
pub use label::Label;
pub use model::{Coefficients, Model, Trained};
pub use params::{ClassWeight, Multiclass, Params, Task};
pub use setup::{MAX_CLASSES, Role, roles};
pub use similarity::Similarity;
pub use standing::{Objectives, PointFit, Standing};
pub use status::{Refusal, Status};
pub use validation::{CrossValidation, Errors, Example};
pub use vote::Winners;
pub use walk::{Step, Walk};
