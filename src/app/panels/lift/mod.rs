//! The lifted view: the surface z = f(x), or one of two spaces in which the boundary is flat.

mod kept;
mod twin;

use std::rc::Rc;

use glam::{DVec2, DVec3};

use super::{Activity, Handling, Input, Kind, Panel, Placer, Sight, Watch};
use crate::app::Format;
use crate::app::marks::Marks;
use crate::app::motion::Glide;
use crate::figure::field::Field;
use crate::figure::lift::captions;
use crate::figure::lift::embedding::{Embedding, Flight, Ground};
use crate::figure::lift::mesh::Mesh;
use crate::figure::lift::pose::Viewpoint;
use crate::figure::lift::side::Side;
use crate::figure::lift::space::Space;
use crate::figure::shape::{Anchor, Figure, Shape};
use crate::figure::{Solution, chart};
use crate::scene::{Camera, Features, Lift, PanelName, Point, Window};
use crate::svm::Budget;
use kept::{Kept, Same};
use twin::Twin;

pub static KIND: Kind = Kind {
    handling: Handling::Turn,
    excuse: |scene| {
        scene.params.task.regresses().then_some(
            "In regression the plot already shows f(x) as a height, so there is nothing to lift.",
        )
    },
    poster: Some(Format::LiftPng),
    ..Kind::new::<Lifting>(PanelName::Lift, "Lifted view", "The plane in three dimensions")
};

/// The nodes along a side of the sheet, while it changes in every frame and at rest.
const MOVING_NODES: usize = 64;
const RESTING_NODES: usize = 150;

/// All that an embedding depends on.
#[derive(PartialEq)]
struct Recipe {
    points: Same<Vec<Point>>,
    solution: Option<Rc<Solution>>,
    field: Option<Same<Field>>,
    machine: Option<usize>,
    window: Window,
    lift: Lift,
    features: Features,
    bumps: Option<f64>,
    nodes: usize,
}

#[derive(Default)]
pub struct Lifting {
    /// A change of what the axes are sets the points flying.
    axes: Watch<(Lift, Features)>,
    solution: Option<Rc<Solution>>,
    is_moving: bool,
    embedding: Kept<Recipe, Result<Rc<Embedding>, &'static str>>,
    /// Turning the camera does not change the mesh, which then stays on the graphics card.
    sheet: Kept<(Same<Embedding>, [f64; 2], DVec3), Rc<Mesh>>,
    /// The embedding that the points are flying from, and how far they have come.
    earlier: Option<(Rc<Embedding>, Glide, f64)>,
    twin: Option<Twin>,
}

impl Panel for Lifting {
    fn work(&mut self, input: &Input, budget: &mut Budget) {
        let Input { scene, solution, frame, .. } = *input;
        if self.axes.is_new((scene.view.lift, scene.features.clone())) {
            let shown = self.embedding.take().and_then(Result::ok);
            self.earlier = shown.map(|embedding| (embedding, Glide::default(), 0.0));
        }
        self.earlier = self.earlier.take().and_then(|(embedding, mut glide, _)| {
            glide.share(frame).map(|arrival| (embedding, glide, arrival))
        });
        self.solution = Some(solution.clone());
        self.is_moving = input.is_in_gesture || self.earlier.is_some();
        self.twin = Twin::follow(self.twin.take(), input, budget);
    }

    fn activity(&self) -> Activity {
        let is_behind = self.earlier.is_some() || self.twin.as_ref().is_some_and(Twin::is_behind);
        if is_behind { Activity::Behind } else { Activity::Idle }
    }

    fn figure(&self, sight: &Sight, _: usize, size: DVec2) -> Option<Figure> {
        let embedding = match self.embedding(sight) {
            Ok(embedding) => embedding,
            Err(_) => {
                let palette = sight.subject.palette;
                let words = Shape::text(
                    size / 2.0,
                    "Nothing to lift",
                    Anchor::Middle,
                    palette.muted,
                    palette,
                );
                return Some(Figure { shapes: vec![words], ..chart::blank(size) });
            }
        };
        let flight = self.flight(&embedding);
        if sight.subject.scene.axes.is_line {
            return Some(Side::new(sight.subject, flight, size).figure());
        }
        let space = Space::new(sight.subject, flight, size);
        let key = (Same(embedding.clone()), [space.pose.rise, flight.arrival], space.half);
        Some(space.figure(self.sheet.get(key, || flight.sheet(space.pose.rise, space.half).into())))
    }

    fn placer<'a>(&'a self, sight: &'a Sight, size: DVec2) -> Option<Placer<'a>> {
        let embedding = self.embedding(sight).ok()?;
        let flight = self.flight(&embedding);
        let scene = sight.subject.scene;
        let places: Vec<Option<DVec2>> = if scene.axes.is_line {
            let side = Side::new(sight.subject, flight, size);
            scene.points.iter().map(|point| side.place(point)).collect()
        } else {
            let space = Space::new(sight.subject, flight, size);
            scene.points.iter().map(|point| space.place(point)).collect()
        };
        Some(Box::new(move |point| places[scene.index_of(point.id)?]))
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        if let Some(twin) = &self.twin {
            twin.mark(sight, marks);
        }
    }
}

impl Lifting {
    fn embedding(&self, sight: &Sight) -> Result<Rc<Embedding>, &'static str> {
        let subject = sight.subject;
        let scene = subject.scene;
        let nodes = if self.is_moving { MOVING_NODES } else { RESTING_NODES };
        let field = sight.backdrop.field.as_ref();
        let recipe = Recipe {
            points: Same(scene.points.clone()),
            solution: subject.solution.and(self.solution.clone()),
            field: field.cloned().map(Same),
            machine: subject.solution.and_then(|solution| solution.focus(scene)),
            window: scene.data_view.window,
            lift: scene.view.lift,
            features: scene.features.clone(),
            bumps: scene.staging().map(|staging| staging.bumps),
            nodes,
        };
        let ground =
            Ground { subject, viewport: sight.viewport, field: field.map(Rc::as_ref), nodes };
        self.embedding.get(recipe, || Embedding::new(&ground).map(Rc::new))
    }

    fn flight<'a>(&'a self, embedding: &'a Embedding) -> Flight<'a> {
        match &self.earlier {
            Some((earlier, _, arrival)) => {
                Flight { embedding, earlier: Some(earlier), arrival: *arrival }
            }
            None => Flight { embedding, earlier: None, arrival: 1.0 },
        }
    }

    pub fn caption(&self, sight: &Sight) -> String {
        match self.embedding(sight) {
            Ok(embedding) => captions::caption(&sight.subject, &embedding),
            Err(excuse) => excuse.into(),
        }
    }

    /// If the features are all the monomials of a degree, how they compare with that kernel.
    pub fn comparison(&self, sight: &Sight) -> Option<String> {
        Some(self.twin.as_ref()?.verdict(&sight.subject))
    }

    /// The camera at a viewpoint, in a pane of this `size`.
    pub fn camera(&self, sight: &Sight, viewpoint: Viewpoint, size: DVec2) -> Option<Camera> {
        let embedding = self.embedding(sight).ok()?;
        let normal = Space::new(sight.subject, self.flight(&embedding), size).normal();
        Some(viewpoint.camera(sight.subject.scene, normal))
    }
}
