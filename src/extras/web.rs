//! The module's exports. `readTable` and `lessons` are the library's; the rest serve the element.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use svm_lab_solver::{Error, require};
use svm_lab_tables::{self as table, Values};
use wasm_bindgen::prelude::*;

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
    let table = match source.as_string() {
        Some(text) => table::read(&text)?,
        None if source.is_instance_of::<Uint8Array>() => {
            table::read(table::decode(&copy_in(source.unchecked_ref())?)?)?
        }
        None if source.is_instance_of::<ArrayBuffer>() => {
            return read_table(&Uint8Array::new(source));
        }
        None => {
            return Err(JsError::new("readTable takes a string, a Uint8Array or an ArrayBuffer"));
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

/// Reads a table's file, and gives it in the form that the lab unpacks.
#[wasm_bindgen(js_name = packTable)]
pub fn pack_table(bytes: &Uint8Array) -> Result<Vec<u8>, JsError> {
    Ok(crate::pack_table(&copy_in(bytes)?)?)
}

/// The built-in lessons, in order.
#[wasm_bindgen(unchecked_return_type = "{ id: string; title: string }[]")]
pub fn lessons() -> Result<JsValue, JsError> {
    #[derive(Serialize)]
    struct Listed {
        id: String,
        title: String,
    }
    let listed: Vec<_> = crate::headings()?
        .into_iter()
        .map(|heading| Listed { id: heading.id, title: heading.title })
        .collect();
    Ok(to_js(&listed))
}

/// The JSON of `{ id, title, summary }[]` for the built-in lessons, in order.
#[wasm_bindgen(js_name = lessonHeadings)]
pub fn lesson_headings() -> Result<String, JsError> {
    Ok(serde_json::to_string(&crate::headings()?)?)
}

/// The JSON of a built-in lesson.
#[wasm_bindgen(js_name = lessonJson)]
pub fn lesson_json(id: &str) -> Result<String, JsError> {
    Ok(crate::lesson_json(id)?.into())
}

/// The bytes of a file, unless they are too many to copy in.
fn copy_in(array: &Uint8Array) -> Result<Vec<u8>, Error> {
    require(array.length() as usize <= table::MAX_BYTES, || {
        format!("it is larger than {} MB, which is the limit", table::MAX_BYTES >> 20)
    })?;
    Ok(array.to_vec())
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}
