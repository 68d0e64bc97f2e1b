//! Which columns to plot.

use super::scores::Direction;
use super::{Table, distinct, names, spread};
use svm_lab_solver::{Error, Label, MAX_CLASSES, require};

/// Below this many rows, 1, 2, 3 is as likely data as a count of the rows.
const MIN_COUNTED_ROWS: usize = 6;

/// Indices of columns. With no `class`, `y` is regressed on `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub x: usize,
    pub y: usize,
    pub class: Option<usize>,
}

impl Table {
    /// Whether `column` holds numbers.
    pub fn can_be_axis(&self, column: usize) -> bool {
        let numbers = self.columns.get(column).and_then(|column| column.numbers());
        numbers.is_some_and(|numbers| numbers.iter().any(Option::is_some))
    }

    /// Whether `column` has few enough different values. Numbers need two, unless they are named
    /// as a class.
    pub fn can_be_class(&self, column: usize) -> bool {
        self.columns.get(column).is_some_and(|found| {
            let fewest =
                if found.numbers().is_none() || names::is_class(&found.name) { 1 } else { 2 };
            (fewest..=MAX_CLASSES).contains(&self.levels(column).len())
        })
    }

    /// The likeliest columns. Fails unless two besides any Id hold numbers.
    pub fn guess(&self) -> Result<Choice, Error> {
        if let Some(choice) = self.as_exported() {
            return Ok(choice);
        }
        let all = 0..self.columns.len();
        let mut axes: Vec<usize> = all
            .filter(|&column| self.can_be_axis(column) && !names::is_id(self.name(column)))
            .collect();
        require(axes.len() >= 2, || {
            let found = axes.len();
            format!("a plot needs two columns of numbers besides any Id, and the table has {found}")
        })?;
        let measured: Vec<_> = axes.iter().copied().filter(|&axis| !self.is_serial(axis)).collect();
        if measured.len() >= 2 {
            axes = measured;
        }

        let named = |name| axes.iter().copied().find(|&a| self.name(a).eq_ignore_ascii_case(name));
        let plane = named("x").zip(named("y"));
        let target = axes.iter().copied().rfind(|&axis| {
            plane.is_none() && (names::is_class(self.name(axis)) || Some(axis) == named("y"))
        });
        let class = self.likeliest_class(&axes, plane, target);
        axes.retain(|&axis| Some(axis) != class);
        let (x, y) = match (plane, class) {
            (Some(plane), _) => plane,
            (None, Some(class)) => self.axes_to_classify(&axes, class),
            (None, None) => self.axes_to_regress(&axes, target),
        };
        Ok(Choice { x, y, class })
    }

    /// The choice that the lab's own CSV was written from.
    fn as_exported(&self) -> Option<Choice> {
        let labelled = self.columns.get(2)?.name == "class";
        let results = &self.columns[if labelled { 3 } else { 2 }..];
        let is_line = !labelled && self.name(1) == "class" && self.can_be_class(1);
        let exported = results.first()?.name.starts_with("alpha")
            && results.iter().all(|column| names::is_result(&column.name));
        if is_line {
            let choice = Choice { x: 0, y: 0, class: Some(1) };
            return (exported && self.can_be_axis(0)).then_some(choice);
        }
        let class = (labelled && self.can_be_class(2)).then_some(2);
        (exported && self.can_be_axis(0) && self.can_be_axis(1)).then_some(Choice {
            x: 0,
            y: 1,
            class,
        })
    }

    fn likeliest_class(
        &self,
        axes: &[usize],
        plane: Option<(usize, usize)>,
        target: Option<usize>,
    ) -> Option<usize> {
        let score = |column: usize| {
            let is_text = self.columns[column].numbers().is_none();
            let is_spare = axes.len() > 2
                && axes.binary_search(&column).is_ok()
                && plane.is_none_or(|(x, y)| column != x && column != y);
            if !(is_text || is_spare)
                || names::is_id(self.name(column))
                || !self.can_be_class(column)
            {
                return None;
            }
            let levels = self.levels(column);
            let named = names::is_class(self.name(column)) || Some(column) == target;
            let last = column + 1 == self.columns.len();
            let repeats = 2 * levels.len() <= self.rows();
            let whole = levels.iter().filter_map(Label::number).all(|number| number.fract() == 0.0);
            let present = self.presence(column);
            let likely = if named {
                whole || repeats
            } else {
                // A target with many values asks for regression, whatever else there is.
                target.is_none_or(|target| self.can_be_class(target))
                    && whole
                    && present > 0.5
                    && (last || (levels.len() > 1 && (is_text || repeats)))
            };
            let signs = [
                (named, 8.0),
                (levels.len() > 1, 9.0),
                (repeats, 3.0),
                (is_text, 2.0),
                (last, 2.5),
            ];
            likely.then(|| {
                present + signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum::<f64>()
            })
        };
        best(0..self.columns.len(), score)
    }

