//! Test points, and the folds of cross-validation.

use std::rc::Rc;

use super::presets::Source;
use super::{Edit, MAX_POINTS, Point, Random, Scene};
use crate::svm::{Error, MAX_CLASSES};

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
        let group: &mut Vec<usize> =
            &mut groups[point.class.filter(|_| has_classes).unwrap_or(MAX_CLASSES)];
        group.push(index);
        let (last, other) = (group.len() - 1, random.below(group.len()));
        group.swap(last, other);
    }
    groups
}

impl Scene {
    /// Undoes the present holdout, and makes this one.
    pub(super) fn hold_out(&mut self, holdout: Option<Holdout>) -> Result<(), Error> {
        let fresh = holdout.filter(|holdout| holdout.is_fresh).map(|holdout| {
            let source = self
                .source
                .filter(Source::is_drawn)
                .ok_or_else(|| Error("only a made-up data set can be sampled afresh".into()))?;
            let size = FRESH_POINTS.min(MAX_POINTS - self.training_points().count());
            Ok(Source {
                size,
                seed: source.seed.wrapping_add(holdout.seed).wrapping_add(1 << 31),
                ..source
            }
            .points())
        });
        let fresh = fresh.transpose()?;
        let was_fresh =
            std::mem::replace(&mut self.holdout, holdout).is_some_and(|old| old.is_fresh);
        let points = Rc::make_mut(&mut self.points);
        points.retain_mut(|point| !(std::mem::take(&mut point.is_test) && was_fresh));
        let tests: Vec<usize> = match (fresh, holdout) {
            (Some(fresh), _) => {
                let first = points.len();
                let class = |label| self.classes.iter().position(|class| Some(class) == label);
                self.apply(Edit::Add(
                    fresh.iter().map(|(at, label)| (*at, class(label.as_ref()))).collect(),
                ))?;
                (first..self.points.len()).collect()
            }
            (None, Some(Holdout { seed, .. })) => {
                let groups = shuffled_by_class(points, !self.params.task.regresses(), seed);
                groups
                    .iter()
                    .flat_map(|group| &group[..(TEST_SHARE * group.len() as f64).round() as usize])
                    .copied()
                    .collect()
            }
            (None, None) => Vec::new(),
        };
        let points = Rc::make_mut(&mut self.points);
        tests.into_iter().for_each(|index| points[index].is_test = true);
        Ok(())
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
