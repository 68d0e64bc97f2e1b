//! The element's attributes and typed values, which are text.

use glam::DVec2;

use super::params::{Params, Penalty};
use super::scene::Preset;
use super::{all_named, main_named, named};
use crate::scene::{Edit, Lift, Look, Scene, Staging};
use crate::svm::{self, Error};

/// A number as people type it.
pub fn number(name: &str, typed: &str) -> Result<f64, Error> {
    let text = typed.trim().replace('−', "-").replace('∞', "inf");
    // A comma before exactly three digits could separate thousands, so it is not guessed at.
    let is_ambiguous = text
        .split_once(',')
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.trim_start_matches('-') != "0");
    let text = if is_ambiguous { text } else { text.replacen(',', ".", 1) };
    let value = text.parse::<f64>().ok();
    value.filter(|value| !value.is_nan()).ok_or_else(|| {
        Error(format!("{name} must be a number such as 0.5, 2000 or 1e-3, not {typed:?}"))
    })
}

/// `base` with the parameter of this lower-case `name` set from `text`. `None` if there is no
/// such parameter.
pub fn with_parameter(
    base: &svm::Params,
    name: &str,
    text: &str,
) -> Option<Result<svm::Params, Error>> {
    let mut patch = Params::default();
    let mut c = None;
    let word = || Some(text.trim().to_ascii_lowercase());
    let numeric = match name {
        "c" => Some(&mut c),
        "gamma" => Some(&mut patch.gamma),
        "sigma" => Some(&mut patch.sigma),
        "degree" => Some(&mut patch.degree),
        "coef0" => Some(&mut patch.coef0),
        "order" => Some(&mut patch.order),
        "epsilon" => Some(&mut patch.epsilon),
        "nu" => Some(&mut patch.nu),
        _ => None,
    };
    match (numeric, name) {
        (Some(field), _) => match number(name, text) {
            Ok(value) => *field = Some(value),
            Err(error) => return Some(Err(error)),
        },
        (None, "task") => patch.task = word(),
        (None, "kernel") => patch.kernel = word(),
        (None, "multiclass") => patch.multiclass = word(),
        (None, "standardize") => patch.standardize = Some(is_on(text)),
        _ => return None,
    }
    patch.c = c.map(Penalty::Number);
    Some(patch.over(base))
}

fn place(text: &str) -> Result<DVec2, Error> {
    let parts: Vec<&str> = text.split([' ', ',']).filter(|part| !part.is_empty()).collect();
    let [x, y] = parts[..] else {
        return Err(Error(format!("probe must be two numbers such as \"1 -0.5\", not {text:?}")));
    };
    Ok(DVec2::new(number("probe", x)?, number("probe", y)?))
}

/// A switch is on by being present, unless it plainly says otherwise.
fn is_on(text: &str) -> bool {
    !text.trim().eq_ignore_ascii_case("false")
}

/// Applies one attribute to `scene`, or fails and changes nothing. `None` is its removal, which
/// leaves data and parameters as they are.
pub fn apply(scene: &mut Scene, name: &str, value: Option<&str>) -> Result<(), Error> {
    let words = value.map(|text| {
        text.split([' ', ',', '\n', '\t'])
            .filter(|word| !word.is_empty())
            .map(str::to_ascii_lowercase)
    });
    let word = value.map(|text| text.trim().to_ascii_lowercase());
    match (name, value) {
        ("panels", _) => {
            scene.view.panels = words.map(|words| all_named(name, words)).transpose()?
        }
        ("show", _) => scene.view.layers = words.map(|words| all_named(name, words)).transpose()?,
        ("main", _) => {
            scene.view.main = main_named(&value.unwrap_or("plot").trim().to_ascii_lowercase())?
        }
        ("probe", _) => scene.look(Look::Probe(value.map(place).transpose()?))?,
        ("lift", _) => scene.view.lift = named(name, &word.unwrap_or("surface".into()))?,
        ("stage", _) => {
            let stage = word.map(|word| named(name, &word)).transpose()?;
            scene.look(Look::Stage(stage.map(Staging::at)))?
        }
        ("features", Some(text)) => {
            let texts: Vec<&str> = text.split(',').collect();
            scene.features = scene.features.with_texts(&texts)?;
            scene.view.lift = Lift::Features;
        }
        ("bare", _) => scene.limits.is_bare = value.is_some_and(is_on),
        ("controls", _) => {
            scene.limits.controls = words.map(|words| all_named(name, words)).transpose()?
        }
        ("locked", _) => scene.limits.is_locked = value.is_some_and(is_on),
        ("standardize", None) => scene.params.standardize = false,
        ("preset", Some(text)) => {
            let preset = Preset { name: text.trim().to_ascii_lowercase(), ..Preset::default() };
            preset.open()?.load_into(scene)?;
        }
        (_, Some(text)) => {
            if let Some(params) = with_parameter(&scene.params, name, text) {
                scene.apply(Edit::Params(params?))?;
            }
        }
        (_, None) => {}
    }
    Ok(())
}
