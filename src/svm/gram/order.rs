//! Orders points so that each block of slots covers a compact region.

use super::BLOCK;
use crate::columns::{Columns, extent};

/// The first `count` of `points`, as the leaves of a k-d tree.
pub fn spatial_order(points: &Columns, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    arrange(&mut order, &points.axes);
    order
}

fn arrange(items: &mut [usize], axes: &[Vec<f64>]) {
    let widths = axes.iter().map(|axis| {
        let [low, high] = extent(items.iter().map(|&point| axis[point]));
        (high - low, axis)
    });
    let widest = widths.max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, axis)) = widest else { return };
    let along_axis = |a: &usize, b: &usize| axis[*a].total_cmp(&axis[*b]).then(a.cmp(b));
    if items.len() <= BLOCK {
        items.sort_unstable_by(along_axis);
    } else {
        let middle = (items.len() / 2).next_multiple_of(BLOCK);
        items.select_nth_unstable_by(middle, along_axis);
        let (lower, upper) = items.split_at_mut(middle);
        arrange(lower, axes);
        arrange(upper, axes);
    }
}
