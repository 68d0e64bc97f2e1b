//! The scene and its history. [`Document::change`] is the only way in.

mod history;
mod work;

use std::rc::Rc;

use crate::figure::Solution;
use crate::scene::{Edit, Id, Ids, Limits, Look, Scene};
use crate::svm::{Error, Params, require};
use history::History;
use work::{Serial, Work};

#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(ChangeKind), derive(strum::VariantArray))]
pub enum Change {
    /// Like every change down to `ShowSlide`, it is part of the step that `Commit` ends.
    Edit(Edit),
    /// Removes the points that are no support vectors of the fit, and pins that.
    Prune(Rc<Solution>),
    /// A scene that the user has brought. The talk stays, unless the scene has its own.
    Open(Box<Scene>),
    /// A scene that the page's address now names, whose limits are the instructor's.
    Follow(Box<Scene>),
    /// The same work in another state, as "show me" makes it.
    Become(Box<Scene>),
    /// Adds the scene to the talk, after the slide on show.
    SaveSlide,
    RemoveSlide,
    ShowSlide(usize),

    Commit,
    /// Takes back the step in progress.
    Cancel,
    Undo,
    Redo,

    Look(Look),
    Pin(Option<Rc<Solution>>),
    Select(Option<Id>),
    /// The class of the next point.
    Class(usize),
    /// The host page sets or removes an attribute, which Undo never takes back.
    Attribute(String, Option<String>),
    /// Earlier work comes back under the instructor's limits, and begins a new history.
    Restore(Box<Scene>),
}

