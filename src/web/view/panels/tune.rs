use super::{caption, explanation, progress, read};
use crate::app::panels::tune::{ALONG_C, ALONG_GAMMA, KIND, MAP, Tuning};
use crate::app::{App, Pane};
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;
use crate::web::view::widgets;

pub fn body(ui: &Ui) -> Vec<El> {
    let has_gamma = |app: &App| app.scene().model_params().uses("gamma");
    let slices = [
        input::interactive(
            ui,
            Pane::Chart(KIND.name, ALONG_C),
            "Errors along C. The arrow keys change C.",
        ),
        input::interactive(
            ui,
            Pane::Chart(KIND.name, ALONG_GAMMA),
            "Errors along gamma. The arrow keys change gamma.",
        )
        .when(has_gamma),
    ];
    let words = move |app: &App| {
        let map = if has_gamma(app) {
            "Stronger red is higher error, the dot is the least, and the ring is where you are. Press a cell to go there."
        } else {
            "Press a place to go there."
        };
        format!(
            "Five-fold cross-validation on the training points alone. {map} Where both errors are high it underfits; where only validation is, it overfits."
        )
    };
    vec![
        input::interactive(
            ui,
            Pane::Chart(KIND.name, MAP),
            "Map of validation error over C and gamma. The arrow keys move through it.",
        )
        .when(has_gamma),
        widgets::legend(ui, "Validation error", |app| {
            read(app, |tuning: &Tuning| tuning.key(&app.scene().model_params(), app.palette()))
        })
        .when(has_gamma),
        ui.el("div.pair.slices").children(slices),
        caption(ui, |app| read(app, |tuning: &Tuning| tuning.caption(&app.scene().model_params()))),
        explanation(ui, words),
        progress(ui, "Cross-validating", |app| read(app, Tuning::progress)),
    ]
}
