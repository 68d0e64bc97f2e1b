//! The rules that keep the layers apart.

use std::fs;
use std::path::{Path, PathBuf};

use svm_lab::app::panels::PANELS;
use svm_lab::scene::Named;

/// Each may use only those after it.
const LAYERS: [&str; 8] = ["extras", "web", "app", "lessons", "figure", "formats", "scene", "svm"];
const BROWSER_CRATES: [&str; 3] = ["web_sys", "js_sys", "wasm_bindgen"];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|end| end == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

/// Each source file's path below `src`, and its code without comment lines.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (path.strip_prefix(&root).unwrap().into(), code.join("\n"))
    };
    let sources: Vec<_> = rust_files(&root).into_iter().map(read).collect();
    assert!(!sources.is_empty());
    sources
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|sign: char| !sign.is_alphanumeric() && sign != '_').next().unwrap()
}

/// The first name of each path that starts with `root`, groups in braces included.
fn names_after<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (index, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(&rest[index + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn paths_are_found_in_every_form() {
    let code = "use crate::{app, scene::{Id, web}, svm::Fit}; crate::figure::draw(a, b);";
    assert_eq!(names_after(code, "crate::"), ["app", "scene", "svm", "figure"]);
}

#[test]
fn imports_only_point_down() {
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    for (path, code) in sources().into_iter().filter(|(path, _)| path != Path::new("lib.rs")) {
        let own = rank(first_word(path.to_str().unwrap()));
        let own = own.unwrap_or_else(|| panic!("{path:?} is in no layer"));
        let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
        for name in
            ["crate::", &"super::".repeat(depth)].map(|root| names_after(&code, root)).concat()
        {
            assert!(rank(name).is_none_or(|used| used >= own), "{path:?} uses {name}");
        }
    }
}

#[test]
fn only_the_outermost_layers_know_the_browser() {
    for (path, code) in sources()
        .into_iter()
        .filter(|(path, _)| !path.starts_with("web") && !path.starts_with("extras"))
    {
        for name in BROWSER_CRATES {
            assert!(!code.contains(name), "{path:?} names {name}");
        }
    }
}

#[test]
fn outside_its_own_files_a_panel_is_named_in_three() {
    for kind in PANELS {
        let name = kind.name.name();
        let variant = format!("PanelName::{:?}", kind.name);
        let is_own = |path: &Path| {
            let text = path.to_str().unwrap().replace('\\', "/");
            text.contains(&format!("panels/{name}"))
        };
        let names_it = |code: &str| {
            let uses = [variant.clone(), format!("panels::{name}"), format!("{name}::KIND")];
            uses.iter().any(|used| code.contains(used))
        };
        let others = sources().into_iter().filter(|(path, code)| !is_own(path) && names_it(code));
        // The third declares the name.
        let others: Vec<_> =
            others.map(|(path, _)| path).filter(|path| !path.ends_with("scene/view.rs")).collect();
        assert_eq!(others.len(), 2, "{name} is named in {others:?}");
    }
}
