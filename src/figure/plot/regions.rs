//! The part of the plane that each class wins, and the parts where classes tie.

use std::rc::Rc;

use crate::figure::field::Field;
use crate::figure::shape::Polyline;
use crate::svm::{Model, Role, Winners};

pub struct Region {
    /// `None` where classes tie.
    pub class: Option<usize>,
    pub rings: Rc<[Polyline]>,
}

fn outright(winners: Winners) -> Option<usize> {
    (!winners.is_tie()).then(|| winners.first())
}

/// The outright winner at each node. In one-vs-one, the winner at one node mostly wins all of its
/// own contests at the next, which settles it without a count.
fn outcomes(model: &Model, fields: &[Field]) -> Vec<Option<usize>> {
    let mut contests = vec![Vec::new(); model.classes.len()];
    for (machine, field) in model.machines.iter().zip(fields) {
        if let Role::Pair { earlier, later } = machine.role {
            contests[earlier].push((&field.values[..], false));
            contests[later].push((&field.values[..], true));
        }
    }
    let mut last: Option<usize> = None;
    let outcome = |node: usize| {
        let own = last.map_or(&[][..], |class| &contests[class]);
        if own.is_empty() || own.iter().any(|(values, is_later)| (values[node] > 0.0) != *is_later)
        {
            last = outright(model.winners(|machine| fields[machine].values[node]));
        }
        last
    };
    (0..fields[0].values.len()).map(outcome).collect()
}

/// `fields` holds every machine's field.
///
/// Outcomes are discrete, so tracing them would give steps. Instead each node beside a border gets
/// its distance from that border, signed by region, and the zero level of that is traced.
pub fn regions(model: &Model, fields: &[Field]) -> Vec<Region> {
    let width = fields[0].width;
    let nodes = fields[0].values.len();
    let outcomes = outcomes(model, fields);
    let mut distances = vec![1.0; nodes];
    for node in 0..nodes {
        let right = ((node + 1) % width != 0).then_some(node + 1);
        for other in right.into_iter().chain((node + width < nodes).then_some(node + width)) {
            if outcomes[node] != outcomes[other] {
                let (share, cosine) = crossing(model, fields, &outcomes, [node, other]);
                distances[node] = f64::min(distances[node], share * cosine);
                distances[other] = f64::min(distances[other], (1.0 - share) * cosine);
            }
        }
    }

    let mut signed = fields[0].clone();
    let present =
        (0..model.classes.len()).map(Some).chain([None]).filter(|class| outcomes.contains(class));
    let region = |class| {
        for (value, (outcome, distance)) in
            signed.values.iter_mut().zip(outcomes.iter().zip(&distances))
        {
            *value = if *outcome == class { distance + 1e-9 } else { -distance - 1e-9 };
        }
        Region { class, rings: signed.rings(0.0).into() }
    };
    present.map(region).collect()
}

/// Where between two neighbouring nodes the outcome changes, and the cosine between that step and
/// the border's normal.
fn crossing(
    model: &Model,
    fields: &[Field],
    outcomes: &[Option<usize>],
    [from, to]: [usize; 2],
) -> (f64, f64) {
    let between = |machine: usize, share: f64| {
        fields[machine].values[from] * (1.0 - share) + fields[machine].values[to] * share
    };
    // The border is the zero of one machine's f or, in one-vs-rest, of the difference of two.
    let (machine, rival) = match (model.machines[0].role, outcomes[from], outcomes[to]) {
        (Role::AgainstRest(_), Some(own), Some(rival)) => (own, Some(rival)),
        _ => {
            let zero = |machine: usize| {
                between(machine, 0.0) / (between(machine, 0.0) - between(machine, 1.0))
            };
            let flipping = (0..fields.len())
                .filter(|&machine| (between(machine, 0.0) > 0.0) != (between(machine, 1.0) > 0.0));
            let decisive = flipping.filter(|&machine| {
                outright(model.winners(|other| between(other, zero(machine) + 1e-9)))
                    != outcomes[from]
            });
            let Some(first) = decisive.min_by(|&a, &b| zero(a).total_cmp(&zero(b))) else {
                return (0.5, 1.0);
            };
            (first, None)
        }
    };
    let value = |node: usize| {
        fields[machine].values[node] - rival.map_or(0.0, |rival| fields[rival].values[node])
    };
    let sideways = if to == from + 1 { fields[0].width } else { 1 };
    let beside = if from + sideways < outcomes.len() { from + sideways } else { from - sideways };
    let along = value(from) - value(to);
    let across = value(from) - value(beside);
    (value(from) / along, along.abs() / along.hypot(across))
}
