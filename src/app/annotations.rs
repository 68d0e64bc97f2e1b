//! What the panels and comparisons draw on the plot, each with its entry in the legend.

use std::rc::Rc;

use glam::DVec2;

use super::gesture::BRUSH_RADIUS;
use super::{App, Pane, Tool};
use crate::figure::Solution;
use crate::figure::glyph;
use crate::figure::plot::legend::{self, Entry};
use crate::figure::plot::own_line;
use crate::figure::readouts::{self, Readout};
use crate::figure::shape::{Polyline, Shape, Stroke};
use crate::scene::{Id, Lift, OwnLine};
use crate::svm::Task;
use crate::svm::kernel::LINEAR;

/// How many of the largest shares of f get a line to the probe.
const MOST_SHARES: usize = 40;

/// Shapes, and their entries in the legend.
pub type Annotations = (Vec<Shape>, Vec<Entry>);

impl App {
    pub fn legend(&self) -> Vec<Entry> {
        [legend::entries(&self.subject()), self.annotations().1].concat()
    }

    pub(super) fn annotations(&self) -> Annotations {
        self.extras.map(|extras| (extras.annotations)(self)).unwrap_or_default()
    }

    pub(super) fn gather_annotations(&self) -> Annotations {
        let (palette, panels, rival) = (self.palette, &self.panels, own_line::stroke(self.palette));
        let (mut shapes, mut entries) = (self.grid(), Vec::new());
        let mut add = |outlines: &[Rc<[Polyline]>], stroke: Stroke, meaning: &str| {
            shapes
                .extend(outlines.iter().map(|lines| Shape::Lines { lines: lines.clone(), stroke }));
            entries.push(Entry { sample: legend::stroke(stroke), meaning: meaning.into() });
        };
        if let Some(job) = &panels.resamples {
            add(&job.outlines, Stroke::solid(palette.ink.faded(0.24), 1.0), "30 resamples");
        }
        if self.pinned.is_some() {
            add(
                &[self.ghost.backdrop.outline()],
                Stroke::solid(palette.muted.faded(0.42), 6.0),
                "pinned",
            );
        }
        if let Some(job) = panels.lift.as_ref().filter(|_| self.scene.view.lift == Lift::Features) {
            add(std::slice::from_ref(&job.pulled_back), rival, "your features");
        }
        if let Some(job) = &panels.steps {
            add(
                std::slice::from_ref(&job.boundary),
                Stroke { width: 4.5, color: rival.color.faded(0.6), ..rival },
                "SMO so far",
            );
        }
        let threshold = self.scene.view.threshold;
        let has_threshold = threshold != 0.0
            && self.subject().machine().is_some()
            && panels.test.as_ref().is_some_and(|job| job.report.roc.is_some());
        if let Some(field) = self.drawing.backdrop.field.as_ref().filter(|_| has_threshold) {
            add(&[field.level_set(threshold)], Stroke::dotted(palette.rival, 2.6), "threshold");
        }
        if self.own_line().is_some() {
            add(&[], rival, "your line");
        }
        shapes.extend(self.links());
        (shapes, entries)
    }

    /// A dot wherever a point can snap to.
    fn grid(&self) -> Vec<Shape> {
        let viewport = self.viewport();
        let Some(snap) = self
            .scene
            .view
            .snap
            .filter(|&snap| snap >= 10.0 * viewport.per_pixel().abs().max_element())
        else {
            return Vec::new();
        };
        let (first, count) = ((viewport.window.min / snap).ceil(), viewport.window.size() / snap);
        let places = (0..=count.x as u32).flat_map(|column| {
            (0..=count.y as u32)
                .map(move |row| (first + DVec2::new(column.into(), row.into())) * snap)
        });
        let glyph = vec![Shape::disc(DVec2::ZERO, 1.1, self.palette.rule)];
        vec![Shape::Marks {
            glyph,
            reach: 2.0,
            at: places.map(|at| viewport.to_screen(at)).collect(),
        }]
    }

