//! How the model does on the test points.

use super::{Input, Watch};
use crate::figure::Solution;
use crate::figure::numbers::{percent, short};
use crate::figure::readouts::Readout;
use crate::scene::{Row, Scene};
use crate::svm::metrics::{Confusion, Roc, regression_score};
use crate::svm::{Budget, Label, Role, Task};

/// One test point as the model sees it.
struct Judged {
    label: Option<Label>,
    /// f of the machine on show, else of the first.
    f: f64,
    predicted: Option<Label>,
}

#[derive(Default)]
pub struct Testing {
    watch: Watch<(Option<usize>, usize)>,
    threshold: f64,
    waiting: Vec<Row>,
    judged: Vec<Judged>,
    pub report: Report,
}

#[derive(Default)]
pub struct Report {
    pub readouts: Vec<Readout>,
    /// With the names of its classes.
    pub confusion: Option<(Confusion, Vec<String>)>,
    /// With the rates at the threshold.
    pub roc: Option<(Roc, [f64; 2])>,
    /// What the positive class is.
    pub note: String,
}

impl Testing {
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn work(&mut self, &Input { scene, solution, .. }: &Input, budget: &mut Budget) {
        let mut is_stale =
            std::mem::replace(&mut self.threshold, scene.view.threshold) != scene.view.threshold;
        if self.watch.is_new(solution, (scene.view.machine, scene.points.len())) {
            self.waiting = scene
                .test_points()
                .filter_map(|point| scene.row(point))
                .filter(|_| solution.model.is_some())
                .collect();
            (self.judged, is_stale) = (Vec::new(), true);
        }
        if let Some(model) = &solution.model {
            let function = &model.machines[solution.focus(scene).unwrap_or(0)].function;
            while let Some(row) = self.waiting.pop_if(|_| !budget.is_spent()) {
                let (class, work) =
                    (model.machines.len() > 1).then(|| model.classify(None, row.x())).unzip();
                budget.spend(function.cost() + work.unwrap_or(0));
                self.judged.push(Judged {
                    f: function.at(row.x()),
                    label: row.label,
                    predicted: class.map(|class| model.classes[class].clone()),
                });
                is_stale = true;
            }
        }
        if is_stale && !self.is_busy() {
            self.report = report(&self.judged, scene, solution);
        }
    }
}

fn report(judged: &[Judged], scene: &Scene, solution: &Solution) -> Report {
    let (Some(role), false) = (solution.lead_role(scene), judged.is_empty()) else {
        return Report::default();
    };
    let share = |value: Option<f64>| value.map_or("–".into(), percent);
    let mut readouts = vec![Readout::new("Test points", judged.len().to_string())];
    match solution.params.task {
        Task::OneClass => readouts.push(Readout::new(
            "Called outliers",
            percent(
                judged.iter().filter(|point| point.f < 0.0).count() as f64 / judged.len() as f64,
            ),
        )),
        Task::Svr | Task::NuSvr => {
            let score = regression_score(
                &judged
                    .iter()
                    .filter_map(|point| Some((point.label.as_ref()?.number()?, point.f)))
                    .collect::<Vec<_>>(),
            );
            readouts.extend([
                Readout::new(
                    "Test R²",
                    score.r_squared.map_or("–".into(), |value| short(value, 3)),
                ),
                Readout::new("Test RMSE", short(score.rmse, 3)),
            ]);
        }
        Task::Svc | Task::NuSvc => {
            let (trained, threshold) = (&solution.fit.classes, scene.view.threshold);
            // A test point can be of a class that no training point is.
            let unseen = scene.classes.iter().filter(|&class| {
                !trained.contains(class)
                    && judged.iter().any(|point| point.label.as_ref() == Some(class))
            });
            let classes: Vec<&Label> = trained.iter().chain(unseen).collect();
            let index = |label: &Option<Label>| {
                classes.iter().position(|&class| Some(class) == label.as_ref())
            };
            let pairs = judged.iter().filter_map(|point| {
                Some((
                    index(&point.label)?,
                    index(&point.predicted).unwrap_or(usize::from(point.f > threshold)),
                ))
            });
            let confusion = Confusion::new(classes.len(), pairs);
            let (scores, kind) = if classes.len() == 2 {
                (confusion.scores(1), "")
            } else {
                (confusion.macro_scores(), ", mean")
            };
            readouts.push(Readout::new("Accuracy", share(confusion.accuracy())));
            readouts.extend(
                ["Precision", "Recall", "F1"]
                    .into_iter()
                    .zip(scores)
                    .map(|(name, score)| Readout::new(format!("{name}{kind}"), share(score))),
            );

            let named = role.map(|&class| trained[class].clone());
            let scored: Vec<(f64, bool)> = judged
                .iter()
                .filter_map(|point| Some((point.f, named.sign(point.label.as_ref()?)? > 0.0)))
                .collect();
            let rate = |side: bool| {
                scored.iter().filter(|&&(f, own)| own == side && f > threshold).count() as f64
                    / scored.iter().filter(|point| point.1 == side).count() as f64
            };
            let rates = [rate(false), rate(true)];
            let roc = Roc::new(scored).map(|roc| (roc, rates));
            readouts.extend(
                roc.as_ref().map(|(roc, _)| Readout::new("Area under ROC", short(roc.area(), 3))),
            );
            let (Role::Pair { later: positive, .. } | Role::AgainstRest(positive)) = role else {
                return Report::default();
            };
            let whose = if trained.len() > 2 {
                format!("The curve and threshold are those of {} alone. ", solution.name(role))
            } else {
                String::new()
            };
            let note = format!("{whose}Positive means {}.", trained[positive]);
            return Report {
                readouts,
                confusion: Some((confusion, classes.iter().map(ToString::to_string).collect())),
                roc,
                note,
            };
        }
    }
    Report { readouts, ..Report::default() }
}
