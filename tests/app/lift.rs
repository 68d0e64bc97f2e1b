//! The lifted view and its stages.

use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use strum::VariantArray;
use svm_lab::app::panels::lift::Lifting;
use svm_lab::app::{Event, Pane};
use svm_lab::figure::lift::Solid;
use svm_lab::figure::lift::bumps::Bumps;
use svm_lab::figure::lift::pose::Viewpoint;
use svm_lab::figure::shape::{Figure, Shape};
use svm_lab::formats::scene;
use svm_lab::scene::{Edit, Lift, Look, Named, PanelName, Stage, Staging};

use crate::driver::Lab;

const LIFT: Pane = Pane::Chart(PanelName::Lift, 0);
const SIZE: DVec2 = dvec2(640.0, 420.0);

fn lifted(json: Json) -> Lab {
    let mut lab = Lab::new(json);
    lab.app.resize(LIFT, SIZE);
    lab.settle();
    lab
}

fn lift_of(preset: &str, lift: Lift) -> Lab {
    lifted(json!({ "preset": { "name": preset }, "lift": lift.name() }))
}

fn figure_at(lab: &mut Lab, stage: Stage) -> Figure {
    lab.send(Event::look(Look::Stage(Some(Staging::at(stage)))));
    lab.app.figure(LIFT)
}

/// A ring or a cross is one more shape in the marks of some points.
fn has_ring(figure: &Figure) -> bool {
    let mut sizes = Vec::new();
    for shape in &figure.shapes {
        if let Shape::Marks { glyph, .. } = shape {
            sizes.push(glyph.len());
        }
    }
    sizes.iter().any(|&size| size != sizes[0])
}

#[test]
fn no_part_of_the_answer_shows_before_its_stage() {
    for &lift in Lift::VARIANTS {
        let mut lab = lift_of("circles", lift);
        for &stage in Stage::VARIANTS {
            let figure = figure_at(&mut lab, stage);
            let solid = figure.solid.as_ref().unwrap();
            let found = [!solid.planes.is_empty(), solid.boundary > 0.0, has_ring(&figure)];
            let has_plane = matches!(stage, Stage::Plane | Stage::Cut);
            let is_cut = stage >= Stage::Cut;
            assert_eq!(found, [has_plane, is_cut, is_cut], "{lift:?} at {stage:?}");
            assert!(is_cut || solid.margins == 0.0);
            assert!(stage >= Stage::Rise || solid.tint == 0.0);
            assert!(!lab.scene().shows_plot());
        }
    }
}

#[test]
fn on_a_line_no_boundary_or_ring_shows_before_its_stage() {
    for &lift in Lift::VARIANTS {
        let mut lab = lift_of("interval", lift);
        let boundary = svm_lab::figure::plot::boundary_stroke(lab.app.palette());
        let is_boundary =
            |shape: &Shape| matches!(shape, Shape::Lines { stroke, .. } if *stroke == boundary);
        for stage in [Stage::Flat, Stage::Rise, Stage::Plane, Stage::Cut] {
            let figure = figure_at(&mut lab, stage);
            let found = [figure.shapes.iter().any(is_boundary), has_ring(&figure)];
            assert_eq!(found, [stage >= Stage::Plane, stage >= Stage::Cut], "{lift:?} {stage:?}");
        }
    }
}

fn assert_edge_on(solid: &Solid, context: &str) {
    let corners = &solid.planes[0].corners;
    let pairs = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    let normal = pairs.sum::<glam::DVec3>().normalize();
    assert!(normal.dot(solid.projection.eye).abs() < 1e-9, "{context}");
}

#[test]
fn the_edge_on_camera_lies_in_the_plane() {
    for preset in ["circles", "blobs", "moons", "ellipse"] {
        for &lift in Lift::VARIANTS {
            let context = format!("{preset} by {lift:?}");
            let mut lab = lift_of(preset, lift);
            for turn in [0.0, 1.0, 2.5, -4.0] {
                let turned = lab.scene().view.camera.moved(turn, 0.1, 1.0);
                lab.send(Event::look(Look::Camera(turned)));
                let lifting = lab.app.panel::<Lifting>().unwrap();
                let camera = lifting.camera(&lab.app.sight(), Viewpoint::EdgeOn, SIZE).unwrap();
                lab.send(Event::look(Look::Camera(camera)));
                assert_edge_on(&lab.app.figure(LIFT).solid.unwrap(), &context);
            }
            assert_edge_on(&figure_at(&mut lab, Stage::Plane).solid.unwrap(), &context);
        }
    }
}

