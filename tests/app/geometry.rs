//! The fan, the student's own line and the probe, against plane geometry.

use glam::{DVec2, dvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value as Json, json};
use svm_lab::app::{Event, Pane};
use svm_lab::figure::chart::text_width;
use svm_lab::figure::plot::probe;
use svm_lab::figure::shape::{Anchor, Polyline, Shape};
use svm_lab::scene::Look;

use crate::driver::Lab;

fn assert_near(found: Option<f64>, wanted: f64) {
    let is_near = |found: f64| (found - wanted).abs() <= 1e-6 * wanted.abs().max(1.0);
    assert!(found.is_some_and(is_near), "{found:?} is not {wanted}");
}

fn place(random: &mut Pcg32) -> DVec2 {
    dvec2(random.random_range(-3.0..3.0), random.random_range(-3.0..3.0))
}

/// Two classes on either side of some line, with a gap between them.
fn separable(random: &mut Pcg32) -> Vec<Json> {
    let normal = DVec2::from_angle(random.random_range(0.0..6.3));
    let gap = random.random_range(0.01..1.0);
    let count = random.random_range(2..30);
    let point = |index| {
        let (sign, label) = if index % 2 == 0 { (-1.0, "A") } else { (1.0, "B") };
        let offset = place(random);
        let at = offset.x * normal.perp() + sign * (gap + offset.y.abs()) * normal;
        json!([at.x, at.y, label])
    };
    (0..count).map(point).collect()
}

fn linear(points: Json, more: Json) -> Lab {
    let mut scene = more;
    scene["points"] = points;
    scene["params"] = json!({ "kernel": "linear", "C": "inf" });
    scene["panels"] = json!([]);
    Lab::new(scene)
}

fn lines(lab: &Lab) -> Vec<Polyline> {
    let of_shape =
        |shape| if let Shape::Lines { lines, .. } = shape { lines.to_vec() } else { vec![] };
    lab.app.figure(Pane::Plot).shapes.into_iter().flat_map(of_shape).collect()
}

#[test]
fn every_line_of_the_fan_separates() {
    for seed in 0..200 {
        let points = separable(&mut Pcg32::seed_from_u64(seed));
        let axes = json!({ "sameScale": seed % 2 == 0 });
        let lab = linear(json!(points), json!({ "show": ["fan"], "axes": axes }));
        let fan = lines(&lab);
        assert!(fan.len() >= 20, "seed {seed} has {} lines", fan.len());
        for line in fan {
            let is_left = |at| (line[1] - line[0]).perp_dot(lab.pixel(at) - line[0]) > 0.0;
            let points = &lab.scene().points;
            for point in points.iter() {
                let is_with_first = is_left(point.at) == is_left(points[0].at);
                assert_eq!(is_with_first, point.class == points[0].class, "seed {seed}");
            }
        }
    }
}

#[test]
fn there_is_no_fan_where_no_line_separates() {
    for points in [
        json!([[0, 0, "A"], [1, 1, "A"], [0, 1, "B"], [1, 0, "B"]]),
        json!([[0, 0, "A"], [3, 0, "A"], [0, 3, "A"], [0.5, 0.5, "B"]]),
        json!([[1, 1, "A"], [1, 1, "B"], [2, 3, "B"]]),
        json!([[0, 0, "A"], [1, 1, "A"]]),
    ] {
        let lab = linear(points.clone(), json!({ "show": ["fan"] }));
        assert_eq!(lines(&lab).len(), 0, "{points}");
    }
}

fn type_equation(lab: &mut Lab, terms: [f64; 3]) {
    for (index, value) in terms.into_iter().enumerate() {
        lab.edit(lab.app.line_with_term(index, value).unwrap());
    }
}

#[test]
fn a_line_typed_as_w_and_b_is_that_line() {
    for seed in 0..100 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut lab = linear(json!(separable(&mut random)), json!({}));
        lab.send(Event::OwnLine(true));
        let w = place(&mut random);
        let b = random.random_range(-2.0..2.0);
        type_equation(&mut lab, [w.x, w.y, b]);

        for (found, wanted) in lab.app.line_equation().unwrap().into_iter().zip([w.x, w.y, b]) {
            assert_near(Some(found), wanted);
        }
        for handle in lab.scene().own_line().unwrap().handles {
            assert_near(Some(w.dot(handle) + b), 0.0);
        }
        let points = lab.scene().points.iter();
        let errors = points.filter(|point| (w.dot(point.at) + b > 0.0) != (point.class == Some(1)));
        let errors = errors.count() as f64;
        assert_eq!(lab.number("ownErrors"), Some(errors), "seed {seed}");
        assert_near(lab.number("ownWidth"), 2.0 / w.length());
    }
}

