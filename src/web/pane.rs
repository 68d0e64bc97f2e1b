//! A pane in the page: its canvases, and the pointer and key events that it passes on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::{DVec2, dvec2};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{
    HtmlCanvasElement, HtmlElement, KeyboardEvent, PointerEvent, TouchEvent, WheelEvent,
};

use super::dom::El;
use super::paint::{Painter, SolidPainter, new_canvas};
use super::ui::{Ui, window};
use crate::app::{Event, Key, Pane, Phase, Pointer, Tool};
use crate::figure::lift::{Solid, flat};
use crate::figure::shape::Figure;

/// Larger canvases fail on phones.
const MOST_PIXELS: f64 = 16e6;

/// The WebGL canvas that lies behind the 2-D one. It exists only once there is a solid to show.
struct Backing {
    canvas: HtmlCanvasElement,
    painter: Option<SolidPainter>,
    _listeners: [EventListener; 2],
}

pub struct Canvas {
    pub pane: Pane,
    frame: HtmlElement,
    painter: RefCell<Painter>,
    backing: RefCell<Option<Backing>>,
    /// What is on show, and at what scale.
    painted: RefCell<Option<(Figure, f64)>>,
    painted_size: Cell<DVec2>,
}

impl Canvas {
    /// The size in its own CSS pixels; `None` while it is not displayed.
    pub fn size(&self) -> Option<DVec2> {
        let size = dvec2(self.frame.client_width().into(), self.frame.client_height().into());
        (size.min_element() >= 1.0).then_some(size)
    }

    pub fn is_resized(&self) -> bool {
        self.size().is_some_and(|size| self.painted_size.get() != size)
    }

    pub fn is_removed(&self) -> bool {
        !self.frame.is_connected()
    }

    /// Its corner in the viewport, and its scale there, which a slide's transform can change.
    fn placement(&self, size: DVec2) -> (DVec2, DVec2) {
        let rect = self.frame.get_bounding_client_rect();
        (dvec2(rect.left(), rect.top()), dvec2(rect.width(), rect.height()) / size)
    }

    pub fn to_client(&self, ui: &Ui, pixel: DVec2) -> DVec2 {
        let (corner, scale) = self.placement(ui.app().size(self.pane));
        corner + pixel * scale
    }

    fn locate(&self, ui: &Ui, client: DVec2) -> DVec2 {
        let (corner, scale) = self.placement(ui.app().size(self.pane));
        (client - corner) / scale
    }

    /// Does nothing if the pane has been hidden since the figure was made.
    pub fn paint(self: &Rc<Self>, ui: &Ui, figure: Figure) {
        let Some(size) = self.size() else { return };
        let wanted = window().device_pixel_ratio() * self.placement(figure.size).1.x;
        let scale = wanted.min((MOST_PIXELS / figure.size.element_product()).sqrt());
        let old = self
            .painted
            .take()
            .filter(|(old, old_scale)| *old_scale == scale && old.size == figure.size)
            .map(|(old, _)| old);
        if old.as_ref() != Some(&figure) {
            let is_same_solid = old.is_some_and(|old| old.solid == figure.solid);
            let unpainted = figure
                .solid
                .as_ref()
                .filter(|solid| !self.paint_solid(ui, solid, figure.size, scale, is_same_solid));
            if figure.solid.is_none() {
                self.release();
            }
            self.painter.borrow_mut().paint(
                &figure,
                &unpainted.map(flat::shapes).unwrap_or_default(),
                scale,
            );
        }
        self.painted_size.set(size);
        self.painted.replace(Some((figure, scale)));
    }

    /// Tells whether WebGL has the solid on show.
    fn paint_solid(
        self: &Rc<Self>,
        ui: &Ui,
        solid: &Solid,
        size: DVec2,
        scale: f64,
        is_painted: bool,
    ) -> bool {
        let mut backing = self.backing.borrow_mut();
        let backing = backing.get_or_insert_with(|| self.new_backing(ui));
        let painter = backing.painter.as_mut().filter(|painter| !painter.is_lost());
        backing.canvas.set_hidden(painter.is_none());
        let Some(painter) = painter else { return false };
        if !is_painted {
            painter.paint(&backing.canvas, solid, size, scale);
        }
        true
    }

