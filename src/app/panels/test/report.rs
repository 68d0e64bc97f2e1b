//! The scores of the test points.

use crate::figure::Solution;
use crate::figure::numbers::{denoised, percent, short};
use crate::figure::readouts::Readout;
use crate::scene::{Id, Scene};
use crate::svm::metrics::{Confusion, Roc, regression_score};
use crate::svm::{Label, Role};

/// One test point as the model sees it.
pub struct Judged {
    pub id: Id,
    pub label: Option<Label>,
    /// f of the machine on show, else of the first.
    pub f: f64,
    /// The vote of several machines. With one, the threshold decides.
    pub voted: Option<Label>,
}

#[derive(Default)]
pub struct Report {
    pub readouts: Vec<Readout>,
    /// With the names of its classes.
    pub confusion: Option<(Confusion, Vec<String>)>,
    /// The points that it counts as misclassified.
    pub wrong: Vec<Id>,
    /// With the rates at the threshold.
    pub roc: Option<(Roc, [f64; 2])>,
    /// What the positive class is.
    pub note: String,
}

impl Report {
    pub fn new(judged: &[Judged], scene: &Scene, solution: &Solution) -> Self {
        let mut report = Self::default();
        let Some(role) = solution.lead_role(scene) else { return report };
        if judged.is_empty() {
            return report;
        }
        report.readouts.push(Readout::new("Test points", judged.len().to_string()));
        match role {
            Role::Pair { later: positive, .. } | Role::AgainstRest(positive) => {
                report.add_confusion(judged, scene, &solution.fit.classes);
                report.add_roc(
                    judged,
                    scene,
                    role.map(|&class| solution.fit.classes[class].clone()),
                );
                if solution.fit.classes.len() > 2 {
                    let name = solution.name(role);
                    report.note = format!("The curve and threshold are those of {name} alone. ");
                }
                report.note += &format!("Positive means {}.", solution.fit.classes[positive]);
            }
            Role::Whole if solution.params.task.regresses() => report.add_regression(judged),
            Role::Whole => {
                let outliers = judged.iter().filter(|point| point.f < 0.0).count();
                let share = percent(outliers as f64 / judged.len() as f64);
                report.readouts.push(Readout::new("Called outliers", share));
            }
        }
        report
    }

    fn add_regression(&mut self, judged: &[Judged]) {
        let pair = |point: &Judged| Some((point.label.as_ref()?.number()?, point.f));
        let pairs: Vec<_> = judged.iter().filter_map(pair).collect();
        let score = regression_score(&pairs);
        let largest = pairs.iter().map(|(target, _)| target.abs()).fold(0.0, f64::max);
        self.readouts.push(Readout::or_dash(
            "Test R²",
            score.r_squared.map(|value| short(denoised(value, 1.0), 3)),
        ));
        self.readouts.push(Readout::new("Test RMSE", short(denoised(score.rmse, largest), 3)));
    }

    fn add_confusion(&mut self, judged: &[Judged], scene: &Scene, trained: &[Label]) {
        // A test point can be of a class that no training point is.
        let unseen = scene.classes.iter().filter(|&class| {
            !trained.contains(class)
                && judged.iter().any(|point| point.label.as_ref() == Some(class))
        });
        let classes: Vec<&Label> = trained.iter().chain(unseen).collect();
        let index =
            |label: &Option<Label>| classes.iter().position(|&class| Some(class) == label.as_ref());
        let cell = |point: &Judged| {
            let by_threshold = if point.f > scene.data_view.threshold { 1 } else { 0 };
            Some((index(&point.label)?, index(&point.voted).unwrap_or(by_threshold)))
        };
        let is_wrong = |point: &&Judged| cell(point).is_some_and(|(truth, said)| truth != said);
        self.wrong = judged.iter().filter(is_wrong).map(|point| point.id).collect();
        let confusion = Confusion::new(classes.len(), judged.iter().filter_map(cell));
        self.readouts.push(Readout::or_dash("Accuracy", confusion.accuracy().map(percent)));
        let is_binary = classes.len() == 2;
        let scores = if is_binary { confusion.scores(1) } else { confusion.macro_scores() };
        for (name, score) in ["Precision", "Recall", "F1"].into_iter().zip(scores) {
            let label = if is_binary { name.into() } else { format!("{name}, mean") };
            self.readouts.push(Readout::or_dash(label, score.map(percent)));
        }
        self.confusion = Some((confusion, classes.iter().map(ToString::to_string).collect()));
    }

    fn add_roc(&mut self, judged: &[Judged], scene: &Scene, role: Role<Label>) {
        let score = |point: &Judged| Some((point.f, role.sign(point.label.as_ref()?)? > 0.0));
        let scored: Vec<(f64, bool)> = judged.iter().filter_map(score).collect();
        let rates = [false, true].map(|side| {
            let own = scored.iter().filter(|(_, is_positive)| *is_positive == side);
            let above = own.clone().filter(|(f, _)| *f > scene.data_view.threshold);
            above.count() as f64 / own.count() as f64
        });
        if let Some(roc) = Roc::new(scored) {
            self.readouts.push(Readout::new("Area under ROC", short(roc.area(), 3)));
            self.roc = Some((roc, rates));
        }
    }
}
