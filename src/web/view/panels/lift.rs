use super::Entry;
use crate::app::{App, Event, Pane};
use crate::web::dom::{El, control};
use crate::web::pane;
use crate::web::ui::{Ui, matches_media};
use crate::web::view::{toolbar, widgets};

pub static ENTRY: Entry = Entry {
    name: "Lift",
    title: "Lifted view",
    excuse: |app| {
        app.scene.params.task.regresses().then_some(
            "In regression the plot already shows f(x) as a height, so there is nothing to lift.",
        )
    },
    body,
};

fn body(ui: &Ui) -> Vec<El> {
    let is_raised = |app: &App| app.scene.view.raise > 0.5;
    let play = widgets::button(ui, "")
        .attr("class", "play")
        .text_of(move |app| if is_raised(app) { "Flatten" } else { "Raise" }.into())
        .sends(move |app| {
            let height = if is_raised(app) { 0.0 } else { 1.0 };
            if matches_media("(prefers-reduced-motion: reduce)") {
                Event::Raise(height)
            } else {
                Event::RaiseTowards(height)
            }
        });
    let height = ui
        .el("input")
        .attr("type", "range")
        .attr("aria-label", "Height of the lift")
        .attr("max", "1")
        .attr("step", "0.01")
        .value_of(|app| app.scene.view.raise.to_string())
        .on("input", |ui, event: &web_sys::Event| {
            ui.send(Event::Raise(control(event).value_as_number()))
        });
    vec![
        pane::interactive(ui, Pane::Lift, "Lifted view. Drag it or use the arrow keys to turn it."),
        ui.el("p.caption").text_of(|app| app.surface().caption()),
        ui.el("div.row").children([
            play,
            height,
            toolbar::view_buttons(ui, Pane::Lift, ["Move away", "Move closer", "Reset the camera"]),
        ]),
    ]
}
