//! The handle through which the controls read the app and send it events.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use futures_signals::signal::{LocalBoxSignal, Mutable, SignalExt};
use wasm_bindgen::prelude::*;

use super::host::Host;
use super::pane::Canvas;
use crate::app::{App, Event};
use crate::svm::Error;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

pub struct Shared {
    pub app: RefCell<App>,
    pub host: Host,
    pub canvases: RefCell<Vec<Rc<Canvas>>>,
    /// Changes once a frame, which is when the controls look at the app again.
    frame: Mutable<()>,
    last_time: Cell<f64>,
    /// The smallest step that the clock has been seen to take. Browsers blur it on purpose.
    pub clock_tick: Cell<f64>,
}

#[derive(Clone)]
pub struct Ui(Rc<Shared>);

impl std::ops::Deref for Ui {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Ui {
    pub fn new(app: App, host: Host) -> Self {
        Self(Rc::new(Shared {
            app: RefCell::new(app),
            host,
            canvases: RefCell::default(),
            frame: Mutable::new(()),
            last_time: Cell::new(0.0),
            clock_tick: Cell::new(1.0),
        }))
    }

    pub fn app(&self) -> Ref<'_, App> {
        self.app.borrow()
    }

    pub fn send(&self, event: Event) {
        self.app.borrow_mut().update(event);
        self.host.request_frame();
    }

    /// Sends the event that follows from the app's state, or shows why there is none.
    pub fn attempt(&self, make: impl FnOnce(&App) -> Result<Event, Error>) {
        let event = make(&self.app());
        self.send(event.unwrap_or_else(Event::error));
    }

    /// As [`Ui::send`], for the host page, which hears of a refusal itself.
    pub fn try_send(&self, event: Event) -> Result<(), Error> {
        self.host.request_frame();
        self.app.borrow_mut().try_update(event)
    }

    /// As [`Ui::attempt`], for an event that takes a request to the host.
    pub fn request(&self, make: impl AsyncFnOnce(Ui) -> Result<Event, Error> + 'static) {
        self.spawn(async |ui| ui.send(make(ui.clone()).await.unwrap_or_else(Event::error)));
    }

    /// The lab does not count as settled until `work` is done.
    pub fn spawn(&self, work: impl AsyncFnOnce(Ui) + 'static) {
        let ui = self.clone();
        self.host.wait(&wasm_bindgen_futures::future_to_promise(async {
            work(ui).await;
            Ok(JsValue::UNDEFINED)
        }));
    }

    pub fn now(&self) -> f64 {
        let now = performance_now();
        let step = now - self.last_time.replace(now);
        if step > 0.0 {
            self.clock_tick.set(self.clock_tick.get().min(step));
        }
        now
    }

    /// Lets the controls catch up with the app.
    pub fn publish(&self) {
        self.frame.set(());
    }

    /// The value of `read`, whenever it changes.
    pub fn watch<T: Clone + PartialEq + 'static>(
        &self,
        read: Box<dyn Fn(&App) -> T>,
    ) -> LocalBoxSignal<'static, T> {
        let ui = self.clone();
        self.frame.signal().map(move |()| read(&ui.app())).dedupe_cloned().boxed_local()
    }
}

pub fn window() -> web_sys::Window {
    web_sys::window().expect_throw("a lab needs a window")
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}
