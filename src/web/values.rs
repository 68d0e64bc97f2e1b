//! JavaScript values in and out of the library. A refit takes microseconds, so the values on
//! that path are read and built directly.

use js_sys::{Array, ArrayBuffer, Float64Array, Map, Object, Set};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::intern;
use wasm_bindgen::prelude::*;

use crate::formats;
use crate::svm::{Coordinates, Error, Fit, Label, MAX_DIMENSIONS, require};

/// Several times deeper than any parameters, scene or lesson, and far within the stack.
const MAX_NESTING: usize = 32;

#[wasm_bindgen(typescript_custom_section)]
const FIT: &str = r#"
export type Status = "optimal" | "stationary" | "needs-data" | "not-separable" | "unbounded" | "infeasible-nu" | "ill-conditioned";

/** f(x) = Σ coef[i]·K(xᵢ, x) + intercept, with one coef for each point. */
export interface Machine {
    coef: Float64Array;
    intercept: number;
}

export interface Fit {
    status: Status;
    /** Sorted. Empty unless the task classifies. */
    classes: Label[];
    /** Empty if there is no model. */
    machines: Machine[];
    /** Why there is no model. */
    message?: string;
    /** The rows that stand in the way of a hard margin. */
    culprits?: number[];
    /** With `standardize`, the kernel sees (x − mean) / scale. */
    scaling?: { mean: number[]; scale: number[] };
}
"#;

#[wasm_bindgen]
extern "C" {
    /// An object under construction, with a setter for each field that a fit can have.
    #[wasm_bindgen(extends = Object)]
    type Record;
    #[wasm_bindgen(method, setter)]
    fn set_status(this: &Record, value: &str);
    #[wasm_bindgen(method, setter)]
    fn set_classes(this: &Record, value: &Array);
    #[wasm_bindgen(method, setter)]
    fn set_machines(this: &Record, value: &Array);
    #[wasm_bindgen(method, setter)]
    fn set_coef(this: &Record, value: &Float64Array);
    #[wasm_bindgen(method, setter)]
    fn set_intercept(this: &Record, value: f64);
    #[wasm_bindgen(method, setter)]
    fn set_message(this: &Record, value: &str);
    #[wasm_bindgen(method, setter)]
    fn set_culprits(this: &Record, value: JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_scaling(this: &Record, value: &Record);
    #[wasm_bindgen(method, setter)]
    fn set_mean(this: &Record, value: JsValue);
    #[wasm_bindgen(method, setter)]
    fn set_scale(this: &Record, value: JsValue);
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, Error> {
    check_nesting(&value, 0)?;
    formats::read(serde_wasm_bindgen::Deserializer::from(value))
}

/// serde copies flattened and untagged values recursively, with no limit, so a deep or cyclic one
/// would overflow the stack. `depth` counts the objects around `value`.
fn check_nesting(value: &JsValue, depth: usize) -> Result<(), Error> {
    if !value.is_object() || ArrayBuffer::is_view(value) {
        return Ok(());
    }
    require(depth < MAX_NESTING, || {
        format!(
            "objects and arrays may be nested at most {MAX_NESTING} deep, and may not contain themselves"
        )
    })?;
    let children = if value.is_instance_of::<Map>() || value.is_instance_of::<Set>() {
        Array::from(value)
    } else {
        Object::values(value.unchecked_ref::<Object>())
    };
    children.iter().try_for_each(|child| check_nesting(&child, depth + 1))
}

/// As plain objects and arrays, which `JSON.stringify` keeps whole.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

pub fn fit_to_js(fit: &Fit) -> JsValue {
    let record = || Object::new().unchecked_into::<Record>();
    let machines = fit.machines.iter().map(|machine| {
        let out = record();
        out.set_coef(&Float64Array::new_from_slice(&machine.coef));
        out.set_intercept(machine.intercept);
        out
    });
    let out = record();
    out.set_status(intern(fit.status.name()));
    out.set_classes(&fit.classes.iter().map(label_to_js).collect());
    out.set_machines(&machines.collect());
    if let Some(failure) = &fit.failure {
        out.set_message(&failure.reason.message());
        out.set_culprits(to_js(&failure.culprits));
    }
    if let Some(scaling) = &fit.scaling {
        let moments = record();
        moments.set_mean(to_js(&scaling.mean));
        moments.set_scale(to_js(&scaling.scale));
        out.set_scaling(&moments);
    }
    out.into()
}

pub fn label_to_js(label: &Label) -> JsValue {
    match label {
        Label::Number(number) => JsValue::from_f64(*number),
        Label::Text(text) => JsValue::from_str(text),
    }
}

pub fn label_from_js(value: &JsValue) -> Result<Option<Label>, Error> {
    let label =
        value.as_f64().map(Label::from).or_else(|| Some(value.as_string()?.as_str().into()));
    require(label.is_some() || value.is_null_or_undefined(), || {
        "a label must be a string or a number".into()
    })?;
    Ok(label)
}

/// An array or a typed array, both of which have a length and indices.
pub fn list<'a>(value: &'a JsValue, what: &str) -> Result<&'a Array, Error> {
    let is_list = Array::is_array(value) || ArrayBuffer::is_view(value);
    require(is_list, || format!("{what} must be an array"))?;
    Ok(value.unchecked_ref())
}

pub fn point_from_js(value: &JsValue) -> Result<Coordinates, Error> {
    let list = list(value, "a point")?;
    let len = list.length();
    require(len as usize <= MAX_DIMENSIONS, || {
        format!("a point needs 1 to {MAX_DIMENSIONS} coordinates, not {len}")
    })?;
    let mut point = Coordinates::new();
    for axis in 0..len {
        let number = list.get(axis).as_f64();
        point.push(number.ok_or_else(|| Error(format!("coordinate {axis} must be a number")))?);
    }
    Ok(point)
}

pub fn index_from_js(value: &JsValue, what: &str) -> Result<usize, Error> {
    let number = value.as_f64().ok_or_else(|| Error(format!("the {what} must be a number")))?;
    require(f64::from(number as u32) == number, || format!("{what} {number} does not exist"))?;
    Ok(number as usize)
}
