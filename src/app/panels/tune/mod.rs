//! The cross-validation map, filled outwards from the present γ.

mod chart;

use glam::DVec2;

use super::{Activity, Input, Kind, Panel, Sight, Spot, nudged};
use crate::app::Change;
use crate::figure::measure::Measure;
use crate::figure::numbers::{denoised, short};
use crate::figure::palette::{LIGHT, Palette};
use crate::figure::plot::legend;
use crate::figure::shape::{Figure, Stroke};
use crate::figure::{Solution, Subject};
use crate::lessons::Action;
use crate::scene::{Control, Edit, PanelName, Row, Scene};
use crate::svm::{Budget, CrossValidation, Errors, Params, Task};
use chart::{Map, STEPS, error_text, present_cell, value};

pub static KIND: Kind = Kind {
    excuse,
    measures: &[Measure::ValidationError, Measure::ValidationExcess],
    is_of_one_machine: false,
    ..Kind::new::<Tuning>(PanelName::Tune, "Tuning", "Cross-validation over C and γ")
};

/// The numbers of its charts. Those of the slices are also their axes on the map.
pub const ALONG_C: usize = 0;
pub const ALONG_GAMMA: usize = 1;
pub const MAP: usize = 2;

const FOLDS: usize = 5;

fn excuse(scene: &Scene) -> Option<&'static str> {
    match scene.params.task {
        Task::OneClass => Some("One-class has no labels, so there is no error to cross-validate."),
        Task::NuSvc => Some("This map is over C, which ν-SVC does not have. Choose C-SVC."),
        _ => None,
    }
}

#[derive(Default)]
pub struct Tuning {
    /// What the job is of. Moving C or γ does not change it.
    basis: Option<(Params, Vec<Row>)>,
    /// The job, and the index of each of its γ.
    job: Option<(CrossValidation, Vec<usize>)>,
    is_outdated: bool,
    map: Map,
    /// The size of what the errors are differences of.
    scale: f64,
    /// The cell under the pointer.
    hovered: Option<[usize; 2]>,
}

impl Panel for Tuning {
    fn work(&mut self, input: &Input, budget: &mut Budget) {
        let on_map = input.pointer.filter(|spot| spot.chart == MAP);
        self.hovered = on_map.and_then(|spot| Map::cell_at(spot.size, spot.at, &LIGHT));
        self.follow(input);
        let Some((job, order)) = &mut self.job else { return };
        let before = job.rows.len();
        let is_done = job.run(budget);
        for (&gamma, row) in order.iter().zip(&job.rows).skip(before) {
            let row = row.iter().map(|cell| cell.map(|errors| without_noise(errors, self.scale)));
            self.map.rows[gamma] = Some((row.collect(), !self.is_outdated));
        }
        if is_done {
            self.job = None;
        }
    }

    fn activity(&self) -> Activity {
        if self.progress().is_some() { Activity::Toiling } else { Activity::Idle }
    }

    fn figure(&self, Sight { subject, .. }: &Sight, chart: usize, size: DVec2) -> Option<Figure> {
        let params = &subject.scene.model_params();
        Some(match chart {
            ALONG_C | ALONG_GAMMA => self.map.slice(chart, params, size, subject.palette),
            _ => self.map.heat(params, size, subject.palette),
        })
    }

    fn pick(&mut self, subject: &Subject, Spot { chart, size, at }: Spot) -> Option<Change> {
        let Subject { scene, palette, .. } = *subject;
        let along = || Some(self.map.index_at(chart, &scene.model_params(), size, at, palette));
        Some(match chart {
            ALONG_C => go_to(scene, [along(), None]),
            ALONG_GAMMA => go_to(scene, [None, along()]),
            _ => go_to(scene, Map::cell_at(size, at, palette)?.map(Some)),
        })
    }

    fn nudge(&mut self, scene: &Scene, chart: usize, step: DVec2) -> Option<Change> {
        let [c, gamma] = present_cell(&scene.model_params());
        let moved = |index, step| Some(nudged(index, step, STEPS));
        Some(match chart {
            ALONG_C => go_to(scene, [moved(c, step.x), None]),
            ALONG_GAMMA => go_to(scene, [None, moved(gamma, step.x)]),
            _ => go_to(scene, [moved(c, step.x), moved(gamma, -step.y)]),
        })
    }

    fn perform(&mut self, action: &Action, scene: &Scene, _: bool) -> Option<Change> {
        let Action::Best(_) = action else { return None };
        let (best, _) = self.map.best()?;
        Some(with_cell(scene, best.map(Some)))
    }

    fn measure(&self, measure: Measure, scene: &Scene) -> Option<f64> {
        if self.progress().is_some() {
            return None;
        }
        let error = self.map.errors(present_cell(&scene.model_params()))?.validation;
        let (_, best) = self.map.best()?;
        Some(if measure == Measure::ValidationExcess { error - best.validation } else { error })
    }
}

