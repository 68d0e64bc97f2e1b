//! Runs the exported scripts, and compares the models that they fit with the lab's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::{env, fs};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::Deserialize;
use svm_lab::formats::code::{self, Recipe};
use svm_lab::scene::Feature;
use svm_lab::svm::kernel::{KERNELS, KernelKind, LINEAR, RBF, Shape};
use svm_lab::svm::{ClassWeight, Label, Model, Multiclass, Params, Svm, Task, extent};

/// Relative to the largest |f| at the probes. The libraries keep kernel values in f32.
const TOLERANCE: f64 = 1e-3;

const AWKWARD_TEXT: [&str; 8] = [
    "",
    "\"); stop() #",
    "'''\"\"\"",
    "NA",
    "back\\",
    "line\nbreak\r\t\u{1b}",
    "{x} %s `y` \\u0041",
    "é漢\u{2028}\u{202e}🙂",
];

#[derive(Clone)]
struct Case {
    params: Params,
    /// The features' names, then the target's.
    names: Vec<&'static str>,
    rows: Vec<(Vec<f64>, Option<Label>)>,
}

impl Case {
    /// Clusters on a circle, one for each label and each larger than the last; in regression, a
    /// noisy wave. With a `spread` under 0.5 the clusters lie apart.
    fn new(params: Params, labels: &[Label], spread: f64, random: &mut Pcg64) -> Self {
        let mut noise = || random.random_range(-spread..spread);
        let mut rows = Vec::new();
        if params.task.regresses() {
            for step in 0..31 {
                let x = f64::from(step) / 8.0 - 2.0 + 0.1 * noise();
                rows.push((vec![x], Some(((2.0 * x).sin() + 0.3 * noise()).into())));
            }
            return Self { params, names: vec!["x", "y"], rows };
        }
        // The classes first appear in reverse order, which e1071 would adopt.
        for step in 0..30 {
            for (class, label) in labels.iter().enumerate().rev() {
                let angle = 0.4 + std::f64::consts::TAU * class as f64 / labels.len() as f64;
                if step < 11 + 2 * class {
                    let x = vec![angle.cos() + noise(), angle.sin() + noise()];
                    rows.push((x, Some(label.clone())));
                }
            }
        }
        Self { params, names: vec!["x1", "x2", "class"], rows }
    }

    fn moved(mut self, shift: f64, stretch: f64) -> Self {
        for (x, _) in &mut self.rows {
            x[0] = shift + stretch * x[0];
        }
        self
    }

    fn model(&self) -> Rc<Model> {
        let mut svm = Svm::new(self.params.clone()).unwrap();
        svm.set_data(self.rows.iter().cloned()).unwrap();
        svm.model().unwrap_or_else(|error| panic!("{}: {error}", self.title()))
    }

    fn script(&self, export: Export) -> String {
        let (target, features) = self.names.split_last().unwrap();
        export(&Recipe { params: &self.params, features, target, rows: &self.rows }, &self.model())
    }

    /// Points between the training points, also where the classes meet.
    fn probes(&self) -> Vec<Vec<f64>> {
        let between = |row: usize| {
            let (a, b) = (&self.rows[row].0, &self.rows[(7 * row + 3) % self.rows.len()].0);
            a.iter().zip(b).map(|(a, b)| 0.6 * a + 0.4 * b).collect()
        };
        (0..self.rows.len()).map(between).collect()
    }

    fn title(&self) -> String {
        format!("{} with {}", self.params.task.name(), self.params.kernel.name)
    }
}

fn texts(names: &[&str]) -> Vec<Label> {
    names.iter().map(|&name| name.into()).collect()
}

fn given(labels: &[Label]) -> ClassWeight {
    let weights = [(labels[0].to_string(), 2.5), (labels[1].to_string(), 0.4)];
    ClassWeight::Given(weights.into_iter().chain([("no such class".into(), 9.0)]).collect())
}

fn params(task: Task, kernel: &'static KernelKind, random: &mut Pcg64) -> Params {
    let mut shape = Shape {
        gamma: random.random_range(0.4..1.5),
        degree: random.random_range(2..=3),
        coef0: random.random_range(0.5..1.5),
        order: random.random_range(0..=3),
    };
    if kernel.name == "sigmoid" {
        // Here tanh is convex enough that every solver finds the same stationary point.
        shape = Shape { gamma: 0.1 * shape.gamma, coef0: -0.5 - shape.coef0, ..shape };
    }
    let nu = random.random_range(0.35..0.5);
    let c = random.random_range(0.5..5.0);
    let epsilon = random.random_range(0.05..0.2);
    Params { task, kernel, shape, c, nu, epsilon, ..Params::default() }
}

