//! The plot in words: for the line that inspects a place, the notice, and screen readers.

use glam::DVec2;

use super::measure::{self, Measure};
use super::numbers::{beside_one, counted, fixed, percent, short};
use super::{Subject, Viewport};
use crate::scene::{Control, Feature, Point, Scene};
use crate::svm::kernel::LINEAR;
use crate::svm::{Refusal, Standing, Status, Task};

pub fn standing(task: Task, standing: Standing) -> &'static str {
    match (task, standing) {
        (Task::OneClass, Standing::Clear) => "inlier",
        (Task::OneClass, Standing::OnMargin) => "on the boundary",
        (Task::OneClass, _) => "outlier",
        (Task::Svr | Task::NuSvr, Standing::Clear) => "inside the tube",
        (Task::Svr | Task::NuSvr, Standing::OnMargin) => "on the tube’s edge",
        (Task::Svr | Task::NuSvr, _) => "outside the tube",
        (_, Standing::Clear) => "outside the margin",
        (_, Standing::OnMargin) => "on the margin",
        (_, Standing::Violating) => "inside the margin",
        (_, Standing::Misclassified) => "misclassified",
    }
}

fn coordinates(scene: &Scene, at: DVec2, viewport: &Viewport) -> String {
    let step = 2.0 * viewport.per_pixel().abs();
    if scene.axes.is_line {
        return format!("({})", fixed(at.x, step.x));
    }
    format!("({}, {})", fixed(at.x, step.x), fixed(at.y, step.y))
}

/// Facts about a point, the heading first.
pub fn point(subject: &Subject, point: &Point, viewport: &Viewport) -> Vec<String> {
    let task = subject.scene.params.task;
    let label = if task.classifies() { subject.scene.label(point) } else { None };
    let mut facts = vec![format!(
        "{} {}",
        label.map_or("Point".into(), ToString::to_string),
        coordinates(subject.scene, point.at, viewport)
    )];
    let Some(solution) = subject.solution.filter(|solution| solution.model.is_some()) else {
        return facts;
    };
    if point.is_test {
        return facts
            .into_iter()
            .chain(["test point".into()])
            .chain(place(subject, point.at, viewport).into_iter().skip(1))
            .collect();
    }
    match (subject.machine(), solution.row_of(point.id)) {
        (Some(machine), _) => match subject.fit_of(machine, point) {
            Some(fit) => {
                let value = if task.classifies() {
                    format!("y·f = {}", beside_one(fit.target * fit.f, 3))
                } else {
                    format!("f = {}", short(fit.f, 3))
                };
                facts.extend([
                    format!("α = {}", short(fit.alpha, 3)),
                    format!("ξ = {}", short(fit.slack, 3)),
                    value,
                    standing(task, fit.standing).into(),
                ]);
            }
            None => facts.push("takes no part in this machine".into()),
        },
        (None, Some(row)) => {
            facts.extend(solution.predicted_label(row).map(|label| format!("predicted {label}")));
            facts.push(format!(
                "support vector in {}",
                counted(solution.support[row].machines, "machine")
            ));
        }
        (None, None) => facts.push("takes no part in the fit".into()),
    }
    facts
}

/// Facts about a place where there is no point.
pub fn place(subject: &Subject, at: DVec2, viewport: &Viewport) -> Vec<String> {
    let mut facts = vec![coordinates(subject.scene, at, viewport)];
    let Some(model) = subject.solution.and_then(|solution| solution.model.as_ref()) else {
        return facts;
    };
    let x = &at.to_array();
    facts.extend(
        subject.machine().map(|machine| format!("f = {}", short(machine.function.at(x), 3))),
    );
    if model.task.classifies() && subject.machine().is_none() {
        let winners = model.winners(|machine| model.machines[machine].function.at(x));
        let names: Vec<String> =
            winners.classes().map(|class| model.classes[class].to_string()).collect();
        facts.push(if winners.is_tie() {
            format!("tie of {}, which goes to {}", names.join(", "), names[0])
        } else {
            format!("predicted {}", names[0])
        });
    }
    facts
}

