//! The panels beside the plot. A closed one is not in the page at all.

mod gram;
mod lift;
mod loss;
mod steps;
mod table;
mod test;
mod tune;

use super::{icons, menu, widgets};
use crate::app::panels::excuse;
use crate::app::{App, Event};
use crate::scene::{Control, Panel};
use crate::web::dom::{El, control};
use crate::web::extras;
use crate::web::ui::Ui;

/// A panel's title, and its line in the menu.
fn about(panel: Panel) -> [&'static str; 2] {
    match panel {
        Panel::Lift => ["Lifted view", "The plane in three dimensions"],
        Panel::Table => ["Table", "Every number, and points to type in"],
        Panel::Gram => ["Gram matrix", "The kernel between every pair of points"],
        Panel::Steps => ["Solver steps", "SMO, one pair of points at a time"],
        Panel::Loss => ["Loss", "What each point costs"],
        Panel::Test => ["Test error", "How it does on points it never saw"],
        Panel::Tune => ["Tuning", "Cross-validation over C and γ"],
    }
}

pub fn title(panel: Panel) -> &'static str {
    about(panel)[0]
}

pub fn body(ui: &Ui, panel: Panel) -> Vec<El> {
    match panel {
        Panel::Lift => lift::body(ui),
        Panel::Table => table::body(ui),
        Panel::Gram => gram::body(ui),
        Panel::Steps => steps::body(ui),
        Panel::Loss => loss::body(ui),
        Panel::Test => test::body(ui),
        Panel::Tune => tune::body(ui),
    }
}

pub fn menu(ui: &Ui) -> El {
    let summary = ui
        .el("summary")
        .attr("aria-label", "Look inside")
        .markup(&icons::markup(icons::PANELS))
        .child(ui.el("span.words").text("Look inside"));
    menu::menu(ui, summary, options).when(|app| app.scene.view.offers(Control::Panels))
}

fn options(ui: &Ui) -> Vec<El> {
    let option = |checkbox: El, title: &str, summary: &str| {
        let _ = checkbox
            .node()
            .first_element_child()
            .map(|input| input.set_attribute("aria-label", title));
        checkbox
            .child(ui.el("span").text(title).child(ui.el("small").text(summary)))
            .on("change", |_, event: &web_sys::Event| menu::close(&control(event)))
    };
    let panel = |&panel: &Panel| {
        option(
            widgets::checkbox(
                ui,
                "",
                move |app| app.scene.view.shows(panel),
                move |_, is_open| Event::Panel(panel, is_open),
            ),
            title(panel),
            about(panel)[1],
        )
    };
    let line =
        widgets::checkbox(ui, "", |app| app.own_line().is_some(), |_, is_on| Event::OwnLine(is_on))
            .when(|app| app.scene.params.task.classifies());
    let pin = widgets::checkbox(ui, "", |app| app.pinned.is_some(), |_, is_on| Event::Pin(is_on));
    let on_plot = [
        option(line, "Draw your own line", "Then compare it with the linear optimum"),
        option(pin, "Pin this boundary", "Keep it as a ghost to compare with"),
    ];
    vec![
        ui.el("div.options")
            .child(ui.el("div.heading").text("Panels"))
            .children(Panel::ALL.iter().map(panel))
            .child(ui.el("div.heading").text("On the plot"))
            .children(on_plot),
    ]
}

pub fn side(ui: &Ui) -> El {
    let slot = |&panel: &Panel| {
        let state = move |app: &App| {
            let is_ready = panel == Panel::Lift || app.extras.is_some();
            app.scene.view.shows(panel).then(|| (reason_to_rest(app, panel), is_ready))
        };
        ui.el("div.contents").rebuilt(state, move |ui, state| {
            state.map(|(excuse, _)| view(ui, panel, excuse)).into_iter().collect()
        })
    };
    // The column keeps its place while the fit is hidden, or revealing it would move the plot.
    let is_idle =
        |app: &App| app.scene.view.panels.iter().all(|&panel| excuse(panel, &app.scene).is_some());
    ui.el("div.side")
        .child(ui.el("div.panels").children(Panel::ALL.iter().map(slot)))
        .flag_of("data-idle", is_idle)
        .when(|app| !app.scene.view.panels.is_empty())
}

fn reason_to_rest(app: &App, panel: Panel) -> Option<&'static str> {
    let is_hidden = app.own_line().is_some_and(|line| !line.is_revealed);
    excuse(panel, &app.scene).or(is_hidden.then_some("This waits until you reveal the optimum."))
}

fn view(ui: &Ui, panel: Panel, excuse: Option<&str>) -> El {
    let title = title(panel);
    let close = widgets::icon_button(ui, icons::CLOSE, &format!("Close {title}"))
        .when(|app| app.scene.view.offers(Control::Panels));
    let heading = ui
        .el("div.titled")
        .children([ui.el("h2").text(title), close.sends(move |_| Event::Panel(panel, false))]);
    let content = match (excuse, extras::linked()) {
        (Some(excuse), _) => vec![ui.el("p.caption").text(excuse)],
        (None, Some(extras)) => (extras.panel)(ui, panel),
        // The lifted view is part of the first picture.
        (None, None) if panel == Panel::Lift => lift::body(ui),
        (None, None) => vec![widgets::loading(ui)],
    };
    let card = ui.el(if excuse.is_some() { "div.panel.card.idle" } else { "div.panel.card" });
    let host = ui.host.clone();
    card.attr("part", panel.name())
        .attr("role", "group")
        .attr("aria-label", title)
        .child(heading)
        .children(content)
        .effect(
            move |app| app.opened == Some(panel),
            move |node, is_just_opened| {
                if is_just_opened {
                    host.bring_into_view(node);
                }
            },
        )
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
