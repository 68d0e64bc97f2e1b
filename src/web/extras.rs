//! The split of the WebAssembly. Whatever only this table leads to goes into `svm-lab-extras.wasm`,
//! which is fetched when it is first wanted.

use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::wasm_split;

use super::dom::El;
use super::ui::Ui;
use super::view::{dialogs, lesson, panels, settings};
use super::{exports, files, lessons, library, table};
use crate::app::{self, Dialog, Format};
use crate::lessons::Lesson;
use crate::scene::{Panel, Scene};
use crate::svm::{Error, Function, Model, Svm};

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
    pub cross_validate: fn(&Svm, JsValue) -> Result<JsValue, Error>,
    pub field: fn(&Function, JsValue) -> Result<Vec<f64>, Error>,
    pub predict: fn(&Model, &JsValue) -> Result<Array, Error>,
}

#[wasm_split(extras)]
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
        cross_validate: library::cross_validate,
        field: library::field,
        predict: library::predict,
    };
    &EXTRAS
}

thread_local!(static LINKED: Cell<Option<&'static Extras>> = const { Cell::new(None) });

/// For `www/instance.js`, once it has linked the second file. The first poll asks the loader, which
/// answers at once, and the second finds that answer.
#[wasm_bindgen(js_name = adoptExtras)]
pub fn adopt() {
    let mut loading = pin!(table());
    let mut poll = || loading.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    LINKED.set(
        (0..2).find_map(|_| if let Poll::Ready(extras) = poll() { Some(extras) } else { None }),
    );
}

pub fn linked() -> Option<&'static Extras> {
    LINKED.get()
}

/// For calls from JavaScript, which waits for the second file before it makes them.
pub fn awaited() -> Result<&'static Extras, Error> {
    linked().ok_or_else(|| Error("svm-lab has not finished loading".into()))
}
