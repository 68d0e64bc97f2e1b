//! The live values that lessons ask for.

use super::App;
use crate::figure::charts::tune::present_cell;
use crate::figure::lift::embeddings;
use crate::figure::{Subject, readouts};
use crate::lessons::{Measure, Reading, Value};
use crate::svm::{Trained, metrics};

impl App {
    /// `None` where there is no such thing, as with the margin of no model.
    pub fn read(&self, reading: &Reading) -> Option<Value> {
        let (scene, params) = (&self.scene, &self.scene.params);
        Some(Value::Word(match reading.measure {
            Measure::Kernel => params.kernel.name,
            Measure::Task => params.task.name(),
            Measure::Multiclass => params.multiclass.name(),
            Measure::Preset => scene.source?.preset.name,
            Measure::Status => self.solution()?.fit.status.name(),
            Measure::Lift => scene.view.lift.name(),
            _ => return self.number(reading).map(Value::Number),
        }))
    }

    fn number(&self, Reading { measure, of }: &Reading) -> Option<f64> {
        use Measure::*;
        // The fit counts even while it is hidden behind the student's own line.
        let subject =
            Subject { solution: self.solution().map(|solution| &**solution), ..self.subject() };
        let (scene, params, view, panels) =
            (&self.scene, &self.scene.params, &self.scene.view, &self.panels);
        let (solved, machine) =
            (subject.solution.filter(|solution| solution.model.is_some()), subject.lead());
        let point =
            || scene.point(if of == "selected" { self.selected? } else { of.parse().ok()? });
        let fit = || subject.fit_of(machine?, point()?);
        let fits = || Some(machine?.points(solved?.params.task));
        let own = || self.judged_line()?.1;
        let test = || Some(&panels.test.as_ref()?.report.confusion.as_ref()?.0);
        let map = || {
            panels
                .tune
                .as_ref()
                .filter(|tuning| tuning.progress().is_none())
                .map(|tuning| &tuning.map)
        };
        Some(match measure {
            C => params.c,
            Gamma => params.shape.gamma,
            Degree => params.shape.degree.into(),
            Nu => params.nu,
            Epsilon => params.epsilon,
            Standardize => params.standardize.into(),
            Points => scene.training_points().count() as f64,
            SupportVectors => solved.map(|solution| {
                (0..solution.rows.len()).filter(|&row| solution.supported_machines(row) > 0).count()
            })? as f64,
            Errors => solved.map(|solution| {
                (0..solution.rows.len()).filter(|&row| solution.is_misclassified(row)).count()
            })? as f64,
            Accuracy => readouts::accuracy(solved?),
            MarginWidth => machine?.margin_width()?,
            NormW => machine?.norm?,
            W1 | W2 => *readouts::weights(machine?)?.0.get(usize::from(*measure == W2))?,
            B => readouts::weights(machine?).map_or(machine?.coefficients.intercept, |(_, b)| b),
            TotalSlack => fits()?.map(|fit| fit.slack).sum(),
            Primal => machine?.objectives(params.task, params.nu)?.primal,
            Dual => machine?.objectives(params.task, params.nu)?.dual,
            Rmse => {
                metrics::regression_score(
                    &fits()?.map(|fit| (fit.target, fit.f)).collect::<Vec<_>>(),
                )
                .rmse
            }
            Moved => self.movement(machine?)?,
            X => point()?.at.x,
            Y => point()?.at.y,
            Shift => point()?.at.distance(self.course.as_ref()?.start.point(point()?.id)?.at),
            F => fit()?.f,
            Margin => fit().map(|fit| fit.target * fit.f)?,
            Alpha => fit()?.alpha,
            Slack => fit()?.slack,
            Distance => fit()?.f.abs() * machine?.margin_width()? / 2.0,
            Selected => self.selected?.into(),
            OwnErrors => own()?.errors as f64,
            OwnWidth => own()?.width?,
            OwnShare => own()?.width? / machine?.margin_width()?,
            Revealed => self.own_line()?.is_revealed.into(),
            Raise => view.raise,
            FeatureAccuracy => embeddings::accuracy(
                &panels
                    .lift
                    .as_ref()
                    .filter(|_| view.lift == crate::scene::Lift::Features)?
                    .embedding
                    .as_ref()?
                    .solution,
            )?,
            SmoStep => panels.steps.as_ref()?.step() as f64,
            SmoDone => panels.steps.as_ref()?.is_at_end().into(),
            GramCell => {
                let gram = panels
                    .gram
                    .as_ref()
                    .filter(|gram| gram.pair.is_some() && gram.pair == gram.linked())?;
                gram.cell()
                    .zip(gram.matrix.as_ref())
                    .map(|([row, column], matrix)| matrix.values[row][column])?
            }
            TestPoints => scene.test_points().count() as f64,
            TestAccuracy => test()?.accuracy()?,
            TestPrecision => test()?.scores(1)[0]?,
            TestRecall => test()?.scores(1)[1]?,
            Threshold => view.threshold,
            ValidationError => map()?.errors(present_cell(params))?.validation,
            ValidationExcess => {
                map()?.errors(present_cell(params))?.validation - map()?.best()?.1.validation
            }
            Machine => view.machine? as f64,
            Shown => view
                .overlays
                .iter()
                .map(|overlay| overlay.name())
                .chain(view.panels.iter().map(|panel| panel.name()))
                .any(|name| name == of)
                .into(),
            Kernel | Task | Multiclass | Preset | Status | Lift => return None,
        })
    }

    /// The most that f has changed since the step began, at a spread of that scene's points.
    fn movement(&self, now: &Trained) -> Option<f64> {
        let then = self.course.as_ref()?.first_fit.as_ref()?;
        let (before, rows) = (
            then.machines().get(then.focus(&self.scene).unwrap_or(0))?,
            then.rows.iter().step_by(then.rows.len() / 60 + 1),
        );
        rows.map(|row| {
            Some((now.function.value(row.x()).ok()? - before.function.at(row.x())).abs())
        })
        .try_fold(0.0, |most: f64, change| Some(most.max(change?)))
    }
}
