//! Undo and redo, by whole gestures.

use glam::{DVec2, dvec2};
use serde_json::json;
use svm_lab::app::{Change, Document, Event, Phase};
use svm_lab::scene::{Camera, Edit, Holdout, Look, MAX_POINTS, MAX_SLIDES, PanelName};
use svm_lab::svm::Params;
use svm_lab::svm::kernel::LINEAR;

use crate::driver::{Lab, scene_of};

fn away(x: f64) -> Change {
    Change::Edit(Edit::Move(0, dvec2(x, 0.0)))
}

#[test]
fn a_gesture_is_one_step_or_none() {
    let mut lab = Lab::preset("blobs");
    let before = lab.scene().clone();
    for change in [away(1.0), away(2.0), Change::Commit, Change::Undo] {
        lab.send(Event::Change(change));
    }
    assert_eq!(*lab.scene(), before);

    let back = Change::Edit(Edit::Move(0, before.points[0].at));
    for change in [away(1.0), back, Change::Commit, Change::Edit(Edit::Clear), Change::Cancel] {
        lab.send(Event::Change(change));
    }
    assert_eq!(*lab.scene(), before);
    assert!(!lab.app.document().can_undo() && lab.app.document().can_redo());
    lab.step(away(3.0));
    assert!(!lab.app.document().can_redo());
}

#[test]
fn undo_moves_the_view_only_if_the_step_did() {
    let mut lab = Lab::preset("blobs");
    lab.edit(Edit::Remove(vec![0]));
    let panned = lab.scene().data_view.window.shifted(DVec2::X);
    lab.send(Event::look(Look::Window(panned)));
    lab.choose("iris");
    assert_ne!(lab.scene().data_view.window, panned);
    lab.send(Event::look(Look::Panel(PanelName::Loss, true)));
    lab.send(Event::look(Look::Camera(Camera::default().moved(1.0, 0.0, 1.0))));
    let chosen = lab.scene().view.clone();
    for _ in 0..2 {
        lab.undo();
        assert_eq!(lab.scene().data_view.window, panned);
        assert_eq!(lab.scene().view, chosen);
    }
}

#[test]
fn the_oldest_steps_of_a_large_scene_are_forgotten() {
    let mut document =
        Document::new(scene_of(json!({ "preset": { "name": "blobs", "size": MAX_POINTS } })));
    for step in 1..=150 {
        document.change(away(step.into())).unwrap();
        document.change(Change::Commit).unwrap();
    }
    let mut kept = 0;
    while document.can_undo() {
        document.change(Change::Undo).unwrap();
        kept += 1;
    }
    assert!((50..=100).contains(&kept));
    assert_eq!(document.scene().points[0].at.x, f64::from(150 - kept));
}

#[test]
fn restoring_is_no_step_and_keeps_the_instructors_limits() {
    let mut lab = Lab::preset("moons");
    lab.set_attribute("controls", "c");
    lab.send(Event::Change(Change::Restore(Box::new(scene_of(
        json!({ "points": [[1, 2, "A"]] }),
    )))));
    lab.undo();
    assert_eq!(lab.scene().points.len(), 1);
    assert_eq!(lab.scene().limits.controls.as_ref().unwrap().len(), 1);
    assert_eq!(lab.app.document().own_scene().limits.controls, None);
}

#[test]
fn moving_your_own_line_is_a_step_of_its_own() {
    let mut lab = Lab::preset("blobs");
    lab.edit(Edit::Remove(vec![0]));
    lab.send(Event::OwnLine(true));
    let before = lab.scene().clone();
    let handle = lab.pixel(before.own_line().unwrap().handles[0]);
    for (phase, shift) in [(Phase::Down, 0.0), (Phase::Move, 30.0), (Phase::Up, 30.0)] {
        lab.point(0, phase, handle + shift);
    }
    assert_ne!(lab.scene().own_line(), before.own_line());
    lab.undo();
    assert_eq!(*lab.scene(), before);
}

#[test]
fn undo_never_takes_back_an_attribute() {
    let mut lab = Lab::preset("blobs");
    let points = lab.scene().points.clone();
    lab.edit(Edit::Remove(vec![0]));
    lab.edit(Edit::Params(Params { c: 5.0, ..Params::default() }));
    lab.set_attribute("kernel", "linear");
    lab.set_attribute("c", "2");
    lab.set_attribute("locked", "");
    lab.undo();
    assert_eq!(lab.scene().params, Params { kernel: LINEAR, c: 2.0, ..Params::default() });
    assert!(lab.scene().limits.is_locked);
    assert_eq!(
        lab.scene().points,
        points,
        "the step of C had become empty, so this one was undone"
    );
}

#[test]
fn a_refused_fresh_sample_leaves_the_split() {
    let split = Holdout { is_fresh: false, seed: 1 };
    let fresh = Change::Edit(Edit::HoldOut(Some(Holdout { is_fresh: true, ..split })));
    for preset in [json!({ "name": "blobs", "size": MAX_POINTS }), json!({ "name": "penguins" })] {
        let mut document =
            Document::new(scene_of(json!({ "preset": preset, "holdout": { "seed": 1 } })));
        let before = document.scene().clone();
        assert!(document.change(fresh.clone()).is_err());
        assert_eq!(*document.scene(), before);
    }
}

#[test]
fn the_slide_counter_stays_true() {
    let mut lab = Lab::preset("blobs");
    for _ in 0..=MAX_SLIDES {
        lab.step(Change::SaveSlide);
    }
    assert!(lab.message().contains("at most 50"));
    assert_eq!(lab.app.document().slide(), Some(MAX_SLIDES - 1));
    lab.send(Event::Turn { is_forward: false });
    assert_eq!(lab.app.document().slide(), Some(MAX_SLIDES - 2));
    lab.undo();
    assert_eq!(lab.app.document().slide(), Some(MAX_SLIDES - 1));
}

#[test]
fn an_id_is_never_given_twice() {
    let mut lab = Lab::preset("blobs");
    let last = |lab: &Lab| lab.scene().points.last().unwrap().id;
    let add = || Edit::Add(vec![(DVec2::ZERO, Some(0))]);
    let first = last(&lab);
    lab.edit(Edit::Remove(vec![first]));
    lab.edit(add());
    let second = last(&lab);
    lab.undo();
    lab.edit(add());
    assert!(first < second && second < last(&lab));
}
