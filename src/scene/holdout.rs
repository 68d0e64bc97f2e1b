//! Test points, and the folds of cross-validation.

use std::rc::Rc;

use super::presets::Source;
use super::{Ids, MAX_POINTS, Point, Random, Scene};
use crate::svm::{Error, Label, MAX_CLASSES};

const TEST_SHARE: f64 = 0.3;
const FRESH_POINTS: usize = 300;

/// Where the test points came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holdout {
    /// Drawn from the preset, rather than taken from the training points.
    pub is_fresh: bool,
    pub seed: u32,
}

/// The points' indices, class by class and shuffled within each. Regression has no classes.
fn shuffled_by_class(points: &[Point], has_classes: bool, seed: u32) -> Vec<Vec<usize>> {
    let mut random = Random::new(seed);
    let mut groups = vec![Vec::new(); MAX_CLASSES + 1];
    for (index, point) in points.iter().enumerate() {
        let class = if has_classes { point.class } else { None };
        let group: &mut Vec<usize> = &mut groups[class.unwrap_or(MAX_CLASSES)];
        group.push(index);
        let last = group.len() - 1;
        group.swap(last, random.below(last + 1));
    }
    groups
}

impl Scene {
    /// Undoes the present holdout, and makes this one, of as many points as there is room for.
    pub fn hold_out(&mut self, holdout: Option<Holdout>, ids: &mut Ids) -> Result<(), Error> {
        let points = Rc::make_mut(&mut self.points);
        if self.holdout.is_some_and(|old| old.is_fresh) {
            points.retain(|point| !point.is_test);
        }
        for point in points {
            point.is_test = false;
        }
        self.holdout = holdout;
        let tests = match holdout {
            Some(Holdout { is_fresh: true, seed }) => self.add_fresh_sample(seed, ids)?,
            Some(Holdout { is_fresh: false, seed }) => self.share_to_test(seed),
            None => Vec::new(),
        };
        let points = Rc::make_mut(&mut self.points);
        for index in tests {
            points[index].is_test = true;
        }
        Ok(())
    }

    /// Gives the new points' indices.
    fn add_fresh_sample(&mut self, seed: u32, ids: &mut Ids) -> Result<Vec<usize>, Error> {
        let source = self
            .source
            .filter(Source::is_drawn)
            .ok_or_else(|| Error("only a made-up data set can be sampled afresh".into()))?;
        let first = self.points.len();
        let size = FRESH_POINTS.min(MAX_POINTS - first);
        let seed = source.seed.wrapping_add(seed).wrapping_add(1 << 31);
        let class = |label: Option<&Label>| self.class_in(source.preset, label?);
        let fresh = Source { size, seed, ..source }.points();
        let added = fresh.iter().map(|(at, label)| (*at, class(label.as_ref()))).collect();
        self.add(added, ids)?;
        Ok((first..self.points.len()).collect())
    }

    fn share_to_test(&self, seed: u32) -> Vec<usize> {
        let share = |mut group: Vec<usize>| {
            group.truncate((TEST_SHARE * group.len() as f64).round() as usize);
            group
        };
        let groups = shuffled_by_class(&self.points, !self.params.task.regresses(), seed);
        groups.into_iter().flat_map(share).collect()
    }

    /// The fold of each of [`Scene::training_rows`], with every class spread evenly over the folds.
    pub fn folds(&self, count: usize) -> Vec<usize> {
        let points: Vec<Point> =
            self.training_points().filter(|point| self.row(point).is_some()).copied().collect();
        let mut folds = vec![0; points.len()];
        for (turn, index) in shuffled_by_class(&points, self.params.task.classifies(), 1)
            .into_iter()
            .flatten()
            .enumerate()
        {
            folds[index] = turn % count;
        }
        folds
    }
}
