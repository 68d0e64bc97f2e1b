//! The points on the plot, and in every other figure that shows them.

use glam::DVec2;

use super::legend::{self, SAMPLE};
use super::{Marks, hulls};
use crate::figure::glyph::{self, Glyph};
use crate::figure::palette::Palette;
use crate::figure::shape::{Anchor, Shape, Stroke};
use crate::figure::{Subject, Viewport, describe};
use crate::scene::{Id, Layer, Point};
use crate::svm::{Standing, Trained};

/// More numbers than this in view could not be read.
const MOST_NUMBERED: usize = 200;

/// A point's mark, as `machine` sees it or, with none, as the whole model does.
pub fn glyph_of(subject: &Subject, machine: Option<&Trained>, point: &Point) -> Glyph {
    let scene = subject.scene;
    let class = if scene.params.task.classifies() { point.class } else { Some(0) };
    let plain = Glyph { is_test: point.is_test, ..Glyph::plain(class) };
    let Some(solution) = subject.solved() else { return plain };
    let Some(row) = solution.row_of(point.id) else { return plain };
    let (support, is_wrong) =
        match machine.map(|machine| (machine, machine.point(solution.params.task, row))) {
            None => (solution.support[row].standing, solution.is_misclassified(row)),
            Some((machine, Some(fit))) => {
                (solution.support_in(machine, row), fit.standing == Standing::Misclassified)
            }
            Some((_, None)) => return Glyph { is_prominent: false, ..plain },
        };
    Glyph {
        ring: if scene.draws(Layer::Support) { support } else { None },
        is_wrong: is_wrong && scene.draws(Layer::Errors),
        is_prominent: support.is_some() || !scene.draws(Layer::Fade),
        ..plain
    }
}

pub(super) fn draw(subject: &Subject, viewport: &Viewport) -> Marks {
    let Subject { scene, palette, .. } = *subject;
    let radius = glyph::radius(subject, viewport.area.size());
    let visible = viewport.area.grown(20.0);
    let place =
        |point: &Point| Some(viewport.to_screen(point.at)).filter(|&at| visible.contains(at));
    let machine = subject.machine();
    // The student's line is judged on one machine's classes, even while the fit is hidden.
    let judged = scene.own_line().and_then(|_| scene.lead_machine());
    let is_left_out = |point| {
        judged
            .as_ref()
            .zip(scene.label(point))
            .is_some_and(|(role, label)| role.sign(label).is_none())
    };
    let mark = |point| {
        let mut glyph = glyph_of(subject, machine, point);
        glyph.is_prominent &= !is_left_out(point);
        Some((glyph, place(point)?))
    };
    let placed: Vec<(Glyph, DVec2)> = scene.points.iter().filter_map(mark).collect();

    let mut marks = Marks { shapes: halos(subject, radius, place), legend: Vec::new() };
    if scene.draws(Layer::Numbers) && placed.len() <= MOST_NUMBERED {
        let offset = (Glyph::ring_radius(radius) + 2.0) * DVec2::new(0.8, 1.0);
        let number = |(number, point): (usize, &Point)| {
            Some(Shape::text(
                place(point)? + offset,
                number.to_string(),
                Anchor::Start,
                palette.muted,
                palette,
            ))
        };
        marks.shapes.extend((1..).zip(scene.points.iter()).filter_map(number));
    }
    explain(subject, &placed, &mut marks);
    marks.shapes.extend(glyph::group(placed.into_iter(), radius, palette));

    let culprits: Vec<DVec2> =
        hulls::culprits(subject).into_iter().filter_map(|id| place(scene.point(id)?)).collect();
    if !culprits.is_empty() {
        marks.shapes.extend(culprits.into_iter().map(|at| culprit_mark(at, radius, palette)));
        marks.explain(vec![culprit_mark(SAMPLE / 2.0, 3.2, palette)], "points responsible");
    }
    marks
}

fn explain(subject: &Subject, placed: &[(Glyph, DVec2)], marks: &mut Marks) {
    let task = subject.scene.params.task;
    let has = |is_kind: &dyn Fn(&Glyph) -> bool| placed.iter().any(|(glyph, _)| is_kind(glyph));
    let mut add =
        |glyph, meaning: &str| marks.explain(legend::mark(glyph, subject.palette), meaning);
    let neutral = Glyph::plain(None);

    let is_ringed = |standing| has(&|glyph| glyph.ring == Some(standing) && !glyph.is_wrong);
    let rings: Vec<Standing> = [Standing::OnMargin, Standing::Violating]
        .into_iter()
        .filter(|&ring| is_ringed(ring))
        .collect();
    for (index, &ring) in rings.iter().enumerate() {
        let place = describe::standing(task, ring);
        let meaning = match index {
            _ if rings.len() == 1 => "support vector".into(),
            0 => format!("support vector {place}"),
            _ => place.into(),
        };
        add(Glyph { ring: Some(ring), ..neutral }, &meaning);
    }
    if let Some((wrong, _)) = placed.iter().find(|(glyph, _)| glyph.is_wrong) {
        add(Glyph { ring: wrong.ring, is_wrong: true, ..neutral }, "misclassified");
    }
    if has(&|glyph| glyph.is_test) {
        add(Glyph { is_test: true, ..neutral }, "test point");
    }
    if has(&|glyph| glyph.class.is_none()) {
        add(neutral, "no class, so left out");
    }
}

fn culprit_mark(at: DVec2, radius: f64, palette: &Palette) -> Shape {
    let stroke = Stroke { dash: Some([3.2, 3.9]), ..Stroke::solid(palette.alert, 2.2) };
    Shape::ring(at, Glyph::ring_radius(radius) + 1.5, stroke)
}

/// Lights up the hovered and the selected point, wherever a figure has put them.
pub fn halos(
    subject: &Subject,
    radius: f64,
    place: impl Fn(&Point) -> Option<DVec2>,
) -> Vec<Shape> {
    let halo = |(id, is_selected): (Option<Id>, bool)| {
        Some(glyph::halo(place(subject.scene.point(id?)?)?, radius, is_selected, subject.palette))
    };
    [(subject.hovered, false), (subject.selected, true)].into_iter().filter_map(halo).collect()
}

/// The nearest of the placed points within `reach` of `at`; the latest, among equals.
pub fn nearest<'a>(
    placed: impl DoubleEndedIterator<Item = (&'a Point, DVec2)>,
    at: DVec2,
    reach: f64,
) -> Option<&'a Point> {
    let near = placed
        .rev()
        .map(|(point, place)| (point, place.distance_squared(at)))
        .filter(|near| near.1 <= reach * reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
}
