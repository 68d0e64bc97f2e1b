//! A table on its way to becoming a scene.

use std::rc::Rc;

use glam::DVec2;

use crate::figure::numbers::rounded;
use crate::formats::table::{Choice, Table};
use crate::scene::{Axes, LONGEST_NAME, MAX_POINTS, Scene};
use crate::svm::{Error, Params, Task, require};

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
    /// With the columns guessed. `present` supplies the panels and controls.
    pub fn new(name: &str, table: Table, present: &Scene) -> Result<Self, Error> {
        let axes: Vec<usize> =
            (0..table.columns.len()).filter(|&column| table.can_be_axis(column)).take(2).collect();
        // A table that defeats the guess can still be shown, if it has two columns to offer.
        let choice = table.guess().or_else(|error| {
            if let [x, y] = axes[..] { Ok(Choice { x, y, class: None }) } else { Err(error) }
        })?;
        Ok(Self {
            outcome: convert(&table, choice, present),
            name: name.into(),
            table: Rc::new(table),
            choice,
        })
    }

    pub fn with_choice(&self, choice: Choice, present: &Scene) -> Self {
        Self { choice, outcome: convert(&self.table, choice, present), ..self.clone() }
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
}

impl Imported {
    pub fn is_sample(&self) -> bool {
        self.usable > MAX_POINTS
    }
}

fn convert(table: &Table, choice: Choice, present: &Scene) -> Result<Imported, Error> {
    let mut picked = table.pick(choice)?;
    let usable = picked.points.len();
    picked.sample(MAX_POINTS, 1);
    let points: Vec<_> =
        picked.points.into_iter().map(|(at, label)| (DVec2::from(at), label)).collect();
    let mean = points.iter().map(|(at, _)| *at).sum::<DVec2>() / points.len() as f64;
    let variance = points.iter().map(|(at, _)| (*at - mean) * (*at - mean)).sum::<DVec2>()
        / points.len() as f64;
    let spread = variance.map(|variance| if variance > 0.0 { variance.sqrt() } else { 1.0 });

    let names = [choice.x, choice.y]
        .map(|column| table.columns[column].name.chars().take(LONGEST_NAME).collect::<String>());
    let [x_unit, y_unit] =
        [0, 1].map(|axis| names[axis].rsplit_once(['(', '[']).map(|(_, unit)| unit));
    let same_scale =
        choice.class.is_some() && x_unit == y_unit && (0.6..=3.0).contains(&(spread.x / spread.y));
    let mut scene = Scene {
        axes: Axes { names, same_scale },
        params: suitable_params(choice, mean, spread),
        ..Scene::default()
    };
    (scene.view.panels, scene.view.controls) =
        (present.view.panels.clone(), present.view.controls.clone());
    scene.set_points(&points, Vec::new())?;
    Ok(Imported { scene, usable, left_out: picked.left_out })
}

/// Settings that give a sensible model whatever the units.
fn suitable_params(choice: Choice, mean: DVec2, spread: DVec2) -> Params {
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
