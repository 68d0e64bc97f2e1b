//! The numbers that exercises ask for.

use super::numbers::short;
use super::readouts::{Readout, margin_width, weights};
use super::{Solution, Subject};
use crate::svm::kernel::LINEAR;
use crate::svm::{ClassWeight, Task};

pub fn summary(subject: &Subject) -> Vec<Readout> {
    let (Some(solution), Some(machine)) = (subject.solution, subject.lead()) else {
        return Vec::new();
    };
    let (params, number) = (&solution.params, |value: f64| short(value, 5));
    let plane = weights(machine).filter(|_| params.kernel == LINEAR);
    let intercept = machine.coefficients.intercept;
    let b = plane.as_ref().map_or(
        if intercept.abs() <= 1e-4 * machine.resolution { 0.0 } else { intercept },
        |(_, b)| *b,
    );
    let mut list = vec![match plane {
        Some((w, _)) => Readout {
            is_long: true,
            ..Readout::new(
                "w",
                format!("({})", w.into_iter().map(number).collect::<Vec<_>>().join(", ")),
            )
        },
        None => Readout::new("‖w‖", machine.norm.map_or("none".into(), number)),
    }];
    list.push(Readout::new("b", number(b)));
    if params.task.classifies() {
        list.push(Readout::new(
            if params.standardize { "Margin width, standardised" } else { "Margin width" },
            machine.margin_width().map_or(margin_width(machine), number),
        ));
    }
    list.push(Readout::new(
        "Slack used, Σξ",
        number(machine.points(params.task).map(|fit| fit.slack).sum()),
    ));
    if let Some(objectives) = machine.objectives(params.task, params.nu) {
        let gap = (objectives.primal - objectives.dual).abs();
        let shown_gap =
            if gap <= 1e-7 * objectives.primal.abs().max(machine.norm.unwrap_or(0.0).powi(2)) {
                0.0
            } else {
                gap
            };
        let [primal, dual] = [objectives.primal, objectives.dual].map(number);
        list.extend([
            Readout::new("Primal", primal),
            Readout::new("Dual", dual),
            Readout::new("Gap", short(shown_gap, 2)),
        ]);
    }
    list
}

/// What became of f when everything but the support vectors was removed.
pub fn after_pruning(before: &Solution, after: &Solution) -> String {
    let removed =
        super::numbers::counted(before.rows.len().saturating_sub(after.rows.len()), "point");
    let pairs = || before.machines().iter().zip(after.machines());
    // A spread of the old points stands for all of them.
    let places = || before.rows.iter().step_by(before.rows.len() / 60 + 1);
    let is_unmoved = before.machines().len() == after.machines().len()
        && pairs().all(|(old, new)| {
            places().all(|row| {
                (old.function.at(row.x()) - new.function.at(row.x())).abs()
                    <= 1e-5 + 10.0 * old.resolution
            })
        });
    let params = &before.params;
    let reason = if is_unmoved {
        return format!(
            "Removed {removed} with α = 0, and nothing moved: f is built from the support vectors alone."
        );
    } else if after.model.is_none() {
        "too few points remain for a model"
    } else if params.standardize {
        "standardising takes the mean and spread of every point, support vector or not"
    } else if params.task.uses_nu() {
        "ν is a share of all the points, so their number matters"
    } else if params.task == Task::Svc && params.class_weight == ClassWeight::Balanced {
        "balanced weights count every point of each class"
    } else if before.machines().iter().any(|machine| !machine.has_free_vector) {
        "no α lay strictly between its bounds, so b was the midpoint of an interval that the other points helped to limit"
    } else {
        "this kernel is not positive semidefinite, and the solver has stopped at another stationary point"
    };
    format!("Removed {removed} with α = 0, and f did move: {reason}.")
}