#[test]
fn the_bumps_and_b_add_up_to_f() {
    for (preset, standardize) in
        [("moons", false), ("ellipse", true), ("interval", false), ("interval", true)]
    {
        let params = json!({ "gamma": 0.7, "C": 3, "standardize": standardize });
        let lab = lifted(json!({ "preset": { "name": preset }, "params": params }));
        let subject = lab.app.subject();
        let function = &subject.lead().unwrap().function;
        let bumps = Bumps::of(&subject).unwrap();
        for point in lab.scene().points.iter() {
            let at = 0.9 * point.at;
            let sum: f64 = bumps.list.iter().map(|bump| bumps.height(bump, at)).sum();
            let f = function.at(&at.to_array()[..function.dimensions()]);
            assert!((sum + bumps.b - f).abs() < 1e-9, "{preset} at {at}");
            assert_eq!(bumps.sum(0.0, at, f), 0.0);
            assert_eq!(bumps.sum(1.0, at, f), bumps.height(&bumps.list[0], at));
            assert_eq!(bumps.sum(Staging::WHOLE, at, f), f);
        }
    }
}

/// Where the points, the planes and the sheet are, in pixels.
fn landmarks(lab: &Lab) -> Vec<DVec2> {
    let figure = lab.app.figure(LIFT);
    let mut pixels = Vec::new();
    for shape in &figure.shapes {
        match shape {
            Shape::Marks { at, .. } => pixels.extend(at),
            Shape::Lines { lines, .. } => pixels.extend(lines.iter().flatten().copied()),
            _ => {}
        }
    }
    if let Some(Solid { projection, sheet, planes, .. }) = &figure.solid {
        let nodes = sheet.iter().flat_map(|sheet| &sheet.nodes).map(|node| node.0);
        let corners = planes.iter().flat_map(|plane| plane.corners.iter().copied());
        pixels.extend(nodes.chain(corners).map(|at| projection.to_screen(at)));
    }
    pixels
}

#[test]
fn a_scene_settles_to_one_figure_whatever_came_before() {
    for preset in ["circles", "xor", "moons", "interval"] {
        for &lift in Lift::VARIANTS {
            let wanted = landmarks(&lift_of(preset, lift));
            let mut lab = lift_of("spirals", Lift::Kernel);
            lab.choose(preset);
            let first = lab.scene().points[0];
            for &other in Lift::VARIANTS {
                lab.send(Event::look(Look::Lift(other)));
                lab.edit(Edit::Move(first.id, -first.at + 0.3));
                lab.app.figure(LIFT);
                lab.undo();
            }
            lab.send(Event::look(Look::Lift(lift)));
            let found = landmarks(&lab);
            assert_eq!(found.len(), wanted.len(), "{preset} by {lift:?}");
            let worst = found.iter().zip(&wanted).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
            assert!(worst < 0.05, "{preset} by {lift:?} is {worst} pixels off");
        }
    }
}

#[test]
fn a_clicker_goes_through_every_stage_and_back_and_each_survives_saving() {
    for (preset, lift) in
        [("circles", "features"), ("moons", "surface"), ("interval", "surface"), ("xor", "kernel")]
    {
        let mut lab =
            lifted(json!({ "preset": { "name": preset }, "lift": lift, "stage": "flat" }));
        let steps = lab.app.stagings();
        assert_eq!(steps.iter().any(|step| step.bump_count().is_some()), lift == "surface");
        let forth = steps[1..].iter().map(|step| (true, step));
        let back = steps.iter().rev().skip(1).map(|step| (false, step));
        for (is_forward, &step) in forth.chain(back) {
            lab.send(Event::Turn { is_forward });
            assert_eq!(lab.scene().staging(), Some(step));
            for text in [scene::whole(lab.scene()), scene::compact(lab.scene())] {
                let again = scene::read(&text).unwrap();
                assert_eq!(again.staging(), Some(step));
                assert_eq!(again.view.camera, lab.scene().view.camera);
            }
        }
    }
}
