//! The layers above the solver, without a browser.

mod charts;
mod contours;
mod crowd;
mod formulas;
mod hulls;
mod markup;
mod numbers;
mod presets;
mod regions;
mod settled;
mod tidy;
