//! The lifted view's controls.

mod features;

use strum::VariantArray;

use super::{explanation, read};
use crate::app::panels::lift::{KIND, Lifting};
use crate::app::{App, Change, Event, Pane};
use crate::figure::lift::pose::Viewpoint;
use crate::scene::{Control, Lift, Look, Named, Stage, Staging};
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;
use crate::web::view::{icons, toolbar, widgets};

const MODES: [&str; 3] =
    ["The surface z = f(x)", "Choose your own features", "The kernel’s feature space"];

const CAMERA_WORDS: toolbar::ViewWords = toolbar::ViewWords {
    menu: "Camera",
    icon: icons::CAMERA,
    moves: ["Turn left", "Turn right", "Look from higher", "Look from lower"],
    closer: "Move closer",
    further: "Move away",
    home: "Reset the camera",
};

fn pane() -> Pane {
    Pane::Chart(KIND.name, 0)
}

fn is_staged(app: &App) -> bool {
    app.scene().staging().is_some()
}

fn glide(look: Look) -> Event {
    Event::Glide(Change::Look(look))
}

fn caption(app: &App) -> String {
    read(app, |lifting: &Lifting| lifting.caption(&app.sight()))
}

pub fn body(ui: &Ui) -> Vec<El> {
    let has_editor = |app: &App| {
        let limits = &app.scene().limits;
        app.scene().has_own_features()
            && !is_staged(app)
            && (!limits.is_bare || limits.offers(Control::Kernel))
    };
    let editor = ui.el("div.contents").rebuilt(has_editor, |ui, is_shown| {
        if is_shown { features::editor(ui) } else { Vec::new() }
    });
    let comparison = |app: &App| read(app, |lifting: &Lifting| lifting.comparison(&app.sight()));
    vec![
        editor,
        input::interactive(ui, pane(), "Lifted view. Drag it or use the arrow keys to turn it."),
        explanation(ui, caption).when(move |app| !is_staged(app) && comparison(app).is_none()),
        super::caption(ui, move |app| comparison(app).unwrap_or_default())
            .when(move |app| has_editor(app)),
        ui.el("div.row.lifting")
            .flag_of("data-staged", is_staged)
            .children([free_controls(ui)])
            .children(stage_controls(ui)),
    ]
}

/// Own features are another model, so without the kernel's control the user can neither go to them
/// nor leave them.
fn modes(app: &App) -> Vec<(Lift, &'static str)> {
    let scene = app.scene();
    let is_same_model = |lift| (lift == Lift::Features) == (scene.view.lift == Lift::Features);
    let all = Lift::VARIANTS.iter().copied().zip(MODES);
    all.filter(|&(lift, _)| scene.limits.offers(Control::Kernel) || is_same_model(lift)).collect()
}

fn free_controls(ui: &Ui) -> El {
    let mode = ui.el("div.contents").rebuilt(modes, |ui, modes| {
        if modes.len() < 2 {
            return Vec::new();
        }
        let select = widgets::select(
            ui,
            "What to lift by",
            modes.clone().into_iter().map(|(lift, words)| (lift.name(), words)),
            |app| app.scene().view.lift.name().into(),
            move |_, index| Event::look(Look::Lift(modes[index].0)),
        );
        vec![select.attr("class", "mode")]
    });
    let has_camera = |app: &App| !app.scene().axes.is_line && !app.scene().limits.is_bare;
    let camera = toolbar::view_menu(ui, pane(), &CAMERA_WORDS, viewpoints).when(has_camera);
    let height = ui
        .el("div.contents")
        .children(height_controls(ui))
        .when(move |app| !has_camera(app) || app.course().is_some());
    ui.el("div.contents").children([mode, height, camera]).when(|app| !is_staged(app))
}

/// They live under Camera, except where there is none, and in lessons, which ask for them by name.
fn height_controls(ui: &Ui) -> [El; 2] {
    let is_raised = |app: &App| app.document().scene().view.raise > 0.5;
    let play = widgets::button(ui, "")
        .attr("class", "play")
        .text_of(move |app| if is_raised(app) { "Flatten" } else { "Raise" }.into())
        .sends(move |app| glide(Look::Raise(if is_raised(app) { 0.0 } else { 1.0 })));
    let height = widgets::range(
        ui,
        "Height of the lift",
        |app| [0.0, 1.0, 0.01, app.scene().view.raise],
        |_, height| Ok(Event::look(Look::Raise(height))),
    );
    [play, height]
}

fn viewpoints(ui: &Ui) -> Option<El> {
    let button = |(label, viewpoint): (&str, Viewpoint)| {
        widgets::button(ui, label).sends(move |app| {
            let camera = read(app, |lifting: &Lifting| {
                lifting.camera(&app.sight(), viewpoint, app.size(pane()))
            });
            camera.map_or(Event::COMMIT, |camera| glide(Look::Camera(camera)))
        })
    };
    let all = [("Top", Viewpoint::Top), ("Side", Viewpoint::Side), ("Edge-on", Viewpoint::EdgeOn)];
    let height =
        ui.el("div.row.height").children(height_controls(ui)).when(|app| app.course().is_none());
    Some(
        ui.el("div.contents")
            .children([height, ui.el("div.cluster.viewpoints").children(all.map(button))]),
    )
}

/// One button starts the stages and goes on through them, so that it keeps the focus.
fn stage_controls(ui: &Ui) -> [El; 2] {
    let back = widgets::icon_button(ui, icons::BACK, "Previous stage")
        .attr_of("aria-disabled", |app| app.next_staging(false).is_none().to_string())
        .sends(|app| {
            app.next_staging(false).map_or(Event::COMMIT, |step| glide(Look::Stage(Some(step))))
        });
    let words = ui
        .el("p.stage-words")
        .attr("role", "status")
        .text_of(|app| if is_staged(app) { caption(app) } else { String::new() });
    let next = widgets::button(ui, "")
        .attr("class", "onwards")
        .text_of(|app| match app.next_staging(true) {
            Some(_) => "Next stage".into(),
            None if is_staged(app) => "Start again".into(),
            None => "Step through".into(),
        })
        .sends(|app| match app.next_staging(true) {
            Some(step) => glide(Look::Stage(Some(step))),
            None => Event::look(Look::Stage(Some(Staging::at(Stage::Flat)))),
        });
    let leave = widgets::icon_button(ui, icons::CLOSE, "Leave the stages")
        .sends(|_| Event::look(Look::Stage(None)));
    let buttons = [back.when(is_staged), next, leave.when(is_staged)];
    [words, ui.el("div.cluster.stepping").children(buttons)]
}
