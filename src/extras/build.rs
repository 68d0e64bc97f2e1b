//! Lists the lessons in `src/lessons/course`, so that adding one is adding a file.

use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "../lessons/course";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut names = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    // Editors and file managers leave other files behind.
    names.retain(|name| name.ends_with(".json") && !name.starts_with('.'));
    names.sort();

    let mut entries = String::new();
    for name in names {
        let id =
            id(&name).ok_or(format!("name {name} with its place and id, as in 07-rbf.json"))?;
        let path = format!("/{FOLDER}/{name}");
        entries +=
            &format!("({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),");
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("course.rs"), format!("vec![{entries}]"))?;
    Ok(())
}

fn id(file_name: &str) -> Option<&str> {
    let (place, id) = file_name.strip_suffix(".json")?.split_once('-')?;
    place.starts_with(|sign: char| sign.is_ascii_digit()).then_some(id)
}
