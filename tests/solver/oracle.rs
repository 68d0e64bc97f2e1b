//! The definitions from the textbooks, written apart from the library's own.

use std::f64::consts::PI;

use svm_lab::svm::{ClassWeight, Label, Model, Params, Role, Scaling, Task};

pub type Row = (Vec<f64>, Option<Label>);

pub fn kernel(params: &Params, x: &[f64], z: &[f64]) -> f64 {
    let shape = params.shape;
    let pairs = || x.iter().zip(z);
    let dot: f64 = pairs().map(|(a, b)| a * b).sum();
    let distance = pairs().map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
    match params.kernel.name {
        "linear" => dot,
        "poly" => (shape.gamma * dot + shape.coef0).powi(shape.degree as i32),
        "rbf" => (-shape.gamma * distance * distance).exp(),
        "laplace" => (-shape.gamma * distance).exp(),
        "sigmoid" => (shape.gamma * dot + shape.coef0).tanh(),
        "bessel" => bessel(shape.order, shape.gamma * distance),
        "anova" => pairs()
            .map(|(a, b)| (-shape.gamma * (a - b).powi(2)).exp())
            .sum::<f64>()
            .powi(shape.degree as i32),
        "spline" => pairs().map(|(&a, &b)| spline(a, b)).product(),
        name => panic!("the oracle lacks the {name} kernel"),
    }
}

/// Poisson's integral, on which the midpoint rule is exact once it resolves the oscillation.
fn bessel(order: u32, t: f64) -> f64 {
    if t > 300.0 {
        let factorial: f64 = (1..=order).map(f64::from).product();
        return factorial * (2.0 / t).powi(order as i32) * libm::jn(order as i32, t);
    }
    let steps = (0.7 * t) as u32 + 30;
    let angles = (0..steps).map(|step| (PI * (f64::from(step) + 0.5) / f64::from(steps)).sin_cos());
    let terms = angles.map(|(sin, cos)| (sin.powi(2 * order as i32), (t * cos).cos()));
    let (total, weights) = terms.fold((0.0, 0.0), |(total, weights), (weight, value)| {
        (total + weight * value, weights + weight)
    });
    total / weights
}

fn spline(a: f64, b: f64) -> f64 {
    let m = if a * b > 0.0 { a.abs().min(b.abs()) } else { 0.0 };
    1.0 + a * b + a * b * m - (a.abs() + b.abs()) * m * m / 2.0 + m.powi(3) / 3.0
}

/// The points as the kernel sees them, once the model's scaling has been checked.
fn features(params: &Params, rows: &[Row], scaling: &Scaling) -> Vec<Vec<f64>> {
    let count = rows.len() as f64;
    for (axis, origin) in rows[0].0.iter().enumerate() {
        let offsets = || rows.iter().map(|row| row.0[axis] - origin);
        let shift = offsets().sum::<f64>() / count;
        let deviation =
            (offsets().map(|offset| (offset - shift).powi(2)).sum::<f64>() / count).sqrt();
        let standard = (origin + shift, if deviation > 0.0 { deviation } else { 1.0 });
        let (mean, scale) = if params.standardize { standard } else { (0.0, 1.0) };
        assert!((scaling.mean[axis] - mean).abs() <= 1e-12 * (mean.abs() + scale));
        assert!((scaling.scale[axis] / scale - 1.0).abs() <= 1e-12);
    }
    let feature = |(axis, value): (usize, &f64)| (value - scaling.mean[axis]) / scaling.scale[axis];
    rows.iter().map(|row| row.0.iter().enumerate().map(feature).collect()).collect()
}

fn class_weight(params: &Params, rows: &[Row], model: &Model, label: &Label) -> f64 {
    let count = rows.iter().filter(|row| row.1.as_ref() == Some(label)).count();
    match &params.class_weight {
        ClassWeight::Balanced => rows.len() as f64 / (model.classes.len() * count) as f64,
        ClassWeight::Given(weights) => weights.get(&label.to_string()).copied().unwrap_or(1.0),
    }
}

