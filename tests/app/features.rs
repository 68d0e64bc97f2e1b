//! Own features as the model, and points with one feature.

use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use svm_lab::app::{Change, Event, Format, Key, Pane};
use svm_lab::scene::features::Monomials;
use svm_lab::scene::{Edit, Lift, Look, PanelName};

use crate::driver::Lab;

fn with_features(preset: &str, features: Json) -> Lab {
    Lab::new(json!({ "preset": { "name": preset }, "lift": "features", "features": features }))
}

/// f at places all over the plot.
fn values(lab: &Lab) -> Vec<f64> {
    let function = &lab.app.subject().machine().unwrap().function;
    places().map(|at| function.at(&at.to_array()[..function.dimensions()])).collect()
}

fn places() -> impl Iterator<Item = DVec2> {
    (0..60).map(|index| 4.0 * (f64::from(index) * dvec2(0.754877666, 0.569840291)).fract() - 2.0)
}

fn assert_alike(found: &[f64], wanted: &[f64], context: &str) {
    for (found, wanted) in found.iter().zip(wanted) {
        let tolerance = 1e-5 * wanted.abs().max(1.0);
        assert!((found - wanted).abs() <= tolerance, "{context}: {found} is not {wanted}");
    }
}

#[test]
fn own_features_are_the_model_with_the_panel_closed_and_the_kernel_comes_back() {
    let mut lab = Lab::new(
        json!({ "preset": { "name": "circles" }, "params": { "kernel": "linear" }, "panels": [] }),
    );
    let params = lab.scene().params.clone();
    let by_kernel = lab.number("accuracy").unwrap();
    assert!(by_kernel < 0.8);
    assert_eq!(lab.number("featureAccuracy"), None);

    lab.send(Event::look(Look::Lift(Lift::Features)));
    assert_eq!([lab.number("accuracy"), lab.number("featureAccuracy")], [Some(1.0); 2]);
    assert!(lab.app.text(Format::Python).unwrap().unwrap().contains("def features(points):"));

    lab.send(Event::look(Look::Lift(Lift::Surface)));
    assert_eq!(lab.scene().params, params);
    assert_eq!(lab.number("accuracy"), Some(by_kernel));
}

#[test]
fn undoing_a_line_of_your_own_brings_the_features_back() {
    let mut lab = with_features("circles", json!(["x", "y", "radius"]));
    lab.send(Event::OwnLine(true));
    assert!(!lab.scene().has_own_features());
    lab.undo();
    assert!(lab.scene().has_own_features());
}

#[test]
fn weighted_monomials_give_the_f_of_the_polynomial_kernel() {
    for (preset, dimensions) in [("moons", 2), ("interval", 1)] {
        for (degree, standardize) in (2..=5).flat_map(|degree| [(degree, false), (degree, true)]) {
            let params = json!({ "kernel": "poly", "degree": degree, "standardize": standardize });
            let mut lab = Lab::new(json!({ "preset": { "name": preset }, "params": params }));
            let by_kernel = values(&lab);
            let monomials = Monomials { degree, is_weighted: true };
            let features = monomials.features(dimensions);
            assert_eq!(Monomials::among(&features, dimensions), Some(monomials));
            lab.edit(Edit::Features(features));
            lab.send(Event::look(Look::Lift(Lift::Features)));
            assert!(lab.app.solution().unwrap().params.features.is_some());
            assert_alike(&values(&lab), &by_kernel, &format!("{preset}, degree {degree}"));
        }
    }
}

/// Version 0.1.0 fitted a linear SVM to these three numbers, with `sum` weighted as here.
#[test]
fn a_released_weighted_sum_gives_the_linear_svm_on_its_values() {
    for weights in [[0.5, -1.0, 2.0, 0.0, 3.0], [-1e-7, -0.0, 1.0 / 3.0, 5e-324, -2.5]] {
        let mut lab = Lab::new(json!({
            "preset": { "name": "ellipse" },
            "lift": "features",
            "features": ["xx+yy", "radius", "sum"],
            "featureWeights": weights,
        }));
        let lifted = |DVec2 { x, y }: DVec2| {
            let terms = [x, y, x * x, y * y, x * y].into_iter().zip(weights);
            vec![x * x + y * y, x.hypot(y), terms.map(|(term, weight)| term * weight).sum()]
        };
        let scene = lab.scene().clone();
        let kernel = svm_lab::svm::kernel::LINEAR;
        let mut svm =
            svm_lab::svm::Svm::new(svm_lab::svm::Params { kernel, ..scene.params.clone() })
                .unwrap();
        let rows =
            || scene.points.iter().map(|point| (lifted(point.at), scene.label(point).cloned()));
        svm.set_data(rows()).unwrap();
        let model = svm.model().unwrap();
        let wanted: Vec<f64> =
            places().map(|at| model.machines[0].function.at(&lifted(at))).collect();
        assert_alike(&values(&lab), &wanted, "sum");
        let right = rows().filter(|(x, label)| model.predict(x).ok() == *label).count();
        assert_eq!(lab.number("featureAccuracy"), Some(right as f64 / scene.points.len() as f64));
    }
}