/// Every task with every kernel, under each option that the task reads.
fn spread(random: &mut Pcg64) -> Vec<Case> {
    let label_sets = [
        texts(&["blue", "red", "Green"]),
        [-1.0, 1.0, 10.0].map(Label::from).into(),
        [0.5, 2.0, -1e-7].map(Label::from).into(),
        vec![3.0.into(), "a".into(), 20.0.into()],
        texts(&["10", "9", " 1"]),
    ];
    let layouts =
        [(2, Multiclass::OneVsRest), (3, Multiclass::OneVsOne), (3, Multiclass::OneVsRest)];
    let mut cases = Vec::new();
    for (kernel, task) in KERNELS.iter().flat_map(|&kernel| Task::ALL.map(|task| (kernel, task))) {
        let options = match task {
            Task::Svc => 12,
            Task::NuSvc => 3,
            _ => 2,
        };
        for option in 0..options {
            let (classes, multiclass) = layouts[option % 3];
            let labels = &label_sets[random.random_range(0..label_sets.len())][..classes];
            let mut params = params(task, kernel, random);
            params.multiclass = multiclass;
            params.standardize = (option + usize::from(kernel.name.len() % 2 == 0)) % 2 == 1;
            params.class_weight = match option / 3 {
                0 if task == Task::Svc => ClassWeight::default(),
                1 => ClassWeight::Balanced,
                _ => given(labels),
            };
            if option >= 9 && params.is_definite(2) {
                params.c = f64::INFINITY;
            }
            let spread = match task {
                Task::Svc if params.is_hard_margin() => 0.4,
                Task::NuSvc => 0.7,
                _ => 1.1,
            };
            let mut case = Case::new(params, labels, spread, random);
            if case.params.standardize {
                case = case.moved(500.0, 40.0);
            } else if task == Task::OneClass {
                // Around the origin, a linear one-class machine has w = 0.
                case = case.moved(2.0, 0.5);
            }
            cases.push(case);
        }
    }
    cases
}

/// Inputs on which a plain call to the libraries fails, or fits another model.
fn hard_cases(random: &mut Pcg64) -> Vec<Case> {
    let custom = KERNELS.into_iter().find(|kernel| kernel.name == "laplace").unwrap();
    let two = texts(&["a", "b"]);
    let mut cases = Vec::new();
    for kernel in [RBF, custom] {
        let mut case = |task, labels: &[Label], edit: &dyn Fn(&mut Case)| {
            let mut case = Case::new(params(task, kernel, random), labels, 0.8, random);
            edit(&mut case);
            cases.push(case);
        };
        let with_nul = texts(&["a", "a\0", "a\u{2400}"]);
        let alike = vec![1.0.into(), "1".into(), 1e300.into()];
        for labels in [texts(&AWKWARD_TEXT), with_nul, alike, texts(&["1", "2", "3"])] {
            for multiclass in Multiclass::ALL {
                case(Task::Svc, &labels, &|case| {
                    case.names = vec![AWKWARD_TEXT[1], AWKWARD_TEXT[7], "\\\0\n\"y"];
                    case.params.multiclass = multiclass;
                    case.params.class_weight = given(&labels);
                });
            }
        }
        case(Task::NuSvc, &two, &|case| case.params.nu = 22.0 / 24.0);
        case(Task::OneClass, &two, &|case| case.params.nu = 1.0);
        case(Task::OneClass, &two, &|case| {
            case.params.nu = 0.05;
            case.params.shape.gamma = 30.0;
        });
        case(Task::NuSvr, &two, &|case| case.params.nu = 1.0);
        case(Task::OneClass, &two, &|case| {
            for row in &mut case.rows {
                row.1 = None;
            }
        });
        case(Task::Svr, &two, &|case| case.params.epsilon = 5.0);
        case(Task::Svr, &two, &|case| case.params.epsilon = 0.0);
        case(Task::Svc, &two, &|case| case.params.c = 1e-3);
        case(Task::Svc, &two, &|case| case.rows.truncate(2));
        case(Task::Svc, &two, &|case| {
            case.params.standardize = true;
            for row in &mut case.rows {
                row.0[1] = 0.1;
            }
        });
        for unit in [1e-9, 1e9] {
            case(Task::Svr, &two, &|case| {
                case.params.c = unit;
                case.params.epsilon = 0.1 * unit;
                for (_, label) in &mut case.rows {
                    *label = Some((unit * label.as_ref().unwrap().number().unwrap()).into());
                }
            });
        }
    }
    for (kernel, shift) in [(LINEAR, 2e4), (RBF, 1e8)] {
        for task in [Task::Svc, Task::NuSvr] {
            cases
                .push(Case::new(params(task, kernel, random), &two, 1.1, random).moved(shift, 1.0));
        }
    }
    cases
}

