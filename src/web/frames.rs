//! A frame: measuring the panes, letting the app work, painting, and telling the host page.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsValue;

use super::pane::Canvas;
use super::ui::{Ui, matches_media};
use super::values::{fit_to_js, to_js};
use crate::app::App;
use crate::figure::shape::Figure;

/// A frame that has taken this many milliseconds leaves its painting to the next, so that the page
/// can answer the user in between.
const LONG_FRAME: f64 = 25.0;

#[derive(Default)]
pub struct Frames {
    unpainted: RefCell<Vec<(Rc<Canvas>, Figure)>>,
}

impl Frames {
    /// Catches up with everything that has happened, and tells whether another frame is needed.
    pub fn run(&self, ui: &Ui) -> bool {
        if !self.is_painted() {
            self.paint(ui);
            ui.host.request_frame();
            return true;
        }
        let start = ui.now();
        let shown = measure_panes(ui);
        let is_calm = matches_media("(prefers-reduced-motion: reduce)");
        let is_busy = ui.app.borrow_mut().work(&|| ui.now(), is_calm);
        for canvas in shown {
            let figure = ui.app().figure(canvas.pane);
            self.unpainted.borrow_mut().push((canvas, figure));
        }
        if ui.now() - start < LONG_FRAME {
            self.paint(ui);
        } else {
            ui.host.request_frame();
        }
        ui.publish();
        tell_news(ui);
        is_busy
    }

    pub fn is_painted(&self) -> bool {
        self.unpainted.borrow().is_empty()
    }

    fn paint(&self, ui: &Ui) {
        for (canvas, figure) in self.unpainted.take() {
            canvas.paint(ui, figure);
        }
    }
}

/// Tells the app the size of each pane that is on show, and gives those.
fn measure_panes(ui: &Ui) -> Vec<Rc<Canvas>> {
    let mut shown = Vec::new();
    for canvas in ui.canvases.take() {
        if canvas.is_removed() {
            canvas.release();
            continue;
        }
        if let Some(size) = canvas.size() {
            ui.app.borrow_mut().resize(canvas.pane, size);
            shown.push(canvas.clone());
        }
        ui.canvases.borrow_mut().push(canvas);
    }
    shown
}

/// Listeners may call back in, so nothing is borrowed while they run.
fn tell_news(ui: &Ui) {
    let news = ui.app.borrow_mut().take_news();
    if news.changed {
        ui.host.emit("change", JsValue::NULL);
    }
    if news.place {
        let place = place(&ui.app());
        ui.host.emit("step", place);
    }
    if let Some(completion) = news.completed {
        ui.host.emit("complete", to_js(&completion));
    }
    if let Some(solution) = news.fitted {
        ui.host.emit("fit", fit_to_js(&solution.fit));
    }
}

/// The lesson in progress and its step, counted from 1.
pub fn place(app: &App) -> JsValue {
    #[derive(serde::Serialize)]
    struct Place<'a> {
        id: &'a str,
        step: usize,
    }
    to_js(&app.course().map(|course| Place { id: &course.lesson().id, step: course.index() + 1 }))
}
