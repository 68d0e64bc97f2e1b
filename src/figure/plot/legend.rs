//! What the plot's marks mean.

use glam::{DVec2, dvec2};

use super::{boundary_stroke, culprit_mark, guides, hulls, margin_stroke, similar_to};
use crate::figure::glyph::Glyph;
use crate::figure::palette::Color;
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Rect, Subject};
use crate::svm::{Multiclass, Standing, Task};

/// The size of an entry's picture.
pub const SAMPLE: DVec2 = dvec2(22.0, 20.0);

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub sample: Vec<Shape>,
    pub meaning: String,
}

pub fn mark(glyph: Glyph, subject: &Subject) -> Vec<Shape> {
    vec![glyph.marks(vec![SAMPLE / 2.0], 5.4, subject.palette)]
}

pub fn stroke(stroke: Stroke) -> Vec<Shape> {
    vec![Shape::line([dvec2(1.5, SAMPLE.y / 2.0), dvec2(SAMPLE.x - 1.5, SAMPLE.y / 2.0)], stroke)]
}

fn swatch() -> Rect {
    Rect { min: dvec2(3.0, 3.0), max: SAMPLE - 3.0 }
}

pub fn patch(color: Color, stroke: Option<Stroke>) -> Vec<Shape> {
    vec![Shape::polygon(swatch().corners(), Some(color), stroke)]
}

/// Everything but the classes, which the page shows on their buttons.
pub fn entries(subject: &Subject) -> Vec<Entry> {
    let (Some(solution), palette) = (subject.solution, subject.palette) else { return Vec::new() };
    let mut entries = Vec::new();
    let mut add = |sample, meaning: &str| entries.push(Entry { sample, meaning: meaning.into() });
    let standing = |standing| mark(Glyph { standing, ..Glyph::plain(None) }, subject);
    let (task, one) = (solution.params.task, subject.machine());

    if solution.model.is_some() {
        let (line, margins, on, beyond) = match task {
            Task::Svc | Task::NuSvc => {
                ("boundary f = 0", Some("margins f = ±1"), "on the margin", "inside the margin")
            }
            Task::OneClass => ("boundary f = 0", None, "on the boundary", "outlier"),
            Task::Svr | Task::NuSvr => {
                ("prediction f(x)", Some("tube f ± ε"), "on the tube’s edge", "outside the tube")
            }
        };
        let has_lines = task.regresses() || one.is_none_or(|machine| !machine.is_flat);
        if has_lines {
            add(stroke(boundary_stroke(palette)), if one.is_some() { line } else { "border" });
        }
        margins
            .into_iter()
            .filter(|_| one.is_some() && has_lines)
            .for_each(|margins| add(stroke(margin_stroke(palette)), margins));
        add(
            vec![Shape::ring(SAMPLE / 2.0, 7.5, Stroke::solid(palette.support, 1.5))],
            "support vector",
        );
        if one.is_some() {
            add(standing(Standing::OnMargin), on);
            add(standing(Standing::Violating), beyond);
        }
        if task.classifies() {
            add(standing(Standing::Misclassified), "misclassified");
        }
        if one.is_none() && solution.params.multiclass == Multiclass::OneVsOne {
            let lines = (0..3).map(|index| {
                vec![
                    dvec2(2.0 + 5.0 * f64::from(index), 15.0),
                    dvec2(10.0 + 5.0 * f64::from(index), 5.0),
                ]
            });
            add(
                vec![Shape::Lines {
                    lines: lines.collect(),
                    stroke: Stroke::solid(palette.muted, 1.0),
                }],
                "tied vote",
            );
        }
    }
    if guides::has_slacks(subject) && !solution.params.is_hard_margin() {
        let is_sample = subject.scene.points.len() > guides::MOST_SLACKS;
        let meaning = if is_sample { "slack, for a sample of the points" } else { "slack" };
        add(stroke(Stroke::solid(palette.alert.faded(0.75), 1.2)), meaning);
    }
    if guides::shows_least_squares(subject) {
        add(stroke(guides::least_squares_stroke(subject)), "least squares");
    }
    if hulls::shown_role(subject).is_some() {
        match one {
            Some(_) => {
                add(stroke(Stroke::solid(palette.support, 2.5)), "shortest link between the hulls")
            }
            None => add(
                patch(palette.alert.faded(0.25), Some(Stroke::solid(palette.alert, 1.6))),
                "overlap of the hulls",
            ),
        }
    }
    if solution.fit.failure.as_ref().is_some_and(|failure| !failure.culprits.is_empty()) {
        add(vec![culprit_mark(SAMPLE / 2.0, 3.2, palette)], "points responsible");
    }
    if similar_to(subject).is_some() {
        add(
            patch(palette.support.faded(0.45), None),
            "K with the selected point (purple if negative)",
        );
    }
    if subject.scene.holdout.is_some() {
        add(mark(Glyph { is_prominent: false, ..Glyph::plain(None) }, subject), "test point");
    }
    if task.classifies() && subject.scene.points.iter().any(|point| point.class.is_none()) {
        add(standing(Standing::Clear), "no class, so left out");
    }
    entries
}
