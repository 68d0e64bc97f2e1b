//! The page's structure. `www/lab.css` says how it looks.

mod announcer;
mod data_picker;
mod dialogs;
mod icons;
mod lecture;
mod lesson;
mod menu;
mod model_bar;
mod panels;
mod settings;
mod stage;
mod toolbar;
mod widgets;

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::dom::El;
use super::ui::Ui;
use crate::app::{App, Change, Dialog, Event, Tool};

pub fn lab(ui: &Ui) -> El {
    let header = ui
        .el("div.header")
        .child(ui.el("slot"))
        .child(ui.el("p.invitation").text_of(|app| invitation(app).into()))
        .child(lecture::sequence(ui))
        .child(
            ui.el("div.actions")
                .child(dialogs::lessons_button(ui))
                .child(panels::menu(ui))
                .children(dialogs::buttons(ui)),
        );
    let main = ui
        .el("div.main")
        .child(model_bar::bar(ui))
        .child(ui.el("div.work").children([stage::stage(ui), panels::side(ui)]));
    dialogs::accepting_files(ui.el("div.lab").attr("tabindex", "-1"))
        .child(header)
        .child(ui.el("div.body").children([lesson::card(ui), main]))
        .child(dialogs::host(ui))
        .child(announcer::announcer(ui))
        .on("keydown", key_down)
}

/// One line on what the pointer does now.
fn invitation(app: &App) -> &'static str {
    match app.tool() {
        _ if app.course().is_some() || app.chrome().is_lecturing() => "",
        _ if app.scene().own_line().is_some() => "Drag the two purple handles to place your line.",
        _ if app.scene().limits.is_locked => "Choose a point to inspect it, or change the model.",
        Tool::Point if app.subject().lead().is_none() => {
            "Click the plot to add a point, or drag one to move it."
        }
        Tool::Point if app.scene().params.task.regresses() => {
            "Click the plot to add a point. Drag a ringed one and watch the curve follow."
        }
        Tool::Point => {
            "Click the plot to add a point. Drag a ringed one and watch the boundary follow."
        }
        Tool::Spray => "Drag across the plot to spray points.",
        Tool::Relabel => "Brush over points to give them the chosen class.",
        Tool::Erase => "Brush over points to erase them.",
    }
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
