//! What "show me" can do.

use glam::DVec2;
use serde::Deserialize;

use crate::formats::choose;
use crate::formats::params::Params;
use crate::formats::scene::{Holdout, Point, Preset};
use crate::scene::{self, Edit, Feature, Id, Lift, Overlay, OwnLine, Panel, Scene};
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
    Features([String; 3]),
    Raise(f64),
    Threshold(f64),
    Machine(usize),
    /// A panel or an overlay.
    Show(String),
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
        let view = &mut scene.view;
        match self.clone() {
            Self::Set(params) => scene.params = params.over(&scene.params)?,
            Self::Move((id, x, y)) => scene.apply(Edit::Move(id, DVec2::new(x, y)))?,
            Self::Add(points) => {
                scene.apply(Edit::Append(points.into_iter().map(Point::open).collect()))?
            }
            Self::Remove(ids) => scene.apply(Edit::Remove(ids))?,
            Self::Preset(preset) => scene.apply(Edit::Preset(preset.open()?))?,
            Self::Holdout(Holdout { fresh, seed }) => {
                scene.apply(Edit::HoldOut(Some(scene::Holdout { is_fresh: fresh, seed })))?
            }
            Self::Line(handles) => {
                view.line = Some(OwnLine {
                    handles: handles.map(DVec2::from),
                    is_revealed: view.line.is_some_and(|line| line.is_revealed),
                })
            }
            Self::Reveal(is_revealed) => {
                view.line.iter_mut().for_each(|line| line.is_revealed = is_revealed)
            }
            Self::Lift(name) => view.lift = choose("lift", &name, Lift::ALL, Lift::name)?,
            Self::Features(names) => {
                for (axis, name) in view.features.axes.iter_mut().zip(names) {
                    *axis = choose("each of features", &name, Feature::ALL, Feature::name)?;
                }
            }
            Self::Raise(height) => view.raise = height.clamp(0.0, 1.0),
            Self::Threshold(threshold) => view.threshold = threshold,
            Self::Machine(machine) => view.machine = Some(machine),
            Self::Show(name) => match choose("show", &name, Overlay::ALL, Overlay::name) {
                Ok(overlay) => view.switch_overlay(overlay, true),
                Err(_) => view.switch_panel(
                    choose("show, if it is no overlay,", &name, Panel::ALL, Panel::name)?,
                    true,
                ),
            },
            Self::Select(_) | Self::Cell(_) | Self::Prune(_) | Self::Smo(_) | Self::Best(_) => {}
        }
        Ok(())
    }
}
