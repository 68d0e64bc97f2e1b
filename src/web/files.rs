//! Scenes, links and tables in, and files out. JSON is the browser's own.

use js_sys::{Array, JSON, Object, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, File};

use super::paint;
use super::ui::Ui;
use super::values::{from_js, to_js};
use crate::app::{App, Dialog, Event, Format, Import, Pane};
use crate::figure::plot::sheet::Sheet;
use crate::formats::scene::{Scene as Document, Versioned};
use crate::formats::{link, table};
use crate::scene::{Edit, Scene};
use crate::svm::{Error, require};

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

fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).unwrap_throw().into()
}

/// As short as it can be and still give the same scene.
pub fn compact_json(scene: &Scene) -> String {
    stringify(&to_js(&Document::compact(scene)))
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
        Object::entries(to_js(&Document::of(scene)).unchecked_ref::<Object>())
            .iter()
            .map(field)
            .collect();
    format!("{{\n{}\n}}\n", fields.join(",\n"))
}

pub enum Content {
    Scene(Box<Scene>),
    Table(Box<Import>),
}

/// Reads a scene, a link to one, or a table.
pub fn read(name: &str, text: &str, present: &Scene) -> Result<Content, Error> {
    require(text.len() <= table::MAX_BYTES, too_large)?;
    let scene = |json: &str| Ok(Content::Scene(Box::new(scene_from_js(parse_json(json)?)?)));
    if text.trim_start().starts_with('{') {
        scene(text)
    } else if link::is_link(text) {
        scene(&link::json(text)?)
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
        Ok(Content::Table(import)) => Ok(Event::Import(import)),
        Err(error) => Err(error.at(format_args!("Could not open {name}"))),
    });
}

pub fn offer_file(ui: &Ui, file: File) {
    let ui = ui.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let read = async {
            require(file.size() <= table::MAX_BYTES as f64, too_large)?;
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
