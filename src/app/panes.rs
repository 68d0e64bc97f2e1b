//! What each pane shows, and what lies under a pointer there.

use glam::DVec2;

use super::{App, Pane};
use crate::figure::charts::{self, loss, roc, steps};
use crate::figure::glyph::{self, Glyph};
use crate::figure::lift::space::Space;
use crate::figure::lift::surface::Surface;
use crate::figure::shape::Figure;
use crate::figure::{Subject, plot};
use crate::scene::{Id, Lift, Point, Scene};

impl App {
    fn surface(&self) -> Surface<'_> {
        Surface::new(
            self.subject(),
            self.viewport(),
            self.drawing.backdrop.field.as_deref(),
            self.size(Pane::Lift),
        )
    }

    fn space(&self) -> Option<Space<'_>> {
        let lifting = self.panels.lift.as_ref()?;
        let (embedding, earlier) = (lifting.embedding.as_ref()?, lifting.earlier.as_ref());
        Some(Space {
            subject: self.subject(),
            embedding,
            earlier,
            arrival: lifting.arrival,
            size: self.size(Pane::Lift),
        })
    }

    pub fn lift_caption(&self) -> String {
        self.panels
            .lift
            .as_ref()
            .map_or_else(|| self.surface().caption(), |lifting| lifting.caption.clone())
    }

    /// The plot without the pointer's own marks.
    pub(super) fn plot(&self, subject: &Subject) -> Figure {
        let mut figure = plot::figure(
            subject,
            &self.drawing.backdrop,
            self.annotations().0,
            self.size(Pane::Plot),
        );
        figure
            .shapes
            .extend(self.extras.map_or(Vec::new(), |extras| (extras.own_line_shapes)(self)));
        figure
    }

    pub fn figure(&self, pane: Pane) -> Figure {
        match pane {
            Pane::Plot => {
                let mut figure = self.plot(&self.subject());
                figure.shapes.extend(self.pointer_shapes());
                figure
            }
            Pane::Lift if self.shows_surface() => {
                let surface = self.surface();
                surface.figure(self.drawing.sheet(&surface))
            }
            _ => self
                .extras
                .and_then(|extras| (extras.panel_figure)(self, pane))
                .unwrap_or_else(|| charts::blank(self.size(pane))),
        }
    }

    fn shows_surface(&self) -> bool {
        self.scene.view.lift == Lift::Surface || self.panels.lift.is_none()
    }

    pub(super) fn panel_figure(&self, pane: Pane) -> Option<Figure> {
        let (subject, size, palette, panels) =
            (self.subject(), self.size(pane), self.palette, &self.panels);
        let (map, params) = (panels.tune.as_ref().map(|tuning| &tuning.map), &self.scene.params);
        let walk =
            panels.steps.as_ref().and_then(|stepping| Some((stepping, stepping.walk.as_ref()?)));
        match pane {
            Pane::Plot => None,
            Pane::Lift => self.space().map(|space| space.figure()),
            Pane::Preview => {
                let empty = Scene::default();
                let scene = self
                    .import
                    .as_ref()
                    .and_then(|import| import.outcome.as_ref().ok())
                    .map_or(&empty, |imported| &imported.scene);
                Some(plot::figure(
                    &Subject { scene, solution: None, selected: None, hovered: None, palette },
                    &Default::default(),
                    Vec::new(),
                    size,
                ))
            }
            Pane::Gram => panels
                .gram
                .as_ref()
                .and_then(|gram| Some(gram.matrix.as_ref()?.figure(&subject, gram.cell(), size))),
            Pane::PairBox => walk.map(|(stepping, walk)| {
                let name = |id: Id| {
                    format!("α of point {}", self.scene.index_of(id).map_or(0, |index| index + 1))
                };
                let [first, second] = stepping
                    .pair()
                    .map_or(["α of one point".into(), "α of another".into()], |pair| {
                        pair.map(name)
                    });
                steps::pair_box(walk, stepping.step(), [&first, &second], size, palette)
            }),
            Pane::Objectives => walk.map(|(stepping, walk)| {
                steps::objectives(
                    walk,
                    stepping.step(),
                    self.scene.params.is_definite(2),
                    size,
                    palette,
                )
            }),
            Pane::Loss => Some(loss::figure(&subject, size)),
            Pane::Roc => panels
                .test
                .as_ref()
                .and_then(|testing| testing.report.roc.as_ref())
                .map(|(curve, rates)| roc::figure(curve, *rates, size, palette)),
            Pane::Map => map.map(|map| map.heat(params, size, palette)),
            Pane::Slice(axis) => map.map(|map| map.slice(axis, params, size, palette)),
        }
    }

    /// The point that a pointer at this pixel would take hold of.
    pub fn hit(&self, pane: Pane, at: DVec2, is_coarse: bool) -> Option<&Point> {
        let reach = if is_coarse {
            22.0
        } else {
            Glyph::ring_radius(glyph::radius(&self.subject(), self.size(pane))) + 1.5
        };
        match pane {
            Pane::Plot => {
                let viewport = self.viewport();
                self.nearest(&|point| Some(viewport.to_screen(point.at)), at, reach)
            }
            Pane::Lift if self.shows_surface() => {
                let surface = self.surface();
                self.nearest(&|point| surface.place(point), at, reach)
            }
            _ => (self.extras?.panel_hit)(self, pane, at, reach),
        }
    }

    pub(super) fn panel_hit(&self, pane: Pane, at: DVec2, reach: f64) -> Option<&Point> {
        match pane {
            Pane::Lift => self.nearest(&self.space()?.placer(), at, reach),
            Pane::Loss => self.nearest(&loss::placer(&self.subject(), self.size(pane)), at, reach),
            _ => None,
        }
    }

    fn nearest(
        &self,
        place: &dyn Fn(&Point) -> Option<DVec2>,
        at: DVec2,
        reach: f64,
    ) -> Option<&Point> {
        let placed = self.scene.points.iter().filter_map(|point| Some((point, place(point)?)));
        plot::nearest(placed, at, reach)
    }

    /// The two points of the kernel matrix's cell under a pixel.
    pub(super) fn gram_pair(&self, at: DVec2) -> Option<[Id; 2]> {
        let matrix = self.panels.gram.as_ref()?.matrix.as_ref()?;
        Some(matrix.cell_at(self.size(Pane::Gram), at)?.map(|index| matrix.ids[index]))
    }

    pub fn hovered_cell(&self) -> Option<[usize; 2]> {
        let (pane, at) = self.hover.filter(|(pane, _)| *pane == Pane::Map)?;
        charts::tune::Map::cell_at(self.size(pane), at, self.palette)
    }
}
