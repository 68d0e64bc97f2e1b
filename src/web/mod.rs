//! The only code that knows a browser.

mod dom;
mod exports;
mod extras;
mod files;
mod lab;
mod lessons;
mod library;
mod paint;
mod pane;
mod scenes;
mod table;
mod ui;
mod values;
mod view;
