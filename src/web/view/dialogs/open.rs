//! Choosing a file, pasting text, or returning to recent work.

use crate::figure::numbers::counted;
use crate::formats::json;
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
        ui.el("div.recent").filled_later(async |ui| {
            let list: js_sys::JsString = files::answer(ui.host.recent_work()).await?;
            Ok(recent_work(&ui, json::read(&String::from(list))?))
        }),
    ])
}

#[derive(serde::Deserialize)]
struct Work {
    id: String,
    title: String,
    points: usize,
    slides: usize,
    when: String,
}

fn recent_work(ui: &Ui, list: Vec<Work>) -> Vec<El> {
    if list.is_empty() {
        return Vec::new();
    }
    let rows = list.into_iter().map(|work| row(ui, work));
    vec![
        ui.el("h3.heading").text("Recent work in this browser"),
        ui.el("ul.choices").attr("aria-label", "Recent work").children(rows),
    ]
}

fn row(ui: &Ui, Work { id, title, points, slides, when }: Work) -> El {
    let mut facts = vec![counted(points, "point")];
    if slides > 0 {
        facts.push(counted(slides, "saved scene"));
    }
    facts.push(when);
    let opened = id.clone();
    let open = widgets::button(ui, "")
        .attr("class", "quiet")
        .children([ui.el("strong").text(&title), ui.el("small").text(&facts.join(" · "))])
        .on("click", move |ui, _: &web_sys::Event| ui.host.open_work(&opened));
    // The row stays until the dialog closes, so that a slip can be taken back.
    let opener = open.node();
    let remove = widgets::button(ui, "Remove").attr("class", "quiet").on(
        "click",
        move |ui, event: &web_sys::Event| {
            let is_removed = opener.toggle_attribute("disabled") == Ok(true);
            control(event).set_text_content(Some(if is_removed { "Put back" } else { "Remove" }));
            ui.host.set_removed(&id, is_removed);
        },
    );
    ui.el("li.row").children([open, remove])
}
