//! The lab's state. [`App::update`] takes in events, and [`App::work`] catches up with them once
//! a frame; no event refits or redraws anything itself. Time is passed in.

mod annotations;
mod charts;
mod course;
mod drawing;
mod event;
mod export;
mod extras;
mod fitting;
mod gesture;
mod glide;
mod import;
mod keys;
mod lecture;
mod measures;
pub mod panels;
mod panes;
pub mod sliders;
mod trainer;
mod update;

use std::rc::Rc;

use glam::DVec2;

use crate::figure::palette::{LIGHT, Palette};
use crate::figure::{Solution, Subject, Viewport, describe, homework, plot};
use crate::scene::{History, Id, Panel, Scene, View};
use crate::svm::Budget;
pub use course::{Completion, Course, Move};
use drawing::Drawing;
pub use event::{Dialog, Embedding, Event, Key, Message, Pane, Phase, Pointer, Tool};
pub use export::Format;
pub use extras::{EXTRAS, Extras};
use fitting::Fitting;
use gesture::Gesture;
use glide::{Glide, eased};
pub use import::{Import, Imported};
pub use keys::SHORTCUTS;
pub use lecture::Cue;
use lecture::{Journey, Sweep};
use panels::{Input, Panels};

/// The time in milliseconds.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// How long a frame may spend on the fit, and then on anything that can wait.
const FIT_SLICE: f64 = 9.0;
const IDLE_SLICE: f64 = 6.0;
/// What the panels get even when the fit has used up the frame.
const LEAST_SLICE: f64 = 2.0;

/// What the host page should hear of.
#[derive(Default)]
pub struct News {
    /// The user has finished an edit.
    pub changed: bool,
    pub fitted: Option<Rc<Solution>>,
    /// A lesson has begun or ended, or gone to another step.
    pub place: bool,
    pub completed: Option<Completion>,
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
    /// The table in the preview.
    pub import: Option<Box<Import>>,
    /// The table that was last accepted, kept so that other columns can be chosen.
    accepted: Option<Box<Import>>,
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
    /// A smooth raise, with where it began and where it ends.
    raising: Option<([f64; 2], Option<Glide>)>,
    /// Whether the user has asked for less motion.
    pub is_calm: bool,
    /// The table's row under the pointer.
    pointed_row: Option<Id>,
    /// The handle of the student's line that the arrow keys move.
    handle: Option<usize>,
    /// An earlier fit, shown as a ghost.
    pub pinned: Option<Rc<Solution>>,
    ghost: Drawing,
    /// The fit from which all but the support vectors have just been removed.
    pruned: Option<Rc<Solution>>,
    pub course: Option<Course>,
    /// Whether the lab has just done something itself, which the next frame must take in.
    has_acted: bool,
    pub is_dark: bool,
    pub is_lecturing: bool,
    /// The scene of the sequence that was last shown or saved.
    pub slide: Option<usize>,
    journey: Option<Journey>,
    pub sweep: Option<Sweep>,
    pub panels: Panels,
    /// The panel that the user opened last.
    pub opened: Option<Panel>,
    /// `None` until their file has arrived.
    pub extras: Option<&'static Extras>,
    fitting: Fitting,
    drawing: Drawing,
    news: News,
}

impl App {
    pub fn new(scene: Scene) -> Self {
        Self { extras: Some(&EXTRAS), ..Self::without_extras(scene) }
    }

