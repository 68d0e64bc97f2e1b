//! Scenes, and what the lab finally draws of them.

use glam::{DVec2, dvec2};
use svm_lab::app::{App, Pane};
use svm_lab::figure::plot::backdrop::{Backdrop, Order, Tracing};
use svm_lab::figure::shape::Polyline;
use svm_lab::scene::Scene;
use svm_lab::scene::presets::{PRESETS, Source};
use svm_lab::svm::{Budget, Params};

pub fn source(name: &str) -> Source {
    Source::of(PRESETS.iter().find(|preset| preset.name == name).unwrap())
}

pub fn preset(name: &str, params: Params) -> Scene {
    let mut scene = Scene::default();
    source(name).load_into(&mut scene).unwrap();
    Scene { params, ..scene }
}

pub fn app(scene: Scene) -> App {
    let mut app = App::new(scene);
    app.resize(Pane::Plot, dvec2(720.0, 540.0));
    while app.work(&|| 0.0, true) {}
    app
}

pub fn backdrop(app: &App) -> Backdrop {
    let solution = app.solution().unwrap().clone();
    let order = Order { focus: solution.focus(app.scene()), solution, viewport: app.viewport() };
    Tracing::within(&order, usize::MAX).run(&mut Budget::unlimited()).unwrap()
}

/// A pixel, and a circle of places around it.
pub fn around(pixel: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    let direction = |step| DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 24.0);
    (0..24).map(move |step| pixel + radius * direction(step)).chain([pixel])
}

/// Pixels all over the plot, out of step with any lattice.
pub fn probes(app: &App) -> impl Iterator<Item = DVec2> {
    let area = app.viewport().area.grown(-8.0);
    (0..4000).map(move |index| {
        area.min + (f64::from(index) * dvec2(0.754877666, 0.569840291)).fract() * area.size()
    })
}

pub fn segments(lines: &[Polyline]) -> impl Iterator<Item = (DVec2, DVec2)> {
    lines.iter().flat_map(|line| line.windows(2)).map(|ends| (ends[0], ends[1]))
}
