//! Every number that readouts, lessons and host pages show, each computed in one place.

mod names;

use std::rc::Rc;

use super::plot::own_line;
use super::{Solution, Subject};
use crate::scene::{Named, OwnLine, Scene};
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
            let is_on = named(name).is_some_and(|layer| scene.draws(layer))
                || named(name).is_some_and(|overlay| scene.view.overlays.contains(&overlay))
                || named(name).is_some_and(|panel| scene.shows(panel));
            is_on.into()
        }
        (measure, Of::Nothing) => {
            return word(measure, subject)
                .map(Value::Word)
                .or_else(|| number(measure, subject).map(Value::Number));
        }
        (measure, point) => of_point(measure, point, subject, start)?,
    };
    Some(Value::Number(number))
}

fn named<T: Named>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|own| own.name() == name)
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
        Measure::Stage => scene.staging()?.stage().name(),
        _ => return None,
    })
}

/// A number of the scene or of its fit as a whole.
pub fn number(measure: Measure, subject: &Subject) -> Option<f64> {
    let scene = subject.scene;
    let params = &scene.params;
    let own = || own_line::judge(scene.own_line()?, scene, subject.solution?);
    // A share of the optimum cannot be won by shortening w.
    let best_own =
        || own_line::judge(OwnLine { scale: None, ..scene.own_line()? }, scene, subject.solution?);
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
        Measure::OwnErrors => own()?.errors.len() as f64,
        Measure::OwnWidth => own()?.width?,
        Measure::OwnShare => best_own()?.width? / subject.lead()?.margin_width()?,
        Measure::SupportVectors => support(subject)?.count as f64,
        Measure::PositiveAlphas => support(subject)?.with_alpha as f64,
        Measure::Errors => errors(subject)? as f64,
        Measure::Features => {
            scene.has_own_features().then(|| scene.features().list().len() as f64)?
        }
        Measure::FeatureAccuracy if scene.has_own_features() => number(Measure::Accuracy, subject)?,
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

/// A point that the machine has not learned from has f and a distance, and no α or slack.
pub fn of_point(
    measure: Measure,
    of: &Of,
    subject: &Subject,
    start: Option<&Start>,
) -> Option<f64> {
    let scene = subject.scene;
    let point = match of {
        Of::Point(id) => Some(scene.point(*id)?),
        Of::Selected => Some(subject.selected_point()?),
        _ => None,
    };
    let at = point.map(|point| point.at).or(scene.data_view.probe)?;
    let fit = || subject.fit_of(subject.lead()?, point?);
    let f = || {
        let machine = subject.lead()?;
        let x = &at.to_array()[..machine.function.dimensions()];
        let f = fit().map(|fit| fit.f).or_else(|| machine.function.value(x).ok())?;
        Some(if f.abs() <= machine.resolution { 0.0 } else { f })
    };
    Some(match measure {
        Measure::X => at.x,
        Measure::Y => at.y,
        Measure::Shift => at.distance(start?.scene.point(point?.id)?.at),
        Measure::F => f()?,
        Measure::Margin => fit().map(|fit| fit.target * fit.f)?,
        Measure::Alpha => fit()?.alpha,
        Measure::Slack => fit()?.slack,
        Measure::Distance => f()?.abs() * subject.lead()?.margin_width()? / 2.0,
        _ => return None,
    })
}

/// The support vectors of the machine on show or, with all of them on show, of any.
pub struct Support {
    pub count: usize,
    /// How many of them this solution gives an α above 0.
    pub with_alpha: usize,
    /// How many points they are among.
    pub among: usize,
}

pub fn support(subject: &Subject) -> Option<Support> {
    let solution = subject.solved()?;
    let shown = subject.machine().map_or(solution.machines(), std::slice::from_ref);
    let count = |holds: &dyn Fn(&Trained, usize) -> bool| {
        (0..solution.rows.len())
            .filter(|&row| shown.iter().any(|machine| holds(machine, row)))
            .count()
    };
    Some(Support {
        count: subject.scene.points.iter().filter(|point| subject.is_support(point)).count(),
        with_alpha: count(&|machine, row| machine.coefficients.coef[row] != 0.0),
        among: count(&|machine, row| machine.values[row].is_some()),
    })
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
