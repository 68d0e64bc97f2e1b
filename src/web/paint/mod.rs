//! Figures on canvases.

mod flat;
mod pace;
mod solid;

use glam::DVec2;
use web_sys::HtmlCanvasElement;

use crate::figure::Rect;
use crate::figure::lift;
use crate::figure::plot::sheet::Sheet;
use crate::figure::shape::Shape;
pub use flat::{Painter, new_canvas};
pub use pace::Pace;
pub use solid::SolidPainter;

/// The pixels along a poster's longer side.
const POSTER_PIXELS: f64 = 2880.0;

/// A sheet on an opaque canvas, sharp enough for print.
pub fn poster(sheet: &Sheet) -> HtmlCanvasElement {
    let figure = &sheet.figure;
    let scale = POSTER_PIXELS / sheet.size.max_element();
    let mut poster = Painter::at_scale(new_canvas(sheet.size * scale), scale);
    poster.add(&[Shape::polygon(
        Rect { min: DVec2::ZERO, max: sheet.size }.grown(1.0).corners(),
        Some(sheet.paper),
        None,
    )]);
    if let Some(solid) = &figure.solid {
        let canvas = new_canvas(DVec2::ONE);
        match SolidPainter::new(&canvas) {
            Some(mut painter) => {
                painter.paint(&canvas, solid, figure.size, scale);
                poster.add_picture(&canvas);
                painter.release();
            }
            None => poster.add(&lift::flat::shapes(solid)),
        }
    }
    let mut layer = Painter::new(new_canvas(DVec2::ONE));
    layer.paint(figure, &[], scale);
    poster.add_picture(&layer.canvas);
    poster.add(&sheet.legend);
    poster.canvas
}
