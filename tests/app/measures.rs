//! Measures, whatever is on screen.

use serde_json::json;
use strum::VariantArray;
use svm_lab::app::Event;
use svm_lab::app::panels::PANELS;
use svm_lab::scene::{Look, PanelName};

use crate::driver::Lab;

#[test]
fn every_panel_is_in_the_table() {
    assert_eq!(PANELS.map(|kind| kind.name), PanelName::VARIANTS);
}

#[test]
fn no_measure_needs_an_open_panel() {
    let scene = json!({ "preset": { "name": "moons", "size": 30 }, "holdout": {}, "lift": "features", "panels": [] });
    let mut closed = Lab::new(scene.clone());
    let mut open = Lab::new(scene);
    for &name in PanelName::VARIANTS {
        open.send(Event::look(Look::Panel(name, true)));
    }
    for name in ["featureAccuracy", "testAccuracy", "testRecall", "validationError", "smoStep"] {
        assert!(closed.number(name).is_some(), "{name}");
        assert_eq!(closed.number(name), open.number(name), "{name}");
    }
}

#[test]
fn a_score_of_another_task_has_no_value() {
    let mut regression = Lab::preset("sine");
    assert_eq!([regression.number("accuracy"), regression.number("errors")], [None, None]);
    assert!(regression.number("rmse").is_some());
    assert_eq!(Lab::preset("blobs").number("rmse"), None);
}

#[test]
fn the_readout_and_the_measure_count_the_same_support_vectors() {
    let mut lab = Lab::preset("iris");
    for machine in [None, Some(0), Some(2)] {
        lab.send(Event::look(Look::Machine(machine)));
        let count = lab.number("supportVectors").unwrap();
        let among = if machine.is_some() { 100 } else { 150 };
        assert_eq!(lab.app.readouts(1.0)[0].value, format!("{count} of {among}"));
    }
}
