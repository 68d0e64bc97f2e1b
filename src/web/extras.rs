//! The split of the WebAssembly. Whatever only this table leads to goes into `svm-lab-extras.wasm`,
//! which is fetched when it is first wanted.

use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::dom::El;
use super::ui::Ui;
use super::view::{dialogs, lesson, panels, settings};
use super::{exports, files, lessons, table};
use crate::app::{self, Dialog, Format};
use crate::lessons::Lesson;
use crate::scene::{Panel, Scene};
use crate::svm::Error;

pub struct Extras {
    pub app: &'static app::Extras,
    pub dialog: fn(&Ui, Dialog) -> El,
    pub panel: fn(&Ui, Panel) -> Vec<El>,
    pub settings: fn(&Ui) -> El,
    pub lesson_card: fn(&Ui, usize, bool) -> Vec<El>,
    pub lesson: fn(&str, Option<Uint8Array>) -> Result<Rc<Lesson>, Error>,
    pub lesson_list: fn() -> JsValue,
    pub load: fn(&Ui, &str, &Uint8Array) -> Result<(), Error>,
    pub offer: fn(&Ui, &str, &str),
    pub offer_file: fn(&Ui, web_sys::File),
    pub export: fn(&Ui, Format) -> Result<Promise, Error>,
    pub fragment: fn(&Scene) -> String,
    pub read_table: fn(&JsValue) -> Result<JsValue, Error>,
}

fn table() -> &'static Extras {
    static EXTRAS: Extras = Extras {
        app: &app::EXTRAS,
        dialog: dialogs::body,
        panel: panels::body,
        settings: settings::drawer,
        lesson_card: lesson::content,
        lesson: lessons::open,
        lesson_list: lessons::list,
        load: files::load,
        offer: files::offer,
        offer_file: files::offer_file,
        export: exports::export,
        fragment: exports::fragment,
        read_table: table::read,
    };
    &EXTRAS
}

pub fn linked() -> Option<&'static Extras> {
    Some(table())
}

pub fn awaited() -> Result<&'static Extras, Error> {
    Ok(table())
}
