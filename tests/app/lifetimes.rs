//! What goes with the data, what stays the user's, and what stays the instructor's.

use std::rc::Rc;

use glam::dvec2;
use serde_json::json;
use svm_lab::app::sliders::Quantity;
use svm_lab::app::{Change, Dialog, Event, Key};
use svm_lab::formats::table::Choice;
use svm_lab::scene::{Control, DataView, Edit, Look};
use svm_lab::svm::kernel::LINEAR;
use svm_lab::svm::{ClassWeight, Params, Task};

use crate::driver::Lab;

const TABLE: &str = "a,b,c,kind\n1,2,9,p\n2,1,7,p\n5,6,2,q\n6,5,1,q\n";
const SCENE: &str = r#"{ "version": 1, "points": [[0, 0, "a"], [1, 1, "b"]] }"#;

/// Every way in which a user turns to other data.
const WAYS: [fn(&mut Lab); 4] = [
    |lab| lab.choose("moons"),
    |lab| lab.edit(Edit::Clear),
    |lab| lab.open(TABLE),
    |lab| lab.open(SCENE),
];

#[test]
fn what_belongs_to_the_data_goes_with_them_and_comes_back_with_undo() {
    for way in WAYS {
        let mut lab = Lab::new(json!({
            "preset": { "name": "clusters" },
            "params": { "kernel": "linear", "classWeight": { "A": 50 } },
            "holdout": {}, "threshold": 3, "machine": 1, "probe": [1, 1],
            "line": [[0, 0], [1, 1]], "revealed": true, "panels": [],
        }));
        lab.send(Event::Prune);
        let before = lab.scene().clone();
        let piece = lab.app.document().piece();
        way(&mut lab);
        let scene = lab.scene();
        assert_eq!(
            scene.data_view,
            DataView { window: scene.data_view.window, ..DataView::default() }
        );
        assert_eq!((&scene.params.class_weight, scene.holdout), (&ClassWeight::default(), None));
        assert!(lab.app.document().pinned().is_none() && lab.app.document().piece() != piece);
        lab.undo();
        assert_eq!((lab.scene(), lab.app.document().piece()), (&before, piece));
        assert!(lab.app.document().pinned().is_some());
    }
}

#[test]
fn the_talk_and_the_instructors_controls_stay() {
    for way in WAYS {
        let mut lab = Lab::preset("blobs");
        lab.set_attribute("controls", "files data tools");
        lab.step(Change::SaveSlide);
        let before = lab.scene().clone();
        way(&mut lab);
        assert_ne!(lab.scene().points, before.points);
        assert_eq!((&lab.scene().slides, &lab.scene().limits), (&before.slides, &before.limits));
    }
}

#[test]
fn a_slide_adds_limits_and_takes_none_away() {
    let slides = json!([{ "version": 1, "controls": ["c", "kernel"] }, { "version": 1 }]);
    let mut lab = Lab::new(json!({ "controls": ["c", "gamma"], "locked": true, "slides": slides }));
    for offered in [&[Control::C][..], &[Control::C, Control::Gamma]] {
        lab.send(Event::Turn { is_forward: true });
        assert_eq!(lab.scene().limits.controls.as_deref(), Some(offered));
        assert!(lab.scene().limits.is_locked);
    }
}

#[test]
fn the_task_goes_with_the_data_unless_the_instructor_holds_it() {
    let mut lab = Lab::preset("sine");
    lab.choose("empty");
    assert_eq!(lab.scene().params.task, Task::Svc);
    lab.edit(Edit::Params(Params {
        task: Task::OneClass,
        kernel: LINEAR,
        c: 7.0,
        ..Params::default()
    }));
    lab.choose("moons");
    assert_eq!(lab.scene().params, Params { kernel: LINEAR, c: 7.0, ..Params::default() });

    let mut by_attribute = Lab::preset("blobs");
    by_attribute.set_attribute("task", "one-class");
    let by_controls = Lab::new(json!({ "params": { "task": "one-class" }, "controls": ["data"] }));
    for mut lab in [by_attribute, by_controls] {
        lab.choose("moons");
        assert_eq!(lab.scene().params.task, Task::OneClass);
    }
}

