//! The panels beside the plot. A closed one is not in the page at all.

mod gram;
mod lift;
mod loss;
mod steps;
mod table;
mod test;
mod tune;

use super::{icons, menu, widgets};
use crate::app::panels::{Kind, PANELS, Panel};
use crate::app::{App, Event};
use crate::scene::{Control, Look, Named, PanelName};
use crate::web::dom::{El, control};
use crate::web::ui::Ui;

fn body(ui: &Ui, panel: PanelName) -> Vec<El> {
    match panel {
        PanelName::Lift => lift::body(ui),
        PanelName::Table => table::body(ui),
        PanelName::Gram => gram::body(ui),
        PanelName::Steps => steps::body(ui),
        PanelName::Loss => loss::body(ui),
        PanelName::Test => test::body(ui),
        PanelName::Tune => tune::body(ui),
    }
}

/// Part of a panel's state, or nothing until the panel is at work.
fn read<State: Panel, T: Default>(app: &App, part: impl Fn(&State) -> T) -> T {
    app.panel().map(part).unwrap_or_default()
}

pub fn menu(ui: &Ui) -> El {
    let summary = ui
        .el("summary")
        .attr("aria-label", "Look inside")
        .markup(&icons::markup(icons::PANELS))
        .child(ui.el("span.words").text("Look inside"));
    menu::menu(ui, summary, options).when(|app| app.scene().limits.offers(Control::Panels))
}

fn options(ui: &Ui) -> Vec<El> {
    let option = |checkbox: El, title: &str, summary: &str| {
        if let Some(input) = checkbox.node().first_element_child() {
            let _ = input.set_attribute("aria-label", title);
        }
        checkbox
            .child(ui.el("span").text(title).child(ui.el("small").text(summary)))
            .on("change", |_, event: &web_sys::Event| menu::close(&control(event)))
    };
    let panel = |kind: &Kind| {
        let name = kind.name;
        let checkbox = widgets::checkbox(
            ui,
            "",
            move |app| app.scene().view.shows(name),
            move |_, is_open| Event::look(Look::Panel(name, is_open)),
        );
        option(checkbox, kind.title, kind.summary)
            .on("change", move |ui, _: &web_sys::Event| ui.opened.set(Some(name)))
    };
    let line = widgets::checkbox(
        ui,
        "",
        |app| app.scene().own_line().is_some(),
        |_, is_on| Event::OwnLine(is_on),
    )
    .when(|app| app.scene().params.task.classifies());
    let pin = widgets::checkbox(
        ui,
        "",
        |app| app.document().pinned().is_some(),
        |_, is_on| Event::Pin(is_on),
    );
    let on_plot = [
        option(line, "Draw your own line", "Then compare it with the linear optimum"),
        option(pin, "Pin this boundary", "Keep it as a ghost to compare with"),
    ];
    vec![
        ui.el("div.options")
            .child(ui.el("div.heading").text("Panels"))
            .children(PANELS.map(panel))
            .child(ui.el("div.heading").text("On the plot"))
            .children(on_plot),
    ]
}

pub fn side(ui: &Ui) -> El {
    let slot = |kind: &'static Kind| {
        let state =
            |app: &App| app.scene().view.shows(kind.name).then(|| reason_to_rest(app, kind));
        ui.el("div.contents").rebuilt(state, |ui, state| {
            state.map(|excuse| view(ui, kind, excuse)).into_iter().collect()
        })
    };
    // The column keeps its place while the fit is hidden, or revealing it would move the plot.
    let is_idle = |app: &App| {
        app.scene().view.panels.iter().all(|&name| (Kind::of(name).excuse)(app.scene()).is_some())
    };
    ui.el("div.side")
        .child(ui.el("div.panels").children(PANELS.map(slot)))
        .flag_of("data-idle", is_idle)
        .when(|app| !app.scene().view.panels.is_empty())
}

fn reason_to_rest(app: &App, kind: &Kind) -> Option<&'static str> {
    let waits = app.scene().hides_fit().then_some("This waits until you reveal the optimum.");
    (kind.excuse)(app.scene()).or(waits)
}

fn view(ui: &Ui, &Kind { name, title, .. }: &Kind, excuse: Option<&str>) -> El {
    let close = widgets::icon_button(ui, icons::CLOSE, &format!("Close {title}"))
        .when(|app| app.scene().limits.offers(Control::Panels))
        .sends(move |_| Event::look(Look::Panel(name, false)));
    let content =
        excuse.map_or_else(|| body(ui, name), |excuse| vec![ui.el("p.caption").text(excuse)]);
    let card = ui.el(if excuse.is_some() { "div.panel.card.idle" } else { "div.panel.card" });
    if ui.opened.take() == Some(name) {
        ui.host.bring_into_view(&card.node());
    }
    card.attr("part", name.name())
        .attr("role", "group")
        .attr("aria-label", title)
        .child(ui.el("div.titled").children([ui.el("h2").text(title), close]))
        .children(content)
}

fn caption(ui: &Ui, read: impl Fn(&App) -> String + 'static) -> El {
    ui.el("p.caption").text_of(read)
}

/// A bar that shows while `read` gives a share.
fn progress(ui: &Ui, label: &str, read: impl Fn(&App) -> Option<f64> + 'static) -> El {
    ui.el("progress").attr("aria-label", label).attr_of("value", move |app| {
        read(app).map_or("1".into(), |share| format!("{:.2}", share.min(0.99)))
    })
}
