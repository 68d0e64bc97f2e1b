//! The one place where events become state.

use glam::DVec2;

use super::{App, Dialog, Event, Message, Pane, Tool};
use crate::figure::palette::Palette;
use crate::scene::{Camera, Edit, History, OwnLine, Scene, Window};
use crate::svm::kernel::LINEAR;
use crate::svm::{Params, Task};

impl App {
    pub fn update(&mut self, event: Event) {
        let view = &mut self.scene.view;
        match event {
            Event::Edit(edit) => {
                self.commit();
                self.edit(edit);
                self.commit();
            }
            Event::Adjust(edit) => {
                self.arrive();
                self.edit(edit);
            }
            Event::Commit => self.commit(),
            Event::Undo | Event::Redo => {
                self.commit();
                let step = if matches!(event, Event::Undo) { History::undo } else { History::redo };
                self.news.changed |= step(&mut self.history, &mut self.scene);
                (self.gesture, self.message) = (None, None);
            }
            Event::Reset(scene) => {
                self.news.place |= self.course.take().is_some();
                self.start_over(*scene);
                self.accepted = None;
            }
            Event::Configure(scene) => {
                self.selected = self.selected.filter(|_| scene.points == self.scene.points);
                self.scene = *scene;
            }
            Event::Pointer(pane, pointer) => self.point(pane, pointer),
            Event::Key(pane, key) => self.press(pane, key),
            Event::Zoom(Pane::Plot, about, factor) => {
                let fixed = about.map_or(self.scene.view.window.centre(), |pixel| {
                    self.viewport().to_data(pixel)
                });
                self.show(self.scene.view.window.zoomed(fixed, factor));
            }
            Event::Zoom(_, _, factor) => view.camera = view.camera.moved(0.0, 0.0, factor),
            Event::Home(Pane::Plot) => self.scene.fit_window(),
            Event::Home(_) => view.camera = Camera::default(),
            Event::Blur => {
                self.cursor = None;
                if self.gesture.is_none() && self.journey.is_none() && self.sweep.is_none() {
                    self.commit();
                }
            }
            Event::Dark(is_dark) => self.is_dark = is_dark,
            Event::Study(next) => drop(self.extras.map(|extras| (extras.study)(self, next))),
            Event::Cue(cue) => self.follow_cue(cue),
            Event::Tool(tool) => self.tool = tool,
            Event::Class(class) => {
                self.class = class;
                if self.tool == Tool::Erase {
                    self.tool = Tool::Point;
                }
            }
            Event::Select(id) => self.selected = id,
            Event::Machine(machine) => view.machine = machine,
            Event::Overlay(overlay, is_on) => view.switch_overlay(overlay, is_on),
            Event::Panel(panel, is_open) => {
                view.switch_panel(panel, is_open);
                self.opened = is_open.then_some(panel);
            }
            Event::Lift(lift, features) => (view.lift, view.features) = (lift, features),
            Event::Snap(snap) => view.snap = snap,
            Event::Threshold(threshold) => view.threshold = threshold,
            Event::OwnLine(false) => view.line = None,
            Event::OwnLine(true) => self.start_own_line(),
            Event::Reveal(is_revealed) => {
                view.line.iter_mut().for_each(|line| line.is_revealed = is_revealed)
            }
            Event::Pin(is_on) => {
                self.pinned =
                    self.solution().filter(|solution| is_on && solution.model.is_some()).cloned()
            }
            Event::Prune => self.prune(),
            Event::Table(settings) => {
                let old = self
                    .panels
                    .table
                    .as_mut()
                    .map(|table| std::mem::replace(&mut table.settings, settings));
                // A typed probe takes over from a selected point.
                self.selected.take_if(|_| old.is_some_and(|old| old.probe != settings.probe));
            }
            Event::Scroll(first) => {
                self.panels.table.iter_mut().for_each(|table| table.first = first)
            }
            Event::PointAt(id) => self.pointed_row = id,
            Event::Steps(command) => {
                self.panels.steps.iter_mut().for_each(|steps| steps.obey(command))
            }
            Event::Raise(height) => (view.raise, self.raising) = (height.clamp(0.0, 1.0), None),
            Event::RaiseTowards(height) => {
                self.raising = Some(([view.raise, height], Some(Default::default())))
            }
            Event::Dialog(dialog) if dialog == self.dialog => {}
            Event::Dialog(dialog) => {
                (self.dialog, self.import, self.shared_view, self.message) =
                    (dialog, None, None, None)
            }
            Event::Import(import) => {
                (self.import, self.dialog, self.message) =
                    (Some(import), Some(Dialog::Import), None)
            }
            Event::Opened(edit, news) => {
                self.accepted = self.import.take();
                self.update(Event::Dialog(None));
                self.update(Event::Study(super::Move::Leave));
                self.update(Event::Edit(edit));
                self.message =
                    (!news.is_empty()).then_some(Message { text: news, is_error: false });
            }
            Event::Format(format) => (self.format, self.message) = (format, None),
            Event::Share(view, embedding) => {
                (self.shared_view, self.embedding, self.message) = (Some(view), embedding, None)
            }
            Event::Settings(is_open) => self.shows_settings = is_open,
            Event::Say(message) => self.message = message,
        }
        self.forget_what_is_gone();
    }

