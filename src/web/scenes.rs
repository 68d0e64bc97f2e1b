//! Scenes to and from JavaScript values. JSON is the browser's own.

use js_sys::{JSON, Object, Reflect};
use wasm_bindgen::prelude::*;

use super::values::{from_js, to_js};
use crate::formats::params::Weights;
use crate::formats::scene::{Scene as Document, Versioned};
use crate::formats::{self, link};
use crate::scene::Scene;
use crate::svm::{Error, require};

/// The one way in for a scene, wherever it comes from.
pub fn scene_from_js(value: JsValue) -> Result<Scene, Error> {
    from_js::<Versioned>(value.clone())?.check()?;
    from_js::<Document>(value)?.open()
}

/// From JSON, or from a link that holds it.
pub fn scene_from_text(text: &str) -> Result<Scene, Error> {
    require(text.len() <= formats::table::MAX_BYTES, super::files::too_large)?;
    let is_link = !is_json(text) && link::is_link(text);
    scene_from_js(if is_link { parse_json(&link::json(text)?)? } else { parse_json(text)? })
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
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
