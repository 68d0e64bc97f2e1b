//! One incremental solver for every task; [`problem`] states what it minimises.
//!
//! Kernel matrices of low-dimensional data have very low numerical rank. That makes SMO crawl at
//! large C, but it keeps the set of free variables small, so an active-set method does the exact
//! work. A cold start gets its rough shape from a [`guess`] or from SMO, which carries on for as long
//! as it is cheaper than factoring a large free set. This file decides what happens next.

mod active_set;
mod basis;
mod edits;
mod factor;
mod guess;
mod problem;
pub mod smo;

use super::budget::Budget;
use super::columns::{Columns, extent};
use super::gram::Gram;
use basis::Basis;
use guess::Guess;
use problem::Offsets;
pub use problem::{Layout, Problem, Terms, Var};

/// The violation at which to stop, relative to the scale of f, if rounding allows.
const TOLERANCE: f64 = 1e-9;
/// How many violators of each kind one round tries before the whole gradient is brought up to date.
const CANDIDATES: usize = 16;
/// Each gains 15 digits on the sums, so this many span all that f64 can hold.
const MOST_TIDYINGS: usize = 20;
/// A larger factor (32 MB) is not built, and SMO does all the work.
const MOST_FACTOR_ENTRIES: usize = 4_000_000;

// Accuracy.

/// Kβ is computed afresh once its drift could be this many times the error that a fresh one has.
const MOST_DRIFT: f64 = 16.0;
/// Slopes below this share of the tolerance are left alone. A gap is the sum of two violations, so
/// this leaves it well within the tolerance.
const NEGLIGIBLE_SHARE: f64 = 0.25;
/// A Newton step should leave no slope. One of this many tolerances shows an inaccurate factor.
const INEXACT_SLOPE: f64 = 100.0;

// Making sure of an end.

/// So many rounds without progress suggest a cycle of degenerate pivots.
const STALLS_BEFORE_SMO: usize = 4;
/// Any SMO step lowers the objective, so a few are enough to leave a cycle.
const RESCUE_STEPS: usize = 4;
/// If SMO has not ended the stalls either, rounding is their cause.
const STALLS_BEFORE_DOUBLING: usize = 6;
/// A solve gets a round for each slot, and these besides, between doublings of the tolerance.
/// That ends even one that creeps on without stalling.
const SPARE_ROUNDS: usize = 200;
/// This many doublings take the tolerance to the scale of f, where no answer means anything.
const MOST_DOUBLINGS: i32 = 30;

// Choosing the cheaper method. These affect only the speed.

/// The multiply-adds that a review takes for each slot.
const REVIEW_WORK: usize = 4;
/// SMO's first steps gain the most, so a cold start uses it until this share of the gap is left.
const ROUGH_SHARE: f64 = 0.05;
/// Fewer loose variables are cheap to admit, and in any order.
const MANY_LOOSE: usize = 32;
/// A new row of the factor costs the square of the band over this, in SMO's units of work.
const BAND_WORK_DIVISOR: usize = 10;
/// Admitting a variable also costs this much for each free one, whose kernel values it gathers.
const GATHER_WORK: usize = 14;
/// A shorter run of SMO would not repay the review that follows it.
const LEAST_SMO_STEPS: usize = 16;
/// Edits widen the factor's band, so it is rebuilt once it is this many times its fresh size.
const MOST_FACTOR_GROWTH: usize = 2;
/// Growth that is allowed on top of that, since a small factor is cheap in any shape.
const SPARE_FACTOR_ENTRIES: usize = 20_000;
/// Listing violators that will not be tried is the main cost of a round, so a longer list than
/// this makes the next round pickier.
const LONG_LIST: usize = 4 * CANDIDATES;
/// After a long list, the range of violations that are listed shrinks by this factor.
const STRICTER: f64 = 0.6;
/// After a short list it grows by this one, which about undoes that.
const LAXER: f64 = 1.6;
/// Below 1, so that the worst violator is always listed.
const MOST_PICKINESS: f64 = 0.95;

/// The size of f that violations are measured against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Fixed(f64),
    /// Half the distance between the two groups' offsets.
    Separation,
}

