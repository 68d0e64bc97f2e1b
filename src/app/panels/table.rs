//! The table of points: its order, and each support vector's share of f at a probe.

use std::any::Any;
use std::rc::Rc;

use glam::DVec2;
use strum::VariantArray;

use super::{Input, Kind, Panel, Sight, Watch, numeral};
use crate::app::marks::Marks;
use crate::app::typing::label;
use crate::figure::numbers::{beside_one, denoised, short, typed};
use crate::figure::palette::LIGHT;
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Solution, Subject, describe};
use crate::formats::attributes::number;
use crate::scene::{Edit, Id, PanelName, Point, Scene};
use crate::svm::{Budget, Error};

pub static KIND: Kind =
    Kind::new::<Listing>(PanelName::Table, "Table", "Every number, and points to type in");

/// How many of the largest shares of f get a line to the probe.
const MOST_SHARES: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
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
    pub fn title(self, scene: &Scene) -> &str {
        match self {
            Self::Number => "#",
            Self::X => &scene.axes.names[0],
            Self::Y => &scene.axes.names[1],
            Self::Class => "class",
            Self::Alpha => "α",
            Self::Slack => "ξ",
            Self::Value if scene.params.task.classifies() => "y·f",
            Self::Value => "f",
            Self::State => "state",
            Self::Share => "share",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sorting {
    pub column: Column,
    pub is_descending: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// Sorts by a column, or reverses the order if it does already.
    Sort(Column),
    /// Shows the rows from this one on.
    Scroll(usize),
    /// While the user is in a row, no row may move, or the next thing typed would go to another point.
    Hold(bool),
}

/// f at the probe, as Σ share + b.
struct Breakdown {
    at: DVec2,
    /// αᵢyᵢK(xᵢ, probe) for each row, with the row's point.
    shares: Vec<(Id, f64)>,
    intercept: f64,
}

#[derive(Default)]
pub struct Listing {
    sorting: Sorting,
    /// The first row on show.
    first: usize,
    is_held: bool,
    watch: Watch<(Rc<Solution>, Option<DVec2>, Option<usize>)>,
    order: Vec<Id>,
    breakdown: Option<Breakdown>,
}

impl Panel for Listing {
    fn work(&mut self, &Input { scene, solution, selected, .. }: &Input, _: &mut Budget) {
        let subject = Subject { selected, ..Subject::new(scene, Some(solution), &LIGHT) };
        let probe = subject.selected_point().map(|point| point.at).or(scene.data_view.probe);
        if !self.watch.is_new((solution.clone(), probe, solution.focus(scene))) {
            return;
        }
        self.breakdown = probe.and_then(|at| Breakdown::new(&subject, at));
        let is_whole = self.order.len() == scene.points.len()
            && self.order.iter().all(|&id| scene.point(id).is_some());
        if !(self.is_held && is_whole) {
            self.sort(&subject);
        }
    }

    fn obey(&mut self, command: &dyn Any) {
        match command.downcast_ref() {
            Some(&Command::Sort(column)) => {
                let is_descending = self.sorting == Sorting { column, is_descending: false };
                self.sorting = Sorting { column, is_descending };
                self.is_held = false;
            }
            Some(&Command::Hold(is_held)) => self.is_held = is_held,
            Some(&Command::Scroll(first)) => return self.first = first,
            None => return,
        }
        self.watch = Watch::default();
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        let Some(Breakdown { at, shares, .. }) = &self.breakdown else { return };
        let Subject { scene, palette, .. } = sight.subject;
        let probe = sight.place(*at);
        let largest = shares.iter().map(|(_, share)| share.abs()).fold(0.0, f64::max);
        let mut large: Vec<_> =
            shares.iter().filter(|(_, share)| share.abs() > 0.02 * largest).collect();
        large.sort_by(|(_, one), (_, other)| other.abs().total_cmp(&one.abs()));
        for &(id, share) in large.into_iter().take(MOST_SHARES) {
            let Some(point) = scene.point(id) else { continue };
            let class = if scene.params.task.classifies() { point.class } else { None };
            let stroke =
                Stroke::solid(palette.class(class).faded(0.35), 0.5 + 5.0 * share.abs() / largest);
            marks.shapes.push(Shape::line([probe, sight.place(point.at)], stroke));
        }
    }
}

impl Breakdown {
    fn new(subject: &Subject, at: DVec2) -> Option<Self> {
        let solution = subject.solution?;
        let coefficients = &subject.lead()?.coefficients;
        let kernel = solution.similarity()?.to(&at.to_array());
        // An own feature can have no value at the place.
        if kernel.iter().any(|value| value.is_nan()) && solution.params.features.is_some() {
            return None;
        }
        // A kernel's value can overflow, which must not spoil a share of 0.
        let share = |(&coef, kernel): (&f64, f64)| if coef == 0.0 { 0.0 } else { coef * kernel };
        let shares = coefficients.coef.iter().zip(kernel).map(share);
        let shares = solution.rows.iter().map(|row| row.id).zip(shares).collect();
        Some(Self { at, shares, intercept: coefficients.intercept })
    }
}

impl Listing {
    pub fn sorting(&self) -> Sorting {
        self.sorting
    }

    pub fn first(&self) -> usize {
        self.first
    }

    pub fn order(&self) -> &[Id] {
        &self.order
    }

    fn sort(&mut self, subject: &Subject) {
        let Sorting { column, is_descending } = self.sorting;
        let key = |point: &Point| match self.number(subject, point, column) {
            Some(value) if is_descending => -value,
            Some(value) => value,
            None => f64::INFINITY,
        };
        let mut keyed: Vec<_> =
            subject.scene.points.iter().map(|point| (key(point), point.id)).collect();
        keyed.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        self.order = keyed.into_iter().map(|(_, id)| id).collect();
    }

    /// What a cell sorts by.
    fn number(&self, subject: &Subject, point: &Point, column: Column) -> Option<f64> {
        let fit = || subject.fit_of(subject.lead()?, point);
        Some(match column {
            Column::Number => f64::from(point.id),
            Column::X => point.at.x,
            Column::Y => point.at.y,
            Column::Class => point.class? as f64,
            Column::Alpha => fit()?.alpha,
            Column::Slack => fit()?.slack,
            Column::Value if subject.scene.params.task.classifies() => fit()?.target * fit()?.f,
            Column::Value => fit()?.f,
            Column::State => f64::from(fit()?.standing as u8),
            Column::Share => {
                self.breakdown.as_ref()?.shares.get(subject.solution?.row_of(point.id)?)?.1
            }
        })
    }

    /// The point in this place among the rows on show.
    pub fn point<'a>(&self, scene: &'a Scene, place: usize) -> Option<&'a Point> {
        scene.point(*self.order.get(self.first + place)?)
    }

    pub fn cell(&self, subject: &Subject, point: &Point, column: Column) -> String {
        let scene = subject.scene;
        let number = || self.number(subject, point, column);
        let text = match column {
            Column::Number => Some(numeral(scene, point.id).to_string()),
            Column::X | Column::Y => number().map(typed),
            Column::Class => scene.label(point).map(ToString::to_string),
            Column::State if point.is_test => Some("test point".into()),
            Column::State => subject
                .lead()
                .and_then(|machine| subject.fit_of(machine, point))
                .map(|fit| describe::standing(scene.params.task, fit.standing).into()),
            Column::Value => number().map(|value| beside_one(value, 3)),
            Column::Alpha | Column::Slack | Column::Share => number().map(|value| short(value, 3)),
        };
        text.unwrap_or_default()
    }

    /// f at the probe, in words.
    pub fn sum(&self) -> String {
        let Some(Breakdown { at, shares, intercept }) = &self.breakdown else {
            return "Select a point or type a probe, to see each support vector’s share of f there.".into();
        };
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        let largest = shares.iter().map(|(_, share)| share.abs()).fold(0.0, f64::max);
        let [x, y] = at.to_array().map(|coordinate| short(coordinate, 4));
        let [shares, b, f] =
            [total, *intercept, total + intercept].map(|value| short(denoised(value, largest), 4));
        format!(
            "At ({x}, {y}) the shares αy·K add up to {shares}. With the intercept {b}, f = {f}."
        )
    }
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
