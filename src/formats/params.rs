//! Parameters as the library, scenes and attributes spell them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Unknown, choose, refuse_unknown};
use crate::svm::kernel::KERNELS;
use crate::svm::{self, ClassWeight, Error, Multiclass, Task, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number or \"inf\"")]
pub enum Penalty {
    Number(f64),
    Word(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected \"balanced\", or a number for each label")]
pub enum Weights {
    Word(String),
    ByLabel(BTreeMap<String, f64>),
}

/// Any of the parameters. Those left out keep their values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase", expecting = "an object of parameters")]
pub struct Params {
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = r#""svc" | "nu-svc" | "svr" | "nu-svr" | "one-class""#)
    )]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(
            type = r#""linear" | "poly" | "rbf" | "laplace" | "sigmoid" | "bessel" | "anova" | "spline""#
        )
    )]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<String>,
    /// The penalty on violations. `"inf"` or `Infinity` asks for a hard margin.
    #[serde(rename = "C")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#"number | "inf""#))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub c: Option<Penalty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gamma: Option<f64>,
    /// Another way to give `gamma`, as 1/(2σ²).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sigma: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub degree: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coef0: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub epsilon: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nu: Option<f64>,
    /// Factors on C in C-SVC. A label with no points is ignored.
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#"Record<string, number> | "balanced""#))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_weight: Option<Weights>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#""ovo" | "ovr""#))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiclass: Option<String>,
    /// Whether the kernel sees each feature less its mean, over its standard deviation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standardize: Option<bool>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{}"))]
    pub unknown: Unknown,
}

impl Params {
    /// Those of `params` that are not as in `base`.
    pub fn differences(params: &svm::Params, base: &svm::Params) -> Self {
        let mut own = Self::from(params);
        let base = Self::from(base);
        macro_rules! drop_if_same {
            ($($field:ident),+) => { $(if own.$field == base.$field { own.$field = None })+ };
        }
        drop_if_same!(
            task,
            kernel,
            c,
            gamma,
            degree,
            coef0,
            order,
            epsilon,
            nu,
            class_weight,
            multiclass,
            standardize
        );
        own
    }

    /// `base` with these parameters in place of its own.
    pub fn over(self, base: &svm::Params) -> Result<svm::Params, Error> {
        refuse_unknown(&self.unknown, "parameter")?;
        let mut params = base.clone();
        if let Some(name) = self.task {
            params.task = choose("task", &name, &Task::ALL, Task::name)?;
        }
        if let Some(name) = self.kernel {
            params.kernel = choose("kernel", &name, &KERNELS, |kernel| kernel.name)?;
        }
        if let Some(name) = self.multiclass {
            params.multiclass = choose("multiclass", &name, &Multiclass::ALL, Multiclass::name)?;
        }
        params.c = match self.c {
            None => params.c,
            Some(Penalty::Number(c)) => c,
            Some(Penalty::Word(word)) if word == "inf" => f64::INFINITY,
            Some(Penalty::Word(word)) => {
                return Err(Error(format!("C must be a number or \"inf\", not {word:?}")));
            }
        };
        match self.class_weight {
            None => {}
            Some(Weights::ByLabel(weights)) => params.class_weight = ClassWeight::Given(weights),
            Some(Weights::Word(word)) => {
                choose("classWeight, as a word,", &word, &["balanced"], |name| name)?;
                params.class_weight = ClassWeight::Balanced;
            }
        }
        let shape = &mut params.shape;
        if let Some(sigma) = self.sigma {
            require(self.gamma.is_none(), || "give gamma or sigma, not both".into())?;
            shape.gamma = 0.5 / (sigma * sigma);
            require(sigma > 0.0 && shape.gamma.is_normal(), || {
                format!("sigma must be positive and finite, not {sigma}")
            })?;
        }
        shape.gamma = self.gamma.unwrap_or(shape.gamma);
        shape.degree = whole("degree", self.degree)?.unwrap_or(shape.degree);
        shape.coef0 = self.coef0.unwrap_or(shape.coef0);
        shape.order = whole("order", self.order)?.unwrap_or(shape.order);
        params.epsilon = self.epsilon.unwrap_or(params.epsilon);
        params.nu = self.nu.unwrap_or(params.nu);
        params.standardize = self.standardize.unwrap_or(params.standardize);
        params.check().map(|()| params)
    }
}

fn whole(name: &str, value: Option<f64>) -> Result<Option<u32>, Error> {
    let convert = |value: f64| {
        require(f64::from(value as u32) == value, || {
            format!("{name} must be a whole number up to 10, not {value}")
        })?;
        Ok(value as u32)
    };
    value.map(convert).transpose()
}

impl From<&svm::Params> for Params {
    fn from(params: &svm::Params) -> Self {
        Self {
            task: Some(params.task.name().into()),
            kernel: Some(params.kernel.name.into()),
            c: Some(if params.c.is_finite() {
                Penalty::Number(params.c)
            } else {
                Penalty::Word("inf".into())
            }),
            gamma: Some(params.shape.gamma),
            sigma: None,
            degree: Some(params.shape.degree.into()),
            coef0: Some(params.shape.coef0),
            order: Some(params.shape.order.into()),
            epsilon: Some(params.epsilon),
            nu: Some(params.nu),
            class_weight: Some(match &params.class_weight {
                ClassWeight::Given(weights) => Weights::ByLabel(weights.clone()),
                ClassWeight::Balanced => Weights::Word("balanced".into()),
            }),
            multiclass: Some(params.multiclass.name().into()),
            standardize: Some(params.standardize),
            unknown: Unknown::default(),
        }
    }
}
