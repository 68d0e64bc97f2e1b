//! Choosing, naming, adding and removing classes.

use super::{icons, menu, widgets};
use crate::app::typing::label;
use crate::app::{App, Change, Event};
use crate::figure::glyph::Glyph;
use crate::figure::plot::legend;
use crate::figure::svg;
use crate::scene::{Control, Edit};
use crate::svm::{Error, Label, MAX_CLASSES};
use crate::web::dom::{El, control};
use crate::web::ui::Ui;

fn can_choose(app: &App) -> bool {
    app.scene().limits.offers(Control::Class) && !app.scene().limits.is_locked
}

fn mark(ui: &Ui, class: usize) -> El {
    ui.el("span").markup_of(move |app| {
        svg::icon(legend::SAMPLE, &legend::mark(Glyph::plain(Some(class)), app.palette()))
    })
}

/// They double as the legend of the classes, so they show even when they cannot be chosen.
pub fn chips(ui: &Ui) -> El {
    let chips = ui.el("div.contents").rebuilt(
        |app| (app.scene().classes.clone(), can_choose(app)),
        |ui, (classes, can_choose)| {
            let chip = |(class, label): (usize, &Label)| {
                let parts = [mark(ui, class), ui.el("span.name").text(&label.to_string())];
                if !can_choose {
                    return ui.el("span.chip").children(parts);
                }
                ui.el("button.chip")
                    .attr("type", "button")
                    .attr("aria-label", &format!("Class {label}"))
                    .children(parts)
                    .pressed(move |app| app.document().class() == class)
                    .sends(move |_| Event::Change(Change::Class(class)))
            };
            classes.iter().enumerate().map(chip).collect()
        },
    );
    let editor = menu::menu(ui, menu::icon_summary(ui, icons::PENCIL, "Edit the classes"), editor)
        .when(|app| can_choose(app) && app.scene().limits.offers(Control::Multiclass));
    ui.el("div.contents")
        .attr("role", "group")
        .attr("aria-label", "Class of the next point")
        .children([chips, editor])
        .when(|app| app.scene().params.task.classifies())
}

fn editor(ui: &Ui) -> Vec<El> {
    let rows = ui.el("div.stack").rebuilt(
        |app| app.scene().classes.len(),
        |ui, count| (0..count).map(|class| row(ui, class)).collect(),
    );
    let add = menu::item(ui, icons::PLUS, "Add a class")
        .when(|app| app.scene().classes.len() < MAX_CLASSES)
        .sends(|_| Event::edit(Edit::AddClass));
    vec![rows, add]
}

fn row(ui: &Ui, class: usize) -> El {
    let name =
        move |app: &App| app.scene().classes.get(class).map_or(String::new(), Label::to_string);
    let rename = move |app: &App, text: &str| {
        let label =
            label(app.scene(), text).ok_or_else(|| Error("A class needs a name.".into()))?;
        Ok(Event::edit(Edit::RenameClass(class, label)))
    };
    let remove = widgets::icon_button(ui, icons::CLEAR, "Remove it, with its points")
        .attr_of("aria-label", move |app| format!("Remove class {}", name(app)))
        .when(|app| app.scene().classes.len() > 2)
        .on("click", |_, event: &web_sys::Event| menu::keep_focus(&control(event)))
        .sends(move |_| Event::edit(Edit::RemoveClass(class)));
    let field = widgets::entry(ui, &format!("Name of class {}", class + 1), name, rename);
    ui.el("div.row").children([mark(ui, class), field, remove])
}
