//! The Rust half of the `<svm-lab>` element. Each has a WebAssembly instance to itself.
//! Scenes cross as JSON text.

use std::rc::Rc;

use glam::DVec2;
use js_sys::{Function, Promise, Uint8Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::frames::{self, Frames};
use super::host::Host;
use super::ui::Ui;
use super::values::{fit_to_js, point_from_js, to_js};
use super::{exports, files, view};
use crate::app::files::Content;
use crate::app::{App, Change, Event, Message, Move, Offer, Pane, Setting};
use crate::figure::measure::{Reading, Value};
use crate::formats::{link, named, scene, table};
use crate::lessons::Lesson;
use crate::scene::{Limits, Scene};
use crate::svm::{Error, require};

#[wasm_bindgen]
pub struct Lab {
    ui: Ui,
    frames: Frames,
}

/// A scene as it is stored, and what a list says of it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    json: String,
    title: String,
    points: usize,
    slides: usize,
    /// Whether the plot holds anything that choosing a data set would not give again.
    has_own_data: bool,
}

impl Snapshot {
    fn of(scene: &Scene) -> Self {
        let title = match scene.source {
            Some(source) if source.preset.name != "empty" => source.preset.title.into(),
            _ if scene.axes == Scene::default().axes => "Your own points".into(),
            _ => format!("{} against {}", scene.axes.names[1], scene.axes.names[0]),
        };
        let has_own_points = !scene.points.is_empty() && !scene.has_preset_points();
        Self {
            json: scene::whole(scene),
            title,
            points: scene.points.len(),
            slides: scene.slides.len(),
            has_own_data: has_own_points || scene.own_line().is_some(),
        }
    }
}

/// The value of a measure, and how it stands in a sentence.
#[derive(Serialize, Tsify)]
pub struct Measured {
    #[tsify(optional)]
    number: Option<f64>,
    #[tsify(optional, type = "string")]
    word: Option<&'static str>,
    text: String,
}

fn earlier_work(json: &str) -> Result<Scene, Error> {
    scene::read(json).map_err(could_not_open("your earlier work"))
}

