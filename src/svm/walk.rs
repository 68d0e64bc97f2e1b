//! Plain SMO on a two-class C-SVC from α = 0, with every step recorded so that it can be watched.

use super::budget::Budget;
use super::formulation::Formulation;
use super::function::Function;
use super::gram;
use super::simd::dot;
use super::similarity::Similarity;
use super::solver::{Problem, Var, smo};

/// It stops once no pair violates the optimality conditions by more than this.
const TOLERANCE: f64 = 1e-6;
const CACHE_BYTES: usize = 16 << 20;

/// The state after one step. The first is the start, and has no pair.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The two points, each with its α before and after.
    pub pair: Option<[(usize, [f64; 2]); 2]>,
    pub intercept: f64,
    pub squared_norm: f64,
    pub primal: f64,
    pub dual: f64,
}

pub struct Walk {
    similarity: Similarity,
    problem: Problem,
    /// Each point's y, and the most that its α may be.
    pub points: Vec<(f64, f64)>,
    pub steps: Vec<Step>,
    pub has_converged: bool,
    is_stuck: bool,
    row: Vec<f64>,
}

impl Walk {
    /// It gives up after this many. At a large C, SMO can need millions.
    pub const MOST_STEPS: usize = 200_000;

    /// `targets` holds each point's y and class weight. `c` must be finite.
    pub fn new(similarity: Similarity, targets: &[(f64, f64)], c: f64) -> Self {
        let formulation = Formulation::SoftMargin { c };
        let gram = gram::build(&similarity.kernel, similarity.points.clone(), true, CACHE_BYTES);
        let mut problem = Problem::new(gram, formulation.layout(true));
        problem.gain = c;
        for (slot, &(target, weight)) in targets.iter().enumerate() {
            problem[Var::new(slot, 0)].terms = formulation.terms(target, weight)[0];
            problem.set_value(Var::new(slot, 0), 0.0);
        }
        let points = targets.iter().map(|&(target, weight)| (target, c * weight)).collect();
        let mut walk = Self {
            similarity,
            problem,
            points,
            steps: Vec::new(),
            has_converged: false,
            is_stuck: false,
            row: Vec::new(),
        };
        walk.record(None);
        walk
    }

    pub fn is_finished(&self) -> bool {
        self.has_converged || self.is_stuck || self.steps.len() > Self::MOST_STEPS
    }

    pub fn run(&mut self, budget: &mut Budget) {
        while !self.is_finished() && !budget.is_spent() {
            let offsets = self.problem.offsets(0);
            let Some(pair) = smo::step(&mut self.problem, 0, offsets, &mut self.row, budget) else {
                self.is_stuck = true;
                return;
            };
            let Problem { gain, applied, coef, .. } = &self.problem;
            let pair = pair.map(|var| {
                (var.slot(), [applied, coef].map(|values| gain * values[var.slot()].abs()))
            });
            self.problem.flush(&mut Budget::unlimited());
            budget.spend(16 * self.points.len());
            self.record(Some(pair));
        }
    }

    fn record(&mut self, pair: Option<[(usize, [f64; 2]); 2]>) {
        let problem = &self.problem;
        let offsets = self.problem.offsets(0);
        let c = problem.gain;
        let offset = offsets.middle();
        let squared_norm = c * c * dot(&problem.coef, &problem.outputs);
        let hinges = self
            .points
            .iter()
            .zip(&problem.outputs)
            .map(|((y, limit), output)| limit * (1.0 - y * (c * output + offset)).max(0.0));
        let total = c * problem.coef.iter().map(|coef| coef.abs()).sum::<f64>();
        let shift = problem
            .gram
            .primal(&problem.coef)
            .map_or(0.0, |(map, weights)| c * dot(&weights, &map.centre));
        self.steps.push(Step {
            pair,
            intercept: offset - shift,
            squared_norm,
            primal: squared_norm / 2.0 + hinges.sum::<f64>(),
            dual: total - squared_norm / 2.0,
        });
        self.has_converged = offsets.gap() <= TOLERANCE;
    }

    /// Every α after this step.
    pub fn alphas(&self, step: usize) -> Vec<f64> {
        let mut alphas = vec![0.0; self.points.len()];
        for (point, [_, after]) in self.steps[..=step].iter().filter_map(|step| step.pair).flatten()
        {
            alphas[point] = after;
        }
        alphas
    }

    /// f after this step.
    pub fn function(&self, step: usize) -> Function {
        let coef: Vec<f64> =
            self.alphas(step).iter().zip(&self.points).map(|(alpha, (y, _))| alpha * y).collect();
        self.similarity.sum(
            &coef,
            self.steps[step].intercept,
            self.steps[step].squared_norm.abs().sqrt(),
        )
    }
}
