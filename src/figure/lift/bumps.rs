//! An RBF machine's f, as b plus one Gaussian for each support vector.

use glam::DVec2;

use crate::figure::Subject;
use crate::scene::{Id, MOST_BUMPS, Staging};
use crate::svm::kernel::RBF;

#[derive(Clone, Copy)]
pub struct Bump {
    pub id: Id,
    pub centre: DVec2,
    /// α·y.
    pub height: f64,
}

pub struct Bumps {
    /// In the order in which they are added: the tallest first, hills and hollows in turn.
    pub list: Vec<Bump>,
    /// The width of each, along each axis.
    pub sigma: DVec2,
    pub b: f64,
}

impl Bumps {
    pub fn of(subject: &Subject) -> Option<Self> {
        let solution = subject.solution.filter(|solution| solution.params.kernel == RBF)?;
        let coefficients = &subject.lead()?.coefficients;
        let mut sides: [Vec<Bump>; 2] = Default::default();
        for (row, &height) in solution.rows.iter().zip(&coefficients.coef) {
            if height != 0.0 {
                sides[usize::from(height < 0.0)].push(Bump {
                    id: row.id,
                    centre: row.place(),
                    height,
                });
            }
        }
        for side in &mut sides {
            // Bumps at the bound C differ only by rounding, which must not decide their order.
            side.sort_by_key(|bump| std::cmp::Reverse((bump.height.abs() as f32).to_bits() >> 6));
        }
        let turns = 0..sides[0].len().max(sides[1].len());
        let list = turns
            .flat_map(|turn| sides.iter().filter_map(move |side| side.get(turn)))
            .copied()
            .collect();
        let scale = &solution.model.as_ref()?.scaling.scale;
        let unit = DVec2::new(scale[0], *scale.last()?);
        Some(Self {
            list,
            sigma: unit / (2.0 * solution.params.shape.gamma).sqrt(),
            b: coefficients.intercept,
        })
    }

    /// How many get a step of their own.
    pub fn singles(&self) -> usize {
        self.list.len().min(MOST_BUMPS)
    }

    pub fn tallest(&self) -> f64 {
        self.list.iter().map(|bump| bump.height.abs()).fold(self.b.abs(), f64::max)
    }

    pub fn height(&self, bump: &Bump, at: DVec2) -> f64 {
        bump.height * (-0.5 * ((at - bump.centre) / self.sigma).length_squared()).exp()
    }

    /// The height at a place, whose whole f is given, once so many bumps have been `added`.
    pub fn sum(&self, added: f64, at: DVec2, f: f64) -> f64 {
        if added >= Staging::WHOLE {
            return f;
        }
        let share =
            |(index, bump): (usize, &Bump)| (added - index as f64).min(1.0) * self.height(bump, at);
        let begun = self.singles().min(added.ceil() as usize);
        let partial: f64 = self.list[..begun].iter().enumerate().map(share).sum();
        let singles = self.singles() as f64;
        partial + (f - partial) * ((added - singles) / (Staging::WHOLE - singles)).max(0.0)
    }

    /// The one that the picture is about: that just added, or else that of the chosen point.
    pub fn featured(&self, subject: &Subject) -> Option<&Bump> {
        match subject.scene.staging() {
            Some(staging) if staging.bumps.ceil() as usize > self.singles() => None,
            Some(staging) => self.list.get((staging.bumps.ceil() as usize).checked_sub(1)?),
            None => self.list.iter().find(|bump| Some(bump.id) == subject.selected),
        }
    }
}
