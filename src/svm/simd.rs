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

pub fn greatest(values: Lanes) -> f64 {
    values.to_array().into_iter().fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a })
}

pub fn least(values: Lanes) -> f64 {
    -greatest(-values)
}
