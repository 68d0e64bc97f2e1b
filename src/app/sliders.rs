//! The numbers that a student can slide or type.

use crate::figure::numbers;
use crate::formats::attributes;
use crate::scene::presets::Source;
use crate::scene::{Control, Edit, Scene};
use crate::svm::{ClassWeight, Error, Label, Params, Task, require};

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

    /// The parameter's name, which is also its slider's accessible name.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Nu => "nu",
            Self::Epsilon => "epsilon",
            Self::Gamma => "gamma",
            Self::Sigma => "sigma",
            Self::Degree => "degree",
            Self::Coef0 => "coef0",
            Self::Order => "order",
            Self::Weight(_) => "Weight",
            Self::Size => "Points",
            Self::Noise => "Noise",
        }
    }

    pub fn symbol(self) -> Option<&'static str> {
        Some(match self {
            Self::C => "C",
            Self::Nu => "ν",
            Self::Epsilon => "ε",
            Self::Gamma => "γ",
            Self::Sigma => "σ",
            _ => return None,
        })
    }

    /// What the screen calls it.
    pub fn label(self, scene: &Scene) -> String {
        match self {
            Self::Weight(class) if class < scene.classes.len() => {
                format!("Weight of {}", scene.classes[class])
            }
            _ => self.symbol().unwrap_or(self.hint(scene)).into(),
        }
    }

    pub fn control(self) -> Control {
        match self {
            Self::C => Control::C,
            Self::Nu => Control::Nu,
            Self::Epsilon => Control::Epsilon,
            Self::Gamma | Self::Sigma => Control::Gamma,
            Self::Degree => Control::Degree,
            Self::Coef0 => Control::Coef0,
            Self::Order => Control::Order,
            Self::Weight(_) => Control::Weights,
            Self::Size | Self::Noise => Control::Data,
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
            _ => self.name(),
        }
    }

    /// `None` if it has no part in this scene, or is not on offer.
    pub fn value(self, scene: &Scene) -> Option<f64> {
        let params = &scene.params;
        let drawn = scene.source.filter(Source::is_drawn);
        let has_weights = params.task == Task::Svc && params.c.is_finite();
        Some(match self {
            _ if !scene.limits.offers(self.control()) => return None,
            Self::Size => drawn?.size as f64,
            Self::Noise => drawn?.noise,
            Self::Weight(class) if has_weights => weight(scene, class)?,
            Self::Weight(_) => return None,
            _ if !scene.model_params().uses(self.name()) => return None,
            Self::C => params.c,
            Self::Nu => params.nu,
            Self::Epsilon => params.epsilon,
            Self::Gamma => params.shape.gamma,
            Self::Sigma => (0.5 / params.shape.gamma).sqrt(),
            Self::Degree => params.shape.degree.into(),
            Self::Coef0 => params.shape.coef0,
            Self::Order => params.shape.order.into(),
        })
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
                let unit = 10f64.powf((scene.data_view.window.size().y / 3.0).log10().round());
                even(0.0, 2.0 * unit, unit / 100.0)
            }
        }
    }

    pub fn position(self, scene: &Scene) -> f64 {
        let track = self.track(scene);
        let value = self.value(scene).unwrap_or(1.0);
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

    /// An error calls the quantity what the screen does.
    pub fn typed(self, scene: &Scene, text: &str) -> Result<Edit, Error> {
        let label = self.label(scene);
        let value = attributes::number(&label, text)?;
        self.set_to(scene, value).map_err(|Error(message)| {
            Error(match message.rsplit_once(" must be ") {
                Some((_, rule)) => format!("{label} must be {rule}"),
                None => message,
            })
        })
    }

    fn set_to(self, scene: &Scene, value: f64) -> Result<Edit, Error> {
        let name = self.name().to_ascii_lowercase();
        if let Some(params) = attributes::with_parameter(&scene.params, &name, &value.to_string()) {
            return params.map(Edit::Params);
        }
        if let Self::Weight(changed) = self {
            let named = |(class, label): (usize, &Label)| {
                let weight = if class == changed { Some(value) } else { weight(scene, class) };
                (label.to_string(), weight.unwrap_or(1.0))
            };
            let class_weight =
                ClassWeight::Given(scene.classes.iter().enumerate().map(named).collect());
            let params = Params { class_weight, ..scene.params.clone() };
            return params.check().map(|()| Edit::Params(params));
        }
        let mut source = scene.source.ok_or_else(|| Error("choose a data set first".into()))?;
        if self == Self::Size {
            require(value >= 0.0 && value.fract() == 0.0, || {
                format!("it must be a whole number, not {value}")
            })?;
            source.size = value as usize;
        } else {
            source.noise = value;
        }
        source.check().map(|()| Edit::Redraw(source))
    }
}

/// `None` for a class that has no points.
fn weight(scene: &Scene, class: usize) -> Option<f64> {
    let sizes = scene.class_sizes();
    let classes = sizes.iter().filter(|&&size| size > 0).count();
    let size = *sizes.get(class).filter(|&&size| size > 0)?;
    Some(scene.params.class_weight.of(&scene.classes[class], size, sizes.iter().sum(), classes))
}