    pub fn without_extras(scene: Scene) -> Self {
        Self {
            scene,
            history: History::default(),
            tool: Tool::Point,
            class: 0,
            selected: None,
            message: None,
            dialog: None,
            import: None,
            accepted: None,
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
            is_calm: false,
            pointed_row: None,
            handle: None,
            pinned: None,
            ghost: Drawing::default(),
            pruned: None,
            course: None,
            has_acted: false,
            is_dark: false,
            is_lecturing: false,
            slide: None,
            journey: None,
            sweep: None,
            panels: Panels::default(),
            opened: None,
            extras: None,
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
        let is_hidden = self.own_line().is_some_and(|line| !line.is_revealed);
        let solution = self
            .solution()
            .map(|solution| &**solution)
            .filter(|solution| solution.params.task == self.scene.params.task && !is_hidden);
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

    /// The table that the scene on show came from.
    pub fn source_table(&self) -> Option<&Import> {
        let is_on_show = |import: &&Import| {
            import.outcome.as_ref().is_ok_and(|imported| imported.scene.axes == self.scene.axes)
        };
        self.accepted.as_deref().filter(is_on_show).filter(|_| self.scene.source.is_none())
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

    /// Does one frame's share of whatever is outstanding, and tells whether more remains.
    pub fn work(&mut self, clock: Clock) -> bool {
        let now = clock();
        self.has_acted = false;
        self.move_on(now);
        if let Some(([from, to], glide)) = &mut self.raising {
            self.scene.view.raise = *to + (*from - *to) * (1.0 - eased(glide, now, self.is_calm));
        }
        self.raising.take_if(|(_, glide)| glide.is_none());

        let (in_fit_slice, is_in_gesture) =
            (|| clock() - now < FIT_SLICE, self.history.is_in_gesture());
        if let Some(solution) = self.fitting.work(
            &self.scene,
            is_in_gesture,
            clock,
            &mut Budget::lasting(&in_fit_slice),
        ) {
            self.message = self
                .pruned
                .take()
                .map(|before| Message {
                    text: homework::after_pruning(&before, &solution),
                    is_error: false,
                })
                .or(self.message.take());
            self.news.fitted = Some(solution);
        }
        let (solution, viewport) = (self.shown_solution(), self.viewport());
        let is_redrawn = self.drawing.follow(solution, &self.scene, viewport)
            | self.ghost.follow(self.pinned.clone(), &self.scene, viewport);

        let deadline = (now + IDLE_SLICE).max(clock() + LEAST_SLICE);
        let in_idle_slice = || clock() < deadline;
        let mut budget = Budget::lasting(&in_idle_slice);
        if !is_redrawn && !self.fitting.is_busy(&self.scene) {
            self.drawing.refine(&mut budget);
            self.ghost.refine(&mut budget);
        }
        if let Some(extras) = self.extras {
            (extras.work_on_panels)(self, now, &mut budget);
        }
        self.hovered = self
            .resting_pointer()
            .and_then(|(pane, at)| self.hit(pane, at, false))
            .map(|point| point.id)
            .or(self.pointed_row);
        if let Some(extras) = self.extras {
            (extras.supervise)(self);
        }
        !self.is_settled() || self.panels.is_toiling() || self.sweep.is_some()
    }

    fn work_on_panels(&mut self, now: f64, budget: &mut Budget) {
        let (solution, viewport) = (self.shown_solution(), self.viewport());
        let input = solution.as_ref().map(|solution| Input {
            scene: &self.scene,
            solution,
            viewport,
            selected: self.selected,
            is_in_gesture: self.history.is_in_gesture(),
            is_calm: self.is_calm,
            now,
        });
        self.panels.work(input.as_ref(), budget);
        let on_matrix = self.resting_pointer().filter(|(pane, _)| *pane == Pane::Gram);
        let pair = on_matrix.and_then(|(_, at)| self.gram_pair(at));
        self.panels.gram.iter_mut().for_each(|gram| gram.hovered = pair);
    }

    fn shown_solution(&self) -> Option<Rc<Solution>> {
        self.solution().filter(|_| self.subject().solution.is_some()).cloned()
    }

    fn resting_pointer(&self) -> Option<(Pane, DVec2)> {
        self.hover.filter(|_| self.gesture.is_none())
    }

    /// Whether the fit is solved and drawn. The panels' long jobs may still be running.
    pub fn is_settled(&self) -> bool {
        let is_moving = self.has_acted
            || self.journey.is_some()
            || self.course.as_ref().is_some_and(Course::is_showing);
        !is_moving
            && self.activity().is_none()
            && self.raising.is_none()
            && self.ghost.progress().is_none()
            && !self.panels.is_behind()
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

    /// Facts about the hovered point, else the selected one or the place under the pointer.
    pub fn inspected(&self) -> Vec<String> {
        let (subject, viewport) = (self.subject(), self.viewport());
        let about =
            |id: Option<Id>| Some(describe::point(&subject, self.scene.point(id?)?, &viewport));
        let pointed = self
            .resting_pointer()
            .filter(|&(pane, at)| pane == Pane::Plot && viewport.area.contains(at));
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
            let goal = if self.course.as_ref().is_some_and(|course| course.is_met) {
                "The step’s goal is met. "
            } else {
                ""
            };
            format!("{goal}{place}{}", describe::outcome(&self.subject()))
        })
    }

    /// The CSS cursor for a pane.
    pub fn cursor_style(&self, pane: Pane) -> &'static str {
        let can_edit = pane == Pane::Plot && !self.scene.view.is_locked;
        match (self.gesture.as_ref().is_some_and(Gesture::is_dragging), self.hovered) {
            _ if !pane.zooms() => "pointer",
            (false, _)
                if pane == Pane::Plot
                    && self.hover.is_some_and(|(_, at)| self.handle_at(at, false).is_some()) =>
            {
                "grab"
            }
            _ if can_edit && self.tool != Tool::Point => "crosshair",
            (true, _) => "grabbing",
            (false, Some(_)) if !can_edit => "pointer",
            (false, None) if can_edit => "crosshair",
            (false, _) => "grab",
        }
    }
}
