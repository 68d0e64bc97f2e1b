//! Choosing a file, or pasting text.

use crate::web::dom::{El, as_input, control};
use crate::web::files;
use crate::web::ui::Ui;
use crate::web::view::widgets;

pub fn body(ui: &Ui) -> El {
    let chooser = ui.el("input").attr("type", "file").attr("aria-label", "File to open").on(
        "change",
        |ui, event: &web_sys::Event| {
            let input = control(event);
            if let Some(file) = input.files().and_then(|list| list.get(0)) {
                files::open_file(ui, file);
            }
            // Otherwise choosing the same file again, once it has been mended, would do nothing.
            input.set_value("");
        },
    );
    let area = ui
        .el("textarea")
        .attr("aria-label", "Text to open")
        .attr("spellcheck", "false")
        .attr("placeholder", "length,width,species\n1.4,0.2,setosa\n4.7,1.4,versicolor");
    let node = area.node();
    let read = widgets::button(ui, "Read the text").attr("class", "primary").on(
        "click",
        move |ui, _: &web_sys::Event| {
            files::open_text(ui, as_input(&node).value());
        },
    );
    ui.el("div.stack").children([
        ui.el("p").text("A table (CSV, TSV or space-separated text), LIBSVM data, a saved scene or a lesson, of up to 20 MB. It stays on this computer. You can also drop a file on the lab."),
        chooser,
        ui.el("p").text("Or paste cells from a spreadsheet:"),
        area,
        ui.el("div.buttons").child(read),
    ])
}
