use super::caption;
use crate::app::Pane;
use crate::web::dom::El;
use crate::web::pane;
use crate::web::ui::Ui;

pub fn body(ui: &Ui) -> Vec<El> {
    let words = caption(ui, |app| {
        app.panels.gram.as_ref().map_or(String::new(), |gram| gram.caption(&app.scene))
    });
    vec![
        pane::interactive(ui, Pane::Gram, "Gram matrix. The arrow keys move from cell to cell."),
        words.attr("aria-live", "polite"),
    ]
}
