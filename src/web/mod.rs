//! The only code that knows a browser.

mod dom;
mod exports;
mod files;
mod frames;
mod host;
mod input;
mod lab;
mod library;
mod paint;
mod pane;
mod ui;
mod values;
mod view;

/// Smaller and faster than the standard allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
