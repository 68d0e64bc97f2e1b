//! The lifted view: the surface z = f(x), or one of two spaces in which the boundary is flat.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{DVec2, DVec3};

use super::{Activity, Handling, Input, Kind, Panel, Placer, Sight, Watch};
use crate::app::Format;
use crate::app::fit::Fit;
use crate::app::marks::Marks;
use crate::app::motion::Glide;
use crate::figure::Solution;
use crate::figure::field::{Field, Lattice};
use crate::figure::lift::embeddings;
use crate::figure::lift::mesh::Mesh;
use crate::figure::lift::space::{Embedding, Space};
use crate::figure::lift::surface::Surface;
use crate::figure::measure::Measure;
use crate::figure::plot::backdrop::Order;
use crate::figure::shape::{Figure, Polyline, Stroke};
use crate::scene::{Feature, Features, Lift, PanelName, Row, Scene};
use crate::svm::kernel::LINEAR;
use crate::svm::{Budget, ClassWeight, Params, Role, Scaling};

pub static KIND: Kind = Kind {
    handling: Handling::Turn,
    excuse: |scene| {
        scene.params.task.regresses().then_some(
            "In regression the plot already shows f(x) as a height, so there is nothing to lift.",
        )
    },
    measures: &[Measure::FeatureAccuracy],
    poster: Some(Format::LiftPng),
    ..Kind::new::<Lifting>(PanelName::Lift, "Lifted view", "The plane in three dimensions")
};

/// The surface's mesh, which turning the camera does not change.
struct Sheet {
    field: Rc<Field>,
    key: (f64, DVec3),
    mesh: Option<Rc<Mesh>>,
}

#[derive(Default)]
pub struct Lifting {
    watch: Watch<(Order, Lift, Features)>,
    /// What the axes are, since a change of that sets the points flying.
    axes: Watch<(Lift, [Feature; 3])>,
    sheet: RefCell<Option<Sheet>>,
    /// The linear fit to the user's own features.
    fit: Fit,
    /// The scaling that the features are of, while their fit is unfinished.
    solving: Option<Rc<Scaling>>,
    embedding: Option<Embedding>,
    earlier: Option<Embedding>,
    flight: Option<Glide>,
    arrival: f64,
    /// The hand-made features' boundary, back on the plot.
    pulled_back: Rc<[Polyline]>,
    caption: String,
}

impl Panel for Lifting {
    fn work(&mut self, input: &Input, budget: &mut Budget) {
        let Input { scene, solution, viewport, frame, .. } = *input;
        let view = &scene.view;
        if self.axes.is_new((view.lift, view.features.axes)) {
            self.earlier = self.embedding.take();
            self.flight = (view.lift != Lift::Surface).then(Glide::default);
        }
        let order = Order { solution: solution.clone(), focus: solution.focus(scene), viewport };
        if self.watch.is_new((order, view.lift, view.features)) {
            self.solving = None;
            self.pulled_back = Rc::default();
            let outcome = match view.lift {
                Lift::Surface => Ok(()),
                Lift::Features => self.start_features(input),
                Lift::Kernel => self.project(input),
            };
            if let Err(excuse) = outcome {
                self.embedding = None;
                self.caption = excuse.into();
            }
        }
        if self.solving.is_some()
            && let Some(solution) = self.fit.solve(frame.clock, budget)
        {
            self.finish_features(solution, input);
        }
        let share = self.flight.as_mut().and_then(|flight| flight.share(frame));
        if share.is_none() {
            self.flight = None;
        }
        self.arrival = share.unwrap_or(1.0);
    }

    fn activity(&self) -> Activity {
        let is_behind = self.solving.is_some() || self.flight.is_some();
        if is_behind { Activity::Behind } else { Activity::Idle }
    }

    fn figure(&self, sight: &Sight, _: usize, size: DVec2) -> Option<Figure> {
        if self.shows_surface(sight) {
            let surface = surface(sight, size);
            return Some(surface.figure(self.sheet(sight, &surface)));
        }
        Some(self.space(sight, size)?.figure())
    }

    fn placer<'a>(&'a self, sight: &'a Sight, size: DVec2) -> Option<Placer<'a>> {
        if self.shows_surface(sight) {
            let surface = surface(sight, size);
            return Some(Box::new(move |point| surface.place(point)));
        }
        Some(Box::new(self.space(sight, size)?.placer()))
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        if sight.subject.scene.view.lift == Lift::Features {
            let stroke = Stroke::solid(sight.subject.palette.rival, 2.4);
            marks.outlines(std::slice::from_ref(&self.pulled_back), stroke, "your features");
        }
    }