const FORMULAS: [&str; 5] =
    ["x2^2 - 2*x1 - 1", "sin(x1)", "exp(-(x1^2 + x2^2))", "-x1^2", "2^3^x1"];

fn with_formulas(params: &Params, formulas: &[&str]) -> Params {
    let read = |text: &&str| Feature::read(text).unwrap().expression().clone();
    params.with_features(formulas.iter().map(read).collect())
}

/// Own features in the plane and on a line, under each option of the classifiers.
fn own_features(random: &mut Pcg64) -> Vec<Case> {
    let lists: [&[&str]; 4] = [
        &["x2^2 - 2*x1 - 1", "sin(x1)", "exp(-(x1^2 + x2^2))", "-x1^2", "x2/(2 + cos(x1))"],
        &["x", "y", "radius", "abs(x1 - (x2 - 1))", "log(1 + x1^2)", "tanh(-x2)^2", "tan(x1/3)"],
        &["x1", "(-x1)^2", "2^(-x1)"],
        &["x1"],
    ];
    let layouts =
        [(2, Multiclass::OneVsRest), (3, Multiclass::OneVsOne), (3, Multiclass::OneVsRest)];
    let mut cases = Vec::new();
    for (formulas, option) in lists.iter().flat_map(|list| (0..24).map(move |index| (list, index)))
    {
        let (classes, multiclass) = layouts[option % 3];
        let labels = &texts(&["blue", "red", "Green"])[..classes];
        let mut params = with_formulas(&params(Task::Svc, RBF, random), formulas);
        params.multiclass = multiclass;
        params.standardize = option % 2 == 1;
        match option / 6 {
            0 => {}
            1 => params.class_weight = ClassWeight::Balanced,
            2 => params.class_weight = given(labels),
            _ => params.task = Task::NuSvc,
        }
        let is_line = formulas.len() <= 3;
        // On a line the three clusters overlap, and then no ν gives a margin.
        if is_line && classes == 3 && params.task == Task::NuSvc {
            continue;
        }
        let mut case = Case::new(params, labels, 0.7, random);
        if is_line {
            case.names.remove(1);
            for (x, _) in &mut case.rows {
                x.truncate(1);
            }
        }
        cases.push(if case.params.standardize { case.moved(500.0, 40.0) } else { case });
    }
    cases
}

/// Every kernel on points with one feature.
fn on_a_line(random: &mut Pcg64) -> Vec<Case> {
    let case = |kernel| {
        let mut case =
            Case::new(params(Task::Svc, kernel, random), &texts(&["a", "b"]), 1.1, random);
        case.names.remove(1);
        for (x, _) in &mut case.rows {
            x.truncate(1);
        }
        case
    };
    KERNELS.into_iter().map(case).collect()
}

type Export = fn(&Recipe, &Model) -> String;

struct Language {
    export: Export,
    extension: &'static str,
    /// The relative error with which it may read a decimal.
    reading_error: f64,
    /// The text of the columns' names and the classes, as its script should hold them.
    texts: fn(&Case, &Model) -> Vec<String>,
}

/// What a runner in `tests/code_export/` found in a script's variables.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outcome {
    error: Option<String>,
    printed: String,
    x: Vec<String>,
    texts: Vec<String>,
    /// For each probe, each machine's f.
    f: Vec<f64>,
    /// For each probe, the index of its class.
    predicted: Vec<usize>,
}

/// `theirs`, with each machine's b moved to match `ours`. In ν-SVC the scale of f goes with b.
fn align(theirs: &[f64], ours: &[f64], model: &Model) -> Vec<f64> {
    let count = model.machines.len();
    let aligned = |(index, value): (usize, &f64)| {
        let range = |f: &[f64]| extent(f[index % count..].iter().step_by(count).copied());
        let ([from, end], [low, high]) = (range(theirs), range(ours));
        let stretch = if model.task == Task::NuSvc { (high - low) / (end - from) } else { 1.0 };
        low + stretch * (value - from)
    };
    theirs.iter().enumerate().map(aligned).collect()
}

