//! Lets long jobs stop on time without knowing a clock.

/// Roughly the multiply-adds between two looks at the clock.
const WORK_BETWEEN_CHECKS: usize = 100_000;

/// How long a resumable job may run. Jobs report their work and stop once it is spent.
pub struct Budget<'a> {
    has_time: &'a dyn Fn() -> bool,
    unchecked: usize,
    spent: bool,
}

impl<'a> Budget<'a> {
    pub fn unlimited() -> Self {
        Self::lasting(&|| true)
    }

    /// A budget that lasts until `has_time` first answers no. Some work is always allowed.
    pub fn lasting(has_time: &'a dyn Fn() -> bool) -> Self {
        Self { has_time, unchecked: 0, spent: false }
    }

    /// Records about `work` multiply-adds.
    pub fn spend(&mut self, work: usize) {
        self.unchecked = self.unchecked.saturating_add(work);
        if self.unchecked >= WORK_BETWEEN_CHECKS {
            self.unchecked = 0;
            self.spent |= !(self.has_time)();
        }
    }

    pub fn is_spent(&self) -> bool {
        self.spent
    }
}
