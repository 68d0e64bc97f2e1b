//! Saving or copying the data, the model and the pictures.

use strum::VariantArray;

use crate::app::{App, Dialog, Event, Format};
use crate::web::dom::El;
use crate::web::exports;
use crate::web::ui::Ui;
use crate::web::view::widgets;

fn chosen(app: &App) -> Option<Format> {
    if let Some(Dialog::Export(format)) = app.chrome().dialog() { Some(*format) } else { None }
}

pub fn body(ui: &Ui) -> El {
    let choice = |format: Format| {
        widgets::button(ui, format.about().title)
            .attr("class", "quiet")
            .pressed(move |app| chosen(app) == Some(format))
            .sends(move |_| Event::dialog(Dialog::Export(format)))
    };
    let formats = ui
        .el("div.choices")
        .attr("role", "group")
        .attr("aria-label", "Format")
        .children(Format::VARIANTS.iter().copied().map(choice));
    let detail = ui
        .el("div.stack")
        .rebuilt(|app| if app.activity().is_none() { chosen(app) } else { None }, detail);
    ui.el("div.split.narrow").children([formats, detail])
}

fn detail(ui: &Ui, format: Option<Format>) -> Vec<El> {
    let Some(format) = format else { return vec![ui.el("p").text("Waiting for the fit…")] };
    let download = widgets::button(ui, &format!("Download {}", format.about().file))
        .attr("class", "primary")
        .on("click", move |ui, _: &web_sys::Event| match exports::export(ui, format) {
            Ok(blob) => ui.host.save(format.about().file, &blob),
            Err(error) => ui.send(Event::error(error)),
        });
    let about = ui.el("p").text(explanation(format));
    let text = ui.app().text(format);
    match text {
        Some(Ok(text)) => {
            let (area, copy) =
                super::copyable(ui, format.about().title, |_| true, move |_| text.clone());
            vec![about, area, ui.el("div.buttons").children([copy, download])]
        }
        Some(Err(error)) => vec![about, ui.el("p").attr("data-error", "").text(&error.0)],
        None => vec![about, ui.el("div.buttons").child(download)],
    }
}

fn explanation(format: Format) -> &'static str {
    match format {
        Format::Scene => {
            "The points, the settings and the view. Open it here, or give it to an embedded lab."
        }
        Format::Csv => "Each point with its α, its slack ξ and f(x), for every machine.",
        Format::Libsvm => {
            "The training points in their own units. Text labels become numbers, in sorted order."
        }
        Format::Python => "Holds the data and fits this very model with scikit-learn.",
        Format::R => "Holds the data and fits this very model in R.",
        Format::Svg => "The plot and its legend, all in vectors, for slides and papers.",
        Format::Png => "The plot and its legend, 2,880 pixels on the longer side.",
        Format::LiftPng => {
            "The lifted view from where you last turned it, 2,880 pixels on the longer side."
        }
        Format::Html => {
            "The whole lab in one file, with this scene inside. It needs no server and no network."
        }
    }
}
