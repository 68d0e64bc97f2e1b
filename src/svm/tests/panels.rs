//! The numbers behind the panels, against scikit-learn's and NumPy's.
//! `python reference.py > reference.json` makes the answers again.

use serde_json::Value;
use svm_lab_solver::kernel::KERNELS;
use svm_lab_solver::metrics::{Confusion, Roc, regression_score};
use svm_lab_solver::projection::components;
use svm_lab_solver::{
    Budget, ClassWeight, CrossValidation, Example, Params, Similarity, Svm, Task, Walk,
};

fn reference(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("reference.json")).unwrap()[name].take()
}

fn cases(name: &str) -> Vec<Value> {
    let cases = reference(name).as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

/// Every number in nested lists, with NaN for a null.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Null => vec![f64::NAN],
        _ => vec![value.as_f64().unwrap()],
    }
}

fn indices(value: &Value) -> Vec<usize> {
    numbers(value).into_iter().map(|number| number as usize).collect()
}

#[track_caller]
fn assert_near(found: &[f64], wanted: &[f64], tolerance: f64, what: impl std::fmt::Display) {
    assert_eq!(found.len(), wanted.len(), "{what}");
    for (index, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        let is_near = (found - wanted).abs() <= tolerance * wanted.abs().max(1.0);
        let are_absent = found.is_nan() && wanted.is_nan();
        assert!(is_near || are_absent, "{what}: item {index} is {found}, not {wanted}");
    }
}

fn params(given: &Value) -> Params {
    let mut params = Params::default();
    for (name, value) in given.as_object().unwrap() {
        let number = || value.as_f64().unwrap();
        match name.as_str() {
            "task" => params.task = *Task::ALL.iter().find(|task| value == task.name()).unwrap(),
            "kernel" => params.kernel = KERNELS.iter().find(|kind| value == kind.name).unwrap(),
            "C" => params.c = number(),
            "gamma" => params.shape.gamma = number(),
            "degree" => params.shape.degree = number() as _,
            "epsilon" => params.epsilon = number(),
            "nu" => params.nu = number(),
            "classWeight" => params.class_weight = ClassWeight::Balanced,
            "standardize" => params.standardize = value == true,
            _ => panic!("unknown parameter {name}"),
        }
    }
    params
}

fn examples(name: &str) -> Vec<Example> {
    let data = &reference("data")[name];
    let rows = data["X"].as_array().unwrap().iter().map(numbers);
    rows.zip(numbers(&data["y"])).map(|(x, y)| (x, Some(y.into()))).collect()
}

fn problem(case: &Value) -> (Params, Vec<Example>) {
    (params(&case["params"]), examples(case["data"].as_str().unwrap()))
}

fn trained(params: &Params, examples: &[Example]) -> Svm {
    let mut svm = Svm::new(params.clone()).unwrap();
    svm.set_data(examples.iter().cloned()).unwrap();
    svm
}

fn similarity(params: &Params, examples: &[Example]) -> Similarity {
    Similarity::new(params, &examples.iter().map(|(x, _)| &x[..]).collect::<Vec<_>>())
}

#[test]
fn confusion_and_its_scores_match() {
    let or_nan = |scores: [Option<f64>; 3]| scores.map(|score| score.unwrap_or(f64::NAN));
    for case in cases("confusion") {
        let classes = case["counts"].as_array().unwrap().len();
        let pairs = indices(&case["truth"]).into_iter().zip(indices(&case["predicted"]));
        let confusion = Confusion::new(classes, pairs);
        assert_eq!(confusion.0.concat(), indices(&case["counts"]));
        assert_near(
            &[confusion.accuracy().unwrap()],
            &numbers(&case["accuracy"]),
            1e-9,
            "accuracy",
        );
        let each: Vec<f64> =
            (0..classes).flat_map(|class| or_nan(confusion.scores(class))).collect();
        assert_near(&each, &numbers(&case["scores"]), 1e-9, "scores");
        assert_near(&or_nan(confusion.macro_scores()), &numbers(&case["macro"]), 1e-9, "means");
    }
    let empty = Confusion::new(2, std::iter::empty());
    assert_eq!((empty.accuracy(), empty.macro_scores()), (None, [None; 3]));
}