/// Where the solver stopped.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Each group's offset: minus the gradient of its free variables.
    pub offsets: [f64; 2],
    /// The value of the [`Scale`].
    pub scale: f64,
    /// The largest violation of the optimality conditions. NaN after overflow.
    pub gap: f64,
    /// The rounding error to expect in a gradient.
    pub noise: f64,
    /// The size of the terms that cancel in a gradient.
    pub magnitude: f64,
}

#[derive(Clone, Copy)]
enum Phase {
    Edited,
    Guess,
    /// Flush, check optimality, and plan a round.
    Review,
    /// Work through `loose`, then `candidates`.
    Pivot {
        step_due: bool,
    },
    Smo {
        steps: usize,
        until_gap: f64,
    },
    Solved(Outcome),
}

#[derive(Default)]
struct Scratch {
    list: Vec<f64>,
    by_slot: Vec<f64>,
    /// For each group.
    violators: [Violators; 2],
}

/// The variables that want to move, each as minus its violation and its index.
#[derive(Default)]
struct Violators {
    rising: Vec<(f64, usize)>,
    falling: Vec<(f64, usize)>,
}

/// What one solve has tried so far.
#[derive(Default)]
struct Progress {
    rounds: usize,
    /// Rounds in a row that lowered the objective by no more than rounding error.
    stalls: usize,
    /// How often the tolerance has been doubled, because rounding kept it out of reach.
    doublings: i32,
    /// Whether the last round left the free variables at their optimum.
    is_level: bool,
    /// How often the sums have been checked at an apparent optimum.
    tidyings: usize,
    has_snapped: bool,
    /// The share of the worst violation below which others are not listed.
    pickiness: f64,
    smo_work: usize,
    gap: f64,
}

pub struct Solver {
    pub problem: Problem,
    scale: Scale,
    basis: Basis,
    phase: Phase,
    /// Variables inside their bounds but not in the basis. May hold stale entries.
    loose: Vec<Var>,
    /// Violators to try in this round, the worst last.
    candidates: Vec<Var>,
    /// A variable whose flat direction another blocked, to be tried again first.
    retry: Option<Var>,
    /// The gradient and value, when the round began, of each variable that it might move.
    before: Vec<(Var, f64, f64)>,
    /// The factor's size when it was last built from nothing.
    fresh_entries: Option<usize>,
    is_cold: bool,
    guess: Option<Guess>,
    tolerance: f64,
    progress: Progress,
    scratch: Scratch,
}

impl Solver {
    /// A solver whose variables are all pinned at zero. `is_cold` says that the values about to be
    /// placed are no useful guess.
    pub fn new(gram: Box<dyn Gram>, layout: Layout, is_cold: bool) -> Self {
        let mut problem = Problem::new(gram, layout);
        problem.keeps_columns = is_cold;
        Self {
            problem,
            scale: Scale::Fixed(1.0),
            basis: Basis::default(),
            phase: Phase::Edited,
            loose: Vec::new(),
            candidates: Vec::new(),
            retry: None,
            before: Vec::new(),
            fresh_entries: None,
            is_cold,
            guess: None,
            tolerance: TOLERANCE,
            progress: Progress::default(),
            scratch: Scratch::default(),
        }
    }

    /// Works until the optimum or the end of the budget. How the work is sliced does not change
    /// the result, and an edit may come between any two calls.
    pub fn solve(&mut self, budget: &mut Budget) -> Option<Outcome> {
        loop {
            self.phase = match self.phase {
                Phase::Solved(outcome) => return Some(outcome),
                _ if budget.is_spent() => return None,
                Phase::Edited => self.begin(),
                Phase::Guess => self.improve_guess(budget),
                Phase::Pivot { step_due } => self.pivot(step_due, budget),
                _ if !self.problem.flush(budget) => return None,
                Phase::Review => self.review(budget),
                Phase::Smo { steps, until_gap } => self.smo(steps, until_gap, budget),
            };
        }
    }

    /// The largest violation when it was last measured, relative to the scale of f.
    pub fn remaining_gap(&self) -> f64 {
        if matches!(self.phase, Phase::Edited) { 1.0 } else { self.progress.gap }
    }

