//! The scikit-learn script.

use super::Recipe;
use super::plan::{CENTRED, ON_BOUNDARY, Plan, Rescale};
use super::syntax::{list, number, paragraphs, quote};
use crate::scene::features::Spelling;
use crate::svm::{ClassWeight, Label, Model, Task};

/// A script that leaves the data in `X` and `y`, and the fitted estimator in `model`, which takes
/// points in the data's own units. `model` must have been fitted from `recipe`.
pub fn python(recipe: &Recipe, model: &Model) -> String {
    let plan = Plan::new(recipe, model);
    let by_index = !sklearn_takes(&model.classes);
    let (imports, fit) = fit(recipe, model, &plan, by_index);
    let report = match model.task {
        Task::Svc | Task::NuSvc => r#"print(f"Training accuracy: {model.score(X, y):.1%}")"#,
        Task::Svr | Task::NuSvr => r#"print(f"Training R^2: {model.score(X, y):.4f}")"#,
        Task::OneClass => &format!(
            r#"{ON_BOUNDARY}print("Outliers:", np.sum(model.decision_function(X) < -10 * {}))"#,
            plan.tolerance
        ),
    };
    let head = [&plan.heading, "import numpy as np\n", plan.source.python_imports, &imports];
    paragraphs(&[
        &head.concat(),
        &data(recipe, model, by_index),
        &features(&plan, model),
        &kernel(&plan),
        &fit,
        report,
    ]) + "\n"
}

fn whole(label: &Label) -> Option<i64> {
    label.number().filter(|value| value.fract() == 0.0 && value.abs() < 1e15).map(|v| v as i64)
}

fn literal(label: &Label) -> String {
    match label {
        Label::Number(value) => whole(label).map_or_else(|| number(*value), |n| n.to_string()),
        Label::Text(text) => quote(text),
    }
}

/// Whether these can be the values of `y`. NumPy drops NULs from the end of a string.
fn sklearn_takes(classes: &[Label]) -> bool {
    let is_plain_text = |class: &Label| matches!(class, Label::Text(text) if !text.contains('\0'));
    classes.iter().all(|class| whole(class).is_some()) || classes.iter().all(is_plain_text)
}

/// scikit-learn looks a class up in `class_weight` as an integer whenever `int` can read it.
fn may_pass_for_integer(class: &Label) -> bool {
    matches!(class, Label::Text(text) if !text.bytes().any(|byte| byte.is_ascii_alphabetic()))
}

fn data(recipe: &Recipe, model: &Model, by_index: bool) -> String {
    let names: Vec<String> =
        recipe.features.iter().chain([&recipe.target]).map(|name| quote(name)).collect();
    let mut text = list("columns = [", &names, "]") + "\ndata = [\n";
    for (x, label) in recipe.rows {
        let mut cells: Vec<String> = x.iter().map(|&value| number(value)).collect();
        cells.push(label.as_ref().map_or("None".into(), literal));
        text.extend(["    (", &cells.join(", "), "),\n"]);
    }
    text += "]\nX = np.array([row[:-1] for row in data])\n";
    if model.task == Task::OneClass {
        text + "y = [row[-1] for row in data]  # The fit ignores these.\n"
    } else if by_index {
        let classes: Vec<String> = model.classes.iter().map(literal).collect();
        text + "# scikit-learn does not take these labels, so y holds their places in this list.\n"
            + &list("classes = [", &classes, "]")
            + "\ny = np.array([classes.index(row[-1]) for row in data])\n"
    } else {
        text + "y = np.array([row[-1] for row in data])\n"
    }
}

fn features(plan: &Plan, model: &Model) -> String {
    let Some(features) = &plan.features else { return String::new() };
    let spelling =
        Spelling { coordinates: ["x1", "x2"], times: " * ", power: "**", library: "np.", number };
    let unpacked = if model.scaling.mean.len() == 1 { "(x1,)" } else { "x1, x2" };
    let columns: String =
        features.iter().map(|feature| format!("        {},\n", spelling.write(feature))).collect();
    format!(
        "\ndef features(points):\n    {unpacked} = np.asarray(points, dtype=float).T\n    return np.column_stack([\n{columns}    ])\n\n"
    )
}

