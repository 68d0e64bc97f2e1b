//! Vector loops over slices whose length is a multiple of [`LANES`].

pub type Lanes = wide::f64x4;
pub const LANES: usize = 4;

/// The length that `len` values take once padded to whole vectors.
pub fn padded(len: usize) -> usize {
    len.next_multiple_of(LANES)
}

#[inline(always)]
pub fn lanes(values: &[f64]) -> impl Iterator<Item = Lanes> + '_ {
    values.as_chunks::<LANES>().0.iter().map(|&chunk| Lanes::from(chunk))
}

/// Replaces each vector of `values` by `map` of it.
#[inline(always)]
pub fn map_in_place(values: &mut [f64], map: impl Fn(Lanes) -> Lanes) {
    for chunk in values.as_chunks_mut::<LANES>().0 {
        *chunk = map(Lanes::from(*chunk)).to_array();
    }
}

/// Replaces each vector of `values` by `join` of it and its counterpart in `others`.
#[inline(always)]
pub fn join_in_place(values: &mut [f64], others: &[f64], join: impl Fn(Lanes, Lanes) -> Lanes) {
    for (chunk, other) in values.as_chunks_mut::<LANES>().0.iter_mut().zip(lanes(others)) {
        *chunk = join(Lanes::from(*chunk), other).to_array();
    }
}

/// `sum += factor · values`, for any length.
#[inline(always)]
pub fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    let values = &values[..sum.len()];
    join_in_place(sum, values, |sum, value| sum + value * factor);
    let whole = sum.len() - sum.len() % LANES;
    for (sum, value) in sum[whole..].iter_mut().zip(&values[whole..]) {
        *sum += factor * value;
    }
}

/// The dot product of slices of any equal length.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let b = &b[..a.len()];
    let whole = a.len() - a.len() % LANES;
    let body = lanes(a).zip(lanes(b)).fold(Lanes::ZERO, |sum, (a, b)| sum + a * b);
    a[whole..].iter().zip(&b[whole..]).fold(body.reduce_add(), |sum, (a, b)| sum + a * b)
}

#[inline(always)]
pub fn power(base: Lanes, exponent: u32) -> Lanes {
    (1..exponent).fold(base, |product, _| product * base)
}

/// exp(−x) to within two units of rounding, for x from 0 to 700, and nonsense elsewhere. `wide`'s
/// own `exp` handles every input, which makes a kernel row three times slower.
#[inline(always)]
pub fn exp_of_minus(x: Lanes) -> Lanes {
    // Adding this leaves a nearby whole number in the lowest bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    // ln 2, split so that the first part times a whole number is exact.
    const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];
    const TAYLOR: [f64; 13] = {
        let mut terms = [1.0; 13];
        let mut k = 1;
        while k < 13 {
            terms[k] = terms[k - 1] / k as f64;
            k += 1;
        }
        terms
    };
    // −x = twos·ln 2 + r, with |r| ≤ ½·ln 2.
    let rounded = x * -std::f64::consts::LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let r = (twos * -LN_2[0] - x) - twos * LN_2[1];
    let r2 = r * r;
    let r4 = r2 * r2;
    let pair = |k: usize| r * TAYLOR[k + 1] + TAYLOR[k];
    let four = |k: usize| pair(k + 2) * r2 + pair(k);
    let tail = ((r2 * TAYLOR[12] + pair(10)) * r4 + four(6)) * r4 + four(2);
    Lanes::from_bits((tail * r2 + r + 1.0).to_bits() + (rounded.to_bits() << 52_u32))
}

pub fn greatest(values: Lanes) -> f64 {
    values.to_array().into_iter().fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
}

pub fn least(values: Lanes) -> f64 {
    -greatest(-values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_agrees_with_libm() {
        for x in (0..400_000).map(|step| f64::from(step) * 1.000_1e-4) {
            let error = exp_of_minus(Lanes::splat(x)).to_array()[0] / libm::exp(-x) - 1.0;
            assert!(error.abs() <= 2.0 * f64::EPSILON, "exp(−{x}) is off by {error}");
        }
    }
}
