//! The only code that knows a browser.

mod library;
mod values;
