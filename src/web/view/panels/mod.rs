//! The panels beside the plot. A closed one is not in the page at all.

mod gram;
mod lift;
mod loss;
mod steps;
mod table;
mod test;
mod tune;

use super::aids;
use crate::app::panels::{Kind, Panel};
use crate::app::{App, Slot};
use crate::scene::{Named, PanelName};
use crate::web::dom::El;
use crate::web::ui::Ui;

const WAITING: &str = "This waits until you reveal the optimum. ";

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

/// A panel's place, which is empty while it is closed.
pub fn view(ui: &Ui, name: PanelName) -> El {
    let state = move |app: &App| {
        let waits = app.scene().hides_fit().then_some(WAITING);
        app.scene().shows(name).then(|| app.excuse(Slot::Panel(name)).or(waits))
    };
    ui.el("div.view").rebuilt(state, move |ui, state| {
        Vec::from_iter(state.map(|excuse| panel(ui, Kind::of(name), excuse)))
    })
}

fn panel(ui: &Ui, kind: &Kind, excuse: Option<&str>) -> El {
    let panel = ui
        .el("div.panel")
        .attr("part", kind.name.name())
        .attr("role", "group")
        .attr("aria-label", kind.title)
        .child(ui.el("h2").text(kind.title));
    if let Some(excuse) = excuse {
        let way_on = (excuse == WAITING).then(|| aids::reveal_link(ui));
        return panel.child(ui.el("p.excuse").text(excuse).children(way_on));
    }
    let machine = kind.is_of_one_machine.then(|| aids::machines(ui, "Machine", |_| false));
    panel.children(machine).children(body(ui, kind.name))
}

/// Words that give a result.
fn caption(ui: &Ui, read: impl Fn(&App) -> String + 'static) -> El {
    ui.el("p.caption").text_of(read)
}

/// Words that explain, and give way where there is little room.
fn explanation(ui: &Ui, read: impl Fn(&App) -> String + 'static) -> El {
    ui.el("p.caption.explanation").text_of(read)
}

/// A bar that shows while `read` gives a share.
fn progress(ui: &Ui, label: &str, read: impl Fn(&App) -> Option<f64> + 'static) -> El {
    ui.el("progress").attr("aria-label", label).attr_of("value", move |app| {
        read(app).map_or("1".into(), |share| format!("{:.2}", share.min(0.99)))
    })
}
