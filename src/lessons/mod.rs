//! Lessons as data. `docs/lessons.md` describes the format. To add one, put its file in `course/`.

mod action;
mod condition;
pub mod text;

use serde::Deserialize;

use crate::figure::measure::Measure;
use crate::formats::json::{self, Heading};
use crate::formats::scene::Scene as Document;
use crate::formats::{Unknown, refuse_unknown};
use crate::scene::Scene;
use crate::svm::{Error, require};
pub use action::Action;
pub use condition::Condition;

const MOST_STEPS: usize = 30;
const LONGEST_TEXT: usize = 5000;

#[derive(Debug, Deserialize)]
#[serde(expecting = "a lesson, which is an object")]
pub struct Lesson {
    #[serde(rename = "version")]
    _version: u32,
    pub id: String,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    pub steps: Vec<Step>,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a step, which is an object")]
pub struct Step {
    pub title: String,
    /// The idea.
    pub text: String,
    scene: Document,
    #[serde(default)]
    pub predict: Option<Prediction>,
    /// The one thing to do.
    pub task: String,
    /// All must hold at once.
    pub goal: Vec<Condition>,
    pub hint: String,
    pub show_me: Vec<Action>,
    /// Shown once the goal is met.
    #[serde(default)]
    pub reveal: String,
    /// What the text says of the scene on arrival, for tests to check.
    #[serde(default)]
    pub facts: Vec<Condition>,
    /// What it says of the scene after "show me".
    #[serde(default)]
    pub results: Vec<Condition>,
    #[serde(flatten)]
    unknown: Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(expecting = "an object with question, options and answer")]
pub struct Prediction {
    pub question: String,
    pub options: Vec<String>,
    /// The right option, counted from 0.
    pub answer: usize,
}

impl Lesson {
    /// Checks everything, so that no step can fail once the lesson has begun.
    pub fn read(text: &str) -> Result<Self, Error> {
        Heading::of(text)?;
        json::read::<Self>(text)?.checked()
    }

    fn checked(self) -> Result<Self, Error> {
        refuse_unknown(&self.unknown, "field of a lesson")?;
        require((1..=MOST_STEPS).contains(&self.steps.len()), || {
            format!("a lesson has 1 to {MOST_STEPS} steps")
        })?;
        for (index, step) in self.steps.iter().enumerate() {
            step.check().map_err(|error| error.at(format_args!("step {}", index + 1)))?;
        }
        Ok(self)
    }
}

impl Step {
    fn check(&self) -> Result<(), Error> {
        refuse_unknown(&self.unknown, "field of a step")?;
        require(!self.goal.is_empty(), || "goal needs a condition".into())?;
        for text in self.texts() {
            require(text.len() <= LONGEST_TEXT, || {
                format!("a text may have at most {LONGEST_TEXT} bytes")
            })?;
            text::check(text)?;
        }
        require(
            self.predict.as_ref().is_none_or(|predict| predict.answer < predict.options.len()),
            || "predict's answer must be the index of an option".into(),
        )?;
        self.solved().map(drop)
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        let prediction = self
            .predict
            .iter()
            .flat_map(|predict| predict.options.iter().chain([&predict.question]));
        [&self.title, &self.text, &self.task, &self.hint, &self.reveal]
            .into_iter()
            .chain(prediction)
    }

    /// Every measure that its words show or its conditions ask for.
    pub fn measures(&self) -> Vec<Measure> {
        let conditions = self.goal.iter().chain(&self.facts).chain(&self.results);
        let shown = self.texts().flat_map(|text| text::readings(text)).flatten();
        let asked = conditions.map(|condition| condition.reading().measure);
        asked.chain(shown.map(|reading| reading.measure)).collect()
    }

    pub fn scene(&self) -> Result<Scene, Error> {
        self.scene.clone().open()
    }

    /// The scene once "show me" has changed it.
    pub fn solved(&self) -> Result<Scene, Error> {
        let mut scene = self.scene()?;
        self.show_me
            .iter()
            .try_for_each(|action| action.apply(&mut scene))
            .map_err(|error| error.at("showMe"))?;
        Ok(scene)
    }
}
