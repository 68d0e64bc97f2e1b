//! Seeded use of the whole app. `SVM_LAB_EFFORT=20` tries 20 times as many seeds, and
//! `SVM_LAB_SEED=7` only one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use serde_json::json;
use strum::VariantArray;
use svm_lab::app::panels::lift::Lifting;
use svm_lab::app::panels::table::{Column, Listing};
use svm_lab::app::{App, Change, Event, EventKind, Format, Pane};
use svm_lab::figure::Solution;
use svm_lab::figure::lift::Solid;
use svm_lab::figure::measure::Measure;
use svm_lab::formats::scene;
use svm_lab::lessons::Lesson;
use svm_lab::scene::{Layer, Named, Overlay, PanelName, Scene};

use crate::driver::{Lab, PLOT_SIZE};
use crate::random_events::{Dice, shown_panels};

const SEEDS: u64 = 60;
const EVENTS: usize = 250;

/// All that Undo must give back.
#[derive(Debug, PartialEq)]
struct State {
    scene: Scene,
    slide: Option<usize>,
    pinned: Option<Rc<Solution>>,
    piece: u32,
}

fn state(app: &App) -> State {
    let document = app.document();
    State {
        scene: document.scene().clone(),
        slide: document.slide(),
        pinned: document.pinned().cloned(),
        piece: document.piece(),
    }
}

fn assert_nothing_dangles(app: &App) {
    let document = app.document();
    let scene = document.scene();
    assert!(document.selected().is_none_or(|id| scene.point(id).is_some()));
    assert!(document.class() < scene.classes.len());
    assert!(document.slide().is_none_or(|slide| slide < scene.slides.len()));
    assert_eq!(scene.data_view.machine.is_some(), scene.machine_index().is_some());
    assert!(!scene.axes.is_line || scene.points.iter().all(|point| point.at.y == 0.0));
    scene.check_task().unwrap();
    assert!(scene.points.is_sorted_by(|one, next| one.id < next.id));
    assert!(
        scene
            .points
            .iter()
            .filter_map(|point| point.class)
            .all(|class| class < scene.classes.len())
    );
}

fn assert_survives_saving(scene: &Scene) {
    let whole = scene::whole(scene);
    for text in [&whole, &scene::compact(scene), &scene::readable(scene)] {
        let again = scene::read(text).unwrap_or_else(|error| panic!("{error}: {text}"));
        assert_eq!(scene::whole(&again), whole);
    }
}

fn is_drawable(solid: &Solid) -> bool {
    let nodes = solid.sheet.iter().flat_map(|sheet| &sheet.nodes).map(|node| node.0);
    let corners = solid.planes.iter().flat_map(|plane| plane.corners.iter().copied());
    solid.projection.matrix().is_finite() && nodes.chain(corners).all(|at| at.is_finite())
}

/// Asks for all that the page does after a frame.
fn look_at(app: &App) {
    let charts = shown_panels(app.scene())
        .into_iter()
        .flat_map(|name| (0..3).map(move |chart| Pane::Chart(name, chart)));
    for pane in charts.chain([Pane::Plot, Pane::Preview]) {
        let figure = app.figure(pane);
        assert_eq!(figure.size, app.size(pane));
        assert!(figure.solid.is_none_or(|solid| is_drawable(&solid)));
        assert!(!app.cursor_style(pane).is_empty());
    }
    let mut words = app.inspected();
    words.extend(app.announcement());
    words.extend(app.readouts(0.1).into_iter().map(|readout| readout.value));
    words.extend(app.legend().into_iter().map(|entry| entry.meaning));
    if let Some(lifting) = app.panel::<Lifting>() {
        words.push(lifting.caption(&app.sight()));
        words.extend(lifting.comparison(&app.sight()));
    }
    if let Some(listing) = app.panel::<Listing>()
        && let Some(point) = listing.point(app.scene(), 0)
    {
        words.extend(
            Column::VARIANTS.iter().map(|&column| listing.cell(&app.subject(), point, column)),
        );
    }
    for measure in Measure::VARIANTS {
        let mut readings =
            ["", ":selected"].into_iter().map(|of| (measure.name().to_string() + of).parse());
        let reading = readings.find_map(Result::ok).unwrap();
        words.push(format!("{:?}", app.measure(&reading)));
    }
    assert!(words.iter().all(|words| !words.contains("NaN")), "{words:?}");
}

/// What the seeds have reached, between them.
#[derive(Default)]
struct Reach {
    events: Vec<EventKind>,
    panels: Vec<PanelName>,
    refusals: usize,
    undos: usize,
    in_lessons: usize,
    on_slides: usize,
    with_features: usize,
    on_lines: usize,
    staged: usize,
}

