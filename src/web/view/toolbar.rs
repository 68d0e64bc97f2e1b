//! The row above the plot: classes and tools on the left, and history and the view on the right.

use glam::DVec2;
use strum::VariantArray;

use super::{classes, icons, menu, widgets};
use crate::app::{App, Change, Drawer, Event, Pane, Tool};
use crate::scene::{Control, Edit, Look};
use crate::web::dom::El;
use crate::web::ui::Ui;

const SNAPS: [&str; 7] = ["0.01", "0.1", "0.25", "0.5", "1", "10", "100"];

fn has_tools(app: &App) -> bool {
    app.scene().limits.offers(Control::Tools)
}

/// A bare figure has one only for controls that are named.
pub fn is_shown(app: &App) -> bool {
    let limits = &app.scene().limits;
    !limits.is_bare
        || [Control::Class, Control::Tools, Control::Panels]
            .into_iter()
            .any(|control| limits.offers(control))
}

fn about(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Point => (icons::POINT, "Add or move"),
        Tool::Spray => (icons::SPRAY, "Spray"),
        Tool::Relabel => (icons::RELABEL, "Relabel"),
        Tool::Erase => (icons::ERASE, "Erase"),
    }
}

pub fn editing(ui: &Ui) -> El {
    let in_hand =
        ui.el("summary.quiet").attr("aria-label", "Tools").attr("title", "Tools").markup_of(
            |app| {
                let (icon, label) = about(app.tool());
                let words = if app.tool() == Tool::Point { "Tools" } else { label };
                format!(r#"{}<span class="words">{words}</span>"#, icons::markup(icon))
            },
        );
    let in_hand = in_hand.flag_of("data-active", |app| app.tool() != Tool::Point);
    let snap = widgets::icon_button(ui, icons::GRID, "Snap to a grid")
        .attr("class", "quiet snap")
        .pressed(|app| app.scene().view.snap.is_some())
        .sends(|app| {
            Event::look(Look::Snap(app.scene().view.snap.is_none().then(|| app.usual_snap())))
        });
    ui.el("div.toolbar.editing")
        .child(classes::chips(ui))
        .child(menu::menu(ui, in_hand, tools).when(has_tools))
        .child(snap.when(has_tools))
        .when(is_shown)
}

fn tools(ui: &Ui) -> Vec<El> {
    let tool = |&tool: &Tool| {
        let (icon, label) = about(tool);
        menu::item(ui, icon, label)
            .pressed(move |app| app.tool() == tool)
            .when(move |app| tool != Tool::Relabel || app.scene().params.task.classifies())
            .sends(move |_| Event::Tool(tool))
    };
    let spacing = widgets::select(
        ui,
        "Grid",
        [("0", "None")].into_iter().chain(SNAPS.map(|snap| (snap, snap))),
        |app| app.scene().view.snap.unwrap_or(0.0).to_string(),
        |_, index| {
            Event::look(Look::Snap(
                index.checked_sub(1).and_then(|index| SNAPS[index].parse().ok()),
            ))
        },
    );
    let mut items: Vec<El> = Tool::VARIANTS.iter().map(tool).collect();
    items.push(menu::item(ui, icons::CLEAR, "Clear").sends(|_| Event::edit(Edit::Clear)));
    items.push(ui.el("label.inline.item").text("Grid").child(spacing));
    items
}

pub fn viewing(ui: &Ui) -> El {
    // Unlike `disabled`, this leaves the focus where it is.
    let history = |icon, label, change: Change, is_possible: fn(&App) -> bool| {
        widgets::icon_button(ui, icon, label)
            .attr_of("aria-disabled", move |app| (!is_possible(app)).to_string())
            .sends(move |_| Event::Change(change.clone()))
    };
    let steps = ui
        .el("div.cluster.history")
        .children([
            history(icons::UNDO, "Undo", Change::Undo, |app| app.document().can_undo()),
            history(icons::REDO, "Redo", Change::Redo, |app| app.document().can_redo()),
        ])
        .flag_of("data-unused", |app| !app.document().can_undo() && !app.document().can_redo());
    let layers = widgets::drawer_button(ui, icons::LAYERS, "Layers", Drawer::Layers)
        .when(|app| app.scene().limits.offers(Control::Panels));
    ui.el("div.toolbar.viewing")
        .children([steps, view_menu(ui, Pane::Plot, &PLOT_WORDS, |_| None), layers])
        .when(is_shown)
}

/// What the buttons that move a view are called.
pub struct ViewWords {
    pub menu: &'static str,
    pub icon: &'static str,
    /// Left, right, up and down.
    pub moves: [&'static str; 4],
    pub closer: &'static str,
    pub further: &'static str,
    pub home: &'static str,
}

const PLOT_WORDS: ViewWords = ViewWords {
    menu: "Pan and zoom",
    icon: icons::FIT,
    moves: ["Pan left", "Pan right", "Pan up", "Pan down"],
    closer: "Zoom in",
    further: "Zoom out",
    home: "Fit to data",
};

/// All that dragging and pinching a pane can do, by single presses, under what `first` gives.
pub fn view_menu(
    ui: &Ui,
    pane: Pane,
    words: &'static ViewWords,
    first: fn(&Ui) -> Option<El>,
) -> El {
    menu::menu(ui, menu::icon_summary(ui, words.icon, words.menu), move |ui| {
        let zoom = |icon, label, factor| {
            widgets::icon_button(ui, icon, label).sends(move |_| Event::Zoom(pane, None, factor))
        };
        let arrows = [
            (icons::BACK, DVec2::X),
            (icons::NEXT, -DVec2::X),
            (icons::UP, DVec2::Y),
            (icons::DOWN, -DVec2::Y),
        ];
        let arrow = |((icon, direction), label): ((&str, DVec2), &str)| {
            widgets::icon_button(ui, icon, label).sends(move |_| Event::Pan(pane, 40.0 * direction))
        };
        let buttons = ui
            .el("div.cluster")
            .children([
                zoom(icons::ZOOM_OUT, words.further, 0.8),
                zoom(icons::ZOOM_IN, words.closer, 1.25),
            ])
            .children(arrows.into_iter().zip(words.moves).map(arrow));
        let home = menu::item(ui, icons::FIT, words.home).sends(move |_| Event::Home(pane));
        first(ui).into_iter().chain([buttons, home]).collect()
    })
    .attr("class", "menu moves")
}