/// What a student must know before trusting the picture, or do to get one.
pub fn notice(subject: &Subject) -> Option<String> {
    let solution = subject.solution?;
    let scene = subject.scene;
    let can_edit = !scene.limits.is_locked;
    let Some(failure) = &solution.fit.failure else {
        return if subject.machine().is_some_and(|machine| machine.is_flat) {
            let line = if solution.params.task.regresses() {
                ""
            } else {
                ", so there is no boundary and no margin"
            };
            Some(format!("The optimum is w = 0: f is the same everywhere{line}."))
        } else {
            let warning = "This kernel is not positive semidefinite: the fit is one stationary point, and others may exist.";
            (solution.fit.status == Status::Stationary).then(|| warning.into())
        };
    };
    Some(match (&failure.reason, failure.role) {
        (Refusal::NoPoints, _) if !scene.points.is_empty() => {
            "These points have no classes. Give them some with the Relabel tool, or choose regression."
                .into()
        }
        // A figure's points are still on their way, or its prose says what to do.
        (Refusal::NoPoints, _) if scene.limits.is_bare => return None,
        (Refusal::NoPoints, _) if can_edit => {
            "Click anywhere to add the first point, or choose a data set.".into()
        }
        (Refusal::OneClassOnly, _) if can_edit => {
            let other = scene.classes.iter().find(|class| !solution.fit.classes.contains(class))?;
            format!(
                "A boundary needs two classes. Choose class {other} above, then click to add a point."
            )
        }
        (reason, Some(role)) if solution.fit.classes.len() > 2 => {
            format!("{}. {}", solution.name(role), refusal(reason, scene))
        }
        (reason, _) => refusal(reason, scene),
    })
}

/// A hard margin fails in the first lessons, so its advice holds only what the lab now offers.
fn refusal(reason: &Refusal, scene: &Scene) -> String {
    let Some(cause) = reason.no_hard_margin(scene.model_params().kernel == LINEAR) else {
        return reason.message();
    };
    let advice = match (!scene.limits.is_locked, scene.limits.offers(Control::C)) {
        (true, true) => " Move the marked points, or lower C.",
        (true, false) => " Move the marked points.",
        (false, true) => " Lower C.",
        (false, false) => "",
    };
    cause + advice
}

/// The state of the fit in a sentence, which is what a screen reader hears after a change.
pub fn outcome(subject: &Subject) -> String {
    let mut sentences = Vec::new();
    if let Some(support) = measure::support(subject) {
        sentences
            .push(format!("{} of {} points are support vectors.", support.count, support.among));
    }
    if let Some(accuracy) = measure::number(Measure::Accuracy, subject) {
        sentences.push(format!("Training accuracy {}.", percent(accuracy)));
        if let Some(width) = subject.machine().and_then(|machine| machine.margin_width()) {
            sentences.push(format!("Margin width {}.", short(width, 3)));
        }
    }
    sentences.extend(notice(subject));
    sentences.join(" ")
}

/// The whole scene in a paragraph.
pub fn scene(subject: &Subject) -> String {
    let scene = subject.scene;
    let [x, y] = &scene.axes.names;
    let axes = if scene.axes.is_line { x.clone() } else { format!("{x} and {y}") };
    let mut text = format!("{} plotted by {axes}.", counted(scene.points.len(), "point"));
    let classes = if scene.params.task.classifies() { &scene.classes[..] } else { &[] };
    for (class, label) in classes.iter().enumerate() {
        let places: Vec<DVec2> = scene
            .points
            .iter()
            .filter(|point| point.class == Some(class))
            .map(|point| point.at)
            .collect();
        if !places.is_empty() {
            let mean = places.iter().sum::<DVec2>() / places.len() as f64;
            text += &format!(
                " Class {label} has {}, around ({}, {}).",
                places.len(),
                short(mean.x, 2),
                short(mean.y, 2)
            );
        }
    }
    let model = if scene.has_own_features() {
        let titles: Vec<String> = scene.features().list().iter().map(Feature::title).collect();
        format!("Linear on the features {}.", titles.join(", "))
    } else {
        format!("{} kernel.", scene.params.kernel.title)
    };
    format!("{text} {model} {}", outcome(subject))
}
