//! A thin builder over dominator, whose live parts are plain functions of the app.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use dominator::{Dom, DomBuilder};
use futures_signals::signal::SignalExt;
use futures_signals::signal_vec::{MutableVec, SignalVecExt};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, HtmlInputElement};

use super::ui::Ui;
use crate::app::{App, Event};
use crate::svm::Error;

pub struct El {
    ui: Ui,
    builder: DomBuilder<HtmlElement>,
}

impl Ui {
    /// From a selector such as `div.row.wide`.
    pub fn el(&self, selector: &str) -> El {
        let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
        let element = El { ui: self.clone(), builder: DomBuilder::new_html(tag) };
        if classes.is_empty() { element } else { element.attr("class", &classes.replace('.', " ")) }
    }
}

impl El {
    fn with(self, change: impl FnOnce(DomBuilder<HtmlElement>) -> DomBuilder<HtmlElement>) -> Self {
        Self { ui: self.ui, builder: change(self.builder) }
    }

    pub fn node(&self) -> HtmlElement {
        self.builder.__internal_element()
    }

    pub fn into_dom(self) -> Dom {
        self.builder.into_dom()
    }

    pub fn attr(self, name: &str, value: &str) -> Self {
        self.with(|builder| builder.attr(name, value))
    }

    pub fn text(self, text: &str) -> Self {
        self.with(|builder| builder.text(text))
    }

    /// `markup` must come from `figure::svg` or `figure::math`, which escape users' text, or be a constant.
    pub fn markup(self, markup: &str) -> Self {
        self.node().set_inner_html(markup);
        self
    }

    pub fn child(self, child: El) -> Self {
        self.with(|builder| builder.child(child.into_dom()))
    }

    pub fn children(self, children: impl IntoIterator<Item = El>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Keeps `value` alive until the element is removed.
    pub fn keeping(self, value: impl std::any::Any) -> Self {
        self.holding(Box::new(value))
    }

    fn holding(self, value: Box<dyn std::any::Any>) -> Self {
        // dominator drops, uncalled, the callbacks of an element that is there for good.
        let value = ManuallyDrop::new(value);
        self.with(|builder| builder.after_removed(move |_| drop(ManuallyDrop::into_inner(value))))
    }

    pub fn on<E: JsCast>(self, name: &'static str, handle: impl Fn(&Ui, &E) + 'static) -> Self {
        self.listen(name, Box::new(move |ui, event| handle(ui, event.unchecked_ref())))
    }

    fn listen(self, name: &'static str, handle: Handler) -> Self {
        let (ui, options) = (self.ui.clone(), EventListenerOptions::enable_prevent_default());
        let listener = EventListener::new_with_options(&self.node(), name, options, move |event| {
            handle(&ui, event)
        });
        self.keeping(listener)
    }

    /// Sends an event when it is clicked.
    pub fn sends(self, make: impl Fn(&App) -> Event + 'static) -> Self {
        self.on("click", move |ui, _: &web_sys::Event| ui.attempt(|app| Ok(make(app))))
    }

    /// Calls `apply` with the value of `read`, now and whenever it changes.
    pub fn effect<T: Clone + PartialEq + 'static>(
        self,
        read: impl Fn(&App) -> T + 'static,
        apply: impl Fn(&HtmlElement, T) + 'static,
    ) -> Self {
        self.run_effect(Box::new(read), Box::new(apply))
    }

