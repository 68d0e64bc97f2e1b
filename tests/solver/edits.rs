//! Whatever the history, a fit is the optimum.

use rand::RngExt;
use rand::seq::SliceRandom;
use svm_lab::svm::kernel::KERNELS;
use svm_lab::svm::{Budget, Status};

use crate::oracle::check_optimality;
use crate::random::{Experiment, fresh, seeds};

/// Compares the edited solver with the optimality conditions, and with a cold fit of the rows in
/// another order. Gives the status.
fn check(experiment: &mut Experiment, may_lose_digits: bool) -> Result<Status, String> {
    let status = experiment.svm.fit().status;
    let mut shuffled = experiment.rows.clone();
    shuffled.shuffle(&mut experiment.random);
    let mut cold = fresh(&experiment.params, &shuffled);
    let cold_status = cold.fit().status;
    let is_definite =
        experiment.rows.first().is_none_or(|row| experiment.params.is_definite(row.0.len()));
    // Next to the limit of f64, rounding decides on which side of it a fit falls.
    let is_borderline = may_lose_digits
        && [status, cold_status]
            .iter()
            .any(|status| matches!(status, Status::IllConditioned | Status::InfeasibleNu));
    if status != cold_status && is_definite && !is_borderline {
        return Err(format!("{status:?} after edits, but {cold_status:?} from cold"));
    }
    let Ok(model) = experiment.svm.model() else { return Ok(status) };
    check_optimality(&experiment.params, &experiment.rows, &model)?;
    if !is_definite {
        return Ok(status);
    }
    let Ok(cold) = cold.model() else { return Ok(status) };
    for (warm, cold) in model.machines.iter().zip(&cold.machines) {
        let members = experiment.rows.iter().zip(&warm.values).filter(|(_, value)| value.is_some());
        for ((x, _), _) in members {
            let (a, b) = (warm.function.at(x), cold.function.at(x));
            let allowed =
                1e-5 + warm.resolution + cold.resolution + if may_lose_digits { 1e-3 } else { 0.0 };
            if (a - b).abs() > allowed * b.abs().max(1.0) || (a - b).is_nan() {
                return Err(format!("f({x:?}) = {a} after edits, but {b} from cold"));
            }
        }
    }
    Ok(status)
}

/// Runs chains of edits, and gives the share of the fits that had a model.
fn run_chains(count: u64, is_extreme: bool, most_points: usize, edits: usize) -> f64 {
    let mut fits = 0;
    let mut models = 0;
    let mut faults = Vec::new();
    for seed in seeds(count) {
        let mut experiment = Experiment::new(seed, is_extreme, most_points);
        for step in 0..edits {
            experiment.edit();
            match experiment.random.random_range(0..8) {
                0 => continue,
                1 => drop(experiment.svm.solve(&mut Budget::lasting(&|| false))),
                _ => match check(&mut experiment, is_extreme) {
                    Ok(status) => {
                        fits += 1;
                        models += u32::from(status.has_model());
                    }
                    Err(fault) => {
                        let Experiment { params, rows, .. } = &experiment;
                        let problem = format!(
                            "{:?} {} C={} ν={} {:?}, {}×{}",
                            params.task,
                            params.kernel.name,
                            params.c,
                            params.nu,
                            params.shape,
                            rows.len(),
                            rows[0].0.len()
                        );
                        faults.push(format!("seed {seed}, edit {step}, {problem}: {fault}"));
                        break;
                    }
                },
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} chains failed:\n{}",
        faults.len(),
        faults[..faults.len().min(25)].join("\n")
    );
    f64::from(models) / f64::from(fits)
}

#[test]
fn edits_end_where_a_cold_fit_does() {
    assert!(run_chains(240, false, 50, 40) > 0.7);
}

#[test]
fn larger_problems_do_too() {
    assert!(run_chains(40, false, 300, 8) > 0.7);
}

#[test]
fn extreme_parameters_give_the_optimum_or_a_refusal() {
    assert!(run_chains(160, true, 30, 40) > 0.5);
}

#[test]
fn slicing_a_fit_does_not_change_it() {
    let mut slices = 0;
    for seed in seeds(40) {
        let mut experiment = Experiment::new(seed, false, 400);
        while !experiment.svm.solve(&mut Budget::lasting(&|| false)) {
            slices += 1;
        }
        assert_eq!(
            experiment.svm.fit().machines,
            fresh(&experiment.params, &experiment.rows).fit().machines,
            "seed {seed}"
        );
    }
    assert!(slices > 100, "only {slices} interruptions");
}

#[test]
fn a_restart_forgets_history_and_row_order_even_with_an_indefinite_kernel() {
    let sigmoid = KERNELS.iter().position(|kind| kind.name == "sigmoid").unwrap() as u64;
    let mut compared = 0;
    for seed in seeds(60) {
        let mut experiment = Experiment::new(KERNELS.len() as u64 * seed + sigmoid, false, 60);
        for _ in 0..10 {
            experiment.edit();
            experiment.svm.fit();
        }
        experiment.params.standardize = false;
        experiment.svm.set_params(experiment.params.clone()).unwrap();
        experiment.svm.restart();
        experiment.rows.shuffle(&mut experiment.random);
        let probe = experiment.point();
        let mut cold = fresh(&experiment.params, &experiment.rows);
        let predictions = [&mut experiment.svm, &mut cold]
            .map(|svm| svm.model().map(|model| model.machines[0].function.at(&probe)));
        let is_stationary = cold.fit().status == Status::Stationary;
        match predictions {
            // An edit may have chosen a definite kernel, whose sums follow the order of the rows.
            [Ok(ours), Ok(theirs)] if !is_stationary => {
                assert!((ours - theirs).abs() <= 1e-9 * ours.abs().max(1.0), "seed {seed}")
            }
            [ours, theirs] => assert_eq!(ours, theirs, "seed {seed}"),
        }
        compared += usize::from(is_stationary);
    }
    assert!(compared > 20, "only {compared} indefinite fits");
}
