use strum::VariantArray;

use super::{explanation, read};
use crate::app::panels::lift::{KIND, Lifting};
use crate::app::{App, Change, Event, Pane};
use crate::figure::numbers;
use crate::formats::attributes::number;
use crate::scene::{Feature, Lift, Look, Named};
use crate::web::dom::El;
use crate::web::input;
use crate::web::ui::Ui;
use crate::web::view::{toolbar, widgets};

const MODES: [&str; 3] =
    ["The surface z = f(x)", "Choose your own features", "The kernel’s feature space"];

const CAMERA_WORDS: toolbar::ViewWords = toolbar::ViewWords {
    menu: "Camera",
    moves: ["Turn left", "Turn right", "Look from higher", "Look from lower"],
    closer: "Move closer",
    further: "Move away",
    home: "Reset the camera",
};

pub fn body(ui: &Ui) -> Vec<El> {
    let pane = Pane::Chart(KIND.name, 0);
    let modes = Lift::VARIANTS.iter().map(|lift| lift.name()).zip(MODES);
    let mode = widgets::select(
        ui,
        "What to lift by",
        modes,
        |app| app.scene().view.lift.name().into(),
        |_, index| Event::look(Look::Lift(Lift::VARIANTS[index])),
    );
    let is_raised = |app: &App| app.document().scene().view.raise > 0.5;
    let play = widgets::button(ui, "")
        .attr("class", "play")
        .text_of(move |app| if is_raised(app) { "Flatten" } else { "Raise" }.into());
    let height = widgets::range(
        ui,
        "Height of the lift",
        |app| [0.0, 1.0, 0.01, app.scene().view.raise],
        |_, height| Ok(Event::look(Look::Raise(height))),
    );
    let features = ui.el("div.contents").rebuilt(
        |app| app.scene().view.lift == Lift::Features,
        |ui, is_shown| if is_shown { features(ui) } else { Vec::new() },
    );
    vec![
        features,
        input::interactive(ui, pane, "Lifted view. Drag it or use the arrow keys to turn it."),
        explanation(ui, |app| read(app, |lifting: &Lifting| lifting.caption(&app.sight()))),
        ui.el("div.row").children([
            mode.attr("class", "mode"),
            play.sends(move |app| {
                Event::Glide(Change::Look(Look::Raise(if is_raised(app) { 0.0 } else { 1.0 })))
            }),
            height,
            toolbar::view_menu(ui, pane, &CAMERA_WORDS),
        ]),
    ]
}

fn features(ui: &Ui) -> Vec<El> {
    let axis = |(axis, label): (usize, &str)| {
        let options = Feature::VARIANTS.iter().map(|feature| (feature.name(), feature.title()));
        widgets::select(
            ui,
            label,
            options,
            move |app| app.scene().view.features.axes[axis].name().into(),
            move |app, index| {
                let mut features = app.scene().view.features;
                features.axes[axis] = Feature::VARIANTS[index];
                Event::look(Look::Features(features))
            },
        )
    };
    let weight = |(index, monomial): (usize, Feature)| {
        let write = move |app: &App, text: &str| {
            let mut features = app.scene().view.features;
            features.weights[index] = number("a weight", text)?;
            Ok(Event::look(Look::Features(features)))
        };
        let input = widgets::entry(
            ui,
            &format!("Weight of {}", monomial.title()),
            move |app| numbers::typed(app.scene().view.features.weights[index]),
            write,
        );
        ui.el("div.inline").child(input).text(monomial.title())
    };
    vec![
        ui.el("div.row").children(
            ["First feature", "Second feature", "Third feature"].into_iter().enumerate().map(axis),
        ),
        ui.el("div.weights")
            .children(Feature::MONOMIALS.into_iter().enumerate().map(weight))
            .when(|app| app.scene().view.features.axes.contains(&Feature::Sum)),
    ]
}
