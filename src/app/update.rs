//! The one place where events become state.

use glam::DVec2;

use super::{App, Dialog, Event, Message, Pane, Tool};
use crate::scene::{Camera, Edit, History, Window};

impl App {
    pub fn update(&mut self, event: Event) {
        let view = &mut self.scene.view;
        match event {
            Event::Edit(edit) => {
                self.commit();
                self.edit(edit);
                self.commit();
            }
            Event::Adjust(edit) => self.edit(edit),
            Event::Commit => self.commit(),
            Event::Undo | Event::Redo => {
                self.commit();
                let step = if matches!(event, Event::Undo) { History::undo } else { History::redo };
                self.news.changed |= step(&mut self.history, &mut self.scene);
                (self.gesture, self.message) = (None, None);
            }
            Event::Reset(scene) => {
                (self.scene, self.history) = (*scene, History::default());
                self.import = None;
                (self.selected, self.gesture, self.raising, self.message) =
                    (None, None, None, None);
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
                if self.gesture.is_none() {
                    self.commit();
                }
            }
            Event::Palette(palette) => self.palette = palette,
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
            Event::Panel(panel, is_open) => view.switch_panel(panel, is_open),
            Event::Raise(height) => (view.raise, self.raising) = (height.clamp(0.0, 1.0), None),
            Event::RaiseTowards(height) => self.raising = Some(([view.raise, height], None)),
            Event::Dialog(dialog) if dialog == self.dialog => {}
            Event::Dialog(dialog) => {
                (self.dialog, self.shared_view, self.message) = (dialog, None, None)
            }
            Event::Import(import) => {
                (self.import, self.dialog, self.message) =
                    (Some(import), Some(Dialog::Import), None)
            }
            Event::Opened(edit, news) => {
                self.import.take_if(|_| self.dialog != Some(Dialog::Import));
                self.update(Event::Dialog(None));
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

    fn forget_what_is_gone(&mut self) {
        self.selected = self.selected.filter(|&id| self.scene.point(id).is_some());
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
