//! The R script: e1071 for LIBSVM's kernels, and kernlab for the others.

use super::Recipe;
use super::plan::{CENTRED, ON_BOUNDARY, Plan, Rescale};
use super::syntax::{list, number, paragraphs, quote};
use crate::scene::features::Spelling;
use crate::svm::{Label, Model, Task};

const OVER_AXES: &str = "\
# Applies `term` to every pair of rows, one axis at a time, and joins the results.
over_axes <- function(A, B, join, term) {
    Reduce(join, lapply(seq_len(ncol(A)), function(k) outer(A[, k], B[, k], term)))
}\n";

/// Second-order SMO, on variables αᵢyᵢ.
const SMO: &str = r#"# Each point keeps its own class's weight within "the rest". Neither e1071 nor kernlab
# can weight points, so this solves the dual by SMO. coef is alpha * y.
smo <- function(K, y, C, tol) {
    lower <- pmin(0, y * C)
    upper <- pmax(0, y * C)
    coef <- numeric(length(y))
    residual <- y
    for (iteration in 1:1e6) {
        i <- which.max(ifelse(coef < upper, residual, -Inf))
        gap <- ifelse(coef > lower, residual[i] - residual, -Inf)
        if (max(gap) < tol) break
        curvature <- pmax(K[i, i] + diag(K) - 2 * K[, i], 1e-12)
        j <- which.max(gap / sqrt(curvature))
        step <- min(gap[j] / curvature[j], upper[i] - coef[i], coef[j] - lower[j])
        coef[c(i, j)] <- coef[c(i, j)] + c(step, -step)
        residual <- residual - step * (K[, i] - K[, j])
    }
    if (max(gap) >= tol) warning("SMO has not converged")
    list(coef = coef, b = residual[[i]] - max(gap) / 2)
}
"#;

const FLAT: &str = "\
# Every point fits inside the tube, so there is no support vector and f is constant.
# Both e1071 and kernlab refuse such a model.
model <- mean(range(y))
decision <- function(points) rep(model, nrow(points))\n";

/// How one solver is driven. Its code calls the training points `Z` and new ones `points`.
struct Solver {
    library: &'static str,
    /// What must be defined first.
    definitions: String,
    /// Lines that come just before `call`.
    preparation: &'static str,
    /// Fits `Z` and `y`.
    call: String,
    /// The lines of a function that gives `model`'s f at `points`, with the lab's sign.
    decision: String,
    /// Those of one that gives its class.
    classify: String,
}

