use std::rc::Rc;

use super::{Columns, Kernel, KernelKind, falloff, simd, squared_distances};

pub static KIND: KernelKind = KernelKind {
    name: "laplace",
    title: "Laplace",
    parameters: &["gamma"],
    formula: r"\exp(−$gamma ‖x − z‖)",
    about: "A sharp peak around each point.",
    build: |shape| Rc::new(Laplace { gamma: shape.gamma }),
};

struct Laplace {
    gamma: f64,
}

impl Kernel for Laplace {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        squared_distances(x, points, start, out);
        simd::map_in_place(out, |squared| falloff(squared.sqrt() * self.gamma));
    }

    fn diagonal(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn reach(&self, level: f64) -> f64 {
        (-level.ln() / self.gamma).max(0.0)
    }
}