    fn new_backing(self: &Rc<Self>, ui: &Ui) -> Backing {
        let canvas = new_canvas(DVec2::ONE);
        canvas.set_attribute("data-webgl", "").unwrap_throw();
        self.frame.prepend_with_node_1(&canvas).unwrap_throw();
        let listen = |name: &'static str| {
            let (this, ui) = (Rc::downgrade(self), ui.clone());
            EventListener::new_with_options(
                &canvas,
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    // Without this, a lost context is never restored.
                    event.prevent_default();
                    let Some(this) = this.upgrade() else { return };
                    if let Some(backing) = &mut *this.backing.borrow_mut() {
                        backing.painter = (name == "webglcontextrestored")
                            .then(|| SolidPainter::new(&backing.canvas))
                            .flatten();
                    }
                    this.painted.take();
                    ui.host.request_frame();
                },
            )
        };
        Backing {
            _listeners: ["webglcontextlost", "webglcontextrestored"].map(listen),
            painter: SolidPainter::new(&canvas),
            canvas,
        }
    }

    /// Gives up the WebGL context until the next paint.
    pub fn release(&self) {
        if let Some(Backing { canvas, painter, .. }) = self.backing.take() {
            canvas.remove();
            painter.into_iter().for_each(SolidPainter::release);
            self.painted.take();
        }
    }
}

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

/// A pane that only shows a picture.
pub fn picture(ui: &Ui, pane: Pane, label: &str) -> (El, Rc<Canvas>) {
    let (frame, surface) =
        (ui.el("div.pane").attr("role", "img").attr("aria-label", label), ui.el("canvas"));
    let painter = RefCell::new(Painter::new(surface.node().unchecked_into()));
    let canvas = Rc::new(Canvas {
        pane,
        frame: frame.node(),
        painter,
        backing: RefCell::default(),
        painted: RefCell::default(),
        painted_size: Cell::default(),
    });
    ui.canvases.borrow_mut().push(canvas.clone());
    ui.host.observe(&canvas.frame);
    (frame.child(surface), canvas)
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
        element = element.on(name, move |ui, event: &PointerEvent| {
            if phase == Phase::Down {
                if event.button() != 0 {
                    return;
                }
                let _ = canvas.frame.set_pointer_capture(event.pointer_id());
            }
            let (at, is_coarse) =
                (canvas.locate(ui, client_position(event)), event.pointer_type() == "touch");
            ui.send(Event::Pointer(pane, Pointer { id: event.pointer_id(), phase, at, is_coarse }));
        });
    }
    let (wheeled, touched) = (canvas.clone(), canvas);
    element
        .attr("role", "application")
        .attr("tabindex", "0")
        .effect(
            move |app| app.cursor_style(pane).to_string(),
            |node, style| drop(node.style().set_property("cursor", &style)),
        )
        .on("wheel", move |ui, event: &WheelEvent| {
            // A pinch on a touchpad arrives as the wheel with Control held.
            if (event.ctrl_key() || ui.host.owns_wheel()) && pane.zooms() {
                event.prevent_default();
                let pixels = event.delta_y()
                    * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
                let factor = (-pixels * if event.ctrl_key() { 0.01 } else { 0.0015 })
                    .clamp(-0.25, 0.25)
                    .exp();
                ui.send(Event::Zoom(
                    pane,
                    Some(wheeled.locate(ui, client_position(event))),
                    factor,
                ));
            }
        })
        .on("touchstart", move |ui, event: &TouchEvent| {
            // A finger scrolls the page, unless it has something to do here.
            let at =
                event.touches().get(0).map(|touch| touched.locate(ui, client_position(&touch)));
            let app = ui.app();
            let is_busy = pane == Pane::Plot
                && (app.tool != Tool::Point
                    || at.is_some_and(|at| {
                        app.hit(pane, at, true).is_some() || app.handle_at(at, true).is_some()
                    }));
            if is_busy || event.touches().length() > 1 {
                event.prevent_default();
            }
        })
        .on("keydown", move |ui, event: &KeyboardEvent| {
            let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
            let key = Key::named(&event.key(), event.shift_key())
                .filter(|&key| is_plain && ui.app().takes(pane, key));
            if let Some(key) = key {
                event.prevent_default();
                ui.send(Event::Key(pane, key));
            }
        })
        .on("keyup", move |ui, event: &KeyboardEvent| {
            if Key::named(&event.key(), false)
                .is_some_and(|key| matches!(key, Key::Arrow(_)) && ui.app().takes(pane, key))
            {
                ui.send(Event::Commit);
            }
        })
        .on("blur", |ui, _: &web_sys::Event| ui.send(Event::Blur))
}
