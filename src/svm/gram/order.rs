//! Orders points so that each block of slots covers a compact region.

use super::BLOCK;
use crate::columns::{Columns, extent};
use crate::sorting::{Ranked, sort_least, split_least};

/// The first `count` of `points`, as the leaves of a k-d tree.
pub fn spatial_order(points: &Columns, count: usize) -> impl Iterator<Item = usize> + use<> {
    let mut order = Ranked::each(std::iter::repeat_n(0.0, count));
    arrange(&mut order, &points.axes);
    order.into_iter().map(|own| own.index)
}

fn arrange(items: &mut [Ranked], axes: &[Vec<f64>]) {
    let widths = axes.iter().map(|axis| {
        let [low, high] = extent(items.iter().map(|item| axis[item.index]));
        (high - low, axis)
    });
    let widest = widths.max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, axis)) = widest else { return };
    items.iter_mut().for_each(|item| *item = Ranked::new(axis[item.index], item.index));
    if items.len() <= BLOCK {
        sort_least(items, BLOCK);
    } else {
        let middle = (items.len() / 2).next_multiple_of(BLOCK);
        split_least(items, middle);
        let (lower, upper) = items.split_at_mut(middle);
        arrange(lower, axes);
        arrange(upper, axes);
    }
}