/// Checks feasibility and the Karush–Kuhn–Tucker conditions of every machine.
pub fn check_optimality(params: &Params, rows: &[Row], model: &Model) -> Result<(), String> {
    let points = features(params, rows, &model.scaling);
    for (index, machine) in model.machines.iter().enumerate() {
        let coef = &machine.coefficients.coef;
        let intercept = machine.coefficients.intercept;
        let target = |label: &Option<Label>| match machine.role {
            Role::Whole if params.task == Task::OneClass => Some(1.0),
            Role::Whole => label.as_ref()?.number(),
            role => {
                role.sign(&model.classes.iter().position(|class| Some(class) == label.as_ref())?)
            }
        };
        let members = rows.iter().filter(|row| target(&row.1).is_some()).count() as f64;
        let total: f64 = coef.iter().map(|coef| coef.abs()).sum();
        let ensure = |holds: bool, what: &dyn Fn() -> String| {
            if holds { Ok(()) } else { Err(format!("machine {index}: {}", what())) }
        };

        let wanted_sum = if params.task == Task::OneClass { params.nu * members } else { 0.0 };
        let sum: f64 = coef.iter().sum();
        let unit = if params.task.regresses() { params.c } else { 0.0 };
        ensure((sum - wanted_sum).abs() <= 1e-10 * total + 1e-13 * unit, &|| {
            format!("Σ coef = {sum}, of {total}")
        })?;
        if params.task == Task::NuSvr {
            let used = total / (params.c * params.nu * members);
            let is_tight = machine.epsilon > 1e-6 + machine.resolution;
            ensure(used <= 1.0 + 1e-9 && (used >= 1.0 - 1e-9 || !is_tight), &|| {
                format!("Σα is {used} of Cνn")
            })?;
        }

        let support: Vec<usize> = (0..rows.len()).filter(|&row| coef[row] != 0.0).collect();
        let norm = |row: usize| kernel(params, &points[row], &points[row]).abs().sqrt().max(1.0);
        let longest = support.iter().map(|&row| norm(row)).fold(0.0, f64::max);
        let weight: f64 = support.iter().map(|&row| coef[row].abs() * norm(row)).sum();
        // In ν-SVR a point's α and α* can cancel, so the sizes of the coefficients understate them.
        let (longest, weight) = match params.task {
            Task::NuSvr => {
                let longest = (0..rows.len()).map(norm).fold(0.0, f64::max);
                (longest, params.c * params.nu * members * longest)
            }
            _ => (longest, weight),
        };
        for (row, (_, label)) in rows.iter().enumerate() {
            let Some(y) = target(label) else {
                ensure(coef[row] == 0.0, &|| {
                    format!("row {row} takes no part but has a coefficient")
                })?;
                continue;
            };
            let f = intercept
                + support
                    .iter()
                    .map(|&j| coef[j] * kernel(params, &points[j], &points[row]))
                    .sum::<f64>();
            let allowed =
                1e-6 + 100.0 * f64::EPSILON * (weight * longest.max(norm(row)) + intercept.abs());
            let limit = match (params.task, label) {
                (Task::Svc, Some(label)) => params.c * class_weight(params, rows, model, label),
                (Task::NuSvc, _) => total / (params.nu * members),
                (Task::OneClass, _) => 1.0,
                _ => params.c,
            };
            // Each condition is an α, and how far the point is on the safe side of its margin.
            let conditions = match params.task {
                Task::Svc | Task::NuSvc => vec![(y * coef[row], y * f - 1.0)],
                Task::OneClass => vec![(coef[row], f)],
                Task::Svr | Task::NuSvr => [1.0, -1.0]
                    .map(|side| ((side * coef[row]).max(0.0), machine.epsilon - side * (y - f)))
                    .to_vec(),
            };
            for (alpha, clearance) in conditions {
                let is_feasible = (0.0..=limit * (1.0 + 1e-9)).contains(&alpha);
                let holds = (alpha == 0.0 || clearance <= allowed)
                    && (alpha >= limit * (1.0 - 1e-9) || clearance >= -allowed);
                ensure(is_feasible && holds, &|| {
                    format!(
                        "row {row}: α = {alpha} of {limit}, clearance {clearance}, allowed {allowed}"
                    )
                })?;
            }
            let own = machine.function.at(&rows[row].0);
            ensure((own - f).abs() <= allowed + machine.resolution, &|| {
                format!("row {row}: f = {own}, but the coefficients give {f}")
            })?;
        }
    }
    Ok(())
}
