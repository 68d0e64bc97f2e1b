//! The plot and the panels in their places, the tabs between them, and the drawer of settings.

use super::{icons, layers, panels, settings, stage, widgets};
use crate::app::{App, Drawer, Event, Setting, Slot};
use crate::scene::{Control, Look};
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn views(ui: &Ui) -> El {
    let view = |slot: Slot| {
        let body = match slot {
            Slot::Plot => ui.el("div.view").child(stage::stage(ui)),
            Slot::Panel(name) => panels::view(ui, name),
        };
        placed(body, slot)
    };
    let grid = ui
        .el("div.grid")
        .attr_of("data-side", |app| match app.side_slot() {
            _ if app.chrome().drawer().is_some() => "drawer".into(),
            Some(slot) if app.excuse(slot).is_some() => "idle".into(),
            Some(_) => "view".into(),
            None => "none".into(),
        })
        .flag_of("data-has-side", |app| {
            app.side_slot().is_some_and(|slot| app.excuse(slot).is_none())
        })
        .child(tabs(ui))
        .children(Slot::all().map(view))
        .child(drawer(ui));
    ui.el("div.views").child(grid)
}

/// Says where a view, or its tab, stands. The style sheet knows how much room there is.
fn placed(element: El, slot: Slot) -> El {
    element
        .when(move |app| app.is_open(slot))
        .flag_of("data-main", move |app| app.main_slot() == slot)
        .flag_of("data-beside", move |app| app.side_slot() == Some(slot))
        .flag_of("data-front", move |app| app.front_slot() == slot)
}

fn tabs(ui: &Ui) -> El {
    let tab = |slot: Slot| {
        let button = widgets::button(ui, slot.title())
            .attr("class", "tab")
            .attr_of("aria-current", move |app| {
                (app.front_slot() == slot || app.side_slot() == Some(slot)).to_string()
            })
            .sends(move |_| Event::Chrome(Setting::Front(Some(slot))));
        placed(button, slot)
    };
    let named = |verb: &'static str| {
        move |app: &App| format!("{verb} {}", app.side_slot().map_or("", Slot::title))
    };
    let enlarge = widgets::icon_button(ui, icons::ENLARGE, "Give it the large place")
        .attr("class", "quiet enlarge")
        .attr_of("aria-label", named("Enlarge"))
        .when(|app| {
            !app.scene().limits.is_bare
                && app.side_slot().is_some_and(|slot| app.excuse(slot).is_none())
        })
        .sends(|app| Event::look(Look::Main(app.side_slot().and_then(Slot::panel))));
    let closable = |app: &App| app.side_slot()?.panel();
    let close = widgets::icon_button(ui, icons::CLOSE, "Close")
        .attr("class", "quiet close")
        .attr_of("aria-label", named("Close"))
        .when(move |app| app.scene().limits.offers(Control::Panels) && closable(app).is_some())
        .sends(move |app| {
            closable(app).map_or(Event::COMMIT, |name| Event::look(Look::Panel(name, false)))
        });
    ui.el("div.tabs")
        .flag_of("data-single", |app| Slot::all().filter(|&slot| app.is_open(slot)).count() <= 2)
        .child(
            ui.el("div.names")
                .attr("role", "group")
                .attr("aria-label", "Views")
                .children(Slot::all().map(tab)),
        )
        .children([enlarge, close])
        .when(|app| app.side_slot().is_some())
}

fn drawer(ui: &Ui) -> El {
    let content = |ui: &Ui, drawer: Option<Drawer>| {
        let (title, body) = match drawer {
            Some(Drawer::More) => ("More settings", settings::drawer(ui)),
            Some(Drawer::Layers) => ("Layers", layers::drawer(ui)),
            None => return Vec::new(),
        };
        let close = widgets::icon_button(ui, icons::CLOSE, &format!("Close {title}"))
            .sends(|_| Event::Chrome(Setting::Drawer(None)));
        let heading = ui.el("h2").attr("tabindex", "-1").text(title).focused();
        vec![ui.el("div.titled").children([heading, close]), ui.el("div.groups").children(body)]
    };
    ui.el("div.drawer")
        .when(|app| app.chrome().drawer().is_some())
        .rebuilt(|app| app.chrome().drawer(), content)
}
