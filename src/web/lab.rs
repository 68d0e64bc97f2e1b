//! The Rust half of the `<svm-lab>` element. Each has a WebAssembly instance to itself.

use std::cell::RefCell;
use std::rc::Rc;

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::pane::Canvas;
use super::scenes::{parse_json, scene_from_js, scene_from_text, scene_to_js};
use super::ui::{Host, Ui, matches_media};
use super::values::{fit_to_js, point_from_js, to_js};
use super::{extras, files, view};
use crate::app::{App, Completion, Cue, Event, Format, Move, Pane};
use crate::figure::shape::Figure;
use crate::formats::scene::Scene;
use crate::formats::{attributes, choose};
use crate::scene::{self, Edit};
use crate::svm::require;

/// A frame that has taken this many milliseconds leaves its painting to the next, so that the page
/// can answer the user in between.
const LONG_FRAME: f64 = 25.0;

#[wasm_bindgen]
pub struct Lab {
    ui: Ui,
    unpainted: RefCell<Vec<(Rc<Canvas>, Figure)>>,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Node, host: Host) -> Lab {
        let witness = host.clone();
        std::panic::set_hook(Box::new(move |panic| witness.fail(&panic.to_string())));
        let ui = Ui::new(App::without_extras(scene::Scene::default()), host);
        dominator::append_dom(parent, view::lab(&ui).into_dom());
        Self { ui, unpainted: RefCell::default() }
    }

    /// Catches up with everything that has happened, and tells whether another frame is needed.
    pub fn frame(&self) -> bool {
        let (ui, start) = (&self.ui, self.ui.now());
        if !self.unpainted.borrow().is_empty() {
            self.paint();
            ui.host.request_frame();
            return true;
        }
        ui.take_in_extras();
        let shown = self.measure_panes();
        ui.app.borrow_mut().is_calm = matches_media("(prefers-reduced-motion: reduce)");
        let is_busy = ui.app.borrow_mut().work(&|| ui.now());
        for canvas in shown {
            let figure = ui.app().figure(canvas.pane);
            self.unpainted.borrow_mut().push((canvas, figure));
        }
        if ui.now() - start < LONG_FRAME {
            self.paint();
        } else {
            ui.host.request_frame();
        }
        ui.publish();
        if ui.awaits_extras() {
            ui.host.request_extras();
        }
        self.tell_news();
        is_busy
    }

    /// Tells the app the size of each pane that is on show, and gives those.
    fn measure_panes(&self) -> Vec<Rc<Canvas>> {
        let (ui, mut shown) = (&self.ui, Vec::new());
        for canvas in ui.canvases.take() {
            if canvas.is_removed() {
                canvas.release();
                continue;
            }
            if let Some(size) = canvas.size() {
                ui.app.borrow_mut().resize(canvas.pane, size);
                shown.push(canvas.clone());
            }
            ui.canvases.borrow_mut().push(canvas);
        }
        shown
    }

    fn paint(&self) {
        for (canvas, figure) in self.unpainted.take() {
            canvas.paint(&self.ui, figure);
        }
    }

    /// Listeners may call back in, so nothing is borrowed while they run.
    fn tell_news(&self) {
        let ui = &self.ui;
        let news = ui.app.borrow_mut().take_news();
        if news.changed {
            ui.host.emit("change", JsValue::NULL);
        }
        if news.place {
            ui.host.emit("step", self.place());
        }
        if let Some(Completion { id, steps, met }) = news.completed {
            #[derive(serde::Serialize)]
            struct Detail {
                id: String,
                steps: usize,
                met: usize,
            }
            ui.host.emit("complete", to_js(&Detail { id, steps, met }));
        }
        if let Some(solution) = news.fitted {
            ui.host.emit("fit", fit_to_js(&solution.fit));
        }
    }

    /// Whether the fit is solved, and drawn at the size that each pane now has.
    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        self.ui.app().is_settled()
            && !self.ui.awaits_extras()
            && !self.ui.canvases.borrow().iter().any(|canvas| canvas.is_resized())
    }

    /// Gives up what is scarce while the lab is out of sight.
    pub fn sleep(&self) {
        self.ui.canvases.borrow().iter().for_each(|canvas| canvas.release());
    }

    /// The latest finished fit.
    #[wasm_bindgen(unchecked_return_type = "Fit")]
    pub fn fit(&self) -> JsValue {
        self.ui.app().solution().map_or(JsValue::UNDEFINED, |solution| fit_to_js(&solution.fit))
    }

    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(&self) -> JsValue {
        scene_to_js(&Scene::of(&self.ui.app().scene))
    }

    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&self, value: JsValue) -> Result<(), JsError> {
        self.ui.send(Event::Reset(Box::new(scene_from_js(value)?)));
        Ok(())
    }

    /// Starts from a scene's JSON, or from a link.
    #[wasm_bindgen(js_name = loadText)]
    pub fn load_text(&self, name: &str, text: &str) -> Result<(), JsError> {
        let scene = scene_from_text(text)
            .map_err(|error| error.at(format_args!("Could not open {name}")))?;
        self.ui.send(Event::Reset(Box::new(scene)));
        Ok(())
    }

    /// Starts from a file that holds a scene, a link or a table. Needs the extras.
    #[wasm_bindgen(js_name = loadFile)]
    pub fn load_file(&self, name: &str, bytes: &js_sys::Uint8Array) -> Result<(), JsError> {
        let loaded = (extras::awaited()?.load)(&self.ui, name, bytes);
        Ok(loaded.map_err(|error| error.at(format_args!("Could not open {name}")))?)
    }

    /// Opens a scene or a link as a step that the user can undo.
    #[wasm_bindgen(js_name = openAsStep)]
    pub fn open_as_step(&self, text: &str, news: &str) -> Result<(), JsError> {
        let scene = scene_from_text(text).map_err(|error| error.at("Could not open the scene"))?;
        self.ui.send(Event::Opened(Edit::Replace(Box::new(scene)), news.into()));
        Ok(())
    }

    /// Brings back earlier work, as a step that can be undone but is no news to the host page.
    pub fn restore(&self, json: &str) -> Result<(), JsError> {
        let scene = scene_from_js(parse_json(json)?)?;
        self.ui.send(Event::Edit(Edit::Replace(Box::new(scene))));
        self.ui.app.borrow_mut().take_news();
        Ok(())
    }

    /// Takes in pasted text, and tells whether it was wanted.
    pub fn paste(&self, text: String) -> bool {
        let is_wanted = files::accepts(&self.ui.app()) && !text.trim().is_empty();
        if is_wanted {
            self.ui.with_extras(move |ui, extras| (extras.offer)(ui, "the pasted text", &text));
        }
        is_wanted
    }

    /// Needs the extras.
    pub fn fragment(&self) -> Result<String, JsError> {
        Ok((extras::awaited()?.fragment)(&self.ui.app().scene))
    }

    /// Needs the extras.
    #[wasm_bindgen(js_name = export, unchecked_return_type = "Promise<Blob>")]
    pub fn export_as(&self, format: &str) -> Result<js_sys::Promise, JsError> {
        Ok((extras::awaited()?.export)(
            &self.ui,
            choose("format", format, &Format::ALL, |format| format.about().name)?,
        )?)
    }

    #[wasm_bindgen(js_name = setAttribute)]
    pub fn set_attribute(&self, name: &str, value: Option<String>) -> Result<(), JsError> {
        let mut scene = self.ui.app().scene.clone();
        attributes::apply(&mut scene, name, value.as_deref())?;
        self.ui.send(Event::Configure(Box::new(scene)));
        Ok(())
    }

    #[wasm_bindgen(js_name = setDark)]
    pub fn set_dark(&self, is_dark: bool) {
        self.ui.send(Event::Dark(is_dark));
    }

    #[wasm_bindgen(js_name = setLecturing)]
    pub fn set_lecturing(&self, is_on: bool) {
        self.ui.send(Event::Cue(Cue::Present(is_on)));
    }

    /// Begins a built-in lesson, or the one whose file has these `bytes`, at a step counted from 1.
    /// Needs the extras.
    #[wasm_bindgen(js_name = beginLesson)]
    pub fn begin_lesson(
        &self,
        name: &str,
        bytes: Option<js_sys::Uint8Array>,
        step: usize,
    ) -> Result<(), JsError> {
        let lesson = (extras::awaited()?.lesson)(name, bytes);
        self.ui.take_in_extras();
        let lesson =
            lesson.map_err(|error| error.at(format_args!("Could not open the lesson {name}")))?;
        self.ui.send(Event::Study(Move::Begin(lesson, step.saturating_sub(1))));
        Ok(())
    }

    #[wasm_bindgen(js_name = leaveLesson)]
    pub fn leave_lesson(&self) {
        self.ui.send(Event::Study(Move::Leave));
    }

    /// The lesson in progress and its step, counted from 1.
    #[wasm_bindgen(unchecked_return_type = "{ id: string; step: number } | null")]
    pub fn place(&self) -> JsValue {
        #[derive(serde::Serialize)]
        struct Place<'a> {
            id: &'a str,
            step: usize,
        }
        to_js(
            &self
                .ui
                .app()
                .course
                .as_ref()
                .map(|course| Place { id: &course.lesson.id, step: course.index + 1 }),
        )
    }

    /// The user's own scene, which during a lesson is not the one on show.
    #[wasm_bindgen(js_name = ownScene, unchecked_return_type = "Scene")]
    pub fn own_scene(&self) -> JsValue {
        scene_to_js(&Scene::of(self.ui.app().own_scene()))
    }

    #[wasm_bindgen(js_name = showError)]
    pub fn show_error(&self, text: &str) {
        self.ui.send(Event::error(text));
    }

    #[wasm_bindgen(js_name = toClient)]
    pub fn to_client(&self, point: &JsValue) -> Result<Vec<f64>, JsError> {
        let point = point_from_js(point)?;
        require(point.len() == 2, || "a point is [x, y]".into())?;
        let canvas = self
            .ui
            .canvases
            .borrow()
            .iter()
            .find(|canvas| canvas.pane == Pane::Plot)
            .cloned()
            .unwrap_throw();
        if let Some(size) = canvas.size() {
            self.ui.app.borrow_mut().resize(Pane::Plot, size);
        }
        let pixel = self.ui.app().viewport().to_screen(DVec2::from_slice(&point));
        Ok(canvas.to_client(&self.ui, pixel).to_array().into())
    }
}
