//! What the panels' charts print, and where.

use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use svm_lab::app::panels::gram::Gram;
use svm_lab::app::panels::steps::{Command, Stepping};
use svm_lab::app::{App, Event, Key, Pane};
use svm_lab::figure::shape::{Figure, Shape};
use svm_lab::formats::scene;
use svm_lab::scene::PanelName;

use crate::settled;

const SMALL: DVec2 = dvec2(220.0, 130.0);
const LARGE: DVec2 = dvec2(460.0, 380.0);

fn app(mut json: Json) -> App {
    json["version"] = json!(1);
    settled::app(scene::read(&json.to_string()).unwrap())
}

fn chart(app: &mut App, panel: PanelName, size: DVec2) -> Figure {
    app.resize(Pane::Chart(panel, 0), size);
    while app.work(&|| 0.0, true) {}
    app.figure(Pane::Chart(panel, 0))
}

fn texts(figure: &Figure) -> Vec<(&str, DVec2)> {
    let mut texts = Vec::new();
    for shape in &figure.shapes {
        if let Shape::Text { text, at, .. } = shape {
            texts.push((text.as_str(), *at));
        }
    }
    texts
}

fn gram_texts(mut json: Json, size: DVec2) -> String {
    json["panels"] = json!(["gram"]);
    let figure = chart(&mut app(json), PanelName::Gram, size);
    texts(&figure).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_small_gram_matrix_prints_numerals_and_values() {
    let scene =
        json!({ "params": { "kernel": "linear" }, "points": [[1, 2, "B"], [-3, 0.5, "A"]] });
    for size in [SMALL, LARGE] {
        assert_eq!(gram_texts(scene.clone(), size), "2 2 1 1 9.25 −2 −2 5");
    }
    assert_eq!(gram_texts(json!({ "preset": { "name": "moons" } }), LARGE), "");
}

#[test]
fn a_gram_matrix_of_zeros_prints_zeros() {
    let scene = json!({ "params": { "kernel": "linear" }, "points": [[0, 0, "A"], [0, 0, "B"]] });
    assert_eq!(gram_texts(scene, LARGE), "1 1 2 2 0 0 0 0");
}

#[test]
fn a_kernel_value_reads_zero_only_if_it_is_noise() {
    // In floating point, 0.1 × 3 − 0.3 is about 6×10⁻¹⁷.
    let points = json!([[0.1, 0.3, "A"], [3, -1, "B"]]);
    for (kernel, start) in [("linear", "K = 0 between"), ("rbf", "K = 6.93×10⁻¹⁴ between")] {
        let params = json!({ "kernel": kernel, "gamma": 3 });
        let mut app = app(json!({ "params": params, "points": points, "panels": ["gram"] }));
        let right = Key::named("ArrowRight", false).unwrap();
        app.update(Event::Key(Pane::Chart(PanelName::Gram, 0), right));
        let caption = app.panel::<Gram>().unwrap().caption(app.scene());
        assert!(caption.starts_with(start), "{caption}");
    }
}

#[test]
fn a_step_prints_its_pair_of_alphas_however_small() {
    for (x, after) in [(1.0, "(0.5, 0.5)"), (1e8, "(5×10⁻¹⁷, 5×10⁻¹⁷)")] {
        let points = json!([[-x, 0, "A"], [x, 0, "B"]]);
        let mut app =
            app(json!({ "params": { "kernel": "linear" }, "points": points, "panels": ["steps"] }));
        app.update(Event::command(Command::Go(1)));
        while app.work(&|| 0.0, true) {}
        let caption = app.panel::<Stepping>().unwrap().caption(app.scene());
        assert!(caption.contains(&format!("α from (0, 0) to {after}")), "{caption}");
    }
}

#[test]
fn a_key_lies_inside_its_chart_and_above_every_point() {
    for name in ["outlier", "sine"] {
        for size in [SMALL, LARGE] {
            let mut app = app(json!({ "preset": { "name": name }, "panels": ["loss"] }));
            let figure = chart(&mut app, PanelName::Loss, size);
            let area = figure.axes.as_ref().unwrap().viewport.area;
            let key = texts(&figure);
            assert!(!key.is_empty() && key.iter().all(|&(_, at)| area.contains(at)));
            let bottom = key.iter().map(|(_, at)| at.y + 7.0).fold(0.0, f64::max);
            for shape in &figure.shapes {
                if let Shape::Marks { at, .. } = shape {
                    assert!(at.iter().all(|at| at.y > bottom), "{name} at {size}");
                }
            }
        }
    }
}
