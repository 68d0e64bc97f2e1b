use super::{explanation, progress};
use crate::app::panels::test::{KIND, Report, Testing};
use crate::app::{App, Event, Pane};
use crate::figure::numbers::{rounded, short};
use crate::figure::svg::escaped;
use crate::scene::{Edit, Holdout, Look, Overlay};
use crate::svm::metrics::Confusion;
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;
use crate::web::view::{settings, widgets};

const SOURCES: [(&str, &str); 3] =
    [("none", "No test points"), ("split", "Hold out 30%"), ("fresh", "Draw a fresh sample")];

fn report(app: &App) -> Option<&Report> {
    app.panel().map(Testing::report)
}

pub fn body(ui: &Ui) -> Vec<El> {
    let chosen = |app: &App| match app.scene().holdout {
        None => "none".into(),
        Some(Holdout { is_fresh: false, .. }) => "split".into(),
        Some(Holdout { is_fresh: true, .. }) => "fresh".into(),
    };
    let source = widgets::select(ui, "Test points", SOURCES, chosen, |_, index| {
        Event::edit(Edit::HoldOut((index > 0).then_some(Holdout { is_fresh: index == 2, seed: 1 })))
    });
    let again =
        widgets::button(ui, "Draw again").when(|app| app.scene().holdout.is_some()).sends(|app| {
            Event::edit(Edit::HoldOut(
                app.scene()
                    .holdout
                    .map(|holdout| Holdout { seed: holdout.seed.wrapping_add(1), ..holdout }),
            ))
        });
    let has_roc = |app: &App| report(app).is_some_and(|report| report.roc.is_some());
    let confusion = ui
        .el("div.scroller.centred")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Confusion matrix");
    let confusion = confusion.effect(
        |app| report(app)?.confusion.clone(),
        |node, confusion| node.set_inner_html(&confusion.map_or(String::new(), matrix)),
    );
    let charts = ui.el("div.pair").children([
        confusion,
        input::interactive(
            ui,
            Pane::Chart(KIND.name, 0),
            "ROC curve. Press a place on it, or use the threshold slider.",
        )
        .attr("tabindex", "-1")
        .when(has_roc),
    ]);
    let reach = |app: &App| {
        let corners = report(app)
            .and_then(|report| report.roc.as_ref())
            .into_iter()
            .flat_map(|(roc, _)| &roc.corners);
        rounded(1.06 * corners.fold(1e-9, |reach, corner| corner.0.abs().max(reach)), 2)
    };
    let threshold = widgets::range(
        ui,
        "Threshold",
        move |app| [-reach(app), reach(app), reach(app) / 100.0, app.scene().data_view.threshold],
        move |app, value| {
            let is_middle = value.abs() < reach(app) / 200.0;
            Ok(Event::look(Look::Threshold(if is_middle { 0.0 } else { rounded(value, 3) })))
        },
    );
    let value = ui
        .el("span.reading")
        .text_of(|app| format!("f > {}", short(app.scene().data_view.threshold, 3)));
    vec![
        ui.el("div.row").children([source, again]),
        widgets::readouts(ui, |app| {
            report(app).map_or(Vec::new(), |report| report.readouts.clone())
        }),
        charts.when(|app| report(app).is_some_and(|report| report.confusion.is_some())),
        ui.el("div.row")
            .child(ui.el("span").attr("aria-hidden", "true").text("Threshold"))
            .children([threshold, value])
            .when(has_roc),
        explanation(ui, |app| {
            format!(
                "Test points are drawn hollow, and neither the fit nor its scaling ever sees them. {}",
                report(app).map_or("", |report| &report.note)
            )
        }),
        settings::overlay_switch(ui, Overlay::Resamples, "Resample: 30 bootstrap boundaries"),
        progress(ui, "Resampling", |app| app.resampling()),
    ]
}

fn matrix((Confusion(counts), names): (Confusion, Vec<String>)) -> String {
    let heading =
        |scope: &str, name: &String| format!(r#"<th scope="{scope}">{}</th>"#, escaped(name));
    let row = |(truth, counts): (usize, &Vec<usize>)| {
        let cell = |(predicted, &count)| {
            let class = match count {
                _ if predicted == truth => "right",
                0 => "",
                _ => "wrong",
            };
            format!(r#"<td class="{class}">{count}</td>"#)
        };
        format!(
            "<tr>{}{}</tr>",
            heading("row", &names[truth]),
            counts.iter().enumerate().map(cell).collect::<String>()
        )
    };
    let header: String = names.iter().map(|name| heading("col", name)).collect();
    let rows: String = counts.iter().enumerate().map(row).collect();
    format!(
        r#"<table class="confusion"><caption>True class ↓, predicted →</caption><tr><th scope="col"><span class="unseen">True class</span></th>{header}</tr>{rows}</table>"#
    )
}
