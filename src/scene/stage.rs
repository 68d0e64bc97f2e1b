//! The lift, told one step at a time.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    /// The points, seen from above.
    Flat,
    Tilt,
    Rise,
    /// The raised points, seen along the plane that is to part them.
    Gap,
    Plane,
    /// Where that plane cuts the sheet.
    Cut,
    /// The sheet is flat again, and the cut is the boundary.
    Drop,
}

/// An RBF surface rises by this many single bumps at most, and then by all the rest.
pub const MOST_BUMPS: usize = 12;

/// A place among the stages. It lies between them only while the lab glides.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Staging {
    pub progress: f64,
    /// How many bumps have been added. One past [`MOST_BUMPS`], they are the whole surface.
    pub bumps: f64,
}

impl Staging {
    pub const WHOLE: f64 = MOST_BUMPS as f64 + 1.0;

    pub fn at(stage: Stage) -> Self {
        let bumps = if stage < Stage::Rise { 0.0 } else { Self::WHOLE };
        Self { progress: f64::from(stage as u8), bumps }
    }

    /// The rise, with only the first bumps added.
    pub fn of_bumps(count: usize) -> Self {
        Self { bumps: (count as f64).min(Self::WHOLE), ..Self::at(Stage::Rise) }
    }

    /// The nearest stage.
    pub fn stage(self) -> Stage {
        Stage::VARIANTS[self.progress.round() as usize]
    }

    /// How many bumps it stops at, unless that follows from its stage.
    pub fn bump_count(self) -> Option<usize> {
        (self != Self::at(self.stage())).then(|| self.bumps.round() as usize)
    }

    /// How far it has come into a stage from the one before, from 0 to 1.
    pub fn into_stage(self, stage: Stage) -> f64 {
        (self.progress + 1.0 - f64::from(stage as u8)).clamp(0.0, 1.0)
    }
}
