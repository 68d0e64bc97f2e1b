//! The controls of lecture mode: the sequence of scenes, and the way in and out.

use web_sys::KeyboardEvent;

use super::{icons, widgets};
use crate::app::{App, Change, Event};
use crate::scene::Look;
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn exit(ui: &Ui) -> El {
    widgets::icon_button(ui, icons::CLOSE, "Stop presenting")
        .when(|app| app.chrome().is_lecturing())
        .on("click", |ui, _: &web_sys::Event| ui.host.present(false))
}

pub fn sequence(ui: &Ui) -> El {
    let turns = |button: El, is_forward| button.sends(move |_| Event::Turn { is_forward });
    let makes = |button: El, change: Change| button.sends(move |_| Event::Step(change.clone()));
    let has_slides = |app: &App| !app.scene().slides.is_empty();
    let place = ui.el("span.place").attr("role", "status").text_of(|app| {
        match (app.document().slide(), app.scene().slides.len()) {
            (Some(index), count) => format!("Scene {} of {count}", index + 1),
            (None, count) => crate::figure::numbers::counted(count, "scene"),
        }
    });
    let steps = [
        turns(widgets::icon_button(ui, icons::BACK, "Previous scene"), false),
        place,
        turns(widgets::icon_button(ui, icons::NEXT, "Next scene"), true),
    ];
    ui.el("div.cluster.sequence")
        .attr("role", "group")
        .attr("aria-label", "Sequence of scenes")
        .child(ui.el("div.cluster").children(steps).when(has_slides))
        .child(
            makes(
                widgets::icon_button(ui, icons::PLUS, "Save scene")
                    .child(ui.el("span").text("Save scene")),
                Change::SaveSlide,
            )
            .when(|app| app.chrome().is_lecturing()),
        )
        .child(
            makes(widgets::icon_button(ui, icons::CLEAR, "Remove this scene"), Change::RemoveSlide)
                .when(|app| app.chrome().is_lecturing() && app.document().slide().is_some()),
        )
        .when(move |app| app.course().is_none() && (app.chrome().is_lecturing() || has_slides(app)))
}

/// The keys that a clicker sends. `is_in_control` says that a slider or a field has the arrows.
pub fn key_down(ui: &Ui, event: &KeyboardEvent, is_in_control: bool) {
    let is_lecturing = ui.app().chrome().is_lecturing();
    let is_staged = ui.app().scene().staging().is_some();
    if !(is_lecturing || is_staged)
        || event.default_prevented()
        || ui.app().chrome().dialog().is_some()
    {
        return;
    }
    // Past the last stage, the key goes to a deck that the lab is in.
    let turns = |is_forward| is_lecturing || ui.app().next_staging(is_forward).is_some();
    match (&*event.key(), is_in_control) {
        ("PageDown", _) | ("ArrowRight", false) if turns(true) => {
            ui.send(Event::Turn { is_forward: true })
        }
        ("PageUp", _) | ("ArrowLeft", false) if turns(false) => {
            ui.send(Event::Turn { is_forward: false })
        }
        ("Escape", _) if is_lecturing => ui.host.present(false),
        ("Escape", _) => ui.send(Event::look(Look::Stage(None))),
        _ => return,
    }
    event.prevent_default();
}
