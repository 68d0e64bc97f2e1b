//! Scenes, links and attributes: the frozen fixtures, and a seeded fuzz.
//! `SVM_LAB_EFFORT=100 cargo test --test formats` tries 100 times as many cases.

use std::cell::Cell;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Map, Value, json};
use strum::VariantArray;
use svm_lab::app::{App, Format, Pane};
use svm_lab::formats::scene::{Scene as Document, read as open};
use svm_lab::formats::{attributes, link};
use svm_lab::scene::presets::PRESETS;
use svm_lab::scene::{Control, Layer, Lift, Named, Overlay, PanelName, Scene, Stage};
use svm_lab::svm::Task;
use svm_lab::svm::kernel::KERNELS;

const LIFT: Pane = Pane::Chart(PanelName::Lift, 0);

fn written(document: &Document) -> String {
    serde_json::to_string(document).unwrap()
}

fn fixtures() -> Vec<(String, Value)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1");
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_name()?.to_str()?.strip_suffix(".json")?.to_string();
        Some((name, serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()))
    };
    let mut fixtures: Vec<(String, Value)> =
        fs::read_dir(folder).unwrap().filter_map(read).collect();
    fixtures.sort_by(|a, b| a.0.cmp(&b.0));
    fixtures
}

/// Objects may have gained fields since `wanted` was written.
fn assert_holds(found: &Value, wanted: &Value, path: &str) {
    match wanted {
        Value::Object(fields) => {
            assert!(found.is_object(), "{path} is {found}");
            for (name, field) in fields {
                assert_holds(&found[name], field, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "length of {path}");
            for (index, item) in items.iter().enumerate() {
                assert_holds(&found[index], item, &format!("{path}[{index}]"));
            }
        }
        Value::Number(number) => assert_eq!(found.as_f64(), number.as_f64(), "{path}"),
        _ => assert_eq!(found, wanted, "{path}"),
    }
}

#[test]
fn frozen_scenes_and_links_open_whole() {
    for (name, fixture) in fixtures() {
        let linked = link::json(fixture["link"].as_str().unwrap()).unwrap();
        for json in [fixture["scene"].to_string(), linked] {
            let scene = open(&json).unwrap_or_else(|error| panic!("{name}: {error}"));
            let found = serde_json::to_value(Document::of(&scene)).unwrap();
            assert_holds(&found, &fixture["opened"], &name);
        }
    }
}

#[test]
fn every_preset_is_frozen() {
    let fixtures = fixtures();
    for preset in PRESETS {
        let file = format!("preset-{}", preset.name);
        assert!(fixtures.iter().any(|(name, _)| *name == file), "add the fixture {file}.json");
    }
}

/// Runs `case` on seeds in turn. It tells whether its input was accepted, and both answers must
/// be common, or the fuzz has stopped reaching one side of the validator.
fn fuzz(count: u64, case: impl Fn(&mut Pcg32) -> bool) {
    let count = count * std::env::var("SVM_LAB_EFFORT").map_or(1, |text| text.parse().unwrap());
    let (mut accepted, mut failed) = (0, Vec::new());
    for seed in 0..count {
        match catch_unwind(AssertUnwindSafe(|| case(&mut Pcg32::seed_from_u64(seed)))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds of {count} failed: {failed:?}");
    assert!((count / 20..count * 19 / 20).contains(&accepted), "{accepted} of {count} accepted");
}

fn pick<T: Clone>(random: &mut Pcg32, options: &[T]) -> T {
    options[random.random_range(0..options.len())].clone()
}

fn number(random: &mut Pcg32) -> f64 {
    const EDGES: [f64; 14] =
        [0.0, -0.0, -1.0, 1.0, 10.0, 5e-324, 1e-300, 1e-15, 1e-9, 1e9, 1e15, -1e15, 4e15, 1.7e308];
    if random.random_bool(0.2) { pick(random, &EDGES) } else { random.random_range(0.0..1.0) }
}

fn label(random: &mut Pcg32) -> Value {
    let labels = json!(["A", "B", "", "1", 1, 0, -0.0, 1e300, "<&\"\u{0}\n", "é😀", null]);
    pick(random, labels.as_array().unwrap())
}

fn some_names<T: Named>(random: &mut Pcg32, all: &[T]) -> Value {
    (0..random.random_range(0..4)).map(|_| pick(random, all).name()).collect()
}

/// `object` with about half of its fields.
fn thinned(random: &mut Pcg32, object: Value) -> Value {
    let Value::Object(fields) = object else { return object };
    fields.into_iter().filter(|_| random.random_bool(0.5)).collect::<Map<_, _>>().into()
}

fn document(random: &mut Pcg32) -> Value {
    let params = json!({
        "task": pick(random, &Task::ALL).name(),
        "kernel": pick(random, &KERNELS).name,
        "C": if random.random_bool(0.2) { json!("inf") } else { json!(10.0 * number(random)) },
        pick(random, &["gamma", "sigma"]): number(random),
        "degree": random.random_range(1..=10),
        "coef0": number(random),
        "order": random.random_range(0..=10),
        "epsilon": number(random),
        "nu": number(random),
        "classWeight":
            if random.random() { json!("balanced") } else { json!({ "A": number(random) }) },
        "multiclass": pick(random, &["ovo", "ovr"]),
        "standardize": random.random::<bool>(),
    });
    let labels: Vec<Value> = (0..random.random_range(1..5)).map(|_| label(random)).collect();
    let scale = pick(random, &[1.0, 1.0, 1.0, 1e-300, 1e-12, 1e-3]);
    let points: Vec<Value> = (0..random.random_range(0..10))
        .map(|_| json!([scale * number(random), number(random), pick(random, &labels)]))
        .collect();
    let range = |random: &mut Pcg32| [-number(random), number(random)];
    let fields = json!({
        "params": thinned(random, params),
        "preset": {
            "name": pick(random, &PRESETS).name,
            "size": random.random_range(0..20),
            "noise": number(random),
            "seed": random.random::<u32>(),
        },
        "points": points,
        "classes": [label(random)],
        "axes": {
            "x": label(random).to_string(),
            "y": "",
            "sameScale": random.random::<bool>(),
            "oneFeature": random.random_bool(0.2),
        },
        "window": { "x": range(random), "y": range(random) },
        "camera": { "turn": number(random), "tilt": number(random), "zoom": number(random) },
        "raise": number(random),
        "lift": pick(random, Lift::VARIANTS).name(),
        "stage": pick(random, Stage::VARIANTS).name(),
        "features": [pick(random, &["x", "sum", "log(x1)"]), pick(random, &["xx", "1/x1", "x1^x2"])],
        "featureAxes": [pick(random, &[Some(0), Some(1), None]), null, pick(random, &[Some(1), None])],
        "featureWeights": [number(random).min(1e6), -0.0, 1, -1e-7, 0],
        "machine": pick(random, &[0, 1, 2, 50, u32::MAX]),
        "overlays": some_names(random, Overlay::VARIANTS),
        "panels": some_names(random, PanelName::VARIANTS),
        "controls": some_names(random, Control::VARIANTS),
        "locked": random.random::<bool>(),
        "show": some_names(random, Layer::VARIANTS),
        "main": pick(random, PanelName::VARIANTS).name(),
        "bare": random.random::<bool>(),
    });
    let mut document = thinned(random, fields);
    document["version"] = json!(1);
    document
}

/// Puts a value of any type somewhere in `value`.
fn spoil(random: &mut Pcg32, value: &mut Value) {
    let mut parts: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && random.random_bool(0.8) {
        let index = random.random_range(0..parts.len());
        return spoil(random, parts[index]);
    }
    let junk = json!([null, true, -1, 2, 0.5, 1e308, "", "inf", [], [[]], {}, { "x": 1 }]);
    *value = pick(random, junk.as_array().unwrap());
}

/// The scene survives being written in either form, and fits, draws and exports.
fn assert_usable(scene: &Scene) {
    let whole = written(&Document::of(scene));
    // A failing test shows this, and a passing one does not.
    println!("{whole}");
    let linked = link::json(&link::fragment(&written(&Document::compact(scene)))).unwrap();
    for json in [&whole, &linked] {
        let again = open(json).unwrap_or_else(|error| panic!("{json}: {error}"));
        assert_eq!(written(&Document::of(&again)), whole, "from {json}");
    }

    let mut app = App::new(scene.clone());
    for pane in [Pane::Plot, LIFT] {
        app.resize(pane, glam::DVec2::new(200.0, 160.0));
    }
    let now = Cell::new(0.0);
    let clock = || now.replace(now.get() + 0.01);
    assert!((0..2000).any(|_| !app.work(&clock, true)), "it never settles: {whole}");
    assert!(app.solution().is_some());
    let viewport = app.viewport();
    if scene.points.iter().any(|point| viewport.area.contains(viewport.to_screen(point.at))) {
        assert!(!app.figure(Pane::Plot).shapes.is_empty());
    }
    if !scene.params.task.regresses() {
        assert_eq!(app.figure(LIFT).size, app.size(LIFT));
    }
    for &format in Format::VARIANTS {
        if let (Format::Svg, Some(Ok(svg))) = (format, app.text(format)) {
            assert_eq!(svg.split('<').find(|tag| tag.contains("NaN")), None);
        }
    }
}

#[test]
fn any_scene_is_refused_or_usable() {
    fuzz(300, |random| {
        let mut document = document(random);
        if random.random_bool(0.3) {
            spoil(random, &mut document);
        }
        open(&document.to_string()).inspect(assert_usable).is_ok()
    });
}

#[test]
fn any_attribute_is_applied_or_changes_nothing() {
    const NAMES: &str = "preset task kernel c gamma sigma degree coef0 order epsilon nu \
        multiclass standardize panels controls locked show main bare probe lift features stage";
    const WORDS: &str = "1|2|0|0.5|0,5|1,000|−1|1e-300|1e308|1e999|inf|∞|NaN|| |,|false|é|lift|\
        c gamma|OVR|svr|nu-svc|one-class|poly|Linear|spline|xor|sine|empty|street fan|plot|1 2|\
        interval|features|kernel|gap|x1,1/x1|log(x2)";
    let (names, words): (Vec<_>, Vec<_>) = (NAMES.split(' ').collect(), WORDS.split('|').collect());
    fuzz(100, |random| {
        let mut scene = open(&document(random).to_string()).unwrap_or_default();
        let mut is_applied = false;
        for _ in 0..12 {
            let name = pick(random, &names);
            let value: String =
                (0..pick(random, &[1, 1, 1, 2])).map(|_| pick(random, &words)).collect();
            let value = random.random_bool(0.9).then_some(value);
            let before = scene.clone();
            is_applied = attributes::apply(&mut scene, name, value.as_deref()).is_ok();
            assert!(is_applied || scene == before, "{name}={value:?} failed halfway");
        }
        assert_usable(&scene);
        is_applied
    });
}

#[test]
fn a_damaged_link_never_gives_another_scene() {
    fuzz(3000, |random| {
        let json = document(random).to_string();
        let mut signs: Vec<char> = link::fragment(&json).chars().collect();
        let at = random.random_range(0..signs.len());
        let sign = pick(random, &['A', 'z', '0', '-', '_', '.', '=', '#', '%', ' ', 'é']);
        match random.random_range(0..5) {
            0 => signs.truncate(at),
            1 => signs[at] = sign,
            2 => signs.insert(at, sign),
            3 => drop(signs.remove(at)),
            _ => {}
        }
        link::json(&String::from_iter(signs)).inspect(|read| assert_eq!(*read, json)).is_ok()
    });
}

#[test]
fn a_least_squares_line_whose_slope_overflows_is_not_drawn() {
    let scene = json!({
        "version": 1,
        "params": { "task": "svr" },
        "points": [[9e-301, 0.4], [5e-301, 0.9]],
        "overlays": ["least-squares"],
    });
    assert_usable(&open(&scene.to_string()).unwrap());
}

#[test]
fn slack_lines_are_not_drawn_when_w_underflows() {
    let scene = json!({
        "version": 1,
        "params": { "kernel": "linear", "C": 1e-300, "standardize": true },
        "points": [[0.9, 0.7, "a"], [1e9, 0.7, "b"], [0.1, 0.9, "a"], [0.6, 10, "b"]],
    });
    assert_usable(&open(&scene.to_string()).unwrap());
}

#[test]
fn json_that_is_nested_too_deep_is_refused_with_the_limit() {
    let nest = "[".repeat(200_000) + &"]".repeat(200_000);
    for json in [
        format!(r#"{{"version":1,"other":{nest}}}"#),
        format!(r#"{{"version":1,"params":{{"C":{nest}}}}}"#),
    ] {
        assert!(open(&json).unwrap_err().0.contains("nested more than 127 deep"));
    }
}

#[test]
fn an_automatic_scale_follows_the_spread_the_units_and_the_task() {
    let has_one_scale = |height: f64, y: &str, task: &str| {
        let scene = json!({
            "version": 1,
            "params": { "task": task },
            "points": [[0, 0, "a"], [1, height, "b"]],
            "axes": { "x": "x (cm)", "y": y, "sameScale": "auto" },
        });
        open(&scene.to_string()).unwrap().axes.same_scale
    };
    assert!(has_one_scale(1.0, "y (cm)", "svc"));
    assert!(!has_one_scale(100.0, "y (cm)", "svc"));
    assert!(!has_one_scale(1.0, "y (g)", "svc"));
    assert!(!has_one_scale(1.0, "y (cm)", "svr"));
}
