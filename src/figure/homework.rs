//! The numbers that exercises ask for.

use super::measure::{self, Measure};
use super::numbers::{counted, short};
use super::readouts::{Readout, margin_width};
use super::{Solution, Subject};
use crate::svm::kernel::LINEAR;
use crate::svm::{ClassWeight, Task};

const DIGITS: usize = 5;

pub fn summary(subject: &Subject) -> Vec<Readout> {
    let (Some(solution), Some(machine)) = (subject.solution, subject.lead()) else {
        return Vec::new();
    };
    let params = &solution.params;
    let value = |name| measure::number(name, subject);
    let readout = |label: &str, name| {
        Readout::new(label, value(name).map_or("none".into(), |value| short(value, DIGITS)))
    };

    let own_weights = machine.function.own_plane().map(|(w, _)| w.to_vec());
    let mut list = vec![match measure::weights(machine).or(own_weights) {
        Some(w) if params.kernel == LINEAR || params.features.is_some() => {
            let w: Vec<String> = w.into_iter().map(|w| short(w, DIGITS)).collect();
            Readout::new("w", format!("({})", w.join(", "))).long()
        }
        _ => readout("‖w‖", Measure::NormW),
    }];
    list.push(readout("b", Measure::B));
    if params.task.classifies() {
        let label = if params.standardize { "Margin width, standardised" } else { "Margin width" };
        list.push(Readout::new(label, margin_width(machine, DIGITS)));
    }
    list.push(readout("Slack used, Σξ", Measure::TotalSlack));
    if let (Some(primal), Some(dual)) = (value(Measure::Primal), value(Measure::Dual)) {
        let gap = (primal - dual).abs();
        let noise = 1e-7 * primal.abs().max(machine.norm.unwrap_or(0.0).powi(2));
        list.push(readout("Primal", Measure::Primal));
        list.push(readout("Dual", Measure::Dual));
        list.push(Readout::new("Gap", short(if gap <= noise { 0.0 } else { gap }, 2)));
    }
    list
}

/// What became of f when everything but the support vectors was removed.
pub fn after_pruning(before: &Solution, after: &Solution) -> String {
    let removed = counted(before.rows.len().saturating_sub(after.rows.len()), "point");
    let params = &before.params;
    let reason = if after.movement_from(before) == Some(0.0) {
        return format!(
            "Removed {removed}, and nothing moved: f is built from the support vectors alone."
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
    format!("Removed {removed}, and f did move: {reason}.")
}
