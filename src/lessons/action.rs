//! What "show me" can do.

use glam::DVec2;
use serde::Deserialize;

use crate::formats::named;
use crate::formats::params::Params;
use crate::formats::scene::{Holdout, Point, Preset};
use crate::scene::presets::Source;
use crate::scene::{Edit, Id, Ids, Look, OwnLine, Scene, Staging};
use crate::svm::{Error, require};

/// Points are named by their place in the step's scene, from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an action, which is an object with one field")]
pub enum Action {
    Set(Box<Params>),
    Move((Id, f64, f64)),
    Add(Vec<Point>),
    Remove(Vec<Id>),
    Preset(Preset),
    Holdout(Holdout),
    Line([[f64; 2]; 2]),
    Reveal(bool),
    Lift(String),
    Features(Vec<String>),
    /// A stage of the lift, or none.
    Stage(Option<String>),
    Bumps(usize),
    Raise(f64),
    Threshold(f64),
    Machine(usize),
    /// A layer, an overlay or a panel.
    Show(String),
    Hide(String),
    Probe([f64; 2]),
    // The rest need the fit, so the app performs them once the scene has arrived.
    Select(Id),
    Cell([Id; 2]),
    Prune(bool),
    /// Plays SMO as far as this step, or to its end.
    Smo(usize),
    /// Goes to the best cell of the cross-validation map.
    Best(bool),
}

impl Action {
    /// Whether it must wait until a panel's long job is done.
    pub fn needs_whole_job(&self) -> bool {
        matches!(self, Self::Smo(_) | Self::Best(_))
    }

    pub(super) fn apply(&self, scene: &mut Scene) -> Result<(), Error> {
        let exist = |ids: &[Id]| {
            ids.iter().try_for_each(|&id| {
                require(scene.point(id).is_some(), || format!("there is no point {id}"))
            })
        };
        match self {
            Self::Move((id, ..)) | Self::Select(id) => exist(&[*id])?,
            Self::Remove(ids) => exist(ids)?,
            Self::Cell(ids) => exist(ids)?,
            _ => {}
        }
        let line = scene.data_view.line;
        match self.clone() {
            Self::Set(params) => scene.apply(Edit::Params(params.over(&scene.params)?)),
            Self::Move((id, x, y)) => scene.apply(Edit::Move(id, DVec2::new(x, y))),
            Self::Add(points) => {
                scene.apply(Edit::Append(points.into_iter().map(Point::open).collect()))
            }
            Self::Remove(ids) => scene.apply(Edit::Remove(ids)),
            Self::Preset(preset) => load(preset.open()?, scene),
            Self::Holdout(holdout) => scene.hold_out(Some(holdout.into()), &mut Ids::default()),
            Self::Line(handles) => {
                let is_revealed = line.is_some_and(|line| line.is_revealed);
                let handles = handles.map(DVec2::from);
                scene.apply(Edit::Line(Some(OwnLine { is_revealed, ..OwnLine::through(handles) })))
            }
            Self::Reveal(is_revealed) => {
                scene.apply(Edit::Line(line.map(|line| OwnLine { is_revealed, ..line })))
            }
            Self::Lift(name) => scene.look(Look::Lift(named("lift", &name)?)),
            Self::Features(texts) => {
                scene.apply(Edit::Features(scene.features.with_texts(&texts)?))
            }
            Self::Stage(name) => {
                let stage = name.map(|name| named("stage", &name)).transpose()?;
                scene.look(Look::Stage(stage.map(Staging::at)))
            }
            Self::Bumps(count) => scene.look(Look::Stage(Some(Staging::of_bumps(count)))),
            Self::Raise(height) => scene.look(Look::Raise(height.clamp(0.0, 1.0))),
            Self::Threshold(threshold) => scene.look(Look::Threshold(threshold)),
            Self::Machine(machine) => scene.look(Look::Machine(Some(machine))),
            Self::Show(name) => scene.look(switch(&name, true)?),
            Self::Hide(name) => scene.look(switch(&name, false)?),
            Self::Probe(at) => scene.look(Look::Probe(Some(at.into()))),
            Self::Select(_) | Self::Cell(_) | Self::Prune(_) | Self::Smo(_) | Self::Best(_) => {
                Ok(())
            }
        }
    }
}

/// The step's settings are its author's, so they stay for the new points.
fn load(source: Source, scene: &mut Scene) -> Result<(), Error> {
    let holdout = scene.holdout.filter(|holdout| source.is_drawn() || !holdout.is_fresh);
    let threshold = scene.data_view.threshold;
    source.load_into(scene)?;
    scene.data_view.threshold = threshold;
    scene.hold_out(holdout, &mut Ids::default())
}

fn switch(name: &str, is_on: bool) -> Result<Look, Error> {
    let overlay = named("", name).map(|overlay| Look::Overlay(overlay, is_on));
    let panel = named("", name).map(|panel| Look::Panel(panel, is_on));
    let layer =
        named("a name that is no overlay or panel", name).map(|layer| Look::Layer(layer, is_on));
    overlay.or(panel).or(layer)
}
