//! Files and pasted text in.

use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::ui::Ui;
use crate::app::files::Content;
use crate::app::{Event, Move};
use crate::formats::json::check_size;
use crate::formats::table::Table;
use crate::lessons::Lesson;
use crate::svm::Error;

/// A file of more bytes than this takes long enough to be noticed.
const LARGE_FILE: f64 = 1e6;

/// The bytes of a file, unless they are too many to copy in.
pub fn bytes(array: &Uint8Array) -> Result<Vec<u8>, Error> {
    check_size(array.length() as usize)?;
    Ok(array.to_vec())
}

/// A table as the second module hands it over.
pub fn unpack(packed: &Uint8Array) -> Rc<Table> {
    Rc::new(postcard::from_bytes(&packed.to_vec()).expect("both modules are of one build"))
}

/// What a promise gives, or the message of its failure.
pub async fn answer<T: JsCast>(promise: Promise) -> Result<T, Error> {
    match JsFuture::from(promise).await {
        Ok(value) => Ok(value.unchecked_into()),
        Err(error) => Err(Error(error.unchecked_into::<js_sys::Error>().message().into())),
    }
}

pub async fn read_table(ui: &Ui, bytes: &[u8]) -> Result<Rc<Table>, Error> {
    Ok(unpack(&answer(ui.host.pack_table(&Uint8Array::from(bytes))).await?))
}

/// Opens what the user has brought: a scene at once, and a table after a preview.
fn open(ui: &Ui, name: String, bytes: impl Future<Output = Result<Vec<u8>, Error>> + 'static) {
    ui.request(async move |ui| {
        let read = async {
            let bytes = bytes.await?;
            check_size(bytes.len())?;
            if Content::is_table(&bytes) {
                read_table(&ui, &bytes).await.map(Content::Table)
            } else {
                Content::read(&bytes)
            }
        };
        let content =
            read.await.map_err(|error| error.at(format_args!("Could not open {name}")))?;
        Ok(Event::Open(name, content))
    });
}

pub fn open_text(ui: &Ui, text: String) {
    open(ui, "the pasted text".into(), async { Ok(text.into_bytes()) });
}

pub fn open_file(ui: &Ui, file: File) {
    let reader = ui.clone();
    open(ui, file.name(), async move {
        check_size(file.size() as usize)?;
        if file.size() > LARGE_FILE {
            reader.send(Event::news(format!("Reading {}…", file.name())));
            // Reading is one long task, so the notice must be painted first.
            answer::<JsValue>(reader.host.painted()).await?;
        }
        let buffer = answer::<JsValue>(file.array_buffer()).await;
        bytes(&Uint8Array::new(&buffer.map_err(|_| Error("the browser could not read it".into()))?))
    });
}

/// Begins a built-in lesson.
pub fn open_lesson(ui: &Ui, id: String) {
    ui.request(async move |ui| {
        let json: js_sys::JsString = answer(ui.host.lesson_json(&id)).await?;
        Ok(Event::Study(Move::Begin(Rc::new(Lesson::read(&String::from(json))?), 0)))
    });
}

#[derive(serde::Deserialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
    pub summary: String,
}

/// Those of the built-in lessons, in order.
pub async fn lesson_headings(ui: &Ui) -> Result<Vec<Heading>, Error> {
    let json: js_sys::JsString = answer(ui.host.lesson_headings()).await?;
    crate::formats::json::read(&String::from(json))
}
