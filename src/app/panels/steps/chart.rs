//! One step of SMO in its pair's box, and the two objectives closing in.

use glam::{DVec2, dvec2};

use crate::figure::chart::Chart;
use crate::figure::palette::Palette;
use crate::figure::shape::{Figure, Shape, Stroke};
use crate::figure::{Rect, Viewport};
use crate::svm::{Step, Walk};

/// An objective's name, its look, and its value at a step.
type Line = (&'static str, Stroke, fn(&Step) -> f64);

/// `names` are those of the pair's two α.
pub fn pair_box(
    walk: &Walk,
    step: usize,
    names: [&str; 2],
    size: DVec2,
    palette: &'static Palette,
) -> Figure {
    let pair = walk.steps[step].pair;
    let limits = DVec2::from(
        pair.map_or([0, 0], |pair| pair.map(|(point, _)| point)).map(|point| walk.points[point].1),
    );
    let mut chart = Chart::new(
        [-0.07 * limits.x, 1.07 * limits.x],
        [-0.07 * limits.y, 1.07 * limits.y],
        names,
        size,
        palette,
    );
    chart.axes.viewport =
        Viewport::within(chart.axes.viewport.area, chart.axes.viewport.window, true);
    let square = Rect { min: DVec2::ZERO, max: limits };
    chart.shapes.push(Shape::polygon(
        square.corners().map(|corner| chart.at(corner)),
        Some(palette.ink.faded(0.04)),
        Some(Stroke::solid(palette.muted, 1.2)),
    ));
    if let Some([(first, first_alphas), (second, second_alphas)]) = pair {
        let [before, after] = [0, 1].map(|when| dvec2(first_alphas[when], second_alphas[when]));
        // Σαy must not change, which leaves the pair one line to move along.
        let along = dvec2(walk.points[first].0, -walk.points[second].0) * limits.max_element();
        if let Some(ends) = square.clip([before - along, before + along]) {
            chart.line(ends, Stroke::solid(palette.rival.faded(0.35), 5.0));
        }
        let [from, to] = [before, after].map(|alphas| chart.at(alphas));
        chart.shapes.push(Shape::Circle {
            centre: from,
            radius: 4.0,
            fill: Some(palette.paper),
            stroke: Some(Stroke::solid(palette.ink, 1.4)),
        });
        if from.distance(to) > 16.0 {
            chart.shapes.extend(Shape::arrow(
                from.move_towards(to, 4.0),
                to.move_towards(from, 4.0),
                palette.ink,
            ));
        }
        chart.shapes.push(Shape::disc(to, 4.5, palette.rival));
    }
    chart.figure()
}

pub fn objectives(
    walk: &Walk,
    step: usize,
    has_primal: bool,
    size: DVec2,
    palette: &'static Palette,
) -> Figure {
    let last = walk.steps.len() - 1;
    let x = |step: usize| (step.max(1) as f64).log10();
    let span = x(last).max(1.0);
    let top = 3.0 * walk.steps[last].dual.max(f64::MIN_POSITIVE);

    let primal: Line = ("primal", Stroke::solid(palette.ink, 1.6), |step| step.primal);
    let dual: Line = ("dual", Stroke::solid(palette.rival, 2.2), |step| step.dual);
    let lines: &[Line] = if has_primal { &[primal, dual] } else { &[dual] };
    let key: Vec<_> = lines.iter().map(|&(name, stroke, _)| (name, stroke)).collect();
    let mut chart =
        Chart::new([-0.03 * span, 1.03 * span], [0.0, top], ["step", "objective"], size, palette)
            .with_key(&key);
    chart.axes.is_logarithmic[0] = true;
    // Early steps are far apart on this axis, and late ones need no more than one a pixel.
    let shown = || {
        std::iter::successors(Some(1), |&step| Some(step + 1 + step / 100))
            .take_while(|&shown| shown < step)
            .chain([step])
    };
    for &(_, stroke, value) in lines {
        chart.line(shown().map(|shown| [x(shown), value(&walk.steps[shown])]), stroke);
        let now = value(&walk.steps[step]);
        let at = chart.at([x(step), now.min(top)]);
        if now > top {
            chart.shapes.extend(Shape::arrow(at + dvec2(0.0, 16.0), at, stroke.color));
        } else {
            chart.shapes.push(Shape::disc(at, 3.5, stroke.color));
        }
    }

    chart.figure()
}
