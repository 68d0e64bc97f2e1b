use std::rc::Rc;

use super::{Capacity, Columns, Kernel, KernelKind, Shape, Terms, dot_products, simd};

pub static KIND: KernelKind = KernelKind {
    name: "poly",
    title: "Polynomial",
    parameters: &["gamma", "degree", "coef0"],
    formula: "($gamma x · z + $coef0)^$degree",
    about: "Powers and products of the features.",
    build: |Shape { gamma, coef0, degree, .. }| Rc::new(Poly { gamma, coef0, degree }),
};

pub struct Poly {
    pub gamma: f64,
    pub coef0: f64,
    pub degree: u32,
}

impl Kernel for Poly {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        dot_products(x, points, start, out);
        simd::map_in_place(out, |dot| simd::power(dot * self.gamma + self.coef0, self.degree));
    }

    fn is_definite(&self, _: usize) -> bool {
        self.coef0 >= 0.0
    }

    fn capacity(&self, _: usize) -> Capacity {
        let coef0 = if self.coef0 == 0.0 { 0.0 } else { 1.0 };
        Capacity::Like {
            kernel: Rc::new(Poly { gamma: 1.0, coef0, degree: self.degree }),
            shift_invariant: coef0 != 0.0 || self.degree == 1,
        }
    }

    fn terms(&self, dimensions: usize) -> Option<Terms> {
        Terms::of_power(dimensions, self.gamma, self.coef0, self.degree)
    }

    fn cost(&self) -> usize {
        3 + self.degree as usize
    }
}