/// The relative difference in f, or what else is wrong.
fn compare(language: &Language, case: &Case, outcome: Outcome) -> Result<f64, String> {
    let ensure = |holds: bool, fault: String| if holds { Ok(()) } else { Err(fault) };
    outcome.error.map_or(Ok(()), Err)?;
    ensure(!outcome.printed.is_empty(), "it prints nothing".into())?;
    let model = case.model();
    let probes = case.probes();

    let x: Vec<f64> = case.rows.iter().flat_map(|(x, _)| x.clone()).collect();
    let is_kept = |(ours, theirs): (&f64, &String)| {
        (ours - theirs.parse::<f64>().unwrap()).abs() <= language.reading_error * ours.abs()
    };
    ensure(
        x.len() == outcome.x.len() && x.iter().zip(&outcome.x).all(is_kept),
        "X differs".into(),
    )?;
    let texts = (language.texts)(case, &model);
    ensure(outcome.texts == texts, format!("{texts:?} became {:?}", outcome.texts))?;

    let values = |x| model.machines.iter().map(move |machine| machine.function.at(x));
    let f: Vec<f64> = probes.iter().flat_map(|x| values(x.as_slice())).collect();
    ensure(f.len() == outcome.f.len(), "the machines differ in number".into())?;
    // A flat f is all rounding error, so it is measured against 1.
    let least = if model.machines[0].is_flat { 1.0 } else { 0.0 };
    let size = f.iter().fold(least, |size, f| f.abs().max(size));
    let differ = |theirs: &[f64]| {
        f.iter().zip(theirs).map(|(a, b)| (a - b).abs() / size).fold(0.0, f64::max)
    };
    let mut difference = differ(&outcome.f);
    let has_other_b =
        difference > TOLERANCE && case.script(language.export).contains("pins b down");
    if has_other_b {
        difference = differ(&align(&outcome.f, &f, &model));
    }
    ensure(difference <= TOLERANCE, format!("f differs by {difference:.1e}"))?;

    if case.params.task.classifies() && !has_other_b {
        for (probe, x) in probes.iter().enumerate() {
            let is_close_call = values(x).any(|f| f.abs() <= difference * size);
            let agrees = model.predict(x).unwrap() == model.classes[outcome.predicted[probe]];
            ensure(agrees || is_close_call, format!("the class differs at {x:?}"))?;
        }
    }
    Ok(difference)
}

/// Writes every case's script, has one process run them all, and checks the outcomes.
fn check(language: &Language, mut interpreter: Command) {
    let random = &mut Pcg64::seed_from_u64(4);
    let cases =
        [spread(random), hard_cases(random), own_features(random), on_a_line(random)].concat();
    let extension = language.extension;
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("code-{extension}"));
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    let file = |index: usize, extension: &str| folder.join(format!("{index}.{extension}"));
    for (index, case) in cases.iter().enumerate() {
        let line = |x: &Vec<f64>| x.iter().map(|v| format!("{v:?} ")).collect::<String>() + "\n";
        fs::write(file(index, "txt"), case.probes().iter().map(line).collect::<String>()).unwrap();
        fs::write(file(index, extension), case.script(language.export)).unwrap();
    }

    let runner = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/code_export/run");
    let run = interpreter.arg(runner.with_extension(extension)).arg(&folder).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let mut differences = Vec::new();
    let mut faults = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let outcome = serde_json::from_slice(&fs::read(file(index, "json")).unwrap()).unwrap();
        let script = file(index, extension);
        match compare(language, case, outcome) {
            Ok(difference) => differences.push(difference),
            Err(fault) => faults.push(format!("{} ({}): {fault}", script.display(), case.title())),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    differences.sort_by(f64::total_cmp);
    let median = differences[cases.len() / 2];
    let worst = differences[cases.len() - 1];
    println!("{} .{extension} scripts: median {median:.1e}, worst {worst:.1e}", cases.len());
}

/// The interpreter `program`, once it has run the `trial`.
fn interpreter(program: &str, trial: [&str; 2], advice: &str) -> Command {
    let works = Command::new(program).args(trial).output().is_ok_and(|run| run.status.success());
    assert!(works, "{program} cannot run the exported scripts: {advice}");
    Command::new(program)
}

fn python() -> Command {
    let program = env::var("SVM_LAB_PYTHON").unwrap_or("python3".into());
    let advice =
        "install Python 3 and `pip install -r tests/requirements.txt`, or set SVM_LAB_PYTHON";
    interpreter(&program, ["-c", "import sklearn"], advice)
}

