//! The settings that are one click away.

use super::widgets::{self, group, with_params};
use crate::app::sliders::Quantity;
use crate::app::{App, Event};
use crate::figure::math;
use crate::scene::presets::Source;
use crate::scene::{Control, Edit, Look, Overlay};
use crate::svm::{ClassWeight, Multiclass, Task};
use crate::web::dom::El;
use crate::web::ui::Ui;

const TASKS: [&str; 5] = [
    "Classification (C-SVC)",
    "Classification (ν-SVC)",
    "Regression (ε-SVR)",
    "Regression (ν-SVR)",
    "Novelty (one-class)",
];

pub fn has_any(app: &App) -> bool {
    use Control::*;
    [Task, Data, Weights, Multiclass, Standardize]
        .into_iter()
        .any(|control| app.scene().limits.offers(control))
}

pub fn groups(ui: &Ui) -> Vec<El> {
    vec![model(ui), weights(ui), sample(ui)]
}

pub fn drawer(ui: &Ui) -> Vec<El> {
    let sigma = ui
        .el("label.inline")
        .child(ui.el("var").text("σ"))
        .child(widgets::typed(ui, Quantity::Sigma, "sigma"))
        .text("the same as γ = 1/(2σ²)")
        .when(|app| Quantity::Sigma.value(app.scene()).is_some());
    let kernel = group(ui, "Kernel")
        .child(ui.el("p.caption").text_of(|app| app.scene().model_params().kernel.about.into()))
        .child(
            ui.el("div.scrolls").markup_of(|app| math::kernel_formula(&app.scene().model_params())),
        )
        .child(sigma);
    groups(ui).into_iter().chain([kernel]).collect()
}

fn model(ui: &Ui) -> El {
    let set_task = |app: &App, index: usize| {
        with_params(app, |params| {
            params.task = Task::ALL[index];
            // Only C-SVC has a hard margin.
            if params.task.regresses() && params.c.is_infinite() {
                params.c = 10.0;
            }
        })
    };
    let task = widgets::select(
        ui,
        "Task",
        Task::ALL.map(Task::name).into_iter().zip(TASKS),
        |app| app.scene().params.task.name().into(),
        set_task,
    );
    let strategies =
        Multiclass::ALL.map(Multiclass::name).into_iter().zip(["One-vs-one", "One-vs-rest"]);
    let multiclass = widgets::select(
        ui,
        "Many classes",
        strategies,
        |app| app.scene().params.multiclass.name().into(),
        |app, index| with_params(app, |params| params.multiclass = Multiclass::ALL[index]),
    );
    let has_many = |app: &App| {
        app.scene().limits.offers(Control::Multiclass)
            && app.solution().is_some_and(|solution| solution.fit.classes.len() > 2)
    };
    let standardize = widgets::checkbox(
        ui,
        "Standardise features",
        |app| app.scene().params.standardize,
        |app, is_on| with_params(app, |params| params.standardize = is_on),
    );
    group(ui, "Model")
        .child(
            widgets::field(ui, "Task", task).when(|app| app.scene().limits.offers(Control::Task)),
        )
        .child(widgets::field(ui, "Many classes", multiclass).when(has_many))
        .child(standardize.when(|app| app.scene().limits.offers(Control::Standardize)))
        .when(|app| {
            [Control::Task, Control::Multiclass, Control::Standardize]
                .into_iter()
                .any(|control| app.scene().limits.offers(control))
        })
}

fn weights(ui: &Ui) -> El {
    let sliders = ui.el("div.contents").rebuilt(
        |app| app.scene().classes.clone(),
        |ui, classes| {
            let slider = |(class, label)| {
                let name = format!("Weight of {label}");
                widgets::slider(
                    ui,
                    Quantity::Weight(class),
                    &name,
                    ui.el("div.heading").attr("aria-hidden", "true").text(&name),
                )
            };
            classes.iter().enumerate().map(slider).collect()
        },
    );
    let balanced = widgets::checkbox(
        ui,
        "Balanced weights",
        |app| app.scene().params.class_weight == ClassWeight::Balanced,
        |app, is_on| {
            with_params(app, |params| {
                params.class_weight =
                    if is_on { ClassWeight::Balanced } else { ClassWeight::default() }
            })
        },
    );
    let applies = |app: &App| {
        app.scene().limits.offers(Control::Weights)
            && app.scene().params.task == Task::Svc
            && app.scene().params.c.is_finite()
    };
    group(ui, "Class weights").children([sliders, balanced]).when(applies)
}

fn sample(ui: &Ui) -> El {
    let redraw = widgets::button(ui, "Draw a new sample").sends(|app| {
        app.scene().source.map_or(Event::COMMIT, |source| {
            Event::edit(Edit::Redraw(Source { seed: source.seed.wrapping_add(1), ..source }))
        })
    });
    let sliders =
        [Quantity::Size, Quantity::Noise].map(|quantity| widgets::quantity_slider(ui, quantity));
    group(ui, "Sample")
        .children(sliders)
        .child(redraw)
        .when(|app| Quantity::Size.value(app.scene()).is_some())
}

pub fn overlay_switch(ui: &Ui, overlay: Overlay, label: &str) -> El {
    widgets::checkbox(
        ui,
        label,
        move |app| app.scene().view.overlays.contains(&overlay),
        move |_, is_on| Event::look(Look::Overlay(overlay, is_on)),
    )
}
