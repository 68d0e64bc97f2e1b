//! The only code that knows a browser.

mod dom;
mod lab;
mod library;
mod paint;
mod pane;
mod ui;
mod values;
mod view;
