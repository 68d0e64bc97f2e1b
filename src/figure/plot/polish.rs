//! Moves traced lines onto the exact level set. A grid places them well except at sharp turns and
//! where f is nearly level, which is just where margins pass by their support vectors.

use glam::DVec2;

use crate::figure::shape::Polyline;
use crate::svm::Budget;

/// A vertex this many pixels from the level set is on it.
const CLOSE_ENOUGH: f64 = 0.1;
/// No vertex is moved further, lest it land on another branch.
const FURTHEST: f64 = 5.0;
const MOST_HALVINGS: u32 = 4;
/// About how often f is evaluated for each vertex.
pub const VALUES_PER_VERTEX: usize = 5;

pub struct Polishing {
    rough: Vec<Polyline>,
    pub done: Vec<Polyline>,
    /// The next vertex of the line in hand.
    vertex: usize,
}

impl Polishing {
    pub fn new(rough: &[Polyline]) -> Self {
        Self { rough: rough.to_vec(), done: Vec::new(), vertex: 0 }
    }

    /// `miss` is zero on the lines, and takes `cost` to evaluate. Tells whether it has finished.
    pub fn run(&mut self, miss: &dyn Fn(DVec2) -> f64, cost: usize, budget: &mut Budget) -> bool {
        while let Some(line) = self.rough.last() {
            if self.vertex == 0 {
                self.done.push(Vec::new());
            }
            let Some((done, &at)) = self.done.last_mut().zip(line.get(self.vertex)) else {
                self.rough.pop();
                self.vertex = 0;
                continue;
            };
            let at = settle(
                miss,
                at,
                line[(self.vertex + 1).min(line.len() - 1)] - line[self.vertex.saturating_sub(1)],
            );
            match done.last() {
                Some(&from) => bridge(miss, from, at, MOST_HALVINGS, done),
                None => done.push(at),
            }
            self.vertex += 1;
            budget.spend(VALUES_PER_VERTEX * cost);
            if budget.is_spent() {
                return false;
            }
        }
        true
    }
}

/// Adds `to`, and before it as many vertices as the way from `from` needs.
fn bridge(miss: &dyn Fn(DVec2) -> f64, from: DVec2, to: DVec2, halvings: u32, out: &mut Polyline) {
    let middle = from.midpoint(to);
    let settled = if halvings > 0 { settle(miss, middle, to - from) } else { middle };
    if settled.distance(middle) > 1.5 * CLOSE_ENOUGH {
        bridge(miss, from, settled, halvings - 1, out);
        bridge(miss, settled, to, halvings - 1, out);
    } else {
        out.push(to);
    }
}

/// The nearest zero on the line through `at` that crosses the direction `along`; `at` if none is near.
fn settle(miss: &dyn Fn(DVec2) -> f64, at: DVec2, along: DVec2) -> DVec2 {
    let normal = along.perp().normalize_or(DVec2::X);
    let here = miss(at);
    let is_across = |offset: f64| (miss(at + normal * offset) > 0.0) != (here > 0.0);
    // The first look, which is usually the last, also shows which side to try first.
    let beside = miss(at + normal * CLOSE_ENOUGH);
    if here.abs() <= (beside - here).abs() {
        return at;
    }
    let side = if beside.abs() < here.abs() { 1.0 } else { -1.0 };
    let reaches = std::iter::successors(Some(2.0 * CLOSE_ENOUGH), |reach| Some(1.6 * reach))
        .take_while(|&reach| reach <= FURTHEST);
    let Some(mut far) =
        reaches.flat_map(|reach| [side * reach, -side * reach]).find(|&offset| is_across(offset))
    else {
        return at;
    };
    let mut near = 0.0;
    while (far - near).abs() > CLOSE_ENOUGH {
        let middle = far.midpoint(near);
        if is_across(middle) {
            far = middle;
        } else {
            near = middle;
        }
    }
    at + normal * far.midpoint(near)
}
