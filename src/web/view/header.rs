//! The top line: what an SVM is, messages, and the ways out of the first screen.

use super::{icons, lecture, menu, widgets};
use crate::app::panels::{Kind, PANELS};
use crate::app::{App, Dialog, Event, Format, Message, Offer, Sharing};
use crate::scene::{Control, Look};
use crate::web::dom::El;
use crate::web::files;
use crate::web::ui::Ui;

fn offers(control: Control) -> impl Fn(&App) -> bool {
    move |app| app.scene().limits.offers(control)
}

pub fn header(ui: &Ui) -> El {
    let lessons = widgets::labelled_button(ui, icons::LESSONS, "Lessons")
        .sends(|_| Event::dialog(Dialog::Lessons))
        .when(|app| app.own_document().scene().limits.offers(Control::Lessons));
    let look_inside = menu::icon_summary(ui, icons::PANELS, "Look inside")
        .child(ui.el("span.words").text("Look inside"));
    let share = widgets::labelled_button(ui, icons::SHARE, "Share").sends(sharing);
    let actions = ui.el("div.actions").children([
        lessons,
        menu::menu(ui, look_inside, things_to_look_at).when(offers(Control::Panels)),
        share.when(|app| offers(Control::Files)(app) && !app.chrome().is_lecturing()),
        lecture::exit(ui),
        menu::menu(ui, menu::icon_summary(ui, icons::MENU, "Menu"), main_menu)
            .when(|app| !app.scene().limits.is_bare || offers(Control::Files)(app)),
    ]);
    ui.el("div.header")
        .children([
            ui.el("slot"),
            introduction(ui),
            message(ui, false),
            lecture::sequence(ui),
            actions,
        ])
        .steady()
}

fn sharing(app: &App) -> Event {
    Event::dialog(Dialog::Share(Sharing::of(app.document().scene())))
}

fn introduction(ui: &Ui) -> El {
    let start = widgets::button(ui, "Start lesson 1")
        .attr("class", "link")
        .when(|app| app.chrome().is_first_visit())
        .on("click", |ui, _: &web_sys::Event| files::open_lesson(ui, "hyperplanes".into()));
    ui.el("p.introduction")
        .text("A support vector machine parts two classes by the widest street it can find. ")
        .child(start)
        .when(|app| {
            let chrome = app.chrome();
            let is_busy =
                app.course().is_some() || chrome.is_lecturing() || app.scene().limits.is_bare;
            let has_message = chrome.message().is_some() && chrome.dialog().is_none();
            offers(Control::Lessons)(app) && !is_busy && !has_message
        })
}

fn things_to_look_at(ui: &Ui) -> Vec<El> {
    let panel = |&Kind { name, title, summary, .. }: &Kind| {
        let is_open = move |app: &App| app.scene().shows(name);
        menu::option(ui, [title, summary], is_open, move |_, is_on| {
            Event::look(Look::Panel(name, is_on))
        })
    };
    let probe = menu::option(
        ui,
        ["A “?” point", "Drag it about, and see what the model says"],
        |app| app.scene().data_view.probe.is_some(),
        |app, is_on| Event::look(Look::Probe(is_on.then(|| app.free_place()))),
    );
    let line = menu::option(
        ui,
        ["Draw your own line", "Then compare it with the linear optimum"],
        |app| app.scene().own_line().is_some(),
        |_, is_on| Event::OwnLine(is_on),
    );
    let pin = menu::option(
        ui,
        ["Pin this boundary", "Keep it as a ghost to compare with"],
        |app| app.document().pinned().is_some(),
        |_, is_on| Event::Pin(is_on),
    );
    let options = ui
        .el("div.options")
        .child(ui.el("div.heading").text("Panels"))
        .children(PANELS.map(panel))
        .child(ui.el("div.heading").text("On the plot"))
        .children([
            probe,
            line.when(|app| app.scene().params.task.classifies() && !app.scene().axes.is_line),
            pin,
        ]);
    vec![options]
}

fn main_menu(ui: &Ui) -> Vec<El> {
    let opens = |icon, label, dialog: Dialog| {
        menu::item(ui, icon, label).sends(move |_| Event::dialog(dialog.clone()))
    };
    let present = menu::item(ui, icons::PRESENT, "Present")
        .on("click", |ui, _: &web_sys::Event| ui.host.present(true))
        .when(|app| offers(Control::Files)(app) && !app.chrome().is_lecturing());
    let share = menu::item(ui, icons::SHARE, "Share")
        .sends(sharing)
        .when(|app| offers(Control::Files)(app) && app.chrome().is_lecturing());
    vec![
        opens(icons::OPEN, "Open", Dialog::Open).when(App::accepts_files),
        opens(icons::EXPORT, "Export", Dialog::Export(Format::Scene)).when(offers(Control::Files)),
        share,
        present,
        opens(icons::HELP, "Help and shortcuts", Dialog::Help),
    ]
}

/// A message shows in the open dialog if there is one, and otherwise in the header.
pub fn message(ui: &Ui, is_in_dialog: bool) -> El {
    let shown = move |app: &App| {
        let chrome = app.chrome();
        if chrome.dialog().is_some() == is_in_dialog { chrome.message().cloned() } else { None }
    };
    ui.el("div.messages")
        .attr("role", "alert")
        .rebuilt(shown, |ui, message| Vec::from_iter(message.map(|message| toast(ui, message))))
}

fn toast(ui: &Ui, Message { text, is_error, offer }: Message) -> El {
    let button = |Offer { label, accept }| {
        widgets::button(ui, &label).attr("class", "link").on(
            "click",
            move |ui, _: &web_sys::Event| {
                ui.send(Event::say(None));
                accept();
            },
        )
    };
    ui.el(if is_error { "div.message.error" } else { "div.message" })
        .child(ui.el("p").text(&text))
        .children(offer.map(button))
        .child(widgets::icon_button(ui, icons::CLOSE, "Dismiss").sends(|_| Event::say(None)))
}