    /// Lines between points that a panel is relating to each other.
    fn links(&self) -> Vec<Shape> {
        let (viewport, palette, panels) = (self.viewport(), self.palette, &self.panels);
        let limits = viewport.area.grown(1e4);
        let place = |id: Id| {
            Some(viewport.to_screen(self.scene.point(id)?.at).clamp(limits.min, limits.max))
        };
        let radius =
            glyph::Glyph::ring_radius(glyph::radius(&self.subject(), viewport.area.size())) + 4.0;
        let mut shapes = Vec::new();
        if let Some(job) = panels.steps.as_ref().filter(|job| !job.is_at_end()) {
            let lit = job.ids.iter().zip(&job.alphas).filter(|(_, alpha)| **alpha > 0.0);
            shapes.push(Shape::Marks {
                glyph: vec![Shape::disc(DVec2::ZERO, radius, palette.rival.faded(0.2))],
                reach: radius + 1.0,
                at: lit.filter_map(|(&id, _)| place(id)).collect(),
            });
        }
        let pairs = [
            panels.gram.as_ref().and_then(|gram| gram.linked()),
            panels.steps.as_ref().filter(|job| !job.is_at_end()).and_then(|job| job.pair()),
        ];
        for [from, to] in pairs
            .into_iter()
            .flatten()
            .filter_map(|[first, second]| Some([place(first)?, place(second)?]))
        {
            shapes.push(Shape::line([from, to], Stroke::dotted(palette.rival, 2.4)));
            shapes.extend(
                [from, to].map(|end| Shape::ring(end, radius, Stroke::solid(palette.rival, 2.4))),
            );
        }
        if let Some((breakdown, solution)) =
            panels.table.as_ref().and_then(|table| table.breakdown.as_ref()).zip(self.solution())
        {
            let probe = viewport.to_screen(breakdown.at).clamp(limits.min, limits.max);
            let mut shares: Vec<(f64, Id)> = breakdown
                .shares
                .iter()
                .zip(&solution.rows)
                .filter(|(share, _)| **share != 0.0)
                .map(|(share, row)| (share.abs(), row.id))
                .collect();
            shares.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            for &(share, id) in
                shares.iter().take(MOST_SHARES).filter(|(share, _)| *share > 0.02 * shares[0].0)
            {
                let color = palette.class(
                    self.scene
                        .point(id)
                        .and_then(|point| point.class)
                        .filter(|_| self.scene.params.task.classifies()),
                );
                shapes.extend(place(id).map(|at| {
                    Shape::line(
                        [probe, at],
                        Stroke::solid(color.faded(0.35), 0.5 + 5.0 * share / shares[0].0),
                    )
                }));
            }
            shapes.extend(
                self.selected
                    .is_none()
                    .then(|| crosshair(probe, Stroke::solid(palette.rival, 2.2))),
            );
        }
        shapes
    }

    /// The brush's outline, and the keyboard's crosshair.
    pub(super) fn pointer_shapes(&self) -> Vec<Shape> {
        let (ink, cursor) = (self.palette.ink, self.cursor.filter(|_| self.selected.is_none()));
        let aim = self
            .hover
            .filter(|(pane, _)| *pane == Pane::Plot)
            .map(|(_, at)| at)
            .or(cursor)
            .filter(|_| self.tool != Tool::Point);
        let brush =
            aim.map(|at| Shape::ring(at, BRUSH_RADIUS, Stroke::dashed(ink.faded(0.7), 1.0)));
        brush.into_iter().chain(cursor.map(|at| crosshair(at, Stroke::solid(ink, 1.8)))).collect()
    }

    /// It counts only against the linear C-SVC, whose objective it is judged by.
    pub fn own_line(&self) -> Option<OwnLine> {
        self.scene
            .view
            .line
            .filter(|_| self.scene.params.task == Task::Svc && self.scene.params.kernel == LINEAR)
    }

    /// The student's line with the fit that it is judged by, even while that is hidden.
    pub fn judged_line(&self) -> Option<(OwnLine, Option<own_line::Judged>, &Solution)> {
        let (line, solution) = (self.own_line()?, self.solution()?);
        Some((line, own_line::judge(line, &self.scene, solution), solution))
    }

    pub(super) fn own_line_shapes(&self) -> Vec<Shape> {
        self.judged_line().map_or(Vec::new(), |(line, judged, _)| {
            own_line::shapes(line, judged.as_ref(), &self.viewport(), self.palette)
        })
    }

    pub(super) fn own_line_readouts(&self) -> Option<Vec<Readout>> {
        let (line, judged, solution) = self.judged_line()?;
        Some(own_line::readouts(line, judged.as_ref(), &self.scene, solution))
    }

    /// `clock_tick` is the shortest time that the clock can tell.
    pub fn readouts(&self, clock_tick: f64) -> Vec<Readout> {
        let of_own_line = self.extras.and_then(|extras| (extras.own_line_readouts)(self));
        of_own_line.unwrap_or_else(|| readouts::readouts(&self.subject(), clock_tick))
    }
}

fn crosshair(at: DVec2, stroke: Stroke) -> Shape {
    Shape::Lines {
        lines: [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
            .map(|arm| vec![at + 4.0 * arm, at + 14.0 * arm])
            .into(),
        stroke,
    }
}
