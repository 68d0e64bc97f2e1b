//! The one voice that tells a screen reader what changed, once things have stood still.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::web::dom::El;
use crate::web::ui::{Ui, window};

const PAUSE_MILLISECONDS: i32 = 600;

pub fn announcer(ui: &Ui) -> El {
    let timer = Cell::new(0);
    let is_first = Cell::new(true);
    ui.el("div.unseen").attr("role", "status").effect(App::announcement, move |node, text| {
        window().clear_timeout_with_handle(timer.get());
        let Some(text) = text else { return };
        // The opening state is not news, and a page may hold many labs.
        let is_news = !is_first.replace(false);
        if is_news {
            let speak = js_sys::Reflect::get(node, &"replaceChildren".into())
                .unwrap_throw()
                .unchecked_into::<js_sys::Function>();
            let speak: js_sys::Function = speak.bind1(node, &JsValue::from(text)).unchecked_into();
            timer.set(
                window()
                    .set_timeout_with_callback_and_timeout_and_arguments_0(
                        &speak,
                        PAUSE_MILLISECONDS,
                    )
                    .unwrap_throw(),
            );
        }
    })
}
