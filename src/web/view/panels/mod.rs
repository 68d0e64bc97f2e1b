//! The panels beside the plot. A closed one is not in the page at all.

mod lift;

use super::{icons, widgets};
use crate::app::{App, Event};
use crate::scene::{Control, Panel};
use crate::web::dom::El;
use crate::web::ui::Ui;

struct Entry {
    /// On its button.
    name: &'static str,
    title: &'static str,
    /// Why it has nothing to show, if it has not.
    excuse: fn(&App) -> Option<&'static str>,
    body: fn(&Ui) -> Vec<El>,
}

fn entry(panel: Panel) -> &'static Entry {
    match panel {
        Panel::Lift => &lift::ENTRY,
    }
}

pub fn title(panel: Panel) -> &'static str {
    entry(panel).title
}

pub fn switches(ui: &Ui) -> El {
    let switch = |&panel: &Panel| {
        let is_open = move |app: &App| app.scene.view.panels.contains(&panel);
        widgets::button(ui, entry(panel).name)
            .attr("class", "quiet")
            .attr("title", entry(panel).title)
            .pressed(is_open)
            .sends(move |app| Event::Panel(panel, !is_open(app)))
    };
    let group = ui.el("div.cluster.switches").attr("role", "group").attr("aria-label", "Panels");
    group.children(Panel::ALL.iter().map(switch)).when(|app| app.scene.view.offers(Control::Panels))
}

pub fn side(ui: &Ui) -> El {
    let slot = |&panel: &Panel| {
        let state = move |app: &App| {
            app.scene.view.panels.contains(&panel).then(|| (entry(panel).excuse)(app))
        };
        ui.el("div.contents").rebuilt(state, move |ui, state| {
            state.map(|excuse| view(ui, panel, excuse)).into_iter().collect()
        })
    };
    let is_idle =
        |app: &App| app.scene.view.panels.iter().all(|&panel| (entry(panel).excuse)(app).is_some());
    ui.el("div.side")
        .child(ui.el("div.panels").children(Panel::ALL.iter().map(slot)))
        .flag_of("data-idle", is_idle)
        .when(|app| !app.scene.view.panels.is_empty())
}

fn view(ui: &Ui, panel: Panel, excuse: Option<&str>) -> El {
    let Entry { title, body, .. } = entry(panel);
    let close = widgets::icon_button(ui, icons::CLOSE, &format!("Close {title}"))
        .when(|app| app.scene.view.offers(Control::Panels));
    let heading = ui
        .el("div.titled")
        .children([ui.el("h2").text(title), close.sends(move |_| Event::Panel(panel, false))]);
    let content = excuse.map_or_else(|| body(ui), |excuse| vec![ui.el("p.caption").text(excuse)]);
    ui.el(if excuse.is_some() { "div.panel.card.idle" } else { "div.panel.card" })
        .attr("part", panel.name())
        .attr("role", "group")
        .attr("aria-label", title)
        .child(heading)
        .children(content)
}