#[derive(Clone)]
pub struct Document {
    work: Work,
    history: History,
    ids: Ids,
    selected: Option<Id>,
    class: usize,
    /// The task and class weights as the instructor gave them.
    given: Params,
    has_task_attribute: bool,
    /// Counts the steps that have been made, undone or redone.
    revision: u32,
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        Self {
            given: scene.params.clone(),
            work: Work::new(scene),
            history: History::default(),
            ids: Ids::default(),
            selected: None,
            class: 0,
            has_task_attribute: false,
            revision: 0,
        }
    }

    /// Makes the change, or fails and alters nothing.
    pub fn change(&mut self, change: Change) -> Result<(), Error> {
        let numbering = self.work.numbering;
        match change {
            Change::Commit => self.commit(),
            Change::Cancel => self.history.cancel(&mut self.work),
            Change::Undo => {
                self.commit();
                self.revision += u32::from(self.history.undo(&mut self.work));
            }
            Change::Redo => {
                self.commit();
                self.revision += u32::from(self.history.redo(&mut self.work));
            }
            Change::Look(look) => {
                let places_probe = matches!(look, Look::Probe(Some(_)));
                self.work.scene.look(look)?;
                if places_probe {
                    self.selected = None;
                }
            }
            Change::Pin(solution) => self.work.pinned = solution,
            Change::Select(id) => self.selected = id,
            Change::Class(class) => {
                self.work.scene.check_class(class)?;
                self.class = class;
            }
            Change::Attribute(name, value) => self.set_attribute(&name, value.as_deref())?,
            Change::Restore(scene) => {
                let brought = scene.limits.clone();
                self.work = Work { given: self.work.given.clone(), brought, ..Work::new(*scene) };
                self.history = History::default();
            }
            step => {
                let adds_class = matches!(step, Change::Edit(Edit::AddClass));
                let next = self.stepped(step)?;
                self.history.open(std::mem::replace(&mut self.work, next));
                if adds_class {
                    self.class = self.work.scene.classes.len() - 1;
                }
            }
        }
        self.work.mend();
        let scene = &self.work.scene;
        let are_other_points = self.work.numbering != numbering;
        self.selected.take_if(|id| are_other_points || scene.point(*id).is_none());
        if self.class >= scene.classes.len() {
            self.class = 0;
        }
        Ok(())
    }

    fn commit(&mut self) {
        self.revision += u32::from(self.history.commit(&self.work));
    }

    /// The work after a change that can be undone.
    fn stepped(&mut self, change: Change) -> Result<Work, Error> {
        let mut work = self.work.clone();
        let mut slides = work.scene.slides.to_vec();
        match change {
            Change::Edit(edit) => return self.edited(edit),
            Change::Prune(solution) => {
                let idle =
                    (0..solution.rows.len()).filter(|&row| solution.support[row].machines == 0);
                let removal = Edit::Remove(idle.map(|row| solution.rows[row].id).collect());
                return Ok(Work { pinned: Some(solution), ..self.edited(removal)? });
            }
            Change::Open(mut scene) => {
                self.check_unlocked()?;
                let keeps_talk = scene.slides.is_empty();
                if keeps_talk {
                    scene.slides = work.scene.slides;
                }
                work = Work {
                    given: work.given,
                    brought: scene.limits.clone(),
                    slide: if keeps_talk { work.slide } else { None },
                    ..Work::new(*scene)
                };
            }
            Change::Follow(scene) => work = Work::new(*scene),
            Change::Become(scene) => {
                work.scene = Scene { slides: work.scene.slides, ..*scene };
                work.forget_points();
            }
            Change::SaveSlide => {
                let place = work.slide.map_or(slides.len(), |index| index + 1);
                let limits =
                    work.slide.map_or(Limits::default(), |index| slides[index].limits.clone());
                slides.insert(place, Scene { slides: Rc::default(), limits, ..work.scene.clone() });
                work.scene.set_slides(slides)?;
                work.slide = Some(place);
            }
            Change::RemoveSlide => {
                slides.remove(work.slide.take().ok_or_else(no_such_slide)?);
                work.scene.set_slides(slides)?;
            }
            Change::ShowSlide(index) => {
                let slide = slides.get(index).ok_or_else(no_such_slide)?;
                if work.has_points_in_no_slide() {
                    work.piece = Serial::new();
                }
                work.scene = Scene { slides: work.scene.slides, ..slide.clone() };
                work.slide = Some(index);
                work.forget_points();
            }
            other => unreachable!("{other:?} is no step"),
        }
        Ok(work)
    }

    fn edited(&mut self, edit: Edit) -> Result<Work, Error> {
        if edit.changes_points() {
            self.check_unlocked()?;
        }
        let mut work = self.work.clone();
        let brings_other_data = edit.brings_other_data();
        if matches!(edit, Edit::Redraw(_)) {
            work.numbering = Serial::new();
        }
        work.scene = self.work.scene.edited(edit, &mut self.ids)?;
        if brings_other_data {
            work.forget_points();
            work.piece = Serial::new();
            if self.has_task_attribute && self.work.scene.params.task == self.given.task {
                work.scene.keep_task(self.given.task);
            }
        }
        Ok(work)
    }

    fn check_unlocked(&self) -> Result<(), Error> {
        require(!self.work.scene.limits.is_locked, || "The points are locked.".into())
    }

    fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let mut work = self.work.clone();
        if name == "preset" && value.is_some() {
            work.scene.params.task = self.given.task;
            work.scene.params.class_weight = self.given.class_weight.clone();
            work.set_attribute(name, value)?;
            work.forget_points();
            work.piece = Serial::new();
            self.history = History::default();
            self.ids = Ids::default();
        } else {
            work.set_attribute(name, value)?;
            // Whether a value is good does not depend on the state.
            self.history.rewrite(|state| drop(state.set_attribute(name, value)));
        }
        if name == "task" {
            self.has_task_attribute = value.is_some();
            self.given.task = work.scene.params.task;
        }
        self.work = work;
        Ok(())
    }

    pub fn scene(&self) -> &Scene {
        &self.work.scene
    }

    /// The scene as it is to be stored: without the instructor's limits, or those of a slide.
    pub fn own_scene(&self) -> Scene {
        Scene { limits: self.work.brought.clone(), ..self.work.scene.clone() }
    }

    /// Tells one piece of work from another. Undo can lead back to an earlier one.
    pub fn piece(&self) -> u32 {
        self.work.piece.0
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn selected(&self) -> Option<Id> {
        self.selected
    }

    pub fn class(&self) -> usize {
        self.class
    }

    pub fn slide(&self) -> Option<usize> {
        self.work.slide
    }

    pub fn pinned(&self) -> Option<&Rc<Solution>> {
        self.work.pinned.as_ref()
    }

    pub fn is_in_gesture(&self) -> bool {
        self.history.is_in_gesture()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }
}

fn no_such_slide() -> Error {
    Error("there is no such scene in the sequence".into())
}
