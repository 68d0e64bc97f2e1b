//! The page's structure. `www/lab.css` says how it looks.

mod aids;
mod announcer;
mod classes;
mod data_picker;
mod dialogs;
mod header;
mod icons;
mod layers;
mod lecture;
mod lesson;
mod menu;
mod model_bar;
mod panels;
mod settings;
mod stage;
mod toolbar;
mod views;
mod widgets;

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::dom::El;
use super::ui::Ui;
use crate::app::{Change, Dialog, Event};

pub fn lab(ui: &Ui) -> El {
    let body = ui.el("div.body").children([model_bar::bar(ui), views::views(ui)]);
    let lab = dialogs::accepting_files(ui.el("div.lab").attr("tabindex", "-1"))
        .child(header::header(ui))
        .child(ui.el("div.work").children([lesson::card(ui), ui.el("div.bench").child(body)]))
        .child(dialogs::host(ui))
        .child(announcer::announcer(ui))
        .on("keydown", key_down);
    // The lab fills the frame, and the strut gives that a height where the host page gives none.
    ui.el("div.frame")
        .flag_of("data-bare", |app| app.scene().limits.is_bare)
        .flag_of("data-lesson", |app| app.course().is_some())
        .flag_of("data-has-side", |app| app.side_slot().is_some())
        .children([ui.el("div.strut"), lab])
}

fn key_down(ui: &Ui, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    let is =
        |selector| target.as_ref().is_some_and(|target| target.matches(selector).unwrap_or(false));
    let key = event.key().to_ascii_lowercase();
    let is_typing = is("input[type=text], textarea");
    if (event.ctrl_key() || event.meta_key()) && matches!(&*key, "z" | "y") && !is_typing {
        event.prevent_default();
        let is_redo = key == "y" || event.shift_key();
        ui.send(Event::Change(if is_redo { Change::Redo } else { Change::Undo }));
    }
    if key == "?" && !is_typing {
        event.prevent_default();
        ui.send(Event::dialog(Dialog::Help));
    }
    lecture::key_down(ui, event, is("input, select, textarea"));
    // A slide deck must not act on a key that a control here has a use for.
    let is_used = is("input, select, textarea, dialog, dialog *") && !key.starts_with("page")
        || is("button, summary") && matches!(&*key, " " | "enter");
    if is_used || event.default_prevented() {
        event.stop_propagation();
    }
}
