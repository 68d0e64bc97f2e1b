use std::rc::Rc;

use super::{Columns, Expansion, Join, Kernel, KernelKind, falloff, simd, squared_distances};

pub static KIND: KernelKind = KernelKind {
    name: "rbf",
    title: "RBF (Gaussian)",
    parameters: &["gamma", "sigma"],
    formula: r"\exp(−$gamma ‖x − z‖^2)",
    about: "A Gaussian bump around each point.",
    build: |shape| Rc::new(Rbf { gamma: shape.gamma }),
};

#[derive(Clone, Copy)]
pub struct Rbf {
    pub gamma: f64,
}

impl Kernel for Rbf {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        squared_distances(x, points, start, out);
        simd::map_in_place(out, |squared| falloff(squared * self.gamma));
    }

    fn diagonal(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn reach(&self, level: f64) -> f64 {
        (-level.ln() / self.gamma).max(0.0).sqrt()
    }

    fn per_axis(&self) -> Option<(Rc<dyn Kernel>, Join)> {
        Some((Rc::new(*self), Join::Product))
    }

    /// By Cauchy–Schwarz in feature space, where the eighth derivative has norm √(15!!)·(2γ)⁴.
    fn roughness(&self, f: &Expansion) -> f64 {
        f.norm * 1424.0 * (2.0 * self.gamma).powi(4)
    }
}
