//! From chosen columns to points.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::notes::{Lines, quote};
use super::{Choice, Table};
use svm_lab_solver::{Error, Label, MAX_CLASSES, require};

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    pub points: Vec<([f64; 2], Option<Label>)>,
    /// A sentence on the rows that gave no point.
    pub left_out: Option<String>,
}

impl Table {
    /// A point for each row that has all the chosen cells. Fails if there is none.
    pub fn pick(&self, choice: Choice) -> Result<Picked, Error> {
        let column = |index: usize| {
            self.columns.get(index).ok_or_else(|| Error("the table has no such column".into()))
        };
        let axis = |index| {
            let column = column(index)?;
            column.numbers().ok_or_else(|| {
                Error(format!("{} holds text, so it cannot be an axis", quote(&column.name)))
            })
        };
        let (xs, ys) = (axis(choice.x)?, axis(choice.y)?);
        let class = choice.class.map(column).transpose()?;
        if let Some((index, class)) = choice.class.zip(class) {
            require(self.levels(index).len() <= MAX_CLASSES, || {
                let name = quote(&class.name);
                format!(
                    "{name} has more than {MAX_CLASSES} classes; choose another column, or none"
                )
            })?;
        }

        let mut points = Vec::with_capacity(self.rows());
        let mut lacking: [Lines; 3] = Default::default();
        for (row, &line) in self.lines.iter().enumerate() {
            match (xs[row], ys[row], class.map(|class| class.label(row))) {
                (None, ..) => lacking[0].add(line),
                (_, None, _) => lacking[1].add(line),
                (.., Some(None)) => lacking[2].add(line),
                (Some(x), Some(y), label) => points.push(([x, y], label.flatten())),
            }
        }
        let reasons: Vec<String> = [choice.x, choice.y]
            .into_iter()
            .chain(choice.class)
            .zip(&lacking)
            .filter(|(_, lines)| lines.count > 0)
            .map(|(index, lines)| {
                format!("no {} on {}", quote(&self.columns[index].name), lines.list())
            })
            .collect();
        let reasons = reasons.join("; ");
        let rows = self.rows();
        require(!points.is_empty(), || format!("no row has all the chosen cells: {reasons}"))?;
        let dropped = rows - points.len();
        let left_out =
            (dropped > 0).then(|| format!("Left out {dropped} of {rows} rows: {reasons}."));
        Ok(Picked { points, left_out })
    }
}

impl Picked {
    /// Keeps `count` random points in their order, among them one of each class even if that
    /// makes more. A `seed` gives the same points on every platform.
    pub fn sample(&mut self, count: usize, seed: u64) {
        let total = self.points.len();
        if total <= count {
            return;
        }
        let mut random = Pcg32::seed_from_u64(seed);
        let mut order: Vec<u32> = (0..total as u32).collect();
        for index in 1..total {
            order.swap(index, random.random_range(0..=index as u32) as usize);
        }
        let mut keep = vec![false; total];
        let mut classes = Vec::new();
        for &index in &order {
            if let Some(class) = &self.points[index as usize].1
                && !classes.contains(&class)
            {
                classes.push(class);
                keep[index as usize] = true;
            }
        }
        order.retain(|&index| !keep[index as usize]);
        for &index in &order[..count.saturating_sub(classes.len())] {
            keep[index as usize] = true;
        }
        let points = std::mem::take(&mut self.points).into_iter().zip(keep);
        self.points = points.filter(|&(_, is_kept)| is_kept).map(|(point, _)| point).collect();
        self.points.shrink_to_fit();
    }
}

impl Choice {
    /// One column on both axes stands for points on a line.
    pub fn is_one_feature(self) -> bool {
        self.x == self.y
    }
}
