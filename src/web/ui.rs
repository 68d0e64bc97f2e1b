//! The handle through which the controls read the app and send it events.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use futures_signals::signal::{LocalBoxSignal, Mutable, SignalExt};
use wasm_bindgen::prelude::*;

use super::extras::{self, Extras};
use super::pane::Canvas;
use crate::app::{App, Event};
use crate::svm::Error;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
    requestFrame(): void;
    /** Fetches and links the second file, and then gives a frame. */
    requestExtras(): void;
    /** Asks for a frame whenever this element changes size. */
    observe(element: Element): void;
    emit(name: string, detail: unknown): void;
    /** The instance is about to trap. */
    fail(message: string): void;
    /** Whether the wheel may zoom, because there is no page to scroll. */
    ownsWheel(): boolean;
    bringIntoView(element: Element): void;
    /** Enters or leaves full screen, and then calls `setLecturing`. */
    present(isOn: boolean): void;
    /** Whether the user has had the focus in this lab. */
    isInUse(): boolean;
    /** The address of the full page that links lead to. */
    home(): string;
    /** The markup that loads the lab into another page. */
    scriptTag(): string;
    offlinePage(sceneJson: string): Promise<Blob>;
    save(name: string, blob: Promise<Blob>): void;
    copy(text: string): Promise<void>;
}
"#;

#[wasm_bindgen]
extern "C" {
    /// What the custom element does for its lab.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_frame(this: &Host);
    #[wasm_bindgen(method, js_name = requestExtras)]
    pub fn request_extras(this: &Host);
    #[wasm_bindgen(method)]
    pub fn observe(this: &Host, element: &web_sys::Element);
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, name: &str, detail: JsValue);
    #[wasm_bindgen(method)]
    pub fn fail(this: &Host, message: &str);
    #[wasm_bindgen(method, js_name = ownsWheel)]
    pub fn owns_wheel(this: &Host) -> bool;
    #[wasm_bindgen(method, js_name = bringIntoView)]
    pub fn bring_into_view(this: &Host, element: &web_sys::Element);
    #[wasm_bindgen(method)]
    pub fn present(this: &Host, is_on: bool);
    #[wasm_bindgen(method, js_name = isInUse)]
    pub fn is_in_use(this: &Host) -> bool;
    #[wasm_bindgen(method)]
    pub fn home(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = scriptTag)]
    pub fn script_tag(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = offlinePage)]
    pub fn offline_page(this: &Host, scene_json: &str) -> js_sys::Promise;
    #[wasm_bindgen(method)]
    pub fn save(this: &Host, name: &str, blob: &js_sys::Promise);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

type Errand = Box<dyn FnOnce(&Ui, &Extras)>;

pub struct Shared {
    pub app: RefCell<App>,
    pub host: Host,
    pub canvases: RefCell<Vec<Rc<Canvas>>>,
    /// What the user has asked for before the extras came.
    errands: RefCell<Vec<Errand>>,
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
        let (app, canvases, frame) = (RefCell::new(app), RefCell::default(), Mutable::new(()));
        Self(Rc::new(Shared {
            app,
            host,
            canvases,
            errands: RefCell::default(),
            frame,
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

    /// Runs `errand` now, or once the extras have come.
    pub fn with_extras(&self, errand: impl FnOnce(&Ui, &Extras) + 'static) {
        self.errands.borrow_mut().push(Box::new(errand));
        self.take_in_extras();
        self.host.request_frame();
    }

    pub fn take_in_extras(&self) {
        let Some(extras) = extras::linked() else { return };
        self.app.borrow_mut().extras = Some(extras.app);
        self.errands.take().into_iter().for_each(|errand| errand(self, extras));
    }

    pub fn awaits_extras(&self) -> bool {
        self.app().awaits_extras() || !self.errands.borrow().is_empty()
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
