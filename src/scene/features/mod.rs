//! The user's own features. While the lift is by them, the linear SVM on them is the model.

mod formula;
mod monomials;

use std::borrow::Cow;
use std::rc::Rc;

use super::{Lift, Row, Scene};
use crate::svm::{Error, Expression, Params, Similarity, require};
pub use formula::Spelling;
pub use monomials::{HIGHEST_DEGREE, Monomials};

pub const MAX_FEATURES: usize = 20;

/// The names that files have for the ready features, and their formulas.
pub const READY: [(&str, &str); 7] = [
    ("x", "x1"),
    ("y", "x2"),
    ("xx", "x1^2"),
    ("yy", "x2^2"),
    ("xy", "x1*x2"),
    ("xx+yy", "x1^2 + x2^2"),
    ("radius", "sqrt(x1^2 + x2^2)"),
];

/// The name of the feature that is a weighted sum of the first five ready ones.
const SUM: &str = "sum";

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// A ready feature's name, or a formula.
    text: String,
    formula: String,
    expression: Expression,
}

impl Feature {
    pub fn read(text: &str) -> Result<Self, Error> {
        let plain = text.trim().replace('−', "-").replace('₁', "1").replace('₂', "2");
        let ready = READY.iter().find(|(name, formula)| plain == *name || plain == *formula);
        let (text, formula) = ready.copied().unwrap_or((&plain, &plain));
        Ok(Self { text: text.into(), formula: formula.into(), expression: formula::read(formula)? })
    }

    /// From a formula that the lab itself has written.
    fn known(text: &str) -> Self {
        Self::read(text).expect("the lab's own formulas are valid")
    }

    /// As files have it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As the user types it.
    pub fn formula(&self) -> &str {
        &self.formula
    }

    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// As an axis is labelled.
    pub fn title(&self) -> String {
        let spelling = Spelling {
            coordinates: ["x₁", "x₂"],
            times: "·",
            power: "^",
            library: "",
            number: |number| ((number * 1e6).round() / 1e6).to_string(),
        };
        // The space keeps ^2 apart from ^25 and ^2.5.
        let mut title =
            spelling.write(&self.expression).replace('-', "−").replace("sqrt", "√") + " ";
        for (power, raised) in [('2', '²'), ('3', '³'), ('4', '⁴'), ('5', '⁵')] {
            for next in [' ', '·', ')', '/'] {
                title = title.replace(&format!("^{power}{next}"), &format!("{raised}{next}"));
            }
        }
        title.trim_end().into()
    }
}

/// The feature along each axis of the lifted view. With none, an axis on the ground is the plot's
/// own, and the upright one is the sum of the features not on the ground, as w weighs them.
pub type FeatureAxes = [Option<usize>; 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    list: Rc<[Feature]>,
    /// `None` leaves them to the lab.
    axes: Option<FeatureAxes>,
    /// Of x₁, x₂, x₁², x₂² and x₁x₂, in the feature that files and lessons call `sum`.
    weights: [f64; 5],
}

impl Default for Features {
    fn default() -> Self {
        Self {
            list: ["x", "y", "xx+yy"].map(Feature::known).into(),
            axes: None,
            weights: [0.0, 0.0, 1.0, 1.0, 0.0],
        }
    }
}

impl Features {
    pub fn list(&self) -> &[Feature] {
        &self.list
    }

    pub fn weights(&self) -> [f64; 5] {
        self.weights
    }

    pub fn chosen_axes(&self) -> Option<FeatureAxes> {
        self.axes
    }

    /// The axes for points with this many coordinates. Points on a line use the first and the last.
    pub fn axes(&self, dimensions: usize) -> FeatureAxes {
        self.axes.unwrap_or(match (self.list.len(), dimensions) {
            (1, 1) if self.list[0].expression == Expression::Coordinate(0) => [Some(0), None, None],
            (1, _) => [None, None, Some(0)],
            (2, _) => [Some(0), None, Some(1)],
            (_, 1) => [Some(0), None, None],
            (3, _) => [Some(0), Some(1), Some(2)],
            _ => [Some(0), Some(1), None],
        })
    }

