//! The table of points: its order, and each support vector's share of f at a probe.

use glam::DVec2;

use super::{Input, Watch};
use crate::figure::numbers::{beside_one, short, typed};
use crate::figure::{Subject, describe};
use crate::formats::attributes::number;
use crate::formats::table;
use crate::scene::{Edit, Id, Point, Scene};
use crate::svm::{Error, Label, PointFit};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Column {
    #[default]
    Number,
    X,
    Y,
    Class,
    Alpha,
    Slack,
    Value,
    State,
    Share,
}

impl Column {
    pub const ALL: [Self; 9] = [
        Self::Number,
        Self::X,
        Self::Y,
        Self::Class,
        Self::Alpha,
        Self::Slack,
        Self::Value,
        Self::State,
        Self::Share,
    ];

    pub fn title(self, scene: &Scene) -> &str {
        let value = if scene.params.task.classifies() { "y·f" } else { "f" };
        [
            "#",
            &scene.axes.names[0],
            &scene.axes.names[1],
            "class",
            "α",
            "ξ",
            value,
            "state",
            "share",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub sorted_by: Column,
    pub is_descending: bool,
    /// Where f is taken apart, unless a point is selected.
    pub probe: Option<DVec2>,
}

/// f at the probe, as Σ share + b.
pub struct Breakdown {
    pub at: DVec2,
    /// αᵢyᵢK(xᵢ, probe) for each row.
    pub shares: Vec<f64>,
    pub intercept: f64,
}

#[derive(Default)]
pub struct Listing {
    pub settings: Settings,
    /// The first row on show.
    pub first: usize,
    watch: Watch<(Settings, Option<DVec2>, Option<usize>, usize)>,
    pub order: Vec<Id>,
    pub breakdown: Option<Breakdown>,
}

impl Listing {
    pub fn work(&mut self, &Input { scene, solution, selected, .. }: &Input) {
        let probe = selected.and_then(|id| Some(scene.point(id)?.at)).or(self.settings.probe);
        if !self
            .watch
            .is_new(solution, (self.settings, probe, scene.view.machine, scene.points.len()))
        {
            return;
        }
        let subject = Subject {
            scene,
            solution: Some(solution),
            selected,
            hovered: None,
            palette: &crate::figure::palette::LIGHT,
        };
        self.breakdown = probe.zip(subject.lead()).and_then(|(at, machine)| {
            let kernel = solution.similarity()?.to(&at.to_array()[..solution.rows[0].x().len()]);
            let shares = machine
                .coefficients
                .coef
                .iter()
                .zip(kernel)
                .map(|(&coef, kernel)| if coef == 0.0 { 0.0 } else { coef * kernel })
                .collect();
            Some(Breakdown { at, shares, intercept: machine.coefficients.intercept })
        });
        let Settings { sorted_by, is_descending, .. } = self.settings;
        let direction = if is_descending { -1.0 } else { 1.0 };
        let key = |point: &Point| {
            (
                self.number(&subject, point, sorted_by)
                    .map_or(f64::INFINITY, |value| direction * value),
                point.id,
            )
        };
        let mut keyed: Vec<(f64, Id)> = scene.points.iter().map(key).collect();
        keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.order = keyed.into_iter().map(|(_, id)| id).collect();
    }

    /// What a cell sorts by.
    fn number(&self, subject: &Subject, point: &Point, column: Column) -> Option<f64> {
        let fit = || -> Option<PointFit> { subject.fit_of(subject.lead()?, point) };
        Some(match column {
            Column::Number => f64::from(point.id),
            Column::X => point.at.x,
            Column::Y => point.at.y,
            Column::Class => point.class? as f64,
            Column::Alpha => fit()?.alpha,
            Column::Slack => fit()?.slack,
            Column::Value => fit().map(|fit| {
                if subject.scene.params.task.classifies() { fit.target * fit.f } else { fit.f }
            })?,
            Column::State => f64::from(fit()?.standing as u8),
            Column::Share => {
                *self.breakdown.as_ref()?.shares.get(subject.solution?.row_of(point.id)?)?
            }
        })
    }

    /// The point in this place among the rows on show.
    pub fn point<'a>(&self, scene: &'a Scene, place: usize) -> Option<&'a Point> {
        scene.point(*self.order.get(self.first + place)?)
    }

