//! Every change to a scene that can be undone.

use std::rc::Rc;

use glam::DVec2;

use super::presets::Source;
use super::view::check_reach;
use super::{
    Features, Holdout, Id, Ids, MAX_POINTS, MAX_SLIDES, OwnLine, Point, Scene, check_count,
    check_position,
};
use crate::svm::{Error, Label, Params, require};

#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(EditKind), derive(strum::VariantArray))]
pub enum Edit {
    Add(Vec<(DVec2, Option<usize>)>),
    /// As `Add`, but by labels, which may be new.
    Append(Vec<(DVec2, Option<Label>)>),
    Label(Id, Option<Label>),
    Move(Id, DVec2),
    Relabel(Vec<Id>, usize),
    Remove(Vec<Id>),
    AddClass,
    RenameClass(usize, Label),
    RemoveClass(usize),
    HoldOut(Option<Holdout>),
    Params(Params),
    Features(Features),
    Line(Option<OwnLine>),
    /// Draws the same preset with other settings, and keeps the points placed by hand.
    Redraw(Source),
    Clear,
    Preset(Source),
    /// Takes the points, axes and parameters of this scene, which was made from a table.
    Table(Box<Scene>),
}

impl Edit {
    pub fn changes_points(&self) -> bool {
        !matches!(self, Self::Params(_) | Self::Features(_) | Self::HoldOut(_) | Self::Line(_))
    }

    /// Whether whatever belongs to the present data goes.
    pub fn brings_other_data(&self) -> bool {
        matches!(self, Self::Clear | Self::Preset(_) | Self::Table(_))
    }
}

impl Scene {
    /// Makes the edit, or fails and changes nothing. Ids that name no point are passed over.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        *self = self.edited(edit, &mut Ids::default())?;
        Ok(())
    }

    /// This scene after the edit. New points take their ids from `ids`.
    pub fn edited(&self, edit: Edit, ids: &mut Ids) -> Result<Self, Error> {
        let mut scene = self.clone();
        ids.pass(self);
        match edit {
            Edit::Add(added) => scene.add(added, ids)?,
            Edit::Append(added) => scene.append(added, ids)?,
            Edit::Label(id, label) => {
                let class = label.map(|label| scene.class_for(label)).transpose()?;
                scene.change(&[id], |point| point.class = class);
            }
            Edit::Move(id, to) => {
                check_position(to)?;
                scene.change(&[id], |point| point.at = self.axes.held(to));
            }
            Edit::Relabel(relabelled, class) => {
                scene.check_class(class)?;
                scene.change(&relabelled, |point| point.class = Some(class));
            }
            Edit::Remove(mut removed) => {
                removed.sort_unstable();
                Rc::make_mut(&mut scene.points)
                    .retain(|point| removed.binary_search(&point.id).is_err());
            }
            Edit::AddClass => scene.add_class(scene.unused_label())?,
            Edit::RenameClass(class, label) => scene.rename_class(class, label)?,
            Edit::RemoveClass(class) => scene.remove_class(class)?,
            Edit::HoldOut(holdout) => {
                scene.hold_out(holdout, ids)?;
                let is_fresh = holdout.is_some_and(|holdout| holdout.is_fresh);
                require(!is_fresh || scene.test_points().next().is_some(), || {
                    "a scene holds at most 10,000 points, so there is no room for a fresh sample"
                        .into()
                })?;
            }
            Edit::Params(params) => {
                params.check()?;
                scene.params = params;
                scene.check_task()?;
            }
            Edit::Features(features) => scene.set_features(features)?,
            Edit::Line(line) => {
                check_reach("line", line.iter().flat_map(|line| line.handles))?;
                let scale = line.and_then(|line| line.scale);
                require(scale.is_none_or(|scale| (1e-30..=1e30).contains(&scale.abs())), || {
                    "the length of the line's w must be from 1e-30 to 1e30".into()
                })?;
                scene.data_view.line = line;
            }
            Edit::Redraw(source) => scene.redraw(source, ids)?,
            Edit::Clear => scene.clear(),
            Edit::Preset(source) => scene.choose_preset(source)?,
            Edit::Table(table) => scene.take_table(*table),
        }
        scene.forget_lost_machine();
        Ok(scene)
    }

    pub fn check_task(&self) -> Result<(), Error> {
        require(!(self.axes.is_line && self.params.task.regresses()), || {
            "points on a line have no y for regression to predict; choose other data".into()
        })
    }

    pub fn set_slides(&mut self, slides: Vec<Self>) -> Result<(), Error> {
        require(slides.len() <= MAX_SLIDES, || {
            format!("a sequence holds at most {MAX_SLIDES} scenes")
        })?;
        let points: usize = slides.iter().map(|slide| slide.points.len()).sum();
        require(points <= 10 * MAX_POINTS, || {
            "a sequence holds at most 100,000 points in all".into()
        })?;
        self.slides = Rc::new(slides);
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        added: Vec<(DVec2, Option<usize>)>,
        ids: &mut Ids,
    ) -> Result<(), Error> {
        check_count(self.points.len() + added.len())?;
        ids.pass(self);
        for (at, class) in added {
            check_position(at)?;
            if let Some(class) = class {
                self.check_class(class)?;
            }
            let point = Point { id: ids.take(), at: self.axes.held(at), class, is_test: false };
            Rc::make_mut(&mut self.points).push(point);
        }
        Ok(())
    }

    fn append(&mut self, added: Vec<(DVec2, Option<Label>)>, ids: &mut Ids) -> Result<(), Error> {
        check_count(self.points.len() + added.len())?;
        for (at, label) in added {
            let class = label.map(|label| self.class_for(label)).transpose()?;
            self.add(vec![(at, class)], ids)?;
        }
        Ok(())
    }

    fn change(&mut self, ids: &[Id], change: impl Fn(&mut Point)) {
        for &id in ids {
            if let Some(index) = self.index_of(id) {
                change(&mut Rc::make_mut(&mut self.points)[index]);
            }
        }
    }
}