    fn begin(&mut self) -> Phase {
        self.progress = Progress { gap: 1.0, ..Progress::default() };
        self.before.clear();
        self.loose.extend(self.retry.take());
        self.guess = if self.is_cold { Guess::new(&self.problem) } else { None };
        if self.guess.is_some() {
            return Phase::Guess;
        }
        self.balance();
        Phase::Review
    }

    fn improve_guess(&mut self, budget: &mut Budget) -> Phase {
        let mut guess = self.guess.take().expect("this phase begins with a guess");
        if guess.improve(&self.problem, budget) {
            self.guess = Some(guess);
            return Phase::Guess;
        }
        for (var, value) in guess.values(&self.problem) {
            self.place(var, self.problem[var].terms, value);
        }
        self.is_cold = false;
        // Balancing goes by the gradients.
        self.problem.flush(&mut Budget::unlimited());
        Phase::Edited
    }

    fn tidy_loose(&mut self) {
        let problem = &self.problem;
        self.loose.retain(|&var| problem[var].is_inside() && !problem[var].in_basis);
        self.loose.sort_unstable();
        self.loose.dedup();
    }

    /// Both groups' offsets, and the group that is further from optimal.
    fn survey(&self) -> ([Offsets; 2], usize) {
        let first = self.problem.offsets(0);
        let second =
            if self.problem.layout.groups > 1 { self.problem.offsets(1) } else { Offsets::ANY };
        let worst = if second.gap() > first.gap() { 1 } else { 0 };
        ([first, second], worst)
    }

    fn review(&mut self, budget: &mut Budget) -> Phase {
        budget.spend(REVIEW_WORK * self.problem.slots());
        let (limits, worst) = self.survey();
        let gap = limits[worst].gap().max(0.0);
        let offsets = limits.map(Offsets::middle);
        let (weight, longest) = self.problem.weight_and_longest();
        let magnitude = self.problem.gain * weight * longest;
        let noise = f64::EPSILON * (0.5 * magnitude + 2.0 * offsets[0].abs().max(offsets[1].abs()));
        let scale = match self.scale {
            Scale::Fixed(scale) => scale,
            Scale::Separation => (offsets[1] - offsets[0]) / 2.0,
        };
        let outcome = Outcome { offsets, scale, gap, noise, magnitude };
        // At a tiny C all of f's variation lies below its nominal scale.
        let wanted = TOLERANCE * scale.abs().min(magnitude).min(1.0);
        self.tolerance =
            wanted.max(noise) * f64::from(1 << self.progress.doublings.min(MOST_DOUBLINGS));
        self.progress.gap = gap / scale.abs();

        let is_finite = self.problem.churn.is_finite() && (magnitude + gap + scale).is_finite();
        if !is_finite || self.progress.doublings > MOST_DOUBLINGS {
            return Phase::Solved(Outcome { gap: f64::NAN, ..outcome });
        }
        let drift = f64::EPSILON * self.problem.gain * longest * self.problem.churn;
        if drift > wanted.max(MOST_DRIFT * noise) || (weight == 0.0 && self.problem.churn > 0.0) {
            self.problem.forget_outputs();
            self.before.clear();
            return Phase::Review;
        }
        if gap <= self.tolerance {
            // Steps leave rounding error of their own size, which can dwarf a small solution.
            self.progress.tidyings += 1;
            if self.progress.tidyings <= MOST_TIDYINGS && self.balance() {
                return Phase::Review;
            }
            if !self.progress.has_snapped {
                self.progress.has_snapped = true;
                if self.snap_to_bounds(longest) {
                    self.progress.doublings += 1;
                    self.progress.tidyings = MOST_TIDYINGS;
                    return Phase::Review;
                }
            }
            return Phase::Solved(outcome);
        }
        self.rescue(noise)
            .or_else(|| self.prefer_smo(gap))
            .unwrap_or_else(|| self.plan_round(limits, budget))
    }