/// An exported script would repeat a misreading of a formula, so this one owes nothing to the lab.
#[test]
fn typed_features_match_those_written_in_numpy() {
    const SCRIPT: &str = "
import json, sys
import numpy as np
from sklearn.svm import SVC

X, y, probes, standardize = json.loads(sys.argv[1])
mean, spread = (np.mean(X, axis=0), np.std(X, axis=0)) if standardize else (0, 1)

def features(points):
    a, b = ((np.array(points) - mean) / spread).T
    return np.column_stack(
        [b * b - a - a - 1, np.sin(a), 1 / np.exp(a * a + b * b), -(a * a), np.exp2(np.power(3, a))]
    )

model = SVC(kernel='linear', C=2, tol=1e-7).fit(features(X), y)
print(json.dumps(model.decision_function(features(probes)).tolist()))
";
    for standardize in [false, true] {
        let params = Params { c: 2.0, standardize, ..Params::default() };
        let random = &mut Pcg64::seed_from_u64(3);
        let case = Case::new(with_formulas(&params, &FORMULAS), &texts(&["a", "b"]), 1.1, random)
            .moved(0.0, 0.7);
        let (x, y): (Vec<_>, Vec<_>) =
            case.rows.iter().map(|(x, label)| (x, label.as_ref().unwrap().to_string())).unzip();
        let input = serde_json::json!([x, y, case.probes(), standardize]).to_string();
        let run = python().args(["-c", SCRIPT, &input]).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let theirs: Vec<f64> = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!(theirs.len(), case.rows.len());
        let model = case.model();
        for (x, theirs) in case.probes().iter().zip(theirs) {
            let ours = model.machines[0].function.at(x);
            assert!((ours - theirs).abs() <= TOLERANCE, "{ours} and {theirs} at {x:?}");
        }
    }
}

#[test]
fn python_scripts_reproduce_the_model() {
    let texts = |case: &Case, model: &Model| {
        let classes = model.classes.iter().filter(|class| class.number().is_none());
        case.names.iter().map(|&name| name.into()).chain(classes.map(Label::to_string)).collect()
    };
    check(&Language { export: code::python, extension: "py", reading_error: 0.0, texts }, python());
}

#[test]
#[ignore = "needs R with e1071 and kernlab"]
fn r_scripts_reproduce_the_model() {
    let texts = |case: &Case, model: &Model| {
        let mut texts: Vec<String> = case.names.iter().map(|&name| name.into()).collect();
        for class in model.classes.iter().map(Label::to_string) {
            let is_taken = texts[case.names.len()..].iter().any(|t| t.replace('\0', "␀") == class);
            texts.push(if is_taken { class + "'" } else { class });
        }
        texts.iter().map(|text| text.replace('\0', "␀")).collect()
    };
    let trial = ["-e", "library(e1071); library(kernlab)"];
    check(
        &Language { export: code::r, extension: "R", reading_error: 2.0 * f64::EPSILON, texts },
        interpreter("Rscript", trial, "install R with the packages e1071 and kernlab"),
    );
}

#[test]
fn every_kernel_exports_as_ascii_and_states_its_parameters() {
    let random = &mut Pcg64::seed_from_u64(1);
    for kernel in KERNELS {
        let case = Case::new(params(Task::Svc, kernel, random), &texts(&AWKWARD_TEXT), 1.0, random);
        for (export, equals) in [(code::python as Export, "="), (code::r, " = ")] {
            let script = case.script(export);
            assert!(script.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{script}");
            for name in kernel.parameters.iter().filter(|&&name| name != "sigma") {
                assert!(script.contains(&format!("{name}{equals}")), "no {name} in {script}");
            }
        }
    }
}

#[test]
fn a_caveat_appears_only_where_it_applies() {
    let caveats = ["stationary point", "no hard margin", "single precision", "pins b down"];
    let kernel = |name| KERNELS.into_iter().find(|kernel| kernel.name == name).unwrap();
    for (name, c, shift, expected) in [
        ("linear", 1.0, 2e4, None),
        ("sigmoid", 1.0, 0.0, Some(caveats[0])),
        ("rbf", f64::INFINITY, 0.0, Some(caveats[1])),
        ("poly", 1.0, 1e3, Some(caveats[2])),
        ("laplace", 1e-3, 0.0, Some(caveats[3])),
    ] {
        let params = Params { kernel: kernel(name), c, ..Params::default() };
        let random = &mut Pcg64::seed_from_u64(2);
        let mut case = Case::new(params, &texts(&["a", "b"]), 1.1, random).moved(shift, 1.0);
        // With classes of one size, a small C puts every α at its bound.
        case.rows.truncate(22);
        for script in [case.script(code::python), case.script(code::r)] {
            let found: Vec<&str> = caveats.into_iter().filter(|c| script.contains(c)).collect();
            assert_eq!(found, expected.as_slice(), "{name}");
        }
    }
}
