//! The loss that the machine minimises, beside its relatives, with every point on its curve.

use glam::DVec2;

use crate::figure::chart::Chart;
use crate::figure::palette::Palette;
use crate::figure::shape::{Figure, Stroke};
use crate::figure::{Subject, glyph, plot};
use crate::scene::Point;
use crate::svm::{PointFit, Task, extent};

/// What the loss is a function of.
fn argument(task: Task, fit: PointFit) -> f64 {
    if task.regresses() { fit.target - fit.f } else { fit.target * fit.f }
}

/// The looks of the machine's own loss, of its smooth relative, and of the count of errors.
fn strokes(palette: &Palette) -> [Stroke; 3] {
    [
        Stroke::solid(palette.ink, 2.0),
        Stroke::dashed(palette.rival, 1.5),
        Stroke::dotted(palette.muted, 2.0),
    ]
}

fn chart(subject: &Subject, size: DVec2) -> Chart {
    let task = subject.scene.params.task;
    let fits = || subject.lead().into_iter().flat_map(|machine| machine.points(task));
    let [low, high] = extent(fits().map(|fit| argument(task, fit)));
    let worst = extent(fits().map(|fit| fit.slack))[1];
    let (x, top, name) = match task {
        Task::Svc | Task::NuSvc => {
            ([low.min(-1.6) - 0.4, high.max(2.6) + 0.4], 1.15 * worst.max(2.6), "y·f(x)")
        }
        Task::OneClass => {
            ([-1.2 * high.max(-low), 1.2 * high.max(-low)], 1.2 * high.max(-low), "f(x)")
        }
        Task::Svr | Task::NuSvr => {
            let reach = 1.2
                * high.max(-low).max(2.0 * subject.lead().map_or(0.0, |machine| machine.epsilon));
            ([-reach, reach], reach, "residual y − f(x)")
        }
    };
    let [own, dashed, dotted] = strokes(subject.palette);
    let logistic = if size.x < 360.0 { "logistic" } else { "logistic, in bits" };
    let key: &[_] = match task {
        Task::Svc | Task::NuSvc => &[("hinge", own), (logistic, dashed), ("0–1", dotted)],
        Task::OneClass => &[("hinge at 0", own)],
        Task::Svr | Task::NuSvr => &[("ε-insensitive", own), ("squared", dashed)],
    };
    Chart::new(x, [-0.1 * top, top], [name, "loss"], size, subject.palette).with_key(key)
}

pub fn placer<'a>(subject: &'a Subject, size: DVec2) -> impl Fn(&Point) -> Option<DVec2> + 'a {
    let chart = chart(subject, size);
    move |point| {
        subject
            .fit_of(subject.lead()?, point)
            .map(|fit| chart.at([argument(subject.scene.params.task, fit), fit.slack]))
    }
}

pub fn figure(subject: &Subject, size: DVec2) -> Figure {
    let Subject { scene, palette, .. } = *subject;
    let mut chart = chart(subject, size);
    let [own, dashed, dotted] = strokes(palette);
    let window = chart.axes.viewport.window;
    let epsilon = subject.lead().map_or(scene.params.epsilon, |machine| machine.epsilon);
    let [left, right] = [window.min.x, window.max.x];
    match scene.params.task {
        Task::Svc | Task::NuSvc => {
            chart.line([[left, 1.0], [0.0, 1.0], [0.0, 0.0], [right, 0.0]], dotted);
            chart.curve(
                |margin| {
                    ((-margin).max(0.0) + (-margin.abs()).exp().ln_1p()) / std::f64::consts::LN_2
                },
                dashed,
            );
            chart.line([[left, 1.0 - left], [1.0, 0.0], [right, 0.0]], own);
        }
        Task::OneClass => {
            chart.line([[left, -left], [0.0, 0.0], [right, 0.0]], own);
        }
        Task::Svr | Task::NuSvr => {
            chart.curve(|residual| residual * residual, dashed);
            chart.line(
                [
                    [left, -left - epsilon],
                    [-epsilon, 0.0],
                    [epsilon, 0.0],
                    [right, right - epsilon],
                ],
                own,
            );
        }
    }
    let radius = glyph::radius(subject, size);
    let place = placer(subject, size);
    chart.shapes.extend(plot::halos(subject, radius, &place));
    let marks = scene
        .points
        .iter()
        .filter_map(|point| Some((plot::glyph_of(subject, subject.lead(), point), place(point)?)));
    chart.shapes.extend(glyph::group(marks, radius, palette));
    chart.figure()
}
