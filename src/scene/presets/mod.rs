//! Ready-made data. Links name a preset in place of its points, so what a name, size, noise and
//! seed give must never change; give a different recipe a new name.

mod measured;
mod shapes;

use glam::DVec2;

use super::{Axes, MAX_POINTS, Random, Scene};
use crate::svm::{Error, Label, Task, require};

pub static PRESETS: [&Preset; 20] = [
    &shapes::BLOBS,
    &shapes::OVERLAPPING,
    &shapes::OUTLIER,
    &shapes::IMBALANCED,
    &shapes::MOONS,
    &shapes::CIRCLES,
    &shapes::XOR,
    &shapes::SPIRALS,
    &shapes::ELLIPSE,
    &shapes::CLUSTERS,
    &measured::IRIS_PAIR,
    &measured::IRIS,
    &measured::PENGUINS,
    &shapes::INTERVAL,
    &shapes::LINE,
    &shapes::SINE,
    &shapes::SINC,
    &shapes::STEP,
    &EMPTY,
    &EMPTY_LINE,
];

const EMPTY: Preset = Preset {
    name: "empty",
    title: "Empty",
    classes: &["A", "B"],
    recipe: Recipe::Table { rows: "", axes: None, same_scale: true, credit: "" },
};

static EMPTY_LINE: Preset = Preset { name: "empty-line", title: "Empty line", ..EMPTY };

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    /// None for regression data.
    pub classes: &'static [&'static str],
    pub recipe: Recipe,
}

#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    Drawn {
        size: usize,
        noise: f64,
        /// Gives a point and its class.
        draw: fn(Draw) -> (DVec2, usize),
    },
    /// Lines of `x,y,class`. A class that is not among the preset's `classes` is left out.
    Table {
        rows: &'static str,
        axes: Option<[&'static str; 2]>,
        same_scale: bool,
        credit: &'static str,
    },
}

/// What a recipe makes one point from.
pub struct Draw {
    index: usize,
    /// Spread evenly from 0 to 1 over the points, with some jitter.
    along: f64,
    uniform: f64,
    /// Standard normal.
    normal: DVec2,
    noise: f64,
}

impl Preset {
    /// Whether its points have one feature.
    pub fn is_on_line(&self) -> bool {
        [&shapes::INTERVAL, &EMPTY_LINE].contains(&self)
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A preset with its settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub preset: &'static Preset,
    pub size: usize,
    pub noise: f64,
    pub seed: u32,
}

impl Source {
    pub fn of(preset: &'static Preset) -> Self {
        let (size, noise) = match preset.recipe {
            Recipe::Drawn { size, noise, .. } => (size, noise),
            Recipe::Table { .. } => (0, 0.0),
        };
        Self { preset, size, noise, seed: 1 }
    }

    /// Whether size, noise and seed mean anything.
    pub fn is_drawn(&self) -> bool {
        matches!(self.preset.recipe, Recipe::Drawn { .. })
    }

    pub fn check(&self) -> Result<(), Error> {
        require(self.size <= MAX_POINTS, || {
            format!("size must be at most 10,000, not {}", self.size)
        })?;
        require((0.0..=10.0).contains(&self.noise), || {
            format!("noise must be from 0 to 10, not {}", self.noise)
        })
    }

    pub fn points(&self) -> Vec<(DVec2, Option<Label>)> {
        let labels: Vec<Label> = self.preset.classes.iter().map(|&name| name.into()).collect();
        match self.preset.recipe {
            Recipe::Drawn { draw, .. } => {
                let mut random = Random::new(self.seed);
                let point = |index: usize| {
                    let along = (index as f64 + random.uniform()) / self.size as f64;
                    let (at, class) = draw(Draw {
                        index,
                        along,
                        uniform: random.uniform(),
                        normal: random.normal(),
                        noise: self.noise,
                    });
                    ((at * 1000.0).round() / 1000.0 + 0.0, labels.get(class).cloned())
                };
                (0..self.size).map(point).collect()
            }
            Recipe::Table { rows, .. } => {
                let point = |line: &str| {
                    let mut cells = line.split(',');
                    let at = DVec2::new(cells.next()?.parse().ok()?, cells.next()?.parse().ok()?);
                    let name = cells.next()?;
                    let class = self.preset.classes.iter().position(|&class| class == name)?;
                    Some((at, Some(labels[class].clone())))
                };
                rows.lines().filter_map(point).collect()
            }
        }
    }

    /// Replaces the scene's data. The model stays, unless it does not suit that kind of data.
    pub fn load_into(self, scene: &mut Scene) -> Result<(), Error> {
        self.check()?;
        let preset = self.preset;
        let window = scene.data_view.window;
        let is_redraw = scene.source.is_some_and(|old| old.preset == preset && old != self);
        let is_regression = preset.classes.is_empty();
        let had_mixed_units = !scene.axes.same_scale;
        scene.axes = match preset.recipe {
            Recipe::Table { axes: Some(names), same_scale, .. } => {
                Axes { names: names.map(Into::into), same_scale, is_line: false }
            }
            _ if is_regression => Axes { names: ["x".into(), "y".into()], ..Axes::default() },
            _ => Axes { is_line: preset.is_on_line(), ..Axes::default() },
        };
        scene
            .set_points(&self.points(), preset.classes.iter().map(|&name| name.into()).collect())?;
        scene.source = Some(self);
        if is_redraw {
            if scene.points.iter().all(|point| window.contains(point.at)) {
                scene.data_view.window = window;
            }
            return Ok(());
        }
        let params = &mut scene.params;
        if had_mixed_units || !scene.axes.same_scale {
            params.standardize = !scene.axes.same_scale;
        }
        if is_regression != params.task.regresses()
            && (!scene.points.is_empty() || scene.axes.is_line)
        {
            params.task = if is_regression { Task::Svr } else { Task::Svc };
        }
        if is_regression && params.c.is_infinite() {
            params.c = 10.0;
        }
        Ok(())
    }
}
