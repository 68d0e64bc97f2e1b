//! Figures on canvases.

mod flat;
mod solid;

pub use flat::{Painter, new_canvas};
pub use solid::SolidPainter;
