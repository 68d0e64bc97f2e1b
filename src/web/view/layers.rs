//! The switches of the layers. Each shows only where its layer could draw something.

use super::settings::overlay_switch;
use super::widgets;
use crate::app::{App, Event};
use crate::scene::{Layer, Look, Overlay, Scene};
use crate::svm::Task;
use crate::svm::kernel::LINEAR;
use crate::web::dom::El;
use crate::web::ui::Ui;

fn applies(layer: Layer, scene: &Scene) -> bool {
    use Layer::*;
    let task = scene.params.task;
    let is_line = scene.has_straight_boundary();
    match layer {
        Tint => !task.regresses(),
        Street | Margins => task != Task::OneClass,
        Errors => task.classifies(),
        Slack => is_line || task.regresses(),
        W | Equations | Offset | Sides | Perpendiculars => is_line,
        Width | Fan => is_line && task.classifies(),
        MarginWidth => task.classifies() || task == Task::NuSvr,
        Score => task != Task::OneClass,
        NuBounds => task.uses_nu(),
        Function => scene.params.kernel == LINEAR || scene.has_own_features(),
        MarginPlanes => task.classifies() && !scene.axes.is_line,
        _ => true,
    }
}

fn group(ui: &Ui, title: &str, layers: &[Layer]) -> El {
    let switch = |&layer: &Layer| {
        let is_on = move |app: &App| app.scene().draws(layer);
        widgets::checkbox(ui, layer.title(), is_on, move |_, is_on| {
            Event::look(Look::Layer(layer, is_on))
        })
        .when(move |app| applies(layer, app.scene()))
    };
    widgets::group(ui, title).attr("class", "group switches").children(layers.iter().map(switch))
}

pub fn drawer(ui: &Ui) -> Vec<El> {
    use Layer::*;
    let overlays = [
        overlay_switch(ui, Overlay::Similarity, "Similarity to the selected point"),
        overlay_switch(ui, Overlay::Hulls, "Convex hulls")
            .when(|app| app.scene().params.is_hard_margin() && app.scene().has_straight_boundary()),
        overlay_switch(ui, Overlay::LeastSquares, "Least-squares line")
            .when(|app| app.scene().params.task.regresses()),
    ];
    let more = ui
        .el("p.caption")
        .text("The linear kernel has more: w, its equations and its width.")
        .when(|app| {
            let params = app.scene().model_params();
            params.kernel != LINEAR && params.task.classifies()
        });
    vec![
        group(ui, "The model", &[Tint, Street, Boundary, Margins, Support, Errors, Slack, Fade]),
        group(
            ui,
            "Geometry",
            &[W, Width, Equations, Offset, Sides, Perpendiculars, Numbers, Fan, MarginPlanes],
        )
        .children(overlays)
        .child(more),
        group(
            ui,
            "Around the plot",
            &[Axes, Legend, Formula, SupportCount, MarginWidth, Score, NuBounds, Function, Time],
        ),
    ]
}
