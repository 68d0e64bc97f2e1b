//! Scenes, links and tables in, and files out. JSON is the browser's own.

use js_sys::{Array, JSON, Object, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, File};

use super::paint;
use super::ui::{Ui, window};
use super::values::{from_js, to_js};
use crate::app::{App, Dialog, Event, Format, Import, Pane};
use crate::figure::plot::sheet::Sheet;
use crate::formats::params::Weights;
use crate::formats::scene::{Scene as Document, Versioned};
use crate::formats::{link, table};
use crate::scene::{Edit, Scene};
use crate::svm::{Error, require};

/// A file of more bytes than this takes long enough to be noticed.
const LARGE_FILE: f64 = 1e6;

/// The one way in for a scene, wherever it comes from.
pub fn scene_from_js(value: JsValue) -> Result<Scene, Error> {
    from_js::<Versioned>(value.clone())?.check()?;
    from_js::<Document>(value)?.open()
}

pub fn parse_json(text: &str) -> Result<JsValue, Error> {
    JSON::parse(text).map_err(|error| {
        Error(format!(
            "this is not valid JSON ({})",
            error.unchecked_into::<js_sys::Error>().message()
        ))
    })
}

pub fn scene_to_js(document: &Document) -> JsValue {
    let value = to_js(document);
    // Plain assignment, which the serialiser uses, would lose a class named `__proto__`.
    if let Some(Weights::ByLabel(weights)) =
        document.params.as_ref().and_then(|params| params.class_weight.as_ref())
    {
        let exact = Object::from_entries(&serde_wasm_bindgen::to_value(weights).unwrap_throw())
            .unwrap_throw();
        Reflect::get(&value, &"params".into())
            .and_then(|params| Reflect::set(&params, &"classWeight".into(), &exact))
            .unwrap_throw();
    }
    value
}

fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).unwrap_throw().into()
}

/// As short as it can be and still give the same scene.
pub fn compact_json(scene: &Scene) -> String {
    stringify(&scene_to_js(&Document::compact(scene)))
}

/// A field or a point to a line.
fn readable_json(scene: &Scene) -> String {
    let field = |entry: JsValue| {
        let entry = Array::from(&entry);
        let (name, value) = (stringify(&entry.get(0)), entry.get(1));
        if name != "\"points\"" {
            return format!("  {name}: {}", stringify(&value));
        }
        let points: Vec<String> = Array::from(&value)
            .iter()
            .map(|point| format!("\n    {}", stringify(&point)))
            .collect();
        format!("  {name}: [{}\n  ]", points.join(","))
    };
    let fields: Vec<String> =
        Object::entries(scene_to_js(&Document::of(scene)).unchecked_ref::<Object>())
            .iter()
            .map(field)
            .collect();
    format!("{{\n{}\n}}\n", fields.join(",\n"))
}

pub enum Content {
    Scene(Box<Scene>),
    Table(Box<Import>),
    Lesson(std::rc::Rc<crate::lessons::Lesson>),
}

/// Reads a scene, a link to one, a lesson or a table.
pub fn read(name: &str, text: &str, present: &Scene) -> Result<Content, Error> {
    require(text.len() <= table::MAX_BYTES, too_large)?;
    if text.trim_start().starts_with('{') {
        let value = parse_json(text)?;
        let is_lesson = Reflect::has(&value, &"steps".into()) == Ok(true);
        if is_lesson {
            super::lessons::read(text).map(Content::Lesson)
        } else {
            Ok(Content::Scene(Box::new(scene_from_js(value)?)))
        }
    } else if link::is_link(text) {
        Ok(Content::Scene(Box::new(scene_from_js(parse_json(&link::json(text)?)?)?)))
    } else {
        Ok(Content::Table(Box::new(Import::new(name, table::read(text)?, present)?)))
    }
}

fn too_large() -> String {
    "it is larger than 20 MB, which is the limit".into()
}

/// The bytes of a file, unless they are too many to copy in.
pub fn bytes(array: &Uint8Array) -> Result<Vec<u8>, Error> {
    require(array.length() as usize <= table::MAX_BYTES, too_large)?;
    Ok(array.to_vec())
}

/// Opens what the user has brought: a scene at once, and a table after a preview.
pub fn offer(ui: &Ui, name: &str, text: Result<&str, Error>) {
    ui.attempt(|app| match text.and_then(|text| read(name, text, &app.scene)) {
        Ok(Content::Scene(scene)) => {
            Ok(Event::Opened(Edit::Replace(scene), format!("Opened {name}.")))
        }
        Ok(Content::Lesson(lesson)) => Ok(Event::Study(crate::app::Move::Begin(lesson, 0))),
        Ok(Content::Table(import)) => Ok(Event::Import(import)),
        Err(error) => Err(error.at(format_args!("Could not open {name}"))),
    });
}

pub fn offer_file(ui: &Ui, file: File) {
    let ui = ui.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let read = async {
            require(file.size() <= table::MAX_BYTES as f64, too_large)?;
            if file.size() > LARGE_FILE {
                ui.send(Event::news(format!("Reading {}…", file.name())));
                // Reading is one long task, so the notice must be painted first.
                let pause = Promise::new(&mut |resolve, _| {
                    drop(
                        window()
                            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, 80),
                    )
                });
                let _ = wasm_bindgen_futures::JsFuture::from(pause).await;
            }
            let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
            bytes(&Uint8Array::new(
                &buffer.map_err(|_| Error("the browser could not read it".into()))?,
            ))
        };
        let bytes = read.await;
        offer(&ui, &file.name(), bytes.as_deref().map_err(Error::clone).and_then(table::decode));
    });
}

/// `None` for a picture or a whole page.
pub fn text(app: &App, format: Format) -> Option<Result<String, Error>> {
    if format == Format::Scene { Some(Ok(readable_json(&app.scene))) } else { app.text(format) }
}

/// A promise of a `Blob`.
pub fn export(ui: &Ui, format: Format) -> Result<Promise, Error> {
    let app = ui.app();
    if let Some(text) = text(&app, format) {
        let options = BlobPropertyBag::new();
        options.set_type(format.about().media_type);
        // Without the mark, Excel reads a CSV file in the machine's own code page.
        let text = text?;
        let mark = if format == Format::Csv && !text.is_ascii() { "\u{feff}" } else { "" };
        let parts: Array = [mark, &text].into_iter().map(JsValue::from_str).collect();
        return Ok(Promise::resolve(&JsValue::from(
            Blob::new_with_str_sequence_and_options(&parts, &options).unwrap_throw(),
        )));
    }
    let sheet = match format {
        Format::Html => return Ok(ui.host.offline_page(&compact_json(&app.scene))),
        Format::LiftPng => {
            require(!app.scene.params.task.regresses(), || "regression has no lifted view".into())?;
            let figure = app.figure(Pane::Lift);
            Sheet {
                size: figure.size,
                figure,
                legend: Vec::new(),
                paper: app.palette.paper,
                title: String::new(),
            }
        }
        _ => app.sheet(),
    };
    let canvas = paint::poster(&sheet);
    Ok(Promise::new(&mut |resolve, _| canvas.to_blob(&resolve).unwrap_throw()))
}

/// Whether the user may replace the points with others.
pub fn accepts(app: &App) -> bool {
    app.scene.view.offers(crate::scene::Control::Files)
        && !app.scene.view.is_locked
        && app.dialog != Some(Dialog::Share)
}