fn without_noise(errors: Errors, scale: f64) -> Errors {
    Errors {
        validation: denoised(errors.validation, scale),
        training: denoised(errors.training, scale),
    }
}

/// Takes C and γ to these indices of the map, as far as they are on offer.
fn go_to(scene: &Scene, [c, gamma]: [Option<usize>; 2]) -> Change {
    let offered = |index, control| if scene.limits.offers(control) { index } else { None };
    with_cell(scene, [offered(c, Control::C), offered(gamma, Control::Gamma)])
}

fn with_cell(scene: &Scene, [c, gamma]: [Option<usize>; 2]) -> Change {
    let mut params = scene.params.clone();
    if let Some(index) = c {
        params.c = value(ALONG_C, index);
    }
    if let Some(index) = gamma
        && scene.model_params().uses("gamma")
    {
        params.shape.gamma = value(ALONG_GAMMA, index);
    }
    Change::Edit(Edit::Params(params))
}

impl Tuning {
    /// `None` once the map is complete.
    pub fn progress(&self) -> Option<f64> {
        self.job.as_ref().map(|(job, _)| job.progress()).or(self.is_outdated.then_some(0.0))
    }

    fn follow(&mut self, &Input { scene, solution, is_in_gesture, .. }: &Input) {
        let mut params = Params { c: 1.0, ..solution.params.clone() };
        params.shape.gamma = 1.0;
        self.is_outdated =
            self.basis.as_ref().is_none_or(|(old, rows)| *old != params || *rows != solution.rows);
        if !self.is_outdated {
            return;
        }
        for (_, is_current) in self.map.rows.iter_mut().flatten() {
            *is_current = false;
        }
        // During a drag, each job gets to finish a row, or none ever would.
        let may_restart =
            !is_in_gesture || self.job.as_ref().is_none_or(|(job, _)| !job.rows.is_empty());
        let folds = scene.folds(FOLDS);
        if may_restart && folds.len() == solution.rows.len() {
            self.restart(params, folds, solution);
        }
    }

    fn restart(&mut self, params: Params, folds: Vec<usize>, solution: &Solution) {
        let [_, present] = present_cell(&solution.params);
        let mut order: Vec<usize> = (0..if params.uses("gamma") { STEPS } else { 1 }).collect();
        order.sort_by_key(|index| index.abs_diff(present));
        let examples =
            solution.rows.iter().map(|row| (row.x().to_vec(), row.label.clone())).collect();
        let cs = (0..STEPS).map(|index| value(ALONG_C, index)).collect();
        let gammas = order.iter().map(|&index| value(ALONG_GAMMA, index)).collect();
        self.job = None;
        if solution.rows.len() >= FOLDS
            && let Ok(job) = CrossValidation::new(&params, examples, folds, cs, gammas)
        {
            self.job = Some((job, order));
        }
        let is_same_model = self.basis.as_ref().is_some_and(|(old, _)| {
            old.task == params.task
                && old.kernel == params.kernel
                && old.features == params.features
        });
        if !is_same_model || self.job.is_none() {
            self.map = Map::default();
        }
        let targets = solution.rows.iter().filter_map(|row| row.label.as_ref()?.number());
        self.scale =
            if params.task.regresses() { targets.map(f64::abs).fold(0.0, f64::max) } else { 1.0 };
        self.basis = Some((params, solution.rows.clone()));
        self.is_outdated = false;
    }

    /// What the map's colours mean.
    pub fn key(&self, params: &Params, palette: &Palette) -> Vec<legend::Entry> {
        let entry = |(error, color)| legend::Entry {
            sample: legend::patch(color, Some(Stroke::solid(palette.rule, 1.0))),
            meaning: error_text(error, params),
        };
        let mut entries: Vec<_> = self.map.key(palette).into_iter().map(entry).collect();
        if let Some(deepest) = entries.last_mut() {
            deepest.meaning += " or more";
        }
        entries
    }

    pub fn caption(&self, params: &Params) -> String {
        let error = |value: f64| error_text(value, params);
        let place = |[c, gamma]: [usize; 2]| {
            let mut place = format!("C = {}", short(value(ALONG_C, c), 2));
            if params.uses("gamma") {
                place += &format!(", γ = {}", short(value(ALONG_GAMMA, gamma), 2));
            }
            place
        };
        let is_complete = self.progress().is_none();
        let cell @ [_, gamma] = self.hovered.unwrap_or(present_cell(params));
        let mut text = match (self.map.errors(cell), &self.map.rows[gamma]) {
            (Some(errors), _) => {
                let [validation, training] = [errors.validation, errors.training].map(error);
                format!("At {}: validation {validation}, training {training}.", place(cell))
            }
            (None, Some(_)) => format!("At {}, some fold has no model.", place(cell)),
            (None, None) if is_complete => "Five folds need at least five points.".into(),
            (None, None) => String::new(),
        };
        if is_complete && let Some((cell, errors)) = self.map.best() {
            text += &format!(" The least is {}, at {}.", error(errors.validation), place(cell));
        }
        text
    }
}
