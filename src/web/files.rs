//! Files and pasted text in: scenes, links, lessons and tables.

use js_sys::{Promise, Reflect, Uint8Array};
use web_sys::File;

use super::scenes::{is_json, parse_json, scene_from_js, scene_from_text};
use super::ui::{Ui, window};
use crate::app::{App, Dialog, Event, Import};
use crate::formats::{link, table};
use crate::scene::{Edit, Scene};
use crate::svm::{Error, require};

/// A file of more bytes than this takes long enough to be noticed.
const LARGE_FILE: f64 = 1e6;

enum Content {
    Scene(Box<Scene>),
    Table(Box<Import>),
    Lesson(std::rc::Rc<crate::lessons::Lesson>),
}

/// Reads a scene, a link to one, a lesson or a table.
fn read(name: &str, text: &str, present: &Scene) -> Result<Content, Error> {
    require(text.len() <= table::MAX_BYTES, too_large)?;
    if is_json(text) {
        let value = parse_json(text)?;
        let is_lesson = Reflect::has(&value, &"steps".into()) == Ok(true);
        if is_lesson {
            super::lessons::read(text).map(Content::Lesson)
        } else {
            Ok(Content::Scene(Box::new(scene_from_js(value)?)))
        }
    } else if link::is_link(text) {
        Ok(Content::Scene(Box::new(scene_from_text(text)?)))
    } else {
        Ok(Content::Table(Box::new(Import::new(name, table::read(text)?, present)?)))
    }
}

pub fn too_large() -> String {
    "it is larger than 20 MB, which is the limit".into()
}

/// The bytes of a file, unless they are too many to copy in.
pub fn bytes(array: &Uint8Array) -> Result<Vec<u8>, Error> {
    require(array.length() as usize <= table::MAX_BYTES, too_large)?;
    Ok(array.to_vec())
}

/// Starts from a scene, a link or a table, as the host page asks.
pub fn load(ui: &Ui, name: &str, file: &Uint8Array) -> Result<(), Error> {
    let content = read(name, table::decode(&bytes(file)?)?, &ui.app().scene)?;
    let (scene, left_out) = match content {
        Content::Scene(scene) => (scene, None),
        Content::Lesson(_) => {
            return Err(Error("it is a lesson, which belongs in the lesson attribute".into()));
        }
        Content::Table(import) => {
            import.whole().map(|imported| (Box::new(imported.scene), imported.left_out))?
        }
    };
    ui.send(Event::Reset(scene));
    left_out.into_iter().for_each(|note| ui.send(Event::news(note)));
    Ok(())
}

/// Opens what the user has brought: a scene at once, and a table after a preview.
pub fn offer(ui: &Ui, name: &str, text: &str) {
    offer_if_read(ui, name, Ok(text));
}

fn offer_if_read(ui: &Ui, name: &str, text: Result<&str, Error>) {
    ui.attempt(|app| match text.and_then(|text| read(name, text, &app.scene)) {
        Ok(Content::Scene(scene)) => {
            Ok(Event::Opened(Edit::Replace(scene), format!("Opened {name}.")))
        }
        Ok(Content::Lesson(lesson)) => Ok(Event::Study(crate::app::Move::Begin(lesson, 0))),
        Ok(Content::Table(import)) => Ok(Event::Import(import)),
        Err(error) => Err(error.at(format_args!("Could not open {name}"))),
    });
}

pub fn offer_file(ui: &Ui, file: File) {
    let ui = ui.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let read = async {
            require(file.size() <= table::MAX_BYTES as f64, too_large)?;
            if file.size() > LARGE_FILE {
                ui.send(Event::news(format!("Reading {}…", file.name())));
                // Reading is one long task, so the notice must be painted first.
                let pause = Promise::new(&mut |resolve, _| {
                    drop(
                        window()
                            .set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, 80),
                    )
                });
                let _ = wasm_bindgen_futures::JsFuture::from(pause).await;
            }
            let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
            bytes(&Uint8Array::new(
                &buffer.map_err(|_| Error("the browser could not read it".into()))?,
            ))
        };
        let bytes = read.await;
        offer_if_read(
            &ui,
            &file.name(),
            bytes.as_deref().map_err(Error::clone).and_then(table::decode),
        );
    });
}

/// Whether the user may replace the points with others.
pub fn accepts(app: &App) -> bool {
    app.scene.view.offers(crate::scene::Control::Files)
        && !app.scene.view.is_locked
        && app.dialog != Some(Dialog::Share)
}
