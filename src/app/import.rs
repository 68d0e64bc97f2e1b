//! A table on its way to becoming a scene.

use std::rc::Rc;

use glam::DVec2;

use crate::figure::numbers::rounded;
use crate::formats::table::{Choice, Table};
use crate::scene::{LONGEST_NAME, MAX_POINTS, Moments, Scene};
use crate::svm::{ClassWeight, Error, Params, Task, require};

/// A table, the columns chosen from it, and what they give.
#[derive(Clone, Debug)]
pub struct Import {
    pub name: String,
    pub table: Rc<Table>,
    pub choice: Choice,
    pub outcome: Result<Imported, Error>,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub scene: Scene,
    /// How many rows are complete. If they are too many, the scene holds a sample of them.
    pub usable: usize,
    /// Which rows are not, and why.
    pub left_out: Option<String>,
}

impl Import {
    /// With the columns guessed.
    pub fn new(name: &str, table: Rc<Table>) -> Result<Self, Error> {
        let mut axes = (0..table.columns.len()).filter(|&column| table.can_be_axis(column));
        // A table that defeats the guess can still be shown, if it has two columns to offer.
        let plain = axes.next().and_then(|x| match axes.next() {
            Some(y) => Some(Choice { x, y, class: None }),
            None => {
                let is_class = |&column: &usize| column != x && table.can_be_class(column);
                Some(Choice { x, y: x, class: Some((0..table.columns.len()).rfind(is_class)?) })
            }
        });
        let choice = table.guess().or_else(|error| plain.ok_or(error))?;
        Ok(Self { outcome: convert(&table, choice), name: name.into(), table, choice })
    }

    pub fn with_choice(&self, choice: Choice) -> Self {
        Self { choice, outcome: convert(&self.table, choice), ..self.clone() }
    }

    /// The scene, when there is nobody to agree to a sample.
    pub fn whole(self) -> Result<Imported, Error> {
        let imported = self.outcome?;
        require(!imported.is_sample(), || {
            format!(
                "it has {} rows, and a scene holds at most 10,000. Open it by hand to take a sample",
                imported.usable
            )
        })?;
        Ok(imported)
    }

    /// The user's `own` settings for the `earlier` columns of this table, but for those that
    /// depend on the columns, which are as in `suitable`.
    pub fn carried_over(&self, own: &Params, earlier: Choice, suitable: Params) -> Params {
        if own.task.regresses() != suitable.task.regresses() {
            return Params { kernel: own.kernel, shape: own.shape, ..suitable };
        }
        let has_same_classes = self.choice.class == earlier.class;
        Params {
            standardize: suitable.standardize,
            epsilon: if self.choice.y == earlier.y { own.epsilon } else { suitable.epsilon },
            class_weight: if has_same_classes {
                own.class_weight.clone()
            } else {
                ClassWeight::default()
            },
            ..own.clone()
        }
    }
}

impl Imported {
    pub fn is_sample(&self) -> bool {
        self.usable > MAX_POINTS
    }
}

fn convert(table: &Table, choice: Choice) -> Result<Imported, Error> {
    require(!choice.is_one_feature() || choice.class.is_some(), || {
        "choose a class for points on a line, or another column for the y axis".into()
    })?;
    let mut picked = table.pick(choice)?;
    let usable = picked.points.len();
    picked.sample(MAX_POINTS, 1);
    let points: Vec<_> =
        picked.points.into_iter().map(|(at, label)| (DVec2::from(at), label)).collect();

    let mut scene = Scene::default();
    scene.axes.names = [choice.x, choice.y]
        .map(|column| table.columns[column].name.chars().take(LONGEST_NAME).collect());
    scene.axes.is_line = choice.is_one_feature();
    scene.set_points(&points, Vec::new())?;
    scene.params = suitable_params(choice, Moments::of(&scene.points));
    scene.choose_scale();
    scene.fit_window();
    Ok(Imported { scene, usable, left_out: picked.left_out })
}

/// Settings that give a sensible model whatever the units.
fn suitable_params(choice: Choice, Moments { mean, spread }: Moments) -> Params {
    let is_usual = |axis: usize| (0.5..=2.0).contains(&spread[axis]) && mean[axis].abs() <= 5.0;
    match choice.class {
        Some(_) => Params { standardize: !(is_usual(0) && is_usual(1)), ..Params::default() },
        // C and ε are in the target's units.
        None => Params {
            task: Task::Svr,
            standardize: !is_usual(0),
            c: rounded(10.0 * spread.y, 1),
            epsilon: rounded(0.1 * spread.y, 1),
            ..Params::default()
        },
    }
}
