use std::rc::Rc;

use super::{Columns, Expansion, Kernel, KernelKind, Lanes, Shape, dot_products, falloff, simd};

pub static KIND: KernelKind = KernelKind {
    name: "sigmoid",
    title: "Sigmoid (hyperbolic tangent)",
    parameters: &["gamma", "coef0"],
    formula: r"\tanh($gamma x · z + $coef0)",
    about: "Not a dot product in any feature space.",
    build: |Shape { gamma, coef0, .. }| Rc::new(Sigmoid { gamma, coef0 }),
};

/// No eighth derivative of tanh is larger.
const STEEPEST: f64 = 1224.0;

struct Sigmoid {
    gamma: f64,
    coef0: f64,
}

impl Kernel for Sigmoid {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        dot_products(x, points, start, out);
        simd::map_in_place(out, |dot| {
            let argument = dot * self.gamma + self.coef0;
            let decay = falloff(argument.abs() * 2.0);
            ((Lanes::ONE - decay) / (Lanes::ONE + decay)).copysign(argument)
        });
    }

    fn is_definite(&self, _: usize) -> bool {
        false
    }

    fn roughness(&self, f: &Expansion) -> f64 {
        let along = |column: &Vec<f64>| {
            let terms = column.iter().zip(f.coef);
            terms.map(|(x, coef)| coef.abs() * (self.gamma * x).powi(8)).sum::<f64>()
        };
        STEEPEST * f.points.axes.iter().map(along).fold(0.0, f64::max)
    }
}
