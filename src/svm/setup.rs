//! Everything that the machines read: the data, the parameters, and what follows from them.

use std::rc::Rc;

use super::columns::Coordinates;
use super::dataset::{Dataset, Key, Scaling};
use super::formulation::Formulation;
use super::kernel::Kernel;
use super::label::Label;
use super::params::{Multiclass, Params, Task};
use super::status::Refusal;

pub const MAX_CLASSES: usize = 10;

/// Which points one machine learns from. Classes are named by a `C`: a label, or its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role<C> {
    /// f > 0 favours `later`.
    Pair { earlier: C, later: C },
    /// f > 0 favours this class over all the others.
    AgainstRest(C),
    /// Every point, with no classes.
    Whole,
}

impl<C: PartialEq> Role<C> {
    /// The sign that f should have on a class, unless the machine leaves that class out.
    pub fn sign(&self, class: &C) -> Option<f64> {
        match self {
            Self::Pair { later, .. } if later == class => Some(1.0),
            Self::Pair { earlier, .. } => (earlier == class).then_some(-1.0),
            Self::AgainstRest(own) => Some(if own == class { 1.0 } else { -1.0 }),
            Self::Whole => Some(1.0),
        }
    }

    pub fn map<D>(&self, rename: impl Fn(&C) -> D) -> Role<D> {
        match self {
            Self::Pair { earlier, later } => {
                Role::Pair { earlier: rename(earlier), later: rename(later) }
            }
            Self::AgainstRest(own) => Role::AgainstRest(rename(own)),
            Self::Whole => Role::Whole,
        }
    }
}

/// The machines that a task needs for this many classes, in their public order.
pub fn roles(params: &Params, classes: usize) -> Vec<Role<usize>> {
    if !params.task.classifies() {
        return vec![Role::Whole];
    }
    if classes > 2 && params.multiclass == Multiclass::OneVsRest {
        return (0..classes).map(Role::AgainstRest).collect();
    }
    let pairs = |earlier| (earlier + 1..classes).map(move |later| Role::Pair { earlier, later });
    (0..classes).flat_map(pairs).collect()
}

pub struct Setup {
    pub params: Params,
    pub data: Dataset,
    pub kernel: Rc<dyn Kernel>,
    pub scaling: Rc<Scaling>,
    pub classes: Rc<[Label]>,
    /// Each class's factor on C.
    pub weights: Vec<f64>,
    /// Each machine's share of the memory for kernel rows.
    pub cache_bytes: usize,
}

impl Setup {
    pub fn new(params: Params) -> Self {
        Self {
            kernel: params.built_kernel(),
            params,
            data: Dataset::default(),
            scaling: Rc::new(Scaling::identity(0)),
            classes: Rc::default(),
            weights: Vec::new(),
            cache_bytes: 0,
        }
    }

    pub fn formulation(&self) -> Formulation {
        Formulation::of(&self.params)
    }

    pub fn is_definite(&self) -> bool {
        self.kernel.is_definite(self.data.dimensions())
    }

    /// A point as the kernel sees it.
    pub fn point(&self, key: Key) -> Coordinates {
        self.scaling.apply(self.data.point(key))
    }

    /// A point's target and weight in a machine, if it exists and takes part.
    pub fn target(&self, role: &Role<Label>, key: Key) -> Option<(f64, f64)> {
        match self.params.task {
            Task::OneClass => self.data.contains(key).then_some((1.0, 1.0)),
            Task::Svr | Task::NuSvr => Some((self.data.label(key)?.number()?, 1.0)),
            Task::Svc | Task::NuSvc => {
                let label = self.data.label(key)?;
                Some((role.sign(label)?, self.weights[self.classes.binary_search(label).ok()?]))
            }
        }
    }

    pub fn current_weights(&self) -> Vec<f64> {
        let points = self.data.len();
        let classes = self.classes.len();
        let weight = |(label, &count)| self.params.class_weight.of(label, count, points, classes);
        self.data.counts().iter().take(classes).map(weight).collect()
    }

    /// What rules out a model before any solving.
    pub fn obstacle(&self) -> Option<Refusal> {
        let params = &self.params;
        let counts = self.data.counts();
        let has_text = counts.last_key_value().is_some_and(|(label, _)| label.number().is_none());
        let classifies = params.task.classifies();
        let regresses = params.task.regresses();
        Some(if self.data.len() == 0 {
            Refusal::NoPoints
        } else if regresses && (has_text || self.data.has_unlabelled()) {
            Refusal::WrongLabels("Regression needs a number as every point’s label.")
        } else if classifies && (counts.len() > MAX_CLASSES || self.data.has_unlabelled()) {
            Refusal::WrongLabels(
                "A classifier needs a label on every point, from at most 10 classes.",
            )
        } else if classifies && counts.len() < 2 {
            Refusal::OneClassOnly
        } else if regresses && params.c.is_infinite() {
            Refusal::InfiniteRegressionC
        } else if params.is_hard_margin() && !self.is_definite() {
            Refusal::IndefiniteHardMargin
        } else {
            let limit = (params.task == Task::NuSvc).then(|| self.nu_limit());
            Refusal::NuTooLarge { limit: limit.filter(|&limit| params.nu > limit)? }
        })
    }

    /// The first point at which one of the user's own features has no usable value. This needs
    /// the scaling to be up to date.
    pub fn undefined_feature(&self) -> Option<Refusal> {
        let features = self.params.features.as_ref()?;
        self.data.keys().iter().find_map(|&key| {
            let x = self.point(key);
            let feature = features.iter().position(|feature| feature.usable_at(&x).is_none())?;
            Some(Refusal::UndefinedFeature { feature, at: self.data.point(key).to_vec() })
        })
    }

    /// The largest ν that every machine can meet.
    fn nu_limit(&self) -> f64 {
        let counts: Vec<usize> = self.data.counts().values().copied().collect();
        let limit = |role: &Role<usize>| {
            let side = |sign: f64| {
                let on_side =
                    counts.iter().enumerate().filter(|(class, _)| role.sign(class) == Some(sign));
                on_side.map(|(_, &count)| count as f64).sum::<f64>()
            };
            2.0 * side(1.0).min(side(-1.0)) / (side(1.0) + side(-1.0))
        };
        roles(&self.params, counts.len()).iter().map(limit).fold(1.0, f64::min)
    }
}
