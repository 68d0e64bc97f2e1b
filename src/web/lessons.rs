//! Lessons from JSON, and the library's list of them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::files::parse_json;
use super::values::{from_js, to_js};
use crate::formats::scene::Versioned;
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

/// The built-in lessons, in order.
#[wasm_bindgen(unchecked_return_type = "{ id: string; title: string }[]")]
pub fn lessons() -> JsValue {
    to_js(&headings())
}
