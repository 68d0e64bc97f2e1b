//! Seeded events of every kind, sensible or not.

use std::rc::Rc;

use glam::{DVec2, dvec2};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use strum::VariantArray;
use svm_lab::app::panels::{steps, table};
use svm_lab::app::sliders::Quantity;
use svm_lab::app::{
    App, Change, ChangeKind, Dialog, Drawer, Event, EventKind, Format, Key, Message, Move, Pane,
    Phase, Pointer, Setting, Sharing, Slot, Tool,
};
use svm_lab::figure::measure::Measure;
use svm_lab::formats::scene;
use svm_lab::formats::table::Choice;
use svm_lab::lessons::Lesson;
use svm_lab::scene::features::Monomials;
use svm_lab::scene::presets::{PRESETS, Source};
use svm_lab::scene::{
    Camera, Control, Edit, EditKind, Features, Holdout, Id, Layer, Lift, Look, LookKind, Named,
    Overlay, OwnLine, PanelName, Scene, Stage, Staging, Window,
};
use svm_lab::svm::kernel::KERNELS;
use svm_lab::svm::{ClassWeight, Label, Multiclass, Params, Task};

use crate::driver::{PLOT_SIZE, content, scene_of, source};

const TABLES: [&str; 4] = [
    "dose,kind\n-3,p\n-2,p\n0,q\n0.5,q\n2,p\n4,r\n",
    "a,b,c,kind\n1,2,9,p\n2,1,7,p\n5,6,2,q\n6,5,1,q\n3,9,4,r\n4,8,3,r\n",
    "x,y\n1,10\n2,19\n3,33\n4,38\n5,52\n6,61\n",
    "1 1:0.5 2:1\n-1 1:2 2:0.1\n1 1:0.2 2:2\n",
];
/// Some have no value on a part of the plot, or overflow there.
const FORMULAS: &str = "x y xx xx+yy radius sum x2^2-2*x1-1 sin(x1) exp(-(x1^2+x2^2)) abs(x1) \
    0*x1 tan(x1) log(x1) log(x1+3) sqrt(9-x1^2) 1/x1 x1^x2 exp(exp(x1)) 1e90*x1 1e-200*x2";
const ATTRIBUTES: [(&str, &str); 14] = [
    ("lift", "surface features kernel other"),
    ("features", "x1,x1^2 log(x1),x2 1/x1 x,y,xy,sin(x1) x1,,x2 x3 sin("),
    ("stage", "flat tilt rise gap plane cut drop other"),
    ("preset", "xor iris-pair sine empty interval empty-line nothing"),
    ("task", "svc svr one-class nu-svc other"),
    ("kernel", "linear poly gauss"),
    ("c", "0.1 inf -1"),
    ("panels", "table gram,loss none"),
    ("controls", "c data,files,panels,tools,class nothing"),
    (
        "show",
        "fan,width,offset,equations,sides,perpendiculars numbers,fade margin-planes,axes readouts what",
    ),
    ("main", "plot loss lift other"),
    ("probe", "1,2 far"),
    ("bare", "true false false"),
    ("locked", "true false false false"),
];

pub fn shown_panels(scene: &Scene) -> Vec<PanelName> {
    PanelName::VARIANTS.iter().copied().filter(|&name| scene.shows(name)).collect()
}

pub struct Dice {
    random: Pcg32,
    lessons: Vec<Rc<Lesson>>,
}

