//! Each task as an instance of the solver's one problem. The variables are αᵢyᵢ, over C if the
//! task has one.

use super::params::{Params, Task};
use super::solver::{Layout, Outcome, Terms};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formulation {
    SoftMargin {
        c: f64,
    },
    /// Finds the nearest points of the two classes' convex hulls in feature space. Unlike the
    /// usual dual this is always bounded: hulls that meet show as a distance of zero.
    HardMargin,
    NuSvc {
        nu: f64,
    },
    OneClass {
        nu: f64,
    },
    Svr {
        c: f64,
        epsilon: f64,
    },
    NuSvr {
        c: f64,
        nu: f64,
    },
}

/// How to turn the solver's answer into f.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// f's coefficients are the solver's times this.
    pub factor: f64,
    pub intercept: f64,
    /// The half-width of a regression's tube.
    pub epsilon: f64,
}

impl Formulation {
    pub fn of(&Params { task, c, nu, epsilon, .. }: &Params) -> Self {
        match task {
            Task::Svc if c.is_infinite() => Self::HardMargin,
            Task::Svc => Self::SoftMargin { c },
            Task::NuSvc => Self::NuSvc { nu },
            Task::OneClass => Self::OneClass { nu },
            Task::Svr => Self::Svr { c, epsilon },
            Task::NuSvr => Self::NuSvr { c, nu },
        }
    }

    pub fn layout(self, is_definite: bool) -> Layout {
        let (sides, groups) = match self {
            Self::SoftMargin { .. } | Self::OneClass { .. } => (1, 1),
            Self::Svr { .. } => (2, 1),
            Self::HardMargin | Self::NuSvc { .. } | Self::NuSvr { .. } => (2, 2),
        };
        Layout { sides, groups, is_definite, is_hard_margin: self == Self::HardMargin }
    }

    /// A point's variables, given its target (±1 for a class) and its class's weight.
    pub fn terms(self, target: f64, weight: f64) -> [Terms; 2] {
        let signed =
            |limit: f64, linear| Terms { lower: limit.min(0.0), upper: limit.max(0.0), linear };
        let unused = Terms::default();
        let on_own_side = |terms| if target > 0.0 { [terms, unused] } else { [unused, terms] };
        let tube = |epsilon: f64| [signed(1.0, epsilon - target), signed(-1.0, -epsilon - target)];
        match self {
            Self::SoftMargin { .. } => [signed(target * weight, -target), unused],
            // The sums already keep each variable within 1, so this bound never acts.
            Self::HardMargin => on_own_side(signed(2.0 * target, 0.0)),
            Self::NuSvc { .. } => on_own_side(signed(target, 0.0)),
            Self::OneClass { .. } => [signed(1.0, 0.0), unused],
            Self::Svr { epsilon, .. } => tube(epsilon),
            Self::NuSvr { .. } => tube(0.0),
        }
    }

    pub fn gain(self) -> f64 {
        match self {
            Self::SoftMargin { c } | Self::Svr { c, .. } | Self::NuSvr { c, .. } => c,
            Self::HardMargin | Self::NuSvc { .. } | Self::OneClass { .. } => 1.0,
        }
    }

    /// Each group's sum, given the number of points.
    pub fn sums(self, points: usize) -> [f64; 2] {
        let points = points as f64;
        match self {
            Self::SoftMargin { .. } | Self::Svr { .. } => [0.0; 2],
            Self::HardMargin => [1.0, -1.0],
            Self::OneClass { nu } => [nu * points, 0.0],
            Self::NuSvc { nu } | Self::NuSvr { nu, .. } => [nu * points / 2.0, -nu * points / 2.0],
        }
    }

    /// Whether the margin's width is an unknown, by which f is then divided.
    pub fn finds_separation(self) -> bool {
        matches!(self, Self::HardMargin | Self::NuSvc { .. })
    }

    pub fn read(self, &Outcome { offsets: [first, second], scale, .. }: &Outcome) -> Reading {
        let (factor, intercept, epsilon) = match self {
            Self::SoftMargin { c } => (c, first, 0.0),
            Self::OneClass { .. } => (1.0, first, 0.0),
            Self::HardMargin | Self::NuSvc { .. } => {
                (scale.recip(), first.midpoint(second) / scale, 0.0)
            }
            Self::Svr { c, epsilon } => (c, first, epsilon),
            Self::NuSvr { c, .. } => (c, first.midpoint(second), ((first - second) / 2.0).max(0.0)),
        };
        Reading { factor, intercept, epsilon }
    }

    /// Whether a solution of `earlier` is a useful start for this one.
    pub fn continues_from(self, earlier: Self) -> bool {
        let is_near = (1e-4..=1e4).contains(&(self.gain() / earlier.gain()));
        std::mem::discriminant(&self) == std::mem::discriminant(&earlier) && is_near
    }
}
