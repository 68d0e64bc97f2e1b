//! The numbers under the plot.

use super::measure::{self, Measure, Support};
use super::numbers::{denoised, percent, short};
use super::{Solution, Subject};
use crate::scene::Layer;
use crate::svm::kernel::LINEAR;
use crate::svm::{Params, Standing, Task, Trained};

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

    /// A dash stands in for a value that is not there.
    pub fn or_dash(label: impl Into<String>, value: Option<String>) -> Self {
        Self::new(label, value.unwrap_or_else(|| "–".into()))
    }

    pub fn long(self) -> Self {
        Self { is_long: true, ..self }
    }
}

/// `clock_tick` is the shortest time, in milliseconds, that the clock can tell.
pub fn readouts(subject: &Subject, clock_tick: f64) -> Vec<Readout> {
    let params = &subject
        .solution
        .map_or_else(|| subject.scene.model_params(), |solution| solution.params.clone());
    let one = subject.machine();
    let shows_several = one.is_none() && subject.solved().is_some();
    let number = |name| measure::number(name, subject).map(|value| short(value, 3));

    let draws = |layer| subject.scene.draws(layer);
    let mut list = Vec::new();
    if draws(Layer::SupportCount) {
        list.push(Readout::or_dash("Support vectors", measure::support(subject).map(support)));
    }
    if draws(Layer::MarginWidth) && params.task.classifies() && !shows_several {
        list.push(Readout::or_dash(margin_label(params), one.map(|one| margin_width(one, 3))));
    }
    if draws(Layer::MarginWidth) && params.task == Task::NuSvr {
        list.push(Readout::or_dash("ε found", one.map(epsilon)));
    }
    if draws(Layer::Score) && params.task.classifies() {
        list.push(accuracy(subject));
    }
    if draws(Layer::Score) && params.task.regresses() {
        list.push(Readout::or_dash("Training R²", number(Measure::RSquared)));
        list.push(Readout::or_dash("Training RMSE", number(Measure::Rmse)));
    }
    if draws(Layer::NuBounds) && params.task.uses_nu() && !shows_several {
        list.push(nu_bounds(subject, params));
    }
    if draws(Layer::Function) && params.kernel == LINEAR && !shows_several {
        let plane = one.and_then(|machine| plane(machine, &subject.scene.axes.names));
        list.push(Readout::or_dash("f(x) = w·x + b", plane).long());
    }
    if draws(Layer::Function)
        && let Some(text) = one.and_then(|machine| own_plane(machine, subject))
    {
        list.push(Readout::new("f(x)", text).long());
    }
    if draws(Layer::Time) {
        list.push(time(subject.solved(), clock_tick));
    }
    list
}

fn support(Support { count, with_alpha, among }: Support) -> String {
    if with_alpha < count {
        format!("{count} of {among} (α uses {with_alpha})")
    } else {
        format!("{count} of {among}")
    }
}

fn epsilon(machine: &Trained) -> String {
    short(if machine.epsilon <= machine.resolution { 0.0 } else { machine.epsilon }, 3)
}

fn margin_label(params: &Params) -> &'static str {
    if params.kernel != LINEAR {
        "Margin width 2/‖w‖ in feature space"
    } else if params.standardize {
        "Margin width 2/‖w‖, standardised"
    } else {
        "Margin width 2/‖w‖"
    }
}

pub fn margin_width(machine: &Trained, digits: usize) -> String {
    let absent = if machine.norm.is_some() { "none, as w = 0" } else { "none for this kernel" };
    machine.margin_width().map_or(absent.into(), |width| short(width, digits))
}

fn accuracy(subject: &Subject) -> Readout {
    let has_several = subject.solution.is_some_and(|solution| solution.machines().len() > 1);
    let label = if has_several && subject.machine().is_some() {
        "Training accuracy, all classes"
    } else {
        "Training accuracy"
    };
    Readout::or_dash(label, measure::number(Measure::Accuracy, subject).map(percent))
}

fn nu_bounds(subject: &Subject, params: &Params) -> Readout {
    let violators = match params.task {
        Task::NuSvc => "Margin errors",
        Task::OneClass => "Outliers",
        _ => "Outside the tube",
    };
    let bounds = |(machine, Support { count, among, .. }): (&Trained, Support)| {
        let beyond = machine.points(params.task).filter(|fit| fit.standing > Standing::OnMargin);
        let [low, high] = [beyond.count(), count].map(|count| count as f64 / among as f64);
        // When the tube has shrunk to nothing, ν no longer binds, and promises no support vectors.
        let sign = if high + 1e-9 >= params.nu { "≤" } else { "(ε = 0) >" };
        format!("{} ≤ {} {sign} {}", percent(low), percent(params.nu), percent(high))
    };
    let value = subject.machine().zip(measure::support(subject)).map(bounds);
    Readout::or_dash(format!("{violators} ≤ ν ≤ support vectors"), value)
}

/// `axes` lend their names if those are as short as a symbol.
fn plane(machine: &Trained, axes: &[String; 2]) -> Option<String> {
    let w = measure::weights(machine)?;
    let symbols = if axes.iter().all(|name| name.chars().count() <= 2) {
        [&*axes[0], &axes[1]]
    } else if w.len() == 1 {
        ["x"; 2]
    } else {
        ["x₁", "x₂"]
    };
    let mut text = format!("{} {}", short(w[0], 3), symbols[0]);
    if let Some(&second) = w.get(1) {
        text += &format!("{} {}", added(second), symbols[1]);
    }
    Some(text + &added(measure::intercept(machine)))
}

fn added(value: f64) -> String {
    format!(" {} {}", if value < 0.0 { '−' } else { '+' }, short(value.abs(), 3))
}

/// f in the user's own features, if they are few enough for one line.
fn own_plane(machine: &Trained, subject: &Subject) -> Option<String> {
    let (w, b) = machine.function.own_plane()?;
    let features = subject.scene.features();
    let largest = w.iter().fold(b.abs(), |largest, w| w.abs().max(largest));
    let mut text = short(denoised(b, largest), 3);
    for (&w, feature) in w.iter().zip(features.list()) {
        let title = feature.title();
        let factor = if title.contains(' ') { format!("({title})") } else { title };
        text += &format!("{} {factor}", added(denoised(w, largest)));
    }
    (text.chars().count() <= 64).then_some(text)
}

fn time(solved: Option<&Solution>, clock_tick: f64) -> Readout {
    let words = |solution: &Solution| match solution.milliseconds {
        time if time < clock_tick / 2.0 => format!("< {} ms", short(clock_tick, 1)),
        time => format!("{} ms", short(time, if time < 1.0 { 1 } else { 2 })),
    };
    let is_first = solved.is_some_and(|solution| solution.is_first);
    Readout::or_dash(if is_first { "First fit" } else { "Refit time" }, solved.map(words))
}
