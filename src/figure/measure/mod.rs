//! Every number that readouts, lessons and host pages show, each computed in one place.

mod names;

use std::rc::Rc;

use super::plot::own_line;
use super::{Solution, Subject};
use crate::scene::{Named, Scene};
use crate::svm::{Trained, metrics};
pub use names::{Measure, Of, Reading, Value};

/// How things stood when a lesson's step began.
pub struct Start {
    pub scene: Scene,
    pub solution: Option<Rc<Solution>>,
}

/// `None` where there is no such thing, as with the margin of no model, and for the measures that
/// take a job of their own, which `App::measure` adds.
pub fn measure(reading: &Reading, subject: &Subject, start: Option<&Start>) -> Option<Value> {
    let scene = subject.scene;
    let number = match (reading.measure, &reading.of) {
        (Measure::Moved, _) => subject.solution?.movement_from(start?.solution.as_ref()?)?,
        (_, Of::Name(name)) => {
            let overlays = scene.view.overlays.iter().map(|overlay| overlay.name());
            let mut shown = overlays.chain(scene.view.panels.iter().map(|panel| panel.name()));
            shown.any(|own| own == name).into()
        }
        (measure, Of::Point(id)) => of_point(measure, *id, subject, start)?,
        (measure, Of::Selected) => of_point(measure, subject.selected?, subject, start)?,
        (measure, Of::Nothing) => {
            return word(measure, subject)
                .map(Value::Word)
                .or_else(|| number(measure, subject).map(Value::Number));
        }
    };
    Some(Value::Number(number))
}

fn word(measure: Measure, subject: &Subject) -> Option<&'static str> {
    let scene = subject.scene;
    Some(match measure {
        Measure::Kernel => scene.params.kernel.name,
        Measure::Task => scene.params.task.name(),
        Measure::Multiclass => scene.params.multiclass.name(),
        Measure::Preset => scene.source?.preset.name,
        Measure::Status => subject.solution?.fit.status.name(),
        Measure::Lift => scene.view.lift.name(),
        _ => return None,
    })
}

/// A number of the scene or of its fit as a whole.
pub fn number(measure: Measure, subject: &Subject) -> Option<f64> {
    let scene = subject.scene;
    let params = &scene.params;
    let own = || own_line::judge(scene.own_line()?, scene, subject.solution?);
    Some(match measure {
        Measure::C => params.c,
        Measure::Gamma => params.shape.gamma,
        Measure::Degree => params.shape.degree.into(),
        Measure::Nu => params.nu,
        Measure::Epsilon => params.epsilon,
        Measure::Standardize => params.standardize.into(),
        Measure::Points => scene.training_points().count() as f64,
        Measure::TestPoints => scene.test_points().count() as f64,
        Measure::Selected => subject.selected?.into(),
        Measure::Raise => scene.view.raise,
        Measure::Threshold => scene.data_view.threshold,
        Measure::Machine => scene.machine_index()? as f64,
        Measure::Revealed => scene.own_line()?.is_revealed.into(),
        Measure::OwnErrors => own()?.errors as f64,
        Measure::OwnWidth => own()?.width?,
        Measure::OwnShare => own()?.width? / subject.lead()?.margin_width()?,
        Measure::SupportVectors => support(subject)?.count as f64,
        Measure::Errors => errors(subject)? as f64,
        Measure::Accuracy => {
            let count = subject.solution?.rows.len();
            (count - errors(subject)?) as f64 / count as f64
        }
        _ => of_machine(measure, subject.lead()?, subject.solution?)?,
    })
}

fn errors(subject: &Subject) -> Option<usize> {
    let solution = subject.solved().filter(|solution| solution.params.task.classifies())?;
    Some((0..solution.rows.len()).filter(|&row| solution.is_misclassified(row)).count())
}

fn of_machine(measure: Measure, machine: &Trained, solution: &Solution) -> Option<f64> {
    let params = &solution.params;
    let fits = || machine.points(params.task);
    let score = || {
        let pairs: Vec<_> = fits().map(|fit| (fit.target, fit.f)).collect();
        params.task.regresses().then(|| metrics::regression_score(&pairs))
    };
    Some(match measure {
        Measure::MarginWidth => machine.margin_width()?,
        Measure::NormW => machine.norm?,
        Measure::W1 => *weights(machine)?.first()?,
        Measure::W2 => *weights(machine)?.get(1)?,
        Measure::B => intercept(machine),
        Measure::TotalSlack => fits().map(|fit| fit.slack).sum(),
        Measure::Primal => machine.objectives(params.task, params.nu)?.primal,
        Measure::Dual => machine.objectives(params.task, params.nu)?.dual,
        Measure::Rmse => score()?.rmse,
        Measure::RSquared => score()?.r_squared?,
        _ => return None,
    })
}

fn of_point(measure: Measure, id: u32, subject: &Subject, start: Option<&Start>) -> Option<f64> {
    let point = subject.scene.point(id)?;
    let fit = || subject.fit_of(subject.lead()?, point);
    Some(match measure {
        Measure::X => point.at.x,
        Measure::Y => point.at.y,
        Measure::Shift => point.at.distance(start?.scene.point(id)?.at),
        Measure::F => fit()?.f,
        Measure::Margin => fit().map(|fit| fit.target * fit.f)?,
        Measure::Alpha => fit()?.alpha,
        Measure::Slack => fit()?.slack,
        Measure::Distance => fit()?.f.abs() * subject.lead()?.margin_width()? / 2.0,
        _ => return None,
    })
}

/// The support vectors of the machine on show or, with all of them on show, of any.
pub struct Support {
    pub count: usize,
    /// How many points they are among.
    pub among: usize,
}

pub fn support(subject: &Subject) -> Option<Support> {
    let solution = subject.solved()?;
    let shown = subject.machine().map_or(solution.machines(), std::slice::from_ref);
    let mut support = Support { count: 0, among: 0 };
    for row in 0..solution.rows.len() {
        support.among += usize::from(shown.iter().any(|machine| machine.values[row].is_some()));
        support.count += usize::from(shown.iter().any(|machine| solution.supports(machine, row)));
    }
    Some(support)
}

/// The w of a linear f in the data's units, with rounding error shown as the zero that it is.
pub fn weights(machine: &Trained) -> Option<Vec<f64>> {
    let w = machine.function.slope()?;
    let sizes: Vec<f64> =
        w.iter().zip(machine.function.units()).map(|(w, unit)| (w * unit).abs()).collect();
    let noise = 1e-11 * sizes.iter().copied().fold(0.0, f64::max);
    Some(w.into_iter().zip(sizes).map(|(w, size)| if size <= noise { 0.0 } else { w }).collect())
}

/// b, which for a linear f goes with [`weights`].
pub fn intercept(machine: &Trained) -> f64 {
    let b = match machine.function.slope() {
        Some(w) => machine.function.at(&vec![0.0; w.len()]),
        None => machine.coefficients.intercept,
    };
    if b.abs() <= 1e-4 * machine.resolution { 0.0 } else { b }
}
