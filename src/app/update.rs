//! The one place where events become state.

use super::motion::{Journey, Sweep};
use super::sliders::Quantity;
use super::{App, Change, Document, Event, Message, Setting, Slot};
use crate::figure::numbers::counted;
use crate::scene::{Edit, Look};
use crate::svm::{Error, require};

impl App {
    /// Takes in an event, or shows why it was refused.
    pub fn update(&mut self, event: Event) {
        if let Err(error) = self.try_update(event) {
            self.say(Message::error(error));
        }
    }

    /// An event that is refused leaves the scene as it was.
    pub fn try_update(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Step(change) => self.step(change)?,
            Event::Change(change) => self.change(change)?,
            Event::Glide(change) => self.glide(change)?,
            Event::Reset(scene) => {
                self.news.place |= self.course.take().is_some();
                self.start_over(Document::new(*scene));
            }
            Event::Open(name, content) => self.open(&name, content)?,
            Event::Accept => self.accept_table()?,
            Event::Pointer(pane, pointer) => self.point(pane, pointer),
            Event::Key(pane, key) => self.press(pane, key),
            Event::Zoom(pane, about, factor) => self.zoom(pane, about, factor),
            Event::Pan(pane, pixels) => self.pan(pane, pixels),
            Event::Carry(is_on) => {
                self.hand.carry(if is_on { self.document.selected() } else { None })
            }
            Event::Home(pane) => self.go_home(pane),
            Event::Blur => self.blur(),
            Event::PointAt(id) => self.hand.point_at(id),
            Event::Tool(tool) => self.hand.take(tool),
            Event::OwnLine(true) => self.start_own_line()?,
            Event::OwnLine(false) => self.step(Change::Edit(Edit::Line(None)))?,
            Event::Pin(true) => {
                let solved = self.solution().filter(|solution| solution.model.is_some());
                self.change(Change::Pin(solved.cloned()))?;
            }
            Event::Pin(false) => self.change(Change::Pin(None))?,
            Event::Prune => self.prune()?,
            Event::Sweep(quantity) => self.switch_sweep(quantity)?,
            Event::Turn { is_forward } => self.turn(is_forward)?,
            Event::Study(next) => self.study(next)?,
            Event::Command(command) => {
                for panel in self.panels.all_mut() {
                    panel.obey(&*command);
                }
            }
            Event::Want(measures) => self.wanted = measures,
            Event::Chrome(setting) => self.chrome.set(setting),
        }
        Ok(())
    }

    /// Changes the document, and keeps the other parts in step with it.
    pub(super) fn change(&mut self, change: Change) -> Result<(), Error> {
        if matches!(change, Change::Follow(_)) {
            self.leave_lesson();
        }
        if matches!(change, Change::Attribute(..) | Change::Restore(_))
            && let Some(course) = &mut self.course
        {
            course.change_interrupted(change.clone())?;
            if matches!(change, Change::Restore(_)) {
                return Ok(());
            }
        }
        let revision = self.document.revision();
        let main = self.document.scene().view.main;
        self.document.change(change.clone())?;
        if self.document.scene().view.main != main {
            self.chrome.set(Setting::Front(None));
        }
        self.news.changed |= self.document.revision() != revision;
        match change {
            Change::Look(look) => {
                if let Look::Panel(name, true) = look {
                    self.chrome.set(Setting::Front(Some(Slot::Panel(name))));
                    self.chrome.set(Setting::Message(None));
                }
                if let Some(journey) = &mut self.journey {
                    journey.look(&look);
                }
            }
            Change::Class(_) | Change::Edit(Edit::AddClass) => {
                self.journey = None;
                self.hand.put_eraser_down();
            }
            Change::Commit | Change::Cancel => self.sweep = None,
            Change::Pin(_) | Change::Select(_) => {}
            Change::Attribute(..) => self.journey = None,
            edit => {
                // What the pointer holds may be gone.
                if !matches!(edit, Change::Edit(_)) {
                    self.hand.let_go();
                    self.sweep = None;
                }
                self.journey = None;
                self.news.pruned = None;
                self.chrome.set(Setting::Message(None));
                if matches!(edit, Change::Edit(Edit::Redraw(_))) {
                    self.tell_what_was_kept();
                }
            }
        }
        Ok(())
    }

    /// As [`App::change`], for callers that have nobody to pass a refusal to.
    pub(super) fn attempt(&mut self, change: Change) {
        self.update(Event::Change(change));
    }

    pub(super) fn step(&mut self, change: Change) -> Result<(), Error> {
        self.change(Change::Commit)?;
        self.change(change)?;
        self.change(Change::Commit)
    }

    pub(super) fn glide(&mut self, change: Change) -> Result<(), Error> {
        let from = self.scene().clone();
        self.step(change)?;
        self.journey = Some(Journey::new(&from, self.document.scene()));
        Ok(())
    }

    pub(super) fn say(&mut self, message: Message) {
        self.chrome.set(Setting::Message(Some(message)));
    }

    /// Shows another document, with nothing left over from the last one, which it gives.
    pub(super) fn start_over(&mut self, document: Document) -> Document {
        self.journey = None;
        self.sweep = None;
        self.panels = Default::default();
        self.hand = Default::default();
        self.news.pruned = None;
        self.chrome.set(Setting::Message(None));
        self.chrome.set(Setting::Front(None));
        self.chrome.set(Setting::Drawer(None));
        std::mem::replace(&mut self.document, document)
    }

    fn tell_what_was_kept(&mut self) {
        let kept = self.scene().placed_by_hand().len();
        if kept > 0 {
            let kept = counted(kept, "point");
            self.say(Message::news(format!(
                "Drew the sample again, and kept the {kept} that you placed."
            )));
        }
    }

    pub(super) fn prune(&mut self) -> Result<(), Error> {
        require(self.is_still(), || "Wait for the fit, and then try again.".into())?;
        let solved = self.solution().filter(|solution| solution.model.is_some()).cloned();
        let solution =
            solved.ok_or_else(|| Error("There is no model, so no support vector.".into()))?;
        if solution.support.iter().all(|support| support.machines > 0) {
            self.say(Message::news("Every point is a support vector already."));
            return Ok(());
        }
        self.step(Change::Prune(solution.clone()))?;
        self.news.pruned = Some(solution);
        Ok(())
    }

    fn switch_sweep(&mut self, quantity: Quantity) -> Result<(), Error> {
        let was_on = self.sweeping() == Some(quantity);
        self.change(Change::Commit)?;
        if !was_on {
            self.sweep = Some(Sweep::new(quantity, self.document.scene()));
        }
        Ok(())
    }

    fn turn(&mut self, is_forward: bool) -> Result<(), Error> {
        if let Some(step) = self.next_staging(is_forward) {
            return self.glide(Change::Look(Look::Stage(Some(step))));
        }
        let next = match self.document.slide() {
            None => Some(0),
            Some(index) if is_forward => Some(index + 1),
            Some(index) => index.checked_sub(1),
        };
        match next {
            Some(index) if index < self.scene().slides.len() => {
                self.glide(Change::ShowSlide(index))
            }
            _ => Ok(()),
        }
    }
}
