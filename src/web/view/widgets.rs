//! Native controls, labelled and wired to the app. Each reads the app again after its own event, so
//! that a choice that was refused does not stay on show.

use wasm_bindgen::prelude::*;

use super::icons;
use crate::app::sliders::Quantity;
use crate::app::{App, Change, Drawer, Event, Setting};
use crate::figure::plot::legend;
use crate::figure::readouts::Readout;
use crate::figure::{numbers, svg};
use crate::scene::Edit;
use crate::svm::{Error, Params};
use crate::web::dom::{El, as_input, control};
use crate::web::ui::Ui;

pub fn button(ui: &Ui, text: &str) -> El {
    ui.el("button").attr("type", "button").text(text)
}

pub fn icon_button(ui: &Ui, icon: &str, label: &str) -> El {
    ui.el("button.quiet")
        .attr("type", "button")
        .attr("aria-label", label)
        .attr("title", label)
        .markup(&icons::markup(icon))
}

/// Its words give way to its icon where there is little room.
pub fn labelled_button(ui: &Ui, icon: &str, label: &str) -> El {
    icon_button(ui, icon, label).child(ui.el("span.words").text(label))
}

pub fn drawer_button(ui: &Ui, icon: &str, label: &str, drawer: Drawer) -> El {
    let is_open = move |app: &App| app.chrome().drawer() == Some(drawer);
    labelled_button(ui, icon, label)
        .attr_of("aria-expanded", move |app| is_open(app).to_string())
        .sends(move |app| Event::Chrome(Setting::Drawer((!is_open(app)).then_some(drawer))))
}

pub fn group(ui: &Ui, title: &str) -> El {
    let heading = ui.el("div.heading").attr("aria-hidden", "true").text(title);
    ui.el("div.group").attr("role", "group").attr("aria-label", title).child(heading)
}

/// A slider whose every slide is one step to undo.
pub fn committing(range: El) -> El {
    let commit = |ui: &Ui, _: &web_sys::Event| ui.send(Event::COMMIT);
    range.on("change", commit).on("pointerup", commit).on("pointercancel", commit)
}

/// An edit of the parameters, as one step.
pub fn with_params(app: &App, change: impl FnOnce(&mut Params)) -> Event {
    let mut params = app.document().scene().params.clone();
    change(&mut params);
    Event::edit(Edit::Params(params))
}

pub fn checkbox(
    ui: &Ui,
    label: &str,
    is_on: impl Fn(&App) -> bool + Clone + 'static,
    switch: impl Fn(&App, bool) -> Event + 'static,
) -> El {
    let input = ui
        .el("input")
        .attr("type", "checkbox")
        .effect(is_on.clone(), |node, is_on| as_input(node).set_checked(is_on))
        .on("change", move |ui, event: &web_sys::Event| {
            ui.attempt(|app| Ok(switch(app, control(event).checked())));
            control(event).set_checked(is_on(&ui.app()));
        });
    ui.el("label.check").child(input).text(label)
}

/// `options` are pairs of a value and its words.
pub fn select<'a>(
    ui: &Ui,
    label: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
    chosen: impl Fn(&App) -> String + Clone + 'static,
    choose: impl Fn(&App, usize) -> Event + 'static,
) -> El {
    let option = |(value, words)| ui.el("option").attr("value", value).text(words);
    ui.el("select")
        .attr("aria-label", label)
        .children(options.into_iter().map(option))
        .value_of(chosen.clone())
        .on("change", move |ui, event: &web_sys::Event| {
            let index =
                control(event).unchecked_into::<web_sys::HtmlSelectElement>().selected_index();
            ui.attempt(|app| Ok(choose(app, index as usize)));
            control(event).set_value(&chosen(&ui.app()));
        })
}

/// A control under a small heading.
pub fn field(ui: &Ui, heading: &str, control: El) -> El {
    ui.el("div.field")
        .child(ui.el("div.heading").attr("aria-hidden", "true").text(heading))
        .child(control)
}

pub fn text_input(ui: &Ui, label: &str) -> El {
    ui.el("input")
        .attr("type", "text")
        .attr("aria-label", label)
        .attr("autocomplete", "off")
        .attr("spellcheck", "false")
}

pub fn typed(ui: &Ui, quantity: Quantity, name: &str) -> El {
    let write =
        move |app: &App, text: &str| quantity.typed(app.document().scene(), text).map(Event::edit);
    entry(ui, &format!("{name} value"), move |app| quantity.text(app.scene()), write)
        .attr("class", "number")
}

