//! How several machines choose a class.

use super::setup::{MAX_CLASSES, Role};

/// The classes in the lead: one, or several if they tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Winners(u16);

impl Winners {
    /// The class that is predicted: a tie goes to the first.
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn is_tie(self) -> bool {
        self.0.count_ones() > 1
    }

    pub fn classes(self) -> impl Iterator<Item = usize> {
        (0..MAX_CLASSES).filter(move |class| self.0 >> class & 1 == 1)
    }
}

/// One-vs-one counts votes; one-vs-rest takes the largest f.
pub fn winners(values: impl Iterator<Item = (Role<usize>, f64)>) -> Winners {
    let mut scores = [f64::NEG_INFINITY; MAX_CLASSES];
    for (role, value) in values {
        match role {
            Role::Pair { earlier, later } => {
                let score = &mut scores[if value > 0.0 { later } else { earlier }];
                *score = if *score > 0.0 { *score + 1.0 } else { 1.0 };
            }
            Role::AgainstRest(class) => scores[class] = value,
            Role::Whole => scores[0] = value,
        }
    }
    let mut best = scores[0];
    let mut leaders = 1;
    for (class, &score) in scores.iter().enumerate().skip(1) {
        if score > best {
            best = score;
            leaders = 1 << class;
        } else if score == best && best.is_finite() {
            leaders |= 1 << class;
        }
    }
    Winners(leaders)
}
