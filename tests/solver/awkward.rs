//! Hard inputs whose answers are known by hand or by another method.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use svm_lab::svm::kernel::{KERNELS, LINEAR};
use svm_lab::svm::{Budget, Label, Multiclass, Params, Refusal, Status, Task};

use crate::oracle::{Row, check_optimality};
use crate::random::{fresh, seeds};

fn rows(points: &[[f64; 3]]) -> Vec<Row> {
    points.iter().map(|&[x, y, label]| (vec![x, y], Some(label.into()))).collect()
}

fn hard_margin(kernel: &str) -> Params {
    let kernel = KERNELS.iter().find(|kind| kind.name == kernel).unwrap();
    Params { kernel, c: f64::INFINITY, ..Params::default() }
}

/// Two finite sets in the plane can be separated exactly when they can along the line through
/// some two of their points, or along its normal.
fn is_separable(points: &[[f64; 3]]) -> bool {
    let separates = |[dx, dy]: [f64; 2]| {
        let along = |label| {
            points
                .iter()
                .filter(move |point| point[2] == label)
                .map(move |point| dx * point[0] + dy * point[1])
        };
        along(0.0).fold(f64::MIN, f64::max) < along(1.0).fold(f64::MAX, f64::min)
    };
    let differences =
        points.iter().flat_map(|a| points.iter().map(move |b| [a[0] - b[0], a[1] - b[1]]));
    differences.flat_map(|[dx, dy]| [[dx, dy], [-dy, dx]]).any(separates)
}

#[test]
fn a_linear_hard_margin_exists_exactly_when_the_hulls_are_apart_whatever_the_units() {
    let mut separable = 0;
    let mut inseparable = 0;
    for seed in seeds(600) {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut point = |index: u32| {
            [random.random_range(0..6) + 3 * (index % 2), random.random_range(0..6), index % 2]
                .map(f64::from)
        };
        let points: Vec<[f64; 3]> = (0..3 + seed as u32 % 9).map(&mut point).collect();
        let (unit, origin) = [(1.0, 0.0), (1e4, 0.0), (1.0, 2e4), (1e-4, 0.0)][seed as usize % 4];
        let moved: Vec<[f64; 3]> =
            points.iter().map(|&[x, y, label]| [x + origin, y * unit + origin, label]).collect();
        let fit = fresh(&hard_margin("linear"), &rows(&moved)).fit();
        let wanted = if is_separable(&points) { Status::Optimal } else { Status::NotSeparable };
        assert_eq!(fit.status, wanted, "seed {seed}: {moved:?}");
        if let Some(failure) = fit.failure {
            let culprits: Vec<[f64; 3]> = failure.culprits.iter().map(|&row| points[row]).collect();
            assert!(!is_separable(&culprits), "seed {seed}: {culprits:?} are not to blame");
        }
        if wanted == Status::Optimal {
            separable += 1;
        } else {
            inseparable += 1;
        }
    }
    assert!(separable > 100 && inseparable > 100, "{separable} separable, {inseparable} not");
}

#[test]
fn a_hard_margin_recovers_when_a_point_is_dragged_back() {
    let points = rows(&[
        [0.0, 0.0, 0.0],
        [0.0, 2.0, 0.0],
        [-1.0, 1.0, 0.0],
        [2.0, 1.0, 1.0],
        [4.0, 4.0, 1.0],
    ]);
    let mut svm = fresh(&hard_margin("linear"), &points);
    for x in [2.0, 0.5, 0.0, -0.5, 0.01, -0.01, 1.0] {
        svm.move_point(3, &[x, 1.0]).unwrap();
        assert_eq!(
            svm.fit().status,
            if x > 0.0 { Status::Optimal } else { Status::NotSeparable },
            "x = {x}"
        );
    }
    assert!((svm.model().unwrap().machines[0].norm.unwrap() - 2.0).abs() < 1e-9);
}

#[test]
fn each_kernel_gives_the_right_reason_for_having_no_hard_margin() {
    let xor = rows(&[[1.0, 1.0, 0.0], [-1.0, -1.0, 0.0], [1.0, -1.0, 1.0], [-1.0, 1.0, 1.0]]);
    let twins = rows(&[[1.0, 1.0, 0.0], [3.0, 0.0, 0.0], [1.0, 1.0, 1.0], [-2.0, 0.5, 1.0]]);
    let near_twins = rows(&[[1.0, 1.0, 0.0], [1.0, 1.0 + 1e-9, 1.0], [3.0, 0.0, 0.0]]);
    for kind in KERNELS.iter().filter(|kind| kind.name != "sigmoid") {
        let failure = fresh(&hard_margin(kind.name), &twins).fit().failure.unwrap();
        assert_eq!(
            (failure.reason, failure.culprits),
            (Refusal::OppositeDuplicates, vec![0, 2]),
            "{}",
            kind.name
        );
    }
    assert_eq!(fresh(&hard_margin("sigmoid"), &xor).fit().status, Status::Unbounded);
    assert_eq!(fresh(&hard_margin("rbf"), &near_twins).fit().status, Status::IllConditioned);
    let mut additive = hard_margin("anova");
    assert_eq!(fresh(&additive, &xor).fit().status, Status::Optimal);
    additive.shape.degree = 1;
    assert_eq!(fresh(&additive, &xor).fit().status, Status::NotSeparable);
}

