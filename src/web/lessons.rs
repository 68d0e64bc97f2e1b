//! Lessons from JSON, and the library's list of them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::scenes::parse_json;
use super::values::{from_js, to_js};
use super::{extras, files};
use crate::formats::scene::Versioned;
use crate::formats::table;
use crate::lessons::{COURSE, Lesson};
use crate::svm::Error;

pub fn read(json: &str) -> Result<Rc<Lesson>, Error> {
    let value = parse_json(json)?;
    from_js::<Versioned>(value.clone())?.check()?;
    Ok(Rc::new(from_js::<Lesson>(value)?.checked()?))
}

pub fn built_in(id: &str) -> Result<Rc<Lesson>, Error> {
    read(crate::formats::choose("lesson", id, &COURSE, |(id, _)| id)?.1)
}

/// The lesson in a file, or without one the built-in lesson of this `name`.
pub fn open(name: &str, file: Option<js_sys::Uint8Array>) -> Result<Rc<Lesson>, Error> {
    file.map_or_else(|| built_in(name), |file| read(table::decode(&files::bytes(&file)?)?))
}

#[derive(Serialize, Deserialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
    #[serde(skip_serializing)]
    pub summary: String,
}

pub fn headings() -> Vec<Heading> {
    COURSE.iter().filter_map(|(_, json)| from_js(parse_json(json).ok()?).ok()).collect()
}

pub fn list() -> JsValue {
    to_js(&headings())
}

/// The built-in lessons, in order.
#[wasm_bindgen(unchecked_return_type = "{ id: string; title: string }[]")]
pub fn lessons() -> Result<JsValue, JsError> {
    Ok((extras::awaited()?.lesson_list)())
}
