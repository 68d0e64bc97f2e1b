//! The second WebAssembly module: heavy code that only turns data into data, and the lessons.
//!
//! It shares no memory with the lab, so everything crosses as text or bytes.

#[cfg(target_arch = "wasm32")]
mod web;

use serde::{Deserialize, Serialize};
use svm_lab_solver::Error;

/// The id and the JSON of each built-in lesson, in order.
pub fn course() -> Vec<(&'static str, &'static str)> {
    include!(concat!(env!("OUT_DIR"), "/course.rs"))
}

/// The JSON of a built-in lesson.
pub fn lesson_json(id: &str) -> Result<&'static str, Error> {
    let course = course();
    if let Some((_, json)) = course.iter().find(|(known, _)| *known == id) {
        return Ok(json);
    }
    let ids: Vec<_> = course.iter().map(|(id, _)| *id).collect();
    Err(Error(format!("lesson must be one of {}, not {id:?}", ids.join(", "))))
}

/// What a list of lessons shows of one.
#[derive(Debug, Serialize, Deserialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
    pub summary: String,
}

/// The headings of the built-in lessons, in order.
pub fn headings() -> Result<Vec<Heading>, Error> {
    let read = |(id, json)| {
        serde_json::from_str(json).map_err(|error| Error(format!("lesson {id}: {error}")))
    };
    course().into_iter().map(read).collect()
}

/// Reads a table's file, and gives what `postcard::from_bytes::<Table>` takes.
pub fn pack_table(file: &[u8]) -> Result<Vec<u8>, Error> {
    let table = svm_lab_tables::read(svm_lab_tables::decode(file)?)?;
    postcard::to_allocvec(&table).map_err(|error| Error(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lesson_has_the_id_in_its_file_name() {
        let named: Vec<_> = course().into_iter().map(|(id, _)| id).collect();
        let inside: Vec<_> = headings().unwrap().into_iter().map(|heading| heading.id).collect();
        assert_eq!(named, inside);
        assert_eq!(named[0], "hyperplanes");
    }

    #[test]
    fn an_unknown_lesson_is_refused_with_the_choices() {
        let Error(message) = lesson_json("x").unwrap_err();
        assert!(message.starts_with("lesson must be one of hyperplanes, "), "{message}");
        assert!(message.ends_with(", not \"x\""), "{message}");
    }

    #[test]
    fn a_packed_table_unpacks_to_what_was_read() {
        let text = "# a note\nsize,mass,kind\n0.1,NA,é\n-2,1e300,\n3,4,b\n";
        let packed = pack_table(text.as_bytes()).unwrap();
        let unpacked: svm_lab_tables::Table = postcard::from_bytes(&packed).unwrap();
        assert_eq!(unpacked, svm_lab_tables::read(text).unwrap());
    }
}
