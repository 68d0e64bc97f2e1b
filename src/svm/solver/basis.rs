//! The directions in which the free variables may move.
//!
//! Each direction is a pair, as in SMO: its head rises as its tail falls, so the sums hold. The
//! pairs form one tree per sum constraint, and the factor holds the curvature between them.
//! Pairing neighbours keeps that matrix banded when the kernel's reach is short.

use super::factor::{Border, Factor};
use super::problem::Var;

#[derive(Clone, Copy)]
pub struct Pair {
    pub head: Var,
    pub tail: Var,
}

#[derive(Default)]
pub struct Basis {
    pub roots: [Option<Var>; 2],
    /// One for each row of the factor. A tail is a root or an earlier head.
    pub pairs: Vec<Pair>,
    pub factor: Factor,
    /// Whether rows have been removed since the factor was new, each adding rounding error.
    pub is_worn: bool,
}

impl Basis {
    pub fn members(&self) -> impl Iterator<Item = Var> + '_ {
        self.roots.iter().flatten().copied().chain(self.pairs.iter().map(|pair| pair.head))
    }

    pub fn clear(&mut self) {
        self.roots = [None; 2];
        self.pairs.clear();
        self.factor.clear();
        self.is_worn = false;
    }

    pub fn push(&mut self, pair: Pair, border: Border) {
        self.pairs.push(pair);
        self.factor.push(border);
    }

    /// Takes a member out of its tree, joining up its neighbours.
    pub fn remove(&mut self, member: Var) {
        let own = self.pairs.iter().position(|pair| pair.head == member);
        let first_child = || self.pairs.iter().position(|pair| pair.tail == member);
        let row = own.or_else(first_child);
        let heir =
            row.map(|row| if own.is_some() { self.pairs[row].tail } else { self.pairs[row].head });
        for root in self.roots.iter_mut().filter(|root| **root == Some(member)) {
            *root = heir;
        }
        let (Some(row), Some(heir)) = (row, heir) else { return };
        for (child, pair) in self.pairs.iter_mut().enumerate().skip(row + 1) {
            if pair.tail == member {
                pair.tail = heir;
                self.factor.add_row(child, if own.is_some() { 1.0 } else { -1.0 }, row);
            }
        }
        self.pairs.remove(row);
        self.factor.remove(row);
        self.is_worn = true;
    }
}
