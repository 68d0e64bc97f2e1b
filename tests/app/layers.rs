//! What each layer draws, and what the legend and the exports make of it.

use glam::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value as Json, json};
use strum::VariantArray;
use svm_lab::app::{Event, Format, Pane};
use svm_lab::figure::shape::Shape;
use svm_lab::formats::scene;
use svm_lab::scene::{Layer, Look, Named, PanelName};

use crate::driver::{Lab, scene_of};

/// With a point in the street and one on the wrong side, unless the layer is the fan, which needs
/// classes that a line can separate.
fn suited_to(layer: Layer) -> Lab {
    let mut points = vec![json!([-2, 0, "A"]), json!([3, 0, "B"])];
    for y in -2..=2 {
        points.extend([json!([0, y, "A"]), json!([2, y, "B"])]);
    }
    if layer != Layer::Fan {
        points.extend([json!([1.5, 0.5, "B"]), json!([2.5, -0.5, "A"])]);
    }
    let task = if layer == Layer::NuBounds { "nu-svc" } else { "svc" };
    let params = json!({ "task": task, "kernel": "linear", "C": 10 });
    roomy(json!({ "points": points, "params": params, "panels": [], "show": [] }))
}

fn roomy(json: Json) -> Lab {
    let mut lab = Lab::new(json);
    lab.app.resize(Pane::Plot, DVec2::new(640.0, 480.0));
    lab.settle();
    lab
}

fn switch(lab: &mut Lab, layer: Layer, is_on: bool) {
    lab.send(Event::look(Look::Layer(layer, is_on)));
}

fn legend(lab: &Lab) -> Vec<String> {
    lab.app.legend().into_iter().map(|entry| entry.meaning).collect()
}

fn svg(lab: &Lab) -> String {
    lab.app.text(Format::Svg).unwrap().unwrap()
}

#[test]
fn no_layers_is_the_points_alone() {
    let lab = suited_to(Layer::Tint);
    let figure = lab.app.figure(Pane::Plot);
    let count = |shape: &Shape| match shape {
        Shape::Marks { at, .. } => at.len(),
        other => panic!("{other:?} is no point"),
    };
    assert_eq!(figure.shapes.iter().map(count).sum::<usize>(), lab.scene().points.len());
    assert_eq!(figure.shapes.len(), 2, "one plain mark for each class");
    assert!(figure.axes.is_none() && legend(&lab).is_empty() && lab.app.readouts(1.0).is_empty());
}

#[test]
fn each_layer_of_the_picture_changes_the_figure_and_the_export_and_can_be_taken_off() {
    let is_on_plot = |layer: &&Layer| layer.is_in_picture() && **layer != Layer::MarginPlanes;
    for &layer in Layer::VARIANTS.iter().filter(is_on_plot) {
        let mut lab = suited_to(layer);
        let figure = lab.app.figure(Pane::Plot);
        let exported = svg(&lab);
        switch(&mut lab, layer, true);
        assert!(lab.app.figure(Pane::Plot) != figure, "{layer:?} draws nothing");
        assert!(lab.app.sheet().figure == lab.app.figure(Pane::Plot), "{layer:?}");
        assert!(svg(&lab) != exported, "{layer:?} is not exported");
        assert_eq!(lab.number(&format!("shown:{}", layer.name())), Some(1.0));
        switch(&mut lab, layer, false);
        assert!(lab.app.figure(Pane::Plot) == figure && svg(&lab) == exported, "{layer:?} stays");
        assert!(!lab.app.document().can_undo());
    }
}

#[test]
fn the_lifted_view_has_margin_planes_only_with_that_layer() {
    for lift in ["surface", "features", "kernel"] {
        let mut lab = roomy(json!({ "preset": { "name": "circles", "size": 20 }, "lift": lift }));
        for is_on in [true, false] {
            switch(&mut lab, Layer::MarginPlanes, is_on);
            let solid = lab.app.figure(Pane::Chart(PanelName::Lift, 0)).solid.unwrap();
            assert_eq!(solid.planes.len(), if is_on { 3 } else { 1 }, "{lift}");
        }
    }
}