#[test]
fn roc_matches_with_few_ties_many_and_nothing_else() {
    for case in cases("roc") {
        let sides = indices(&case["positive"]).into_iter().map(|side| side == 1);
        let scored: Vec<(f64, bool)> = numbers(&case["f"]).into_iter().zip(sides).collect();
        let roc = Roc::new(scored.clone()).unwrap();
        let rates: Vec<f64> = roc.corners.iter().flat_map(|corner| corner.1).collect();
        assert_near(&rates, &numbers(&case["rates"]), 1e-9, "rates");
        assert_near(&[roc.area()], &numbers(&case["area"]), 1e-9, "area");
        for (threshold, rates) in roc.corners {
            let rate = |side: bool| {
                let own = || scored.iter().filter(|example| example.1 == side);
                own().filter(|example| example.0 > threshold).count() as f64 / own().count() as f64
            };
            assert_eq!([false, true].map(rate), rates, "above {threshold}");
        }
    }
    assert_eq!(Roc::new(vec![(1.0, true), (2.0, true)]), None);
    assert_eq!(Roc::new(Vec::new()), None);
}

#[test]
fn regression_scores_match() {
    for case in cases("regression") {
        let pairs: Vec<_> =
            numbers(&case["targets"]).into_iter().zip(numbers(&case["predicted"])).collect();
        let score = regression_score(&pairs);
        assert_near(&[score.rmse], &numbers(&case["rmse"]), 1e-9, "RMSE");
        assert_near(&[score.r_squared.unwrap()], &numbers(&case["r2"]), 1e-9, "R²");
    }
    assert_eq!(regression_score(&[(0.1, 0.0), (0.1, 1.0), (0.1, 2.0)]).r_squared, None);
}

#[test]
fn cross_validation_matches_whether_or_not_it_is_interrupted() {
    let mut interruptions = 0;
    for case in cases("validation") {
        for has_time in [true, false] {
            let (params, examples) = problem(&case);
            let folds = indices(&reference("folds"));
            let cs = numbers(&case["C"]);
            let gammas = numbers(&case["gamma"]);
            let mut job = CrossValidation::new(&params, examples, folds, cs, gammas).unwrap();
            while !job.run(&mut Budget::lasting(&|| has_time)) {
                interruptions += 1;
            }
            let cells = job.rows.iter().flatten().map(|cell| cell.unwrap());
            let found: Vec<f64> = cells.flat_map(|cell| [cell.training, cell.validation]).collect();
            // LIBSVM keeps its kernel in f32, which shows in an RMSE but not in a count.
            let tolerance = if params.task.regresses() { 2e-4 } else { 1e-9 };
            assert_near(&found, &numbers(&case["errors"]), tolerance, &case["params"]);
            assert_eq!(job.progress(), 1.0);
        }
    }
    assert!(interruptions > 0);
}

#[test]
fn projection_matches_up_to_rotation_and_sign() {
    // Those two are all that inner products leave open.
    let products = |places: &[f64]| -> Vec<f64> {
        let with_each = |a: &[f64]| -> Vec<f64> {
            places.chunks(2).map(|b| a[0] * b[0] + a[1] * b[1]).collect()
        };
        places.chunks(2).flat_map(with_each).collect()
    };
    for case in cases("projection") {
        let (params, examples) = problem(&case);
        let machine = &trained(&params, &examples).model().unwrap().machines[0];
        let landmarks: Vec<usize> =
            (0..examples.len()).step_by(indices(&case["every"])[0]).collect();
        let axes = components(&similarity(&params, &examples), &landmarks, machine).unwrap();
        let place = |(x, _): &Example| {
            axes.each_ref().map(|axis| axis.partial.at(x) - axis.along_f * machine.function.at(x))
        };
        let found: Vec<f64> = examples.iter().flat_map(place).collect();
        assert_near(&products(&found), &products(&numbers(&case["places"])), 1e-4, &case["params"]);
    }
}

