//! The pointer and key events that a pane passes on.

use glam::{DVec2, dvec2};
use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent, TouchEvent, WheelEvent};

use super::dom::{El, control};
use super::pane::{Canvas, picture};
use super::ui::Ui;
use crate::app::{Event, Key, Pane, Phase, Pointer};

#[wasm_bindgen]
extern "C" {
    /// web-sys rounds these to whole pixels.
    type Located;
    #[wasm_bindgen(method, getter, js_name = clientX)]
    fn client_x(this: &Located) -> f64;
    #[wasm_bindgen(method, getter, js_name = clientY)]
    fn client_y(this: &Located) -> f64;
}

fn client_position(of: &JsValue) -> DVec2 {
    let located: &Located = of.unchecked_ref();
    dvec2(located.client_x(), located.client_y())
}

/// A pane that takes the pointer and the keyboard.
pub fn interactive(ui: &Ui, pane: Pane, label: &str) -> El {
    let (mut element, canvas) = picture(ui, pane, label);
    let phases = [
        ("pointerdown", Phase::Down),
        ("pointermove", Phase::Move),
        ("pointerup", Phase::Up),
        ("pointercancel", Phase::Cancel),
        ("pointerleave", Phase::Leave),
    ];
    for (name, phase) in phases {
        let canvas = canvas.clone();
        element = element.on(name, move |ui, event| point(ui, &canvas, phase, event));
    }
    let touched = canvas.clone();
    element
        .attr("role", "application")
        .attr("tabindex", "0")
        .effect(
            move |app| app.cursor_style(pane),
            |node, style| drop(node.style().set_property("cursor", style)),
        )
        .on("wheel", move |ui, event| wheel(ui, &canvas, event))
        .on("touchstart", move |ui, event| touch(ui, &touched, event))
        .on("keydown", move |ui, event: &KeyboardEvent| {
            let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
            if is_plain && let Some(key) = key_for(ui, pane, event) {
                event.prevent_default();
                ui.send(Event::Key(pane, key));
            }
        })
        .on("keyup", move |ui, event| {
            if let Some(Key::Arrow(_)) = key_for(ui, pane, event) {
                ui.send(Event::COMMIT);
            }
        })
        .on("blur", |ui, _: &web_sys::Event| ui.send(Event::Blur))
}

fn key_for(ui: &Ui, pane: Pane, event: &KeyboardEvent) -> Option<Key> {
    Key::named(&event.key(), event.shift_key()).filter(|&key| ui.app().takes(pane, key))
}

fn point(ui: &Ui, canvas: &Canvas, phase: Phase, event: &PointerEvent) {
    if phase == Phase::Down {
        // On a Mac, Control makes a press a right click, whose end the page never hears.
        if event.button() != 0 || event.ctrl_key() {
            return;
        }
        let _ = control(event).set_pointer_capture(event.pointer_id());
    }
    let pointer = Pointer {
        id: event.pointer_id(),
        phase: if phase == Phase::Move && event.buttons() == 0 { Phase::Hover } else { phase },
        at: canvas.locate(ui, client_position(event)),
        is_coarse: event.pointer_type() == "touch",
    };
    ui.send(Event::Pointer(canvas.pane, pointer));
}

fn wheel(ui: &Ui, canvas: &Canvas, event: &WheelEvent) {
    // A pinch on a touchpad arrives as the wheel with Control held.
    let is_pinch = event.ctrl_key();
    if !canvas.pane.zooms() || !(is_pinch || ui.host.owns_wheel(event)) {
        return;
    }
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
    let rate = if is_pinch { 0.01 } else { 0.0015 };
    let factor = (-event.delta_y() * unit * rate).clamp(-0.25, 0.25).exp();
    ui.send(Event::Zoom(canvas.pane, Some(canvas.locate(ui, client_position(event))), factor));
}

/// A finger scrolls the page, unless it has something to do here.
fn touch(ui: &Ui, canvas: &Canvas, event: &TouchEvent) {
    let Some(first) = event.touches().get(0) else { return };
    let at = canvas.locate(ui, client_position(&first));
    if event.touches().length() > 1 || (canvas.pane == Pane::Plot && ui.app().holds_finger(at)) {
        event.prevent_default();
    }
}
