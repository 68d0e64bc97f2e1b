//! Which points are support vectors, against the textbook and against f itself.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value as Json, json};
use svm_lab::app::Event;
use svm_lab::figure::plot::glyph_of;
use svm_lab::scene::{Edit, Point};

use crate::driver::Lab;

/// Exercise 9.3 of *An Introduction to Statistical Learning*.
const EXERCISE: [(i32, i32, &str); 7] = [
    (3, 4, "red"),
    (2, 2, "red"),
    (4, 4, "red"),
    (1, 4, "red"),
    (2, 1, "blue"),
    (4, 3, "blue"),
    (4, 1, "blue"),
];
const ON_THE_MARGIN: [[f64; 2]; 4] = [[2.0, 1.0], [2.0, 2.0], [4.0, 3.0], [4.0, 4.0]];

fn hard_margin(points: Json) -> Lab {
    Lab::new(
        json!({ "points": points, "params": { "kernel": "linear", "C": "inf" }, "panels": [] }),
    )
}

fn is_ringed(lab: &Lab, point: &Point) -> bool {
    let subject = lab.app.subject();
    glyph_of(&subject, subject.machine(), point).ring.is_some()
}

fn ringed(lab: &Lab) -> Vec<[f64; 2]> {
    let points = lab.scene().points.iter().filter(|point| is_ringed(lab, point));
    let mut places: Vec<_> = points.map(|point| point.at.to_array()).collect();
    places.sort_by(|a, b| a.partial_cmp(b).unwrap());
    places
}

/// Every order of the items.
fn orders<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let Some((&first, rest)) = items.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for order in orders(rest) {
        all.extend((0..=order.len()).map(|at| [&order[..at], &[first], &order[at..]].concat()));
    }
    all
}

#[test]
fn the_exercise_has_four_of_seven_in_every_order() {
    let orders = orders(&EXERCISE);
    assert_eq!(orders.len(), 5040);
    for order in orders {
        let lab = hard_margin(json!(order));
        assert_eq!(ringed(&lab), ON_THE_MARGIN, "{order:?}");
    }
}

#[test]
fn the_exercise_has_four_of_seven_when_typed_a_point_at_a_time() {
    let mut random = Pcg32::seed_from_u64(1);
    for _ in 0..40 {
        let mut order = EXERCISE;
        order.shuffle(&mut random);
        let mut lab = hard_margin(json!([]));
        for (x, y, label) in order {
            lab.edit(Edit::Append(vec![(glam::dvec2(x.into(), y.into()), Some(label.into()))]));
        }
        assert_eq!(ringed(&lab), ON_THE_MARGIN, "{order:?}");
        assert_eq!(lab.number("supportVectors"), Some(4.0));
    }
}

#[test]
fn the_readout_says_when_alpha_uses_fewer() {
    // The two points that face each other hold the street alone, so α is unique.
    let mut lab = hard_margin(json!([[0, 0, "A"], [0, 1, "A"], [2, 0, "B"], [5, 0, "B"]]));
    assert_eq!(
        [lab.number("supportVectors"), lab.number("positiveAlphas")],
        [Some(3.0), Some(2.0)]
    );
    assert_eq!(lab.app.readouts(1.0)[0].value, "3 of 4 (α uses 2)");

    let lab = hard_margin(json!([[0, 0, "A"], [2, 0, "B"], [5, 0, "B"]]));
    assert_eq!(lab.app.readouts(1.0)[0].value, "2 of 3");
}

#[test]
fn with_no_w_the_count_goes_by_alpha() {
    // The one B lies amid the As, so f = −1 everywhere, and every A has y·f = 1.
    let mut points = vec![json!([0, 0, "B"])];
    for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1), (2, 2), (-2, -2), (2, -2), (-2, 2)] {
        points.push(json!([x, y, "A"]));
    }
    let mut lab = Lab::new(json!({ "points": points, "params": { "kernel": "linear" } }));
    assert_eq!(lab.number("normW"), Some(0.0));
    for point in lab.scene().points.clone().iter() {
        let alpha = lab.number(&format!("alpha:{}", point.id)).unwrap();
        assert_eq!(is_ringed(&lab, point), alpha > 0.0, "{point:?}");
    }
    assert_eq!(lab.number("supportVectors"), lab.number("positiveAlphas"));
}