    /// Guarantees an end. SMO steps break a cycle of degenerate pivots, and a tolerance that
    /// rounding keeps out of reach is loosened; the caller judges the gap that remains.
    fn rescue(&mut self, noise: f64) -> Option<Phase> {
        let mut decrease = 0.0;
        let mut distance = 0.0;
        for &(var, gradient, value) in &self.before {
            let change = self.problem[var].value - value;
            let offset = self.basis.roots[self.problem.group(var.side())]
                .map_or(0.0, |root| self.problem.gradient(root));
            decrease -= change * (gradient.midpoint(self.problem.gradient(var)) - offset);
            distance += change.abs();
        }
        let progress = &mut self.progress;
        progress.rounds += 1;
        if !self.before.is_empty() {
            progress.stalls = if decrease > noise * distance { 0 } else { progress.stalls + 1 };
        }
        self.before.clear();
        let is_overdue = progress.rounds.is_multiple_of(SPARE_ROUNDS + self.problem.slots());
        if is_overdue || progress.stalls >= STALLS_BEFORE_DOUBLING {
            progress.doublings += 1;
            progress.stalls = 0;
        }
        if progress.stalls != STALLS_BEFORE_SMO {
            return None;
        }
        progress.stalls += 1;
        self.discard_basis();
        Some(Phase::Smo { steps: RESCUE_STEPS, until_gap: self.tolerance })
    }

    /// Chooses SMO for the rough part of a cold start, and afterwards until it has cost as much
    /// as admitting the loose variables would: never more than twice the better method's work.
    fn prefer_smo(&mut self, gap: f64) -> Option<Phase> {
        let slots = self.problem.slots();
        let was_cold = std::mem::take(&mut self.is_cold);
        // With explicit features a row costs as much as a whole flush, so SMO has no edge.
        if was_cold && !self.problem.gram.has_features() {
            return Some(Phase::Smo { steps: slots, until_gap: ROUGH_SHARE * gap });
        }
        self.tidy_loose();
        if self.loose.len() < MANY_LOOSE {
            return None;
        }
        let free = self.loose.len() + self.basis.pairs.len();
        let band = ((free as f64 * self.share_within_reach()) as usize).max(1);
        let step_work = smo::WORK_PER_VARIABLE * slots * self.problem.layout.sides;
        let admission_work = band * band / BAND_WORK_DIVISOR + GATHER_WORK * free;
        let factor_work = self.loose.len().saturating_mul(admission_work);
        let steps = if free * band / 2 > MOST_FACTOR_ENTRIES {
            slots
        } else {
            factor_work.saturating_sub(self.progress.smo_work) / step_work
        };
        (steps >= LEAST_SMO_STEPS)
            .then(|| Phase::Smo { steps: steps.min(slots), until_gap: self.tolerance })
    }

    fn negligible_slope(&self) -> f64 {
        NEGLIGIBLE_SHARE * self.tolerance
    }

    fn share_within_reach(&self) -> f64 {
        let (_, width) = widest_axis(self.problem.gram.points());
        (2.0 * self.problem.gram.reach() / width).min(1.0)
    }

    fn smo(&mut self, steps: usize, until_gap: f64, budget: &mut Budget) -> Phase {
        let (offsets, worst) = self.survey();
        self.progress.is_level = false;
        if steps == 0 || offsets[worst].gap() <= until_gap {
            return Phase::Review;
        }
        let problem = &mut self.problem;
        self.progress.smo_work = self
            .progress
            .smo_work
            .saturating_add(smo::WORK_PER_VARIABLE * problem.slots() * problem.layout.sides);
        let Some(pair) = smo::step(problem, worst, offsets[worst], &mut self.scratch.list, budget)
        else {
            return Phase::Review;
        };
        for var in pair {
            self.note_loose(var);
        }
        Phase::Smo { steps: steps - 1, until_gap }
    }

