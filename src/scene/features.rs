//! Hand-made features, three of which place a point in the lifted view.

use glam::{DVec2, DVec3};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Feature {
    X,
    Y,
    Xx,
    Yy,
    Xy,
    #[strum(serialize = "xx+yy")]
    SquaredRadius,
    Radius,
    Sum,
}

impl Feature {
    /// Those that the weighted sum is of, in the order of its weights.
    pub const MONOMIALS: [Self; 5] = [Self::X, Self::Y, Self::Xx, Self::Yy, Self::Xy];

    pub fn title(self) -> &'static str {
        match self {
            Self::X => "x₁",
            Self::Y => "x₂",
            Self::Xx => "x₁²",
            Self::Yy => "x₂²",
            Self::Xy => "x₁x₂",
            Self::SquaredRadius => "x₁² + x₂²",
            Self::Radius => "√(x₁² + x₂²)",
            Self::Sum => "weighted sum",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Features {
    pub axes: [Feature; 3],
    pub weights: [f64; 5],
}

impl Default for Features {
    fn default() -> Self {
        Self {
            axes: [Feature::X, Feature::Y, Feature::SquaredRadius],
            weights: [0.0, 0.0, 1.0, 1.0, 0.0],
        }
    }
}

impl Features {
    pub fn at(&self, DVec2 { x, y }: DVec2) -> DVec3 {
        let monomials = [x, y, x * x, y * y, x * y];
        DVec3::from(self.axes.map(|feature| match feature {
            Feature::SquaredRadius => x * x + y * y,
            Feature::Radius => (x * x + y * y).sqrt(),
            Feature::Sum => {
                monomials.iter().zip(self.weights).map(|(value, weight)| value * weight).sum()
            }
            monomial => monomials[monomial as usize],
        }))
    }
}
