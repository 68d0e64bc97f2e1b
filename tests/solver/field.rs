//! The sampled field against f itself.

use rand::RngExt;
use svm_lab::svm::{Budget, Grid, Params, Sampler, extent};

use crate::random::{Experiment, fresh, seeds};

#[test]
fn fields_are_within_their_stated_error() {
    let mut checked = 0;
    for seed in seeds(400) {
        let mut experiment = Experiment::new(seed, seed % 3 == 0, 60);
        let Ok(model) = experiment.svm.model() else { continue };
        if experiment.rows[0].0.len() != 2 {
            continue;
        }
        let margin = experiment.random.random_range(0.0..1.0);
        let [x, y] = [0, 1].map(|axis| {
            let [low, high] = extent(experiment.rows.iter().map(|row| row.0[axis]));
            [low - margin * (high - low), high + margin * (high - low)]
        });
        let [width, height] = [0; 2].map(|_| experiment.random.random_range(1..150));
        let grid = Grid { x, y, width, height };
        let function = &model.machines[0].function;
        let field = function.field(&grid).unwrap();
        assert_eq!(field.len(), width * height);
        let along = |[low, high]: [f64; 2], node: usize, count: usize| {
            low + (high - low) * node as f64 / (count - 1).max(1) as f64
        };
        for node in (0..field.len()).step_by(7) {
            let exact =
                function.at(&[along(x, node % width, width), along(y, node / width, height)]);
            assert!(
                (field[node] - exact).abs()
                    <= 2e-3 * exact.abs().max(1.0) + model.machines[0].resolution,
                "seed {seed}: {} for {exact}",
                field[node]
            );
        }

        let mut sampler = Sampler::new(function, &grid);
        let sliced =
            std::iter::repeat_with(|| sampler.run(function, &mut Budget::lasting(&|| false)))
                .flatten()
                .next();
        assert_eq!(sliced, Some(field), "seed {seed}");
        checked += 1;
    }
    assert!(checked > 100, "only {checked} fields");
}

#[test]
fn the_sign_between_two_narrow_bumps_is_right() {
    let mut params = Params::default();
    params.shape.gamma = 8.0;
    let rows = [(vec![-1.0, 0.0], Some("a".into())), (vec![1.0, 0.0], Some("b".into()))];
    let model = fresh(&params, &rows).model().unwrap();
    let grid = Grid { x: [-1.0, 1.0], y: [-1.0, 1.0], width: 200, height: 200 };
    let field = model.machines[0].function.field(&grid).unwrap();
    assert!(field.iter().enumerate().all(|(node, value)| (*value > 0.0) == (node % 200 >= 100)));
}
