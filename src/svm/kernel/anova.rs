use std::rc::Rc;

use super::rbf::Rbf;
use super::{Capacity, Columns, Expansion, Join, Kernel, KernelKind, Shape};
use super::{falloff, simd, sum_over_axes};

pub static KIND: KernelKind = KernelKind {
    name: "anova",
    title: "ANOVA",
    parameters: &["gamma", "degree"],
    formula: r"(∑_k \exp(−$gamma (x_k − z_k)^2))^$degree",
    about: "Alike if close along any one axis.",
    build: |Shape { gamma, degree, .. }| Rc::new(Anova { gamma, degree }),
};

struct Anova {
    gamma: f64,
    degree: u32,
}

impl Kernel for Anova {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        sum_over_axes(x, points, start, out, |x, z| falloff((z - x) * (z - x) * self.gamma));
        simd::map_in_place(out, |sum| simd::power(sum, self.degree));
    }

    fn diagonal(&self, x: &[f64]) -> f64 {
        (x.len() as f64).powi(self.degree as i32)
    }

    /// A degree that reaches the number of axes brings in the whole Gaussian. Below that, only
    /// shared coordinates can defeat it, whatever γ, and a needle-sharp kernel detects them.
    fn capacity(&self, dimensions: usize) -> Capacity {
        if self.degree as usize >= dimensions {
            return Capacity::Unlimited;
        }
        let kernel = Rc::new(Anova { gamma: 1e24, degree: self.degree });
        Capacity::Like { kernel, shift_invariant: true }
    }

    fn per_axis(&self) -> Option<(Rc<dyn Kernel>, Join)> {
        Some((Rc::new(Rbf { gamma: self.gamma }), Join::PowerOfSum(self.degree)))
    }

    /// Along one axis this is a mixture of Gaussians, none sharper than `degree`·γ.
    fn roughness(&self, f: &Expansion) -> f64 {
        let sharpest = Rbf { gamma: self.gamma * f64::from(self.degree) };
        self.diagonal(&[0.0; 2]).sqrt() * sharpest.roughness(f)
    }

    fn cost(&self) -> usize {
        24
    }
}
