//! The app, driven by its events.

mod classes;
mod driver;
mod features;
mod fuzz;
mod geometry;
mod history;
mod layers;
mod lifetimes;
mod lift;
mod measures;
mod pointers;
mod random_events;
mod support;
