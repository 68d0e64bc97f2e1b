//! The plot with all that is attached to it: toolbar, notices, legend and readouts.

use super::{icons, toolbar, widgets};
use crate::app::{App, Dialog, Event, Message, Offer, Pane};
use crate::figure::{describe, svg};
use crate::scene::presets::Recipe;
use crate::scene::{Control, Edit, Look, OwnLine};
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
    let inspector = ui.el("div.inspector").attr("part", "inspector").markup_of(|app| {
        app.inspected().iter().map(|fact| format!("<span>{}</span> ", svg::escaped(fact))).collect()
    });
    let notice = ui
        .el("p.notice")
        .attr("part", "notice")
        .text_of(|app| describe::notice(&app.subject()).unwrap_or_default());
    let overlay = ui.el("div.overlay").children([
        inspector,
        activity(ui),
        ui.el("div.spring"),
        notice,
        message(ui, false),
    ]);
    let clock = ui.clone();
    ui.el("div.stage.card")
        .child(toolbar::toolbar(ui))
        .child(ui.el("div.plot").children([canvas, overlay, description]))
        .child(ui.el("div.key").children([
            machines(ui),
            own_line(ui),
            widgets::legend(ui, "Legend", App::legend),
        ]))
        .child(
            widgets::readouts(ui, move |app| app.readouts(clock.clock_tick.get()))
                .attr("part", "readouts"),
        )
        .child(footnote(ui))
}

/// Where the data came from, and what has been done to it.
fn footnote(ui: &Ui) -> El {
    let credit = |app: &App| match app.scene().source.map(|source| &source.preset.recipe) {
        Some(Recipe::Table { credit, .. }) => *credit,
        _ => "",
    };
    let undo = widgets::button(ui, "Use the raw units")
        .attr("class", "link")
        .when(|app| app.scene().limits.offers(Control::Standardize));
    let scaling = ui
        .el("span")
        .text("The kernel sees standardised features. ")
        .child(undo.sends(|app| widgets::with_params(app, |params| params.standardize = false)))
        .when(|app| app.scene().params.standardize);
    let columns = widgets::button(ui, "Change the columns")
        .attr("class", "link")
        .when(|app| app.source_table().is_some() && app.accepts_files());
    ui.el("div.credit")
        .children([
            scaling,
            columns.sends(|app| Event::dialog(app.source_table().cloned().map(Dialog::Import))),
            ui.el("span").text_of(move |app| credit(app).into()),
        ])
        .when(move |app| {
            app.scene().params.standardize
                || app.source_table().is_some()
                || !credit(app).is_empty()
        })
}

/// Says that the picture is not final.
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

/// A message shows in the open dialog if there is one, and otherwise on the plot.
pub fn message(ui: &Ui, is_in_dialog: bool) -> El {
    let shown = move |app: &App| {
        let chrome = app.chrome();
        if chrome.dialog().is_some() == is_in_dialog { chrome.message().cloned() } else { None }
    };
    ui.el("div").attr("role", "alert").rebuilt(shown, |ui, message| {
        message.map(|message| toast(ui, message)).into_iter().collect()
    })
}

fn toast(ui: &Ui, Message { text, is_error, offer }: Message) -> El {
    let button = |Offer { label, accept }| {
        widgets::button(ui, &label).on("click", move |ui, _: &web_sys::Event| {
            ui.send(Event::say(None));
            accept();
        })
    };
    ui.el(if is_error { "div.message.error" } else { "div.message" })
        .child(ui.el("p").text(&text))
        .children(offer.map(button))
        .child(widgets::icon_button(ui, icons::CLOSE, "Dismiss").sends(|_| Event::say(None)))
}

fn own_line(ui: &Ui) -> El {
    let is_revealed = |app: &App| app.scene().own_line().is_some_and(|line| line.is_revealed);
    let reveal = widgets::button(ui, "").text_of(move |app| {
        if is_revealed(app) { "Hide the optimum" } else { "Reveal the optimum" }.into()
    });
    let reveal = reveal.sends(|app| {
        let switched = |line: OwnLine| OwnLine { is_revealed: !line.is_revealed, ..line };
        Event::edit(Edit::Line(app.document().scene().own_line().map(switched)))
    });
    let done = widgets::button(ui, "Done")
        .when(|app| app.scene().limits.offers(Control::Panels))
        .sends(|_| Event::OwnLine(false));
    ui.el("div.row").children([reveal, done]).when(|app| app.scene().own_line().is_some())
}

/// With many classes, the choice of one machine to show.
fn machines(ui: &Ui) -> El {
    let names = |app: &App| {
        let solution = app.subject().solution.filter(|solution| solution.machines().len() > 1)?;
        Some(
            solution
                .machines()
                .iter()
                .map(|machine| solution.name(machine.role))
                .collect::<Vec<_>>(),
        )
    };
    ui.el("div.contents").rebuilt(names, |ui, names| {
        let select = |names: Vec<String>| {
            let values: Vec<String> = (0..names.len()).map(|index| index.to_string()).collect();
            let options = [("all", "All classes")]
                .into_iter()
                .chain(values.iter().zip(&names).map(|(value, name)| (&**value, &**name)));
            let chosen = |app: &App| {
                app.solution()
                    .and_then(|solution| solution.focus(app.scene()))
                    .map_or("all".into(), |index| index.to_string())
            };
            ui.el("label.inline").text("Show").child(widgets::select(
                ui,
                "Show",
                options,
                chosen,
                |_, index| Event::look(Look::Machine(index.checked_sub(1))),
            ))
        };
        names.map(select).into_iter().collect()
    })
}