    pub fn cell(&self, subject: &Subject, point: &Point, column: Column) -> String {
        let scene = subject.scene;
        let fit = subject.lead().and_then(|machine| subject.fit_of(machine, point));
        match column {
            Column::Number => {
                scene.index_of(point.id).map_or(String::new(), |index| (index + 1).to_string())
            }
            Column::X => typed(point.at.x),
            Column::Y => typed(point.at.y),
            Column::Class => scene.label(point).map_or(String::new(), ToString::to_string),
            Column::State if point.is_test => "test point".into(),
            Column::State => {
                fit.map_or("", |fit| describe::standing(scene.params.task, fit.standing)).into()
            }
            _ => {
                let print = if column == Column::Value { beside_one } else { short };
                self.number(subject, point, column).map_or(String::new(), |value| print(value, 3))
            }
        }
    }

    /// f at the probe, in words.
    pub fn sum(&self) -> String {
        let Some(Breakdown { at, shares, intercept }) = &self.breakdown else {
            return "Select a point or type a probe, and one more column shows each support vector’s share of f there.".into();
        };
        let total: f64 = shares.iter().sum();
        let [x, y, shares, b, f] = [at.x, at.y, total, *intercept, total + intercept]
            .map(|value| short(if value.abs() < 1e-9 * total.abs() { 0.0 } else { value }, 4));
        format!(
            "At ({x}, {y}) the shares αy·K add up to {shares}. With the intercept {b}, f = {f}."
        )
    }
}

fn label(scene: &Scene, text: &str) -> Option<Label> {
    let (text, has_text) = (
        text.trim(),
        scene
            .points
            .iter()
            .filter_map(|point| scene.label(point))
            .any(|label| label.number().is_none()),
    );
    let number = number("", text).ok().filter(|number| number.is_finite() && !has_text);
    (!text.is_empty()).then(|| number.map_or_else(|| text.into(), Label::from))
}

/// The edit that typing into a cell makes.
pub fn typed_edit(scene: &Scene, point: &Point, column: Column, text: &str) -> Result<Edit, Error> {
    let value = || number(column.title(scene), text);
    Ok(match column {
        Column::X => Edit::Move(point.id, point.at.with_x(value()?)),
        Column::Y => Edit::Move(point.id, point.at.with_y(value()?)),
        _ => Edit::Label(point.id, label(scene, text)),
    })
}

/// A new point. With no class typed, a classifier's point gets the `usual` one.
pub fn typed_point(scene: &Scene, [x, y, class]: [&str; 3], usual: usize) -> Result<Edit, Error> {
    let at = DVec2::new(number(&scene.axes.names[0], x)?, number(&scene.axes.names[1], y)?);
    Ok(Edit::Append(vec![(
        at,
        label(scene, class)
            .or_else(|| scene.params.task.classifies().then(|| scene.classes[usual].clone())),
    )]))
}

/// More points, from rows of x, y and perhaps a class; and which rows were left out.
pub fn pasted_points(text: &str) -> Result<(Edit, Option<String>), Error> {
    let table = table::read(text)?;
    let is_plain = table.columns.len() <= 3
        && table.columns.len() >= 2
        && table.can_be_axis(0)
        && table.can_be_axis(1);
    let choice = if is_plain {
        table::Choice { x: 0, y: 1, class: (table.columns.len() == 3).then_some(2) }
    } else {
        table.guess()?
    };
    let picked = table.pick(choice)?;
    Ok((
        Edit::Append(picked.points.into_iter().map(|(at, label)| (at.into(), label)).collect()),
        picked.left_out,
    ))
}