    fn plan_round(&mut self, limits: [Offsets; 2], budget: &mut Budget) -> Phase {
        let problem = &self.problem;
        let slopes = self
            .basis
            .pairs
            .iter()
            .map(|pair| (problem.gradient(pair.head) - problem.gradient(pair.tail)).abs());
        let [_, steepest] = extent(slopes);
        let is_inexact = self.progress.is_level && steepest > INEXACT_SLOPE * self.tolerance;
        let has_lost_band = self.fresh_entries.is_some_and(|fresh| {
            self.basis.factor.entries() > MOST_FACTOR_GROWTH * fresh + SPARE_FACTOR_ENTRIES
        });
        if (is_inexact && self.basis.is_worn) || has_lost_band {
            self.discard_basis();
            self.tidy_loose();
        }
        if self.basis.pairs.is_empty() {
            self.fresh_entries = None;
        }
        if self.loose.len() > MANY_LOOSE {
            let (along, _) = widest_axis(self.problem.gram.points());
            self.loose.sort_by(|a, b| along[a.slot()].total_cmp(&along[b.slot()]));
        }

        // Violations measured while the free variables are off their optimum would mislead.
        self.candidates.clear();
        if self.progress.is_level || (self.loose.is_empty() && steepest <= self.tolerance) {
            let mut offsets = limits.map(Offsets::middle);
            for (offset, root) in offsets.iter_mut().zip(self.basis.roots) {
                if let Some(root) = root {
                    *offset = -self.problem.gradient(root);
                }
            }
            self.choose_candidates(offsets, limits);
        }
        let problem = &self.problem;
        let movable = self
            .basis
            .members()
            .chain(self.loose.iter().copied())
            .chain(self.candidates.iter().copied());
        self.before.extend(movable.map(|var| (var, problem.gradient(var), problem[var].value)));
        self.load_slopes(budget);
        Phase::Pivot { step_due: steepest > self.negligible_slope() }
    }

    /// Lists the worst violators, taking those that want to rise and to fall in turn: a run of
    /// one kind soon shifts the offset until the rest of them are content.
    fn choose_candidates(&mut self, offsets: [f64; 2], limits: [Offsets; 2]) {
        let problem = &self.problem;
        let negligible = self.negligible_slope();
        let violators = &mut self.scratch.violators;
        for Violators { rising, falling } in violators.iter_mut() {
            rising.clear();
            falling.clear();
        }
        for side in 0..problem.layout.sides {
            let group = problem.group(side);
            let worst =
                [limits[group].least - offsets[group], offsets[group] - limits[group].greatest];
            let allowed = worst.map(|worst| (self.progress.pickiness * worst).max(negligible));
            let Violators { rising, falling } = &mut violators[group];
            problem.violators(side, offsets[group], allowed, |var, miss, falls| {
                if !problem[var].in_basis {
                    let list = if falls { &mut *falling } else { &mut *rising };
                    list.push((-miss, var.0));
                }
            });
        }
        let [first, second] = violators;
        let lists =
            [&mut first.rising, &mut first.falling, &mut second.rising, &mut second.falling];
        let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
        let leniency =
            (1.0 - self.progress.pickiness) * if longest > LONG_LIST { STRICTER } else { LAXER };
        self.progress.pickiness = (1.0 - leniency).clamp(0.0, MOST_PICKINESS);
        let worst = lists.map(|list| sort_least(list, CANDIDATES));
        for rank in (0..longest.min(CANDIDATES)).rev() {
            let of_rank = worst.iter().filter_map(|list| list.get(rank));
            self.candidates.extend(of_rank.map(|&(_, index)| Var(index)));
        }
    }

    fn pivot(&mut self, step_due: bool, budget: &mut Budget) -> Phase {
        let step_due = if let Some(var) = self.retry.take().or_else(|| self.loose.pop()) {
            self.admit(var, budget) || step_due
        } else if step_due {
            self.fresh_entries.get_or_insert(self.basis.factor.entries());
            !self.newton_step(budget)
        } else if let Some(var) = self.candidates.pop() {
            self.admit(var, budget)
        } else {
            self.progress.is_level = true;
            return Phase::Review;
        };
        Phase::Pivot { step_due }
    }
}

/// The axis along which the points spread furthest, and how far.
fn widest_axis(points: &Columns) -> (&[f64], f64) {
    let widths = points.axes.iter().map(|column| {
        let [low, high] = extent(column.iter().copied());
        (&column[..], high - low)
    });
    widths.fold((&[], -1.0), |widest, next| if next.1 > widest.1 { next } else { widest })
}

/// Moves the `count` entries of least score to the front, in order, and gives them. Each entry is
/// a score, and an index that breaks ties.
fn sort_least(entries: &mut [(f64, usize)], count: usize) -> &[(f64, usize)] {
    let by_score = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    let least = if count < entries.len() {
        entries.select_nth_unstable_by(count, by_score).0
    } else {
        entries
    };
    least.sort_unstable_by(by_score);
    least
}
