//! The dot product of the user's own features. It is no entry of [`KERNELS`](super::KERNELS),
//! since it needs formulas where the others need numbers.

use super::{Capacity, Columns, Kernel, KernelKind, Terms, linear};

pub static KIND: KernelKind = KernelKind {
    name: "features",
    title: "Linear, on your own features",
    parameters: &[],
    formula: "φ(x) · φ(z)",
    about: "The dot product of your own features.",
    build: linear::KIND.build,
};

pub struct Own(pub Terms);

impl Kernel for Own {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        let terms = &self.0.list;
        let own: Vec<f64> = terms.iter().map(|term| term.weight * term.at(x)).collect();
        for (index, out) in out.iter_mut().enumerate() {
            let z = points.get(start + index);
            *out = terms.iter().zip(&own).map(|(term, own)| own * term.at(&z)).sum();
        }
    }

    fn capacity(&self, _: usize) -> Capacity {
        Capacity::OfTerms(self.0.clone())
    }

    fn terms(&self, _: usize) -> Option<Terms> {
        Some(self.0.clone())
    }

    fn cost(&self) -> usize {
        self.0.cost()
    }
}
