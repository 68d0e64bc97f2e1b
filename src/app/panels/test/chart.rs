//! The ROC curve, with the threshold's place on it.

use glam::DVec2;

use crate::figure::chart::Chart;
use crate::figure::palette::Palette;
use crate::figure::shape::{Figure, Shape, Stroke};
use crate::svm::metrics::Roc;

fn chart(size: DVec2, palette: &'static Palette) -> Chart {
    // The full name is longer than a low chart is tall.
    let up = if size.y < 170.0 { "TP rate" } else { "true positive rate" };
    // Room for the threshold's ring in a corner.
    let [across, above] = (12.0 / size).clamp(DVec2::splat(0.04), DVec2::splat(0.12)).to_array();
    Chart::new(
        [-across, 1.0 + across],
        [-above, 1.0 + above],
        ["false positive rate", up],
        size,
        palette,
    )
}

/// `rates` are those at the present threshold.
pub fn figure(roc: &Roc, rates: [f64; 2], size: DVec2, palette: &'static Palette) -> Figure {
    let mut chart = chart(size, palette);
    chart.line([[0.0, 0.0], [1.0, 1.0]], Stroke::dotted(palette.muted, 1.4));
    chart.line(roc.corners.iter().map(|corner| corner.1), Stroke::solid(palette.ink, 2.0));
    chart.shapes.push(Shape::Circle {
        centre: chart.at(rates),
        radius: 6.0,
        fill: Some(palette.paper),
        stroke: Some(Stroke::solid(palette.rival, 3.0)),
    });
    chart.figure()
}

/// The threshold of the corner nearest to a pixel.
pub fn threshold_near(
    roc: &Roc,
    pixel: DVec2,
    size: DVec2,
    palette: &'static Palette,
) -> Option<f64> {
    let chart = chart(size, palette);
    let distance = |corner: &&(f64, [f64; 2])| chart.at(corner.1).distance(pixel);
    roc.corners.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|corner| corner.0)
}
