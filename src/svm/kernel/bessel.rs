use std::f64::consts::PI;
use std::rc::Rc;
use std::sync::OnceLock;

use super::{Columns, Expansion, Kernel, KernelKind, Shape, simd, squared_distances};

pub static KIND: KernelKind = KernelKind {
    name: "bessel",
    title: "Bessel",
    parameters: &["gamma", "order"],
    formula: r"$order! (2/t)^$order J_$order (t), \quad t = $gamma ‖x − z‖",
    about: "A ripple around each point.",
    build: |Shape { gamma, order, .. }| Rc::new(Bessel { gamma, order }),
};

/// libm's J is too slow for whole rows, so it is fitted once by polynomials on short pieces.
const PIECES_PER_UNIT: f64 = 2.0;
const PIECES: usize = 256;
const TERMS: usize = 12;

struct Bessel {
    gamma: f64,
    order: u32,
}

/// ν!·(2/t)^ν·J_ν(t).
fn exact(order: u32, t: f64) -> f64 {
    let order_f = f64::from(order);
    if t * t < 4.0 * (order_f + 1.0) {
        // The power series, whose terms shrink from the first; the quotient is 0/0 near t = 0.
        let ratio = |k: f64| -t * t / (4.0 * k * (k + order_f));
        return (1..=24).rev().fold(1.0, |sum, k| 1.0 + ratio(f64::from(k)) * sum);
    }
    (1..=order).fold(libm::jn(order as i32, t), |value, k| value * 2.0 * f64::from(k) / t)
}

/// The coefficients, in a variable from −1 to 1, of the Chebyshev interpolant on one piece.
fn fit_piece(order: u32, piece: usize) -> [f64; TERMS] {
    let at = |s: f64| exact(order, (piece as f64 + 0.5 + 0.5 * s) / PIECES_PER_UNIT);
    let nodes: [f64; TERMS] = std::array::from_fn(|k| (PI * (k as f64 + 0.5) / TERMS as f64).cos());
    // Björck and Pereyra's method: divided differences, then a change to the power basis.
    let mut coef = nodes.map(at);
    for k in 1..TERMS {
        for i in (k..TERMS).rev() {
            coef[i] = (coef[i] - coef[i - 1]) / (nodes[i] - nodes[i - k]);
        }
    }
    for k in (0..TERMS - 1).rev() {
        for i in k..TERMS - 1 {
            coef[i] -= nodes[k] * coef[i + 1];
        }
    }
    coef
}

impl Kernel for Bessel {
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
        static TABLES: [OnceLock<Vec<[f64; TERMS]>>; 11] = [const { OnceLock::new() }; 11];
        let table = TABLES[self.order as usize]
            .get_or_init(|| (0..PIECES).map(|piece| fit_piece(self.order, piece)).collect());
        squared_distances(x, points, start, out);
        simd::map_in_place(out, |squared| squared.sqrt() * (self.gamma * PIECES_PER_UNIT));
        for value in out {
            let piece = *value as usize;
            *value = match table.get(piece) {
                Some(coef) => {
                    let s = 2.0 * (*value - piece as f64) - 1.0;
                    let pairs = coef.as_chunks::<2>().0.iter().rev();
                    pairs.fold(0.0, |sum, [even, odd]| sum * (s * s) + (even + odd * s))
                }
                None if value.is_infinite() => 0.0,
                None => exact(self.order, *value / PIECES_PER_UNIT),
            };
        }
    }

    fn is_definite(&self, dimensions: usize) -> bool {
        2 * self.order as usize + 2 >= dimensions
    }

    /// It holds no frequency above γ.
    fn roughness(&self, f: &Expansion) -> f64 {
        f.norm * self.gamma.powi(8)
    }

    fn cost(&self) -> usize {
        30
    }
}