    fn measure(&self, _: Measure, scene: &Scene) -> Option<f64> {
        if scene.view.lift != Lift::Features {
            return None;
        }
        embeddings::accuracy(&self.embedding.as_ref()?.solution)
    }
}

fn surface<'a>(sight: &'a Sight, size: DVec2) -> Surface<'a> {
    Surface::new(sight.subject, sight.viewport, sight.backdrop.field.as_deref(), size)
}

impl Lifting {
    /// It stands in for the other two until there has been a fit to make them from.
    fn shows_surface(&self, sight: &Sight) -> bool {
        sight.subject.scene.view.lift == Lift::Surface || self.caption.is_empty()
    }

    pub fn caption(&self, sight: &Sight) -> String {
        if self.shows_surface(sight) {
            surface(sight, DVec2::ONE).caption()
        } else {
            self.caption.clone()
        }
    }

    fn sheet(&self, sight: &Sight, surface: &Surface) -> Option<Rc<Mesh>> {
        let Some(field) = &sight.backdrop.field else { return surface.sheet() };
        let key = surface.sheet_key();
        let mut kept = self.sheet.borrow_mut();
        kept.take_if(|sheet| sheet.key != key || !Rc::ptr_eq(&sheet.field, field));
        let made = || Sheet { field: field.clone(), key, mesh: surface.sheet() };
        kept.get_or_insert_with(made).mesh.clone()
    }

    fn space<'a>(&'a self, sight: &'a Sight, size: DVec2) -> Option<Space<'a>> {
        Some(Space {
            subject: sight.subject,
            embedding: self.embedding.as_ref()?,
            earlier: self.earlier.as_ref(),
            arrival: self.arrival,
            size,
        })
    }

    fn project(&mut self, input: &Input) -> Result<(), &'static str> {
        let Input { scene, solution, viewport, .. } = *input;
        let machine = solution.lead(scene).ok_or("This projection needs a model.")?;
        machine.norm.ok_or(
            "This kernel is not positive semidefinite, so it has no feature space to show.",
        )?;
        let embedding =
            embeddings::by_kernel(solution, machine, viewport.window, self.embedding.as_ref())
                .ok_or("With w = 0 there is no direction to look along.")?;
        self.caption = embeddings::kernel_caption(embedding.points.len());
        self.embedding = Some(embedding);
        Ok(())
    }

    fn start_features(&mut self, input: &Input) -> Result<(), &'static str> {
        const EXCUSE: &str = "Hand-made features are for separating two classes.";
        let Input { scene, solution, .. } = *input;
        let role = solution.lead_role(scene).filter(|role| *role != Role::Whole).ok_or(EXCUSE)?;
        let scaling = solution.similarity().ok_or(EXCUSE)?.scaling().clone();
        let is_pair = matches!(role, Role::Pair { .. });
        let lifted = |(row, y): (usize, f64)| {
            let own = &solution.rows[row];
            let at = lift(&scene.view.features, &scaling, DVec2::from_slice(own.x()));
            let label = if is_pair { own.label.clone() } else { Some(y.into()) };
            Row::new(own.id, &at.to_array(), label)
        };
        let rows = solution.members(role).into_iter().map(lifted).collect();
        let class_weight =
            if is_pair { solution.params.class_weight.clone() } else { ClassWeight::default() };
        let params =
            Params { kernel: LINEAR, standardize: false, class_weight, ..solution.params.clone() };
        self.fit.pose(&params, rows, input.is_in_gesture);
        self.solving = Some(scaling);
        Ok(())
    }

    fn finish_features(&mut self, solution: Rc<Solution>, Input { scene, viewport, .. }: &Input) {
        let Some(scaling) = self.solving.take() else { return };
        let features = &scene.view.features;
        let lift = |at| lift(features, &scaling, at);
        if let Some((w, b)) = embeddings::affine(&solution) {
            self.pulled_back =
                Lattice::new(viewport, 4.0).sample(|at| w.dot(lift(at)) + b).level_set(0.0);
        }
        self.caption = embeddings::features_caption(&solution);
        let names = features.axes.map(Feature::title);
        self.embedding = Some(embeddings::by_features(solution, &lift, names, viewport.window));
    }
}

/// The features are of the coordinates as the kernel would see them.
fn lift(features: &Features, scaling: &Scaling, at: DVec2) -> DVec3 {
    features.at(DVec2::new(scaling.along(0, at.x), scaling.along(1, at.y)))
}