#[test]
fn keeping_only_the_support_vectors_keeps_the_exercises_four() {
    let mut lab = hard_margin(json!(EXERCISE));
    lab.send(Event::Prune);
    assert_eq!(lab.scene().points.len(), 4);
    assert_eq!(ringed(&lab), ON_THE_MARGIN);
    // The margins are x₂ = x₁ and x₂ = x₁ − 1, and red sorts last.
    for (name, wanted) in [("w1", -2.0), ("w2", 2.0), ("b", 1.0)] {
        assert!((lab.number(name).unwrap() - wanted).abs() < 1e-6, "{name}");
    }
    assert!(lab.message().contains("nothing moved"), "{}", lab.message());
}

/// Points on a coarse grid, so that many lie exactly on a margin.
fn on_a_grid(task: &str, random: &mut Pcg32) -> Lab {
    let point = |_| {
        let [x, y] = [(); 2].map(|()| random.random_range(-4..=4));
        let is_first = x + y + random.random_range(-2..=2) < 0;
        json!([
            x,
            if task.ends_with("svr") { x + y / 3 } else { y },
            if is_first { "A" } else { "B" }
        ])
    };
    let points: Vec<_> = (0..24).map(point).collect();
    let kernel = if task == "one-class" || random.random() { "rbf" } else { "linear" };
    let params = json!({ "task": task, "kernel": kernel, "C": 5, "gamma": 0.1, "epsilon": 0.5 });
    Lab::new(json!({ "points": points, "params": params, "panels": [] }))
}

/// f at a place, from the model's function and not from the solver's own record.
fn f(lab: &Lab, point: &Point) -> f64 {
    let features = if lab.scene().params.task.regresses() { 1 } else { 2 };
    lab.app.subject().machine().unwrap().function.at(&point.at.to_array()[..features])
}

#[test]
fn in_every_task_a_support_vector_is_a_point_that_is_not_clear_of_its_margin() {
    for task in ["svc", "nu-svc", "svr", "nu-svr", "one-class"] {
        let mut judged = 0;
        for seed in 0..40 {
            let mut lab = on_a_grid(task, &mut Pcg32::seed_from_u64(seed));
            let Some(machine) = lab.app.subject().machine() else { continue };
            if machine.is_flat {
                continue;
            }
            for point in lab.scene().points.iter() {
                let f = f(&lab, point);
                let clearance = match task {
                    "one-class" => f,
                    "svr" | "nu-svr" => machine.epsilon - (point.at.y - f).abs(),
                    _ if point.class == Some(0) => -f - 1.0,
                    _ => f - 1.0,
                };
                // Between these, it is a matter of the solver's tolerance.
                if !(1e-8..1e-4).contains(&clearance) {
                    assert_eq!(is_ringed(&lab, point), clearance < 1e-8, "{task}, seed {seed}");
                }
            }
            let count = ringed(&lab).len() as f64;
            assert_eq!(lab.number("supportVectors"), Some(count));
            assert!(lab.number("positiveAlphas").unwrap() <= count);
            judged += 1;
        }
        assert!(judged >= 20, "{task} had a model {judged} times");
    }
}

#[test]
fn keeping_only_the_support_vectors_keeps_f() {
    for task in ["svc", "svr"] {
        let mut judged = 0;
        for seed in 0..40 {
            let mut lab = on_a_grid(task, &mut Pcg32::seed_from_u64(seed));
            // With no free support vector, the other points help to fix b.
            if !lab.app.subject().machine().is_some_and(|machine| machine.has_free_vector) {
                continue;
            }
            let points = lab.scene().points.clone();
            let before: Vec<_> = points.iter().map(|point| f(&lab, point)).collect();
            let support = ringed(&lab);
            lab.send(Event::Prune);
            assert_eq!(lab.scene().points.len(), support.len());
            assert_eq!(ringed(&lab), support, "{task}, seed {seed}");
            for (point, before) in points.iter().zip(before) {
                assert!((f(&lab, point) - before).abs() < 1e-5, "{task}, seed {seed}");
            }
            judged += 1;
        }
        assert!(judged >= 20, "{task} had a free support vector {judged} times");
    }
}
