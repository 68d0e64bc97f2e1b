//! How the model does on the test points.

mod chart;
mod report;

use std::rc::Rc;

use glam::DVec2;

use super::{Activity, Input, Kind, Panel, Sight, Spot, Watch};
use crate::app::Change;
use crate::app::marks::Marks;
use crate::figure::glyph::{self, Glyph};
use crate::figure::measure::Measure;
use crate::figure::numbers::rounded;
use crate::figure::plot::legend;
use crate::figure::shape::{Figure, Stroke};
use crate::figure::{Solution, Subject};
use crate::scene::{Layer, Look, PanelName, Row, Scene};
use crate::svm::Budget;
use report::Judged;
pub use report::Report;

pub static KIND: Kind = Kind {
    measures: &[Measure::TestAccuracy, Measure::TestPrecision, Measure::TestRecall],
    is_needed: |scene| scene.draws(Layer::Errors) && scene.test_points().next().is_some(),
    ..Kind::new::<Testing>(PanelName::Test, "Test error", "How it does on points it never saw")
};

#[derive(Default)]
pub struct Testing {
    watch: Watch<(Rc<Solution>, Option<usize>)>,
    /// The threshold that the report is for.
    reported: Watch<f64>,
    waiting: Vec<Row>,
    judged: Vec<Judged>,
    report: Report,
}

impl Testing {
    pub fn report(&self) -> &Report {
        &self.report
    }

    fn mark_errors(&self, sight: &Sight, marks: &mut Marks) {
        let Subject { scene, palette, .. } = sight.subject;
        if self.report.wrong.is_empty() || !scene.draws(Layer::Errors) {
            return;
        }
        let places = self.report.wrong.iter().filter_map(|&id| sight.place_of(id)).collect();
        let radius = glyph::radius(&sight.subject, sight.viewport.area.size());
        marks.shapes.push(glyph::slashes(places, radius, palette.ink));
        let sample = Glyph { is_test: true, ..Glyph::plain(None) };
        marks.explain(legend::slashed(sample, palette.ink, palette), "misclassified test point");
    }
}

impl Panel for Testing {
    fn work(&mut self, &Input { scene, solution, .. }: &Input, budget: &mut Budget) {
        let focus = solution.focus(scene);
        if self.watch.is_new((solution.clone(), focus)) {
            self.waiting = scene.test_points().filter_map(|point| scene.row(point)).collect();
            self.judged.clear();
            self.reported = Watch::default();
        }
        let Some(model) = &solution.model else {
            self.waiting.clear();
            self.report = Report::default();
            return;
        };
        let function = &model.machines[focus.unwrap_or(0)].function;
        while let Some(row) = self.waiting.pop() {
            let mut voted = None;
            if model.machines.len() > 1 {
                let (class, work) = model.classify(None, row.x());
                budget.spend(work);
                voted = Some(model.classes[class].clone());
            }
            self.judged.push(Judged {
                id: row.id,
                f: function.at(row.x()),
                label: row.label,
                voted,
            });
            budget.spend(function.cost());
            if budget.is_spent() {
                break;
            }
        }
        if self.waiting.is_empty() && self.reported.is_new(scene.data_view.threshold) {
            self.report = Report::new(&self.judged, scene, solution);
        }
    }

    fn activity(&self) -> Activity {
        if self.waiting.is_empty() { Activity::Idle } else { Activity::Behind }
    }

    fn figure(&self, sight: &Sight, _: usize, size: DVec2) -> Option<Figure> {
        let (roc, rates) = self.report.roc.as_ref()?;
        Some(chart::figure(roc, *rates, size, sight.subject.palette))
    }

    fn pick(&mut self, subject: &Subject, spot: Spot) -> Option<Change> {
        let (roc, _) = self.report.roc.as_ref()?;
        let threshold = chart::threshold_near(roc, spot.at, spot.size, subject.palette)?;
        Some(Change::Look(Look::Threshold(rounded(threshold, 5))))
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        let Sight { subject, backdrop, .. } = sight;
        self.mark_errors(sight, marks);
        let threshold = subject.scene.data_view.threshold;
        let is_shown = threshold != 0.0 && subject.machine().is_some() && self.report.roc.is_some();
        if is_shown && let Some(field) = &backdrop.field {
            let stroke = Stroke::dotted(subject.palette.rival, 2.6);
            marks.outlines(&[field.level_set(threshold)], stroke, "threshold");
        }
    }

    fn measure(&self, measure: Measure, _: &Scene) -> Option<f64> {
        let (confusion, _) = self.report.confusion.as_ref()?;
        let [precision, recall, _] = confusion.scores(1);
        match measure {
            Measure::TestPrecision => precision,
            Measure::TestRecall => recall,
            _ => confusion.accuracy(),
        }
    }
}
