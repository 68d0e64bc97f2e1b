//! A button that drops a sheet down.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::web::dom::{El, control};
use crate::web::ui::Ui;

/// Closes the menu around an element, and gives the focus back to its button.
pub fn close(inside: &web_sys::Element) {
    if let Ok(Some(menu)) = inside.closest("details") {
        let _ = menu.remove_attribute("open");
        if let Some(summary) = menu.first_element_child() {
            let _ = summary.unchecked_into::<HtmlElement>().focus();
        }
    }
}

/// The sheet is filled only while it is open.
pub fn menu(ui: &Ui, summary: El, fill: fn(&Ui) -> Vec<El>) -> El {
    let details = ui.el("details.menu");
    let node = details.node();
    // It takes the focus from a press on its text. Else the menu would close under the pointer,
    // which crashes Chromium.
    let sheet = ui.el("div.sheet").attr("tabindex", "-1").rebuilt(
        move |_| node.has_attribute("open"),
        move |ui, is_open| if is_open { fill(ui) } else { Vec::new() },
    );
    details
        .children([summary, sheet])
        .on("toggle", |ui, _: &web_sys::Event| ui.host.request_frame())
        .on("keydown", |_, event: &KeyboardEvent| {
            if event.key() == "Escape" && control(event).has_attribute("open") {
                event.prevent_default();
                close(&control(event));
            }
        })
        .on("focusout", |_, event: &web_sys::FocusEvent| {
            let menu = control(event);
            if event.related_target().is_some_and(|next| !menu.contains(Some(next.unchecked_ref())))
            {
                let _ = menu.remove_attribute("open");
            }
        })
}
