use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize};

use crate::svm;

/// A class, or in regression a target.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Label {
    Number(f64),
    Text(String),
}

/// A derived one would copy each label into a buffer, and then try both variants on it.
impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct Either;
        impl Visitor<'_> for Either {
            type Value = Label;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a label, which must be a string or a number")
            }

            fn visit_f64<E>(self, number: f64) -> Result<Label, E> {
                Ok(Label::Number(number))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Label, E> {
                Ok(Label::Number(number as f64))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Label, E> {
                Ok(Label::Number(number as f64))
            }

            fn visit_str<E>(self, text: &str) -> Result<Label, E> {
                Ok(Label::Text(text.into()))
            }
        }
        source.deserialize_any(Either)
    }
}

impl From<&svm::Label> for Label {
    fn from(label: &svm::Label) -> Self {
        match label {
            svm::Label::Number(number) => Self::Number(*number),
            svm::Label::Text(text) => Self::Text(text.to_string()),
        }
    }
}

impl From<Label> for svm::Label {
    fn from(label: Label) -> Self {
        match label {
            Label::Number(number) => Self::Number(number),
            Label::Text(text) => Self::Text(text.into()),
        }
    }
}
