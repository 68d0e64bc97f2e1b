//! The lifted view's two modes in which the boundary is flat.

use std::rc::Rc;

use glam::DVec2;

use super::{Input, Watch};
use crate::app::trainer::Trainer;
use crate::app::{Glide, eased};
use crate::figure::field::Lattice;
use crate::figure::lift::embeddings;
use crate::figure::lift::space::Embedding;
use crate::figure::shape::Polyline;
use crate::figure::{Solution, Viewport};
use crate::scene::{Feature, Features, Lift, Row};
use crate::svm::kernel::LINEAR;
use crate::svm::{Budget, ClassWeight, Params, Role, Scaling};

#[derive(Default)]
pub struct Lifting {
    watch: Watch<(Lift, Features, Option<usize>, Viewport)>,
    /// What the axes are, since a change of that sets the points flying.
    axes: Option<(Lift, [Feature; 3])>,
    trainer: Trainer,
    /// The scaling that the features are of, while their fit is unfinished.
    solving: Option<Rc<Scaling>>,
    pub embedding: Option<Embedding>,
    pub earlier: Option<Embedding>,
    flight: Option<Glide>,
    pub arrival: f64,
    /// The hand-made features' boundary, back on the plot.
    pub pulled_back: Rc<[Polyline]>,
    pub caption: String,
}

impl Lifting {
    pub fn is_busy(&self) -> bool {
        self.solving.is_some() || self.flight.is_some()
    }

    pub fn work(&mut self, input: &Input, budget: &mut Budget) {
        let view = &input.scene.view;
        if self
            .watch
            .is_new(input.solution, (view.lift, view.features, view.machine, input.viewport))
        {
            let axes = Some((view.lift, view.features.axes));
            if std::mem::replace(&mut self.axes, axes) != axes {
                (self.earlier, self.flight) = (self.embedding.take(), Some(Glide::default()));
            }
            (self.solving, self.pulled_back) = (None, Rc::default());
            match if view.lift == Lift::Features {
                self.start_features(input)
            } else {
                self.project(input)
            } {
                Ok(()) => {}
                Err(excuse) => (self.embedding, self.caption) = (None, excuse.into()),
            }
        }
        if self.solving.is_some() && self.trainer.svm.solve(budget) {
            self.finish_features(input);
        }
        self.arrival = eased(&mut self.flight, input.now, input.is_calm);
    }

    fn project(
        &mut self,
        Input { scene, solution, viewport, .. }: &Input,
    ) -> Result<(), &'static str> {
        let machine = solution
            .machines()
            .get(solution.focus(scene).unwrap_or(0))
            .ok_or("This projection needs a model.")?;
        machine.norm.ok_or(
            "This kernel is not positive semidefinite, so it has no feature space to show.",
        )?;
        let embedding =
            embeddings::by_kernel(solution, machine, viewport.window, self.embedding.as_ref())
                .ok_or("With w = 0 there is no direction to look along.")?;
        (self.caption, self.embedding) =
            (embeddings::kernel_caption(embedding.points.len()), Some(embedding));
        Ok(())
    }

    fn start_features(
        &mut self,
        Input { scene, solution, .. }: &Input,
    ) -> Result<(), &'static str> {
        let role = solution.lead_role(scene).filter(|_| solution.params.task.classifies());
        let (role, similarity) = role
            .zip(solution.similarity())
            .ok_or("Hand-made features are for separating two classes.")?;
        let is_pair = matches!(role, Role::Pair { .. });
        let lifted = |(row, y): (usize, f64)| {
            let own = &solution.rows[row];
            let at = lift(&scene.view.features, similarity.scaling(), DVec2::from_slice(own.x()));
            Row::new(
                own.id,
                &at.to_array(),
                if is_pair { own.label.clone() } else { Some(y.into()) },
            )
        };
        let rows: Vec<Row> = solution.members(role).into_iter().map(lifted).collect();
        let class_weight =
            if is_pair { solution.params.class_weight.clone() } else { ClassWeight::default() };
        self.trainer.follow(
            &Params { kernel: LINEAR, standardize: false, class_weight, ..solution.params.clone() },
            rows,
        );
        self.solving = Some(similarity.scaling().clone());
        Ok(())
    }

    fn finish_features(&mut self, Input { scene, viewport, .. }: &Input) {
        let (Some(scaling), features) = (self.solving.take(), &scene.view.features) else { return };
        let solution = Rc::new(Solution::of(&mut self.trainer.svm, self.trainer.rows.clone()));
        let lift = |at| lift(features, &scaling, at);
        if let Some((w, b)) = embeddings::affine(&solution) {
            self.pulled_back =
                Lattice::new(viewport, 4.0).sample(|at| w.dot(lift(at)) + b).level_set(0.0);
        }
        self.caption = embeddings::features_caption(&solution);
        self.embedding = Some(embeddings::by_features(
            solution,
            &lift,
            features.axes.map(Feature::title),
            viewport.window,
        ));
    }
}

/// The features are of the coordinates as the kernel would see them.
fn lift(features: &Features, scaling: &Scaling, at: DVec2) -> glam::DVec3 {
    features.at(DVec2::new(scaling.along(0, at.x), scaling.along(1, at.y)))
}
