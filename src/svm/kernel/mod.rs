//! Kernels. Each has one file that declares its formula, parameters and definiteness;
//! to add one, write that file and list it in [`KERNELS`].

mod anova;
mod bessel;
mod laplace;
mod linear;
mod own;
mod poly;
mod rbf;
mod sigmoid;
mod spline;
mod terms;

use std::rc::Rc;

use super::columns::Columns;
use super::simd::{self, LANES, Lanes};
pub(crate) use own::Own;
pub use terms::{Term, Terms};

pub static KERNELS: [&KernelKind; 8] = [
    &linear::KIND,
    &poly::KIND,
    &rbf::KIND,
    &laplace::KIND,
    &sigmoid::KIND,
    &bessel::KIND,
    &anova::KIND,
    &spline::KIND,
];
pub static LINEAR: &KernelKind = &linear::KIND;
pub static POLY: &KernelKind = &poly::KIND;
pub static OWN: &KernelKind = &own::KIND;
pub static RBF: &KernelKind = &rbf::KIND;

/// The numbers that shape a kernel. Each kernel reads only those it declares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub gamma: f64,
    pub degree: u32,
    pub coef0: f64,
    pub order: u32,
}

/// What is known of a kernel before its parameters have values.
#[derive(Debug)]
pub struct KernelKind {
    /// Its name in files and in the library.
    pub name: &'static str,
    pub title: &'static str,
    /// The fields of [`Shape`] that it reads, and `sigma` where that is another view of γ.
    pub parameters: &'static [&'static str],
    /// K(x, z) in a small subset of TeX, with `$name` where a parameter's value goes.
    pub formula: &'static str,
    /// A few words for a student.
    pub about: &'static str,
    pub(crate) build: fn(Shape) -> Rc<dyn Kernel>,
}

impl PartialEq for KernelKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Which labellings of distinct points a kernel can separate.
pub(crate) enum Capacity {
    /// All of them.
    Unlimited,
    /// Those that this well-scaled kernel separates once every axis is scaled to unit size.
    Like { kernel: Rc<dyn Kernel>, shift_invariant: bool },
    /// Those that a plane separates once each of these terms is scaled to unit size.
    OfTerms(Terms),
}

/// How a kernel in the plane is made from one kernel on each axis.
#[derive(Clone, Copy)]
pub(crate) enum Join {
    Product,
    PowerOfSum(u32),
}

/// What bounds the wiggles of f = Σ coef·K(xᵢ, ·).
pub(crate) struct Expansion<'a> {
    pub points: &'a Columns,
    pub coef: &'a [f64],
    /// ‖w‖, if the kernel is definite.
    pub norm: f64,
}

/// A kernel with its parameters. Only `fill` is essential; the rest lets others go faster.
pub(crate) trait Kernel {
    /// Writes K(x, z) for the points z from `start` on, as many as `out` holds (whole vectors).
    fn fill(&self, x: &[f64], points: &Columns, start: usize, out: &mut [f64]);

    /// Whether every kernel matrix is positive semidefinite.
    fn is_definite(&self, _dimensions: usize) -> bool {
        true
    }

    fn capacity(&self, _dimensions: usize) -> Capacity {
        Capacity::Unlimited
    }

    /// The distance beyond which K is below `level`.
    fn reach(&self, _level: f64) -> f64 {
        f64::INFINITY
    }

    /// The explicit feature map, where it is small.
    fn terms(&self, _dimensions: usize) -> Option<Terms> {
        None
    }

    fn per_axis(&self) -> Option<(Rc<dyn Kernel>, Join)> {
        None
    }

    /// A bound on the eighth derivative of f along either axis of the plane.
    fn roughness(&self, _f: &Expansion) -> f64 {
        f64::INFINITY
    }

    /// Roughly the multiply-adds that one value takes.
    fn cost(&self) -> usize {
        12
    }

    fn value(&self, x: &[f64], z: &[f64]) -> f64 {
        let mut out = [0.0; LANES];
        self.fill(x, &Columns::single(z), 0, &mut out);
        out[0]
    }

    /// K(x, x).
    fn diagonal(&self, x: &[f64]) -> f64 {
        self.value(x, x)
    }
}

/// Decaying kernels are exactly zero below this, which is far under rounding error.
pub(crate) const NEGLIGIBLE: f64 = 4.3e-18;

/// exp(−exponent), cut off at [`NEGLIGIBLE`] so that far points drop out of sparse rows.
#[inline(always)]
fn falloff(exponent: Lanes) -> Lanes {
    let limit = Lanes::splat(40.0);
    simd::exp_of_minus(exponent) & exponent.simd_lt(limit)
}

/// Writes the sum over the axes of `term(x, z)`.
#[inline(always)]
fn sum_over_axes(
    x: &[f64],
    points: &Columns,
    start: usize,
    out: &mut [f64],
    term: impl Fn(f64, Lanes) -> Lanes,
) {
    simd::join_in_place(out, &points.axes[0][start..], |_, z| term(x[0], z));
    for (&x, column) in x.iter().zip(&points.axes).skip(1) {
        simd::join_in_place(out, &column[start..], |sum, z| sum + term(x, z));
    }
}

#[inline(always)]
fn dot_products(x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
    sum_over_axes(x, points, start, out, |x, z| z * x);
}

/// From differences, so that points far from the origin keep their digits.
#[inline(always)]
fn squared_distances(x: &[f64], points: &Columns, start: usize, out: &mut [f64]) {
    sum_over_axes(x, points, start, out, |x, z| (z - x) * (z - x));
}