#[test]
fn a_cubic_cannot_separate_heavily_mixed_classes() {
    for seed in seeds(40) {
        let mut random = Pcg32::seed_from_u64(seed);
        let points: Vec<[f64; 3]> = (0..120)
            .map(|index| {
                [
                    random.random_range(-3.0..3.0),
                    random.random_range(-3.0..3.0),
                    f64::from(index % 2),
                ]
            })
            .collect();
        assert_eq!(
            fresh(&hard_margin("poly"), &rows(&points)).fit().status,
            Status::NotSeparable,
            "seed {seed}"
        );
    }
}

#[test]
fn w_can_be_zero() {
    let xor = rows(&[[0.1, 0.1, 0.0], [0.7, 0.7, 0.0], [0.1, 0.7, 1.0], [0.7, 0.1, 1.0]]);
    for c in [1e-3, 1.0, 1e6] {
        let model =
            fresh(&Params { kernel: LINEAR, c, ..Params::default() }, &xor).model().unwrap();
        assert!(
            model.machines[0].is_flat && model.machines[0].function.at(&[5.0, -3.0]) == 0.0,
            "C = {c}"
        );
    }
    let faint = fresh(&Params { kernel: LINEAR, c: 1e-12, ..Params::default() }, &xor[1..])
        .model()
        .unwrap();
    assert!(!faint.machines[0].is_flat);
}

#[test]
fn nu_must_fit_the_smaller_class_and_leave_a_margin() {
    let points = rows(&[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0], [3.0, 3.0, 1.0]]);
    let nu = |nu| Params { task: Task::NuSvc, kernel: LINEAR, nu, ..Params::default() };
    assert_eq!(fresh(&nu(0.5), &points).fit().status, Status::Optimal);
    assert_eq!(
        fresh(&nu(0.51), &points).fit().failure.unwrap().reason,
        Refusal::NuTooLarge { limit: 0.5 }
    );
    let nested = rows(&[[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [1.0, 0.0, 1.0], [9.0, 0.0, 1.0]]);
    assert_eq!(fresh(&nu(0.1), &nested).fit().failure.unwrap().reason, Refusal::NuTooSmall);
}

#[test]
fn overflow_is_refused_and_then_forgotten() {
    let points = rows(&[
        [0.0, 0.0, 0.0],
        [1.0, 2.0, 0.0],
        [3.0, 1.0, 1.0],
        [4.0, 3.0, 1.0],
        [2.0, 2.0, 1.0],
    ]);
    for (kernel, task) in
        KERNELS.into_iter().flat_map(|kernel| Task::ALL.map(|task| (kernel, task)))
    {
        let params = Params { kernel, task, ..Params::default() };
        let mut svm = fresh(&params, &points);
        let before = svm.fit().status;
        for far in [1e9, 1e150, -1e308] {
            svm.move_point(2, &[far, far]).unwrap();
            let fit = svm.fit();
            let numbers = fit
                .machines
                .iter()
                .flat_map(|machine| machine.coef.iter().chain([&machine.intercept]));
            assert!(
                numbers.clone().all(|number| number.is_finite()),
                "{} {task:?} at {far}",
                kernel.name
            );
        }
        svm.move_point(2, &points[2].0).unwrap();
        assert_eq!(svm.fit().status, before, "{} {task:?}", kernel.name);
        if let Ok(model) = svm.model() {
            check_optimality(&params, &points, &model).unwrap();
        }
    }
}

#[test]
fn an_edit_refits_only_the_machines_that_it_touches() {
    let mut random = Pcg32::seed_from_u64(1);
    let points: Vec<[f64; 3]> =
        (0..900).map(|index| [random.random(), random.random(), f64::from(index % 3)]).collect();
    let mut svm = fresh(&Params::default(), &rows(&points));
    let before = svm.fit();
    svm.move_point(0, &[0.5, 0.5]).unwrap();
    let mut spent = Budget::lasting(&|| false);
    spent.spend(usize::MAX);
    assert!(!svm.solve(&mut spent));
    assert!((svm.progress() - 1.0 / 3.0).abs() < 1e-9, "{}", svm.progress());
    let after = svm.fit();
    assert_ne!(before.machines[0], after.machines[0]);
    assert_eq!(before.machines[2], after.machines[2]);
}

#[test]
fn a_tie_goes_to_the_first_class_and_one_vs_rest_to_the_largest_f() {
    let points = rows(&[[0.0, 0.0, 2.0], [4.0, 0.0, 1.0], [2.0, 4.0, 0.0]]);
    let model = fresh(&Params { kernel: LINEAR, ..Params::default() }, &points).model().unwrap();
    // The machines are (0,1), (0,2) and (1,2): 1 beats 0, 0 beats 2 and 2 beats 1.
    let circular = model.winners(|machine| [1.0, -1.0, 1.0][machine]);
    assert!(circular.is_tie() && circular.first() == 0);
    let params = Params { kernel: LINEAR, multiclass: Multiclass::OneVsRest, ..Params::default() };
    let model = fresh(&params, &points).model().unwrap();
    assert_eq!(model.winners(|machine| [-3.0, -0.5, -2.0][machine]).first(), 1);
    assert_eq!(model.predict(&[-1.0, -1.0]), Ok(Label::from(2.0)));
}
