//! Every change to a scene that can be undone.

use std::rc::Rc;

use glam::DVec2;

use super::presets::Source;
use super::{Holdout, Id, MAX_POINTS, MAX_SLIDES, Point, Scene, check_count, check_position};
use crate::svm::{Error, Label, MAX_CLASSES, Params, require};

#[derive(Clone, Debug)]
pub enum Edit {
    Add(Vec<(DVec2, Option<usize>)>),
    /// As `Add`, but by labels, which may be new.
    Append(Vec<(DVec2, Option<Label>)>),
    Label(Id, Option<Label>),
    HoldOut(Option<Holdout>),
    Move(Id, DVec2),
    Relabel(Vec<Id>, usize),
    Remove(Vec<Id>),
    Clear,
    AddClass,
    Params(Params),
    Preset(Source),
    Slides(Vec<Scene>),
    Replace(Box<Scene>),
}

impl Edit {
    pub fn changes_points(&self) -> bool {
        !matches!(self, Self::Params(_) | Self::Replace(_) | Self::HoldOut(_) | Self::Slides(_))
    }
}

impl Scene {
    /// Makes the edit, or fails and changes nothing. Ids that name no point are passed over.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        match edit {
            Edit::Add(added) => {
                check_count(self.points.len() + added.len())?;
                added.iter().try_for_each(|&(at, _)| check_position(at))?;
                let ids = self.points.last().map_or(0, |last| last.id + 1)..;
                Rc::make_mut(&mut self.points).extend(
                    ids.zip(added).map(|(id, (at, class))| Point { id, at, class, is_test: false }),
                );
            }
            Edit::Append(added) => {
                check_count(self.points.len() + added.len())?;
                let mut scene = self.clone();
                for (at, label) in added {
                    let class = label.map(|label| scene.class_for(label)).transpose()?;
                    scene.apply(Edit::Add(vec![(at, class)]))?;
                }
                *self = scene;
            }
            Edit::Label(id, label) => {
                let class = label.map(|label| self.class_for(label)).transpose()?;
                self.change(&[id], |point| point.class = class);
            }
            Edit::HoldOut(holdout) => self.hold_out(holdout)?,
            Edit::Move(id, to) => {
                check_position(to)?;
                self.change(&[id], |point| point.at = to);
            }
            Edit::Relabel(ids, class) => self.change(&ids, |point| point.class = Some(class)),
            Edit::Remove(mut ids) => {
                ids.sort_unstable();
                Rc::make_mut(&mut self.points)
                    .retain(|point| ids.binary_search(&point.id).is_err());
            }
            Edit::Clear => (self.points, self.source, self.holdout) = (Rc::default(), None, None),
            Edit::AddClass => {
                require(self.classes.len() < MAX_CLASSES, || {
                    format!("a scene holds at most {MAX_CLASSES} classes")
                })?;
                self.classes.push(self.unused_label());
            }
            Edit::Params(params) => {
                params.check()?;
                self.params = params;
            }
            Edit::Preset(source) => {
                let holdout = self.holdout.filter(|holdout| source.is_drawn() || !holdout.is_fresh);
                source.load_into(self)?;
                self.hold_out(holdout)?;
            }
            Edit::Slides(slides) => {
                require(slides.len() <= MAX_SLIDES, || {
                    format!("a sequence holds at most {MAX_SLIDES} scenes")
                })?;
                let points: usize = slides.iter().map(|slide| slide.points.len()).sum();
                require(points <= 10 * MAX_POINTS, || {
                    "a sequence holds at most 100,000 points in all".into()
                })?;
                self.slides = Rc::new(slides);
            }
            Edit::Replace(scene) => *self = *scene,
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