#[test]
fn each_readout_has_its_own_switch() {
    for (layer, label) in [
        (Layer::SupportCount, "Support vectors"),
        (Layer::MarginWidth, "Margin width 2/‖w‖"),
        (Layer::Score, "Training accuracy"),
        (Layer::NuBounds, "Margin errors ≤ ν ≤ support vectors"),
        (Layer::Function, "f(x) = w·x + b"),
        (Layer::Time, "First fit"),
    ] {
        let labels = |lab: &Lab| -> Vec<String> {
            lab.app.readouts(1.0).into_iter().map(|readout| readout.label).collect()
        };
        let mut lab = suited_to(layer);
        switch(&mut lab, layer, true);
        assert_eq!(labels(&lab), [label]);
        switch(&mut lab, Layer::Readouts, true);
        let all = labels(&lab).len();
        switch(&mut lab, layer, false);
        assert_eq!(labels(&lab).len(), all - 1, "{layer:?}");
    }
}

#[test]
fn the_legend_lists_just_what_is_drawn_on_screen_and_in_the_export() {
    let entries = [
        (Layer::Street, "street"),
        (Layer::Boundary, "boundary f = 0"),
        (Layer::Margins, "margins f = ±1"),
        (Layer::Support, "support vector on the margin"),
        (Layer::Errors, "misclassified"),
        (Layer::Slack, "slack"),
        (Layer::Perpendiculars, "distance to the boundary"),
    ];
    let mut lab = suited_to(Layer::Legend);
    let mut random = Pcg32::seed_from_u64(1);
    for _ in 0..100 {
        for &layer in Layer::VARIANTS {
            switch(&mut lab, layer, random.random());
        }
        let listed = legend(&lab);
        let exported = svg(&lab);
        for (layer, meaning) in entries {
            let is_due = lab.scene().draws(layer) && lab.scene().draws(Layer::Legend);
            assert_eq!(listed.contains(&meaning.into()), is_due, "{meaning} in {listed:?}");
            assert_eq!(exported.contains(&format!(">{meaning}<")), is_due, "{meaning}");
        }
    }
}

#[test]
fn the_legend_leaves_out_a_layer_that_has_nothing_to_draw() {
    let points = json!([[0, 0, "A"], [2, 0, "B"]]);
    let show = ["errors", "slack", "support", "legend"];
    let lab = roomy(json!({ "points": points, "params": { "kernel": "linear" }, "show": show }));
    assert_eq!(legend(&lab), ["support vector"]);
}

#[test]
fn a_figure_survives_saving() {
    let figure = scene_of(json!({
        "preset": { "name": "blobs" },
        "params": { "kernel": "linear" },
        "show": ["street", "margin-width"],
        "main": "loss",
        "bare": true,
        "probe": [0.5, -1],
        "line": [[0, 1], [2, 0]],
        "lineScale": -2.5,
    }));
    for text in [scene::whole(&figure), scene::compact(&figure), scene::readable(&figure)] {
        let opened = scene::read(&text).unwrap();
        assert_eq!(opened.layers(), [Layer::Street, Layer::MarginWidth]);
        assert_eq!(opened.view.main, Some(PanelName::Loss));
        assert!(opened.limits.is_bare && !opened.shows_plot());
        assert_eq!(opened.data_view.probe, Some(DVec2::new(0.5, -1.0)));
        assert_eq!(opened.own_line().unwrap().scale, Some(-2.5));
    }
}

#[test]
fn saving_keeps_no_layers_apart_from_the_labs_choice() {
    for json in [json!({}), json!({ "show": [] }), json!({ "bare": true })] {
        let before = scene_of(json);
        let after = scene::read(&scene::compact(&before)).unwrap();
        assert_eq!(after.view.layers, before.view.layers);
        assert_eq!(after.layers(), before.layers());
    }
}
