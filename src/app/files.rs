//! What users bring: scenes, links, lessons and tables.

use std::rc::Rc;

use super::{App, Change, Dialog, Import, Message, Move, Setting};
use crate::figure::numbers::counted;
use crate::formats::json::{self, Heading};
use crate::formats::table::{self, Table};
use crate::formats::{link, scene};
use crate::lessons::Lesson;
use crate::scene::{Control, Edit, Scene};
use crate::svm::Error;

#[derive(Clone, Debug)]
pub enum Content {
    Scene(Box<Scene>),
    Lesson(Rc<Lesson>),
    Table(Rc<Table>),
}

impl Content {
    /// Whether a file can only be a table, which takes the second module to read.
    pub fn is_table(bytes: &[u8]) -> bool {
        !table::decode(bytes).is_ok_and(|text| json::is_json(text) || link::is_link(text))
    }

    /// Any file but a table.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let text = table::decode(bytes)?;
        Ok(if json::is_json(text) && Heading::of(text)?.is_lesson() {
            Self::Lesson(Rc::new(Lesson::read(text)?))
        } else {
            Self::Scene(Box::new(scene::read(text)?))
        })
    }

    /// The scene to start from, when there is nobody to choose columns; and what was left out.
    pub fn into_scene(self, present: &Scene) -> Result<(Scene, Option<String>), Error> {
        match self {
            Self::Scene(scene) => Ok((*scene, None)),
            Self::Lesson(_) => {
                Err(Error("it is a lesson, which belongs in the lesson attribute".into()))
            }
            Self::Table(table) => {
                let imported = Import::new("", table)?.whole()?;
                let mut scene = imported.scene;
                scene.view = present.view.clone();
                scene.limits = present.limits.clone();
                Ok((scene, imported.left_out))
            }
        }
    }
}

impl App {
    /// Whether the user may replace the points with others.
    pub fn accepts_files(&self) -> bool {
        let limits = &self.scene().limits;
        limits.offers(Control::Files)
            && !limits.is_locked
            && !matches!(self.chrome.dialog(), Some(Dialog::Share(_)))
    }

    /// The table that the scene on show came from.
    pub fn source_table(&self) -> Option<&Rc<Import>> {
        let import = self.chrome.table_of(self.document.piece())?;
        // A slide can have brought other points since.
        (import.outcome.as_ref().ok()?.scene.axes == self.scene().axes).then_some(import)
    }

    /// A scene opens at once, and a table after a preview.
    pub(super) fn open(&mut self, name: &str, content: Content) -> Result<(), Error> {
        match content {
            Content::Scene(scene) => {
                let mut news = format!("Opened {name}.");
                let old_slides = &self.own_document().scene().slides;
                if !scene.slides.is_empty() && !old_slides.is_empty() && scene.slides != *old_slides
                {
                    let old = counted(old_slides.len(), "saved scene");
                    news += &format!(
                        " Its sequence takes the place of your {old}; Undo returns to them."
                    );
                }
                self.bring(Change::Open(scene), news)
            }
            Content::Lesson(lesson) => self.study(Move::Begin(lesson, 0)),
            Content::Table(table) => {
                let import = Import::new(name, table)
                    .map_err(|error| error.at(format_args!("Could not open {name}")))?;
                self.chrome.set(Setting::Dialog(Some(Dialog::Import(Rc::new(import)))));
                Ok(())
            }
        }
    }

    pub(super) fn accept_table(&mut self) -> Result<(), Error> {
        let Some(import) = self.chrome.import().cloned() else { return Ok(()) };
        let imported = import.outcome.clone()?;
        let count = counted(imported.scene.points.len(), "point");
        let left_out = imported.left_out.unwrap_or_default();
        let mut scene = imported.scene;
        if let Some(earlier) = self.source_table()
            && Rc::ptr_eq(&earlier.table, &import.table)
        {
            scene.params = import.carried_over(&self.scene().params, earlier.choice, scene.params);
        }
        let news = format!("Opened {count} from {}. {left_out}", import.name);
        self.bring(Change::Edit(Edit::Table(Box::new(scene))), news)?;
        self.chrome.remember(self.document.piece(), import);
        Ok(())
    }

    /// Makes a step in the user's own document, which leaves a lesson.
    fn bring(&mut self, change: Change, news: String) -> Result<(), Error> {
        // Tried first, so that a refusal does not cost the lesson.
        self.own_document().clone().change(change.clone())?;
        self.leave_lesson();
        self.step(change)?;
        self.chrome.set(Setting::Dialog(None));
        self.say(Message::news(news));
        Ok(())
    }
}
