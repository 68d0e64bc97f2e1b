//! Files and links out.

use js_sys::{Array, JSON, Object, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use super::paint;
use super::scenes::scene_to_js;
use super::ui::Ui;
use crate::app::{App, Format, Pane};
use crate::figure::plot::sheet::Sheet;
use crate::formats::link;
use crate::formats::scene::Scene as Document;
use crate::scene::Scene;
use crate::svm::{Error, require};

fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).unwrap_throw().into()
}

/// As short as it can be and still give the same scene.
pub fn compact_json(scene: &Scene) -> String {
    stringify(&scene_to_js(&Document::compact(scene)))
}

/// The end of a link to a scene.
pub fn fragment(scene: &Scene) -> String {
    link::fragment(&compact_json(scene))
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
