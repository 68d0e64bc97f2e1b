//! The polynomial kernel's fit, beside that of the monomials that the kernel stands for.

use crate::app::fit::{Drawing, Fit};
use crate::app::marks::Marks;
use crate::app::panels::{Input, Sight};
use crate::figure::Subject;
use crate::figure::numbers::counted;
use crate::figure::shape::Stroke;
use crate::scene::features::Monomials;
use crate::scene::{Lift, Scene};
use crate::svm::Budget;
use crate::svm::kernel::{POLY, Shape};

pub struct Twin {
    monomials: Monomials,
    fit: Fit,
    is_behind: bool,
}

impl Twin {
    /// `None` unless the model is of all the monomials up to some degree.
    pub fn follow(old: Option<Self>, input: &Input, budget: &mut Budget) -> Option<Self> {
        let scene = input.scene;
        if !scene.has_own_features() {
            return None;
        }
        let features = scene.features();
        let monomials = Monomials::among(&features, scene.dimensions())?;
        // x and x² are a first lift, where the kernel would be one thing too many.
        if features.list().len() == 2 && !monomials.is_weighted {
            return None;
        }
        let mut by_kernel: Scene = scene.clone();
        by_kernel.view.lift = Lift::Surface;
        by_kernel.params.kernel = POLY;
        by_kernel.params.shape =
            Shape { gamma: 1.0, coef0: 1.0, degree: monomials.degree, order: 1 };

        let mut fit = old.map_or_else(Fit::modest, |old| old.fit);
        fit.follow(&by_kernel, input.is_in_gesture);
        fit.solve(input.frame.clock, budget);
        let solution = fit.solution().cloned();
        if !fit.drawing.follow(
            solution.as_ref(),
            &by_kernel,
            input.viewport,
            Drawing::DRAFT_WORK / 4,
        ) {
            fit.drawing.refine(budget);
        }
        let is_behind = fit.is_behind(&by_kernel) || fit.drawing.progress().is_some();
        Some(Self { monomials, fit, is_behind })
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    fn formula(&self) -> String {
        format!("(x·z + 1){}", ['²', '³', '⁴', '⁵'][self.monomials.degree as usize - 2])
    }

    pub fn mark(&self, sight: &Sight, marks: &mut Marks) {
        let stroke = Stroke::solid(sight.subject.palette.rival.faded(0.4), 7.0);
        let meaning = format!("kernel {}", self.formula());
        marks.outlines(&[self.fit.drawing.backdrop().outline()], stroke, &meaning);
    }

    pub fn verdict(&self, subject: &Subject) -> String {
        let count = subject.scene.features().list().len();
        let steps = subject.scene.dimensions() + self.monomials.degree as usize - 1;
        let movement = subject
            .solution
            .zip(self.fit.solution())
            .and_then(|(own, twin)| own.movement_from(twin));
        let outcome = match movement {
            _ if self.fit.is_solving() => "",
            Some(0.0) => " Both give the same f.",
            Some(_) if !self.monomials.is_weighted => {
                " Weighted as the kernel weighs them, they would give its f."
            }
            _ => "",
        };
        format!(
            "A dot product of these {} takes {count} multiplications, and the kernel {} takes {steps}.{outcome}",
            counted(count, "feature"),
            self.formula()
        )
    }
}
