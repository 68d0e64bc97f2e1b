//! JSON text in and out.

use std::io;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::error::Category;

use super::scene::VERSION;
use super::table::MAX_BYTES;
use crate::svm::{Error, require};

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn check_size(bytes: usize) -> Result<(), Error> {
    require(bytes <= MAX_BYTES, || "it is larger than 20 MB, which is the limit".into())
}

/// What is read first of a scene or a lesson, since a newer one may differ in any other way.
#[derive(Deserialize)]
#[serde(expecting = "a scene, which is an object")]
pub struct Heading {
    version: u32,
    steps: Option<IgnoredAny>,
}

impl Heading {
    pub fn of(text: &str) -> Result<Self, Error> {
        check_size(text.len())?;
        let heading: Self = read(text)?;
        check_version(heading.version)?;
        Ok(heading)
    }

    pub fn is_lesson(&self) -> bool {
        self.steps.is_some()
    }
}

pub fn check_version(version: u32) -> Result<(), Error> {
    require(version == VERSION, || match version {
        0 => "version must be 1".into(),
        newer => format!(
            "this is of version {newer}, and needs a newer svm-lab than this one, which reads version {VERSION}"
        ),
    })
}

/// An error names the field at fault.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut source = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut source).map_err(|error| {
        let cause = explained(error.inner());
        let is_in_field = error.inner().is_data() && error.path().iter().next().is_some();
        if is_in_field { cause.at(error.path()) } else { cause }
    })?;
    source.end().map_err(|error| explained(&error))?;
    Ok(value)
}

fn explained(error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    Error(match error.classify() {
        Category::Data => text.trim_end_matches(&place).into(),
        _ if text.starts_with("recursion limit") => {
            "its brackets are nested more than 127 deep, which is the limit".into()
        }
        _ => format!("this is not valid JSON ({text})"),
    })
}

/// Writes 10 where serde_json would write 10.0, which keeps links short.
struct WholeNumbers;

impl serde_json::ser::Formatter for WholeNumbers {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        if value.fract() == 0.0 && value.abs() < 1e15 {
            self.write_i64(out, value as i64)
        } else {
            serde_json::ser::CompactFormatter.write_f64(out, value)
        }
    }
}

pub fn write(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, WholeNumbers))
        .expect("the formats have only text for keys");
    String::from_utf8(bytes).expect("JSON is text")
}

/// An object with a field to a line, and an item to a line in the field named `list`.
pub fn write_in_lines(object: &impl Serialize, list: &str) -> String {
    let Ok(Value::Object(fields)) = serde_json::to_value(object) else { return write(object) };
    let line = |(name, value): (&String, &Value)| match value {
        Value::Array(items) if name == list => {
            let lines: Vec<_> = items.iter().map(|item| format!("\n    {}", write(item))).collect();
            format!("  {}: [{}\n  ]", write(name), lines.join(","))
        }
        _ => format!("  {}: {}", write(name), write(value)),
    };
    format!("{{\n{}\n}}\n", fields.iter().map(line).collect::<Vec<_>>().join(",\n"))
}
