//! The names of the measures. `docs/lessons.md` says what each is.

use std::str::FromStr;

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use crate::figure::numbers::{percent, short};
use crate::formats::named;
use crate::scene::Id;
use crate::svm::{Error, require};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Measure {
    #[strum(serialize = "C")]
    C,
    Gamma,
    Degree,
    Nu,
    Epsilon,
    Kernel,
    Task,
    Multiclass,
    Standardize,
    Preset,
    Status,
    Points,
    SupportVectors,
    PositiveAlphas,
    Errors,
    Accuracy,
    MarginWidth,
    NormW,
    W1,
    W2,
    B,
    TotalSlack,
    Primal,
    Dual,
    Rmse,
    RSquared,
    Moved,
    X,
    Y,
    Shift,
    F,
    Margin,
    Alpha,
    Slack,
    Distance,
    Selected,
    OwnErrors,
    OwnWidth,
    OwnShare,
    Revealed,
    Lift,
    Raise,
    Stage,
    Features,
    FeatureAccuracy,
    SmoStep,
    SmoDone,
    GramCell,
    TestPoints,
    TestAccuracy,
    TestPrecision,
    TestRecall,
    Threshold,
    ValidationError,
    ValidationExcess,
    Machine,
    Shown,
}

impl Measure {
    fn is_of_a_point(self) -> bool {
        use Measure::*;
        matches!(self, X | Y | Shift | F | Margin | Alpha | Slack | Distance)
    }

    fn is_share(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Accuracy
                | OwnShare
                | FeatureAccuracy
                | TestAccuracy
                | TestPrecision
                | TestRecall
                | ValidationError
        )
    }
}

/// What a measure is of.
#[derive(Clone, Debug, PartialEq)]
pub enum Of {
    Nothing,
    Point(Id),
    Selected,
    Probe,
    Name(String),
}

/// A measure and what it is of, written `alpha:3`, `alpha:selected` or `shown:hulls`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Reading {
    pub measure: Measure,
    pub of: Of,
}

impl FromStr for Reading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let measure: Measure = named("a measure", name)?;
        let needs = |form: &str| format!("the measure {name} needs {form}");
        let of = if measure.is_of_a_point() && rest == "selected" {
            Of::Selected
        } else if measure.is_of_a_point() && rest == "probe" {
            Of::Probe
        } else if measure.is_of_a_point() {
            Of::Point(rest.parse().map_err(|_| Error(needs(":0, :selected or :probe after it")))?)
        } else if measure == Measure::Shown {
            require(!rest.is_empty(), || needs("a name after it, as in shown:hulls"))?;
            Of::Name(rest.into())
        } else {
            require(rest.is_empty(), || needs("nothing after it"))?;
            Of::Nothing
        };
        Ok(Self { measure, of })
    }
}

impl TryFrom<String> for Reading {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl Reading {
    /// A value of this measure as it stands in a sentence.
    pub fn text(&self, value: Option<Value>) -> String {
        match value {
            Some(Value::Number(share)) if self.measure.is_share() => percent(share),
            Some(Value::Number(number)) => short(number, 3),
            Some(Value::Word(word)) => word.into(),
            None => "–".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Word(&'static str),
}
