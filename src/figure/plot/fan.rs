//! A fan of the many lines that separate two classes.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::Marks;
use super::hulls::convex_hull;
use crate::figure::shape::Stroke;
use crate::figure::{Subject, Viewport};
use crate::scene::{Layer, Point};
use crate::svm::extent;

const LINES: u32 = 24;
/// Steps by this share fill an interval evenly, in an order that looks like none.
const GOLDEN: f64 = 0.618_033_988_749_895;

pub fn draw(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let Subject { scene, palette, .. } = *subject;
    if !scene.draws(Layer::Fan) || !scene.params.task.classifies() {
        return;
    }
    let Some(role) = scene.lead_machine() else { return };
    let hulls = [-1.0, 1.0].map(|sign| {
        let is_own =
            |point: &&Point| scene.label(point).and_then(|label| role.sign(label)) == Some(sign);
        let own = scene.training_points().filter(is_own);
        convex_hull(own.map(|point| viewport.to_screen(point.at)).collect())
    });
    let middle = viewport.area.min.midpoint(viewport.area.max);
    let across = |(normal, offset): (DVec2, f64)| {
        let nearest = middle + normal * (offset - normal.dot(middle));
        let ends = [-1e4, 1e4].map(|along| nearest + along * normal.perp());
        viewport.area.clip(ends).map(Vec::from)
    };
    let lines: Vec<_> = separators(&hulls).into_iter().filter_map(across).collect();
    marks.lines(lines, Stroke::solid(palette.ink.faded(0.24), 1.0), "separating lines");
}

/// Lines normal·x = offset that pass between two convex hulls. None do, if the hulls meet.
fn separators([low, high]: &[Vec<DVec2>; 2]) -> Vec<(DVec2, f64)> {
    // A normal must lie within a right angle of every step from one hull to the other.
    let steps = || low.iter().flat_map(|&from| high.iter().map(move |&to| to - from));
    let Some(mean) = steps().sum::<DVec2>().try_normalize() else { return Vec::new() };
    let [least, most] = extent(steps().map(|step| mean.perp_dot(step).atan2(mean.dot(step))));
    let [first, last] = [most - FRAC_PI_2, least + FRAC_PI_2];
    let line = |index: u32| {
        let angle = first + (last - first) * (f64::from(index) + 0.5) / f64::from(LINES);
        let normal = DVec2::from_angle(angle).rotate(mean);
        let [_, from] = extent(low.iter().map(|at| normal.dot(*at)));
        let [to, _] = extent(high.iter().map(|at| normal.dot(*at)));
        let share = 0.1 + 0.8 * (GOLDEN * f64::from(index)).fract();
        (from < to).then_some((normal, from + share * (to - from)))
    };
    (0..LINES).filter_map(line).collect()
}