/// In a lecture, the button that sweeps C or γ.
fn sweep(ui: &Ui, quantity: Quantity, name: &str) -> Option<El> {
    let is_sweeping = move |app: &App| app.sweeping() == Some(quantity);
    matches!(quantity, Quantity::C | Quantity::Gamma).then(|| {
        icon_button(ui, icons::PLAY, &format!("Sweep {name}"))
            .markup_of(move |app| {
                icons::markup(if is_sweeping(app) { icons::PAUSE } else { icons::PLAY })
            })
            .pressed(is_sweeping)
            .when(|app| app.chrome().is_lecturing())
            .sends(move |_| Event::Sweep(quantity))
    })
}

/// A slider with a field for typing, shown only when its quantity applies.
pub fn slider(ui: &Ui, quantity: Quantity, name: &str, heading: El) -> El {
    let layout = move |app: &App| {
        let track = quantity.track(app.scene());
        [track.min, track.max, track.step, quantity.position(app.scene())]
    };
    let range = range(ui, name, layout, move |app, position| {
        quantity
            .slid_to(app.document().scene(), position)
            .map(|edit| Event::Change(Change::Edit(edit)))
    })
    .attr_of("aria-valuetext", move |app| {
        quantity.text(app.scene()).replace('∞', "infinite, a hard margin")
    });
    ui.el("div.field.slider")
        .when(move |app| quantity.value(app.scene()).is_some())
        .child(heading)
        .child(
            ui.el("div.row")
                .children(sweep(ui, quantity, name))
                .child(committing(range))
                .child(typed(ui, quantity, name)),
        )
}

/// A slider under the quantity's own heading.
pub fn quantity_slider(ui: &Ui, quantity: Quantity) -> El {
    let words = ui
        .el("span")
        .attr("aria-hidden", "true")
        .text_of(move |app| quantity.hint(app.scene()).into());
    let symbol =
        quantity.symbol().map(|symbol| ui.el("var").attr("aria-hidden", "true").text(symbol));
    let heading = ui.el("div.heading").children(symbol).child(words);
    slider(ui, quantity, quantity.name(), heading)
}

/// A slider over plain numbers, whose least, greatest, step and value come from `layout`.
pub fn range(
    ui: &Ui,
    name: &str,
    layout: impl Fn(&App) -> [f64; 4] + Clone + 'static,
    slide: impl Fn(&App, f64) -> Result<Event, Error> + 'static,
) -> El {
    ui.el("input")
        .attr("type", "range")
        .attr("aria-label", name)
        .effect(layout.clone(), |node, layout| place_thumb(as_input(node), layout))
        .on("input", move |ui, event: &web_sys::Event| {
            ui.attempt(|app| slide(app, control(event).value_as_number()));
            if ui.app().chrome().message().is_some_and(|message| message.is_error) {
                place_thumb(&control(event), layout(&ui.app()));
            }
        })
}

fn place_thumb(input: &web_sys::HtmlInputElement, [min, max, step, position]: [f64; 4]) {
    for (name, value) in [("min", min), ("max", max), ("step", step)] {
        input.set_attribute(name, &numbers::rounded(value, 9).to_string()).unwrap_throw();
    }
    // A slid value is rounded, and must not pull the thumb off the step it came from.
    if (input.value_as_number() - position).abs() > 0.9 * step {
        input.set_value_as_number(position);
    }
}

/// A field for typing. What it cannot take is explained, and its text put back.
pub fn entry(
    ui: &Ui,
    label: &str,
    read: impl Fn(&App) -> String + Clone + 'static,
    write: impl Fn(&App, &str) -> Result<Event, Error> + 'static,
) -> El {
    text_input(ui, label).value_of(read.clone()).on("change", move |ui, event: &web_sys::Event| {
        let input = control(event);
        ui.attempt(|app| write(app, &input.value()));
        input.set_value(&read(&ui.app()));
    })
}

pub fn legend(ui: &Ui, label: &str, read: fn(&App) -> Vec<legend::Entry>) -> El {
    ui.el("ul.legend").attr("aria-label", label).effect(read, |node, entries| {
        let item = |entry: &legend::Entry| {
            format!(
                "<li>{}{}</li>",
                svg::icon(legend::SAMPLE, &entry.sample),
                svg::escaped(&entry.meaning)
            )
        };
        node.set_inner_html(&entries.iter().map(item).collect::<String>());
    })
}

/// Labelled numbers.
pub fn readouts(ui: &Ui, read: impl Fn(&App) -> Vec<Readout> + 'static) -> El {
    ui.el("dl.readouts").effect(read, |node, list| {
        let entry = |Readout { label, value, is_long }: &Readout| {
            let [label, value] = [label, value].map(|text| svg::escaped(text));
            let class = if *is_long { "long" } else { "" };
            format!("<div class=\"{class}\"><dt>{label}</dt><dd>{value}</dd></div>")
        };
        node.set_inner_html(&list.iter().map(entry).collect::<String>());
    })
}
