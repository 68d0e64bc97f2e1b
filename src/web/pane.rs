//! A pane in the page, and its canvases.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::{DVec2, dvec2};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, HtmlElement};

use super::dom::El;
use super::paint::{Pace, Painter, SolidPainter, new_canvas};
use super::ui::{Ui, matches_media, window};
use crate::app::Pane;
use crate::figure::lift::{Solid, flat};
use crate::figure::shape::Figure;

/// Larger canvases fail on phones.
const MOST_PIXELS: f64 = 16e6;
/// Device pixels to a CSS pixel on paper, which is 288 to the inch.
const PRINT_RATIO: f64 = 3.0;

fn affordable(scale: f64, size: DVec2) -> f64 {
    scale.min((MOST_PIXELS / size.element_product()).sqrt())
}

/// The WebGL canvas that lies behind the 2-D one. It exists only once there is a solid to show.
struct Backing {
    canvas: HtmlCanvasElement,
    painter: Option<SolidPainter>,
    pace: Pace,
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
    /// Whether a timer is set to smooth the solid.
    has_alarm: Cell<bool>,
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

    pub fn locate(&self, ui: &Ui, client: DVec2) -> DVec2 {
        let (corner, scale) = self.placement(ui.app().size(self.pane));
        (client - corner) / scale
    }

    /// Does nothing if the pane has been hidden since the figure was made.
    pub fn paint(self: &Rc<Self>, ui: &Ui, figure: Figure) {
        let Some(size) = self.size() else { return };
        let ratio =
            if matches_media("print") { PRINT_RATIO } else { window().device_pixel_ratio() };
        let wanted = ratio * self.placement(figure.size).1.x;
        let scale = affordable(wanted, figure.size);
        let old = self
            .painted
            .take()
            .filter(|(old, old_scale)| *old_scale == scale && old.size == figure.size)
            .map(|(old, _)| old);
        let is_same_solid = old.as_ref().is_some_and(|old| old.solid == figure.solid);
        let unpainted = figure
            .solid
            .as_ref()
            .filter(|solid| !self.paint_solid(ui, solid, figure.size, scale, is_same_solid));
        if figure.solid.is_none() {
            self.release();
        }
        if old.as_ref() != Some(&figure) {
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
        let pace = &mut backing.pace;
        let wanted = if is_painted {
            pace.unchanged(ui.now(), scale)
        } else {
            Some(pace.changed(ui.now(), scale))
        };
        if let Some(scale) = wanted {
            painter.paint(&backing.canvas, solid, size, affordable(scale, size));
        }
        if pace.is_rough() && !self.has_alarm.replace(true) {
            self.set_alarm(ui);
        }
        true
    }

    /// Asks for a frame once the solid may be at rest. Asking now would keep `settled()` waiting.
    fn set_alarm(self: &Rc<Self>, ui: &Ui) {
        let this = self.clone();
        let ui = ui.clone();
        let wake = Closure::once_into_js(move || {
            this.has_alarm.set(false);
            if this.backing.borrow().as_ref().is_some_and(|backing| backing.pace.is_rough()) {
                ui.host.request_frame();
            }
        });
        let delay = Pace::STILLNESS as i32;
        let _ = window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(wake.unchecked_ref(), delay);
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
            pace: Pace::default(),
            canvas,
        }
    }

    /// Gives up the WebGL context until the next paint.
    pub fn release(&self) {
        if let Some(Backing { canvas, painter, .. }) = self.backing.take() {
            canvas.remove();
            if let Some(painter) = painter {
                painter.release();
            }
            self.painted.take();
        }
    }
}

/// A pane that only shows a picture.
pub fn picture(ui: &Ui, pane: Pane, label: &str) -> (El, Rc<Canvas>) {
    let frame = ui.el("div.pane").attr("role", "img").attr("aria-label", label);
    let surface = ui.el("canvas");
    let canvas = Rc::new(Canvas {
        pane,
        frame: frame.node(),
        painter: RefCell::new(Painter::new(surface.node().unchecked_into())),
        backing: RefCell::default(),
        painted: RefCell::default(),
        painted_size: Cell::default(),
        has_alarm: Cell::default(),
    });
    ui.canvases.borrow_mut().push(canvas.clone());
    ui.host.observe(&canvas.frame);
    let restored = canvas.clone();
    let surface = surface.on("contextrestored", move |ui, _: &web_sys::Event| {
        // The pictures that the painter keeps were lost together with this one.
        restored.painter.borrow_mut().forget();
        restored.painted.take();
        ui.host.request_frame();
    });
    (frame.child(surface), canvas)
}
