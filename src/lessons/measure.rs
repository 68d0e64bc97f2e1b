//! What a lesson can ask of the live lab.

use serde::Deserialize;

use crate::formats::{Unknown, choose, refuse_unknown};
use crate::scene::named;
use crate::svm::{Error, require};

named! {
    /// `docs/lessons.md` says what each is.
    Measure {
        C = "C", Gamma = "gamma", Degree = "degree", Nu = "nu", Epsilon = "epsilon", Kernel = "kernel",
        Task = "task", Multiclass = "multiclass", Standardize = "standardize", Preset = "preset",
        Status = "status", Points = "points", SupportVectors = "supportVectors", Errors = "errors",
        Accuracy = "accuracy", MarginWidth = "marginWidth", NormW = "normW", W1 = "w1", W2 = "w2", B = "b",
        TotalSlack = "totalSlack", Primal = "primal", Dual = "dual", Rmse = "rmse", Moved = "moved",
        X = "x", Y = "y", Shift = "shift", F = "f", Margin = "margin", Alpha = "alpha", Slack = "slack",
        Distance = "distance", Selected = "selected", OwnErrors = "ownErrors", OwnWidth = "ownWidth",
        OwnShare = "ownShare", Revealed = "revealed", Lift = "lift", Raise = "raise",
        FeatureAccuracy = "featureAccuracy", SmoStep = "smoStep", SmoDone = "smoDone", GramCell = "gramCell",
        TestPoints = "testPoints", TestAccuracy = "testAccuracy", TestPrecision = "testPrecision",
        TestRecall = "testRecall", Threshold = "threshold", ValidationError = "validationError",
        ValidationExcess = "validationExcess", Machine = "machine", Shown = "shown",
    }
}

/// A measure and what it is of, written `alpha:3`, `alpha:selected` or `shown:hulls`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Reading {
    pub measure: Measure,
    pub of: String,
}

impl TryFrom<String> for Reading {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        use Measure::*;
        let (name, of) = text.split_once(':').unwrap_or((&text, ""));
        let measure = choose("a measure", name, Measure::ALL, Measure::name)?;
        let (is_right, form) = match measure {
            X | Y | Shift | F | Margin | Alpha | Slack | Distance => {
                (of == "selected" || of.parse::<u32>().is_ok(), ":0 or :selected after it")
            }
            Shown => (!of.is_empty(), "a panel or an overlay after it, as in shown:hulls"),
            _ => (of.is_empty(), "nothing after it"),
        };
        require(is_right, || format!("the measure {name} needs {form}"))?;
        Ok(Self { measure, of: of.into() })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Word(&'static str),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a measure")]
struct Limits {
    measure: Reading,
    #[serde(default)]
    at_least: Option<f64>,
    #[serde(default)]
    at_most: Option<f64>,
    #[serde(default)]
    is: Option<String>,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Limits")]
pub struct Condition(Limits);

impl TryFrom<Limits> for Condition {
    type Error = Error;

    fn try_from(limits: Limits) -> Result<Self, Error> {
        refuse_unknown(&limits.unknown, "field of a condition")?;
        require(limits.is.is_some() != limits.at_least.or(limits.at_most).is_some(), || {
            "a condition needs either is, or atLeast and/or atMost".into()
        })?;
        Ok(Self(limits))
    }
}

impl Condition {
    pub fn reading(&self) -> &Reading {
        &self.0.measure
    }

    /// A measure that has no value meets no condition.
    pub fn holds(&self, value: Option<Value>) -> bool {
        let Limits { at_least, at_most, is, .. } = &self.0;
        match value {
            Some(Value::Word(word)) => is.as_deref() == Some(word),
            Some(Value::Number(number)) => {
                is.is_none()
                    && at_least.is_none_or(|least| number >= least)
                    && at_most.is_none_or(|most| number <= most)
            }
            None => false,
        }
    }
}
