//! The dialogs. Only the open one is in the page.

mod export;
mod help;
mod import;
mod lessons;
mod open;
mod share;

use wasm_bindgen::prelude::*;
use web_sys::HtmlDialogElement;

use super::{icons, widgets};
use crate::app::{App, Dialog, Event};
use crate::web::dom::{El, as_input, control};
use crate::web::files;
use crate::web::ui::Ui;

/// One `<dialog>` serves them all, so that closing it returns the focus to whatever opened the first.
pub fn host(ui: &Ui) -> El {
    let content = |ui: &Ui, _| {
        let Some(dialog) = ui.app().chrome().dialog().cloned() else { return Vec::new() };
        let close = widgets::icon_button(ui, icons::CLOSE, "Close").sends(|_| Event::dialog(None));
        let heading = ui
            .el("h2")
            .attr("id", "dialog-title")
            .attr("tabindex", "-1")
            .text(dialog.title())
            .focused();
        let title = ui.el("div.titled").children([heading, close]);
        let top = ui.el("div.top").children([title, super::header::message(ui, true)]);
        vec![top, body(ui, &dialog)]
    };
    ui.el("dialog")
        .attr("aria-labelledby", "dialog-title")
        .flag_of("data-wide", |app| {
            !matches!(app.chrome().dialog(), Some(Dialog::Help | Dialog::Open))
        })
        .effect(
            |app| app.chrome().dialog().is_some(),
            |node, is_open| {
                let dialog: &HtmlDialogElement = node.unchecked_ref();
                if is_open { drop(dialog.show_modal()) } else { dialog.close() }
            },
        )
        .rebuilt(|app| app.chrome().dialog().map(std::mem::discriminant), content)
        .on("close", |ui, event: &web_sys::Event| {
            if !control(event).has_attribute("open") {
                ui.send(Event::dialog(None));
            }
        })
}

fn body(ui: &Ui, dialog: &Dialog) -> El {
    match dialog {
        Dialog::Help => help::body(ui),
        Dialog::Lessons => lessons::body(ui),
        Dialog::Open => open::body(ui),
        Dialog::Import(_) => import::body(ui),
        Dialog::Export(_) => export::body(ui),
        Dialog::Share(_) => share::body(ui),
    }
}

/// Text to copy. It is always shown, since a sandbox can forbid the clipboard and downloads.
/// `write` makes it whenever `key` changes.
fn copyable<K: Clone + PartialEq + 'static>(
    ui: &Ui,
    label: &str,
    key: impl Fn(&App) -> K + 'static,
    write: impl Fn(K) -> String + 'static,
) -> (El, El) {
    let area = ui
        .el("textarea")
        .attr("readonly", "")
        .attr("aria-label", label)
        .attr("spellcheck", "false")
        .attr("wrap", "off");
    let area = area.effect(key, move |node, key| as_input(node).set_value(&write(key)));
    let node = area.node();
    let copy = widgets::button(ui, "Copy").on("click", move |ui, _: &web_sys::Event| {
        as_input(&node).select();
        let copying = ui.host.copy(&as_input(&node).value());
        let ui = ui.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let is_copied = wasm_bindgen_futures::JsFuture::from(copying).await.is_ok();
            ui.send(Event::news(if is_copied {
                "Copied."
            } else {
                "This page may not use the clipboard. The text is selected: press Ctrl+C or ⌘C."
            }));
        });
    });
    (area, copy)
}

pub fn accepting_files(element: El) -> El {
    let has_files = |event: &web_sys::DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    element
        .on("dragover", move |ui, event: &web_sys::DragEvent| {
            if has_files(event) && ui.app().accepts_files() {
                event.prevent_default();
            }
        })
        .on("drop", |ui, event: &web_sys::DragEvent| {
            let file = event.data_transfer().and_then(|data| data.files()?.get(0));
            let is_wanted = ui.app().accepts_files();
            if is_wanted && let Some(file) = file {
                event.prevent_default();
                files::open_file(ui, file);
            }
        })
}
