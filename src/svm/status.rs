//! How a fit ended, and the sentence that says so.

use strum::IntoStaticStr;

/// Ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// The optimality conditions hold to 1e-6, or to rounding error where that is larger.
    Optimal,
    /// They hold, but the kernel is not positive semidefinite, so other solutions may exist.
    Stationary,
    IllConditioned,
    NotSeparable,
    InfeasibleNu,
    Unbounded,
    NeedsData,
}

impl Status {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn has_model(self) -> bool {
        self <= Self::Stationary
    }
}

/// Why there is no model.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoPoints,
    OneClassOnly,
    /// The labels were given under another task, and this one cannot use them.
    WrongLabels(&'static str),
    /// One of the user's own features, counted from 0, has no usable value at a point.
    UndefinedFeature {
        feature: usize,
        at: Vec<f64>,
    },
    HullsMeet,
    OppositeDuplicates,
    IndefiniteHardMargin,
    InfiniteRegressionC,
    NuTooLarge {
        limit: f64,
    },
    NuTooSmall,
    MarginTooThin,
    Rounding,
}

impl Refusal {
    pub fn status(&self) -> Status {
        match self {
            Self::NoPoints
            | Self::OneClassOnly
            | Self::WrongLabels(_)
            | Self::UndefinedFeature { .. } => Status::NeedsData,
            Self::HullsMeet | Self::OppositeDuplicates => Status::NotSeparable,
            Self::IndefiniteHardMargin | Self::InfiniteRegressionC => Status::Unbounded,
            Self::NuTooLarge { .. } | Self::NuTooSmall => Status::InfeasibleNu,
            Self::MarginTooThin | Self::Rounding => Status::IllConditioned,
        }
    }

    /// If the classes cannot be separated, a sentence that says why.
    pub fn no_hard_margin(&self, is_linear: bool) -> Option<String> {
        let cause = match self {
            Self::HullsMeet if is_linear => "the classes’ convex hulls meet",
            Self::HullsMeet => "the classes’ convex hulls meet in feature space",
            Self::OppositeDuplicates => "points of different classes lie at the very same place",
            _ => return None,
        };
        Some(format!("No hard margin exists: {cause}."))
    }

    pub fn message(&self) -> String {
        match self {
            Self::NoPoints => "There are no points to learn from.",
            Self::OneClassOnly => "A classifier needs points of at least two classes.",
            Self::WrongLabels(reason) => reason,
            Self::UndefinedFeature { feature, at } => {
                let place: Vec<String> = at.iter().map(f64::to_string).collect();
                return format!(
                    "Feature {} is undefined or too large at the point ({}). Change the one, or move the other.",
                    feature + 1,
                    place.join(", ")
                );
            }
            Self::HullsMeet | Self::OppositeDuplicates => {
                let cause = self.no_hard_margin(false).unwrap_or_default();
                return cause + " Move the points responsible, or lower C.";
            }
            Self::IndefiniteHardMargin => {
                "This kernel is not positive semidefinite, so it has no hard margin. Lower C, or \
                 choose another kernel."
            }
            Self::InfiniteRegressionC => "Regression needs a finite C. Lower C.",
            Self::NuTooLarge { limit } => {
                let limit = (limit * 1e4 + 1e-9).floor() / 1e4;
                return format!(
                    "ν can be at most {limit} here, which is twice the smaller class’s share of \
                     the points. Lower ν."
                );
            }
            Self::NuTooSmall => {
                "At this ν the classes overlap so much that no margin remains. Raise ν."
            }
            Self::MarginTooThin => {
                "If there is a margin here, it is too thin for 64-bit arithmetic to find. Allow \
                 more violations, standardise the features, or change γ or the degree."
            }
            Self::Rounding => {
                "Rounding error swamps the answer in 64-bit arithmetic. Standardise the features, \
                 or lower C, γ or the degree."
            }
        }
        .into()
    }
}
