use serde::{Deserialize, Serialize};

use crate::svm;

/// A class, or in regression a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged, expecting = "a label must be a string or a number")]
pub enum Label {
    Number(f64),
    Text(String),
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