    /// The column that best tells the classes apart and the one that adds most to it, in the
    /// table's order.
    fn axes_to_classify(&self, axes: &[usize], class: usize) -> (usize, usize) {
        let levels = self.levels(class);
        let level = |row| {
            let label = self.columns[class].label(row)?;
            levels.iter().position(|level| *level == label)
        };
        let classes: Vec<_> = spread(self.rows()).map(level).collect();
        let first = self.best_axis(axes, None, |axis| axis.separation(&classes));
        let known = self.direction(first);
        let second =
            self.best_axis(axes, Some(first), |axis| axis.beyond(&known).separation(&classes));
        (first.min(second), first.max(second))
    }

    /// The `target`, else the last continuous column, against the one that follows it closest.
    fn axes_to_regress(&self, axes: &[usize], target: Option<usize>) -> (usize, usize) {
        let last = axes[1..].iter().copied().rfind(|&axis| self.quality(axis) > 2.0);
        let y = target.or(last).unwrap_or(axes[axes.len() - 1]);
        let response = self.direction(y);
        (self.best_axis(axes, Some(y), |axis| axis.correlation(&response).abs()), y)
    }

    fn best_axis(
        &self,
        axes: &[usize],
        taken: Option<usize>,
        merit: impl Fn(Direction) -> f64,
    ) -> usize {
        let score =
            |axis| (Some(axis) != taken).then(|| self.quality(axis) + merit(self.direction(axis)));
        // Backwards, so that the first of equals wins.
        best(axes.iter().copied().rev(), score).unwrap_or(axes[0])
    }

    /// From 0 to 3: how well `column` would spread the rows along an axis.
    fn quality(&self, column: usize) -> f64 {
        let levels = self.levels(column).len();
        let continuous = levels > MAX_CLASSES || (levels > 1 && 2 * levels > self.rows());
        self.presence(column) * if continuous { 3.0 } else { f64::from(levels > 1) }
    }

    fn presence(&self, column: usize) -> f64 {
        let rows = spread(self.rows());
        let present = rows.clone().filter(|&row| self.columns[column].label(row).is_some());
        present.count() as f64 / rows.count() as f64
    }

    /// Whether `column` seems to number the rows, whatever its name.
    fn is_serial(&self, column: usize) -> bool {
        let name = self.name(column);
        let numbers = self.columns[column].numbers().unwrap_or(&[]);
        let counts = |pair: &&[Option<f64>]| {
            pair[0].zip(pair[1]).is_some_and(|(a, b)| a.fract() == 0.0 && b == a + 1.0)
        };
        let steps = numbers.windows(2).filter(counts).count();
        let is_whole = || numbers.iter().flatten().all(|number| number.fract() == 0.0);
        // Classes that take turns also count upwards, but soon start again.
        let is_long = self.levels(column).len() > MAX_CLASSES.min(self.rows() - 1);
        let counted = self.rows() >= MIN_COUNTED_ROWS && 4 * steps >= 3 * self.rows();
        is_long
            && !super::cell::is_among(name, "x y")
            && (counted || (names::may_be_id(name) && is_whole()))
    }

    /// The different values of `column`, up to one more than there can be classes.
    pub(super) fn levels(&self, column: usize) -> Vec<Label> {
        distinct(
            (0..self.rows()).filter_map(|row| self.columns[column].label(row)),
            MAX_CLASSES + 1,
        )
    }

    fn direction(&self, column: usize) -> Direction {
        let numbers = self.columns[column].numbers();
        Direction::new(spread(self.rows()).map(|row| numbers?[row]))
    }

    fn name(&self, column: usize) -> &str {
        &self.columns[column].name
    }
}

/// The last of the `columns` with the highest score, of those that have one.
fn best(
    columns: impl Iterator<Item = usize>,
    score: impl Fn(usize) -> Option<f64>,
) -> Option<usize> {
    let scored = columns.filter_map(|column| Some((column, score(column)?)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(column, _)| column)
}
