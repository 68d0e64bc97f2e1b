//! Arithmetic on a point's coordinates, as a tree that can only be evaluated.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    /// Counted from 0.
    Coordinate(usize),
    Negated(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(Elementary, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// The functions that a formula may call. NumPy and R know them by the same names.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Elementary {
    Abs,
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Tanh,
}

impl Expression {
    pub fn at(&self, x: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Coordinate(axis) => x[*axis],
            Self::Negated(inner) => -inner.at(x),
            Self::Binary(operator, sides) => operator.on(sides[0].at(x), sides[1].at(x)),
            Self::Call(function, inner) => function.of(inner.at(x)),
        }
    }

    /// Its value, unless that is undefined or so large that products of such values overflow.
    pub fn usable_at(&self, x: &[f64]) -> Option<f64> {
        Some(self.at(x)).filter(|value| value.abs() <= 1e100)
    }

    /// How many coordinates a point needs for it.
    pub fn dimensions(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Coordinate(axis) => axis + 1,
            Self::Negated(inner) | Self::Call(_, inner) => inner.dimensions(),
            Self::Binary(_, sides) => sides[0].dimensions().max(sides[1].dimensions()),
        }
    }

    /// Roughly the multiply-adds that take as long as one value.
    pub(crate) fn cost(&self) -> usize {
        8 + match self {
            Self::Number(_) | Self::Coordinate(_) => 0,
            Self::Negated(inner) => inner.cost(),
            Self::Binary(_, sides) => sides[0].cost() + sides[1].cost(),
            Self::Call(_, inner) => 40 + inner.cost(),
        }
    }
}

impl Operator {
    fn on(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            // Small whole powers are by far the commonest, and `pow` is ten times slower.
            Self::Power if right.abs() <= 16.0 && right.fract() == 0.0 => left.powi(right as i32),
            Self::Power => libm::pow(left, right),
        }
    }
}

impl Elementary {
    fn of(self, value: f64) -> f64 {
        match self {
            Self::Abs => value.abs(),
            Self::Sqrt => value.sqrt(),
            Self::Exp => libm::exp(value),
            Self::Log => libm::log(value),
            Self::Sin => libm::sin(value),
            Self::Cos => libm::cos(value),
            Self::Tan => libm::tan(value),
            Self::Tanh => libm::tanh(value),
        }
    }
}