#[test]
fn a_linear_kernel_in_the_plane_leaves_room_for_one_component() {
    let params = params(&serde_json::json!({ "kernel": "linear" }));
    let examples = examples("three");
    let machine = &trained(&params, &examples).model().unwrap().machines[0];
    let rows: Vec<usize> =
        (0..examples.len()).filter(|&row| machine.values[row].is_some()).collect();
    let axes = components(&similarity(&params, &examples), &rows, machine).unwrap();
    let place = |x: &[f64]| {
        axes.each_ref().map(|axis| axis.partial.at(x) - axis.along_f * machine.function.at(x))
    };
    let w = machine.function.slope().unwrap();
    let origin = place(&[0.0, 0.0]);
    assert_near(&place(&w), &origin, 1e-8, "along w");
    let across = place(&[-w[1], w[0]]);
    assert_near(
        &[(across[0] - origin[0]).abs(), across[1]],
        &[w[0].hypot(w[1]), 0.0],
        1e-8,
        "across",
    );
}

#[test]
fn primal_equals_dual_in_every_task() {
    let cases = cases("objectives");
    assert!(Task::ALL.iter().all(|task| cases.iter().any(|case| problem(case).0.task == *task)));
    for case in cases {
        let (params, examples) = problem(&case);
        let model = trained(&params, &examples).model().unwrap();
        let found = model.machines[0].objectives(params.task, params.nu).unwrap();
        assert_near(&[found.primal], &[found.dual], 1e-7, &case["params"]);
        assert_near(&[found.dual], &numbers(&case["dual"]), 1e-5, &case["params"]);
    }
}

#[test]
fn smo_climbs_to_the_solvers_own_function() {
    for &kernel in KERNELS.iter() {
        for (data, standardize, weight) in [("ring", false, 1.0), ("stretched", true, 3.0)] {
            let class_weight = ClassWeight::Given([("1".into(), weight)].into());
            let params = Params { kernel, c: 0.5, standardize, class_weight, ..Params::default() };
            if params.is_definite(2) {
                check_walk(&params, &examples(data), weight);
            }
        }
    }
}

/// `weight` is that of class 1.
fn check_walk(params: &Params, examples: &[Example], weight: f64) {
    let what = format!("{} with weight {weight}", params.kernel.name);
    let target =
        |(_, y): &Example| if *y == Some(1.0.into()) { (1.0, weight) } else { (-1.0, 1.0) };
    let targets: Vec<(f64, f64)> = examples.iter().map(target).collect();
    let mut walk = Walk::new(similarity(params, examples), &targets, params.c);
    walk.run(&mut Budget::unlimited());
    assert!(walk.has_converged, "{what}");
    assert_eq!((walk.steps[0].dual, walk.alphas(0)), (0.0, vec![0.0; examples.len()]), "{what}");
    for (index, pair) in walk.steps.windows(2).enumerate() {
        assert!(pair[1].dual >= pair[0].dual - 1e-9, "{what}: the dual falls after step {index}");
        assert!(pair[1].primal >= pair[1].dual - 1e-9, "{what}: they cross after step {index}");
    }

    let last = walk.steps.len() - 1;
    for step in [1, last / 2, last] {
        let alphas = walk.alphas(step);
        let f = walk.function(step);
        let state = walk.steps[step];
        let mut balance = 0.0;
        let mut penalty = 0.0;
        for ((alpha, (y, limit)), (x, _)) in alphas.iter().zip(&walk.points).zip(examples) {
            assert!((0.0..=*limit).contains(alpha), "{what}: α = {alpha} at step {step}");
            balance += alpha * y;
            penalty += limit * (1.0 - y * f.at(x)).max(0.0);
        }
        let primal = state.squared_norm / 2.0 + penalty;
        assert_near(&[balance, state.primal], &[0.0, primal], 1e-8, &what);
    }

    let machine = &trained(params, examples).model().unwrap().machines[0];
    let f = walk.function(last);
    let (found, wanted): (Vec<f64>, Vec<f64>) =
        examples.iter().map(|(x, _)| (f.at(x), machine.function.at(x))).unzip();
    assert_near(&found, &wanted, 1e-4, &what);
    let best = machine.objectives(Task::Svc, params.nu).unwrap().dual;
    assert_near(&[walk.steps[last].primal, walk.steps[last].dual], &[best; 2], 1e-5, &what);
}
