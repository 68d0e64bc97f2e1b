//! The lab's problem as LIBSVM and its relatives need it stated, in whichever language.

use std::rc::Rc;

use super::Recipe;
use super::kernels::{self, Source};
use super::syntax::number;
use crate::svm::{ClassWeight, Expression, Label, Model, Role, Task, Trained, extent, kernel};

/// Relative rounding noise in f above which a script warns, and loosens its tolerance no further.
const MOST_NOISE: f64 = 1e-4;

const INDEFINITE: &str = "\
# This kernel is not positive semidefinite. The problem is the lab's, but another
# solver may stop at another stationary point.\n";
const HARD_MARGIN: &str = "\
# The library has no hard margin. A C above the largest alpha gives the same model.\n";
const NU_AT_LIMIT: &str = "\
# The lab's nu is the largest possible, where the library fails, so this is just below.\n";
const LOOSE_B: &str = "\
# No free support vector pins b down, so a range of values is optimal. The lab takes\n\
# the middle, and the library may take an end.\n";
const FEW_DIGITS: &str = "\
# The library keeps kernel values in single precision, which may be too few digits\n\
# here: it can be slow, and differ from the lab. Standardise, or regularise more.\n";
pub const ON_BOUNDARY: &str = "\
# Points on the boundary have f = 0 only up to the solver's tolerance.\n";
pub const CENTRED: &str = "\
# Centring leaves this model as it is, and keeps the solver from losing digits.\n";

/// What happens to a point before the kernel sees it.
#[derive(Clone, Copy, PartialEq)]
pub enum Rescale {
    No,
    Centre,
    Standardize,
}

