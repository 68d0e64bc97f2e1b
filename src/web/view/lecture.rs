//! The controls of lecture mode: the sequence of scenes, and the way in and out.

use web_sys::KeyboardEvent;

use super::{icons, widgets};
use crate::app::{App, Cue, Event};
use crate::scene::Control;
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn switch(ui: &Ui) -> El {
    widgets::labelled_button(ui, icons::PRESENT, "Present")
        .pressed(|app| app.is_lecturing)
        .when(|app| app.is_lecturing || app.scene.view.offers(Control::Files))
        .on("click", |ui, _: &web_sys::Event| {
            let is_on = !ui.app().is_lecturing;
            ui.host.present(is_on);
        })
}

pub fn sequence(ui: &Ui) -> El {
    let cue = |button: El, cue| button.sends(move |_| Event::Cue(cue));
    let has_slides = |app: &App| !app.scene.slides.is_empty();
    let place = ui.el("span.place").attr("role", "status").text_of(|app| {
        match (app.slide, app.scene.slides.len()) {
            (Some(index), count) => format!("Scene {} of {count}", index + 1),
            (None, count) => crate::figure::numbers::counted(count, "scene"),
        }
    });
    let steps = [
        cue(widgets::icon_button(ui, icons::BACK, "Previous scene"), Cue::Previous),
        place,
        cue(widgets::icon_button(ui, icons::NEXT, "Next scene"), Cue::Next),
    ];
    ui.el("div.cluster.sequence")
        .attr("role", "group")
        .attr("aria-label", "Sequence of scenes")
        .child(ui.el("div.cluster").children(steps).when(has_slides))
        .child(
            cue(
                widgets::icon_button(ui, icons::PLUS, "Save scene")
                    .child(ui.el("span").text("Save scene")),
                Cue::Save,
            )
            .when(|app| app.is_lecturing),
        )
        .child(
            cue(widgets::icon_button(ui, icons::CLEAR, "Remove this scene"), Cue::Remove)
                .when(|app| app.is_lecturing && app.slide.is_some()),
        )
        .when(move |app| app.course.is_none() && (app.is_lecturing || has_slides(app)))
}

/// The keys that a clicker sends. `is_in_control` says that a slider or a field has the arrows.
pub fn key_down(ui: &Ui, event: &KeyboardEvent, is_in_control: bool) {
    let (key, is_lecturing) = (event.key(), ui.app().is_lecturing);
    if !is_lecturing || event.default_prevented() || ui.app().dialog.is_some() {
        return;
    }
    match (&*key, is_in_control) {
        ("PageDown", _) | ("ArrowRight", false) => ui.send(Event::Cue(Cue::Next)),
        ("PageUp", _) | ("ArrowLeft", false) => ui.send(Event::Cue(Cue::Previous)),
        ("Escape", _) => ui.host.present(false),
        _ => return,
    }
    event.prevent_default();
}