    fn run_effect<T: Clone + PartialEq + 'static>(
        self,
        read: Box<dyn Fn(&App) -> T>,
        apply: Effect<T>,
    ) -> Self {
        let node = self.node();
        let changes = self.ui.watch(read).for_each(move |value| {
            apply(&node, value);
            std::future::ready(())
        });
        self.with(|builder| builder.future(changes))
    }

    pub fn text_of(self, read: impl Fn(&App) -> String + 'static) -> Self {
        self.effect(read, |node, text| node.set_text_content(Some(&text)))
    }

    /// As [`El::markup`].
    pub fn markup_of(self, read: impl Fn(&App) -> String + 'static) -> Self {
        self.effect(read, |node, markup| node.set_inner_html(&markup))
    }

    pub fn attr_of(self, name: &'static str, read: impl Fn(&App) -> String + 'static) -> Self {
        self.effect(read, move |node, value| node.set_attribute(name, &value).unwrap_throw())
    }

    pub fn flag_of(self, name: &'static str, read: impl Fn(&App) -> bool + 'static) -> Self {
        self.effect(read, move |node, is_set| drop(node.toggle_attribute_with_force(name, is_set)))
    }

    /// Hidden unless `read` holds.
    pub fn when(self, read: impl Fn(&App) -> bool + 'static) -> Self {
        self.flag_of("hidden", move |app| !read(app))
    }

    pub fn pressed(self, read: impl Fn(&App) -> bool + 'static) -> Self {
        self.attr_of("aria-pressed", move |app| read(app).to_string())
    }

    /// The value of an input or a select.
    pub fn value_of(self, read: impl Fn(&App) -> String + 'static) -> Self {
        self.effect(read, |node, value| {
            // A field that Tab has just reached stays ready to be typed over.
            let is_ready =
                node.matches("input:focus") == Ok(true) && is_all_selected(as_input(node));
            as_input(node).set_value(&value);
            if is_ready {
                as_input(node).select();
            }
        })
    }

    /// Takes the focus once it is in the page.
    pub fn focused(self) -> Self {
        self.effect(|_| (), |node, ()| drop(node.focus()))
    }

    /// Keeps its height while a pointer is down on a pane, so that nothing moves under the pointer.
    pub fn steady(self) -> Self {
        self.effect(App::is_pointer_down, |node, is_down| {
            let height = if is_down { exact_height(node) } else { None };
            let _ = node.style().set_property("height", &height.unwrap_or_default());
        })
    }

    /// Gets its children once the host has answered.
    pub fn filled_later(
        self,
        build: impl AsyncFnOnce(Ui) -> Result<Vec<El>, Error> + 'static,
    ) -> Self {
        let children = MutableVec::new();
        let changes =
            children.signal_vec_cloned().filter_map(|child: Rc<Cell<Option<Dom>>>| child.take());
        self.ui.spawn(async move |ui| match build(ui.clone()).await {
            Ok(built) => {
                let held =
                    built.into_iter().map(|child| Rc::new(Cell::new(Some(child.into_dom()))));
                children.lock_mut().replace_cloned(held.collect());
            }
            Err(error) => ui.send(Event::error(error)),
        });
        self.with(|builder| builder.children_signal_vec(changes))
    }

    /// Builds its children afresh whenever `key` changes.
    pub fn rebuilt<K: Clone + PartialEq + 'static>(
        self,
        key: impl Fn(&App) -> K + 'static,
        build: impl Fn(&Ui, K) -> Vec<El> + 'static,
    ) -> Self {
        let ui = self.ui.clone();
        let lists = self
            .ui
            .watch(Box::new(key))
            .map(move |key| build(&ui, key).into_iter().map(El::into_dom).collect());
        self.with_lists(lists.boxed_local())
    }

    fn with_lists(self, lists: futures_signals::signal::LocalBoxSignal<'static, Vec<Dom>>) -> Self {
        self.with(|builder| builder.children_signal_vec(lists.to_signal_vec()))
    }
}

type Handler = Box<dyn Fn(&Ui, &web_sys::Event)>;
type Effect<T> = Box<dyn Fn(&HtmlElement, T)>;

/// Selects and text areas have the same `value` property, so they pass as inputs too.
pub fn as_input(node: &JsValue) -> &HtmlInputElement {
    node.unchecked_ref()
}

fn is_all_selected(input: &HtmlInputElement) -> bool {
    let length = input.value().encode_utf16().count() as u32;
    input.selection_start() == Ok(Some(0)) && input.selection_end() == Ok(Some(length))
}

/// The control that is handling an event.
pub fn control(event: &web_sys::Event) -> HtmlInputElement {
    event.current_target().unwrap_throw().unchecked_into()
}

/// As CSS. `offset_height` is rounded, and a bounding box is scaled along with a slide.
fn exact_height(node: &HtmlElement) -> Option<String> {
    let style = node.owner_document()?.default_view()?.get_computed_style(node).ok()??;
    style.get_property_value("height").ok()
}
