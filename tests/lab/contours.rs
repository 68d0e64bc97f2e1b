//! Settled lines lie within half a pixel of the level sets that they stand for.

use glam::DVec2;
use svm_lab::app::{App, Pane};
use svm_lab::figure::shape::{Polyline, Shape};
use svm_lab::svm::kernel::KERNELS;
use svm_lab::svm::{Params, Task};

use crate::settled::{self, around, probes, segments};

fn distance(pixel: DVec2, (from, to): (DVec2, DVec2)) -> f64 {
    let share = (pixel - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    pixel.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// What is wrong with `lines` as the places where `height` is one of `levels`.
fn fault(
    app: &App,
    lines: &[Polyline],
    levels: &[f64],
    height: impl Fn(DVec2) -> f64,
) -> Option<String> {
    let is_shown =
        |shape: &Shape| matches!(shape, Shape::Lines { lines: own, .. } if **own == *lines);
    assert!(app.figure(Pane::Plot).shapes.iter().any(is_shown), "the plot shows these lines");
    let viewport = app.viewport();
    let band = |pixel| {
        let height = height(viewport.to_data(pixel));
        levels.iter().filter(|&&level| height > level).count()
    };
    let is_near_level = |pixel, reach: f64| {
        let own = band(pixel);
        let radii = (1..=4).map(|step| reach * f64::from(step) / 4.0);
        radii.flat_map(|radius| around(pixel, radius)).any(|other| band(other) != own)
    };
    let drawn: Vec<DVec2> = segments(lines)
        .flat_map(|(from, to)| [from, from.midpoint(to)])
        .filter(|&pixel| viewport.area.contains(pixel))
        .collect();
    assert!(!drawn.is_empty());
    let astray = [0.5, 1.0, 2.0]
        .map(|reach| drawn.iter().filter(|&&pixel| !is_near_level(pixel, reach)).count());
    let missed = probes(app)
        .filter(|&pixel| is_near_level(pixel, 3.0))
        .filter(|&pixel| segments(lines).all(|segment| distance(pixel, segment) > 3.5))
        .count();
    (astray[0] + missed > 0).then(|| {
        format!(
            "of {} places, {astray:?} are over ½, 1 and 2 pixels out; {missed} missed",
            drawn.len()
        )
    })
}

fn check_every_kernel(preset: &str, task: Task, gamma: f64) {
    let mut faults = Vec::new();
    for kernel in KERNELS {
        let mut params = Params { task, kernel, c: 10.0, nu: 0.2, ..Params::default() };
        params.shape.gamma = gamma;
        let app = settled::app(settled::preset(preset, params));
        let machine = app.subject().machine().unwrap();
        let backdrop = settled::backdrop(&app);
        if machine.is_flat {
            assert!(backdrop.boundary.is_empty(), "{} draws noise where w = 0", kernel.name);
            continue;
        }
        let height = |at: DVec2| match task.regresses() {
            true => at.y - machine.function.at(&[at.x]),
            false => machine.function.at(&at.to_array()),
        };
        let mut check = |name: &str, lines: &[Polyline], levels: &[f64]| {
            let fault = fault(&app, lines, levels, height);
            faults.extend(fault.map(|fault| format!("{} {name}: {fault}", kernel.name)));
        };
        check("boundary", &backdrop.boundary, &[0.0]);
        if task != Task::OneClass {
            let margin = if task.regresses() { machine.epsilon } else { 1.0 };
            check("margins", &backdrop.margins, &[-margin, margin]);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn of_a_smooth_classifier() {
    check_every_kernel("moons", Task::Svc, 0.5);
}

#[test]
fn of_a_wiggly_classifier() {
    check_every_kernel("overlapping", Task::Svc, 5.0);
}

#[test]
fn of_one_class() {
    check_every_kernel("iris", Task::OneClass, 0.05);
}

#[test]
fn of_regression() {
    check_every_kernel("sine", Task::Svr, 1.0);
}
