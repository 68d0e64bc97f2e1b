//! A button that drops a sheet down, or up if there is more room there.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::icons;
use crate::app::{App, Event};
use crate::web::dom::{El, control};
use crate::web::ui::Ui;

/// Closes the menu around an element, and gives the focus back to its button.
pub fn close(inside: &Element) {
    if let Ok(Some(menu)) = inside.closest("details") {
        let _ = menu.remove_attribute("open");
        if let Some(summary) = menu.first_element_child() {
            let _ = summary.unchecked_into::<HtmlElement>().focus();
        }
    }
}

/// Gives the focus to the sheet around an element that is about to go, so that keys still reach it.
pub fn keep_focus(inside: &Element) {
    if let Ok(Some(sheet)) = inside.closest(".sheet") {
        let _ = sheet.unchecked_into::<HtmlElement>().focus();
    }
}

/// The room left between a sheet and the edges around it, in pixels.
const GAP: f64 = 5.0;

/// Tells the style sheet where an open menu's sheet fits: in the part of the lab that is on screen.
fn anchor(menu: &HtmlElement) -> Option<()> {
    let sheet: HtmlElement = menu.last_element_child()?.unchecked_into();
    let parent: HtmlElement = sheet.offset_parent()?.unchecked_into();
    let lab = menu.closest(".lab").ok()??;
    let [button, lab, origin] = [menu, &lab, &parent].map(Element::get_bounding_client_rect);
    let screen = menu.owner_document()?.default_view()?.inner_height().ok()?.as_f64()?;
    let above = button.top() - lab.top().max(0.0);
    let below = lab.bottom().min(screen) - button.bottom();
    let lengths = [
        ("--left", button.left() - origin.left()),
        ("--leftmost", lab.left() + GAP - origin.left()),
        ("--widest", lab.width() - 2.0 * GAP),
        ("--top", button.bottom() + GAP - origin.top()),
        ("--bottom", origin.bottom() + GAP - button.top()),
        ("--tallest", above.max(below) - 2.0 * GAP),
    ];
    // A slide or a lecture can scale the lab.
    let scale = origin.width() / f64::from(parent.offset_width());
    for (name, length) in lengths {
        sheet.style().set_property(name, &format!("{}px", length / scale)).ok()?;
    }
    sheet.toggle_attribute_with_force("data-upwards", above > below).ok().map(drop)
}

pub fn icon_summary(ui: &Ui, icon: &str, label: &str) -> El {
    ui.el("summary.quiet")
        .attr("aria-label", label)
        .attr("title", label)
        .markup(&icons::markup(icon))
}

/// The sheet is filled only while it is open.
pub fn menu(ui: &Ui, summary: El, fill: impl Fn(&Ui) -> Vec<El> + 'static) -> El {
    let details = ui.el("details.menu");
    let node = details.node();
    // It takes the focus from a press on its text. Else the menu would close under the pointer,
    // which crashes Chromium.
    let sheet = ui.el("div.sheet").attr("tabindex", "-1").rebuilt(
        move |_| node.has_attribute("open"),
        move |ui, is_open| if is_open { fill(ui) } else { Vec::new() },
    );
    details
        .children([summary.attr("role", "button"), sheet])
        .on("toggle", |ui, event: &web_sys::Event| {
            let menu = control(event);
            if let Some(summary) = menu.first_element_child() {
                let _ =
                    summary.set_attribute("aria-expanded", &menu.has_attribute("open").to_string());
            }
            anchor(&menu);
            ui.host.request_frame();
        })
        .on("keydown", |_, event: &KeyboardEvent| {
            if event.key() == "Escape" && control(event).has_attribute("open") {
                event.prevent_default();
                close(&control(event));
            }
        })
        .on("focusout", |_, event: &web_sys::FocusEvent| {
            let menu = control(event);
            if event.related_target().is_some_and(|next| !menu.contains(Some(next.unchecked_ref())))
            {
                let _ = menu.remove_attribute("open");
            }
        })
}

/// A line of a menu, which closes it.
pub fn item(ui: &Ui, icon: &str, label: &str) -> El {
    ui.el("button.item")
        .attr("type", "button")
        .markup(&icons::markup(icon))
        .text(label)
        .on("click", |_, event: &web_sys::Event| close(&control(event)))
}

/// A line of a menu that is ticked or not, with a few words of explanation.
pub fn option(
    ui: &Ui,
    [title, summary]: [&str; 2],
    is_on: impl Fn(&App) -> bool + Clone + 'static,
    switch: impl Fn(&App, bool) -> Event + 'static,
) -> El {
    let checkbox = super::widgets::checkbox(ui, "", is_on, switch);
    if let Some(input) = checkbox.node().first_element_child() {
        let _ = input.set_attribute("aria-label", title);
    }
    checkbox
        .child(ui.el("span").text(title).child(ui.el("small").text(summary)))
        .on("change", |_, event: &web_sys::Event| close(&control(event)))
}
