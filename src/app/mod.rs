//! The lab's state. [`App::update`] takes in events, and [`App::work`] catches up with them once
//! a frame; no event refits or redraws anything itself. Time is passed in.

mod drawing;
mod event;
mod export;
mod fitting;
mod gesture;
mod import;
mod keys;
pub mod sliders;
mod trainer;
mod update;

use std::rc::Rc;

use glam::DVec2;

use crate::figure::glyph::{self, Glyph};
use crate::figure::lift::surface::Surface;
use crate::figure::palette::{LIGHT, Palette};
use crate::figure::shape::{Figure, Shape, Stroke};
use crate::figure::{Solution, Subject, Viewport, describe, plot};
use crate::scene::{History, Id, Point, Scene, View};
use crate::svm::Budget;
use drawing::Drawing;
pub use event::{Dialog, Embedding, Event, Key, Message, Pane, Phase, Pointer, Tool};
pub use export::Format;
use fitting::Fitting;
use gesture::{BRUSH_RADIUS, Gesture};
pub use import::{Import, Imported};
pub use keys::SHORTCUTS;

/// The time in milliseconds.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// How long a frame may spend on the fit, and then on anything that can wait.
const FIT_SLICE: f64 = 9.0;
const IDLE_SLICE: f64 = 6.0;
/// How long raising the surface takes.
const RAISE_TIME: f64 = 1100.0;

/// What the host page should hear of.
#[derive(Default)]
pub struct News {
    /// The user has finished an edit.
    pub changed: bool,
    pub fitted: Option<Rc<Solution>>,
}

pub struct App {
    pub scene: Scene,
    pub history: History,
    pub tool: Tool,
    /// The class of the next point.
    pub class: usize,
    pub selected: Option<Id>,
    pub message: Option<Message>,
    pub dialog: Option<Dialog>,
    /// The table last opened, kept so that other columns can be chosen.
    pub import: Option<Box<Import>>,
    pub format: Format,
    pub embedding: Embedding,
    /// The view that students are to get, once it differs from the scene's own.
    shared_view: Option<View>,
    pub shows_settings: bool,
    pub palette: &'static Palette,
    /// Where a pointer rests.
    hover: Option<(Pane, DVec2)>,
    hovered: Option<Id>,
    /// The keyboard's place on the plot, in pixels.
    cursor: Option<DVec2>,
    gesture: Option<Gesture>,
    sizes: Vec<(Pane, DVec2)>,
    /// A smooth raise: where it began and ends, and its starting time once a frame has seen it.
    raising: Option<([f64; 2], Option<f64>)>,
    fitting: Fitting,
    drawing: Drawing,
    news: News,
}