fn kernel(plan: &Plan) -> String {
    if plan.source.libsvm.is_some() {
        return String::new();
    }
    let shape: String = plan.shape.iter().map(|(name, v)| format!(", {name}={v}")).collect();
    format!("\ndef kernel(A, B{shape}):\n{}\n\n", plan.source.python)
}

/// The imports that the fit needs, and the fit.
fn fit(recipe: &Recipe, model: &Model, plan: &Plan, by_index: bool) -> (String, String) {
    let is_balanced = recipe.params.class_weight == ClassWeight::Balanced;
    let is_awkward = !by_index && !is_balanced && model.classes.iter().any(may_pass_for_integer);
    // Within "the rest", each point keeps the weight of its own class.
    let by_point = plan.weights.is_some() && (plan.one_vs_rest || is_awkward);
    let mut imports = String::new();
    let mut text = String::new();

    let setting = |(name, value): &(&str, String)| format!("{name}={value}");
    let mut arguments = vec![String::from("kernel=kernel")];
    if plan.source.libsvm.is_some() {
        arguments[0] = format!("kernel={}", quote(plan.source.name));
        arguments.extend(plan.shape.iter().map(setting));
    }
    arguments.extend(plan.penalties.iter().map(setting));
    match &plan.weights {
        Some(_) if is_balanced && !by_point => arguments.push("class_weight=\"balanced\"".into()),
        Some(weights) => {
            let entry = |(index, class): (usize, &Label)| {
                let key = if by_index { index.to_string() } else { literal(class) };
                key + ": " + &number(weights[index])
            };
            let entries: Vec<String> = model.classes.iter().enumerate().map(entry).collect();
            text += &(list("weights = {", &entries, "}") + "\n");
            if !by_point {
                arguments.push("class_weight=weights".into());
            }
        }
        None => {}
    }
    if model.classes.len() > 2 && !plan.one_vs_rest {
        text +=
            "# One machine for each pair of classes. Here f > 0 favours the earlier of the two.\n";
        arguments.push("decision_function_shape=\"ovo\"".into());
    }
    arguments.extend([format!("tol={}", plan.tolerance), "max_iter=10_000_000".into()]);

    let estimator = match model.task {
        Task::Svc => "SVC",
        Task::NuSvc => "NuSVC",
        Task::Svr => "SVR",
        Task::NuSvr => "NuSVR",
        Task::OneClass => "OneClassSVM",
    };
    text.extend([&plan.caveats, "model = ", estimator, &list("(", &arguments, ")"), "\n"]);
    let is_piped = plan.rescale != Rescale::No || plan.features.is_some();
    let is_routed = by_point && (plan.one_vs_rest || is_piped);
    if is_routed {
        imports += "from sklearn import set_config\n";
        text += "# Each point carries its own class's weight, which has to reach the SVC.
set_config(enable_metadata_routing=True)
model.set_fit_request(sample_weight=True)\n";
    }
    if plan.one_vs_rest {
        imports += "from sklearn.multiclass import OneVsRestClassifier\n";
        text += "model = OneVsRestClassifier(model)\n";
    }
    let mut steps = Vec::new();
    if is_piped {
        imports += "from sklearn.pipeline import make_pipeline\n";
    }
    if plan.rescale != Rescale::No {
        imports += "from sklearn.preprocessing import StandardScaler\n";
        let (comment, options) =
            if plan.rescale == Rescale::Centre { (CENTRED, "with_std=False") } else { ("", "") };
        let unweighted = if is_routed { ".set_fit_request(sample_weight=False)" } else { "" };
        text.extend([comment, "scaler = StandardScaler(", options, ")", unweighted, "\n"]);
        steps.push("scaler");
    }
    if plan.features.is_some() {
        imports += "from sklearn.preprocessing import FunctionTransformer\n";
        steps.push("FunctionTransformer(features)");
    }
    if is_piped {
        text.extend(["model = make_pipeline(", &steps.join(", "), ", model)\n"]);
    }
    imports.extend(["from sklearn.svm import ", estimator, "\n"]);
    text += match model.task {
        Task::OneClass => "model.fit(X)\n",
        _ if by_point => "model.fit(X, y, sample_weight=[weights[label] for label in y])\n",
        _ => "model.fit(X, y)\n",
    };
    (imports, text)
}