#[test]
fn the_machine_on_show_is_known_by_its_classes() {
    let mut lab = Lab::preset("clusters");
    let shown = |lab: &Lab| {
        let subject = lab.app.subject();
        Some(subject.solution?.name(subject.machine()?.role))
    };
    let erase = |lab: &mut Lab, class| {
        let points = lab.scene().points.iter().filter(|point| point.class == Some(class));
        lab.edit(Edit::Remove(points.map(|point| point.id).collect()));
    };
    lab.send(Event::look(Look::Machine(Some(4))));
    assert_eq!(shown(&lab).unwrap(), "B vs C");
    erase(&mut lab, 0);
    assert_eq!(shown(&lab).unwrap(), "B vs C");
    erase(&mut lab, 1);
    assert_eq!(shown(&lab), None);
    lab.undo();
    assert_eq!(shown(&lab).unwrap(), "B vs C");
}

#[test]
fn a_class_does_not_outlast_its_slide() {
    let slide = |name| json!({ "version": 1, "preset": { "name": name }, "panels": [] });
    let mut lab = Lab::new(json!({ "slides": [slide("clusters"), slide("moons")] }));
    lab.send(Event::Turn { is_forward: true });
    lab.press(Key::Character('5'));
    assert_eq!(lab.app.document().class(), 4);
    lab.send(Event::Turn { is_forward: true });
    let count = lab.scene().points.len();
    for key in [Key::Arrow(dvec2(-50.0, 50.0)), Key::Enter] {
        lab.press(key);
    }
    assert_eq!(lab.scene().points[count].class, Some(0));
}

#[test]
fn another_sample_keeps_the_points_placed_by_hand_and_says_so() {
    let mut lab = Lab::new(
        json!({ "preset": { "name": "moons" }, "holdout": { "fresh": true }, "panels": [] }),
    );
    lab.edit(Edit::Append(vec![(dvec2(0.12345, 1.0), Some("mine".into()))]));
    lab.edit(Edit::Move(0, dvec2(2.0, 2.0)));
    for (quantity, text) in [(Quantity::Noise, "0.5"), (Quantity::Size, "30")] {
        lab.edit(quantity.typed(lab.scene(), text).unwrap());
        assert!(lab.message().contains("kept the 2 points"), "{}", lab.message());
    }
    let scene = lab.scene();
    assert_eq!((scene.training_points().count(), scene.test_points().count()), (32, 300));
    let mine = scene.points.iter().find(|point| point.at == dvec2(0.12345, 1.0)).unwrap();
    assert_eq!(scene.label(mine), Some(&"mine".into()));
}

#[test]
fn other_columns_of_a_table_keep_the_kernel_and_c() {
    let mut lab = Lab::preset("blobs");
    lab.open(TABLE);
    lab.edit(Edit::Params(Params { kernel: LINEAR, c: 7.0, ..lab.scene().params.clone() }));
    let import = lab.app.source_table().unwrap().with_choice(Choice { x: 2, y: 1, class: Some(3) });
    lab.send(Event::dialog(Dialog::Import(Rc::new(import))));
    lab.send(Event::Accept);
    assert_eq!(lab.scene().axes.names, ["c", "b"]);
    assert!(lab.scene().params.kernel == LINEAR && lab.scene().params.c == 7.0);
}

#[test]
fn errors_use_the_labels_on_screen() {
    let lab = Lab::preset("blobs");
    for (quantity, text, error) in [
        (Quantity::Weight(1), "-2", "Weight of B must be positive and finite, not -2"),
        (Quantity::Size, "20000", "Points must be at most 10,000, not 20000"),
        (Quantity::Size, "2.5", "Points must be a whole number, not 2.5"),
        (Quantity::Gamma, "0", "γ must be positive and finite, not 0"),
        (Quantity::Noise, "x", "Noise must be a number such as 0.5, 2000 or 1e-3, not \"x\""),
    ] {
        assert_eq!(quantity.typed(lab.scene(), text).unwrap_err().0, error);
    }
}