/// A script that leaves the data in `X` and `y` and the fit in `model`, and defines `decision`
/// and, for a classifier, `classify`. Both take a matrix of points in the data's own units.
/// `model` must have been fitted from `recipe`.
pub fn r(recipe: &Recipe, model: &Model) -> String {
    let plan = Plan::new(recipe, model);
    let data = data(recipe, model);
    let report = match model.task {
        Task::Svc | Task::NuSvc => "print(table(y, classify(X), dnn = c(target, \"predicted\")))\n",
        Task::Svr | Task::NuSvr => {
            "cat(\"Training RMSE:\", sqrt(mean((y - decision(X))^2)), \"\\n\")\n"
        }
        Task::OneClass => &format!(
            "{ON_BOUNDARY}cat(\"Outliers:\", sum(decision(X) < -10 * {}), \"\\n\")\n",
            plan.tolerance
        ),
    };
    if model.task.regresses() && model.machines[0].coefficients.coef.iter().all(|&c| c == 0.0) {
        return paragraphs(&[&plan.heading, &data, FLAT, report]);
    }

    let solver = match plan.source.libsvm {
        _ if plan.one_vs_rest && plan.weights.is_some() => smo(&plan),
        Some(kernel) => e1071(&plan, model.task, kernel),
        None => kernlab(&plan, model.task),
    };
    let mut fit = String::new();
    if let Some(weights) = &plan.weights {
        fit = numbers("weights <- setNames(c(", weights, "), levels(y))\n");
    }
    fit += &plan.caveats;
    let prepared = match prepared(&plan, "points") {
        same if same == "points" => String::new(),
        changed => format!("points <- {changed}\n"),
    };
    let function = |name: &str, body: &str| {
        format!("{name} <- function(points) {{\n{}}}\n", indent(&[&prepared, body].concat()))
    };
    let mut uses =
        String::from("# `points` is a matrix with a row for each point, in the units of X.\n");
    if plan.one_vs_rest {
        let body = ["y <- factor(y == own)\n", solver.preparation, &solver.call].concat();
        fit.extend(["model <- lapply(levels(y), function(own) {\n", &indent(&body), "})\n"]);
        let each = indent(&solver.decision);
        uses += &function(
            "decision",
            &format!("do.call(cbind, lapply(model, function(model) {{\n{each}}}))"),
        );
        uses += "classify <- function(points) {
    factor(levels(y)[max.col(decision(points), \"first\")], levels(y))
}\n";
    } else {
        fit.extend([solver.preparation, "model <- ", &solver.call, "\n"]);
        uses += &function("decision", &solver.decision);
        if model.task.classifies() {
            uses += &function("classify", &solver.classify);
        }
    }
    let head = plan.heading.clone() + solver.library;
    let rescale = preparation(&plan, model);
    paragraphs(&[&head, &data, &rescale, &solver.definitions, &fit, &uses, report])
}

fn indent(lines: &str) -> String {
    lines.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

fn numbers(open: &str, values: &[f64], close: &str) -> String {
    list(open, &values.iter().map(|&value| number(value)).collect::<Vec<_>>(), close)
}

/// An R string cannot hold a NUL, so its Unicode picture stands in.
fn string(text: &str) -> String {
    quote(&text.replace('\0', "\u{2400}"))
}

/// A distinct literal for each class: the number 1 and the text "1" must stay two levels.
fn levels(classes: &[Label]) -> Vec<String> {
    let mut levels = Vec::new();
    for class in classes {
        let mut name = class.to_string();
        while levels.contains(&string(&name)) {
            name.push('\'');
        }
        levels.push(string(&name));
    }
    levels
}

fn data(recipe: &Recipe, model: &Model) -> String {
    let row = |(x, _): &(Vec<f64>, _)| x.iter().map(|&v| number(v)).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = recipe.rows.iter().map(row).collect();
    let names: Vec<String> = recipe.features.iter().map(|name| string(name)).collect();
    let levels = levels(&model.classes);
    let cell = |label: &Option<Label>| match label {
        None => "NA".into(),
        Some(label) => match (model.classes.binary_search(label), label) {
            (Ok(class), _) => levels[class].clone(),
            (_, Label::Number(value)) => number(*value),
            (_, Label::Text(text)) => string(text),
        },
    };
    let cells: Vec<String> = recipe.rows.iter().map(|(_, label)| cell(label)).collect();
    let mut text = format!(
        "X <- matrix(c(\n    {}\n), ncol = {}, byrow = TRUE)\n{}\ntarget <- {}\n{}\n",
        rows.join(",\n    "),
        model.scaling.mean.len(),
        list("colnames(X) <- c(", &names, ")"),
        string(recipe.target),
        list("y <- c(", &cells, ")"),
    );
    if model.task.classifies() {
        text += &list("y <- factor(y, levels = c(", &levels, "))\n");
    }
    text
}

/// The code for `points` as the kernel sees them.
fn prepared(plan: &Plan, points: &str) -> String {
    let scaled =
        if plan.rescale == Rescale::No { points.into() } else { format!("rescale({points})") };
    if plan.features.is_some() { format!("features({scaled})") } else { scaled }
}

fn features(plan: &Plan) -> String {
    let Some(features) = &plan.features else { return String::new() };
    let coordinates = ["points[, 1]", "points[, 2]"];
    let spelling = Spelling { coordinates, times: " * ", power: "^", library: "", number };
    let columns: Vec<String> = features.iter().map(|feature| spelling.write(feature)).collect();
    format!("features <- function(points) cbind(\n    {}\n)\n", columns.join(",\n    "))
}

fn preparation(plan: &Plan, model: &Model) -> String {
    let definition = match plan.rescale {
        Rescale::No if plan.features.is_some() => String::new(),
        Rescale::No => return "Z <- X  # The kernel sees the points unscaled.\n".into(),
        Rescale::Centre => {
            [CENTRED, "rescale <- function(points) sweep(points, 2, colMeans(X))\n"].concat()
        }
        Rescale::Standardize => [
            "# The means and standard deviations of X. These divide by n; R's own use n - 1.\n",
            &numbers("centre <- c(", &model.scaling.mean, ")\n"),
            &numbers("spread <- c(", &model.scaling.scale, ")\n"),
            "rescale <- function(points) scale(points, centre, spread)\n",
        ]
        .concat(),
    };
    format!("{definition}{}Z <- {}\n", features(plan), prepared(plan, "X"))
}

fn settings<'a>(values: &'a [(&str, String)]) -> impl Iterator<Item = String> + 'a {
    values.iter().map(|(name, value)| format!("{name} = {value}"))
}

fn kernel(plan: &Plan) -> String {
    let body = plan.source.r;
    let shape: String = settings(&plan.shape).map(|setting| format!(", {setting}")).collect();
    let helper = if body.contains("over_axes") { OVER_AXES } else { "" };
    format!("{helper}kernel <- function(A, B{shape}) {{\n{body}\n}}\nK <- kernel(Z, Z)\n")
}

fn e1071(plan: &Plan, task: Task, kernel: &str) -> Solver {
    let kind = match task {
        Task::Svc => "C-classification",
        Task::NuSvc => "nu-classification",
        Task::Svr => "eps-regression",
        Task::NuSvr => "nu-regression",
        Task::OneClass => "one-classification",
    };
    let (preparation, data, sign) = match task {
        Task::Svc | Task::NuSvc => (
            "# e1071 orders the classes as it meets them, and its f > 0 favours the earlier.
rows <- order(y)\n",
            "Z[rows, , drop = FALSE], y[rows]",
            "-",
        ),
        Task::Svr | Task::NuSvr => ("", "Z, y", ""),
        Task::OneClass => ("", "Z", ""),
    };
    let mut arguments = vec![format!("{data}, type = \"{kind}\", kernel = \"{kernel}\"")];
    arguments.extend(settings(&plan.shape));
    for (name, value) in &plan.penalties {
        let name = if *name == "C" { "cost" } else { name };
        arguments.push(format!("{name} = {value}"));
    }
    if plan.weights.is_some() {
        arguments.push("class.weights = weights".into());
    }
    arguments.extend(["scale = FALSE".into(), format!("tolerance = {}", plan.tolerance)]);
    let classify = String::from("predict(model, points)");
    Solver {
        library: "library(e1071)\n",
        definitions: String::new(),
        preparation,
        call: list("svm(", &arguments, ")"),
        decision: if task.regresses() {
            classify.clone()
        } else {
            format!(
                "f <- predict(model, points, decision.values = TRUE)
{sign}unname(attr(f, \"decision.values\"))"
            )
        },
        classify,
    }
}

fn kernlab(plan: &Plan, task: Task) -> Solver {
    let kind = match task {
        Task::Svc => "y, type = \"C-svc\"",
        Task::NuSvc => "y, type = \"nu-svc\"",
        Task::Svr => "y, type = \"eps-svr\"",
        Task::NuSvr => "y, type = \"nu-svr\"",
        Task::OneClass => "type = \"one-svc\"",
    };
    let mut arguments = vec![format!("as.kernelMatrix(K), {kind}")];
    arguments.extend(settings(&plan.penalties));
    if plan.weights.is_some() {
        arguments.push("class.weights = weights".into());
    }
    arguments.extend([format!("tol = {}", plan.tolerance), "shrinking = FALSE".into()]);
    let predict = |options| {
        format!(
            "K <- kernel(points, Z[SVindex(model), , drop = FALSE])
predict(model, as.kernelMatrix(K){options})"
        )
    };
    Solver {
        library: "library(kernlab)\n",
        definitions: kernel(plan),
        preparation: "",
        call: list("ksvm(", &arguments, ")"),
        decision: predict(if task.regresses() { "" } else { ", type = \"decision\"" }),
        classify: predict(""),
    }
}

/// Only for weighted one-vs-rest, whose one penalty is C.
fn smo(plan: &Plan) -> Solver {
    let c = &plan.penalties[0].1;
    let tolerance = &plan.tolerance;
    Solver {
        library: "",
        definitions: format!("{}\n{SMO}\nclass_of <- as.integer(y)\n", kernel(plan)),
        preparation: "",
        call: format!(
            "smo(K, ifelse(y == TRUE, 1, -1), C = {c} * weights[class_of], tol = {tolerance})"
        ),
        decision: "kernel(points, Z) %*% model$coef + model$b".into(),
        classify: String::new(),
    }
}