fn could_not_open(name: &str) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("Could not open {name}"))
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Node, host: Host) -> Lab {
        let witness = host.clone();
        std::panic::set_hook(Box::new(move |panic| witness.fail(&panic.to_string())));
        let ui = Ui::new(App::new(Scene::default()), host);
        dominator::append_dom(parent, view::lab(&ui).into_dom());
        Self { ui, frames: Frames::default() }
    }

    /// Catches up with everything that has happened, and tells whether another frame is needed.
    pub fn frame(&self) -> bool {
        self.frames.run(&self.ui)
    }

    /// Whether the fit is solved, and drawn at the size that each pane now has.
    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        self.ui.app().is_settled()
            && self.frames.is_painted()
            && !self.ui.canvases.borrow().iter().any(|canvas| canvas.is_resized())
    }

    /// Gives up what is scarce while the lab is out of sight.
    pub fn sleep(&self) {
        for canvas in self.ui.canvases.borrow().iter() {
            canvas.release();
        }
    }

    /// The latest finished fit.
    #[wasm_bindgen(unchecked_return_type = "Fit")]
    pub fn fit(&self) -> JsValue {
        self.ui.app().solution().map_or(JsValue::UNDEFINED, |solution| fit_to_js(&solution.fit))
    }

    /// Fails unless `name` is a measure's.
    #[wasm_bindgen(js_name = checkMeasure)]
    pub fn check_measure(&self, name: &str) -> Result<(), JsError> {
        name.parse::<Reading>()?;
        Ok(())
    }

    /// Keeps the jobs of these measures running, whichever panels are open. Bad names are left out.
    pub fn want(&self, names: Vec<String>) {
        let readings = names.iter().filter_map(|name| name.parse::<Reading>().ok());
        self.ui.send(Event::Want(readings.map(|reading| reading.measure).collect()));
    }

    /// A wanted measure, once there has been a fit and its own job is finished.
    #[wasm_bindgen(unchecked_return_type = "Measured | undefined")]
    pub fn measure(&self, name: &str) -> Result<JsValue, JsError> {
        let reading: Reading = name.parse()?;
        let app = self.ui.app();
        if app.solution().is_none() || !app.has_measured(reading.measure) {
            return Ok(JsValue::UNDEFINED);
        }
        let value = app.measure(&reading);
        let (number, word) = match value {
            Some(Value::Number(number)) => (Some(number), None),
            Some(Value::Word(word)) => (None, Some(word)),
            None => (None, None),
        };
        Ok(to_js(&Measured { number, word, text: reading.text(value) }))
    }

    /// The scene on show.
    pub fn scene(&self) -> String {
        scene::whole(self.ui.app().document().scene())
    }

    /// The user's own scene, which during a lesson is not the one on show.
    #[wasm_bindgen(js_name = ownScene)]
    pub fn own_scene(&self) -> String {
        scene::whole(self.ui.app().own_document().scene())
    }

    /// The user's own scene, without the instructor's limits.
    #[wasm_bindgen(unchecked_return_type = "Snapshot")]
    pub fn snapshot(&self) -> JsValue {
        to_js(&Snapshot::of(&self.ui.app().own_document().own_scene()))
    }

    /// As [`Lab::snapshot`], of a scene that is not open.
    #[wasm_bindgen(js_name = snapshotOf, unchecked_return_type = "Snapshot")]
    pub fn snapshot_of(&self, json: &str) -> Result<JsValue, JsError> {
        Ok(to_js(&Snapshot::of(&Scene { limits: Limits::default(), ..earlier_work(json)? })))
    }

    /// Tells one piece of the user's work from another.
    pub fn piece(&self) -> u32 {
        self.ui.app().own_document().piece()
    }

    /// Changes with each step in the user's work, and not with the view.
    pub fn revision(&self) -> u32 {
        self.ui.app().own_document().revision()
    }

    /// Whether an edit has begun and not yet ended.
    #[wasm_bindgen(js_name = isEditing)]
    pub fn is_editing(&self) -> bool {
        self.ui.app().own_document().is_in_gesture()
    }

    /// The end of a link to the scene on show.
    pub fn fragment(&self) -> String {
        link::fragment(&scene::compact(self.ui.app().document().scene()))
    }

    /// Starts from a scene's JSON, or from a link. An error calls it by its `name`, if it has one.
    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&self, text: &str, name: Option<String>) -> Result<(), JsError> {
        let scene = match name {
            Some(name) => scene::read(text).map_err(could_not_open(&name))?,
            None => scene::read(text)?,
        };
        Ok(self.ui.try_send(Event::Reset(Box::new(scene)))?)
    }

    /// Whether a file must go through `packTable` before `loadFile`.
    #[wasm_bindgen(js_name = isTable)]
    pub fn is_table(&self, file: &Uint8Array) -> bool {
        files::bytes(file).is_ok_and(|bytes| Content::is_table(&bytes))
    }

    /// Starts from a file that holds a scene or a link, or from a packed table.
    #[wasm_bindgen(js_name = loadFile)]
    pub fn load_file(&self, name: &str, file: &Uint8Array, is_table: bool) -> Result<(), JsError> {
        let content = if is_table {
            Ok(Content::Table(files::unpack(file)))
        } else {
            files::bytes(file).and_then(|bytes| Content::read(&bytes))
        };
        let opened = content.and_then(|content| content.into_scene(self.ui.app().scene()));
        let (scene, left_out) = opened.map_err(could_not_open(name))?;
        self.ui.send(Event::Reset(Box::new(scene)));
        self.ui.send(Event::say(left_out.map(Message::news)));
        Ok(())
    }

    /// Goes to the scene or link that the page's address now names, as a step that can be undone.
    pub fn follow(&self, text: &str) -> Result<(), JsError> {
        let scene = scene::read(text).map_err(could_not_open("the scene"))?;
        Ok(self.ui.try_send(Event::Step(Change::Follow(Box::new(scene))))?)
    }

    /// Brings back earlier work under the instructor's limits. That is no step to undo.
    pub fn restore(&self, json: &str) -> Result<(), JsError> {
        Ok(self.ui.try_send(Event::Change(Change::Restore(Box::new(earlier_work(json)?))))?)
    }

    /// Puts earlier work in the place of the scene just followed, under its limits and in its step.
    pub fn resume(&self, json: &str) -> Result<(), JsError> {
        let mut scene = earlier_work(json)?;
        scene.limits = self.ui.app().own_document().scene().limits.and(&scene.limits);
        self.ui.send(Event::Change(Change::Undo));
        Ok(self.ui.try_send(Event::Step(Change::Follow(Box::new(scene))))?)
    }

    /// Opens earlier work as a file is opened.
    #[wasm_bindgen(js_name = openWork)]
    pub fn open_work(&self, title: String, json: &str) -> Result<(), JsError> {
        Ok(self.ui.try_send(Event::Open(title, Content::Scene(Box::new(earlier_work(json)?))))?)
    }

    /// Takes in pasted text, and tells whether it was wanted.
    pub fn paste(&self, text: String) -> bool {
        let is_wanted = self.ui.app().accepts_files() && !text.trim().is_empty();
        if is_wanted {
            files::open_text(&self.ui, text);
        }
        is_wanted
    }

    #[wasm_bindgen(js_name = export, unchecked_return_type = "Promise<Blob>")]
    pub fn export_as(&self, format: &str) -> Result<Promise, JsError> {
        Ok(exports::export(&self.ui, named("format", format)?)?)
    }

    #[wasm_bindgen(js_name = setAttribute)]
    pub fn set_attribute(&self, name: String, value: Option<String>) -> Result<(), JsError> {
        Ok(self.ui.try_send(Event::Change(Change::Attribute(name, value)))?)
    }

    #[wasm_bindgen(js_name = setDark)]
    pub fn set_dark(&self, is_dark: bool) {
        self.ui.send(Event::Chrome(Setting::Dark(is_dark)));
    }

    #[wasm_bindgen(js_name = setFirstVisit)]
    pub fn set_first_visit(&self, is_first: bool) {
        self.ui.send(Event::Chrome(Setting::FirstVisit(is_first)));
    }

    #[wasm_bindgen(js_name = setLecturing)]
    pub fn set_lecturing(&self, is_on: bool) {
        self.ui.send(Event::COMMIT);
        self.ui.send(Event::Chrome(Setting::Lecturing(is_on)));
    }

    /// Begins the lesson in a file, at a step counted from 1.
    #[wasm_bindgen(js_name = beginLesson)]
    pub fn begin_lesson(&self, name: &str, file: &Uint8Array, step: usize) -> Result<(), JsError> {
        let lesson = files::bytes(file).and_then(|bytes| Lesson::read(table::decode(&bytes)?));
        let lesson = lesson.map_err(could_not_open(&format!("the lesson {name}")))?;
        Ok(self.ui.try_send(Event::Study(Move::Begin(Rc::new(lesson), step.saturating_sub(1))))?)
    }

    #[wasm_bindgen(js_name = leaveLesson)]
    pub fn leave_lesson(&self) {
        self.ui.send(Event::Study(Move::Leave));
    }

    /// The lesson in progress and its step, counted from 1.
    #[wasm_bindgen(unchecked_return_type = "{ id: string; step: number } | null")]
    pub fn place(&self) -> JsValue {
        frames::place(&self.ui.app())
    }

    /// Shows a message, with a button if there is a `label` and something to `accept`.
    pub fn say(
        &self,
        text: String,
        is_error: bool,
        #[wasm_bindgen(unchecked_optional_param_type = "string")] label: Option<String>,
        #[wasm_bindgen(unchecked_optional_param_type = "() => void")] accept: Option<Function>,
    ) {
        let offer = label.zip(accept).map(|(label, accept)| Offer {
            label,
            accept: Rc::new(move || drop(accept.call0(&JsValue::NULL))),
        });
        self.ui.send(Event::say(Message { text, is_error, offer }));
    }

    #[wasm_bindgen(js_name = toClient)]
    pub fn to_client(&self, point: &JsValue) -> Result<Vec<f64>, JsError> {
        let point = point_from_js(point)?;
        require(point.len() == 2, || "a point is [x, y]".into())?;
        let canvases = self.ui.canvases.borrow();
        let canvas = canvases.iter().find(|canvas| canvas.pane == Pane::Plot).unwrap_throw();
        if let Some(size) = canvas.size() {
            self.ui.app.borrow_mut().resize(Pane::Plot, size);
        }
        let pixel = self.ui.app().viewport().to_screen(DVec2::from_slice(&point));
        Ok(canvas.to_client(&self.ui, pixel).to_array().into())
    }
}