#[test]
fn a_bad_formula_is_refused_with_its_place_and_changes_nothing() {
    let long = "x1+".repeat(70) + "x1";
    let many = ["x1"; 20].join(",");
    for (text, wanted) in [
        ("x1 + * x2", "Feature 2: “*” is out of place at character 6"),
        ("sin(x1", "Feature 2: a closing bracket is missing"),
        ("x1²", "at character 3 of “x1²”: write a power as ^2"),
        ("x3", "Feature 2: “x3” has no meaning"),
        ("alert(x1)", "Feature 2: there is no function “alert”"),
        ("1 + 2", "Feature 2: 1 + 2 is the same at every point"),
        ("", "Feature 2: something is missing"),
        (&long, "Feature 2: a formula may have at most 200 characters, and this has 212"),
        (&many, "from 1 to 20 features, and this would make 21"),
    ] {
        let mut lab = with_features("xor", json!(["x", "y", "xy"]));
        let before = lab.scene().clone();
        let change = Change::Attribute("features".into(), Some(format!("x1,{text}")));
        let error = lab.app.try_update(Event::Change(change)).unwrap_err();
        assert!(error.0.contains(wanted), "{error}");
        assert_eq!(lab.scene(), &before);
    }
}

fn four_points() -> Lab {
    let points = json!([[1, 1, "A"], [2, 0, "A"], [3, 2, "B"], [4, -1, "B"]]);
    Lab::new(json!({ "points": points, "lift": "features", "features": ["log(x1)"] }))
}

#[test]
fn a_formula_with_no_value_at_a_point_names_that_point_and_changes_nothing() {
    for (text, place) in [("1/x2", "(2, 0)"), ("sqrt(x2)", "(4, -1)"), ("exp(x1^4)", "(4, -1)")] {
        let mut lab = four_points();
        let before = lab.scene().clone();
        lab.edit(Edit::Features(before.features.with_texts(&["x1", text]).unwrap()));
        let wanted = format!("Feature 2: {text} is undefined or too large at the point {place}");
        assert!(lab.message().contains(&wanted), "{}", lab.message());
        assert_eq!(lab.scene(), &before);
    }
}

#[test]
fn a_point_moved_to_where_a_feature_has_no_value_suspends_the_model() {
    let mut lab = four_points();
    let before = values(&lab);
    lab.edit(Edit::Move(0, dvec2(-1.0, 1.0)));
    assert_eq!(lab.number("featureAccuracy"), None);
    lab.set_attribute("panels", "gram");
    let gram = Pane::Chart(PanelName::Gram, 0);
    lab.app.resize(gram, dvec2(300.0, 300.0));
    lab.send(Event::Key(gram, Key::named("ArrowUp", false).unwrap()));
    assert_eq!(lab.number("gramCell"), None);
    lab.undo();
    let defined = |all: Vec<f64>| -> Vec<f64> {
        all.into_iter().zip(places()).filter(|(_, at)| at.x > 0.0).map(|(f, _)| f).collect()
    };
    assert_alike(&defined(values(&lab)), &defined(before), "after Undo");
}

#[test]
fn a_square_parts_the_points_on_a_line() {
    assert!(with_features("interval", json!(["x1"])).number("accuracy").unwrap() < 0.8);
    let mut lab = with_features("interval", json!(["x1", "x1^2"]));
    assert_eq!(lab.number("accuracy"), Some(1.0));
    lab.edit(Edit::Features(lab.scene().features.with_texts(&["x2"]).unwrap()));
    assert!(lab.message().contains("no x2"), "{}", lab.message());
}

#[test]
fn a_table_with_one_feature_opens_on_a_line_and_so_does_its_export() {
    let mut lab = Lab::preset("xor");
    let places = |lab: &Lab| lab.scene().points.iter().map(|point| point.at).collect::<Vec<_>>();
    lab.open("dose,kind\n-3.5,p\n-2,p\n0,q\n0.5,q\n2,p\n4,p\n");
    assert!(lab.scene().axes.is_line);
    let wanted = [-3.5, -2.0, 0.0, 0.5, 2.0, 4.0].map(|x| dvec2(x, 0.0));
    assert_eq!(places(&lab), wanted);

    let csv = lab.app.text(Format::Csv).unwrap().unwrap();
    lab.choose("xor");
    lab.open(&csv);
    assert_eq!(places(&lab), wanted, "{csv}");
    assert!(lab.scene().axes.is_line);
}
