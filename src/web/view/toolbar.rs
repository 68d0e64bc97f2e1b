//! The row above the plot: classes, tools, undo and the view.

use super::{icons, widgets};
use crate::app::{App, Change, Event, Pane, Tool};
use crate::figure::glyph::Glyph;
use crate::figure::plot::legend;
use crate::figure::svg;
use crate::scene::{Control, Edit};
use crate::svm::{Label, MAX_CLASSES};
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn toolbar(ui: &Ui) -> El {
    let group = |label: &str| ui.el("div.cluster").attr("role", "group").attr("aria-label", label);
    let tool = |(tool, icon, label)| {
        let applies =
            move |app: &App| tool != Tool::Relabel || app.scene().params.task.classifies();
        widgets::labelled_button(ui, icon, label)
            .pressed(move |app| app.tool() == tool)
            .when(applies)
            .sends(move |_| Event::Tool(tool))
    };
    let tools = [
        (Tool::Point, icons::POINT, "Add or move"),
        (Tool::Spray, icons::SPRAY, "Spray"),
        (Tool::Relabel, icons::RELABEL, "Relabel"),
        (Tool::Erase, icons::ERASE, "Erase"),
    ];
    // Unlike `disabled`, this leaves the focus where it is.
    let idle = |button: El, is_idle: fn(&App) -> bool| {
        button.attr_of("aria-disabled", move |app| is_idle(app).to_string())
    };
    let history = [
        idle(widgets::icon_button(ui, icons::UNDO, "Undo"), |app| !app.document().can_undo())
            .sends(|_| Event::Change(Change::Undo)),
        idle(widgets::icon_button(ui, icons::REDO, "Redo"), |app| !app.document().can_redo())
            .sends(|_| Event::Change(Change::Redo)),
        idle(widgets::icon_button(ui, icons::CLEAR, "Clear"), |app| app.scene().points.is_empty())
            .sends(|_| Event::edit(Edit::Clear))
            .when(|app| app.scene().limits.offers(Control::Tools)),
    ];
    ui.el("div.toolbar")
        .flag_of("data-crowded", |app| {
            app.scene().params.task.classifies()
                && app
                    .scene()
                    .classes
                    .iter()
                    .map(|class| 6 + class.to_string().len())
                    .sum::<usize>()
                    > 21
        })
        .child(classes(ui, group("Class of the next point")))
        .child(
            group("Tool")
                .children(tools.map(tool))
                .when(|app| app.scene().limits.offers(Control::Tools)),
        )
        .child(ui.el("div.spring"))
        .child(group("History").children(history))
        .child(view_buttons(ui, Pane::Plot, ["Zoom out", "Zoom in", "Fit to data"]))
}

pub fn view_buttons(ui: &Ui, pane: Pane, [out, closer, home]: [&str; 3]) -> El {
    ui.el("div.cluster").children([
        widgets::icon_button(ui, icons::ZOOM_OUT, out)
            .attr("data-zoom", "")
            .sends(move |_| Event::Zoom(pane, None, 0.8)),
        widgets::icon_button(ui, icons::ZOOM_IN, closer)
            .attr("data-zoom", "")
            .sends(move |_| Event::Zoom(pane, None, 1.25)),
        widgets::icon_button(ui, icons::FIT, home).sends(move |_| Event::Home(pane)),
    ])
}

/// They double as the legend of the classes, so they show even when they cannot be chosen.
fn classes(ui: &Ui, group: El) -> El {
    let can_choose =
        |app: &App| app.scene().limits.offers(Control::Class) && !app.scene().limits.is_locked;
    let chips = ui.el("div.contents").rebuilt(
        move |app| (app.scene().classes.clone(), can_choose(app)),
        |ui, (classes, can_choose)| {
            let chip = |(class, label): (usize, &Label)| {
                let mark = ui.el("span").markup_of(move |app| {
                    svg::icon(
                        legend::SAMPLE,
                        &legend::mark(Glyph::plain(Some(class)), &app.subject()),
                    )
                });
                let name = ui.el("span.name").text(&label.to_string());
                if !can_choose {
                    return ui.el("span.chip").children([mark, name]);
                }
                let button = ui
                    .el("button.chip")
                    .attr("type", "button")
                    .attr("aria-label", &format!("Class {label}"))
                    .children([mark, name]);
                button
                    .pressed(move |app| app.document().class() == class)
                    .sends(move |_| Event::Change(Change::Class(class)))
            };
            classes.iter().enumerate().map(chip).collect()
        },
    );
    let add = widgets::icon_button(ui, icons::PLUS, "Add a class")
        .when(move |app| {
            can_choose(app)
                && app.scene().limits.offers(Control::Multiclass)
                && app.scene().classes.len() < MAX_CLASSES
        })
        .sends(|_| Event::edit(Edit::AddClass));
    group.children([chips, add]).when(|app| app.scene().params.task.classifies())
}
