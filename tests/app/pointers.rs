//! Gestures that the browser cuts short, or that a second finger joins.

use glam::{DVec2, dvec2};
use svm_lab::app::Phase;

use crate::driver::Lab;

const EMPTY_PLACE: DVec2 = dvec2(70.0, 15.0);

#[test]
fn a_cancelled_gesture_is_rolled_back() {
    let mut lab = Lab::preset("blobs");
    let before = lab.scene().clone();
    for start in [EMPTY_PLACE, lab.pixel(before.points[0].at)] {
        lab.point(1, Phase::Down, start);
        lab.point(1, Phase::Move, start + 25.0);
        assert_ne!(*lab.scene(), before);
        lab.point(1, Phase::Cancel, start + 25.0);
        assert_eq!(*lab.scene(), before);
        assert!(!lab.app.document().can_undo() && lab.app.document().selected().is_none());
    }
}

#[test]
fn a_pinch_that_starts_on_a_point_zooms() {
    let mut lab = Lab::preset("blobs");
    let before = lab.scene().clone();
    let start = lab.pixel(before.points[0].at);
    lab.point(1, Phase::Down, start);
    lab.point(1, Phase::Move, start + 8.0);
    lab.point(2, Phase::Down, start + 28.0);
    lab.point(2, Phase::Move, start + 48.0);
    lab.point(2, Phase::Up, start + 48.0);
    assert_eq!(lab.scene().points, before.points);
    let magnified = before.data_view.window.size() / lab.scene().data_view.window.size();
    assert!(magnified.abs_diff_eq(DVec2::splat(2.0), 1e-9), "{magnified}");
}

#[test]
fn a_drag_ends_when_the_button_is_found_to_be_up() {
    let mut lab = Lab::preset("blobs");
    let start = lab.pixel(lab.scene().points[0].at);
    lab.point(0, Phase::Down, start);
    lab.point(0, Phase::Move, start + 10.0);
    let dragged = lab.scene().clone();
    lab.point(0, Phase::Hover, start + 30.0);
    lab.point(0, Phase::Move, start + 40.0);
    assert_eq!(*lab.scene(), dragged);
    assert!(lab.app.document().can_undo());
}
