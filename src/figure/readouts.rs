//! The numbers under the plot.

use super::numbers::{percent, short};
use super::{Solution, Subject};
use crate::svm::kernel::LINEAR;
use crate::svm::{Standing, Task, Trained, metrics};

#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub label: String,
    pub value: String,
    /// Whether the value needs more room than its label takes.
    pub is_long: bool,
}

impl Readout {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), is_long: false }
    }
}

/// What stands in for a number while there is no model.
const NONE: &str = "–";

/// `clock_tick` is the shortest time, in milliseconds, that the clock can tell.
pub fn readouts(subject: &Subject, clock_tick: f64) -> Vec<Readout> {
    let params = subject.solution.map_or(&subject.scene.params, |solution| &solution.params);
    let solved = subject.solution.filter(|solution| solution.model.is_some());
    let one = subject.machine();
    let mut list = Vec::new();
    let mut add = |label: &str, value: Option<String>| {
        list.push(Readout::new(label, value.unwrap_or_else(|| NONE.into())))
    };

    add("Support vectors", solved.map(|solution| support(solution, one)));
    if params.task.regresses() {
        let score = one.map(|machine| {
            metrics::regression_score(
                &machine.points(params.task).map(|fit| (fit.target, fit.f)).collect::<Vec<_>>(),
            )
        });
        add("Training R²", score.and_then(|score| score.r_squared).map(|value| short(value, 3)));
        add("Training RMSE", score.map(|score| short(score.rmse, 3)));
        if params.task == Task::NuSvr {
            add(
                "ε found",
                one.map(|machine| {
                    short(
                        if machine.epsilon <= machine.resolution { 0.0 } else { machine.epsilon },
                        3,
                    )
                }),
            );
        }
    } else if params.task.classifies() {
        if one.is_some() || solved.is_none() {
            let space = match (params.kernel == LINEAR, params.standardize) {
                (true, false) => "",
                (true, true) => ", standardised",
                (false, _) => " in feature space",
            };
            add(&format!("Margin width 2/‖w‖{space}"), one.map(margin_width));
        }
        add(
            if one.is_some() && solved.is_some_and(|solution| solution.machines().len() > 1) {
                "Training accuracy, all classes"
            } else {
                "Training accuracy"
            },
            solved.map(|solution| percent(accuracy(solution))),
        );
    }
    if params.task.uses_nu() && (one.is_some() || solved.is_none()) {
        let violators = match params.task {
            Task::NuSvc => "Margin errors",
            Task::OneClass => "Outliers",
            _ => "Outside the tube",
        };
        add(
            &format!("{violators} ≤ ν ≤ support vectors"),
            one.map(|machine| nu_bounds(machine, params.task, params.nu)),
        );
    }
    if params.kernel == LINEAR && (one.is_some() || solved.is_none()) {
        list.push(Readout {
            is_long: true,
            ..Readout::new(
                "f(x) = w·x + b",
                one.and_then(|machine| plane(machine, &subject.scene.axes.names))
                    .unwrap_or_else(|| NONE.into()),
            )
        });
    }
    let time = |solution: &Solution| match solution.milliseconds {
        time if time < clock_tick / 2.0 => format!("< {} ms", short(clock_tick, 1)),
        time => format!("{} ms", short(time, if time < 1.0 { 1 } else { 2 })),
    };
    list.push(Readout::new(
        if solved.is_some_and(|solution| solution.is_first) { "First fit" } else { "Refit time" },
        solved.map_or(NONE.into(), time),
    ));
    list
}

pub fn accuracy(solution: &Solution) -> f64 {
    let right = (0..solution.rows.len()).filter(|&row| !solution.is_misclassified(row)).count();
    right as f64 / solution.rows.len() as f64
}

/// "12 of 80": in one machine, or with none in any of them.
pub fn support(solution: &Solution, machine: Option<&Trained>) -> String {
    let (count, of) = match machine {
        Some(machine) => machine
            .points(solution.params.task)
            .fold((0, 0), |(count, of), fit| (count + usize::from(fit.alpha > 0.0), of + 1)),
        None => (
            (0..solution.rows.len()).filter(|&row| solution.supported_machines(row) > 0).count(),
            solution.rows.len(),
        ),
    };
    format!("{count} of {of}")
}

pub fn margin_width(machine: &Trained) -> String {
    let absent = if machine.norm.is_some() { "none, as w = 0" } else { "none for this kernel" };
    machine.margin_width().map_or(absent.into(), |width| short(width, 3))
}

fn nu_bounds(machine: &Trained, task: Task, nu: f64) -> String {
    let share = |is_counted: fn(&crate::svm::PointFit) -> bool| {
        machine.points(task).filter(is_counted).count() as f64 / machine.points(task).count() as f64
    };
    let (violators, support) =
        (share(|fit| fit.standing > Standing::OnMargin), share(|fit| fit.alpha > 0.0));
    // When the tube has shrunk to nothing, ν no longer binds, and promises no support vectors.
    let sign = if support + 1e-9 >= nu { "≤" } else { "(ε = 0) >" };
    format!("{} ≤ {} {sign} {}", percent(violators), percent(nu), percent(support))
}

/// w and b in the data's units, with rounding error shown as the zero that it is.
pub fn weights(machine: &Trained) -> Option<(Vec<f64>, f64)> {
    let mut w = machine.function.slope()?;
    let b = machine.function.at(&vec![0.0; w.len()]);
    let scaled: Vec<f64> =
        w.iter().zip(machine.function.units()).map(|(w, unit)| (w * unit).abs()).collect();
    let largest = scaled.iter().copied().fold(0.0, f64::max);
    w.iter_mut()
        .zip(scaled)
        .filter(|(_, size)| *size <= 1e-11 * largest)
        .for_each(|(w, _)| *w = 0.0);
    Some((w, if b.abs() <= 1e-4 * machine.resolution { 0.0 } else { b }))
}

/// `axes` lend their names if those are as short as a symbol.
fn plane(machine: &Trained, axes: &[String; 2]) -> Option<String> {
    let (w, b) = weights(machine)?;
    let symbols = if axes.iter().all(|name| name.chars().count() <= 2) {
        [&*axes[0], &axes[1]]
    } else if w.len() == 1 {
        ["x"; 2]
    } else {
        ["x₁", "x₂"]
    };
    let names: Vec<String> = symbols[..w.len()]
        .iter()
        .map(|symbol| format!(" {symbol}"))
        .chain([String::new()])
        .collect();
    let term = |(index, (value, name)): (usize, (&f64, String))| match index {
        0 => format!("{}{name}", short(*value, 3)),
        _ => format!(" {} {}{name}", if *value < 0.0 { '−' } else { '+' }, short(value.abs(), 3)),
    };
    Some(w.iter().chain([&b]).zip(names).enumerate().map(term).collect())
}
