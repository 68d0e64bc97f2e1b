//! The controls that show from the start: data set, kernel, and the sliders that apply.

use super::widgets::{self, with_params};
use super::{data_picker, icons, settings};
use crate::app::sliders::Quantity;
use crate::app::{App, Drawer, Event};
use crate::figure::math;
use crate::scene::{Control, Layer, Lift, Look};
use crate::svm::kernel::KERNELS;
use crate::web::dom::El;
use crate::web::ui::Ui;

/// A lesson's step or a figure names few controls, and each is there to be used.
fn has_settings_at_hand(app: &App) -> bool {
    app.course().is_some() || app.scene().limits.is_bare
}

pub fn bar(ui: &Ui) -> El {
    let kernel = widgets::select(
        ui,
        "Kernel",
        KERNELS.iter().map(|kernel| (kernel.name, kernel.title)),
        |app| app.scene().params.kernel.name.into(),
        |app, index| with_params(app, |params| params.kernel = KERNELS[index]),
    );
    let has_kernel = |app: &App| app.scene().limits.offers(Control::Kernel);
    let back =
        widgets::button(ui, "Back to the kernel").sends(|_| Event::look(Look::Lift(Lift::Surface)));
    let formula = ui
        .el("div.field.formula")
        .child(ui.el("div.heading").text_of(|app| app.scene().model_params().kernel.about.into()))
        .child(ui.el("div").markup_of(|app| math::kernel_formula(&app.scene().model_params())))
        .flag_of("data-asked", |app| app.scene().limits.is_bare)
        .when(|app| {
            let limits = &app.scene().limits;
            let controls = [Control::Kernel, Control::Gamma, Control::Degree];
            app.scene().draws(Layer::Formula)
                && (limits.is_bare || controls.into_iter().any(|control| limits.offers(control)))
        });
    let at_hand = ui.el("div.contents").rebuilt(
        |app| has_settings_at_hand(app) && settings::has_any(app),
        |ui, is_shown| if is_shown { settings::groups(ui) } else { Vec::new() },
    );
    let more = widgets::drawer_button(ui, icons::MORE, "More", Drawer::More)
        .attr("aria-label", "More settings")
        .attr("class", "quiet more")
        .when(|app| settings::has_any(app) && !has_settings_at_hand(app));
    let slider = |quantity: Quantity| {
        widgets::quantity_slider(ui, quantity).attr("data-name", quantity.name())
    };
    ui.el("div.model")
        .attr("part", "controls")
        .child(data_picker::picker(ui))
        .child(
            widgets::field(ui, "Kernel", kernel)
                .when(move |app| has_kernel(app) && !app.scene().has_own_features()),
        )
        .child(
            widgets::field(ui, "Your own features", back)
                .when(move |app| has_kernel(app) && app.scene().has_own_features()),
        )
        .children(Quantity::OF_THE_MODEL.map(slider))
        .children([at_hand, formula, more])
}
