//! What a lesson asks of a measure.

use serde::Deserialize;

use crate::figure::measure::{Reading, Value};
use crate::formats::{Unknown, refuse_unknown};
use crate::svm::{Error, require};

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
