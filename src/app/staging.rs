//! The steps through which the lift is told.

use strum::VariantArray;

use super::App;
use crate::figure::lift::bumps::Bumps;
use crate::scene::{Lift, Stage, Staging};

impl App {
    /// Points on a line need no camera, and an RBF surface rises bump by bump.
    pub fn stagings(&self) -> Vec<Staging> {
        let scene = self.scene();
        let bumps = Bumps::of(&self.subject()).filter(|_| scene.view.lift == Lift::Surface);
        let mut steps = Vec::new();
        for &stage in Stage::VARIANTS {
            if stage == Stage::Rise
                && let Some(bumps) = &bumps
            {
                steps.extend((1..=bumps.singles()).map(Staging::of_bumps));
            }
            if !(scene.axes.is_line && matches!(stage, Stage::Tilt | Stage::Gap)) {
                steps.push(Staging::at(stage));
            }
        }
        steps
    }

    /// The step after the present one, or the step before it. `None` at the end, or if unstaged.
    pub fn next_staging(&self, is_forward: bool) -> Option<Staging> {
        let present = self.document.scene().staging()?;
        let mut steps = self.stagings().into_iter();
        if is_forward {
            steps.find(|&step| step > present)
        } else {
            steps.rfind(|&step| step < present)
        }
    }
}