    pub fn resize(&mut self, pane: Pane, size: DVec2) {
        self.sizes.retain(|(own, _)| *own != pane);
        self.sizes.push((pane, size));
    }

    /// Shows a scene with no history, and with nothing left over from the last one.
    pub(super) fn start_over(&mut self, scene: Scene) {
        (self.scene, self.history, self.panels) = (scene, History::default(), Default::default());
        (self.selected, self.gesture, self.raising, self.message) = (None, None, None, None);
        (self.pinned, self.pruned, self.journey, self.sweep, self.slide, self.opened) =
            (None, None, None, None, None, None);
        (self.tool, self.class) = (Tool::Point, 0);
    }

    /// The line is compared with the linear C-SVC, so that becomes the model.
    fn start_own_line(&mut self) {
        self.update(Event::Edit(Edit::Params(Params {
            task: Task::Svc,
            kernel: LINEAR,
            ..self.scene.params.clone()
        })));
        let window = self.viewport().window;
        let handles =
            [-0.3, 0.3].map(|side| window.centre() + side * window.size() * DVec2::new(1.0, 0.25));
        self.scene.view.line = Some(OwnLine { handles, is_revealed: false });
    }

    fn prune(&mut self) {
        let Some(solution) =
            self.solution().filter(|solution| solution.model.is_some() && self.is_still()).cloned()
        else {
            return;
        };
        let idle = (0..solution.rows.len()).filter(|&row| solution.supported_machines(row) == 0);
        let ids: Vec<_> = idle.map(|row| solution.rows[row].id).collect();
        if ids.is_empty() {
            return self.update(Event::news("Every point is a support vector already."));
        }
        self.update(Event::Edit(Edit::Remove(ids)));
        (self.pinned, self.pruned) = (Some(solution.clone()), Some(solution));
    }

    fn forget_what_is_gone(&mut self) {
        self.selected = self.selected.filter(|&id| self.scene.point(id).is_some());
        self.handle = self.handle.filter(|_| self.own_line().is_some() && self.selected.is_none());
        self.pinned
            .take_if(|pinned| pinned.params.task.regresses() != self.scene.params.task.regresses());
        self.palette = Palette::of(self.is_dark, self.is_lecturing);
        self.slide = self.slide.filter(|&index| index < self.scene.slides.len());
        self.class = self.class.min(self.scene.classes.len() - 1);
        let is_useless = self.tool == Tool::Relabel && !self.scene.params.task.classifies();
        if is_useless || !self.scene.view.offers(crate::scene::Control::Tools) {
            self.tool = Tool::Point;
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if edit.changes_points() && self.scene.view.is_locked {
            return;
        }
        let replaces_points = matches!(edit, Edit::Preset(_) | Edit::Replace(_));
        let adds_class = matches!(edit, Edit::AddClass);
        match self.history.apply(&mut self.scene, edit) {
            Err(error) => return self.update(Event::error(error)),
            Ok(()) => self.message = None,
        }
        if replaces_points {
            self.selected = None;
        }
        if adds_class {
            self.update(Event::Class(self.scene.classes.len() - 1));
        }
    }

    pub(super) fn commit(&mut self) {
        self.arrive();
        self.news.changed |= self.history.commit(&self.scene);
    }

    /// Moves the view, unless that would take it past what can be drawn.
    pub(super) fn show(&mut self, window: Window) {
        self.scene.view.window = window.check().unwrap_or(self.scene.view.window);
    }

    /// Moves what a pane shows along with a pointer.
    pub(super) fn pan(&mut self, pane: Pane, pixels: DVec2) {
        match pane {
            Pane::Plot => {
                self.show(self.scene.view.window.shifted(-pixels * self.viewport().per_pixel()))
            }
            Pane::Lift => {
                self.scene.view.camera =
                    self.scene.view.camera.moved(-0.008 * pixels.x, 0.008 * pixels.y, 1.0)
            }
            _ => {}
        }
    }
}