pub struct Plan {
    /// The script's first line.
    pub heading: String,
    pub source: &'static Source,
    /// The user's own features, which come between the rescaling and the kernel.
    pub features: Option<Rc<[Expression]>>,
    /// The kernel's parameters, by name.
    pub shape: Vec<(&'static str, String)>,
    /// Whichever of C, nu and epsilon the task reads.
    pub penalties: Vec<(&'static str, String)>,
    pub tolerance: String,
    /// Each class's factor on C, unless they are all 1 or have no effect.
    pub weights: Option<Vec<f64>>,
    pub one_vs_rest: bool,
    pub rescale: Rescale,
    /// Comment lines to go above the fit.
    pub caveats: String,
}

impl Plan {
    pub fn new(recipe: &Recipe, model: &Model) -> Self {
        let params = recipe.params;
        let size = |class| recipe.rows.iter().filter(|row| row.1.as_ref() == Some(class)).count();
        let sizes: Vec<f64> = model.classes.iter().map(|class| size(class) as f64).collect();
        let coefs = model.machines.iter().flat_map(|machine| &machine.coefficients.coef);
        let largest_alpha = coefs.fold(0.0, |largest, coef| coef.abs().max(largest));
        let rescale = rescale(recipe);
        let nu_is_at_limit = params.nu > nu_limit(model, &sizes) * (1.0 - 1e-12);

        let c = if params.is_hard_margin() {
            format!("1e{}", magnitude(largest_alpha) + 2)
        } else {
            number(params.c)
        };
        let nu = number(params.nu) + if nu_is_at_limit { " - 1e-10" } else { "" };
        let in_use = |all: &[(&'static str, String)]| {
            all.iter().filter(|(name, _)| params.uses(name)).cloned().collect()
        };
        let unit = unit_of_f(recipe, model);
        let noise = noise(recipe, model, rescale) / unit;
        // In ν-SVC the library tests the tolerance before it scales f to put the margins at ±1.
        let unscaled = if params.task == Task::NuSvc { largest_alpha.recip() } else { unit };
        // Where w = 0 the solver sees nothing but noise, and never meets a tolerance under it.
        let is_flat = model.machines.iter().any(|machine| machine.is_flat);
        let tolerance = magnitude(noise.clamp(1e-8, MOST_NOISE) * unscaled) + i32::from(is_flat);
        let caveats = [
            (!params.is_definite(model.scaling.mean.len()), INDEFINITE),
            (params.is_hard_margin(), HARD_MARGIN),
            (nu_is_at_limit, NU_AT_LIMIT),
            (model.machines.iter().any(|machine| has_loose_b(recipe, machine)), LOOSE_B),
            (noise > MOST_NOISE, FEW_DIGITS),
        ];
        let task = match params.task {
            Task::Svc => "C-SVC",
            Task::NuSvc => "nu-SVC",
            Task::Svr => "epsilon-SVR",
            Task::NuSvr => "nu-SVR",
            Task::OneClass => "One-class SVM",
        };
        Self {
            heading: format!("# {task} from svm-lab. Kernel: {}.\n", params.kernel.title),
            source: kernels::source(if params.features.is_some() {
                kernel::LINEAR
            } else {
                params.kernel
            }),
            features: params.features.clone(),
            shape: in_use(&[
                ("gamma", number(params.shape.gamma)),
                ("degree", params.shape.degree.to_string()),
                ("coef0", number(params.shape.coef0)),
                ("order", params.shape.order.to_string()),
            ]),
            penalties: in_use(&[("C", c), ("nu", nu), ("epsilon", number(params.epsilon))]),
            tolerance: format!("1e{tolerance}"),
            weights: weights(recipe, &model.classes, &sizes),
            one_vs_rest: matches!(model.machines[0].role, Role::AgainstRest(_)),
            rescale,
            caveats: caveats.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect(),
        }
    }
}

/// The exponent of the power of ten at or below `value`, or 0 if there is none.
fn magnitude(value: f64) -> i32 {
    if value.is_normal() { value.log10().floor() as i32 } else { 0 }
}

fn weights(recipe: &Recipe, classes: &[Label], sizes: &[f64]) -> Option<Vec<f64>> {
    let params = recipe.params;
    let weight = |(class, size): (&Label, &f64)| match &params.class_weight {
        ClassWeight::Balanced => recipe.rows.len() as f64 / (classes.len() as f64 * size),
        ClassWeight::Given(given) => {
            given.iter().find(|(name, _)| class.is_named(name)).map_or(1.0, |(_, &weight)| weight)
        }
    };
    let weights: Vec<f64> = classes.iter().zip(sizes).map(weight).collect();
    let matter = params.task == Task::Svc && !params.is_hard_margin();
    (matter && weights.iter().any(|&weight| weight != 1.0)).then_some(weights)
}

/// The ν at which a whole side of some machine is at its bound, which makes LIBSVM's b infinite.
fn nu_limit(model: &Model, sizes: &[f64]) -> f64 {
    let limit = |role: Role<usize>| {
        let side = |sign| -> f64 {
            (0..sizes.len()).filter(|class| role.sign(class) == Some(sign)).map(|c| sizes[c]).sum()
        };
        2.0 * side(1.0).min(side(-1.0)) / (side(1.0) + side(-1.0))
    };
    match model.task {
        Task::NuSvc => model.machines.iter().map(|machine| limit(machine.role)).fold(1.0, f64::min),
        Task::OneClass => 1.0,
        Task::Svc | Task::Svr | Task::NuSvr => f64::INFINITY,
    }
}

/// LIBSVM works from dot products, which lose their digits far from the origin.
fn rescale(&Recipe { params, rows, .. }: &Recipe) -> Rescale {
    let ignores_origin = params.kernel == kernel::RBF
        || (params.kernel == kernel::LINEAR && params.task != Task::OneClass);
    let is_far = |axis: usize| {
        let [low, high] = extent(rows.iter().map(|(x, _)| x[axis]));
        low.max(-high) > 3.0 * (high - low)
    };
    if params.standardize {
        Rescale::Standardize
    } else if ignores_origin && (0..rows[0].0.len()).any(is_far) {
        Rescale::Centre
    } else {
        Rescale::No
    }
}

/// The size of the values of f that matter.
fn unit_of_f(recipe: &Recipe, model: &Model) -> f64 {
    let [low, high] = match model.task {
        Task::Svc | Task::NuSvc => return 1.0,
        Task::Svr | Task::NuSvr => {
            extent(recipe.rows.iter().filter_map(|r| r.1.as_ref()?.number()))
        }
        // Every point may lie on the boundary, so this includes f's value far from them all.
        Task::OneClass => {
            let machine = &model.machines[0];
            let far = (!machine.is_flat).then_some(&machine.coefficients.intercept);
            extent(machine.values.iter().flatten().chain(far).copied())
        }
    };
    if high > low { high - low } else { 1.0 }
}

/// How far f moves when each of its terms is rounded to f32, as the libraries' caches do.
fn noise(recipe: &Recipe, model: &Model, rescale: Rescale) -> f64 {
    // After centring, any one of the points is about as good an origin as their mean.
    let origin =
        |axis: usize| if rescale == Rescale::Centre { recipe.rows[0].0[axis] } else { 0.0 };
    let squared_term = |((x, _), &coef): (&(Vec<f64>, _), &f64)| {
        let x: Vec<f64> = x.iter().enumerate().map(|(axis, x)| x - origin(axis)).collect();
        model.bump(&x, coef).at(&x).powi(2)
    };
    let sum = |machine: &Trained| -> f64 {
        recipe.rows.iter().zip(&machine.coefficients.coef).map(squared_term).sum()
    };
    model.machines.iter().map(sum).fold(0.0, f64::max).sqrt() * f64::from(f32::EPSILON)
}

/// Whether b is one value of an interval. ν-SVC and ν-SVR need a free vector of each sign.
fn has_loose_b(recipe: &Recipe, machine: &Trained) -> bool {
    if !matches!(recipe.params.task, Task::NuSvc | Task::NuSvr) {
        return !machine.has_free_vector;
    }
    // Each sign's α sum to this many times their bound, so with just as many none is free.
    let at_bound = recipe.params.nu * machine.values.iter().flatten().count() as f64 / 2.0;
    [1.0, -1.0].iter().any(|sign| {
        let support = machine.coefficients.coef.iter().filter(|&coef| sign * coef > 0.0).count();
        (support as f64 - at_bound).abs() < 1e-9
    })
}
