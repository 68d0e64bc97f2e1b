//! Keeps a solver in step with a list of rows, by telling it only what differs.

use crate::scene::Row;
use crate::svm::{Error, Params, Svm};

/// With more rows changed than this, the old solution is no use as a start.
const MOST_CHANGED_SHARE: f64 = 0.5;

pub struct Trainer {
    pub svm: Svm,
    /// The rows that the solver holds. Their ids rise.
    pub rows: Vec<Row>,
}

impl Default for Trainer {
    fn default() -> Self {
        Self { svm: Svm::new(Params::default()).expect("the defaults are valid"), rows: Vec::new() }
    }
}

impl Trainer {
    /// One for a side job, which must leave the memory to the main fit.
    pub fn modest() -> Self {
        Self { svm: Self::default().svm.with_cache(16 << 20), rows: Vec::new() }
    }

    /// `params` and `rows` must come from a scene, which has checked them.
    /// Tells whether these are still mostly the same points.
    pub fn follow(&mut self, params: &Params, rows: Vec<Row>) -> bool {
        let dimensions = |rows: &[Row]| rows.first().map(|row| row.x().len());
        let is_same_kind = self.svm.params().task.regresses() == params.task.regresses()
            && dimensions(&self.rows) == dimensions(&rows);
        self.svm.set_params(params.clone()).expect("a scene's parameters are valid");
        // A patch can fail halfway, as when it passes through eleven classes.
        let is_patched = is_same_kind && self.patch(&rows).is_ok_and(|is_done| is_done);
        if !is_patched {
            self.svm
                .set_data(rows.iter().map(|row| (row.x(), row.label.clone())))
                .expect("a scene's points are valid");
        }
        self.rows = rows;
        is_patched
    }

    /// Tells whether patching was worth finishing.
    fn patch(&mut self, rows: &[Row]) -> Result<bool, Error> {
        let most_changes =
            (MOST_CHANGED_SHARE * rows.len().min(self.rows.len()) as f64) as usize + 2;
        let mut old = self.rows.iter().peekable();
        let mut place = 0;
        let mut changes = 0;
        while changes <= most_changes && (place < rows.len() || old.peek().is_some()) {
            let now = rows.get(place);
            let before = old.next_if(|before| now.is_none_or(|now| before.id <= now.id));
            if before != now {
                changes += 1;
            }
            match (before, now) {
                (Some(before), Some(now)) if before == now => {}
                (Some(before), Some(now)) if before.id == now.id => {
                    self.svm.move_point(place, now.x())?;
                    self.svm.relabel(place, now.label.clone())?;
                }
                (None, Some(now)) => self.svm.insert(place, now.x(), now.label.clone())?,
                // The old row is no longer among the new ones.
                _ => {
                    self.svm.remove(place)?;
                    continue;
                }
            }
            place += 1;
        }
        Ok(changes <= most_changes)
    }
}