    pub fn with_weights(self, weights: [f64; 5]) -> Result<Self, Error> {
        let is_modest = weights.iter().all(|weight| weight.abs() <= 1e6);
        require(is_modest, || "a feature's weight must be within ±1e6".into())?;
        Ok(Self { weights, ..self })
    }

    pub fn with_axes(self, axes: FeatureAxes) -> Result<Self, Error> {
        let count = self.list.len();
        require(axes.into_iter().flatten().all(|feature| feature < count), || {
            format!("an axis must be one of the {count} features, counted from 0, or null")
        })?;
        Ok(Self { axes: Some(axes), ..self })
    }

    /// With these in the place of its own. An error names the feature.
    pub fn with_texts(&self, texts: &[impl AsRef<str>]) -> Result<Self, Error> {
        require((1..=MAX_FEATURES).contains(&texts.len()), || {
            format!(
                "a model takes from 1 to {MAX_FEATURES} features, and this would make {}",
                texts.len()
            )
        })?;
        let read = |(index, text): (usize, &str)| {
            let feature =
                if text.trim() == SUM { self.weighted_sum() } else { Feature::read(text) };
            feature.map_err(|error| error.at(format_args!("Feature {}", index + 1)))
        };
        let list =
            texts.iter().map(AsRef::as_ref).enumerate().map(read).collect::<Result<_, _>>()?;
        let axes = if texts.len() == self.list.len() { self.axes } else { None };
        Ok(Self { list, axes, weights: self.weights })
    }

    fn weighted_sum(&self) -> Result<Feature, Error> {
        let term = |(weight, (_, formula)): (&f64, &(&str, &str))| format!("{weight:?}*{formula}");
        let terms: Vec<String> = self.weights.iter().zip(&READY).map(term).collect();
        let feature = Feature::read(&terms.join(" + ").replace("+ -", "- "))?;
        Ok(Feature { text: SUM.into(), ..feature })
    }

    fn dimensions(&self) -> usize {
        self.list.iter().map(|feature| feature.expression.dimensions()).max().unwrap_or(0)
    }
}

impl Scene {
    /// The user's features or, where those need a coordinate that the points lack, x₁ and x₁².
    pub fn features(&self) -> Cow<'_, Features> {
        if self.features.dimensions() <= self.dimensions() {
            return Cow::Borrowed(&self.features);
        }
        Cow::Owned(Features {
            list: ["x", "xx"].map(Feature::known).into(),
            axes: None,
            ..self.features.clone()
        })
    }

    pub fn has_own_features(&self) -> bool {
        self.view.lift == Lift::Features && self.params.task.classifies()
    }

    /// What is fitted. Own features set the kernel's settings aside.
    pub fn model_params(&self) -> Params {
        if !self.has_own_features() {
            return self.params.clone();
        }
        let features = self.features();
        self.params.with_features(features.list.iter().map(|own| own.expression.clone()).collect())
    }

    /// Refuses a new feature that has no value at one of the points.
    pub(super) fn set_features(&mut self, features: Features) -> Result<(), Error> {
        let rows = self.training_rows();
        let points: Vec<&[f64]> = rows.iter().map(Row::x).collect();
        let scaling =
            (!points.is_empty()).then(|| Similarity::new(&self.params, &points).scaling().clone());
        let old = self.features();
        for (number, feature) in
            (1..).zip(features.list()).filter(|(_, own)| !old.list.contains(own))
        {
            require(feature.expression.dimensions() <= self.dimensions(), || {
                format!("Feature {number}: these points lie on a line, so they have no x2")
            })?;
            let Some(scaling) = &scaling else { continue };
            let is_undefined =
                |x: &&&[f64]| feature.expression.usable_at(&scaling.apply(x)).is_none();
            if let Some(x) = points.iter().find(is_undefined) {
                let place: Vec<String> = x.iter().map(f64::to_string).collect();
                let scaled =
                    if self.params.standardize { ", once that is standardised" } else { "" };
                return Err(Error(format!(
                    "Feature {number}: {} is undefined or too large at the point ({}){scaled}",
                    feature.formula(),
                    place.join(", ")
                )));
            }
        }
        self.features = features;
        Ok(())
    }
}
