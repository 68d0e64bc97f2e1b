//! Sorting, compiled once. The standard sorts add some 10 kB of WebAssembly for each type and order.

use std::cmp::Ordering;

/// An index, with the number that it is ordered by. Equal numbers go by their indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    /// Orders as `f64::total_cmp` does.
    bits: i64,
    pub index: usize,
}

impl Ranked {
    pub fn new(number: f64, index: usize) -> Self {
        let bits = number.to_bits() as i64;
        Self { bits: bits ^ (bits >> 63 & i64::MAX), index }
    }

    /// Each of `numbers`, with its place among them.
    pub fn each(numbers: impl Iterator<Item = f64>) -> Vec<Self> {
        numbers.enumerate().map(|(index, number)| Self::new(number, index)).collect()
    }
}

/// Moves the least `count` to the front, in no order, and the next least to just behind them.
#[inline(never)]
pub fn split_least(items: &mut [Ranked], count: usize) {
    if count < items.len() {
        items.select_nth_unstable(count);
    }
}

/// Moves the least `count` to the front, in order, and gives them.
#[inline(never)]
pub fn sort_least(items: &mut [Ranked], count: usize) -> &[Ranked] {
    let count = count.min(items.len());
    split_least(items, count);
    items[..count].sort_unstable();
    &items[..count]
}

/// `items` by a rising number. Equals keep their order.
pub fn sorted_by_number<T: Clone>(items: &[T], number: impl Fn(&T) -> f64) -> Vec<T> {
    let mut ranked = Ranked::each(items.iter().map(number));
    sort_least(&mut ranked, items.len()).iter().map(|own| items[own.index].clone()).collect()
}

/// `items` in any total order, somewhat more slowly. Equals keep their order.
pub fn sorted_by<T: Clone>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let order = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    order.into_iter().map(|index| items[index].clone()).collect()
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_as_the_standard_library_does() {
        let odd = [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, 5e-324, -5e-324];
        let numbers = (0..200).map(|index| f64::from(index * 37 % 23) - 11.0).chain(odd);
        let mut items: Vec<(usize, f64)> = numbers.enumerate().collect();
        let ours = [
            sorted_by_number(&items, |item| item.1),
            sorted_by(&items, |a, b| a.1.total_cmp(&b.1)),
        ];
        items.sort_by(|a, b| a.1.total_cmp(&b.1));
        assert_eq!(ours, [items.clone(), items]);
    }
}
