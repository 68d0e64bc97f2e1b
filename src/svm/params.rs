//! What to fit. Parameters mean what they mean in LIBSVM and scikit-learn.

use std::collections::BTreeMap;
use std::rc::Rc;

use strum::IntoStaticStr;

use super::error::{Error, require};
use super::expression::Expression;
use super::kernel::{Kernel, KernelKind, OWN, Own, RBF, Shape, Terms};
use super::label::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Task {
    Svc,
    NuSvc,
    Svr,
    NuSvr,
    OneClass,
}

impl Task {
    pub const ALL: [Self; 5] = [Self::Svc, Self::NuSvc, Self::Svr, Self::NuSvr, Self::OneClass];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn classifies(self) -> bool {
        matches!(self, Self::Svc | Self::NuSvc)
    }

    pub fn regresses(self) -> bool {
        matches!(self, Self::Svr | Self::NuSvr)
    }

    pub fn uses_c(self) -> bool {
        self == Self::Svc || self.regresses()
    }

    pub fn uses_nu(self) -> bool {
        !matches!(self, Self::Svc | Self::Svr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Multiclass {
    #[strum(serialize = "ovo")]
    OneVsOne,
    #[strum(serialize = "ovr")]
    OneVsRest,
}

impl Multiclass {
    pub const ALL: [Self; 2] = [Self::OneVsOne, Self::OneVsRest];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Factors on C, which only C-SVC reads.
#[derive(Clone, Debug, PartialEq)]
pub enum ClassWeight {
    /// By the label's name; 1 for a class that is not listed.
    Given(BTreeMap<String, f64>),
    /// points / (classes · points in the class).
    Balanced,
}

impl ClassWeight {
    /// The factor for a class that holds `count` of the `points`, among this many `classes`.
    pub fn of(&self, label: &Label, count: usize, points: usize, classes: usize) -> f64 {
        match self {
            Self::Balanced => points as f64 / (classes * count) as f64,
            Self::Given(weights) => weights
                .iter()
                .find(|(name, _)| label.is_named(name))
                .map_or(1.0, |(_, &weight)| weight),
        }
    }
}

impl Default for ClassWeight {
    fn default() -> Self {
        Self::Given(BTreeMap::new())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Params {
    pub task: Task,
    pub kernel: &'static KernelKind,
    pub shape: Shape,
    /// The formulas that the kernel [`OWN`] is of; see [`Params::with_features`].
    pub features: Option<Rc<[Expression]>>,
    /// Infinite for a hard margin.
    pub c: f64,
    pub epsilon: f64,
    pub nu: f64,
    pub class_weight: ClassWeight,
    pub multiclass: Multiclass,
    /// Whether the kernel sees each feature less its mean, over its standard deviation.
    pub standardize: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            task: Task::Svc,
            kernel: RBF,
            shape: Shape { gamma: 1.0, degree: 3, coef0: 1.0, order: 1 },
            features: None,
            c: 1.0,
            epsilon: 0.1,
            nu: 0.5,
            class_weight: ClassWeight::default(),
            multiclass: Multiclass::OneVsOne,
            standardize: false,
        }
    }
}

impl Params {
    /// Checks every parameter, whether or not it is in use.
    pub fn check(&self) -> Result<(), Error> {
        let Shape { gamma, degree, coef0, order } = self.shape;
        let is_positive = |value: f64| value > 0.0 && value.is_finite();
        let rule = |name: &str, value: f64, holds: bool, wanted: &str| {
            require(holds, || format!("{name} must be {wanted}, not {value}"))
        };
        rule("C", self.c, self.c > 0.0, "positive")?;
        rule("gamma", gamma, is_positive(gamma), "positive and finite")?;
        rule("degree", degree.into(), (1..=10).contains(&degree), "a whole number from 1 to 10")?;
        rule("coef0", coef0, coef0.is_finite(), "finite")?;
        rule("order", order.into(), order <= 10, "a whole number from 0 to 10")?;
        let epsilon = self.epsilon;
        rule("epsilon", epsilon, epsilon == 0.0 || is_positive(epsilon), "finite and at least 0")?;
        rule("nu", self.nu, self.nu > 0.0 && self.nu <= 1.0, "above 0 and at most 1")?;
        if let ClassWeight::Given(weights) = &self.class_weight {
            for (label, &weight) in weights {
                rule(
                    &format!("classWeight of {label:?}"),
                    weight,
                    is_positive(weight),
                    "positive and finite",
                )?;
            }
        }
        Ok(())
    }

    /// The linear SVM on these features of the points, which are standardised first if at all.
    pub fn with_features(&self, features: Rc<[Expression]>) -> Self {
        Self { kernel: OWN, features: Some(features), ..self.clone() }
    }

    pub(crate) fn built_kernel(&self) -> Rc<dyn Kernel> {
        match &self.features {
            Some(features) => Rc::new(Own(Terms::of_formulas(features))),
            None => (self.kernel.build)(self.shape),
        }
    }

    pub fn is_hard_margin(&self) -> bool {
        self.task == Task::Svc && self.c.is_infinite()
    }

    /// Whether the kernel is positive semidefinite on points with this many coordinates.
    pub fn is_definite(&self, dimensions: usize) -> bool {
        self.built_kernel().is_definite(dimensions)
    }

    /// Whether the task and kernel read the parameter of this name.
    pub fn uses(&self, name: &str) -> bool {
        match name {
            "C" => self.task.uses_c(),
            "nu" => self.task.uses_nu(),
            "epsilon" => self.task == Task::Svr,
            _ => self.kernel.parameters.contains(&name),
        }
    }

    /// The kernel and the values that it reads, to tell whether a change matters to it.
    pub(crate) fn kernel_in_use(&self) -> (&'static str, [f64; 4]) {
        let Shape { gamma, degree, coef0, order } = self.shape;
        let named = [
            ("gamma", gamma),
            ("degree", degree.into()),
            ("coef0", coef0),
            ("order", order.into()),
        ];
        let read = |(name, value)| if self.kernel.parameters.contains(&name) { value } else { 0.0 };
        (self.kernel.name, named.map(read))
    }
}
