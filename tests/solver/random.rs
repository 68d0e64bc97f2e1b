//! Seeded problems and edits.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use svm_lab::svm::kernel::KERNELS;
use svm_lab::svm::{ClassWeight, Label, Multiclass, Params, Svm, Task};

use crate::oracle::Row;

/// How many changes take a new problem away from the default parameters.
const FIRST_CHANGES: usize = 8;

/// The seeds for one property. `SVM_LAB_EFFORT=100` tries a hundred times as many, and
/// `SVM_LAB_SEED` only one.
pub fn seeds(quick: u64) -> std::ops::Range<u64> {
    let setting = |name| std::env::var(name).ok().and_then(|value| value.parse::<u64>().ok());
    setting("SVM_LAB_SEED")
        .map_or(0..quick * setting("SVM_LAB_EFFORT").unwrap_or(1), |seed| seed..seed + 1)
}

pub fn fresh(params: &Params, rows: &[Row]) -> Svm {
    let mut svm = Svm::new(params.clone()).unwrap();
    svm.set_data(rows.iter().cloned()).unwrap();
    svm
}

/// A problem, and a solver that has been edited along with it.
pub struct Experiment {
    pub random: Pcg32,
    pub params: Params,
    pub rows: Vec<Row>,
    pub svm: Svm,
    /// Whether to use the far ends of every range, and badly scaled features.
    is_extreme: bool,
    /// Each axis's origin and unit.
    frame: Vec<[f64; 2]>,
    /// On a grid, duplicates, collinear points and exact ties are common.
    is_snapped: bool,
    classes: u32,
}

impl Experiment {
    /// Consecutive seeds go through every task and kernel.
    pub fn new(seed: u64, is_extreme: bool, most_points: usize) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let dimensions = [2, 2, 2, 1, 3, 6][random.random_range(0..6)];
        let mut axis = |_| match random.random_range(0..if is_extreme { 5 } else { 1 }) {
            3 => [20_000.0, 1.0],
            4 => [0.0, [1e-4, 1e4][random.random_range(0..2)]],
            _ => [0.0, 1.0],
        };
        let frame = (0..dimensions).map(&mut axis).collect();
        let index = seed as usize;
        let task = Task::ALL[index % Task::ALL.len()];
        let kernel = KERNELS[index % KERNELS.len()];
        let mut this = Self {
            params: Params { task, kernel, ..Params::default() },
            rows: Vec::new(),
            svm: Svm::new(Params::default()).unwrap(),
            is_extreme,
            frame,
            is_snapped: random.random_bool(0.3),
            classes: [2, 2, 2, 3, 4][random.random_range(0..5)],
            random,
        };
        for _ in 0..FIRST_CHANGES {
            this.change_parameter();
        }
        this.rows = (0..this.random.random_range(1..most_points)).map(|_| this.row()).collect();
        this.svm = fresh(&this.params, &this.rows);
        this
    }

    pub fn point(&mut self) -> Vec<f64> {
        let mut coordinate = |&[origin, unit]: &[f64; 2]| {
            let value: f64 = self.random.random_range(-2.0..2.0);
            origin + unit * if self.is_snapped { value.round() } else { value }
        };
        self.frame.iter().map(&mut coordinate).collect()
    }

    /// Labels are numbers that follow the first axis roughly, so they suit every task.
    fn row(&mut self) -> Row {
        let x = self.point();
        let position =
            (x[0] - self.frame[0][0]) / self.frame[0][1] + self.random.random_range(-0.6..0.6);
        let class = ((position + 2.0) / 4.0 * f64::from(self.classes)).floor();
        (x, Some(Label::from(class.clamp(0.0, f64::from(self.classes - 1)))))
    }

    fn power_of_ten(&mut self, mild: [f64; 2], extreme: [f64; 2]) -> f64 {
        let [low, high] = if self.is_extreme { extreme } else { mild };
        10f64.powf(self.random.random_range(low..high))
    }

    fn change_parameter(&mut self) {
        match self.random.random_range(0..12) {
            0 | 1 => self.params.c = self.power_of_ten([-2.0, 3.0], [-6.0, 9.0]),
            2 | 3 => self.params.shape.gamma = self.power_of_ten([-1.0, 0.7], [-3.0, 3.0]),
            4 => {
                self.params.shape.degree =
                    self.random.random_range(1..=if self.is_extreme { 10 } else { 3 })
            }
            5 => self.params.shape.coef0 = [0.0, 1.0, 2.5, -1.0][self.random.random_range(0..4)],
            6 => self.params.shape.order = self.random.random_range(0..=10),
            7 => self.params.nu = f64::from(self.random.random_range(1..=20)) / 20.0,
            8 => self.params.epsilon = [0.0, 0.1, 0.3, 5.0][self.random.random_range(0..4)],
            9 if self.params.task == Task::Svc => self.params.c = f64::INFINITY,
            9 | 10 => {
                let given = ClassWeight::Given(
                    [("1".into(), self.power_of_ten([-1.0, 1.0], [-3.0, 3.0]))].into(),
                );
                self.params.class_weight =
                    if self.random.random() { given } else { ClassWeight::Balanced };
            }
            _ => {
                self.params.standardize = self.random.random_bool(0.4);
                self.params.multiclass =
                    Multiclass::ALL[self.random.random_range(0..Multiclass::ALL.len())];
            }
        }
    }

    /// Makes one edit of any kind, to the problem and to the solver alike.
    pub fn edit(&mut self) {
        let (x, label) = self.row();
        let row = self.random.random_range(0..self.rows.len().max(1));
        match if self.rows.is_empty() { 0 } else { self.random.random_range(0..40) } {
            0..7 => {
                self.svm.insert(row, &x, label.clone()).unwrap();
                self.rows.insert(row, (x, label));
            }
            7..13 => {
                self.svm.remove(row).unwrap();
                self.rows.remove(row);
            }
            kind @ 13..25 => {
                let share = if kind < 19 || self.is_snapped { 1.0 } else { 0.02 };
                let moved = &mut self.rows[row].0;
                for (from, to) in moved.iter_mut().zip(x) {
                    *from += share * (to - *from);
                }
                self.svm.move_point(row, moved).unwrap();
            }
            25..29 => {
                self.svm.relabel(row, label.clone()).unwrap();
                self.rows[row].1 = label;
            }
            29 => self.params.task = Task::ALL[self.random.random_range(0..Task::ALL.len())],
            30 => self.params.kernel = KERNELS[self.random.random_range(0..KERNELS.len())],
            _ => self.change_parameter(),
        }
        self.svm.set_params(self.params.clone()).unwrap();
    }
}

#[test]
fn consecutive_seeds_pair_every_task_with_every_kernel() {
    let count = Task::ALL.len() * KERNELS.len();
    let pair = |seed| {
        let Params { task, kernel, .. } = Experiment::new(seed, false, 2).params;
        (task.name(), kernel.name)
    };
    let pairs: BTreeSet<_> = (0..count as u64).map(pair).collect();
    assert_eq!(pairs.len(), count, "the numbers of tasks and of kernels now share a factor");
}