#[test]
fn scaling_w_and_b_moves_the_margins_and_not_the_line() {
    let mut lab = linear(json!([[0, 0, "A"], [6, 8, "B"]]), json!({}));
    lab.send(Event::OwnLine(true));
    type_equation(&mut lab, [0.3, 0.4, -2.0]);
    let before = lab.scene().own_line().unwrap();
    assert_near(lab.number("ownWidth"), 4.0);

    lab.edit(lab.app.line_with_length(5.0).unwrap());
    assert_eq!(lab.app.line_equation(), Some([3.0, 4.0, -20.0]));
    assert_eq!(lab.scene().own_line().unwrap().handles, before.handles);
    assert_near(lab.number("ownWidth"), 0.4);
    // The line is 4 from the nearer point, and the optimum is 5 from both.
    assert_near(lab.number("ownShare"), 0.8);

    lab.undo();
    assert_eq!(lab.scene().own_line(), Some(before));
}

#[test]
fn a_line_needs_a_w() {
    let mut lab = linear(json!([[0, 0, "A"], [6, 8, "B"]]), json!({}));
    assert!(lab.app.line_with_term(0, 1.0).is_err());
    lab.send(Event::OwnLine(true));
    type_equation(&mut lab, [1.0, 0.0, -3.0]);
    assert!(lab.app.line_with_term(0, 0.0).is_err());
    assert!(lab.app.line_with_term(2, f64::INFINITY).is_err());
}

#[test]
fn the_probe_gives_its_distance_from_the_bisector_of_two_points() {
    for seed in 0..100 {
        let mut random = Pcg32::seed_from_u64(seed);
        let [a, b, at] = [(); 3].map(|()| place(&mut random));
        let mut lab = linear(json!([[a.x, a.y, "A"], [b.x, b.y, "B"]]), json!({}));
        assert_eq!(lab.number("distance:probe"), None);
        lab.send(Event::look(Look::Probe(Some(at))));
        let towards_b = (at - a.midpoint(b)).dot((b - a).normalize());
        assert_near(lab.number("distance:probe"), towards_b.abs());
        assert_near(lab.number("f:probe"), 2.0 * towards_b / a.distance(b));
        assert_eq!(lab.number("alpha:probe"), None);
    }
}

#[test]
fn the_probe_names_a_distance_only_from_a_line() {
    let mut lab = linear(json!([[0, 0, "A"], [6, 8, "B"]]), json!({ "probe": [0, 10] }));
    assert_eq!(probe::verdict(&lab.app.subject()), ["predicted B", "f = 0.6", "distance 3"]);
    lab.set_attribute("kernel", "rbf");
    assert!(!probe::verdict(&lab.app.subject()).concat().contains("distance"));
}

fn equation_places(lab: &Lab) -> Vec<DVec2> {
    let place = |shape| if let Shape::Turned { at, .. } = shape { Some(at) } else { None };
    lab.app.figure(Pane::Plot).shapes.into_iter().filter_map(place).collect()
}

#[test]
fn the_equations_leave_an_end_where_a_point_stands() {
    let view = json!({ "show": ["equations"], "window": { "x": [-4, 4], "y": [-4, 4] } });
    let lab = linear(json!([[-1, 0, "A"], [1, 0, "B"]]), view.clone());
    let middle = lab.pixel(DVec2::ZERO).y;
    let places = equation_places(&lab);
    assert!(places.len() == 3 && places.iter().all(|at| at.y < middle));

    let on_label = lab.app.viewport().to_data(places[1]);
    let lab = linear(json!([[-1, 0, "A"], [1, 0, "B"], [on_label.x, on_label.y, "B"]]), view);
    let places = equation_places(&lab);
    assert!(places.len() == 3 && places.iter().all(|at| at.y > middle));
}

#[test]
fn the_width_is_never_cut_off_at_the_side() {
    for seed in 0..200 {
        let points = separable(&mut Pcg32::seed_from_u64(seed));
        let lab = linear(json!(points), json!({ "show": ["width", "offset"] }));
        let area = lab.app.viewport().area;
        for shape in lab.app.figure(Pane::Plot).shapes {
            let Shape::Text { at, text, anchor, size, .. } = shape else { continue };
            let width = text_width(&text, size);
            let left = match anchor {
                Anchor::Start => at.x,
                Anchor::Middle => at.x - width / 2.0,
                Anchor::End => at.x - width,
            };
            assert!(area.min.x <= left && left + width <= area.max.x, "seed {seed}: {text}");
        }
    }
}
