//! The plot with all that is attached to it. None of that lies over it.

use std::cell::RefCell;

use super::{aids, icons, toolbar, widgets};
use crate::app::{App, Change, Dialog, Event, Pane, Tool};
use crate::figure::{describe, svg};
use crate::scene::presets::Recipe;
use crate::scene::{Control, Edit};
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;

pub fn stage(ui: &Ui) -> El {
    let canvas = input::interactive(ui, Pane::Plot, "Plot")
        .attr("part", "plot")
        .attr("aria-describedby", "description");
    let description = ui.el("p").attr("id", "description").attr("hidden", "").effect(
        |app| app.is_still().then(|| describe::scene(&app.subject()) + " Press ? for the keys."),
        |node, text| {
            if let Some(text) = text {
                node.set_text_content(Some(&text));
            }
        },
    );
    let notice = ui
        .el("p.notice")
        .attr("part", "notice")
        .text_of(|app| describe::notice(&app.subject()).unwrap_or_default());
    let clock = ui.clone();
    let readouts = widgets::readouts(ui, move |app| app.readouts(clock.clock_tick.get()));
    ui.el("div.stage")
        .flag_of("data-unsolved", |app| {
            let has_no_model = app.solution().is_some_and(|solution| solution.model.is_none());
            has_no_model && app.scene().own_line().is_none()
        })
        .flag_of("data-line-fields", |app| {
            app.scene().own_line().is_some() && app.scene().limits.offers(Control::Line)
        })
        .children([
            toolbar::editing(ui),
            ui.el("div.advice").child(ui.el("p.hint").text_of(|app| hint(app).into())),
            toolbar::viewing(ui),
            ui.el("div.plot").children([canvas, activity(ui), description, undo(ui)]).steady(),
            notice,
            aids::row(ui),
            legend(ui),
            status(ui),
            readouts.attr("part", "readouts"),
            footnote(ui),
        ])
}

/// Its entries can depend on the plot's size, and that on its height. So that the two cannot chase
/// each other, it shrinks only for another fit or view.
fn legend(ui: &Ui) -> El {
    let last_cause = RefCell::new(None);
    let state = |app: &App| {
        let scene = app.scene();
        (app.legend(), (app.solution().cloned(), scene.data_view.clone(), scene.view.clone()))
    };
    widgets::legend(ui, "Legend", App::legend).effect(state, move |node, (_, cause)| {
        let is_same = last_cause.replace(Some(cause.clone())) == Some(cause);
        let least = if is_same { format!("{}px", node.offset_height()) } else { String::new() };
        let _ = node.style().set_property("min-height", &least);
    })
}

/// Facts about the point that is chosen or pointed at. They take the legend's place.
fn status(ui: &Ui) -> El {
    let inspector = ui.el("div.inspector").attr("part", "inspector").markup_of(|app| {
        app.inspected().iter().map(|fact| format!("<span>{}</span> ", svg::escaped(fact))).collect()
    });
    let can_edit = |app: &App| app.document().selected().is_some() && !app.scene().limits.is_locked;
    let carry = widgets::icon_button(ui, icons::MOVE, "Move to the next place pressed")
        .pressed(App::is_carrying)
        .sends(|app| Event::Carry(!app.is_carrying()));
    let delete = widgets::icon_button(ui, icons::CLEAR, "Delete this point")
        .sends(|app| Event::edit(Edit::Remove(Vec::from_iter(app.document().selected()))));
    ui.el("div.status")
        .flag_of("data-point", |app| app.subject().selected.or(app.subject().hovered).is_some())
        .children([inspector, ui.el("div.cluster").children([carry, delete]).when(can_edit)])
}

fn hint(app: &App) -> &'static str {
    match app.tool() {
        _ if app.course().is_some() || app.chrome().is_lecturing() => "",
        _ if app.scene().own_line().is_some() => "Drag the two purple handles.",
        _ if app.scene().limits.is_locked => "Choose a point to inspect it.",
        Tool::Point => "Click to add a point, or drag one.",
        Tool::Spray => "Drag across the plot to spray points.",
        Tool::Relabel => "Brush over points to relabel them.",
        Tool::Erase => "Brush over points to erase them.",
    }
}

/// A bare figure has no toolbar, but its reader must be able to take a slip back.
fn undo(ui: &Ui) -> El {
    widgets::icon_button(ui, icons::UNDO, "Undo")
        .attr("class", "quiet corner")
        .sends(|_| Event::Change(Change::Undo))
        .when(|app| !toolbar::is_shown(app) && app.document().can_undo())
}

/// Where the data came from, and what has been done to it.
fn footnote(ui: &Ui) -> El {
    let credit = |app: &App| match app.scene().source.map(|source| &source.preset.recipe) {
        Some(Recipe::Table { credit, .. }) => *credit,
        _ => "",
    };
    let raw_units = widgets::button(ui, "Use the raw units")
        .attr("class", "link")
        .when(|app| app.scene().limits.offers(Control::Standardize))
        .sends(|app| widgets::with_params(app, |params| params.standardize = false));
    let scaling = ui
        .el("span")
        .text("The kernel sees standardised features. ")
        .child(raw_units)
        .when(|app| app.scene().params.standardize);
    let columns = widgets::button(ui, "Change the columns")
        .attr("class", "link")
        .when(|app| app.source_table().is_some() && app.accepts_files())
        .sends(|app| Event::dialog(app.source_table().cloned().map(Dialog::Import)));
    ui.el("div.footnote")
        .children([scaling, columns, ui.el("span.credit").text_of(move |app| credit(app).into())])
        .when(|app| !app.scene().limits.is_bare)
}

/// Says, in the plot's corner, that the picture is not final.
fn activity(ui: &Ui) -> El {
    let bar = ui.el("progress").attr("aria-hidden", "true").attr_of("value", |app| {
        format!("{:.2}", app.activity().map_or(0.0, |(_, progress)| progress))
    });
    let words = ui
        .el("span")
        .text_of(|app| app.activity().map_or(String::new(), |(words, _)| format!("{words}…")));
    ui.el("div.activity")
        .attr("part", "activity")
        .children([words, bar])
        .when(|app| app.activity().is_some())
}
