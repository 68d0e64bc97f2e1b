//! Undo and redo, by whole gestures.

use glam::{DVec2, dvec2};
use svm_lab::scene::presets::Source;
use svm_lab::scene::{Edit, History, MAX_POINTS, Scene};
use svm_lab::svm::Params;

use crate::settled::{preset, source};

fn start() -> (History, Scene) {
    (History::default(), preset("blobs", Params::default()))
}

/// Tells whether the edits made a step.
fn gesture<const N: usize>(history: &mut History, scene: &mut Scene, edits: [Edit; N]) -> bool {
    edits.into_iter().for_each(|edit| history.apply(scene, edit).unwrap());
    history.commit(scene)
}

#[test]
fn every_edit_is_undone_and_redone() {
    let (mut history, mut scene) = start();
    let mut states = vec![scene.clone()];
    for edit in [
        Edit::Add(vec![(DVec2::ONE, Some(1))]),
        Edit::Move(3, DVec2::ZERO),
        Edit::AddClass,
        Edit::Relabel(vec![1, 2], 2),
        Edit::Remove(vec![5, 0]),
        Edit::Params(Params { c: 5.0, ..Params::default() }),
        Edit::Preset(source("penguins")),
        Edit::Clear,
        Edit::Replace(Box::default()),
    ] {
        assert!(gesture(&mut history, &mut scene, [edit]));
        states.push(scene.clone());
    }
    for state in states.iter().rev().skip(1) {
        assert!(history.undo(&mut scene) && scene == *state);
    }
    assert!(!history.undo(&mut scene));
    for state in &states[1..] {
        assert!(history.redo(&mut scene) && scene == *state);
    }
    assert!(!history.redo(&mut scene));
}

#[test]
fn a_gesture_is_one_step_or_none() {
    let (mut history, mut scene) = start();
    let (before, away) = (scene.clone(), |x| Edit::Move(0, dvec2(x, 0.0)));
    assert!(gesture(&mut history, &mut scene, [away(1.0), away(2.0)]));
    assert!(history.undo(&mut scene) && scene == before);

    assert!(!gesture(&mut history, &mut scene, [away(1.0), Edit::Move(0, before.points[0].at)]));
    assert!(history.apply(&mut scene, away(f64::NAN)).is_err() && !history.is_in_gesture());
    history.apply(&mut scene, Edit::Clear).unwrap();
    history.cancel(&mut scene);
    assert!(scene == before && !history.can_undo() && history.can_redo());

    assert!(gesture(&mut history, &mut scene, [away(3.0)]) && !history.can_redo());
}

#[test]
fn undo_moves_the_view_only_if_the_step_did() {
    let (mut history, mut scene) = start();
    gesture(&mut history, &mut scene, [Edit::Remove(vec![0])]);
    let panned = scene.view.window.shifted(DVec2::X);
    scene.view.window = panned;
    gesture(&mut history, &mut scene, [Edit::Preset(source("iris"))]);
    assert_ne!(scene.view.window, panned);
    for _ in 0..2 {
        assert!(history.undo(&mut scene));
        assert_eq!(scene.view.window, panned);
    }
}

#[test]
fn undoing_a_preset_leaves_panels_and_camera_as_the_user_has_set_them_since() {
    let (mut history, mut scene) = start();
    gesture(&mut history, &mut scene, [Edit::Preset(source("iris"))]);
    scene.view.panels.clear();
    scene.view.camera = scene.view.camera.moved(1.0, 0.0, 1.0);
    let chosen = scene.view.clone();
    assert!(history.undo(&mut scene));
    assert_eq!((scene.view.panels, scene.view.camera), (chosen.panels, chosen.camera));
}

#[test]
fn the_oldest_steps_of_a_large_scene_are_forgotten() {
    let (mut history, mut scene) = start();
    scene.apply(Edit::Preset(Source { size: MAX_POINTS, ..source("blobs") })).unwrap();
    for step in 1..=150 {
        gesture(&mut history, &mut scene, [Edit::Move(0, DVec2::splat(step.into()))]);
    }
    let kept = (0..).take_while(|_| history.undo(&mut scene)).count();
    assert!((50..=100).contains(&kept));
    assert_eq!(scene.points[0].at.x, (150 - kept) as f64);
}
