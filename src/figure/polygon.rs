//! Rings of corners, in the plane or in space.

use std::ops::{Add, Mul};

pub fn edges<V: Copy>(ring: &[V]) -> impl Iterator<Item = (V, V)> + '_ {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// The part of a convex ring where `depth`, which is affine, is not negative.
pub fn clipped_ring<V: Copy + Add<Output = V> + Mul<f64, Output = V>>(
    ring: &[V],
    depth: impl Fn(V) -> f64,
) -> Vec<V> {
    let kept = |(from, to): (V, V)| {
        let near = depth(from);
        let far = depth(to);
        [
            (near >= 0.0).then_some(from),
            (near * far < 0.0).then(|| from * (far / (far - near)) + to * (near / (near - far))),
        ]
    };
    edges(ring).flat_map(kept).flatten().collect()
}