impl App {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            history: History::default(),
            tool: Tool::Point,
            class: 0,
            selected: None,
            message: None,
            dialog: None,
            import: None,
            format: Format::Scene,
            embedding: Embedding::Link,
            shared_view: None,
            shows_settings: false,
            palette: &LIGHT,
            hover: None,
            hovered: None,
            cursor: None,
            gesture: None,
            sizes: Vec::new(),
            raising: None,
            fitting: Fitting::default(),
            drawing: Drawing::default(),
            news: News::default(),
        }
    }

    pub fn solution(&self) -> Option<&Rc<Solution>> {
        self.fitting.solution.as_ref()
    }

    pub fn subject(&self) -> Subject<'_> {
        // A fit for another task would be read wrongly.
        let solution = self
            .solution()
            .map(|solution| &**solution)
            .filter(|solution| solution.params.task == self.scene.params.task);
        Subject {
            scene: &self.scene,
            solution,
            selected: self.selected,
            hovered: self.hovered,
            palette: self.palette,
        }
    }

    pub fn shared_scene(&self) -> Scene {
        Scene {
            view: self.shared_view.as_ref().unwrap_or(&self.scene.view).clone(),
            ..self.scene.clone()
        }
    }

    pub fn is_dark(&self) -> bool {
        *self.palette != LIGHT
    }

    pub fn size(&self, pane: Pane) -> DVec2 {
        self.sizes
            .iter()
            .find(|(own, _)| *own == pane)
            .map_or(DVec2::new(720.0, 540.0), |&(_, size)| size)
    }

    pub fn viewport(&self) -> Viewport {
        plot::viewport(&self.scene, self.size(Pane::Plot))
    }

    pub fn surface(&self) -> Surface<'_> {
        Surface::new(
            self.subject(),
            self.viewport(),
            self.drawing.backdrop.field.as_deref(),
            self.size(Pane::Lift),
        )
    }

    /// Does one frame's share of whatever is outstanding, and tells whether more remains.
    pub fn work(&mut self, clock: Clock) -> bool {
        let start = clock();
        self.animate(start);
        let in_fit_slice = || clock() - start < FIT_SLICE;
        let is_in_gesture = self.history.is_in_gesture();
        if let Some(solution) = self.fitting.work(
            &self.scene,
            is_in_gesture,
            clock,
            &mut Budget::lasting(&in_fit_slice),
        ) {
            self.news.fitted = Some(solution);
        }
        let solution = self.solution().filter(|_| self.subject().solution.is_some()).cloned();
        let is_redrawn = self.drawing.follow(solution, &self.scene, self.viewport());
        if !is_redrawn && !self.fitting.is_busy(&self.scene) {
            let in_idle_slice = || clock() - start < IDLE_SLICE;
            self.drawing.refine(&mut Budget::lasting(&in_idle_slice));
        }
        self.hovered = self
            .hover
            .filter(|_| self.gesture.is_none())
            .and_then(|(pane, at)| self.hit(pane, at, false))
            .map(|point| point.id);
        self.activity().is_some() || self.raising.is_some()
    }

    fn animate(&mut self, now: f64) {
        let Some(([from, to], start)) = &mut self.raising else { return };
        let share = ((now - *start.get_or_insert(now)) / RAISE_TIME).min(1.0);
        self.scene.view.raise = *to + (*from - *to) * (1.0 - share * share * (3.0 - 2.0 * share));
        self.raising = self.raising.filter(|_| share < 1.0);
    }

    /// What keeps the picture from being final, and how far along that is.
    pub fn activity(&self) -> Option<(&'static str, f64)> {
        let solving =
            self.fitting.is_busy(&self.scene).then(|| ("Solving", self.fitting.progress()));
        solving.or_else(|| Some(("Refining the picture", self.drawing.progress()?)))
    }

    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }

    pub fn figure(&self, pane: Pane) -> Figure {
        match pane {
            Pane::Plot => {
                let mut figure =
                    plot::figure(&self.subject(), &self.drawing.backdrop, self.size(pane));
                figure.shapes.extend(self.pointer_shapes());
                figure
            }
            Pane::Lift => {
                let surface = self.surface();
                surface.figure(self.drawing.sheet(&surface))
            }
            Pane::Preview => {
                let empty = Scene::default();
                let scene = self
                    .import
                    .as_ref()
                    .and_then(|import| import.outcome.as_ref().ok())
                    .map_or(&empty, |imported| &imported.scene);
                let subject = Subject {
                    scene,
                    solution: None,
                    selected: None,
                    hovered: None,
                    palette: self.palette,
                };
                plot::figure(&subject, &Default::default(), self.size(pane))
            }
        }
    }

    /// The brush's outline, and the keyboard's crosshair.
    fn pointer_shapes(&self) -> Vec<Shape> {
        let stroke = Stroke::solid(self.palette.ink.faded(0.7), 1.3);
        let mut shapes = Vec::new();
        let cursor = self.cursor.filter(|_| self.selected.is_none());
        let aim = self.hover.filter(|(pane, _)| *pane == Pane::Plot).map(|(_, at)| at).or(cursor);
        shapes.extend(
            aim.filter(|_| self.tool != Tool::Point)
                .map(|at| Shape::ring(at, BRUSH_RADIUS, Stroke::dashed(stroke.color, 1.0))),
        );
        if let Some(at) = cursor {
            let arms = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                .map(|arm| vec![at + 4.0 * arm, at + 14.0 * arm]);
            shapes.push(Shape::Lines {
                lines: arms.into(),
                stroke: Stroke::solid(self.palette.ink, 1.8),
            });
        }
        shapes
    }

    /// The point that a pointer at this pixel would take hold of.
    pub fn hit(&self, pane: Pane, at: DVec2, is_coarse: bool) -> Option<&Point> {
        let reach = if is_coarse {
            22.0
        } else {
            Glyph::ring_radius(glyph::radius(&self.scene, self.size(pane))) + 1.5
        };
        let points = self.scene.points.iter();
        match pane {
            Pane::Plot => {
                let viewport = self.viewport();
                plot::nearest(points.map(|point| (point, viewport.to_screen(point.at))), at, reach)
            }
            Pane::Lift => {
                let surface = self.surface();
                plot::nearest(
                    points.filter_map(|point| Some((point, surface.place(point)?))),
                    at,
                    reach,
                )
            }
            Pane::Preview => None,
        }
    }

    /// Facts about the hovered point, else the selected one or the place under the pointer.
    pub fn inspected(&self) -> Vec<String> {
        let (subject, viewport) = (self.subject(), self.viewport());
        let about =
            |id: Option<Id>| Some(describe::point(&subject, self.scene.point(id?)?, &viewport));
        let pointed = self.hover.filter(|&(pane, at)| {
            pane == Pane::Plot && self.gesture.is_none() && viewport.area.contains(at)
        });
        let place = |pixel: DVec2| describe::place(&subject, viewport.to_data(pixel), &viewport);
        let under_pointer = || about(self.hovered).or_else(|| Some(place(pointed?.1)));
        let under_keys = || about(self.selected).or_else(|| Some(place(self.cursor?)));
        (if self.cursor.is_some() { under_keys() } else { under_pointer().or_else(under_keys) })
            .unwrap_or_default()
    }

    /// Whether no gesture or fit is under way.
    pub fn is_still(&self) -> bool {
        !self.history.is_in_gesture() && !self.fitting.is_busy(&self.scene)
    }

    /// What a screen reader should hear of the present state. `None` while that is changing.
    pub fn announcement(&self) -> Option<String> {
        let is_keyed = self.cursor.is_some();
        self.is_still().then(|| {
            let place = if is_keyed { self.inspected().join(", ") + ". " } else { String::new() };
            place + &describe::outcome(&self.subject())
        })
    }

    /// The CSS cursor for a pane.
    pub fn cursor_style(&self, pane: Pane) -> &'static str {
        let can_edit = pane == Pane::Plot && !self.scene.view.is_locked;
        match (self.gesture.as_ref().is_some_and(Gesture::is_dragging), self.hovered) {
            _ if can_edit && self.tool != Tool::Point => "crosshair",
            (true, _) => "grabbing",
            (false, Some(_)) if !can_edit => "pointer",
            (false, None) if can_edit => "crosshair",
            (false, _) => "grab",
        }
    }
}
