use std::rc::Rc;

use super::KernelKind;
use super::poly::Poly;

pub static KIND: KernelKind = KernelKind {
    name: "linear",
    title: "Linear",
    parameters: &[],
    formula: "x · z",
    about: "The plain dot product: f is linear in x.",
    build: |_| Rc::new(Poly { gamma: 1.0, coef0: 0.0, degree: 1 }),
};
