//! Files out.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use super::paint;
use super::ui::Ui;
use crate::app::Format;
use crate::formats::scene;
use crate::svm::Error;

/// A promise of a `Blob`.
pub fn export(ui: &Ui, format: Format) -> Result<Promise, Error> {
    let app = ui.app();
    if let Some(text) = app.text(format) {
        return Ok(Promise::resolve(&JsValue::from(text_file(&text?, format))));
    }
    if format == Format::Html {
        return Ok(ui.host.offline_page(&scene::compact(app.document().scene())));
    }
    let canvas = paint::poster(&app.poster(format)?);
    Ok(Promise::new(&mut |resolve, _| canvas.to_blob(&resolve).unwrap_throw()))
}

fn text_file(text: &str, format: Format) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(format.about().media_type);
    // Without the mark, Excel reads a CSV file in the machine's own code page.
    let mark = if format == Format::Csv && !text.is_ascii() { "\u{feff}" } else { "" };
    let parts: Array = [mark, text].into_iter().map(JsValue::from_str).collect();
    Blob::new_with_str_sequence_and_options(&parts, &options).unwrap_throw()
}
