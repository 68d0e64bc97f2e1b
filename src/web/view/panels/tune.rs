use super::{caption, progress};
use crate::app::{App, Pane};
use crate::web::dom::El;
use crate::web::pane;
use crate::web::ui::Ui;
use crate::web::view::widgets;

pub fn body(ui: &Ui) -> Vec<El> {
    let has_gamma = |app: &App| app.scene.params.uses("gamma");
    let slices = [
        pane::interactive(ui, Pane::Slice(0), "Errors along C. The arrow keys change C."),
        pane::interactive(ui, Pane::Slice(1), "Errors along gamma. The arrow keys change gamma.")
            .when(has_gamma),
    ];
    let words = move |app: &App| {
        let map = if has_gamma(app) {
            "Stronger green is lower error, the dot is the least, and the ring is where you are. Press a cell to go there."
        } else {
            "Press a place to go there."
        };
        format!(
            "Five-fold cross-validation on the training points alone. {map} Where both errors are high it underfits; where only validation is, it overfits."
        )
    };
    vec![
        caption(ui, words),
        pane::interactive(
            ui,
            Pane::Map,
            "Map of validation error over C and gamma. The arrow keys move through it.",
        )
        .when(has_gamma),
        widgets::legend(ui, "Validation error", |app| {
            let tuning = app.panels.tune.as_ref();
            tuning.map_or(Vec::new(), |tuning| tuning.key(&app.scene.params, app.palette))
        })
        .when(has_gamma),
        ui.el("div.pair").children(slices),
        caption(ui, |app| {
            app.panels
                .tune
                .as_ref()
                .map_or(String::new(), |tuning| tuning.caption(&app.scene, app.hovered_cell()))
        }),
        progress(ui, "Cross-validating", |app| app.panels.tune.as_ref()?.progress()),
    ]
}
