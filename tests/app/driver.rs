//! What a page does for the app.

use std::cell::Cell;
use std::rc::Rc;

use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use svm_lab::app::files::Content;
use svm_lab::app::{App, Change, Event, Key, Pane, Phase, Pointer};
use svm_lab::figure::measure::{Reading, Value};
use svm_lab::formats::{scene, table};
use svm_lab::scene::presets::{PRESETS, Source};
use svm_lab::scene::{Edit, Scene};

pub const PLOT_SIZE: DVec2 = dvec2(260.0, 220.0);

pub fn source(name: &str) -> Source {
    Source::of(PRESETS.iter().find(|preset| preset.name == name).unwrap())
}

/// It needs no `version`.
pub fn scene_of(mut json: Json) -> Scene {
    json["version"] = json!(1);
    scene::read(&json.to_string()).unwrap()
}

pub fn content(text: &str) -> Result<Content, svm_lab::svm::Error> {
    if Content::is_table(text.as_bytes()) {
        table::read(text).map(|table| Content::Table(Rc::new(table)))
    } else {
        Content::read(text.as_bytes())
    }
}

pub struct Lab {
    pub app: App,
    now: Cell<f64>,
}

impl Lab {
    pub fn new(json: Json) -> Self {
        let mut lab = Self { app: App::new(scene_of(json)), now: Cell::new(0.0) };
        lab.app.resize(Pane::Plot, PLOT_SIZE);
        lab.settle();
        lab
    }

    pub fn preset(name: &str) -> Self {
        Self::new(json!({ "preset": { "name": name }, "panels": [] }))
    }

    /// Each look at the clock takes `tick` milliseconds. Tells whether more remains to do.
    pub fn frame(&mut self, tick: f64, is_calm: bool) -> bool {
        let now = &self.now;
        now.set(now.get() + 16.0);
        self.app.work(&|| now.replace(now.get() + tick), is_calm)
    }

    pub fn settle(&mut self) {
        assert!((0..10_000).any(|_| !self.frame(0.0, true)), "it never settles");
    }

    pub fn send(&mut self, event: Event) {
        self.app.update(event);
        self.settle();
    }

    pub fn edit(&mut self, edit: Edit) {
        self.send(Event::edit(edit));
    }

    pub fn step(&mut self, change: Change) {
        self.send(Event::Step(change));
    }

    pub fn choose(&mut self, preset: &str) {
        self.edit(Edit::Preset(source(preset)));
    }

    pub fn undo(&mut self) {
        self.send(Event::Change(Change::Undo));
    }

    pub fn set_attribute(&mut self, name: &str, value: &str) {
        self.send(Event::Change(Change::Attribute(name.into(), Some(value.into()))));
    }

    /// A table's preview is accepted as it comes.
    pub fn open(&mut self, text: &str) {
        self.send(Event::Open("a file".into(), content(text).unwrap()));
        self.send(Event::Accept);
    }

    pub fn press(&mut self, key: Key) {
        self.send(Event::Key(Pane::Plot, key));
    }

    /// `id` 0 is the mouse, and the others are fingers.
    pub fn point(&mut self, id: i32, phase: Phase, at: DVec2) {
        self.send(Event::Pointer(Pane::Plot, Pointer { id, phase, at, is_coarse: id > 0 }));
    }

    pub fn pixel(&self, at: DVec2) -> DVec2 {
        self.app.viewport().to_screen(at)
    }

    pub fn scene(&self) -> &Scene {
        self.app.document().scene()
    }

    pub fn message(&self) -> &str {
        self.app.chrome().message().map_or("", |message| &message.text)
    }

    /// As a host page asks for it.
    pub fn number(&mut self, name: &str) -> Option<f64> {
        let reading: Reading = name.parse().unwrap();
        self.send(Event::Want(vec![reading.measure]));
        match self.app.measure(&reading)? {
            Value::Number(number) => Some(number),
            Value::Word(word) => panic!("{name} is {word}"),
        }
    }
}
