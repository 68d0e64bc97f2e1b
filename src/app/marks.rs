//! What panels and comparisons draw on the plot, each with its entry in the legend.

use std::rc::Rc;

use glam::DVec2;

use super::App;
use super::panels::Sight;
use crate::figure::glyph::{self, Glyph};
pub use crate::figure::plot::Marks;
use crate::figure::plot::own_line;
use crate::figure::shape::{Polyline, Shape, Stroke};
use crate::scene::Id;

impl Marks {
    pub fn outlines(&mut self, outlines: &[Rc<[Polyline]>], stroke: Stroke, meaning: &str) {
        self.lines(outlines.concat(), stroke, meaning);
    }

    /// Rings two points, and joins them.
    pub fn link(&mut self, sight: &Sight, pair: [Id; 2]) {
        let [Some(from), Some(to)] = pair.map(|id| sight.place_of(id)) else { return };
        let color = sight.subject.palette.rival;
        self.shapes.push(Shape::line([from, to], Stroke::dotted(color, 2.4)));
        let ring = |end| Shape::ring(end, sight.halo_radius(), Stroke::solid(color, 2.4));
        self.shapes.extend([from, to].map(ring));
    }
}

impl Sight<'_> {
    /// A place on the plot, held near enough for a canvas.
    pub fn place(&self, at: DVec2) -> DVec2 {
        let limits = self.viewport.area.grown(1e4);
        self.viewport.to_screen(at).clamp(limits.min, limits.max)
    }

    pub fn place_of(&self, id: Id) -> Option<DVec2> {
        Some(self.place(self.subject.scene.point(id)?.at))
    }

    /// A radius that clears a point's own mark.
    pub fn halo_radius(&self) -> f64 {
        Glyph::ring_radius(glyph::radius(&self.subject, self.viewport.area.size())) + 4.0
    }
}

pub fn crosshair(at: DVec2, stroke: Stroke) -> Shape {
    let arms = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
    Shape::Lines { lines: arms.map(|arm| vec![at + 4.0 * arm, at + 14.0 * arm]).into(), stroke }
}

impl App {
    pub(super) fn marks(&self) -> Marks {
        let sight = self.sight();
        let scene = self.scene();
        let palette = self.palette();
        let mut marks =
            Marks { shapes: snap_grid(&sight).into_iter().collect(), legend: Vec::new() };
        if self.document.pinned().is_some() {
            let outline = self.ghost.drawing.backdrop().outline();
            marks.outlines(&[outline], Stroke::solid(palette.muted.faded(0.42), 6.0), "pinned");
        }
        own_line::draw(
            &sight.subject,
            self.solution().map(Rc::as_ref),
            &sight.viewport,
            &mut marks,
        );
        if sight.subject.solution.is_none() {
            return marks;
        }
        if let Some(resamples) = &self.resamples {
            let stroke = Stroke::solid(palette.ink.faded(0.24), 1.0);
            marks.outlines(resamples.outlines(), stroke, "30 resamples");
        }
        for panel in self.panels.in_use(scene) {
            panel.mark(&sight, &mut marks);
        }
        marks
    }
}

/// A dot wherever a point can snap to, unless they would be too close to tell apart.
fn snap_grid(Sight { subject, viewport, .. }: &Sight) -> Option<Shape> {
    let pixel = viewport.per_pixel().abs().max_element();
    let snap = subject.scene.view.snap.filter(|&snap| snap >= 10.0 * pixel)?;
    let first = (viewport.window.min / snap).ceil();
    let counts = (viewport.window.size() / snap).to_array().map(|count| count as u32);
    let places = (0..=counts[0]).flat_map(|column| {
        (0..=counts[1]).map(move |row| (first + DVec2::new(column.into(), row.into())) * snap)
    });
    Some(Shape::Marks {
        glyph: vec![Shape::disc(DVec2::ZERO, 1.1, subject.palette.rule)],
        reach: 2.0,
        at: places.map(|at| viewport.to_screen(at)).collect(),
    })
}
