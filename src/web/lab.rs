//! The Rust half of the `<svm-lab>` element. Each has a WebAssembly instance to itself.

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::ui::{Host, Ui};
use super::values::{fit_to_js, from_js, point_from_js, to_js};
use super::view;
use crate::app::{App, Event, Pane};
use crate::figure::palette::{DARK, LIGHT};
use crate::formats::attributes;
use crate::formats::scene::{Scene, Versioned};
use crate::scene;
use crate::svm::{Error, require};

#[wasm_bindgen]
pub struct Lab {
    ui: Ui,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Node, host: Host) -> Lab {
        let witness = host.clone();
        std::panic::set_hook(Box::new(move |panic| witness.fail(&panic.to_string())));
        let ui = Ui::new(App::new(scene::Scene::default()), host);
        dominator::append_dom(parent, view::lab(&ui).into_dom());
        Self { ui }
    }

    /// Catches up with everything that has happened, and tells whether another frame is needed.
    pub fn frame(&self) -> bool {
        let ui = &self.ui;
        let (gone, canvases): (Vec<_>, Vec<_>) =
            ui.canvases.take().into_iter().partition(|canvas| canvas.is_removed());
        gone.iter().for_each(|canvas| canvas.release());
        ui.canvases.replace(canvases.clone());
        let shown: Vec<_> =
            canvases.iter().filter_map(|canvas| Some((canvas, canvas.size()?))).collect();
        for &(canvas, size) in &shown {
            ui.app.borrow_mut().resize(canvas.pane, size);
        }
        let is_busy = ui.app.borrow_mut().work(&|| ui.now());
        for (canvas, _) in shown {
            let figure = ui.app().figure(canvas.pane);
            canvas.paint(ui, figure);
        }
        ui.publish();

        // Listeners may call back in, so nothing is borrowed while they run.
        let news = ui.app.borrow_mut().take_news();
        if news.changed {
            ui.host.emit("change", JsValue::NULL);
        }
        if let Some(solution) = news.fitted {
            ui.host.emit("fit", fit_to_js(&solution.fit));
        }
        is_busy
    }

    /// Whether a pane has a size that it has not been painted at.
    #[wasm_bindgen(js_name = isResized)]
    pub fn is_resized(&self) -> bool {
        self.ui.canvases.borrow().iter().any(|canvas| canvas.is_resized())
    }

    /// Gives up what is scarce while the lab is out of sight.
    pub fn sleep(&self) {
        self.ui.canvases.borrow().iter().for_each(|canvas| canvas.release());
    }

    /// The latest finished fit.
    #[wasm_bindgen(unchecked_return_type = "Fit")]
    pub fn fit(&self) -> JsValue {
        self.ui.app().solution().map_or(JsValue::UNDEFINED, |solution| fit_to_js(&solution.fit))
    }

    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(&self) -> JsValue {
        to_js(&Scene::of(&self.ui.app().scene))
    }

    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&self, value: JsValue) -> Result<(), JsError> {
        from_js::<Versioned>(value.clone())?.check()?;
        let scene = from_js::<Scene>(value)?.open()?;
        self.ui.send(Event::Reset(Box::new(scene)));
        Ok(())
    }

    #[wasm_bindgen(js_name = setAttribute)]
    pub fn set_attribute(&self, name: &str, value: Option<String>) -> Result<(), JsError> {
        let mut scene = self.ui.app().scene.clone();
        attributes::apply(&mut scene, name, value.as_deref())?;
        self.ui.send(Event::Configure(Box::new(scene)));
        Ok(())
    }

    #[wasm_bindgen(js_name = setDark)]
    pub fn set_dark(&self, is_dark: bool) {
        self.ui.send(Event::Palette(if is_dark { &DARK } else { &LIGHT }));
    }

    #[wasm_bindgen(js_name = showError)]
    pub fn show_error(&self, text: &str) {
        self.ui.send(Event::error(text));
    }

    #[wasm_bindgen(js_name = toClient)]
    pub fn to_client(&self, point: &JsValue) -> Result<Vec<f64>, JsError> {
        let point = point_from_js(point)?;
        require(point.len() == 2, || "a point is [x, y]".into())?;
        let canvas = self
            .ui
            .canvases
            .borrow()
            .iter()
            .find(|canvas| canvas.pane == Pane::Plot)
            .cloned()
            .unwrap_throw();
        if let Some(size) = canvas.size() {
            self.ui.app.borrow_mut().resize(Pane::Plot, size);
        }
        let pixel = self.ui.app().viewport().to_screen(DVec2::from_slice(&point));
        Ok(canvas.to_client(&self.ui, pixel).to_array().into())
    }
}
