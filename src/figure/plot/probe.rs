//! The "?" point, which asks the model about a place.

use glam::DVec2;

use super::Marks;
use super::diagram::label_beside;
use super::guides::Plane;
use crate::figure::measure::{self, Measure, Of};
use crate::figure::numbers::short;
use crate::figure::shape::{Anchor, Shape, Stroke};
use crate::figure::{Rect, Subject, Viewport};
use crate::svm::{Label, Task};

pub const RADIUS: f64 = 10.0;
/// About what one line of the verdict takes.
const LINE: DVec2 = DVec2::new(105.0, 15.0);

/// The class that the whole model gives a place.
fn predicted(subject: &Subject, at: DVec2) -> Option<Label> {
    let model = subject.solution?.model.as_ref().filter(|model| model.task.classifies())?;
    model.predict(&at.to_array()[..model.scaling.mean.len()]).ok()
}

/// What the model says of the probe, as in "predicted A", "f = −0.4" and "distance 0.2".
pub fn verdict(subject: &Subject) -> Vec<String> {
    let Some(at) = subject.scene.data_view.probe else { return Vec::new() };
    let value = |name| measure::of_point(name, &Of::Probe, subject, None);
    let mut facts =
        Vec::from_iter(predicted(subject, at).map(|label| format!("predicted {label}")));
    if subject.machine().is_some()
        && let Some(f) = value(Measure::F)
    {
        if subject.scene.params.task == Task::OneClass {
            facts.push(if f < 0.0 { "outlier" } else { "inlier" }.into());
        }
        facts.push(format!("f = {}", short(f, 3)));
    }
    if Plane::of(subject).is_some()
        && let Some(distance) = value(Measure::Distance)
    {
        let units = if subject.scene.params.standardize { ", standardised" } else { "" };
        facts.push(format!("distance {}{units}", short(distance, 3)));
    }
    facts
}

fn pixel(subject: &Subject, viewport: &Viewport) -> Option<DVec2> {
    let at = viewport.to_screen(subject.scene.data_view.probe?);
    viewport.area.grown(RADIUS).contains(at).then_some(at)
}

/// The way from the probe to the boundary or the curve, and the verdict. They lie under the points.
pub(super) fn labels(subject: &Subject, viewport: &Viewport, marks: &mut Marks) {
    let (Some(probe), Some(at)) = (subject.scene.data_view.probe, pixel(subject, viewport)) else {
        return;
    };
    let palette = subject.palette;
    let on_curve = || {
        let machine = subject.machine()?;
        subject.scene.params.task.regresses().then(|| probe.with_y(machine.function.at(&[probe.x])))
    };
    let foot = Plane::of(subject).map(|plane| plane.foot(probe, 0.0)).or_else(on_curve);
    if let Some(ends) = foot.and_then(|foot| viewport.area.clip([at, viewport.to_screen(foot)])) {
        marks.shapes.push(Shape::line(ends, Stroke::dotted(palette.rival, 2.2)));
        marks.shapes.push(Shape::disc(ends[1], 2.5, palette.rival));
    }

    let facts = verdict(subject);
    let (away, block) = emptiest_side(subject, viewport, at, facts.len());
    for (line, fact) in facts.iter().enumerate() {
        let beside = (at + away * RADIUS).with_y(block.min.y + LINE.y * (line as f64 + 0.5));
        marks.shapes.push(label_beside(beside, away, fact, palette.ink, palette));
    }
}

/// The side of the probe, and the block there, where its lines of text stay in view and cover the
/// fewest points.
fn emptiest_side(subject: &Subject, viewport: &Viewport, at: DVec2, lines: usize) -> (DVec2, Rect) {
    let area = viewport.area;
    let size = LINE.with_y(LINE.y * lines as f64);
    let block = |away: DVec2, share_above: f64| {
        let left = if away.x > 0.0 { at.x + RADIUS } else { at.x - RADIUS - size.x };
        let top = (at.y - share_above * size.y).min(area.max.y - size.y).max(area.min.y);
        let min = DVec2::new(left, top);
        (away, Rect { min, max: min + size })
    };
    let harm = |(_, block): &(DVec2, Rect)| {
        let is_cut = block.min.x < area.min.x || block.max.x > area.max.x;
        let places = subject.scene.points.iter().map(|point| viewport.to_screen(point.at));
        (is_cut, places.filter(|&place| block.grown(5.0).contains(place)).count())
    };
    let choices = [0.5, 1.0, 0.0].map(|share| [block(DVec2::X, share), block(-DVec2::X, share)]);
    choices.into_iter().flatten().min_by_key(harm).expect("there are six choices")
}

/// It wears the colour of the class that it is predicted to be of.
pub(super) fn badge(subject: &Subject, viewport: &Viewport) -> Vec<Shape> {
    let (Some(probe), Some(at)) = (subject.scene.data_view.probe, pixel(subject, viewport)) else {
        return Vec::new();
    };
    let palette = subject.palette;
    let class = predicted(subject, probe)
        .and_then(|label| subject.scene.classes.iter().position(|class| *class == label));
    let fill = class.map_or(palette.rival, |class| palette.class(Some(class)));
    let stroke = Some(Stroke::solid(palette.paper, 1.5));
    let color = palette.paper;
    vec![
        Shape::Circle { centre: at, radius: RADIUS, fill: Some(fill), stroke },
        Shape::Text {
            at: at + DVec2::Y,
            text: "?".into(),
            anchor: Anchor::Middle,
            size: 15.0,
            color,
            halo: fill,
        },
    ]
}
