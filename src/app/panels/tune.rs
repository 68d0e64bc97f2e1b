//! The cross-validation map, filled outwards from the present γ.

use super::Input;
use crate::figure::charts::tune::{Map, STEPS, error_text, present_cell, value};
use crate::figure::numbers::short;
use crate::figure::palette::Palette;
use crate::figure::plot::legend;
use crate::figure::shape::Stroke;
use crate::scene::{Row, Scene};
use crate::svm::{Budget, CrossValidation, Params};

pub const FOLDS: usize = 5;

#[derive(Default)]
pub struct Tuning {
    /// What the job is of. Moving C or γ does not change it.
    basis: Option<(Params, Vec<Row>)>,
    /// The job, and the index of each of its γ.
    job: Option<(CrossValidation, Vec<usize>)>,
    is_outdated: bool,
    pub map: Map,
}

impl Tuning {
    /// `None` once the map is complete.
    pub fn progress(&self) -> Option<f64> {
        self.job.as_ref().map(|(job, _)| job.progress()).or(self.is_outdated.then_some(0.0))
    }

    pub fn work(
        &mut self,
        &Input { scene, solution, is_in_gesture, .. }: &Input,
        budget: &mut Budget,
    ) {
        let mut params = Params { c: 1.0, ..solution.params.clone() };
        params.shape.gamma = 1.0;
        self.is_outdated =
            self.basis.as_ref().is_none_or(|(old, rows)| *old != params || *rows != solution.rows);
        if self.is_outdated {
            self.map.rows.iter_mut().flatten().for_each(|(_, is_current)| *is_current = false);
            // During a drag, each job gets to finish a row, or none ever would.
            let may_restart =
                !is_in_gesture || self.job.as_ref().is_none_or(|(job, _)| !job.rows.is_empty());
            let folds = scene.folds(FOLDS);
            if may_restart && folds.len() == solution.rows.len() {
                self.restart(params, folds, solution);
            }
        }
        let Some((job, order)) = &mut self.job else { return };
        let before = job.rows.len();
        let is_done = job.run(budget);
        for (&gamma, row) in order.iter().zip(&job.rows).skip(before) {
            self.map.rows[gamma] = Some((row.clone(), !self.is_outdated));
        }
        self.job.take_if(|_| is_done);
    }

    fn restart(&mut self, params: Params, folds: Vec<usize>, solution: &crate::figure::Solution) {
        let is_same_model = self
            .basis
            .as_ref()
            .is_some_and(|(old, _)| (old.task, old.kernel) == (params.task, params.kernel));
        let present = present_cell(&solution.params)[1] as isize;
        let outwards = (0..2 * STEPS as isize)
            .map(|turn| present + if turn % 2 == 0 { turn / 2 } else { -(turn + 1) / 2 });
        let count = if params.uses("gamma") { STEPS } else { 1 };
        let order: Vec<usize> = outwards
            .filter_map(|index| usize::try_from(index).ok())
            .filter(|&index| index < count)
            .collect();
        let examples =
            solution.rows.iter().map(|row| (row.x().to_vec(), row.label.clone())).collect();
        let (cs, gammas) = (
            (0..STEPS).map(|index| value(0, index)).collect(),
            order.iter().map(|&index| value(1, index)).collect(),
        );
        let job = (solution.rows.len() >= FOLDS)
            .then(|| CrossValidation::new(&params, examples, folds, cs, gammas).ok())
            .flatten();
        if !is_same_model || job.is_none() {
            self.map = Map::default();
        }
        (self.job, self.basis, self.is_outdated) =
            (job.map(|job| (job, order)), Some((params, solution.rows.clone())), false);
    }

    /// What the map's colours mean.
    pub fn key(&self, params: &Params, palette: &Palette) -> Vec<legend::Entry> {
        let entry = |(step, (error, color))| legend::Entry {
            sample: legend::patch(color, Some(Stroke::solid(palette.rule, 1.0))),
            meaning: error_text(error, params) + if step == 3 { " or more" } else { "" },
        };
        self.map.key(palette).into_iter().enumerate().map(entry).collect()
    }

    /// `hovered` is the cell under the pointer.
    pub fn caption(&self, scene: &Scene, hovered: Option<[usize; 2]>) -> String {
        let params = &scene.params;
        let error = |value: f64| error_text(value, params);
        let place = |[c, gamma]: [usize; 2]| {
            let gamma = if params.uses("gamma") {
                format!(", γ = {}", short(value(1, gamma), 2))
            } else {
                String::new()
            };
            format!("C = {}{gamma}", short(value(0, c), 2))
        };
        let cell = hovered.unwrap_or(present_cell(params));
        let here = match (self.map.errors(cell), &self.map.rows[cell[1]]) {
            (Some(errors), _) => format!(
                "At {}: validation {}, training {}.",
                place(cell),
                error(errors.validation),
                error(errors.training)
            ),
            (None, Some(_)) => format!("At {}, some fold has no model.", place(cell)),
            (None, None) if self.progress().is_none() => {
                "Five folds need at least five points.".into()
            }
            (None, None) => String::new(),
        };
        let best = self.map.best().filter(|_| self.progress().is_none());
        here + &best.map_or(String::new(), |(cell, errors)| {
            format!(" The least is {}, at {}.", error(errors.validation), place(cell))
        })
    }
}