impl Dice {
    pub fn new(seed: u64, lessons: Vec<Rc<Lesson>>) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), lessons }
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.random).unwrap().clone()
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn flag(&mut self) -> bool {
        self.chance(0.5)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(0.75).then(|| make(self))
    }

    /// Now and then one that must be refused.
    fn number(&mut self) -> f64 {
        if self.chance(0.03) {
            return self.pick(&[f64::NAN, f64::INFINITY, -1.0, 0.0, 1e300]);
        }
        self.random.random_range(0.05..1.0)
    }

    fn place(&mut self) -> DVec2 {
        6.0 * dvec2(self.number(), self.number()) - 3.0
    }

    fn id(&mut self, app: &App) -> Id {
        app.scene().points.choose(&mut self.random).map_or(7, |point| point.id)
    }

    fn ids(&mut self, app: &App) -> Vec<Id> {
        (0..self.pick(&[1, 3, 30])).map(|_| self.id(app)).collect()
    }

    fn label(&mut self) -> Label {
        self.pick(&["A".into(), "B".into(), "red".into(), "<b>".into(), 2.0.into()])
    }

    fn source(&mut self) -> Source {
        let usual =
            if self.chance(0.15) { source("interval") } else { Source::of(self.pick(&PRESETS)) };
        if usual.is_drawn() { Source { size: 5 + self.below(25), ..usual } } else { usual }
    }

    fn params(&mut self, app: &App) -> Params {
        let mut params = app.scene().params.clone();
        match self.below(8) {
            0 => params.task = self.pick(&Task::ALL),
            1 => params.task = Task::Svc,
            2 => params.kernel = self.pick(&KERNELS),
            3 => params.c = self.pick(&[0.1, 10.0, f64::INFINITY, -1.0]),
            4 => params.shape.gamma = self.number(),
            5 => params.multiclass = self.pick(&Multiclass::ALL),
            6 => params.standardize = self.flag(),
            _ => params.class_weight = ClassWeight::Given([("A".into(), self.number())].into()),
        }
        params
    }

    fn formulas(&mut self) -> Vec<&'static str> {
        let all: Vec<&str> = FORMULAS.split(' ').collect();
        (0..self.pick(&[1, 2, 3, 3, 5])).map(|_| self.pick(&all)).collect()
    }

    fn features(&mut self, app: &App) -> Features {
        if self.chance(0.3) {
            let degree = self.pick(&[2, 3, 5]);
            let dimensions = if self.chance(0.9) { app.scene().dimensions() } else { 2 };
            return Monomials { degree, is_weighted: self.flag() }.features(dimensions);
        }
        let formulas = self.formulas();
        let features = app.scene().features.with_texts(&formulas).unwrap();
        if self.flag() {
            return features;
        }
        let axes = [(); 3].map(|()| self.maybe(|dice| dice.below(formulas.len())));
        features.with_axes(axes).unwrap()
    }

    fn staging(&mut self) -> Staging {
        if self.chance(0.3) {
            Staging::of_bumps(self.below(15))
        } else {
            Staging::at(self.pick(Stage::VARIANTS))
        }
    }

    /// One that could come from a file, perhaps with limits and a talk.
    pub fn scene(&mut self) -> Scene {
        let mut json = self.slide();
        if self.chance(0.4) {
            json["slides"] = (0..3).map(|_| self.slide()).collect();
        }
        scene_of(json)
    }

    fn slide(&mut self) -> serde_json::Value {
        let source = self.source();
        let mut json = json!({
            "version": 1,
            "preset": { "name": source.preset.name, "size": source.size },
            "panels": [self.pick(PanelName::VARIANTS).name()],
            "machine": self.below(4),
            "locked": self.chance(0.1),
        });
        if self.chance(0.4) {
            json["lift"] = json!("features");
            json["features"] = json!(self.formulas());
        }
        if self.chance(0.15) {
            json["stage"] = json!(self.pick(Stage::VARIANTS).name());
        }
        if self.chance(0.2) {
            json["controls"] = (0..9).map(|_| self.pick(Control::VARIANTS).name()).collect();
        }
        json
    }

    fn edit(&mut self, app: &App) -> Edit {
        match self.pick(EditKind::VARIANTS) {
            EditKind::Add => Edit::Add(vec![(self.place(), self.maybe(|dice| dice.below(4)))]),
            EditKind::Append => Edit::Append(vec![(self.place(), self.maybe(Self::label))]),
            EditKind::Label => Edit::Label(self.id(app), self.maybe(Self::label)),
            EditKind::Move => Edit::Move(self.id(app), self.place()),
            EditKind::Relabel => Edit::Relabel(self.ids(app), self.below(4)),
            EditKind::Remove => Edit::Remove(self.ids(app)),
            EditKind::AddClass => Edit::AddClass,
            EditKind::RenameClass => Edit::RenameClass(self.below(4), self.label()),
            EditKind::RemoveClass => Edit::RemoveClass(self.below(4)),
            EditKind::HoldOut => {
                Edit::HoldOut(self.maybe(|dice| Holdout { is_fresh: dice.chance(0.3), seed: 1 }))
            }
            EditKind::Params => Edit::Params(self.params(app)),
            EditKind::Features => Edit::Features(self.features(app)),
            EditKind::Line => Edit::Line(self.maybe(|dice| OwnLine {
                handles: [dice.place(), dice.place()],
                scale: dice.maybe(Self::number),
                is_revealed: dice.flag(),
            })),
            EditKind::Redraw => {
                let source = app.scene().source.unwrap_or_else(|| self.source());
                Edit::Redraw(Source { noise: self.number(), size: self.below(30), ..source })
            }
            EditKind::Clear => Edit::Clear,
            EditKind::Preset => Edit::Preset(self.source()),
            EditKind::Table => Edit::Table(Box::new(self.scene())),
        }
    }

    fn look(&mut self) -> Look {
        match self.pick(LookKind::VARIANTS) {
            LookKind::Window => Look::Window(Window { min: self.place() - 4.0, max: self.place() }),
            LookKind::FitWindow => Look::FitWindow,
            LookKind::Camera => Look::Camera(Camera { turn: self.number(), tilt: 0.2, zoom: 1.0 }),
            LookKind::Raise => Look::Raise(self.number()),
            LookKind::Lift => Look::Lift(self.pick(Lift::VARIANTS)),
            LookKind::Stage => Look::Stage(self.maybe(Self::staging)),
            LookKind::Snap => Look::Snap(self.maybe(Self::number)),
            LookKind::Threshold => Look::Threshold(self.number()),
            LookKind::Machine => Look::Machine(self.maybe(|dice| dice.below(5))),
            LookKind::Probe => Look::Probe(self.maybe(Self::place)),
            LookKind::Overlay => Look::Overlay(self.pick(Overlay::VARIANTS), self.flag()),
            LookKind::Layer => Look::Layer(self.pick(Layer::VARIANTS), self.chance(0.7)),
            LookKind::Main => Look::Main(self.maybe(|dice| dice.pick(PanelName::VARIANTS))),
            LookKind::Panel => Look::Panel(self.pick(PanelName::VARIANTS), self.chance(0.7)),
        }
    }

    fn change(&mut self, app: &App) -> Change {
        let common = [ChangeKind::Edit, ChangeKind::Look];
        let kinds = if self.chance(0.6) { &common[..] } else { ChangeKind::VARIANTS };
        match self.pick(kinds) {
            ChangeKind::Edit => Change::Edit(self.edit(app)),
            ChangeKind::Prune => app.solution().cloned().map_or(Change::Commit, Change::Prune),
            ChangeKind::Open => Change::Open(Box::new(self.scene())),
            ChangeKind::Follow => Change::Follow(Box::new(self.scene())),
            ChangeKind::Become => Change::Become(Box::new(self.scene())),
            ChangeKind::SaveSlide => Change::SaveSlide,
            ChangeKind::RemoveSlide => Change::RemoveSlide,
            ChangeKind::ShowSlide => Change::ShowSlide(self.below(4)),
            ChangeKind::Commit => Change::Commit,
            ChangeKind::Cancel => Change::Cancel,
            ChangeKind::Undo => Change::Undo,
            ChangeKind::Redo => Change::Redo,
            ChangeKind::Look => Change::Look(self.look()),
            ChangeKind::Pin => Change::Pin(app.solution().cloned()),
            ChangeKind::Select => Change::Select(self.maybe(|dice| dice.id(app))),
            ChangeKind::Class => Change::Class(self.below(6)),
            ChangeKind::Attribute => {
                let (name, values) = self.pick(&ATTRIBUTES);
                let values: Vec<&str> = values.split(' ').collect();
                Change::Attribute(name.into(), self.maybe(|dice| dice.pick(&values).into()))
            }
            ChangeKind::Restore => Change::Restore(Box::new(self.scene())),
        }
    }

    fn pane(&mut self, app: &App) -> Pane {
        match shown_panels(app.scene()).choose(&mut self.random) {
            Some(&name) if self.chance(0.4) => Pane::Chart(name, self.below(3)),
            _ => Pane::Plot,
        }
    }

    /// Often one that a point or a handle is at.
    fn pixel(&mut self, app: &App) -> DVec2 {
        let scene = app.scene();
        let handle = scene.own_line().map(|line| line.handles[0]);
        match handle.or(scene.point(self.id(app)).map(|point| point.at)) {
            Some(at) if self.flag() => app.viewport().to_screen(at),
            _ => PLOT_SIZE * dvec2(self.random.random(), self.random.random()),
        }
    }

    fn pointer(&mut self, app: &App) -> Pointer {
        use Phase::*;
        let phase = self.pick(&[Down, Down, Move, Move, Move, Up, Up, Hover, Cancel, Leave]);
        let id = self.pick(&[0, 0, 0, 0, 1, 2]);
        Pointer { id, phase, at: self.pixel(app), is_coarse: id > 0 }
    }

    fn key(&mut self) -> Key {
        const KEYS: &str =
            "ArrowLeft ArrowUp ArrowRight Enter Enter Escape Delete n p s h f + - 1 3 5 0";
        Key::named(self.pick(&KEYS.split(' ').collect::<Vec<_>>()), self.flag()).unwrap()
    }

    fn file(&mut self) -> String {
        match self.below(4) {
            0 => scene::whole(&self.scene()),
            1 => svm_lab::formats::link::fragment(&scene::compact(&self.scene())),
            _ => self.pick(&TABLES).into(),
        }
    }

    fn study(&mut self) -> Move {
        let lesson = self.pick(&self.lessons.clone());
        let step = self.below(7);
        let moves = [
            Move::Begin(lesson, step),
            Move::Go(step),
            Move::Guess(step % 2),
            Move::Hint,
            Move::ShowMe,
            Move::Finish,
            Move::Leave,
        ];
        self.pick(&moves)
    }

    fn command(&mut self) -> Event {
        let commands = [
            Event::command(table::Command::Sort(self.pick(table::Column::VARIANTS))),
            Event::command(table::Command::Scroll(self.below(40))),
            Event::command(table::Command::Hold(self.flag())),
            Event::command(steps::Command::Play),
            Event::command(steps::Command::Pause),
            Event::command(steps::Command::Go(self.below(40))),
        ];
        self.pick(&commands)
    }

    fn setting(&mut self, app: &App) -> Setting {
        let choice = Choice { x: self.below(3), y: 1, class: self.maybe(|dice| dice.below(4)) };
        let import = app.chrome().import().or(app.source_table());
        let settings = [
            Setting::Dialog(
                import.map(|import| Dialog::Import(Rc::new(import.with_choice(choice)))),
            ),
            Setting::Dialog(Some(Dialog::Share(Sharing::of(app.scene())))),
            Setting::Dialog(Some(Dialog::Export(Format::Csv))),
            Setting::Message(Some(Message::news("News."))),
            Setting::Drawer(self.maybe(|dice| dice.pick(&[Drawer::More, Drawer::Layers]))),
            Setting::Front(
                self.maybe(|dice| dice.pick(&[Slot::Plot, Slot::Panel(PanelName::Lift)])),
            ),
            Setting::FirstVisit(self.flag()),
            Setting::Dark(self.flag()),
            Setting::Lecturing(self.flag()),
        ];
        self.pick(&settings)
    }

    /// The match has no catch-all, so a new kind of event does not compile until it is made here.
    pub fn event(&mut self, app: &App) -> Event {
        let common = [EventKind::Step, EventKind::Change, EventKind::Pointer, EventKind::Key];
        let kinds = if self.chance(0.6) { &common[..] } else { EventKind::VARIANTS };
        match self.pick(kinds) {
            EventKind::Step => Event::Step(self.change(app)),
            EventKind::Change => Event::Change(self.change(app)),
            EventKind::Glide => Event::Glide(self.change(app)),
            EventKind::Reset => Event::Reset(Box::new(self.scene())),
            EventKind::Open => Event::Open("a file".into(), content(&self.file()).unwrap()),
            EventKind::Accept => Event::Accept,
            EventKind::Pointer => Event::Pointer(self.pane(app), self.pointer(app)),
            EventKind::Key => Event::Key(self.pane(app), self.key()),
            EventKind::Zoom => Event::Zoom(
                self.pane(app),
                self.maybe(|dice| dice.pixel(app)),
                self.pick(&[0.8, 1.3]),
            ),
            EventKind::Pan => Event::Pan(self.pane(app), dvec2(40.0, -20.0)),
            EventKind::Carry => Event::Carry(self.flag()),
            EventKind::Home => Event::Home(self.pane(app)),
            EventKind::Blur => Event::Blur,
            EventKind::PointAt => Event::PointAt(self.maybe(|dice| dice.id(app))),
            EventKind::Tool => Event::Tool(self.pick(Tool::VARIANTS)),
            EventKind::OwnLine => Event::OwnLine(self.flag()),
            EventKind::Pin => Event::Pin(self.flag()),
            EventKind::Prune => Event::Prune,
            EventKind::Sweep => Event::Sweep(self.pick(&[Quantity::C, Quantity::Gamma])),
            EventKind::Turn => Event::Turn { is_forward: self.flag() },
            EventKind::Study => Event::Study(self.study()),
            EventKind::Command => self.command(),
            EventKind::Want => Event::Want(vec![self.pick(Measure::VARIANTS)]),
            EventKind::Chrome => Event::Chrome(self.setting(app)),
        }
    }
}
