use std::rc::Rc;

use super::{Columns, Join, Kernel, KernelKind, Lanes, simd};

pub static KIND: KernelKind = KernelKind {
    name: "spline",
    title: "Linear spline",
    parameters: &[],
    formula: r"∏_k (1 + x_k z_k + ∫ (x_k − t)_+ (z_k − t)_+ d t)",
    about: "Hinges at every knot t, mirrored about 0.",
    build: |_| Rc::new(Spline),
};

struct Spline;

impl Kernel for Spline {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        out.fill(1.0);
        for (&a, column) in x.iter().zip(&points.axes) {
            let size = Lanes::splat(a.abs());
            simd::join_in_place(out, &column[start..], |product, b| {
                let ab = b * a;
                // With m = min(|a|, |b|) and ab > 0, the integral reduces to ab·m/2 − m³/6.
                let m = b.abs().fast_min(size) & ab.simd_gt(Lanes::ZERO);
                product * (ab + 1.0 + m * (ab * 0.5 - m * m * (1.0 / 6.0)))
            });
        }
    }

    fn per_axis(&self) -> Option<(Rc<dyn Kernel>, Join)> {
        Some((Rc::new(Spline), Join::Product))
    }
}
