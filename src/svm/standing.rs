//! Where each training point stands in relation to a machine, and what the points add up to.

use super::model::Trained;
use super::params::Task;

/// In one-class the "margin" is the boundary itself, and in regression the edge of the tube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Safely on its own side, or inside the tube.
    Clear,
    OnMargin,
    /// It has slack: inside the margin, outside the tube, or an outlier.
    Violating,
    Misclassified,
}

/// One point as one machine sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointFit {
    /// The size of its coefficient. A support vector is a point with α > 0.
    pub alpha: f64,
    /// ξ.
    pub slack: f64,
    pub f: f64,
    /// y: ±1 for a class.
    pub target: f64,
    /// From f alone, since α need not be unique.
    pub standing: Standing,
}

impl Trained {
    /// `None` for a row that this machine leaves out.
    pub fn point(&self, task: Task, row: usize) -> Option<PointFit> {
        let f = self.values[row]?;
        let target = self.targets[row];
        let shortfall = match task {
            Task::Svc | Task::NuSvc => 1.0 - target * f,
            Task::OneClass => -f,
            Task::Svr | Task::NuSvr => (target - f).abs() - self.epsilon,
        };
        let standing = if task.classifies() && target * f < -self.resolution {
            Standing::Misclassified
        } else if shortfall > self.resolution {
            Standing::Violating
        } else if shortfall >= -self.resolution {
            Standing::OnMargin
        } else {
            Standing::Clear
        };
        let slack = if standing > Standing::OnMargin { shortfall } else { 0.0 };
        let f = if f.abs() <= self.resolution { 0.0 } else { f };
        Some(PointFit { alpha: self.coefficients.coef[row].abs(), slack, f, target, standing })
    }

    pub fn points(&self, task: Task) -> impl Iterator<Item = PointFit> + '_ {
        (0..self.values.len()).filter_map(move |row| self.point(task, row))
    }

    /// 2/‖w‖, a length in feature space.
    pub fn margin_width(&self) -> Option<f64> {
        self.norm.filter(|&norm| norm > 0.0).map(|norm| 2.0 / norm)
    }
}

/// The two sides of the optimisation problem, which meet at its solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objectives {
    pub primal: f64,
    pub dual: f64,
}

impl Trained {
    /// `None` for an indefinite kernel, which has no primal. ν-SVC is given as the C-SVC that has
    /// the same solution.
    pub fn objectives(&self, task: Task, nu: f64) -> Option<Objectives> {
        let half_squared = self.norm?.powi(2) / 2.0;
        let mut penalty = 0.0;
        let mut linear = 0.0;
        let mut total_limit = 0.0;
        let mut total_alpha = 0.0;
        for (row, fit) in
            (0..self.values.len()).filter_map(|row| Some((row, self.point(task, row)?)))
        {
            penalty += self.limits[row] * fit.slack;
            linear += self.coefficients.coef[row] * fit.target;
            total_limit += self.limits[row];
            total_alpha += fit.alpha;
        }
        let (extra, linear) = match task {
            Task::Svc | Task::NuSvc => (0.0, linear),
            Task::OneClass => (nu * total_limit * self.coefficients.intercept, 0.0),
            Task::Svr => (0.0, linear - self.epsilon * total_alpha),
            Task::NuSvr => (nu * total_limit * self.epsilon, linear),
        };
        Some(Objectives { primal: half_squared + penalty + extra, dual: linear - half_squared })
    }
}
