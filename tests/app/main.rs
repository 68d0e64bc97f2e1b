//! The app, driven by its events.

mod driver;
mod fuzz;
mod history;
mod lifetimes;
mod measures;
mod pointers;
mod random_events;
