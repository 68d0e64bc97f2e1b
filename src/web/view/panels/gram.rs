use super::{caption, read};
use crate::app::Pane;
use crate::app::panels::gram::{Gram, KIND};
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;

pub fn body(ui: &Ui) -> Vec<El> {
    let label = "Gram matrix. The arrow keys move from cell to cell.";
    vec![
        input::interactive(ui, Pane::Chart(KIND.name, 0), label),
        caption(ui, |app| read(app, |gram: &Gram| gram.caption(app.scene())))
            .attr("aria-live", "polite"),
    ]
}
