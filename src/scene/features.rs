//! Hand-made features, three of which place a point in the lifted view.

use glam::{DVec2, DVec3};

use super::view::named;

named! {
    Feature { X = "x", Y = "y", Xx = "xx", Yy = "yy", Xy = "xy", SquaredRadius = "xx+yy", Radius = "radius", Sum = "sum" }
}

impl Feature {
    /// Those that the weighted sum is of, in the order of its weights.
    pub const MONOMIALS: [Self; 5] = [Self::X, Self::Y, Self::Xx, Self::Yy, Self::Xy];

    pub fn title(self) -> &'static str {
        ["x₁", "x₂", "x₁²", "x₂²", "x₁x₂", "x₁² + x₂²", "√(x₁² + x₂²)", "weighted sum"]
            [self as usize]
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
