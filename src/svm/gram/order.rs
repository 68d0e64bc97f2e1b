//! Orders points so that each block of slots covers a compact region.

use std::cmp::Ordering;

use super::BLOCK;
use crate::columns::extent;

/// Sorts `items` into the leaves of a k-d tree. Given a total `tie_break`, the result does not
/// depend on the order they came in.
pub fn sort_spatially<T>(
    items: &mut [T],
    dimensions: usize,
    coordinate: &impl Fn(&T, usize) -> f64,
    tie_break: &impl Fn(&T, &T) -> Ordering,
) {
    let width = |axis: usize| {
        let [low, high] = extent(items.iter().map(|item| coordinate(item, axis)));
        (high - low, axis)
    };
    let widest = (0..dimensions).map(width).max_by(|a, b| a.0.total_cmp(&b.0));
    let axis = widest.map_or(0, |(_, axis)| axis);
    let compare = |a: &T, b: &T| {
        coordinate(a, axis).total_cmp(&coordinate(b, axis)).then_with(|| tie_break(a, b))
    };
    if items.len() <= BLOCK {
        return items.sort_unstable_by(compare);
    }
    let middle = (items.len() / 2).next_multiple_of(BLOCK);
    items.select_nth_unstable_by(middle, compare);
    let (lower, upper) = items.split_at_mut(middle);
    sort_spatially(lower, dimensions, coordinate, tie_break);
    sort_spatially(upper, dimensions, coordinate, tie_break);
}
