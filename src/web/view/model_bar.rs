//! The controls that show from the start: data set, kernel, and the sliders that apply.

use super::widgets::{self, with_params};
use super::{data_picker, icons, settings};
use crate::app::sliders::Quantity;
use crate::app::{Event, Setting};
use crate::figure::math;
use crate::scene::Control;
use crate::svm::kernel::KERNELS;
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn bar(ui: &Ui) -> El {
    let options = KERNELS.iter().map(|kernel| (kernel.name, kernel.title));
    let kernel = widgets::select(
        ui,
        "Kernel",
        options,
        |app| app.scene().params.kernel.name.into(),
        |app, index| with_params(app, |params| params.kernel = KERNELS[index]),
    );
    let formula = ui
        .el("div.field.formula")
        .child(ui.el("div.heading").text_of(|app| app.scene().params.kernel.about.into()))
        .child(ui.el("div").markup_of(|app| math::kernel_formula(&app.scene().params)))
        .when(|app| {
            [Control::Kernel, Control::Gamma, Control::Degree]
                .into_iter()
                .any(|control| app.scene().limits.offers(control))
        });
    let more = widgets::icon_button(ui, icons::MORE, "More settings")
        .attr("class", "more")
        .child(ui.el("span").text("More"))
        .when(|app| settings::has_any(app) && app.course().is_none())
        .attr_of("aria-expanded", |app| app.chrome().shows_more().to_string())
        .sends(|app| Event::Chrome(Setting::More(!app.chrome().shows_more())));
    let fields = ui
        .el("div.fields")
        .child(data_picker::picker(ui))
        .child(
            widgets::field(ui, "Kernel", kernel)
                .when(|app| app.scene().limits.offers(Control::Kernel)),
        )
        .children(Quantity::OF_THE_MODEL.map(|quantity| {
            widgets::quantity_slider(ui, quantity).attr("data-name", quantity.name())
        }))
        .child(formula);
    let drawer = ui.el("div").rebuilt(
        |app| {
            let is_wanted = app.chrome().shows_more() || app.course().is_some();
            is_wanted && settings::has_any(app)
        },
        |ui, is_open| if is_open { vec![settings::drawer(ui)] } else { Vec::new() },
    );
    ui.el("div.model")
        .attr("part", "controls")
        .child(ui.el("div.bar").children([fields, more]))
        .child(drawer)
}
