//! Straight lines that explain a fit: slacks and least squares, and the geometry of a linear one.

use glam::{DVec2, dvec2};

use super::Marks;
use crate::figure::shape::Stroke;
use crate::figure::{Rect, Subject, Viewport};
use crate::scene::{Id, Layer, Overlay};
use crate::svm::kernel::LINEAR;
use crate::svm::metrics;

/// Only about this many points show their slack. More would be a smear, and slow to draw.
const MOST_SLACKS: usize = 2000;

/// A linear classifier, in the data's units.
#[derive(Clone, Copy)]
pub struct Plane {
    pub w: DVec2,
    /// Any place, and f there. Far from the origin, that keeps more digits than b does.
    known: (DVec2, f64),
    /// The shortest step, as the kernel measures it, that raises f by 1.
    pub rise: DVec2,
}

impl Plane {
    /// `unit` is the length along each axis that the kernel sees as 1.
    pub fn new(w: DVec2, known: (DVec2, f64), unit: DVec2) -> Option<Self> {
        let direction = w * unit * unit;
        let rise = direction / direction.dot(w);
        rise.is_finite().then_some(Self { w, known, rise })
    }

    /// The machine on show, if it draws a straight line.
    pub fn of(subject: &Subject) -> Option<Self> {
        let solution = subject.solution?;
        let machine = subject.machine()?;
        if solution.params.kernel != LINEAR || machine.function.dimensions() != 2 || machine.is_flat
        {
            return None;
        }
        let place = DVec2::from_slice(solution.rows.first()?.x());
        let known = (place, machine.function.at(&place.to_array()));
        let unit = DVec2::from_slice(&solution.model.as_ref()?.scaling.scale);
        Self::new(DVec2::from_slice(&machine.function.slope()?), known, unit)
    }

    pub fn f(&self, at: DVec2) -> f64 {
        let (place, value) = self.known;
        value + self.w.dot(at - place)
    }

    /// The nearest place at which f has this `level`.
    pub fn foot(&self, from: DVec2, level: f64) -> DVec2 {
        from + (level - self.f(from)) * self.rise
    }

    /// The ends, in pixels, of the line f = `level` within `area`, with the higher or else the
    /// left end first.
    pub fn chord(&self, level: f64, viewport: &Viewport, area: Rect) -> Option<[DVec2; 2]> {
        let centre = viewport.window.centre();
        let gradient = self.w * viewport.per_pixel();
        let nearest = viewport.to_screen(centre)
            + gradient * (level - self.f(centre)) / gradient.length_squared();
        let along = gradient.perp().try_normalize()?;
        let onwards = if (along.y, along.x) > (0.0, 0.0) { along } else { -along };
        area.clip([nearest - 1e4 * onwards, nearest + 1e4 * onwards])
    }
}

/// From each point with slack, the shortest way to its own margin line or to the tube.
pub(super) fn slacks(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let Subject { scene, palette, .. } = *subject;
    let plane = Plane::of(subject);
    let has_slacks =
        scene.draws(Layer::Slack) && (plane.is_some() || scene.params.task.regresses());
    if !has_slacks {
        return;
    }
    let Some(machine) = subject.machine() else { return };
    let segment = |point| {
        let fit = subject.fit_of(machine, point).filter(|fit| fit.slack > 0.0)?;
        let to_tube = dvec2(0.0, (fit.f - fit.target).signum());
        let way = plane.map_or(to_tube, |plane| plane.rise * fit.target);
        let ends = [point.at, point.at + fit.slack * way].map(|end| viewport.to_screen(end));
        viewport.area.clip(ends).map(Vec::from)
    };
    // By a scrambled id, so that the sample is fair to classes that take turns, and holds still.
    let count = scene.points.len();
    let is_drawn =
        |id: Id| (id.wrapping_mul(0x9e37_79b9) >> 16) as usize * count < MOST_SLACKS << 16;
    let lines: Vec<_> =
        scene.points.iter().filter(|point| is_drawn(point.id)).filter_map(segment).collect();
    let opacity = (2.6 / (lines.len() as f64).sqrt()).clamp(0.16, 0.7);
    let meaning = if count > MOST_SLACKS { "slack, for a sample of the points" } else { "slack" };
    marks.lines(lines, Stroke::solid(palette.alert.faded(opacity), 1.1), meaning);
}

pub(super) fn least_squares(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let Subject { scene, palette, .. } = *subject;
    if scene.params.task.regresses()
        && scene.view.overlays.contains(&Overlay::LeastSquares)
        && let Some(ends) = least_squares_line(subject, viewport)
    {
        let stroke = Stroke { dash: Some([10.0, 5.0]), ..Stroke::solid(palette.rival, 2.0) };
        marks.lines([ends.to_vec()], stroke, "least squares");
    }
}

fn least_squares_line(subject: &Subject, viewport: &Viewport) -> Option<[DVec2; 2]> {
    let rows = subject.solution?.rows.iter();
    let pairs: Option<Vec<[f64; 2]>> =
        rows.map(|row| Some([row.x()[0], row.label.as_ref()?.number()?])).collect();
    let ([mean_x, mean_y], slope) = metrics::least_squares(&pairs?)?;
    let ends = [viewport.window.min.x, viewport.window.max.x]
        .map(|x| viewport.to_screen(dvec2(x, mean_y + slope * (x - mean_x))));
    viewport.area.grown(4.0).clip(ends)
}
