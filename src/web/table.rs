//! The library's `readTable`.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::values::to_js;
use super::{extras, files};
use crate::formats::table::{self, Values};
use crate::svm::Error;

#[wasm_bindgen(typescript_custom_section)]
const TABLE: &str = r#"
/** `null` is a missing cell. */
export type Column = { name: string; kind: "number"; values: (number | null)[] } | { name: string; kind: "category"; values: (string | null)[] };

export interface Table {
    columns: Column[];
    /** What was skipped or interpreted, as sentences. */
    notes: string[];
}
"#;

#[derive(Serialize)]
struct Table<'a> {
    columns: Vec<Column<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Column<'a> {
    name: &'a str,
    kind: &'a str,
    values: Cells<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cells<'a> {
    Number(&'a [Option<f64>]),
    Category(&'a [Option<std::rc::Rc<str>>]),
}

/// Reads delimited text or LIBSVM data, given as text or as UTF-8 bytes.
#[wasm_bindgen(js_name = readTable, unchecked_return_type = "Table")]
pub fn read_table(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array | ArrayBuffer")] source: &JsValue,
) -> Result<JsValue, JsError> {
    Ok((extras::awaited()?.read_table)(source)?)
}

pub fn read(source: &JsValue) -> Result<JsValue, Error> {
    let table = match source.as_string() {
        Some(text) => table::read(&text)?,
        None if source.is_instance_of::<Uint8Array>() => {
            table::read(table::decode(&files::bytes(source.unchecked_ref())?)?)?
        }
        None if source.is_instance_of::<ArrayBuffer>() => {
            return read(&Uint8Array::new(source));
        }
        None => {
            return Err(Error("readTable takes a string, a Uint8Array or an ArrayBuffer".into()));
        }
    };
    let columns = table.columns.iter().map(|column| match &column.values {
        Values::Number(values) => {
            Column { name: &column.name, kind: "number", values: Cells::Number(values) }
        }
        Values::Category(values) => {
            Column { name: &column.name, kind: "category", values: Cells::Category(values) }
        }
    });
    Ok(to_js(&Table { columns: columns.collect(), notes: &table.notes }))
}
