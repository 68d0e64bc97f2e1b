//! The numbers that a student can slide or type.

use crate::figure::numbers;
use crate::formats::attributes;
use crate::scene::presets::Source;
use crate::scene::{Control, Edit, Scene};
use crate::svm::{ClassWeight, Error, Task, require};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    C,
    Nu,
    Epsilon,
    Gamma,
    Sigma,
    Degree,
    Coef0,
    Order,
    /// A class's factor on C.
    Weight(usize),
    Size,
    Noise,
}

/// A slider's positions, which on a logarithmic one are powers of ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    is_logarithmic: bool,
}

/// The last finite position of C. One step further is ∞.
const LAST_FINITE_C: f64 = 6.0;

impl Quantity {
    pub const OF_THE_MODEL: [Self; 7] =
        [Self::C, Self::Nu, Self::Epsilon, Self::Gamma, Self::Degree, Self::Coef0, Self::Order];

    /// Its accessible name, its symbol if it has one, and the control that it is part of.
    pub fn about(self) -> (&'static str, &'static str, Control) {
        match self {
            Self::C => ("C", "C", Control::C),
            Self::Nu => ("nu", "ν", Control::Nu),
            Self::Epsilon => ("epsilon", "ε", Control::Epsilon),
            Self::Gamma => ("gamma", "γ", Control::Gamma),
            Self::Sigma => ("sigma", "σ", Control::Gamma),
            Self::Degree => ("degree", "", Control::Degree),
            Self::Coef0 => ("coef0", "", Control::Coef0),
            Self::Order => ("order", "", Control::Order),
            Self::Weight(_) => ("weight", "", Control::Weights),
            Self::Size => ("Points", "", Control::Data),
            Self::Noise => ("Noise", "", Control::Data),
        }
    }

    /// A few words on what it does.
    pub fn hint(self, scene: &Scene) -> &'static str {
        match self {
            Self::C if scene.params.is_hard_margin() => "hard margin: no violations",
            Self::C => "penalty for violations",
            Self::Nu => "nu, the share that may violate",
            Self::Epsilon => "half-width of the tube",
            Self::Gamma if scene.params.uses("coef0") => "scale of x · z",
            Self::Gamma => "narrowness",
            Self::Degree => "Degree",
            Self::Coef0 => "Constant (coef0)",
            Self::Order => "Order",
            _ => self.about().0,
        }
    }

    /// `None` if it has no part in this scene, or is not on offer.
    pub fn value(self, scene: &Scene) -> Option<f64> {
        let (params, (name, .., control)) = (&scene.params, self.about());
        let drawn = scene.source.filter(Source::is_drawn);
        let value = match self {
            Self::Size => Some(drawn?.size as f64),
            Self::Noise => Some(drawn?.noise),
            Self::Weight(class) => {
                (params.task == Task::Svc && params.c.is_finite()).then(|| weight(scene, class))?
            }
            _ if !params.uses(name) => None,
            Self::C => Some(params.c),
            Self::Nu => Some(params.nu),
            Self::Epsilon => Some(params.epsilon),
            Self::Gamma => Some(params.shape.gamma),
            Self::Sigma => Some((0.5 / params.shape.gamma).sqrt()),
            Self::Degree => Some(params.shape.degree.into()),
            Self::Coef0 => Some(params.shape.coef0),
            Self::Order => Some(params.shape.order.into()),
        };
        value.filter(|_| scene.view.offers(control))
    }

    /// What its field shows. A value that only follows from others is rounded.
    pub fn text(self, scene: &Scene) -> String {
        let value = self.value(scene).unwrap_or(0.0);
        numbers::typed(numbers::rounded(
            value,
            if matches!(self, Self::Sigma | Self::Weight(_)) { 3 } else { 5 },
        ))
    }

    pub fn track(self, scene: &Scene) -> Track {
        let even = |min, max, step| Track { min, max, step, is_logarithmic: false };
        let powers = |min, max| Track { min, max, step: 0.025, is_logarithmic: true };
        match self {
            Self::C => powers(
                -3.0,
                LAST_FINITE_C + if scene.params.task == Task::Svc { 0.025 } else { 0.0 },
            ),
            Self::Gamma | Self::Sigma => powers(-3.0, 3.0),
            Self::Weight(_) => powers(-2.0, 2.0),
            Self::Size => powers(1.0, 4.0),
            Self::Nu => even(0.01, 1.0, 0.01),
            Self::Degree => even(1.0, 10.0, 1.0),
            Self::Coef0 => even(-5.0, 5.0, 0.1),
            Self::Order => even(0.0, 10.0, 1.0),
            Self::Noise => even(0.0, 1.5, 0.01),
            // ε is in the target's units.
            Self::Epsilon => {
                let unit = 10f64.powf((scene.view.window.size().y / 3.0).log10().round());
                even(0.0, 2.0 * unit, unit / 100.0)
            }
        }
    }

    pub fn position(self, scene: &Scene) -> f64 {
        let (track, value) = (self.track(scene), self.value(scene).unwrap_or(1.0));
        let last = if self == Self::C && value.is_finite() { LAST_FINITE_C } else { track.max };
        (if track.is_logarithmic { value.log10() } else { value }).clamp(track.min, last)
    }

    pub fn slid_to(self, scene: &Scene, position: f64) -> Result<Edit, Error> {
        let value = match self {
            Self::C if position > LAST_FINITE_C + 0.01 => f64::INFINITY,
            Self::Size => numbers::rounded(10f64.powf(position), 2).round(),
            _ if self.track(scene).is_logarithmic => numbers::rounded(10f64.powf(position), 2),
            _ => position,
        };
        self.typed(scene, &value.to_string())
    }

    pub fn typed(self, scene: &Scene, text: &str) -> Result<Edit, Error> {
        let name = self.about().0.to_ascii_lowercase();
        if let Some(params) = attributes::with_parameter(&scene.params, &name, text) {
            return params.map(Edit::Params);
        }
        let value = attributes::number(&name, text)?;
        match (self, scene.source) {
            (Self::Weight(changed), _) => {
                let named = |(class, label): (usize, &_)| {
                    (
                        ToString::to_string(label),
                        if class == changed { value } else { weight(scene, class).unwrap_or(1.0) },
                    )
                };
                // `collect` would bring a sort of its own into the WebAssembly.
                let mut weights = std::collections::BTreeMap::new();
                weights.extend(scene.classes.iter().enumerate().map(named));
                let class_weight = ClassWeight::Given(weights);
                Ok(Edit::Params(crate::svm::Params { class_weight, ..scene.params.clone() }))
            }
            (Self::Size, Some(source)) => {
                require(value >= 0.0 && value.fract() == 0.0, || {
                    format!("the number of points must be whole, not {value}")
                })?;
                Ok(Edit::Preset(Source { size: value as usize, ..source }))
            }
            (_, source) => source
                .map(|source| Edit::Preset(Source { noise: value, ..source }))
                .ok_or_else(|| Error("choose a data set first".into())),
        }
    }
}

/// `None` for a class that has no points.
fn weight(scene: &Scene, class: usize) -> Option<f64> {
    let mut counts = [0; crate::svm::MAX_CLASSES];
    scene.training_points().filter_map(|point| point.class).for_each(|class| counts[class] += 1);
    let classes = counts.iter().filter(|&&count| count > 0).count();
    let count = counts.get(class).filter(|&&count| count > 0)?;
    Some(scene.params.class_weight.of(&scene.classes[class], *count, counts.iter().sum(), classes))
}