fn send_and_check(lab: &mut Lab, event: Event, reach: &mut Reach) {
    let app = &mut lab.app;
    let before = state(app);
    let focus = |app: &App| (app.document().selected(), app.document().class());
    let focus_before = focus(app);
    let revision = app.document().revision();
    let was_at_rest = !app.document().is_in_gesture() && app.course().is_none();
    let is_undo = matches!(
        event,
        Event::Step(Change::Undo | Change::Redo)
            | Event::Glide(Change::Undo | Change::Redo)
            | Event::Change(Change::Undo | Change::Redo)
    );
    reach.events.push(EventKind::from(&event));

    if app.try_update(event).is_err() {
        reach.refusals += 1;
        assert_eq!(state(app), before, "a refused change altered the state");
        assert_eq!(focus(app), focus_before);
    } else if was_at_rest && !is_undo && app.document().revision() == revision + 1 {
        reach.undos += 1;
        let mut document = app.document().clone();
        for (change, wanted) in [(Change::Undo, &before), (Change::Redo, &state(app))] {
            document.change(change).unwrap();
            assert_eq!(document.scene(), &wanted.scene);
            assert_eq!((document.slide(), document.piece()), (wanted.slide, wanted.piece));
            assert_eq!(document.pinned(), wanted.pinned.as_ref());
        }
    }
    assert_nothing_dangles(app);
}

fn size_charts(lab: &mut Lab) {
    for (&name, chart) in
        PanelName::VARIANTS.iter().flat_map(|name| [(name, 0), (name, 1), (name, 2)])
    {
        lab.app.resize(Pane::Chart(name, chart), PLOT_SIZE);
    }
}

fn play(mut dice: Dice, reach: &mut Reach) {
    let mut lab = Lab::new(json!({ "preset": { "name": "clusters", "size": 25 } }));
    size_charts(&mut lab);
    for _ in 0..EVENTS {
        let event = dice.event(&lab.app);
        // A failing test shows this, and a passing one does not.
        println!("{:.150}", format!("{event:?}"));
        send_and_check(&mut lab, event, reach);
        if dice.chance(0.6) {
            // A slow clock leaves jobs half done, for the next event to meet.
            lab.frame(dice.pick(&[0.2, 2.0, 20.0]), dice.chance(0.5));
            look_at(&lab.app);
        }
        if dice.chance(0.2) {
            assert_survives_saving(lab.scene());
        }
        if dice.chance(0.03) && lab.app.is_still() {
            let _ = lab.app.text(dice.pick(Format::VARIANTS));
        }
        reach.panels.extend(lab.scene().panels());
        reach.in_lessons += usize::from(lab.app.course().is_some());
        reach.on_slides += usize::from(lab.app.document().slide().is_some());
        reach.with_features += usize::from(lab.scene().has_own_features());
        reach.on_lines += usize::from(lab.scene().axes.is_line);
        reach.staged += usize::from(lab.scene().staging().is_some());
    }
}

/// The fuzzer seldom lets a panel finish its work, so here each does.
#[test]
fn every_panel_settles_with_own_features_and_on_a_line() {
    let presets = ["interval", "empty-line", "xor", "iris"];
    let models = [
        json!({ "lift": "kernel" }),
        json!({ "params": { "kernel": "linear", "C": "inf" } }),
        json!({ "params": { "task": "one-class" }, "lift": "features" }),
        json!({ "lift": "features", "features": ["x1", "x1^2", "x1*x2"], "params": { "C": "inf" } }),
        json!({ "lift": "features", "features": ["log(x1)"] }),
        json!({ "lift": "features", "features": ["1/x1", "sqrt(7 - abs(x1))"] }),
        json!({ "lift": "features", "features": ["0*x1"], "params": { "standardize": true } }),
    ];
    for (preset, model) in presets.iter().flat_map(|name| models.iter().map(move |m| (name, m))) {
        let mut json = model.clone();
        json["preset"] = json!({ "name": preset });
        json["panels"] = PanelName::VARIANTS.iter().map(|name| name.name()).collect();
        json["overlays"] = Overlay::VARIANTS.iter().map(|overlay| overlay.name()).collect();
        json["show"] = Layer::VARIANTS.iter().map(|layer| layer.name()).collect();
        json["holdout"] = json!({ "seed": 1 });
        json["probe"] = json!([-0.5, 0.5]);
        println!("{json}");
        let mut lab = Lab::new(json);
        size_charts(&mut lab);
        lab.step(Change::Select(lab.scene().points.first().map(|point| point.id)));
        look_at(&lab.app);
        for &format in Format::VARIANTS {
            if let Some(Ok(text)) = lab.app.text(format) {
                assert!(!text.contains("NaN"), "{format:?}");
            }
        }
    }
}

#[test]
fn any_events_leave_the_state_true() {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let only = setting("SVM_LAB_SEED");
    let seeds =
        only.map_or(0..SEEDS * setting("SVM_LAB_EFFORT").unwrap_or(1), |seed| seed..seed + 1);
    let lessons: Vec<_> = svm_lab_extras::course()
        .iter()
        .map(|(_, json)| Rc::new(Lesson::read(json).unwrap()))
        .collect();

    let mut reach = Reach::default();
    for seed in seeds {
        let outcome =
            catch_unwind(AssertUnwindSafe(|| play(Dice::new(seed, lessons.clone()), &mut reach)));
        assert!(outcome.is_ok(), "seed {seed} failed");
    }
    if only.is_none() {
        assert!(EventKind::VARIANTS.iter().all(|kind| reach.events.contains(kind)));
        assert!(PanelName::VARIANTS.iter().all(|name| reach.panels.contains(name)));
        let counts = [
            reach.refusals,
            reach.undos,
            reach.in_lessons,
            reach.on_slides,
            reach.with_features,
            reach.on_lines,
            reach.staged,
        ];
        assert!(counts.iter().all(|&count| count >= 100), "{counts:?}");
    }
}
