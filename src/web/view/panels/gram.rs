use super::{Entry, caption};
use crate::app::Pane;
use crate::web::pane;

pub static ENTRY: Entry = Entry {
    title: "Gram matrix",
    summary: "The kernel between every pair of points",
    body: |ui| {
        let words = caption(ui, |app| {
            app.panels.gram.as_ref().map_or(String::new(), |gram| gram.caption(&app.scene))
        });
        vec![
            pane::interactive(
                ui,
                Pane::Gram,
                "Gram matrix. The arrow keys move from cell to cell.",
            ),
            words.attr("aria-live", "polite"),
        ]
    },
};
